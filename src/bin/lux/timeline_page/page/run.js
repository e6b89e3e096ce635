// What one run sounded like: its cues, the voices that they started, and what is wrong with them.

import { Log, Series, countWhile } from "./data.js";

/**
 * @typedef {{side: string, sheet?: string, id: number}} Sound One with no sheet is a visual effect.
 * @typedef {Sound & {run: Run, row: number, tick: number, frame: number, gate: string}} Cue
 *
 * @typedef {object} Voice One copy of a sound or an effect.
 * @property {Sound} sound
 * @property {number} frame
 * @property {number} start
 * @property {number} end The tick after its last.
 * @property {string} ending
 * @property {Finding[]} findings
 * @property {Run} [run] The truth's have none.
 *
 * @typedef {object} Finding
 * @property {Run} run
 * @property {string} kind A fault's name, or `FAILED`.
 * @property {boolean} fails A ghost that could not be stopped does not.
 * @property {number} times A loop that plays on counts again each time that the truth ends it.
 * @property {number} tick
 * @property {string} text
 * @property {{sound: Sound, frame: number, voice?: Voice}} [fault]
 */

/** The side of cues that belong to neither fighter. */
export const STAGE = "stage";

/** The kind of finding that an expectation gives. */
export const FAILED = "failed";

/**
 * @param {Sound} one
 * @param {Sound} other
 */
export function isSameSound(one, other) {
  return one.id === other.id && one.side === other.side && one.sheet === other.sheet;
}

/** @param {Finding[]} findings */
export function tally(findings) {
  return findings.reduce((sum, { times }) => sum + times, 0);
}

/**
 * @param {import("./data.js").HeardData} heard
 * @param {import("./data.js").PageData} page
 * @param {Run} [run]
 */
export function readVoices(heard, { names, battle }, run) {
  const sounds = heard.sounds.map(({ side, sheet, cue }) => ({ side: side ?? STAGE, sheet, id: cue }));
  /** @type {Voice[]} */
  const voices = new Series(heard.copies, 4).rows().map(({ start, values: [sound, lag, ticks, reason] }) => {
    const [end, ending] = ticks ? [start + ticks, names.endings[reason]] : [battle.ticks, "playing"];
    return { sound: sounds[sound], frame: start - lag, start, end, ending, findings: [], run };
  });
  return { sounds, voices };
}

export class Run {
  /**
   * @param {import("./data.js").RunData} data
   * @param {import("./data.js").PageData} page
   */
  constructor({ policy, log, heard, expectations }, page) {
    this.label = policy;
    this.log = new Log(log);
    this.counts = heard.counts;
    /** The lines that ask for a sound or an effect. @type {Cue[]} */
    this.requests = [];
    this.log.shapes.forEach(({ event, side, sheet, cue, id, on, gate }, row) => {
      if (event !== "cue" && !(event === "effect" && on)) return;
      const tick = this.log.ticks[row];
      const frame = tick - this.log.lags[row];
      this.requests.push({ run: this, row, tick, frame, side: side ?? STAGE, sheet, id: cue ?? id, gate });
    });
    this.cues = this.requests.filter(({ sheet }) => sheet);
    const { sounds, voices } = readVoices(heard, page, this);
    this.voices = voices;

    /** @type {Finding[]} */
    this.findings = expectations.failed.map((failed) => ({
      ...failed,
      run: this,
      kind: FAILED,
      fails: true,
      times: 1,
    }));
    this.failedLeftOut = expectations.failedLeftOut;
    this.notJudged = expectations.notJudged;
    for (const { start, values } of new Series(heard.faults, 5).rows()) {
      const [place, lag, fault, fails, copy] = values;
      const [sound, frame, voice] = [sounds[place], start - lag, voices[copy]];
      const text = `${sound.side} ${sound.sheet ? `${sound.sheet} cue` : "effect"} ${sound.id} of frame ${frame}`;
      const [kind] = page.names.faults[fault];
      const last = this.findings.at(-1);
      if (voice && last?.fault?.voice === voice && last.kind === kind) {
        last.times++;
        continue;
      }
      const finding = {
        run: this,
        kind,
        fails: fails > 0,
        times: 1,
        tick: start,
        text,
        fault: { sound, frame, voice },
      };
      this.findings.push(finding);
      voice?.findings.push(finding);
    }
  }

  /**
   * The line that started a voice.
   * @param {Voice} voice
   */
  cueOf({ sound, frame, start }) {
    const [first, end] = [start, start + 1].map((limit) =>
      countWhile(this.requests, ({ tick }) => tick < limit),
    );
    const lines = this.requests
      .slice(first, end)
      .filter((cue) => cue.frame === frame && isSameSound(cue, sound));
    return lines.find(({ gate }) => gate === "submitted" || gate === "ducked");
  }

  /**
   * The line that started the voice at fault, or else the last that asked for the missing one.
   * @param {Finding} finding
   */
  cueAtFault({ fault }) {
    if (fault?.voice) return this.cueOf(fault.voice);
    return (
      fault && this.requests.findLast((cue) => cue.frame === fault.frame && isSameSound(cue, fault.sound))
    );
  }
}
