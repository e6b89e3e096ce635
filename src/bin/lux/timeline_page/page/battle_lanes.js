// The lanes of the host and of each fighter.

import { floatOf } from "./data.js";
import { short } from "./dom.js";
import { barLane } from "./lanes.js";
import { Host, SLOT_STATES, TRAIL_STATES } from "./model.js";
import { BANDS, MEANINGS } from "./words.js";

/** @param {import("./model.js").Model} model */
export function hostLanes({ host, ticks, runs }) {
  const bands = BANDS.flatMap(({ kind, name, label }) => {
    const bars = host.stretches(Host[kind], ticks).map(({ start, end, value }) => {
      return { start, end, kind, row: 0, label: label(value * (end - start)) };
    });
    return barLane(name, "", bars);
  });
  /** @type {import("./lanes.js").Bar[]} */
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
export function motionLanes({ side, moves, moveNames, time }, ticks) {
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
 * @param {import("./model.js").Fighter} fighter
 * @param {number} ticks
 * @returns {import("./lanes.js").Lane[]}
 */
export function visualLanes({ side, palette, tags }, ticks) {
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
