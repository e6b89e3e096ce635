// The page's text: the summary, the findings, what holds at the cursor, and the tip by the pointer.

import { slotAt } from "./blades.js";
import { countWhile, floatOf } from "./data.js";
import { byId, clamp, counted, html, inert, short, wrapping } from "./dom.js";
import { BANDS, MEANINGS, auditText } from "./lanes.js";
import { Host, PUT_RIGHT, TRAIL_STATES } from "./model.js";

/** @typedef {import("./model.js").Model} Model */

/** The most lines of one run that the panel shows for one tick. */
const MOST_LOG_LINES = 200;

/** @param {Model} model */
export function showSummary({ title, ticks, runs }) {
  byId("title").textContent = inert(title);
  document.title = `${inert(title)} · Lux timeline`;
  if (!runs.length) return;
  const [{ summary, label }] = runs;
  const sound =
    runs.length === 1 ? `policy ${label}: ${auditText(runs[0])}` : `${runs.length} policies on one run`;
  const parts = [
    counted(ticks, "tick"),
    counted(summary?.frames ?? 0, "frame"),
    `hash ${summary?.hash}`,
    sound,
  ];
  byId("summary").textContent = inert(parts.join(" · "));
}

/**
 * @param {Model} model
 * @param {(run: import("./model.js").Run, finding: import("./data.js").Finding) => void} jump
 */
export function showFindings({ runs }, jump) {
  const list = byId("findings");
  for (const run of runs) {
    const owner = runs.length > 1 ? `${run.label}: ` : "";
    for (const finding of run.findings) {
      const button = html(html(list, "li"), "button", owner);
      html(button, finding.kind === PUT_RIGHT ? "i" : "b", finding.kind);
      button.append(inert(` ${finding.text}`));
      button.addEventListener("click", () => jump(run, finding));
    }
    if (run.findingsLeftOut) html(list, "li", `${owner}and ${counted(run.findingsLeftOut, "more finding")}`);
  }
  const count = runs.reduce((sum, run) => sum + run.findings.length + run.findingsLeftOut, 0);
  const notJudged = runs.flatMap((run) => run.notJudged);
  if (count) byId("finding-count").textContent = `(${count})`;
  else html(list, "li", notJudged.length ? "No sound fault." : "No failed expectation, and no sound fault.");
  for (const what of notJudged) html(list, "li", inert(`Not judged: ${what}`));
}

/**
 * @param {import("./model.js").Fighter} fighter
 * @param {number} tick
 * @returns {string[][]} Terms, and what each one is.
 */
function fighterState({ name, moves, moveNames, time, palette, tags }, tick) {
  const [dilation, hitstop] = time.at(tick);
  const move = moveNames[moves.at(tick)[0] - 1] ?? "no move";
  const speed = hitstop ? "hitstop" : `dilation ${short(floatOf(dilation))}`;
  const traces = tags.flatMap((tag) => {
    const { state, ends } = slotAt(tag, tick);
    const parts = [MEANINGS[state], MEANINGS[TRAIL_STATES[tag.states.at(tick)[1]]]].filter(Boolean);
    const places = (ends ?? []).map((point, end) => ["", `${end ? "tip" : "hilt"} (${point.join(", ")})`]);
    return parts.length ? [[`${name}·${tag.tag}`, parts.join(", ")], ...places] : [];
  });
  return [[name, `${move}, ${speed}, palette ${short(floatOf(palette.at(tick)[0]))}`], ...traces];
}

/**
 * @param {Model} model
 * @param {number} tick
 * @param {import("./model.js").Cue | undefined} chosen
 */
export function showCursor({ host, fighters, runs, frameAt }, tick, chosen) {
  const values = host.at(tick);
  const bands = BANDS.flatMap(({ kind, label }) => (values[Host[kind]] ? [label(values[Host[kind]])] : []));
  byId("position").textContent = [
    frameAt(tick) < 0 ? "no frame yet" : `frame ${frameAt(tick)}`,
    ...bands,
  ].join(", ");

  const [state, lines] = [byId("state"), byId("log")];
  state.replaceChildren();
  for (const [term, text] of fighters.flatMap((fighter) => fighterState(fighter, tick))) {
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
 * What the tip says about a mark.
 * @param {{cue?: import("./model.js").Cue, bar?: import("./lanes.js").Bar}} subject
 */
export function describe({ cue, bar }) {
  if (cue) return [cue.run.log.text(cue.row)];
  if (!bar) return ["Several marks. Zoom in to tell them apart."];
  const when = bar.end - bar.start > 1 ? `ticks ${bar.start} to ${bar.end - 1}` : `tick ${bar.start}`;
  return [bar.about ?? bar.label, when, ...(bar.cue ? [bar.cue.run.log.text(bar.cue.row)] : [])];
}

/**
 * Shows lines by a point of the window. With no lines it hides the tip.
 * @param {string[]} lines
 */
export function showTip(lines, x = 0, y = 0) {
  const [tip, gap] = [byId("tip"), 14];
  // A screen reader speaks each change, so the same text is not set again.
  if (tip.textContent !== inert(lines.join(""))) {
    tip.replaceChildren();
    lines.forEach((line) => wrapping(tip, "p", line));
  }
  const fitsBelow = y + gap + tip.offsetHeight < innerHeight;
  tip.style.left = `${clamp(x + gap, 0, innerWidth - tip.offsetWidth - 2 * gap)}px`;
  tip.style.top = `${fitsBelow ? y + gap : y - gap - tip.offsetHeight}px`;
}
