// The recording as things with a place in time.

import { Series } from "./data.js";
import { Run, readVoices } from "./run.js";

/**
 * @typedef {ReturnType<typeof readModel>} Model
 * @typedef {Model["fighters"][number]} Fighter
 */

/** The columns of the host's series. `lag` is the tick less the frame that it shows. */
export const Host = {
  lag: 0,
  frozen: 1,
  paused: 2,
  waiting: 3,
  skipped: 4,
  rollback: 5,
  revisited: 6,
  predicted: 7,
};

/** The two columns of a tag's series, by value. */
export const SLOT_STATES = ["", "unplaced", "dead", "open", "grace"];
export const TRAIL_STATES = ["", "trail", "fade"];

/** The name of a gate that is a program of its own. It prints no lines of the log. */
const PROGRAM = "gate";

/** The top four bits of the id of a move with which a fighter takes a hit or a block. */
const REACTION_BUCKET = 2;

/** The pad on which nothing is held. */
export const NEUTRAL = "5";

/**
 * A move file's move has its id as the log gives it, and as the game's tools do.
 * @param {import("./data.js").FighterData["moveNames"][number]} move
 */
function nameMove({ name, id }) {
  const number = id === null ? "" : `move ${id} (0x${id.toString(16)})`;
  const known = name ?? (Number(id) >> 12 === REACTION_BUCKET ? "reaction" : null);
  return { label: known ?? `#${id}`, about: [known, number].filter(Boolean).join(", ") };
}

/** @param {import("./data.js").PageData} page */
export function readModel(page) {
  const data = page.battle;
  const host = new Series(data.host, Object.keys(Host).length);
  const runs = page.runs.map((run) => new Run(run, page));
  return {
    title: page.title,
    ticks: data.ticks,
    seed: data.seed,
    isTrial: data.isTrial,
    trialSeed: data.trialSeed,
    network: data.network,
    faults: new Map(page.names.faults),
    bladeStride: data.bladeStride,
    host,
    truth: readVoices(page.truth, page).voices,
    log: runs[0].log,
    // A program on trial comes first, next to the truth.
    runs: runs.toSorted((a, b) => Number(b.label === PROGRAM) - Number(a.label === PROGRAM)),
    cues: runs.flatMap((run) => run.cues).sort((a, b) => a.tick - b.tick),
    findings: runs.flatMap((run) => run.findings).sort((a, b) => a.tick - b.tick),
    fighters: data.fighters.map((fighter) => ({
      side: fighter.side,
      name: fighter.side.toUpperCase(),
      character: fighter.character,
      moveNames: [undefined, undefined, ...fighter.moveNames.map(nameMove)],
      moves: new Series(fighter.moves, 2),
      wrongMoves: new Series(fighter.wrongMoves, 2),
      padNames: ["", ...fighter.padNames],
      pads: new Series(fighter.pads, 1),
      wrongPads: new Series(fighter.wrongPads, 1),
      contacts: new Series(fighter.contacts, 2).rows().map(({ start, values: [result, damage] }) => {
        return { tick: start, result: page.names.contacts[result], damage };
      }),
      life: new Series(fighter.life, 1),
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
