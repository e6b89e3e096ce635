// What the lanes and the panels show of a run.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { SHOWCASE } from "../harness.js";
import {
  assertUncovered,
  axisTicks,
  bars,
  box,
  boxes,
  chosenLine,
  count,
  cursor,
  goTo,
  harness,
  middle,
  named,
  onPage,
  onShowcase,
  press,
  run,
  sorted,
  text,
  texts,
  tipOf,
} from "../support.js";

onShowcase("each cue has a mark with its side, tick, id and gate", async ({ page, events }) => {
  const marks = await page.$$eval("#chart [data-cue]", (all) =>
    all.map((mark) => [
      mark.closest(".lane").classList[1],
      +mark.dataset.tick,
      +mark.dataset.cue,
      mark.firstChild.classList[1],
    ]),
  );
  assert.ok(marks.length > 10);
  assert.deepEqual(
    sorted(marks),
    sorted(named(events, "cue").map(({ side, tick, cue, gate }) => [side, tick, cue, gate])),
  );
});

onShowcase("a mark stands under its tick on the axis", async ({ page }) => {
  await press(page, "n", ..."++++");
  const tick = await cursor(page);
  const label = (await boxes(page, "#axis .centred:not(.frame)"))[(await axisTicks(page)).indexOf(tick)];
  const mark = await box(page, `#chart [data-tick="${tick}"] .target`);
  assert.ok(Math.abs(middle(label)[0] - middle(mark)[0]) <= 1);
});

onShowcase("each voice is a bar from its start to its end", async ({ page, events }) => {
  const voices = events.flatMap((line, place) => {
    if (line.event !== "cue" || line.gate !== "submitted") return [];
    const end = events
      .slice(place)
      .find(({ event, handle }) => event === "voice_end" && handle === line.handle);
    return [[line.tick, end ? end.tick + 1 : events.at(-1).ticks]];
  });
  assert.deepEqual(sorted(await bars(page, '[data-lane="Voices"] .bar')), sorted(voices));
});

onShowcase("bands show the freeze, the pause, the skip and the rollback", async ({ page, events }) => {
  const [{ tick }] = named(events, "rollback");
  const found = await Promise.all(
    ["frozen", "paused", "skipped", "rollback"].map((kind) => bars(page, `.bar.${kind}`)),
  );
  assert.deepEqual(found, [[[60, 74]], [[140, 152]], [[168, 169]], [[tick, tick + 1]]]);
});

onShowcase("lanes show moves, hitstop, dilation, the palette, the grace and the fade", async ({ page }) => {
  // The overhead starts on frame 4 and closes its tag on its own frame 32, with 9 frames of hitstop between.
  assert.deepEqual((await bars(page, ".p1 .bar.move"))[0], [4, 57]);
  assert.deepEqual(await bars(page, ".p1 .bar.hitstop"), [[27, 36]]);
  assert.deepEqual((await bars(page, ".p1 .bar.fade"))[0], [45, 57]);
  // The freeze puts later frames 14 ticks back.
  assert.deepEqual(await bars(page, ".p1 .bar.grace"), [[104, 110]]);
  assert.deepEqual(await bars(page, ".p2 .bar.dilation"), [[132, 200]]);
  await goTo(page, 17);
  assert.match(await text(page, "#state"), /overhead, dilation 1, palette 0.5/);
  assert.equal(await count(page, "#chart .p1 .curve"), 1);
});

/** A hitstop that a freeze interrupts, three ticks that skip, and two in a row that roll back. */
const interrupted = run(
  "interrupted.toml",
  `ticks = 80
moves.a = { length = 40, events = [{ frame = 1, do = "sound", cue = 12 }] }
input = [{ frame = 2, side = "p1", do = "play", move = "a" }, { frame = 10, side = "p1", do = "hitstop", frames = 6 }]
tool = [
  { tick = 13, do = "freeze" }, { tick = 30, do = "resume" },
  ${[40, 41, 42].map((tick) => `{ tick = ${tick}, do = "fast_forward", frames = 2 }`)},
  ${[60, 61].map((tick) => `{ tick = ${tick}, do = "rollback", frames = 4 }`)},
]`,
);

