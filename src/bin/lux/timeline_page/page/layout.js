// Which lanes a recording needs, and in what order.

import { hostLanes, motionLanes, visualLanes } from "./battle_lanes.js";
import { group } from "./lanes.js";
import { STAGE } from "./run.js";
import { findingLanes, soundLanes } from "./sound_lanes.js";
import { auditText } from "./words.js";

const TRUTH_NOTE = "the last run of each frame, which each gate should sound like";

/**
 * A plain run has each fighter's sound among that fighter's lanes. Gates on trial share one battle, so
 * they follow it, under the truth that they are judged by.
 * @param {import("./model.js").Model} model
 */
export function buildLanes(model) {
  const { runs, fighters, ticks } = model;
  const only = model.isTrial ? undefined : runs[0];
  const battle = fighters.flatMap((fighter) => {
    const rest = only ? [...soundLanes(only, fighter.side), ...visualLanes(fighter, ticks)] : [];
    return group(fighter.name, fighter.side, fighter.character ?? "", [
      ...motionLanes(fighter, ticks),
      ...rest,
    ]);
  });
  if (only) {
    return [
      ...findingLanes(only),
      ...hostLanes(model),
      ...battle,
      ...group("Stage", "", "", soundLanes(only, STAGE)),
    ];
  }
  const sounds = (/** @type {Parameters<typeof soundLanes>[0]} */ heard) =>
    [...fighters, { side: STAGE, name: "Stage" }].flatMap(({ side, name }) => soundLanes(heard, side, name));
  return [
    ...hostLanes(model),
    ...battle,
    ...group("Truth", "", TRUTH_NOTE, sounds({ voices: model.truth })),
    ...runs.flatMap((run) => group(run.label, "", auditText(run), [...findingLanes(run), ...sounds(run)])),
  ];
}
