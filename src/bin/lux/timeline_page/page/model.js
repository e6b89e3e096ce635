// The recording as things with a place in time.

import { Series } from "./data.js";
import { Run } from "./run.js";

/**
 * @typedef {ReturnType<typeof readModel>} Model
 * @typedef {Model["fighters"][number]} Fighter
 */

/** The columns of the host's series. `lag` is the tick less the frame that it shows. */
export const Host = { lag: 0, frozen: 1, paused: 2, skipped: 3, rollback: 4, revisited: 5 };

/** The two columns of a tag's series, by value. */
export const SLOT_STATES = ["", "unplaced", "dead", "open", "grace"];
export const TRAIL_STATES = ["", "trail", "fade"];

/** @param {import("./data.js").PageData} page */
export function readModel(page) {
  const data = page.battle ?? {
    ticks: 0,
    seed: "0",
    trialSeed: null,
    host: "",
    fighters: [],
    bladeStride: 1,
  };
  const host = new Series(data.host, Object.keys(Host).length);
  const runs = page.runs.map((run) => new Run(run, data.ticks));
  return {
    title: page.title,
    ticks: data.ticks,
    seed: data.seed,
    trialSeed: data.trialSeed,
    bladeStride: data.bladeStride,
    host,
    runs,
    cues: runs.flatMap((run) => run.cues).sort((a, b) => a.tick - b.tick),
    findings: runs.flatMap((run) => run.findings).sort((a, b) => a.tick - b.tick),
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
