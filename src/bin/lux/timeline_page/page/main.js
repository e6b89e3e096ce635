// Reads the recording, and ties the pointer, the keys and the buttons to the view.

import { Blades } from "./blades.js";
import { Chart } from "./chart.js";
import { countWhile } from "./data.js";
import { byId } from "./dom.js";
import { subjects } from "./marks.js";
import { readModel } from "./model.js";
import { describe, showCursor, showFindings, showSummary, showTip } from "./panels.js";
import { GUTTER, View } from "./view.js";

/** A jump to a finding or a cue zooms in to at most this many ticks. */
const CLOSE_UP_TICKS = 300;
/** A press that moves fewer pixels than this is a click. */
const DRAG_PIXELS = 4;

const model = readModel(JSON.parse(byId("data").textContent ?? ""));
const view = new View(model.ticks);
const chart = new Chart(model, view);
const blades = new Blades(model);
const tickInput = /** @type {HTMLInputElement} */ (byId("tick"));

/** @type {import("./model.js").Cue | undefined} */
let chosenCue;

/** @param {boolean} reveal Whether to scroll to the chosen cue. */
function render(reveal = false) {
  if (chosenCue?.tick !== view.cursor) chosenCue = undefined;
  const ring = chart.draw(chosenCue);
  blades.draw(view.cursor);
  showCursor(model, view.cursor, chosenCue);
  tickInput.value = String(view.cursor);
  if (reveal) ring?.scrollIntoView({ block: "nearest" });
  const box = ring?.getBoundingClientRect();
  showTip(box ? describe({ cue: chosenCue }) : [], box?.x, box?.bottom);
}

/**
 * @param {number} tick
 * @param {import("./model.js").Cue | undefined} cue
 */
function closeUp(tick, cue) {
  view.goTo(tick);
  view.zoom(Math.max(view.span / CLOSE_UP_TICKS, 1));
  view.goTo(tick);
  chosenCue = cue;
}

/** @param {number} direction 1 or -1. */
function stepCue(direction) {
  const { cues } = model;
  const atCursor = countWhile(cues, (cue) => cue.tick < view.cursor + (direction < 0 ? 1 : 0));
  const cue = cues[chosenCue ? cues.indexOf(chosenCue) + direction : atCursor + Math.min(direction, 0)];
  if (cue) closeUp(cue.tick, cue);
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
  { keys: ["arrowup"], inChart: true, run: () => stepCue(-1) },
  { keys: ["arrowdown"], inChart: true, run: () => stepCue(1) },
  { keys: ["home"], inChart: true, run: () => view.goTo(0) },
  { keys: ["end"], inChart: true, run: () => view.goTo(view.ticks) },
  { keys: ["+", "="], button: "zoom-in", run: () => view.zoom(2) },
  { keys: ["-"], button: "zoom-out", run: () => view.zoom(1 / 2) },
  { keys: ["0"], button: "fit", run: () => view.zoom(view.span / view.ticks) },
  { keys: ["a"], run: () => view.pan(-view.span / 4) },
  { keys: ["d"], run: () => view.pan(view.span / 4) },
  { keys: ["escape"], run: () => (chosenCue = undefined) },
];

function listenToCommands() {
  const obey = (/** @type {() => void} */ run) => {
    run();
    render(true);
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
  tickInput.max = String(view.ticks - 1);
  tickInput.addEventListener("change", () => obey(() => view.goTo(tickInput.valueAsNumber || 0)));
}

/** @param {HTMLElement} surface */
function listenToPointer(surface) {
  const chartX = (/** @type {MouseEvent} */ event) => event.clientX - surface.getBoundingClientRect().x;
  const subjectOf = (/** @type {Event} */ event) => subjects.get(/** @type {Element} */ (event.target));
  /** @type {{x: number, dragged: boolean} | undefined} */
  let press;

  surface.addEventListener("pointerdown", (event) => {
    if (event.button === 0) press = { x: event.clientX, dragged: false };
  });
  surface.addEventListener("pointermove", (event) => {
    if (press && event.buttons && (press.dragged || Math.abs(event.clientX - press.x) >= DRAG_PIXELS)) {
      surface.setPointerCapture(event.pointerId);
      view.pan((press.x - event.clientX) / view.scale);
      press = { x: event.clientX, dragged: true };
      render();
    } else {
      const subject = subjectOf(event);
      showTip(subject ? describe(subject) : [], event.clientX, event.clientY);
    }
  });
  surface.addEventListener("pointerup", (event) => {
    if (press && !press.dragged && chartX(event) >= GUTTER) {
      chosenCue = subjectOf(event)?.cue;
      view.goTo(chosenCue?.tick ?? view.tickAt(chartX(event)));
      render();
    }
    press = undefined;
  });
  surface.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && showTip([]));
  surface.addEventListener(
    "wheel",
    (event) => {
      const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
      if (event.ctrlKey || event.metaKey)
        view.zoom(2 ** (-event.deltaY / 200), view.tickAt(Math.max(chartX(event), GUTTER)));
      else if (sideways) view.pan((event.deltaX || event.deltaY) / view.scale);
      else return showTip([]);
      event.preventDefault();
      render();
    },
    { passive: false },
  );
}

showSummary(model);
showFindings(model, (run, { tick, handle }) => {
  closeUp(
    tick,
    run.cues.find((cue) => cue.tick === tick && handle !== null && run.log.handles[cue.row] === handle),
  );
  render(true);
});
for (const id of ["previous-cue", "next-cue"]) byId(id).toggleAttribute("disabled", !model.cues.length);
listenToCommands();
[chart.axis, chart.element].forEach(listenToPointer);
addEventListener("resize", () => render());
render();
