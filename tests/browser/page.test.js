// The timeline page in a real browser. Every test also checks that the console stays empty and that
// no request leaves the page.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { after, test } from "node:test";
import { SHOWCASE, startHarness } from "./harness.js";

const harness = await startHarness();
after(() => harness.close());

/** A test of the page that the command writes for these arguments. */
function onPage(name, args, check, options) {
  test(name, async () => {
    const opened = await harness.open(args, options);
    await check(opened);
    assert.deepEqual(opened.problems, []);
    await opened.page.close();
  });
}

const onShowcase = (name, check, options) => onPage(name, ["run", SHOWCASE], check, options);
const run = (name, text) => ["run", harness.scenario(name, text)];
const named = (events, name) => events.filter(({ event }) => event === name);
const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();
const cursor = async (page) => Number(await page.inputValue("#tick"));
const tipLine = async (page) => JSON.parse(await page.textContent("#tip"));
const axisTicks = async (page) =>
  (await page.locator("#axis .centred:not(.frame)").allTextContents()).map(Number);

/** The first tick of each matching bar, and the tick after its last. */
const bars = (page, selector) =>
  page.$$eval(`#chart ${selector}`, (all) =>
    all.map((bar) => bar.dataset.ticks.split(" ").map(Number)).sort((a, b) => a[0] - b[0]),
  );

async function goTo(page, tick) {
  await page.fill("#tick", String(tick));
  await page.locator("#tick").blur();
}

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
  await page.keyboard.press("n");
  for (let zooms = 0; zooms < 4; zooms++) await page.keyboard.press("+");
  const tick = await cursor(page);
  const label = await page
    .locator("#axis .centred:not(.frame)", { hasText: new RegExp(`^${tick}$`) })
    .boundingBox();
  const mark = await page.locator(`#chart [data-tick="${tick}"] .target`).first().boundingBox();
  assert.ok(Math.abs(label.x + label.width / 2 - mark.x - mark.width / 2) < 1);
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
  assert.match(await page.textContent("#state"), /overhead, dilation 1, palette 0.5/);
  assert.equal(await page.locator("#chart .p1 .curve").count(), 1);
});

onShowcase("pointing at a cue shows its log line", async ({ page, events }) => {
  const failed = named(events, "cue").find(({ gate }) => gate === "failed");
  await page.hover(`#chart .p2 [data-tick="${failed.tick}"][data-cue="${failed.cue}"]`);
  assert.deepEqual(await tipLine(page), failed);
  await page.hover("h1");
  assert.equal(await page.textContent("#tip"), "");
});

onShowcase("the keyboard reaches every cue and shows its log line", async ({ page, events }) => {
  const cues = named(events, "cue");
  await page.focus("#chart");
  for (const cue of cues) {
    await page.keyboard.press("ArrowDown");
    assert.deepEqual([await tipLine(page), await cursor(page)], [cue, cue.tick]);
  }
  await page.keyboard.press("p");
  assert.deepEqual(await tipLine(page), cues.at(-2));
});

onShowcase("the panel has the lines of the cursor's tick", async ({ page, events }) => {
  const [{ tick }] = named(events, "rollback");
  await goTo(page, tick);
  const lines = (await page.locator("#log li").allTextContents()).map((line) => JSON.parse(line));
  assert.deepEqual(
    lines,
    events.filter((line) => line.tick === tick && line.event !== "palette"),
  );
});

onShowcase("an arrow steps a tick, and a frame step crosses a freeze", async ({ page }) => {
  await goTo(page, 59);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await cursor(page), await page.textContent("#position")], [60, "frame 59, frozen"]);
  await page.click("#next-frame");
  assert.deepEqual([await cursor(page), await page.textContent("#position")], [74, "frame 60"]);
});

onShowcase("the wheel zooms, a drag pans, a click places the cursor and 0 fits", async ({ page }) => {
  const whole = await axisTicks(page);
  const { x, y, width } = await page.locator("#chart").boundingBox();
  await page.mouse.move(x + width / 2, y + 5);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -400);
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

  const label = await page.locator("#axis .centred").first().boundingBox();
  await page.mouse.click(label.x + label.width / 2, y + 5);
  assert.equal(await cursor(page), panned[0]);
  await page.keyboard.press("0");
  assert.deepEqual(await axisTicks(page), whole);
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
  assert.equal(await page.locator("#blades .blade").count(), 0);
});

