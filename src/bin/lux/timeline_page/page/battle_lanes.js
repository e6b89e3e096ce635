// The lanes of the host and of each fighter.

import { floatOf } from "./data.js";
import { short } from "./dom.js";
import { barLane, curveLane } from "./lanes.js";
import { Host, NEUTRAL, SLOT_STATES, TRAIL_STATES } from "./model.js";
import { BANDS, MEANINGS } from "./words.js";

/**
 * @param {import("./model.js").Model} model
 * @returns {import("./lanes.js").Lane[]}
 */
export function hostLanes({ host, ticks, log }) {
  const bands = BANDS.flatMap(({ kind, name, label }) => {
    const bars = host.stretches(Host[kind], ticks).map(({ start, end, value }) => {
      return { start, end, kind, row: 0, label: label(value * (end - start)) };
    });
    return barLane(name, "", bars);
  });
  /** @type {import("./lanes.js").Bar[]} */
  const notices = [];
  log.shapes.forEach(({ event }, row) => {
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
  const predicted = curveLane("Predicted", "rollback", host.ticks, host.columns[Host.predicted], {
    isSteady: true,
  });
  return [...predicted, ...bands, ...barLane("Notices", "", notices)];
}

/**
 * What a fighter really did, and under it what was shown where that was a wrong guess.
 * @param {import("./model.js").Fighter} fighter
 * @param {number} ticks
 */
function moveLanes({ side, moves, wrongMoves, moveNames }, ticks) {
  const played = moves.rows(ticks).flatMap(({ start, end, values: [place] }) => {
    return moveNames[place] ? [{ start, end, kind: "move", row: 0, ...moveNames[place] }] : [];
  });
  const guessed = wrongMoves.rows(ticks).flatMap(({ start, end, values: [place] }) => {
    const truth = moveNames[moves.at(start)[0]];
    const { label, about } = moveNames[place] ?? { label: "", about: "no move" };
    const instead =
      truth?.about === about ? "the same, started on another frame" : (truth?.about ?? "no move");
    const kind = moveNames[place] ? "guess" : "unseen";
    return place ? [{ start, end, kind, row: 0, label, about: `Shown: ${about}. True: ${instead}.` }] : [];
  });
  return [...barLane("Moves", side, played, 22), ...barLane("Mispredicted", side, guessed)];
}

/**
 * @param {import("./model.js").Fighter} fighter
 * @param {number} ticks
 */
function padLanes({ side, pads, wrongPads, padNames }, ticks) {
  const held = pads.stretches(0, ticks).flatMap(({ start, end, value }) => {
    const label = padNames[value];
    return label === NEUTRAL ? [] : [{ start, end, kind: "pad", row: 0, label, about: `pad ${label}` }];
  });
  const guessed = wrongPads.stretches(0, ticks).map(({ start, end, value }) => {
    const [label, truth] = [padNames[value], padNames[pads.at(start)[0]]];
    const kind = label === NEUTRAL ? "unseen" : "guess";
    return {
      start,
      end,
      kind,
      row: 0,
      label: label === NEUTRAL ? "" : label,
      about: `Predicted: pad ${label}. True: ${truth}.`,
    };
  });
  return [...barLane("Pad", side, held), ...barLane("Wrong pad", side, guessed)];
}

/**
 * @param {import("./model.js").Fighter} fighter
 * @param {number} ticks
 */
export function motionLanes(fighter, ticks) {
  const { side, time, contacts, life } = fighter;
  const struck = contacts.map(({ tick, result, damage }) => {
    const label = damage ? `${result} ${damage}` : result;
    const about = damage ? `${MEANINGS[result]}, ${damage} damage` : MEANINGS[result];
    return { start: tick, end: tick + 1, kind: result, row: 0, label, about };
  });
  const dilated = time.rows(ticks).flatMap(({ start, end, values: [bits, hitstop] }) => {
    const [kind, label] = hitstop ? ["hitstop", "hitstop"] : ["dilation", `×${short(floatOf(bits))}`];
    return hitstop || floatOf(bits) !== 1 ? [{ start, end, kind, row: 0, label }] : [];
  });
  const lives = life.ticks.length > 1 ? life.columns[0].map(floatOf) : [];
  return [
    ...padLanes(fighter, ticks),
    ...moveLanes(fighter, ticks),
    ...barLane("Contact", side, struck),
    ...barLane("Dilation", side, dilated),
    ...curveLane("Life", side, life.ticks, lives, { isSteady: true }),
  ];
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
  return [...curveLane("Palette", side, palette.ticks, palette.columns[0].map(floatOf)), ...traces];
}
