// That everyone can read the page, whatever is in it.

import assert from "node:assert/strict";
import axe from "axe-core";
import { IS_FIREFOX, PHONE, SHOWCASE } from "../harness.js";
import { POLICIES, onPage, onPolicies, onShowcase, press, run, text, texts } from "../support.js";

const MARKUP = "</script><b>x";
const markupScenario = `ticks = 30
moves."${MARKUP}\\u001b\\u202e".length = 25
input = [{ frame = 0, side = "p1", do = "play", move = "${MARKUP}\\u001b\\u202e" }]
expect = [{ event = "ignored", reason = "${MARKUP}" }]`;
// Windows allows no angle bracket in a file's name.
const markupFile = process.platform === "win32" ? "&amp;x.toml" : "<b>&amp;x.toml";

onPage("names that look like markup show as text", run(markupFile, markupScenario), async ({ page }) => {
  assert.ok((await text(page, "h1")).endsWith(markupFile));
  assert.equal(await text(page, '[data-lane="Moves"] .label'), `${MARKUP}\\u001b\\u202e`);
  for (const panel of ["#state", "#log", "#findings"])
    assert.ok((await text(page, panel)).includes(MARKUP), panel);
  assert.ok(!(await texts(page, "b")).some((bold) => bold.startsWith("x")));
});

// Firefox cannot be told a scheme for one page.
const SCHEMES = IS_FIREFOX ? ["light"] : ["light", "dark"];

for (const scheme of SCHEMES) {
  onShowcase(
    `in the ${scheme} scheme text has contrast`,
    async ({ page }) => {
      const luminance = (colour) => {
        const [r, g, b] = colour.match(/\d+/g).map((level) => ((level / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
      };
      const paper = luminance(await page.$eval("body", (body) => getComputedStyle(body).backgroundColor));
      assert.equal(paper > 0.5, scheme === "light");
      for (const ink of await page.$$eval("#chart text", (all) =>
        all.map((label) => getComputedStyle(label).fill),
      )) {
        assert.ok(Math.max(luminance(ink) / paper, paper / luminance(ink)) >= 4.5, ink);
      }
    },
    { scheme },
  );
}

for (const [scheme, size] of SCHEMES.flatMap((it) => [
  [it, {}],
  [it, PHONE],
])) {
  onPolicies(
    `axe-core finds nothing in the ${scheme} scheme${size.width ? " on a phone" : ""}`,
    async ({ page }) => {
      await press(page, "]");
      await page.evaluate(axe.source);
      // It cannot tell what lies behind a drawing's text, and is slow to try. The test above judges that.
      const { violations } = await page.evaluate(() =>
        window.axe.run({ exclude: ["svg text"] }, { resultTypes: ["violations"] }),
      );
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        [],
      );
    },
    { ...size, scheme },
  );
}

for (const args of [["run", SHOWCASE], POLICIES])
  onPage(`no two things in the legend of lux ${args[0]} share a swatch`, args, async ({ page }) => {
    const swatches = await page.$$eval("#legend path", (all) =>
      all.map((mark) => {
        const { fill, fillOpacity, strokeDasharray } = getComputedStyle(mark);
        return [mark.getAttribute("d"), fill.startsWith("url") && fill, fillOpacity, strokeDasharray].join();
      }),
    );
    assert.ok(swatches.length > 8);
    assert.deepEqual([...new Set(swatches)], swatches);
  });
