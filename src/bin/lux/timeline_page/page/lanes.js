// Which lanes a recording needs, and what is in each. A lane with nothing to show is left out.

import { floatOf } from "./data.js";
import { counted, short } from "./dom.js";
import { Host, PUT_RIGHT, SLOT_STATES, STAGE, TRAIL_STATES } from "./model.js";

/**
 * @typedef {import("./model.js").Model} Model
 * @typedef {import("./model.js").Run} Run
 *
 * @typedef {object} Bar
 * @property {number} start
 * @property {number} end The tick after its last.
 * @property {string} kind Its classes.
 * @property {number} row
 * @property {string} label
 * @property {string} [about] What it is, if the label does not say.
 * @property {import("./model.js").Cue} [cue] The cue that started it.
 *
 * @typedef {{type: "bars", bars: Bar[], rows: number, rowHeight: number}} Bars
 * @typedef {{type: "cues", cues: import("./model.js").Cue[], rows: number}} Cues
 * @typedef {{type: "curve", series: import("./data.js").Series}} Curve
 * @typedef {{type: "heading", note: string}} Heading
 * @typedef {{name: string, tone: string} & (Bars | Cues | Curve | Heading)} Lane
 */

const MOST_VOICE_ROWS = 12;
const MOST_CUE_ROWS = 6;
/** Cues closer than this get rows of their own, so that a few seconds fit the screen with none hidden. */
const NEAR_TICKS = 4;

/**
 * How the host can disturb a run: the lane's name, and the words for a value of its column.
 * @type {{kind: keyof typeof Host, name: string, label: (value: number) => string}[]}
 */
export const BANDS = [
  { kind: "frozen", name: "Freeze", label: () => "frozen" },
  { kind: "paused", name: "Pause", label: () => "paused" },
  { kind: "skipped", name: "Skip", label: (steps) => `${counted(steps, "step")} skipped` },
  { kind: "rollback", name: "Rollback", label: (frames) => `${counted(frames, "frame")} rerun` },
  { kind: "revisited", name: "Rewind", label: () => "revisited" },
];

/** @type {Record<string, string>} */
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
 * @param {string} name
 * @param {string} tone
 * @param {Bar[]} bars
 * @returns {Lane[]}
 */
function barLane(name, tone, bars, rowHeight = 18) {
  const rows = bars.reduce((most, bar) => Math.max(most, bar.row + 1), 0);
  return rows ? [{ type: "bars", name, tone, bars, rows, rowHeight }] : [];
}

/**
 * @param {string} name
 * @param {string} tone
 * @param {string} note
 * @param {Lane[]} lanes
 * @returns {Lane[]}
 */
function group(name, tone, note, lanes) {
  return lanes.length ? [{ type: "heading", name, tone, note }, ...lanes] : [];
}

/** @param {Model} model */
function hostLanes({ host, ticks, runs }) {
  const bands = BANDS.flatMap(({ kind, name, label }) => {
    const stretches = host.stretches(Host[kind], ticks);
    return barLane(
      name,
      "",
      stretches.map(({ start, end, value }) => ({ start, end, kind, row: 0, label: label(value) })),
    );
  });
  /** @type {Bar[]} */
  const notices = [];
  const log = runs.at(0)?.log;
  log?.shapes.forEach(({ event }, row) => {
    if (!["round_end", "match_end", "zero_delta", "ignored"].includes(event)) return;
    const start = log.ticks[row];
    notices.push({
      start,
      end: start + 1,
      kind: "notice",
      row: 0,
      label: event.replace("_", " "),
      about: log.text(row),
    });
  });
  return [...bands, ...barLane("Notices", "", notices)];
}

/**
 * @param {import("./model.js").Fighter} fighter
 * @param {number} ticks
 */
function motionLanes({ side, moves, moveNames, time }, ticks) {
  const played = moves.stretches(1, ticks).map(({ start, end }) => {
    return { start, end, kind: "move", row: 0, label: moveNames[moves.at(start)[0] - 1] };
  });
  const dilated = time.ticks.flatMap((start, row) => {
    const [dilation, hitstop] = [floatOf(time.columns[0][row]), time.columns[1][row]];
    const [kind, label] = hitstop ? ["hitstop", "hitstop"] : ["dilation", `×${short(dilation)}`];
    return hitstop || dilation !== 1
      ? [{ start, end: time.ticks[row + 1] ?? ticks, kind, row: 0, label }]
      : [];
  });
  return [...barLane("Moves", side, played, 22), ...barLane("Dilation", side, dilated)];
}

