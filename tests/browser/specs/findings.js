// The findings and the counts.

import assert from "node:assert/strict";
import {
  assertUncovered,
  bars,
  box,
  boxes,
  chooseFinding,
  chosenLine,
  count,
  cursor,
  goTo,
  harness,
  middle,
  named,
  onPage,
  onPolicies,
  onShowcase,
  press,
  run,
  text,
  texts,
} from "../support.js";

onShowcase("each audit finding is listed, and jumps to its cue", async ({ page, events }) => {
  const { doubled, ghost } = events.at(-1).audit;
  const kinds = (await texts(page, "#findings button")).map((finding) => finding.split(" ")[0]);
  assert.ok(doubled > 0 && ghost > 0);
  assert.deepEqual(kinds.sort(), [...Array(doubled).fill("doubled"), ...Array(ghost).fill("ghost")]);
  await chooseFinding(page, /doubled/);
  const { step, cue } = await chosenLine(page);
  assert.deepEqual([step, cue, await cursor(page)], ["resimulated", 12, named(events, "rollback")[0].tick]);
});

onShowcase("the keys step through the findings, and Escape lets go", async ({ page }) => {
  await press(page, "]", "]");
  assert.match(await text(page, "#verdict"), /^doubled/);
  await press(page, "[");
  assert.match(await text(page, "#verdict"), /^ghost/);
  await press(page, "Escape");
  assert.equal(await count(page, ".ring, #dock:not([hidden])"), 0);
});

onPage(
  "a failed expectation jumps to its place",
  run("unmet.toml", "ticks = 3000\nexpect = [{ event = 'cue', frame = 2500 }]"),
  async ({ page }) => {
    await chooseFinding(page, /1 failed/);
    assert.equal(await cursor(page), 2500);
  },
);

onPolicies("five policies are stacked, each with its own counts", async ({ page }) => {
  const headings = await texts(page, "#chart .heading-name");
  assert.deepEqual(headings.slice(-5), ["stock", "mute-hidden", "dedupe", "confirmed", "reconcile"]);
  assert.match(await text(page, '#chart [data-lane="stock"]'), /\d+ doubled/);
  assert.doesNotMatch(await text(page, '#chart [data-lane="reconcile"]'), /doubled|lost/);
  assert.ok((await count(page, "#chart .bar.fault")) > 0);
});

onPolicies(
  "a lost sound comes into view, ringed and with its line",
  async ({ page }) => {
    await chooseFinding(page, /mute-hidden: \d+ lost/);
    assert.equal((await chosenLine(page)).gate, "suppressed");
    await assertUncovered(page, "#chart circle.ring");
    const ring = middle(await box(page, "#chart circle.ring"));
    const under = await page.evaluate(
      (x, y) => document.elementFromPoint(x, y).previousSibling.classList[1],
      ...ring,
    );
    assert.equal(under, "suppressed");
  },
  { height: 600 },
);

onPolicies("no finding's mark hides another's", async ({ page }) => {
  await goTo(page, 78);
  await press(page, ..."+++");
  const marks = await boxes(page, '#chart .bar.finding[data-ticks="78 79"]');
  assert.ok(marks.length > 1 && marks.slice(1).every((mark, above) => mark.top > marks[above].bottom));
});

/** A sound on the frame before each of these many rollbacks. */
const rerun = (name, policy, plays, wrong = "") =>
  run(
    name,
    `ticks = ${plays * 10 + 20}
policy = "${policy}"
moves.a = { length = 5, events = [{ frame = 0, do = "sound", cue = 1 }] }
input = [${Array.from({ length: plays }, (_, play) => `{ frame = ${play * 10}, side = "p1", do = "play", move = "a"${wrong} }`)}]
tool = [${Array.from({ length: plays }, (_, play) => `{ tick = ${play * 10 + 2}, do = "rollback", frames = 2 }`)}]`,
  );

onPage(
  "a faulty voice is marked, however many come before it",
  rerun("many.toml", "stock", 1100),
  async ({ page }) => {
    assert.equal(await text(page, "#finding-count"), "(1,100)");
    await goTo(page, 10992);
    assert.equal((await bars(page, ".bar.fault")).at(-1)[0], 10992);
  },
);

onPage(
  "a cancelled voice is counted, and is no finding",
  rerun("undone.toml", "reconcile", 1, ", retracted = 4"),
  async ({ page, events }) => {
    assert.equal(events.at(-1).audit.cancelled, 1);
    assert.equal(await text(page, "#findings"), "No failed expectation, and no sound fault.");
    assert.match(await text(page, "#summary"), /no sound faults · 1 wrong start cancelled/);
  },
);

onShowcase("every count of the audit is given and explained", async ({ page, events }) => {
  const rows = await page.$$eval("#counts tbody", (all) =>
    all.map((body) => [...body.querySelectorAll("th, td")].map((cell) => cell.textContent)),
  );
  assert.deepEqual(
    Object.fromEntries(rows.map(([name, value]) => [name, Number(value.replaceAll(",", ""))])),
    events.at(-1).audit,
  );
  for (const [name, , meaning] of rows) assert.ok(meaning.split(" ").length > 4, name);
});

onPage(
  "the page gives the seeds of its run",
  ["rollback", harness.file("seeded.toml", "ticks = 9\nseed = 77"), "--first-seed", "41", "--seeds", "1"],
  async ({ page }) => {
    assert.match(await text(page, "#summary"), /rollback seed 41 · battle seed 77/);
  },
);
