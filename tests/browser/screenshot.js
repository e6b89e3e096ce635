// Saves the README's picture of the showcase, with the cursor in P1's first swing.

import { SHOWCASE, startHarness } from "./harness.js";

const harness = await startHarness();
try {
  const { page } = await harness.open(["run", SHOWCASE], { width: 1280, height: 740 });
  await page.click("#tick", { count: 3 });
  await page.keyboard.type("24\n");
  await page.screenshot({ path: process.argv[2] });
} finally {
  await harness.close();
}
