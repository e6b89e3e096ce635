// A finding against the truth, in a sentence.

import { capital } from "./dom.js";
import { isSameSound } from "./run.js";
import { soundName } from "./words.js";

/**
 * The true voice that a fault is about. A wrong guess has none.
 * @param {import("./model.js").Model} model
 * @param {import("./run.js").Finding} finding
 */
export function trueVoice({ truth }, { kind, tick, fault }) {
  if (!fault || kind === "ghost") return undefined;
  const begun = truth.filter(({ sound, start }) => isSameSound(sound, fault.sound) && start <= tick);
  const own = begun.findLast(({ frame }) => frame === fault.frame);
  // A correction may have moved the cue since this copy of it started.
  return own ?? (kind === "doubled" || kind === "cut" ? begun.at(-1) : undefined);
}

/** @param {import("./run.js").Voice} voice */
function until({ ending, end }) {
  return ending === "playing" ? "to the end of the run" : `until tick ${end - 1}`;
}

/**
 * @param {import("./model.js").Model} model
 * @param {import("./run.js").Finding} finding
 */
export function sentence(model, finding) {
  const { run, kind, fails, tick, text, fault } = finding;
  if (!fault) return text;
  const [gate, name, truth] = [run.label, soundName(fault.sound), trueVoice(model, finding)];
  const heard = fault.voice ? until(fault.voice) : "on";
  const should = truth
    ? `The truth plays ${name} from tick ${truth.start} ${until(truth)}`
    : `The truth has ${name} on frame ${fault.frame}`;
  const blame = fails ? "though it could have been stopped" : "as it could not be stopped in time";
  switch (kind) {
    case "ghost":
      return `Only a wrong guess at frame ${fault.frame} asked for ${name}, and ${gate} let it play ${heard}, ${blame}.`;
    case "doubled":
      return `${should}, but ${gate} started a second copy on tick ${tick}.`;
    case "lost":
      return `${should}, but ${gate} never played it.`;
    case "orphaned":
      return truth
        ? `${should}, but ${gate} let it play ${heard}.`
        : `The truth has no start of ${name} on frame ${fault.frame}, but ${gate} let it play ${heard}.`;
    case "silenced":
      return `${should}, but under ${gate} it stayed off after the correction had come.`;
    case "cut":
      return `${should}, but ${gate} played it only ${heard}, though nothing asked for a stop.`;
    default:
      return `${capital(name)} on frame ${fault.frame} is ${model.faults.get(kind)}.`;
  }
}
