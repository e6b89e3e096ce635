// What one run sounded like: its cues, the voices that they started, and what is wrong with them.

import { Log, Series } from "./data.js";

/**
 * @typedef {object} Sound Which sound something is about.
 * @property {string} side
 * @property {string | null} sheet
 * @property {number} id
 *
 * @typedef {Sound & {run: Run, row: number, tick: number, frame: number, gate: string, voice?: Voice}} Cue
 * @typedef {{cue: Cue, end: number, ending: string, findings: Finding[]}} Voice
 *
 * @typedef {object} Finding
 * @property {Run} run
 * @property {string} kind A fault's name, or `FAILED`.
 * @property {number} tick
 * @property {string} text
 * @property {Sound & {frame: number}} [sound]
 * @property {Cue} [cue] The line that started the voice at fault, or that says why there is none.
 */

/** The side of cues that belong to neither fighter. */
export const STAGE = "stage";

/** The kind of finding that an expectation gives. */
export const FAILED = "failed";

/** @param {Sound} sound */
export function soundKey({ side, sheet, id }) {
  return `${side} ${sheet} ${id}`;
}

export class Run {
  /**
   * @param {import("./data.js").RunData} data
   * @param {number} ticks
   */
  constructor({ policy, log, findings }, ticks) {
    this.label = policy;
    this.log = new Log(log);
    this.summary = this.log.shapes.findLast((shape) => shape.event === "summary");
    /** @type {Cue[]} */
    this.cues = [];
    /** @type {Voice[]} */
    this.voices = [];
    this.pairVoices(ticks);

    /** @type {Finding[]} */
    this.findings = findings.failed.map((failed) => ({ ...failed, run: this, kind: FAILED }));
    this.failedLeftOut = findings.failedLeftOut;
    this.notJudged = findings.notJudged;
    if (findings.faults) this.placeFaults(findings);
  }

  /** @param {number} ticks */
  pairVoices(ticks) {
    /** @type {Map<number, Voice>} */
    const playing = new Map();
    this.log.shapes.forEach(({ event, side, sheet, cue: id, gate, reason }, row) => {
      const [tick, handle] = [this.log.ticks[row], this.log.handles[row]];
      if (event === "cue") {
        const frame = tick - this.log.lags[row];
        /** @type {Cue} */
        const cue = { run: this, row, tick, frame, side: side ?? STAGE, sheet, id, gate, voice: undefined };
        this.cues.push(cue);
        if (gate !== "submitted" && gate !== "ducked") return;
        cue.voice = { cue, end: ticks, ending: "playing", findings: [] };
        this.voices.push(cue.voice);
        playing.set(handle, cue.voice);
      } else if (event === "voice_end") {
        Object.assign(playing.get(handle) ?? {}, { end: tick + 1, ending: reason });
        playing.delete(handle);
      }
    });
  }

  /** @param {import("./data.js").FindingsData} data */
  placeFaults({ kinds, faults }) {
    const started = new Map(this.voices.map(({ cue }) => [`${cue.tick} ${this.log.handles[cue.row]}`, cue]));
    // Of the lines of one frame, the last run's is kept.
    const asked = new Map(this.cues.map((cue) => [`${cue.frame} ${soundKey(cue)}`, cue]));
    const { ticks, columns } = new Series(faults, 3);
    ticks.forEach((tick, row) => {
      const [place, lag, handle] = columns.map((column) => column[row]);
      const { kind, side, sheet, id } = kinds[place];
      const sound = { side: side ?? STAGE, sheet, id, frame: tick - lag };
      const voiced = started.get(`${tick} ${handle}`);
      const cue = voiced ?? asked.get(`${sound.frame} ${soundKey(sound)}`);
      const text = `${sound.side} ${sheet} cue ${id} of frame ${sound.frame}`;
      const finding = { run: this, kind, tick, text, sound, cue };
      this.findings.push(finding);
      voiced?.voice?.findings.push(finding);
    });
  }
}
