// What the tests share. Every test also checks that the console stays empty and that no request leaves
// the page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { SHOWCASE, startHarness } from "./harness.js";

export const harness = await startHarness();
after(() => harness.close());

/** A test of the page that the command writes for these arguments. */
export function onPage(name, args, check, options) {
  test(name, async () => {
    const opened = await harness.open(args, options);
    try {
      await check(opened);
      assert.deepEqual(opened.problems, []);
    } finally {
      await opened.page.close();
    }
  });
}

export const POLICIES = ["rollback", SHOWCASE, "--seeds", "1"];
export const onShowcase = (name, check, options) => onPage(name, ["run", SHOWCASE], check, options);
export const onPolicies = (name, check, options) => onPage(name, POLICIES, check, options);
export const run = (name, scenario) => ["run", harness.file(name, scenario)];
export const named = (events, name) => events.filter(({ event }) => event === name);
export const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();

export const texts = (page, selector) => page.$$eval(selector, (all) => all.map((one) => one.textContent));
export const text = (page, selector) => page.$eval(selector, (one) => one.textContent);
export const count = (page, selector) => page.$$eval(selector, (all) => all.length);
export const boxes = (page, selector) =>
  page.$$eval(selector, (all) => all.map((one) => one.getBoundingClientRect().toJSON()));
export const box = async (page, selector) => (await boxes(page, selector))[0];
export const middle = ({ x, y, width, height }) => [Math.round(x + width / 2), Math.round(y + height / 2)];

export const cursor = (page) => page.$eval("#tick", (input) => Number(input.value));
export const chosenLine = async (page) => JSON.parse(await text(page, "#line"));
export const axisTicks = async (page) => (await texts(page, "#axis .centred:not(.frame)")).map(Number);

/** The first tick of each matching bar, and the tick after its last. */
export const bars = (page, selector, chart = "#chart") =>
  page.$$eval(`${chart} ${selector}`, (all) =>
    all.map((bar) => bar.dataset.ticks.split(" ").map(Number)).sort((a, b) => a[0] - b[0]),
  );

/** Points at the first such mark, and returns what the tip says. */
export async function tipOf(page, selector) {
  await page.mouse.move(...middle(await box(page, selector)));
  return (await texts(page, "#tip p")).join("\n");
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Types in the tick box, in place of what it holds. */
export async function goTo(page, tick) {
  await page.$eval("#tick", (input) => (input.focus(), input.select()));
  await press(page, "Backspace", ...String(tick), "Enter");
}

/** Chooses the first finding in the list whose kind has this heading, such as "stock: 2 ghost". */
export async function chooseFinding(page, heading) {
  const place = (await texts(page, "#findings summary")).findIndex((summary) => heading.test(summary));
  assert.ok(place >= 0, `no findings under ${heading}`);
  const fold = `#findings details:nth-of-type(${place + 1})`;
  if (!(await page.$eval(fold, ({ open }) => open))) await page.click(`${fold} summary`);
  await (await page.waitForSelector(`${fold} button`)).click();
}

/** Checks that these marks are on the screen, with nothing over them. */
export async function assertUncovered(page, selector) {
  const [pinned, dock, marks] = [
    await box(page, "#pinned"),
    await box(page, "#dock"),
    await boxes(page, selector),
  ];
  assert.ok(marks.length > 0 && dock.bottom <= page.viewport().height + 1);
  for (const mark of marks)
    assert.ok(mark.top >= pinned.bottom && mark.bottom <= dock.top, JSON.stringify(mark));
  assert.equal(await text(page, "#tip"), "");
}
