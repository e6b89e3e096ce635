// The lanes of one run's sound.

import { capital, grouped } from "./dom.js";
import { barLane, stacked } from "./lanes.js";
import { tally } from "./run.js";

const MOST_VOICE_ROWS = 12;
const MOST_EFFECT_ROWS = 6;
const MOST_CUE_ROWS = 6;
/** Cues closer than this get rows of their own, so that a few seconds fit the screen with none hidden. */
const NEAR_TICKS = 4;

/**
 * @param {string} name
 * @param {string} side
 * @param {import("./run.js").Voice[]} voices
 */
export function voiceLane(name, side, voices, mostRows = MOST_VOICE_ROWS) {
  const bars = voices.map((voice) => {
    const { sound, start, end, ending, findings } = voice;
    const label = [...new Set(findings.map(({ kind }) => kind)), sound.id].join(" ");
    const kind = findings.length
      ? `${ending} ${findings.some(({ fails }) => fails) ? "fault" : "excused"}`
      : ending;
    return { start, end, kind, row: 0, label, voice, findings };
  });
  return barLane(name, side, stacked(bars, mostRows), 15);
}

/**
 * One side's cues, voices and visual effects.
 * @param {{cues?: import("./run.js").Cue[], voices: import("./run.js").Voice[]}} heard
 * @param {string} side
 * @returns {import("./lanes.js").Lane[]}
 */
export function soundLanes(heard, side, prefix = "") {
  const cues = heard.cues?.filter((cue) => cue.side === side) ?? [];
  let rows = 1;
  while (rows < MOST_CUE_ROWS && cues.some((cue, place) => cues[place + rows]?.tick - cue.tick < NEAR_TICKS))
    rows++;
  const named = (/** @type {string} */ name) => capital(`${prefix} ${name}`.trim());
  const voices = heard.voices.filter(({ sound }) => sound.side === side);
  const [sounds, effects] = [
    voices.filter(({ sound }) => sound.sheet),
    voices.filter(({ sound }) => !sound.sheet),
  ];
  /** @type {import("./lanes.js").Lane[]} */
  const asked = cues.length ? [{ type: "cues", name: named("cues"), tone: side, cues, rows }] : [];
  return [
    ...asked,
    ...voiceLane(named("voices"), side, sounds),
    ...voiceLane(named("effects"), side, effects, MOST_EFFECT_ROWS),
  ];
}

/**
 * A lane for each kind of finding, with one mark for those of a tick, so that none hides another.
 * @param {import("./run.js").Run} run
 */
export function findingLanes(run) {
  return [...grouped(run.findings, ({ kind }) => kind)].flatMap(([kind, ofKind]) => {
    const bars = [...grouped(ofKind, ({ tick }) => tick)].map(([start, findings]) => {
      const label = tally(findings) > 1 ? `${tally(findings)} ${kind}` : kind;
      const style = findings.some(({ fails }) => fails) ? "finding" : "excused";
      return { start, end: start + 1, kind: style, row: 0, label, findings };
    });
    return barLane(
      capital(kind),
      "",
      bars.sort((a, b) => a.start - b.start),
      14,
    );
  });
}