onShowcase("each audit finding is listed, and jumps to its cue", async ({ page, events }) => {
  const { doubled, ghost } = events.at(-1).audit;
  const findings = (kind) => page.locator("#findings button", { hasText: kind });
  assert.ok(doubled > 0 && ghost > 0);
  assert.deepEqual([await findings("doubled").count(), await findings("ghost").count()], [doubled, ghost]);
  await findings("doubled").first().click();
  const { step, cue } = await tipLine(page);
  assert.deepEqual([step, cue, await cursor(page)], ["resimulated", 12, named(events, "rollback")[0].tick]);
});

onPage(
  "a failed expectation jumps to its place",
  run("unmet.toml", "ticks = 3000\nexpect = [{ event = 'cue', frame = 2500 }]"),
  async ({ page }) => {
    await page.click("#findings button:has-text('line 2')");
    assert.equal(await cursor(page), 2500);
  },
);

onPage("five policies are stacked, each with its own counts", ["rollback", SHOWCASE], async ({ page }) => {
  const headings = await page.locator("#chart .heading-name").allTextContents();
  assert.deepEqual(headings.slice(-5), ["stock", "mute-hidden", "dedupe", "confirmed", "reconcile"]);
  assert.match(await page.textContent('#chart [data-lane="stock"]'), /\d+ doubled/);
  assert.doesNotMatch(await page.textContent('#chart [data-lane="reconcile"]'), /doubled|lost/);
  assert.ok((await page.locator("#chart .bar.fault").count()) > 0);
});

const MARKUP = "</script><b>x";
const markupScenario = `ticks = 30
moves."${MARKUP}\\u001b\\u202e".length = 25
input = [{ frame = 0, side = "p1", do = "play", move = "${MARKUP}\\u001b\\u202e" }]
expect = [{ event = "ignored", reason = "${MARKUP}" }]`;
// Windows allows no angle bracket in a file's name.
const markupFile = process.platform === "win32" ? "&amp;x.toml" : "<b>&amp;x.toml";

onPage("names that look like markup show as text", run(markupFile, markupScenario), async ({ page }) => {
  assert.ok((await page.textContent("h1")).endsWith(markupFile));
  assert.equal(await page.textContent('[data-lane="Moves"] .label'), `${MARKUP}\\u001b\\u202e`);
  for (const panel of ["#state", "#log", "#findings"])
    assert.ok((await page.textContent(panel)).includes(MARKUP), panel);
  assert.equal(await page.locator("b", { hasText: "x" }).count(), 0);
});

for (const ticks of [0, 1, 600]) {
  onPage(
    `an idle run of ${ticks} ticks says that nothing happens`,
    run(`idle${ticks}.toml`, `ticks = ${ticks}`),
    async ({ page }) => {
      for (const key of ["+", "ArrowRight", ".", ",", "n", "-", "d"]) await page.keyboard.press(key);
      assert.match(await page.textContent("#chart"), /Nothing happens/);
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
    assert.ok((await page.locator("#chart *").count()) < 1000);
    await page.focus("#chart");
    await page.keyboard.press("End");
    await page.keyboard.press("p");
    const last = named(events, "cue").at(-1);
    assert.deepEqual(await tipLine(page), last);
    assert.ok(await page.isVisible(`#chart [data-tick="${last.tick}"]`));
  },
);

for (const colorScheme of ["light", "dark"]) {
  onShowcase(
    `in the ${colorScheme} scheme text has contrast, and shapes tell the gates apart`,
    async ({ page }) => {
      const luminance = (colour) => {
        const [r, g, b] = colour.match(/\d+/g).map((level) => ((level / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
      };
      const paper = luminance(await page.$eval("body", (body) => getComputedStyle(body).backgroundColor));
      assert.equal(paper > 0.5, colorScheme === "light");
      for (const ink of await page.$$eval("#chart text", (all) =>
        all.map((text) => getComputedStyle(text).fill),
      )) {
        assert.ok(Math.max(luminance(ink) / paper, paper / luminance(ink)) >= 4.5, ink);
      }
      const shapes = await page.$$eval("#legend .cue", (all) => all.map((mark) => mark.getAttribute("d")));
      assert.ok(shapes.length >= 3 && new Set(shapes).size === shapes.length);
    },
    { colorScheme },
  );
}

onShowcase(
  "a narrow window does not scroll sideways",
  async ({ page }) => {
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },
  { viewport: { width: 400, height: 800 } },
);
