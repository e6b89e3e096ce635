// The blades at the cursor, from the side and from above, in Unreal's axes.

import { byId, roundStep, svg } from "./dom.js";
import { SLOT_STATES } from "./model.js";

/** The side of each view's square, in its own units. */
const VIEW_SIZE = 160;
const VIEW_MARGIN = 16;
/** How many earlier ticks the sweep behind a blade shows. */
const SWEEP_TICKS = 8;
/** Positions are recorded in millimetres. */
const UNITS_PER_CM = 10;

/**
 * A slot's state on a tick, with its hilt and tip in centimetres if it has a position.
 * @param {import("./model.js").Fighter["tags"][number]} tag
 * @param {number} tick
 */
export function slotAt({ states, blade }, tick) {
  const state = SLOT_STATES[states.at(tick)[0]];
  const ends = blade.at(tick).map((units) => units / UNITS_PER_CM);
  const placed = state && state !== "unplaced" && blade.ticks[0] <= tick;
  return { state, ends: placed ? [ends.slice(0, 3), ends.slice(3)] : undefined };
}

export class Blades {
  /** @param {import("./model.js").Model} model */
  constructor({ fighters, bladeStride }) {
    this.fighters = fighters;
    // One scale for the whole run and both views, so that nothing jumps as the cursor moves.
    const [low, high] = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
    for (const { blade } of fighters.flatMap((fighter) => fighter.tags)) {
      blade.columns.forEach((column, place) => {
        low[place % 3] = column.reduce((a, b) => Math.min(a, b / UNITS_PER_CM), low[place % 3]);
        high[place % 3] = column.reduce((a, b) => Math.max(a, b / UNITS_PER_CM), high[place % 3]);
      });
    }
    const reach = Math.max(10, ...high.map((most, axis) => most - low[axis]));
    this.centre = high.map((most, axis) => (most + low[axis]) / 2);
    this.scale = (VIEW_SIZE - 2 * VIEW_MARGIN) / reach;
    this.grid = roundStep(reach / 8);
    this.empty = low[0] === Infinity;
    byId("blades").hidden = this.empty;
    const thinned =
      bladeStride > 1 ? ` To keep this page small, it has positions for one tick in ${bladeStride}.` : "";
    byId("blade-note").textContent = `Squares are ${this.grid} cm. The dot is the hilt.${thinned}`;
  }

  /** @param {number} tick */
  draw(tick) {
    if (this.empty) return;
    this.drawView(byId("side-view"), tick, 2, -1);
    this.drawView(byId("top-view"), tick, 1, 1);
  }

  /**
   * @param {Element} parent
   * @param {number} tick
   * @param {number} upright The axis that runs up and down the view.
   * @param {number} sign 1 if it grows downwards, or else -1.
   */
  drawView(parent, tick, upright, sign) {
    const project = (/** @type {number[]} */ point) => [
      VIEW_SIZE / 2 + (point[0] - this.centre[0]) * this.scale,
      VIEW_SIZE / 2 + (point[upright] - this.centre[upright]) * this.scale * sign,
    ];
    parent.replaceChildren();
    const [square, [originX, originY]] = [this.grid * this.scale, project([0, 0, 0])];
    let lines = "";
    for (let along = -square; along < VIEW_SIZE + square; along += square) {
      lines += `M${along + (originX % square)} 0V${VIEW_SIZE}M0 ${along + (originY % square)}H${VIEW_SIZE}`;
    }
    svg(parent, "path", { class: "rule", "stroke-width": 0.5, d: lines });

    for (const { side, name, tags } of this.fighters) {
      for (const tag of tags) {
        const { state, ends } = slotAt(tag, tick);
        if (!ends) continue;
        const drawing = svg(parent, "g", { class: side });
        const [hilt, tip] = ends.map(project);
        for (let age = 1, later = [hilt, tip]; age <= SWEEP_TICKS; age++) {
          const earlier = slotAt(tag, tick - age).ends?.map(project);
          if (!earlier) break;
          const points = [...later, ...earlier.toReversed()].join(" ");
          svg(drawing, "polygon", { class: "sweep", points, opacity: 0.4 * (1 - age / (SWEEP_TICKS + 1)) });
          later = earlier;
        }
        svg(drawing, "line", { class: `blade ${state}`, x1: hilt[0], y1: hilt[1], x2: tip[0], y2: tip[1] });
        svg(drawing, "circle", { class: "hilt", cx: hilt[0], cy: hilt[1], r: 3 });
        const y = hilt[1] + (hilt[1] > tip[1] ? 10 : -10);
        svg(drawing, "text", { class: "label centred blade-name", x: hilt[0], y }, `${name}·${tag.tag}`);
      }
    }
    if (!parent.querySelector(".blade")) {
      svg(
        parent,
        "text",
        { class: "label minor centred", x: VIEW_SIZE / 2, y: VIEW_SIZE / 2 },
        "none on this tick",
      );
    }
  }
}
