// Saves the manual's picture: an online match, with a doubled sound chosen.

import { example, startHarness } from "./harness.js";

const harness = await startHarness();
try {
  const { page } = await harness.open(["run", example("online.toml")], { width: 1400, height: 815 });
  await page.click("#tick", { count: 3 });
  await page.keyboard.type("600\n]");
  await page.$eval("#chart", (chart) => chart.blur());
  await page.screenshot({ path: process.argv[2] });
} finally {
  await harness.close();
}