onPage("a band over several ticks counts the steps of them all", interrupted, async ({ page }) => {
  assert.match(await tipOf(page, "#chart .bar.skipped"), /^6 steps skipped\nticks 40 to 42/);
  assert.match(await tipOf(page, "#chart .bar.rollback"), /^8 frames rerun\nticks 60 to 61/);
});

onPage("a hitstop that a freeze interrupts gives its frames too", interrupted, async ({ page }) => {
  assert.equal(await tipOf(page, "#chart .bar.hitstop"), "hitstop\nticks 11 to 33, which show 6 frames");
});

onShowcase("positions have their unit", async ({ page }) => {
  await goTo(page, 24);
  assert.match(await text(page, "#state"), /hilt \([-\d., ]+\) cm/);
});

onShowcase("the panel has the lines of the cursor's tick", async ({ page, events }) => {
  const [{ tick }] = named(events, "rollback");
  await goTo(page, tick);
  const lines = (await texts(page, "#log li")).map((line) => JSON.parse(line));
  assert.deepEqual(
    lines,
    events.filter((line) => line.tick === tick && line.event !== "palette"),
  );
});

onShowcase("the blades follow the cursor, at the hilts and tips of the log", async ({ page }) => {
  const slots = named(harness.lux("run", SHOWCASE, "--detail"), "slot").filter(({ side }) => side === "p1");
  for (const tick of [12, 24, 40]) {
    await goTo(page, tick);
    const { hilt, tip } = slots.find((slot) => slot.tick === tick);
    const [x, y, z] = tip.map((end, axis) => end - hilt[axis]);
    for (const [view, down] of [
      ["#side-view", -z],
      ["#top-view", y],
    ]) {
      const drawn = await page.$eval(`${view} .p1 .blade`, ({ x1, y1, x2, y2 }) =>
        Math.atan2(y2.baseVal.value - y1.baseVal.value, x2.baseVal.value - x1.baseVal.value),
      );
      assert.ok(Math.abs(drawn - Math.atan2(down, x)) < 0.01, `${view} on tick ${tick}`);
    }
  }
  await goTo(page, 58);
  assert.equal(await count(page, "#blades .blade"), 0);
});

for (const ticks of [0, 1, 600]) {
  onPage(
    `an idle run of ${ticks} ticks says that nothing happens`,
    run(`idle${ticks}.toml`, `ticks = ${ticks}`),
    async ({ page }) => {
      for (const key of ["+", "ArrowRight", ".", ",", "n", "-", "d"]) await press(page, key);
      assert.match(await page.$eval("#timeline", (all) => all.innerText), /Nothing happens/);
    },
  );
}

const longMatch = `ticks = 36000
moves.a = { length = 30, events = [{ frame = 1, do = "sound", cue = 1 }, { frame = 1, do = "trace_on", tag = 1 }, { frame = 20, do = "trace_off", tag = 1 }] }
input = [${Array.from({ length: 1800 }, (_, play) => `{ frame = ${play * 20}, side = "p${1 + (play % 2)}", do = "play", move = "a", late = 3 }`)}]`;

onPage(
  "a full match draws a bounded number of marks, and its last cue is in reach",
  run("long.toml", longMatch),
  async ({ page, events, file }) => {
    assert.ok(statSync(file).size < 5e6);
    assert.ok((await count(page, "#chart *")) < 1000);
    await page.$eval("#chart", (chart) => chart.focus());
    await press(page, "End");
    await press(page, "p");
    const last = named(events, "cue").at(-1);
    assert.deepEqual(await chosenLine(page), last);
    await assertUncovered(page, `#chart [data-tick="${last.tick}"]`);
  },
);
