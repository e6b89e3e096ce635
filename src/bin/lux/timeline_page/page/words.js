// What the page says of a mark, a count and a finding.

import { counted } from "./dom.js";

/**
 * How the host can disturb a run: the lane's name, and the words for the sum of its column.
 * @type {{kind: keyof typeof import("./model.js").Host, name: string, label: (sum: number) => string}[]}
 */
export const BANDS = [
  { kind: "frozen", name: "Freeze", label: () => "frozen" },
  { kind: "paused", name: "Pause", label: () => "paused" },
  { kind: "skipped", name: "Skip", label: (steps) => `${counted(steps, "step")} skipped` },
  { kind: "rollback", name: "Rollback", label: (frames) => `${counted(frames, "frame")} rerun` },
  { kind: "revisited", name: "Rewind", label: () => "revisited" },
];

/**
 * Each kind of bar that the legend explains.
 * @type {Record<string, string>}
 */
export const MEANINGS = {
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
  fault: "voice with a finding",
};

/**
 * Each of the audit's counts.
 * @type {Record<string, string>}
 */
export const COUNTS = {
  doubled: "a second copy of a cue that had been heard",
  lost: "a true cue that was never heard",
  ghost: "a wrong guess that played to its end",
  orphaned: "a loop that played on after the truth had ended it",
  cancelled: "a wrong guess that was stopped, which is no fault",
  max_late: "the most frames by which a start was late",
  peak_starts: "the most starts in one tick",
};

/**
 * The audit's counts that are not 0.
 * @param {import("./run.js").Run} run
 */
export function auditText({ summary }) {
  const { cancelled = 0, max_late: late = 0, peak_starts: peak = 0, ...faults } = summary?.audit ?? {};
  const found = Object.entries(faults).flatMap(([name, count]) => (count ? [`${count} ${name}`] : []));
  return [
    found.join(", ") || "no sound faults",
    cancelled && `${counted(cancelled, "wrong start")} cancelled`,
    late && `up to ${counted(late, "frame")} late`,
    `at most ${counted(peak, "start")} a tick`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * What went wrong.
 * @param {import("./run.js").Finding} finding
 */
export function sentence({ kind, text, sound }) {
  return sound ? `${text}: ${COUNTS[kind]}.` : text;
}
