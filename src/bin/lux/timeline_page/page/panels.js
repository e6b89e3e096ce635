// The text that follows the cursor and the pointer.

import { slotAt } from "./blades.js";
import { countWhile, floatOf } from "./data.js";
import { byId, clamp, counted, html, short, wrapping } from "./dom.js";
import { Host, TRAIL_STATES } from "./model.js";
import { sentence } from "./verdict.js";
import { BANDS, MEANINGS, soundName } from "./words.js";

/** @typedef {import("./model.js").Model} Model */

/** The most lines of one run that the panel shows for one tick. */
const MOST_LOG_LINES = 200;
/** The most findings that a tip spells out. */
const MOST_TIP_FINDINGS = 4;

/**
 * @param {import("./model.js").Fighter} fighter
 * @param {number} tick
 * @returns {string[][]} Terms, and what each one is.
 */
function fighterState(fighter, tick) {
  const { name, moves, wrongMoves, moveNames, pads, padNames, life, time, palette, tags } = fighter;
  const [dilation, hitstop] = time.at(tick);
  const [move, shown] = [moves, wrongMoves].map((series) => series.at(tick)[0]);
  const about = (/** @type {number} */ place) => moveNames[place]?.about ?? "no move";
  const facts = [
    about(move),
    hitstop ? "hitstop" : `dilation ${short(floatOf(dilation))}`,
    `palette ${short(floatOf(palette.at(tick)[0]))}`,
    `life ${short(floatOf(life.at(tick)[0]))}`,
    ...(pads.ticks.length > 1 ? [`pad ${padNames[pads.at(tick)[0]]}`] : []),
  ];
  const traces = tags.flatMap((tag) => {
    const { state, ends } = slotAt(tag, tick);
    const parts = [MEANINGS[state], MEANINGS[TRAIL_STATES[tag.states.at(tick)[1]]]].filter(Boolean);
    const places = (ends ?? []).map((point, end) => ["", `${end ? "tip" : "hilt"} (${point.join(", ")}) cm`]);
    return parts.length ? [[`${name}·${tag.tag}`, parts.join(", ")], ...places] : [];
  });
  return [[name, facts.join(", ")], ...(shown ? [["", `mispredicted as ${about(shown)}`]] : []), ...traces];
}

/**
 * @param {Model} model
 * @param {number} tick
 * @param {import("./run.js").Cue | undefined} chosen
 */
export function showCursor({ host, fighters, runs, frameAt }, tick, chosen) {
  const values = host.at(tick);
  const bands = BANDS.flatMap(({ kind, label }) => (values[Host[kind]] ? [label(values[Host[kind]])] : []));
  const position = [
    frameAt(tick) < 0 ? "no frame yet" : `frame ${frameAt(tick)}`,
    ...bands,
    ...(values[Host.predicted] ? [`${values[Host.predicted]} predicted`] : []),
  ].join(", ");
  byId("position").textContent = position;

  const [state, lines] = [byId("state"), byId("log")];
  state.replaceChildren();
  for (const [term, text] of [
    ["Host", position],
    ...fighters.flatMap((fighter) => fighterState(fighter, tick)),
  ]) {
    html(state, "dt", term);
    html(state, "dd", text);
  }
  lines.replaceChildren();
  for (const run of runs) {
    const [first, end] = [tick, tick + 1].map((limit) => countWhile(run.log.ticks, (other) => other < limit));
    if (runs.length > 1 && end > first) html(html(lines, "li"), "b", run.label);
    for (let row = first; row < Math.min(end, first + MOST_LOG_LINES); row++) {
      wrapping(lines, "li", run.log.text(row)).classList.toggle(
        "chosen",
        chosen?.run === run && chosen.row === row,
      );
    }
    if (end - first > MOST_LOG_LINES)
      html(lines, "li", `and ${counted(end - first - MOST_LOG_LINES, "more line")}`);
  }
}

/**
 * A bar's ticks and its frames, which a freeze makes fewer.
 * @param {Model} model
 * @param {import("./lanes.js").Bar} bar
 */
function when({ frameAt }, { start, end }) {
  if (end - start < 2) return `tick ${start}`;
  let frames = 0;
  for (let tick = start; tick < end; tick++) frames += Number(frameAt(tick) !== frameAt(tick - 1));
  return `ticks ${start} to ${end - 1}, which show ${counted(frames, "frame")}`;
}

/**
 * What the tip says about a mark.
 * @param {Model} model
 * @param {import("./marks.js").Subject | undefined} subject
 */
export function describe(model, subject) {
  if (!subject) return [];
  const { cue, bar } = subject;
  if (cue) return [cue.run.log.text(cue.row)];
  if (!bar) return ["Several marks. Zoom in to tell them apart."];
  const { voice, findings = [] } = bar;
  const line = voice?.run?.cueOf(voice);
  return [
    voice ? `${soundName(voice.sound)}, ${voice.ending}` : (bar.about ?? bar.label),
    when(model, bar),
    ...findings.slice(0, MOST_TIP_FINDINGS).map((finding) => sentence(model, finding)),
    ...(line ? [line.run.log.text(line.row)] : []),
  ];
}

/**
 * Shows lines by a point of the window. With no lines it hides the tip.
 * @param {string[]} lines
 */
export function showTip(lines, x = 0, y = 0) {
  const [tip, gap] = [byId("tip"), 14];
  tip.replaceChildren();
  if (!lines.length) return;
  lines.forEach((line) => wrapping(tip, "p", line));
  const fitsBelow = y + gap + tip.offsetHeight < innerHeight;
  tip.style.left = `${clamp(x + gap, 0, innerWidth - tip.offsetWidth - 2 * gap)}px`;
  tip.style.top = `${fitsBelow ? y + gap : y - gap - tip.offsetHeight}px`;
}
