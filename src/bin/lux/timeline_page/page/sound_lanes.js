// The lanes of one run's sound.

import { capital, grouped } from "./dom.js";
import { barLane, stacked } from "./lanes.js";
import { MEANINGS } from "./words.js";

const MOST_VOICE_ROWS = 12;
const MOST_CUE_ROWS = 6;
/** Cues closer than this get rows of their own, so that a few seconds fit the screen with none hidden. */
const NEAR_TICKS = 4;

/**
 * @param {string} name
 * @param {string} side
 * @param {import("./run.js").Voice[]} voices
 */
export function voiceLane(name, side, voices) {
  const bars = voices.map(({ cue, end, ending, findings }) => {
    const label = [...findings.map(({ kind }) => kind), cue.id].join(" ");
    const kind = findings.length ? `${ending} fault` : ending;
    return { start: cue.tick, end, kind, row: 0, label, about: MEANINGS[ending], cue, findings };
  });
  return barLane(name, side, stacked(bars, MOST_VOICE_ROWS), 15);
}

/**
 * @param {import("./run.js").Run} run
 * @param {string} side
 * @returns {import("./lanes.js").Lane[]}
 */
export function soundLanes(run, side, prefix = "") {
  const cues = run.cues.filter((cue) => cue.side === side);
  if (!cues.length) return [];
  let rows = 1;
  while (rows < MOST_CUE_ROWS && cues.some((cue, place) => cues[place + rows]?.tick - cue.tick < NEAR_TICKS))
    rows++;
  const named = (/** @type {string} */ name) => capital(`${prefix} ${name}`.trim());
  const voices = run.voices.filter((voice) => voice.cue.side === side);
  return [
    { type: "cues", name: named("cues"), tone: side, cues, rows },
    ...voiceLane(named("voices"), side, voices),
  ];
}

/**
 * A lane for each kind of finding, with one mark for those of a tick, so that none hides another.
 * @param {import("./run.js").Run} run
 */
export function findingLanes(run) {
  return [...grouped(run.findings, ({ kind }) => kind)].flatMap(([kind, ofKind]) => {
    const bars = [...grouped(ofKind, ({ tick }) => tick)].map(([start, findings]) => {
      const label = findings.length > 1 ? `${findings.length} ${kind}` : kind;
      return { start, end: start + 1, kind: "finding", row: 0, label, findings };
    });
    return barLane(
      capital(kind),
      "",
      bars.sort((a, b) => a.start - b.start),
      14,
    );
  });
}
