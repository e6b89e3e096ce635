// The truth, and how a run differs from it.

import assert from "node:assert/strict";
import {
  POLICIES,
  bars,
  chooseFinding,
  count,
  goTo,
  harness,
  named,
  onPage,
  onPolicies,
  onShowcase,
  run,
  text,
  texts,
  tipOf,
} from "../support.js";

const SOUNDS = `sheets.cmn = [{ id = 1, frames = 20 }, { id = 2, loops = true }, { id = 3, frames = 2 }]
moves.slash = { length = 30, events = [{ frame = 0, do = "sound", cue = 1 }] }
moves.tick = { length = 10, events = [{ frame = 0, do = "sound", cue = 3 }] }
moves.hum = { length = 40, events = [{ frame = 0, do = "sound", cue = 2 }], on_exit = [{ do = "stop_sound", cue = 2 }] }`;
const play = (frame, move, more = "") =>
  `{ frame = ${frame}, side = "p1", do = "play", move = "${move}"${more} }`;
const scenario = (name, policy, inputs, tools = []) =>
  run(`${name}.toml`, `ticks = 90\npolicy = "${policy}"\n${SOUNDS}\ninput = [${inputs}]\ntool = [${tools}]`);
const compared = (page, lane) => bars(page, `[data-lane="${lane}"] .bar`, "#comparison");

const CASES = [
  {
    kind: "lost",
    policy: "mute-hidden",
    inputs: [play(10, "slash", ", late = 5")],
    truth: [[10, 30]],
    heard: [],
    says: "The truth plays P1’s cue 1 (cmn) from tick 10 until tick 29, but mute-hidden never played it.",
  },
  {
    kind: "doubled",
    policy: "stock",
    inputs: [play(10, "slash")],
    tools: ['{ tick = 13, do = "rollback", frames = 4 }'],
    truth: [[10, 30]],
    heard: [
      [10, 30],
      [13, 33],
    ],
    says: "The truth plays P1’s cue 1 (cmn) from tick 10 until tick 29, but stock started a second copy on tick 13.",
  },
  {
    kind: "ghost",
    policy: "stock",
    inputs: [play(10, "slash", ", retracted = 3")],
    truth: [],
    heard: [[10, 30]],
    says: "Only a wrong guess at frame 10 asked for P1’s cue 1 (cmn), and stock let it play until tick 29, though it could have been stopped.",
  },
  {
    kind: "ghost",
    policy: "reconcile",
    inputs: [play(10, "tick", ", retracted = 5")],
    truth: [],
    heard: [[10, 12]],
    says: "Only a wrong guess at frame 10 asked for P1’s cue 3 (cmn), and reconcile let it play until tick 11, as it could not be stopped in time.",
  },
  {
    kind: "orphaned",
    policy: "mute-hidden",
    inputs: [play(10, "hum"), '{ frame = 20, side = "p1", do = "stop", late = 3 }'],
    truth: [[10, 21]],
    heard: [[10, 90]],
    says: "The truth plays P1’s cue 2 (cmn) from tick 10 until tick 20, but mute-hidden let it play to the end of the run.",
  },
  {
    kind: "silenced",
    policy: "stock",
    inputs: [play(10, "hum"), '{ frame = 20, side = "p1", do = "stop", retracted = 3 }'],
    truth: [[10, 51]],
    heard: [[10, 21]],
    says: "The truth plays P1’s cue 2 (cmn) from tick 10 until tick 50, but under stock it stayed off after the correction had come.",
  },
];

for (const { kind, policy, inputs, tools, truth, heard, says } of CASES) {
  onPage(
    `a sound that is ${kind} under ${policy} is shown against the truth, with a sentence`,
    scenario(kind + policy, policy, inputs, tools),
    async ({ page }) => {
      await chooseFinding(page, new RegExp(`1 ${kind}`));
      assert.deepEqual([await compared(page, "Truth"), await compared(page, policy)], [truth, heard]);
      assert.equal(await text(page, "#verdict"), `${kind}: ${says}`);
    },
  );
}

onPage(
  "after a rewind the truth has the loop that played then, and not what came later",
  scenario(
    "rewound",
    "stock",
    [play(10, "hum"), play(20, "slash")],
    ['{ tick = 30, do = "rewind", frames = 15 }'],
  ),
  async ({ page }) => {
    await chooseFinding(page, /silenced/);
    assert.deepEqual(await compared(page, "Truth"), [
      [10, 21],
      [30, 36],
    ]);
  },
);

