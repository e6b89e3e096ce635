// Reads the recording, and ties the pointer, the keys and the buttons to the view.

import { Blades } from "./blades.js";
import { Chart, drawAxis } from "./chart.js";
import { Choice, reveal } from "./choice.js";
import { countWhile } from "./data.js";
import { byId } from "./dom.js";
import { buildLanes } from "./layout.js";
import { showLegend } from "./legend.js";
import { readModel } from "./model.js";
import { describe, showCursor, showTip } from "./panels.js";
import { listenToPointer } from "./pointer.js";
import { showCounts, showFindings, showSummary } from "./report.js";
import { View } from "./view.js";

const model = readModel(JSON.parse(byId("data").textContent ?? ""));
const view = new View(model.ticks);
const chart = new Chart(byId("chart"), view, buildLanes(model));
const choice = new Choice(model, view);
const blades = new Blades(model);
const tickInput = /** @type {HTMLInputElement} */ (byId("tick"));

/** @returns {Element[]} The rings round what is chosen. */
function render() {
  // A finding stays chosen while the cursor looks around it.
  if (!choice.finding && choice.cue?.tick !== view.cursor) choice.set({});
  view.width = chart.element.clientWidth;
  const rules = drawAxis(model, view);
  chart.draw(rules);
  choice.comparison.draw(rules);
  choice.comparison.ring(choice);
  blades.draw(view.cursor);
  showCursor(model, view.cursor, choice.cue);
  showTip([]);
  tickInput.value = String(view.cursor);
  return chart.ring(choice);
}

/** @param {import("./marks.js").Subject} subject */
function choose(subject) {
  choice.set(subject);
  view.closeUp((choice.cue ?? choice.finding)?.tick ?? view.cursor);
  reveal(render());
}

/**
 * The item before or after the chosen one, or with none chosen, the nearest from the cursor on.
 * @template {{tick: number}} T
 * @param {T[]} items By tick.
 * @param {T | undefined} chosen
 * @param {number} direction 1 or -1.
 * @returns {T | undefined}
 */
function neighbour(items, chosen, direction) {
  const atCursor = countWhile(items, (item) => item.tick < view.cursor + (direction < 0 ? 1 : 0));
  return items[chosen ? items.indexOf(chosen) + direction : atCursor + Math.min(direction, 0)];
}

/** @param {number} direction */
function stepCue(direction) {
  const cue = neighbour(model.cues, choice.cue?.tick === view.cursor ? choice.cue : undefined, direction);
  if (cue) choose({ cue });
}

/** @param {number} direction */
function stepFinding(direction) {
  const finding = neighbour(model.findings, choice.finding, direction);
  if (finding) choose({ finding });
}

/**
 * Goes to the nearest tick that shows another frame, which in a freeze is more than one away.
 * @param {number} direction 1 or -1.
 */
function stepFrame(direction) {
  const frame = model.frameAt(view.cursor);
  let tick = view.cursor;
  while (tick >= 0 && tick < view.ticks && model.frameAt(tick) === frame) tick += direction;
  view.goTo(tick);
}

/**
 * A command marked `inChart` takes a key that scrolls the page, so it needs the chart to have the focus.
 * @type {{keys: string[], button?: string, inChart?: boolean, run: () => void}[]}
 */
const COMMANDS = [
  { keys: ["arrowleft"], run: () => view.goTo(view.cursor - 1) },
  { keys: ["arrowright"], run: () => view.goTo(view.cursor + 1) },
  { keys: [","], button: "previous-frame", run: () => stepFrame(-1) },
  { keys: ["."], button: "next-frame", run: () => stepFrame(1) },
  { keys: ["p"], button: "previous-cue", run: () => stepCue(-1) },
  { keys: ["n"], button: "next-cue", run: () => stepCue(1) },
  { keys: ["["], button: "previous-finding", run: () => stepFinding(-1) },
  { keys: ["]"], button: "next-finding", run: () => stepFinding(1) },
  { keys: ["arrowup"], inChart: true, run: () => stepCue(-1) },
  { keys: ["arrowdown"], inChart: true, run: () => stepCue(1) },
  { keys: ["home"], inChart: true, run: () => view.goTo(0) },
  { keys: ["end"], inChart: true, run: () => view.goTo(view.ticks) },
  { keys: ["+", "="], button: "zoom-in", run: () => view.zoom(2) },
  { keys: ["-"], button: "zoom-out", run: () => view.zoom(1 / 2) },
  { keys: ["0"], button: "fit", run: () => view.zoom(view.span / view.ticks) },
  { keys: ["a"], run: () => view.pan(-view.span / 4) },
  { keys: ["d"], run: () => view.pan(view.span / 4) },
  { keys: ["escape"], button: "close", run: () => choice.set({}) },
];

function listenToCommands() {
  const obey = (/** @type {() => void} */ run) => {
    run();
    render();
  };
  for (const { button, run } of COMMANDS) {
    if (button) byId(button).addEventListener("click", () => obey(run));
  }
  addEventListener("keydown", (event) => {
    if (event.target === tickInput || event.ctrlKey || event.metaKey || event.altKey) return;
    const command = COMMANDS.find(({ keys }) => keys.includes(event.key.toLowerCase()));
    if (!command || (command.inChart && event.target !== chart.element)) return;
    event.preventDefault();
    obey(command.run);
  });
}

function listenToTickInput() {
  const go = () => {
    if (tickInput.value) view.closeUp(tickInput.valueAsNumber);
    render();
  };
  tickInput.max = String(view.ticks - 1);
  tickInput.addEventListener("change", go);
  tickInput.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter") return;
    go();
    byId("chart").focus({ preventScroll: true });
  });
}

/** @type {import("./pointer.js").Reactions} */
const reactions = {
  moved: render,
  pointed: (subject, { clientX, clientY }) => showTip(describe(model, subject), clientX, clientY),
  clicked(subject, event, tick) {
    const [cue, finding] = [subject?.cue, subject?.bar?.findings?.at(0)];
    if (finding) return choose({ finding });
    if (cue) choice.set({ cue });
    view.goTo(cue?.tick ?? tick);
    const rings = render();
    // A finger cannot point without pressing.
    if (cue) reveal(rings);
    else this.pointed(subject, event);
  },
};

showSummary(model);
showCounts(model);
showFindings(model, (finding) => choose({ finding }));
showLegend(chart.lanes);
byId("nothing").hidden = chart.lanes.length > 0;
byId("cue-buttons").hidden = !model.cues.length;
byId("finding-buttons").hidden = !model.findings.length;
listenToCommands();
listenToTickInput();
for (const id of ["axis", "chart", "comparison"]) listenToPointer(byId(id), view, reactions);
addEventListener("resize", render);
addEventListener("scroll", () => showTip([]));
render();
