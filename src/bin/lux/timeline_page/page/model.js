// The recording as things with a place in time.

import { Log, Series } from "./data.js";

/**
 * @typedef {{run: Run, row: number, tick: number, side: string, gate: string, id: number}} Cue
 * @typedef {{cue: Cue, end: number, ending: string, faults: string[]}} Voice
 * @typedef {ReturnType<typeof readModel>} Model
 * @typedef {Model["fighters"][number]} Fighter
 */

/** The columns of the host's series. `lag` is the tick less the frame that it shows. */
export const Host = { lag: 0, frozen: 1, paused: 2, skipped: 3, rollback: 4, revisited: 5 };

/** The two columns of a tag's series, by value. */
export const SLOT_STATES = ["", "unplaced", "dead", "open", "grace"];
export const TRAIL_STATES = ["", "trail", "fade"];

/** The finding that is no fault: a wrong prediction whose sound was stopped. */
export const PUT_RIGHT = "cancelled";

/** The side of cues that belong to neither fighter. */
export const STAGE = "stage";

/** What one run of the scenario sounded like. */
export class Run {
  /**
   * @param {import("./data.js").RunData} data
   * @param {number} ticks
   */
  constructor(data, ticks) {
    this.label = data.policy;
    this.findings = data.findings.listed;
    this.findingsLeftOut = data.findings.leftOut;
    this.notJudged = data.findings.notJudged;
    this.log = new Log(data.log);
    this.summary = this.log.shapes.findLast((shape) => shape.event === "summary");
    /** @type {Cue[]} */
    this.cues = [];
    /** @type {Voice[]} */
    this.voices = [];
    this.pairVoices(ticks);
  }

  /** @param {number} ticks */
  pairVoices(ticks) {
    /** @type {Map<string, string[]>} */
    const faults = new Map();
    for (const { tick, handle, kind } of this.findings) {
      const voice = `${tick} ${handle}`;
      if (kind !== PUT_RIGHT) faults.set(voice, [...(faults.get(voice) ?? []), kind]);
    }
    /** @type {Map<number, Voice>} */
    const playing = new Map();
    this.log.shapes.forEach((shape, row) => {
      const [tick, handle] = [this.log.ticks[row], this.log.handles[row]];
      if (shape.event === "cue") {
        const cue = { run: this, row, tick, side: shape.side ?? STAGE, gate: shape.gate, id: shape.cue };
        this.cues.push(cue);
        if (cue.gate !== "submitted" && cue.gate !== "ducked") return;
        const voice = { cue, end: ticks, ending: "playing", faults: faults.get(`${tick} ${handle}`) ?? [] };
        this.voices.push(voice);
        playing.set(handle, voice);
      } else if (shape.event === "voice_end") {
        Object.assign(playing.get(handle) ?? {}, { end: tick + 1, ending: shape.reason });
        playing.delete(handle);
      }
    });
  }
}

/** @param {import("./data.js").PageData} page */
export function readModel(page) {
  const data = page.battle ?? { ticks: 0, host: "", fighters: [], bladeStride: 1 };
  const host = new Series(data.host, Object.keys(Host).length);
  const runs = page.runs.map((run) => new Run(run, data.ticks));
  return {
    title: page.title,
    ticks: data.ticks,
    bladeStride: data.bladeStride,
    host,
    runs,
    cues: runs.flatMap((run) => run.cues).sort((a, b) => a.tick - b.tick),
    fighters: data.fighters.map((fighter) => ({
      side: fighter.side,
      name: fighter.side.toUpperCase(),
      character: fighter.character,
      moveNames: fighter.moveNames,
      moves: new Series(fighter.moves, 2),
      time: new Series(fighter.time, 2),
      palette: new Series(fighter.palette, 1),
      tags: Object.entries(fighter.tags).map(([tag, { part, states, blade }]) => ({
        tag,
        part,
        states: new Series(states, 2),
        blade: new Series(blade, 6),
      })),
    })),
    /**
     * The latest frame that has run by the end of a tick, or -1.
     * @param {number} tick
     */
    frameAt: (tick) => tick - host.at(tick)[Host.lag],
  };
}