/**
 * @param {Run} run
 * @param {string} side
 * @returns {Lane[]}
 */
function soundLanes(run, side, prefix = "") {
  const cues = run.cues.filter((cue) => cue.side === side);
  if (!cues.length) return [];
  let rows = 1;
  while (rows < MOST_CUE_ROWS && cues.some((cue, place) => cues[place + rows]?.tick - cue.tick < NEAR_TICKS))
    rows++;

  const rowEnds = Array(MOST_VOICE_ROWS).fill(0);
  const voices = run.voices.filter((voice) => voice.cue.side === side);
  const bars = voices.map(({ cue, end, ending, faults }) => {
    // With no row free, it overlaps the voice that ends soonest.
    const free = rowEnds.findIndex((rowEnd) => rowEnd <= cue.tick);
    const row = free < 0 ? rowEnds.indexOf(Math.min(...rowEnds)) : free;
    rowEnds[row] = Math.max(rowEnds[row], end);
    const label = [...faults, cue.id].join(" ");
    const kind = faults.length ? `${ending} fault` : ending;
    return { start: cue.tick, end, kind, row, label, about: [MEANINGS[ending], ...faults].join(", "), cue };
  });
  const named = (/** @type {string} */ name) => (prefix ? `${prefix} ${name.toLowerCase()}` : name);
  return [
    { type: "cues", name: named("Cues"), tone: side, cues, rows },
    ...barLane(named("Voices"), side, bars, 15),
  ];
}

/**
 * @param {import("./model.js").Fighter} fighter
 * @param {number} ticks
 * @returns {Lane[]}
 */
function visualLanes({ side, palette, tags }, ticks) {
  const traces = tags.flatMap(({ tag, part, states }) => {
    const rows = [SLOT_STATES, TRAIL_STATES].map((kinds, column) => {
      return states
        .stretches(column, ticks)
        .map(({ start, end, value }) => ({ start, end, kind: kinds[value] }));
    });
    const bars = rows
      .filter((row) => row.length)
      .flatMap((stretches, row) =>
        stretches.map((bar) => ({ ...bar, row, label: "", about: MEANINGS[bar.kind] })),
      );
    return barLane(`Tag ${tag} ${part ?? ""}`, side, bars, 12);
  });
  return palette.columns[0].some(Boolean)
    ? [{ type: "curve", name: "Palette", tone: side, series: palette }, ...traces]
    : traces;
}

/** @param {Run} run */
function findingLane({ findings }) {
  const bars = findings.map(({ tick, kind, text }) => {
    const style = kind === PUT_RIGHT ? "notice" : "finding";
    return { start: tick, end: tick + 1, kind: style, row: 0, label: kind, about: `${kind}: ${text}` };
  });
  return barLane("Findings", "", bars);
}

/**
 * The audit's counts that are not 0.
 * @param {Run} run
 */
export function auditText({ summary }) {
  const { max_late: late = 0, peak_starts: peak = 0, ...faults } = summary?.audit ?? {};
  const found = Object.entries(faults).flatMap(([name, count]) => (count ? [`${count} ${name}`] : []));
  const lateness = late ? [`up to ${counted(late, "frame")} late`] : [];
  return [
    found.join(", ") || "no sound faults",
    ...lateness,
    `at most ${counted(peak, "start")} a tick`,
  ].join(" · ");
}

/**
 * One run has each fighter's sound among that fighter's lanes. Several share one battle, so they
 * follow it, each with its own sound.
 * @param {Model} model
 */
export function buildLanes(model) {
  const { runs, fighters, ticks } = model;
  const only = runs.length === 1 ? runs[0] : undefined;
  const battle = fighters.flatMap((fighter) => {
    const rest = only ? [...soundLanes(only, fighter.side), ...visualLanes(fighter, ticks)] : [];
    return group(fighter.name, fighter.side, fighter.character ?? "", [
      ...motionLanes(fighter, ticks),
      ...rest,
    ]);
  });
  if (only) {
    return [
      ...findingLane(only),
      ...hostLanes(model),
      ...battle,
      ...group("Stage", "", "", soundLanes(only, STAGE)),
    ];
  }
  const policies = runs.flatMap((run) => {
    const sounds = fighters.flatMap(({ side, name }) => soundLanes(run, side, name));
    return group(run.label, "", auditText(run), [
      ...findingLane(run),
      ...sounds,
      ...soundLanes(run, STAGE, "Stage"),
    ]);
  });
  return [...hostLanes(model), ...battle, ...policies];
}
