// The mouse and the fingers on a drawing.

import { subjects } from "./marks.js";
import { GUTTER } from "./view.js";

/** A press that moves fewer pixels than this is a click. */
const DRAG_PIXELS = 4;
/** Fingers closer than this, side to side, count as this far apart. */
const CLOSEST_FINGERS = 30;

/**
 * @typedef {object} Reactions
 * @property {() => void} moved The view has changed.
 * @property {(subject: import("./marks.js").Subject | undefined, event: MouseEvent) => void} pointed
 * @property {(subject: import("./marks.js").Subject | undefined, event: MouseEvent, tick: number) => void} clicked
 */

/**
 * @param {HTMLElement} surface
 * @param {import("./view.js").View} view
 * @param {Reactions} on
 */
export function listenToPointer(surface, view, on) {
  const chartX = (/** @type {number} */ clientX) => clientX - surface.getBoundingClientRect().x;
  const tickAt = (/** @type {number} */ clientX) => view.tickAt(Math.max(chartX(clientX), GUTTER));
  const subjectOf = (/** @type {Event} */ event) => subjects.get(/** @type {Element} */ (event.target));
  /** Where each pointer that is down last was. @type {Map<number, number>} */
  const presses = new Map();
  let dragged = false;

  surface.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) presses.clear();
    if (event.button === 0) presses.set(event.pointerId, event.clientX);
    dragged = presses.size > 1;
  });
  surface.addEventListener("pointermove", (event) => {
    const [from, to] = [presses.get(event.pointerId), event.clientX];
    if (from === undefined || !event.buttons) return on.pointed(subjectOf(event), event);
    if (!(dragged ||= Math.abs(to - from) >= DRAG_PIXELS)) return;
    // A redraw removes the marks that the pointers are on.
    for (const id of presses.keys()) surface.setPointerCapture(id);
    const other = [...presses].find(([id]) => id !== event.pointerId)?.[1];
    const apart = (/** @type {number} */ x) => Math.max(Math.abs(x - (other ?? x)), CLOSEST_FINGERS);
    if (other === undefined) view.pan((from - to) / view.scale);
    else view.zoom(apart(to) / apart(from), tickAt(other));
    presses.set(event.pointerId, to);
    on.moved();
  });
  surface.addEventListener("pointerup", (event) => {
    if (presses.delete(event.pointerId) && !dragged && chartX(event.clientX) >= GUTTER)
      on.clicked(subjectOf(event), event, tickAt(event.clientX));
  });
  surface.addEventListener("pointercancel", (event) => presses.delete(event.pointerId));
  surface.addEventListener(
    "pointerleave",
    (event) => event.pointerType === "mouse" && on.pointed(undefined, event),
  );
  surface.addEventListener(
    "wheel",
    (event) => {
      const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
      if (event.ctrlKey || event.metaKey) view.zoom(2 ** (-event.deltaY / 200), tickAt(event.clientX));
      else if (sideways) view.pan((event.deltaX || event.deltaY) / view.scale);
      else return;
      event.preventDefault();
      on.moved();
    },
    { passive: false },
  );
}
