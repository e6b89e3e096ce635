// What the page says of a mark, a count and a finding.

import { counted } from "./dom.js";
import { STAGE } from "./run.js";

/**
 * How the host can disturb a run: the lane's name, and the words for the sum of its column.
 * @type {{kind: keyof typeof import("./model.js").Host, name: string, label: (sum: number) => string}[]}
 */
export const BANDS = [
  { kind: "frozen", name: "Freeze", label: () => "frozen" },
  { kind: "paused", name: "Pause", label: () => "paused" },
  { kind: "waiting", name: "Wait", label: (ticks) => `waited ${counted(ticks, "tick")}` },
  { kind: "skipped", name: "Skip", label: (steps) => `${counted(steps, "step")} skipped` },
  { kind: "rollback", name: "Rollback", label: (frames) => `${counted(frames, "frame")} rerun` },
  { kind: "revisited", name: "Rewind", label: () => "revisited" },
];

/**
 * Each kind of bar that the legend explains.
 * @type {Record<string, string>}
 */
export const MEANINGS = {
  guess: "a wrong guess",
  unseen: "a wrong guess of nothing",
  hit: "attack hit",
  counter: "counter hit",
  block: "attack blocked",
  whiff: "attack missed",
  open: "slot live",
  grace: "slot in grace",
  dead: "slot not live",
  unplaced: "slot without a position",
  trail: "trail",
  fade: "trail fading",
  hitstop: "hitstop",
  finished: "voice finished",
  stopped: "voice stopped",
  cancelled: "voice cancelled",
  stolen: "voice stolen",
  playing: "voice still playing",
  fault: "a fault",
  excused: "a ghost that could not be stopped",
};

/** The listener's counts that are not those of a fault. The recording explains the others. */
export const OTHER_COUNTS = {
  avoidable_ghost: "a ghost that still played when it could have been stopped; only these fail a gate",
  max_late: "the most frames by which a start was late",
  peak_starts: "the most starts in one tick",
  wrong_frames: "over all ticks and sounds, the difference between the copies heard and the true ones",
};

/**
 * The listener's counts that are not 0.
 * @param {import("./run.js").Run} run
 */
export function auditText({ counts }) {
  const {
    cancelled,
    avoidable_ghost: avoidable,
    max_late: late,
    peak_starts: peak,
    wrong_frames: wrong,
    ...faults
  } = counts;
  const found = Object.entries(faults).flatMap(([name, count]) => {
    const note = name === "ghost" ? ` (${avoidable.toLocaleString("en")} avoidable)` : "";
    return count ? [`${count.toLocaleString("en")} ${name}${note}`] : [];
  });
  return [
    found.join(", ") || "no sound faults",
    cancelled && `${counted(cancelled, "wrong start")} cancelled`,
    wrong && counted(wrong, "wrong frame"),
    late && `up to ${counted(late, "frame")} late`,
    `at most ${counted(peak, "start")} a tick`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {import("./run.js").Sound} sound */
export function soundName({ side, sheet, id }) {
  const owner = side === STAGE ? "the stage" : side.toUpperCase();
  return `${owner}’s ${sheet ? `cue ${id} (${sheet})` : `effect ${id} (0x${id.toString(16)})`}`;
}
