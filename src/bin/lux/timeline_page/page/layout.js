// Which lanes a recording needs, and in what order.

import { hostLanes, motionLanes, visualLanes } from "./battle_lanes.js";
import { group } from "./lanes.js";
import { STAGE } from "./run.js";
import { findingLanes, soundLanes } from "./sound_lanes.js";
import { auditText } from "./words.js";

/**
 * One run has each fighter's sound among that fighter's lanes. Several share one battle, so they
 * follow it, each with its own sound.
 * @param {import("./model.js").Model} model
 */
export function buildLanes(model) {
  const { runs, fighters, ticks } = model;
  const only = runs.length === 1 ? runs[0] : undefined;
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
  const policies = runs.flatMap((run) => {
    const sounds = fighters.flatMap(({ side, name }) => soundLanes(run, side, name));
    return group(run.label, "", auditText(run), [
      ...findingLanes(run),
      ...sounds,
      ...soundLanes(run, STAGE, "Stage"),
    ]);
  });
  return [...hostLanes(model), ...battle, ...policies];
}
