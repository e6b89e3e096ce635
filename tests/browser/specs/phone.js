// A narrow screen, and fingers.

import assert from "node:assert/strict";
import { PHONE } from "../harness.js";
import {
  assertUncovered,
  axisTicks,
  box,
  boxes,
  chooseFinding,
  chosenLine,
  count,
  cursor,
  middle,
  named,
  onPolicies,
  onShowcase,
  text,
} from "../support.js";

for (const width of [320, 390]) {
  onPolicies(
    `at ${width} pixels nothing is cut off, and the page does not scroll sideways`,
    async ({ page }) => {
      const { right } = await box(page, "#chart");
      for (const line of await boxes(page, "#chart .heading-text")) assert.ok(line.right <= right);
      assert.match(await text(page, '#chart [data-lane="stock"]'), /starts? a tick/);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    },
    { ...PHONE, width },
  );
}

onPolicies(
  "on a phone a chosen finding's cue and voice can both be seen",
  async ({ page }) => {
    for (const heading of [/stock: \d+ doubled/, /dedupe: \d+ ghost/]) {
      await chooseFinding(page, heading);
      assert.ok((await count(page, "#chart .ring")) >= 3);
      await assertUncovered(page, "#chart .ring");
    }
  },
  PHONE,
);

onShowcase(
  "a tap on a cue or a bar says what it is",
  async ({ page, events }) => {
    await page.touchscreen.tap(...middle(await box(page, "#chart .bar.frozen")));
    assert.match(await text(page, "#tip"), /^frozen/);
    await page.touchscreen.tap(...middle(await box(page, "#chart [data-cue] .target")));
    assert.deepEqual(await chosenLine(page), named(events, "cue")[0]);
  },
  PHONE,
);

onShowcase(
  "two fingers zoom, and one pans",
  async ({ page }) => {
    const y = Math.round((await box(page, "#chart")).y) + 40;
    const slide = async (finger, ...places) => {
      for (const x of places) await finger.move(x, y);
      await finger.end();
    };
    const held = await page.touchscreen.touchStart(180, y);
    await slide(await page.touchscreen.touchStart(220, y), 260, 300, 340);
    await held.end();
    const zoomed = await axisTicks(page);
    assert.ok(zoomed.at(-1) - zoomed[0] <= 60, String(zoomed));
    await slide(await page.touchscreen.touchStart(330, y), 280, 220, 150);
    assert.ok((await axisTicks(page))[0] > zoomed[0]);
    assert.equal(await cursor(page), 0);
  },
  PHONE,
);