onPage(
  "the truth lies above the gates, and is what a run with no rollback plays",
  [
    "rollback",
    scenario("tried", "stock", [play(10, "hum"), play(30, "slash"), play(65, "tick")])[1],
    "--seeds",
    "1",
  ],
  async ({ page }) => {
    assert.deepEqual((await texts(page, "#chart .heading-name")).slice(-6, -4), ["Truth", "stock"]);
    assert.deepEqual(await bars(page, '[data-lane="Truth"] + * + .lane .bar'), [
      [10, 31],
      [30, 50],
      [65, 67],
    ]);
    assert.ok((await count(page, "#chart .bar.rollback")) > 0);
  },
);

onPage(
  "a gate that is tried alone has the truth above it too",
  [...POLICIES, "--policy", "dedupe"],
  async ({ page }) => {
    assert.deepEqual((await texts(page, "#chart .heading-name")).slice(-2), ["Truth", "dedupe"]);
  },
);

const deaf = harness.file(
  "deaf.mjs",
  `import { createInterface } from "node:readline";
for await (const line of createInterface({ input: process.stdin })) {
  const call = JSON.parse(line);
  if (call.call === "start" && call.id !== 1) console.log(JSON.stringify({ ...call, call: "deliver", do: "start" }));
}`,
);

onPage(
  "a program on trial stands right under the truth, with its own findings",
  [
    "rollback",
    scenario("unheard", "stock", [play(10, "slash"), play(50, "tick")])[1],
    "--exact",
    "--gate",
    `"${process.execPath}" "${deaf}"`,
  ],
  async ({ page }) => {
    assert.deepEqual((await texts(page, "#chart .heading-name")).slice(-7, -4), ["Truth", "gate", "stock"]);
    assert.deepEqual(await bars(page, '[data-lane="Lost"] + * + .lane .bar'), [[50, 52]]);
    await chooseFinding(page, /gate: 1 lost/);
    assert.deepEqual([await compared(page, "Truth"), await compared(page, "gate")], [[[10, 30]], []]);
  },
);

onPolicies("each gate has as many findings as its counts say", async ({ page }) => {
  const listed = (await texts(page, "#findings summary")).map(
    (summary) =>
      summary.match(/^[\w-]+: \d+/)[0] +
      " " +
      summary.match(/\d+ (ghost|doubled|lost|orphaned|silenced|cut|stale)/)[1],
  );
  const gates = (await texts(page, "#counts thead th")).slice(1);
  const rows = await page.$$eval("#counts tbody tr:first-child", (all) =>
    all.map((row) => [...row.children].map((cell) => cell.textContent)),
  );
  const faults = rows.filter(([name]) => !/_|cancelled/.test(name));
  const counts = faults.flatMap(([name, ...values]) =>
    values.flatMap((value, gate) => (+value ? [`${gates[gate]}: ${value} ${name}`] : [])),
  );
  assert.deepEqual(listed.sort(), counts.sort());
});

onShowcase("a mispredicted move is drawn under the true one", async ({ page }) => {
  // Frame 74 is tick 88, and the correction comes 7 frames later.
  assert.deepEqual((await bars(page, '.p2[data-lane="Moves"] .bar'))[1], [88, 118]);
  assert.deepEqual(await bars(page, '.p2[data-lane="Mispredicted"] .bar'), [[88, 95]]);
  assert.match(await tipOf(page, "#chart .bar.guess"), /^Shown: parry. True: thrust./);
});

onPage(
  "life follows the true damage",
  run(
    "life.toml",
    `ticks = 40
input = [{ frame = 10, side = "p2", do = "damage", amount = 40, late = 5 }, { frame = 20, side = "p2", do = "damage", amount = 9, retracted = 5 }]`,
  ),
  async ({ page }) => {
    const lives = [];
    for (const tick of [9, 10, 22]) {
      await goTo(page, tick);
      lives.push(Number((await text(page, "#state")).match(/P2.*life (\d+)/)[1]));
    }
    assert.deepEqual(lives, [240, 200, 200]);
    assert.equal(await count(page, '.p2[data-lane="Life"] .curve'), 1);
  },
);

onPage(
  "a peer's predictions and waits have lanes, and a wait is no pause",
  run("slow.toml", "ticks = 60\nnetwork.ping = 400"),
  async ({ page, events }) => {
    const waited = (await bars(page, ".bar.waiting")).flatMap(([start, end]) =>
      Array.from({ length: end - start }, (_, past) => start + past),
    );
    assert.deepEqual(
      waited,
      named(events, "wait").map(({ tick }) => tick),
    );
    assert.equal(await count(page, "#chart .bar.paused"), 0);
    await goTo(page, waited[0]);
    assert.equal(await text(page, "#position"), "frame 6, waited 1 tick, 7 predicted");
    assert.equal(await count(page, '[data-lane="Predicted"] .curve'), 1);
    assert.match(await text(page, "#summary"), /P1’s machine: ping 400 ms/);
  },
);
