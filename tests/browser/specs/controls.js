// The mouse and the keys.

import assert from "node:assert/strict";
import {
  axisTicks,
  box,
  chosenLine,
  cursor,
  goTo,
  middle,
  named,
  onPage,
  onShowcase,
  press,
  run,
  text,
  tipOf,
} from "../support.js";

onShowcase("pointing at a cue shows its log line", async ({ page, events }) => {
  const failed = named(events, "cue").find(({ gate }) => gate === "failed");
  const tip = await tipOf(page, `#chart .p2 [data-tick="${failed.tick}"][data-cue="${failed.cue}"]`);
  assert.deepEqual(JSON.parse(tip), failed);
  assert.equal(await tipOf(page, "h1"), "");
});

onShowcase("the keyboard reaches every cue and shows its log line", async ({ page, events }) => {
  const cues = named(events, "cue");
  await page.$eval("#chart", (chart) => chart.focus());
  for (const cue of cues) {
    await press(page, "ArrowDown");
    assert.deepEqual([await chosenLine(page), await cursor(page)], [cue, cue.tick]);
  }
  await press(page, "p");
  assert.deepEqual(await chosenLine(page), cues.at(-2));
});

onShowcase("an arrow steps a tick, and a frame step crosses a freeze", async ({ page }) => {
  await goTo(page, 59);
  await press(page, "ArrowRight");
  assert.deepEqual([await cursor(page), await text(page, "#position")], [60, "frame 59, frozen"]);
  await page.click("#next-frame");
  assert.deepEqual([await cursor(page), await text(page, "#position")], [74, "frame 60"]);
});

onShowcase("the wheel zooms, a drag pans, a click places the cursor and 0 fits", async ({ page }) => {
  const whole = await axisTicks(page);
  const { x, y, width } = await box(page, "#chart");
  await page.mouse.move(x + width / 2, y + 5);
  await page.keyboard.down("Control");
  await page.mouse.wheel({ deltaY: -400 });
  await page.keyboard.up("Control");
  await page.waitForFunction(() => document.querySelector("#axis .centred").textContent !== "0");
  const zoomed = await axisTicks(page);
  assert.ok(zoomed.at(-1) - zoomed[0] <= 50);

  await page.mouse.down();
  await page.mouse.move(x + width / 4, y + 5, { steps: 3 });
  await page.mouse.up();
  const panned = await axisTicks(page);
  assert.ok(panned[0] > zoomed[0]);
  assert.equal(await cursor(page), 0);

  const label = await box(page, "#axis .centred");
  await page.mouse.click(middle(label)[0], y + 5);
  assert.equal(await cursor(page), panned[0]);
  await press(page, "0");
  assert.deepEqual(await axisTicks(page), whole);
});

const sparse = run(
  "sparse.toml",
  `ticks = 9000
moves.a = { length = 9, events = [{ frame = 0, do = "sound", cue = 1 }] }
input = [${[10, 5020].map((frame) => `{ frame = ${frame}, side = "p1", do = "play", move = "a" }`)}]`,
);

onPage("after a tick is typed the view comes close and the keys work", sparse, async ({ page }) => {
  await goTo(page, 5000);
  const ticks = await axisTicks(page);
  assert.ok(ticks[0] > 4800 && ticks.at(-1) < 5200, String(ticks));
  await press(page, "n");
  assert.equal(await cursor(page), 5020);
});

onPage("an empty tick box moves nothing", sparse, async ({ page }) => {
  await goTo(page, 5000);
  await goTo(page, "");
  assert.equal(await cursor(page), 5000);
});
