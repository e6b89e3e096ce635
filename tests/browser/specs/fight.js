// A fight that move scripts run. `examples/pinned_fight.toml` says what its moves are.

import assert from "node:assert/strict";
import { example } from "../harness.js";
import { bars, goTo, named, onPage, run, text, texts, tipOf } from "../support.js";

const fight = (name, inputs) =>
  run(
    name,
    `ticks = 150
p1.movelist = ${JSON.stringify(example("pinned_fight.khd"))}
p2.movelist = ${JSON.stringify(example("pinned_fight.khd"))}
input = [${inputs}]`,
  );
const pad = (frame, side, keys, more = "") =>
  `{ frame = ${frame}, side = "${side}", do = "pad", keys = "${keys}"${more} }`;
const labels = (page, side, lane) => texts(page, `#chart .${side}[data-lane="${lane}"] .label`);

const blocked = fight("blocked.toml", [
  pad(0, "p2", "G"),
  '{ frame = 2, side = "p1", do = "command", notation = "AA" }',
]);
const late = fight("late.toml", [pad(10, "p2", "B", ", late = 5"), pad(18, "p2", "5")]);

onPage(
  "a move goes by its notation, and has its id as the log gives it and in hex",
  blocked,
  async ({ page }) => {
    assert.deepEqual((await labels(page, "p1", "Moves")).sort(), ["A", "AA"]);
    assert.match(await tipOf(page, '.p1[data-lane="Moves"] [data-ticks^="2 "]'), /^A, move 256 \(0x100\)/);
  },
);

onPage("each contact has a mark", blocked, async ({ page, events }) => {
  const contacts = named(events, "contact").map(({ tick }) => [tick, tick + 1]);
  assert.equal(contacts.length, 2);
  assert.deepEqual(await bars(page, '.p1[data-lane="Contact"] .bar.block'), contacts);
});

onPage("a pad that came late is drawn where it acted, over what was predicted", late, async ({ page }) => {
  assert.deepEqual(
    [await bars(page, '.p2[data-lane="Pad"] .bar'), await labels(page, "p2", "Pad")],
    [[[10, 18]], ["B"]],
  );
  assert.deepEqual(await bars(page, '.p2[data-lane="Wrong pad"] .bar'), [[10, 15]]);
  assert.match(await tipOf(page, '.p2[data-lane="Mispredicted"] .bar'), /^Shown: no move. True: B,/);
});

onPage("a hit shows its damage and the life that it takes", late, async ({ page }) => {
  assert.deepEqual(await labels(page, "p2", "Contact"), ["hit 16"]);
  await goTo(page, 100);
  assert.match(await text(page, "#state"), /P1.*life 224.*P2/);
});

onPage(
  "a visual effect is a bar from its start to its stop",
  fight("spark.toml", [pad(10, "p1", "B"), pad(12, "p1", "5")]),
  async ({ page, events }) => {
    const [on, off] = named(events, "effect");
    assert.deepEqual([on.on, off.on], [true, false]);
    assert.deepEqual(await bars(page, '.p1[data-lane="Effects"] .bar'), [[on.tick, off.tick + 1]]);
  },
);
