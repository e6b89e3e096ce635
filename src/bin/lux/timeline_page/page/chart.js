// The axis, the lanes, the cursor and the legend.

import { byId, html, roundStep, svg } from "./dom.js";
import { BANDS, MEANINGS, buildLanes } from "./lanes.js";
import {
  CUE_ROW,
  CURVE_HEIGHT,
  GATE_SHAPES,
  barShape,
  drawBars,
  drawCues,
  drawCurve,
  layOutBars,
} from "./marks.js";
import { GUTTER } from "./view.js";

/** @typedef {import("./model.js").Cue} Cue */

const AXIS_ROW = 18;
const HEADING_HEIGHT = 22;
const LANE_PADDING = 3;

/** @param {import("./lanes.js").Lane} lane */
function laneHeight(lane) {
  if (lane.type === "heading") return HEADING_HEIGHT;
  if (lane.type === "curve") return CURVE_HEIGHT + 2 * LANE_PADDING;
  return lane.rows * (lane.type === "cues" ? CUE_ROW : lane.rowHeight) + 2 * LANE_PADDING;
}

export class Chart {
  /**
   * @param {import("./model.js").Model} model
   * @param {import("./view.js").View} view
   */
  constructor(model, view) {
    this.model = model;
    this.view = view;
    this.lanes = buildLanes(model);
    this.element = byId("chart");
    this.axis = byId("axis");
    this.height = this.lanes.reduce((sum, lane) => sum + laneHeight(lane), 0) || 4 * AXIS_ROW;
    this.element.setAttribute("height", String(this.height));
    this.axis.setAttribute("height", String(2 * AXIS_ROW + 1));
    /** The part of the run that is drawn. */
    this.drawn = "";
    /** @type {{lane: import("./lanes.js").Lane & import("./lanes.js").Cues, top: number, heights: Map<Cue, number>}[]} */
    this.cueLanes = [];
    this.drawLegend();
  }

  /**
   * Redraws what has changed.
   * @param {Cue | undefined} chosen
   * @returns {Element | undefined} The ring round the chosen cue, if that is in view.
   */
  draw(chosen) {
    const { view } = this;
    view.width = this.element.clientWidth;
    const wanted = [view.start, view.span, view.width].join();
    if (wanted !== this.drawn) this.drawLanes(this.drawAxis());
    this.drawn = wanted;

    document.querySelectorAll(".cursor, .ring").forEach((old) => old.remove());
    if (view.cursor + 1 <= view.start || view.cursor >= view.end) return undefined;
    const [x, right] = [view.x(view.cursor), view.x(view.cursor + 1)];
    for (const parent of [this.axis, this.element]) {
      svg(parent, "rect", {
        class: "cursor",
        x,
        y: -1,
        width: Math.max(right - x, 0.5),
        height: this.height + 3 * AXIS_ROW,
      });
    }
    const home = chosen && this.cueLanes.find(({ lane }) => lane.cues.includes(chosen));
    if (!home) return undefined;
    const cy = home.top + (home.heights.get(chosen) ?? (home.lane.rows - 0.5) * CUE_ROW);
    return svg(this.element, "circle", { class: "ring", cx: view.x(chosen.tick + 0.5), cy, r: 8.5 });
  }

  /** Draws the ticks and the strip of frames, and returns where the numbered ticks are. */
  drawAxis() {
    const { axis, view, model } = this;
    axis.replaceChildren();
    const digits = String(Math.ceil(view.end)).length;
    const step = roundStep((digits * 7 + (view.span > 60 ? 36 : 8)) / view.scale);
    /** @type {(row: number, x: number, kind: string, text: string | number) => void} */
    const write = (row, x, kind, text) =>
      void svg(axis, "text", { class: kind, x, y: (row + 0.5) * AXIS_ROW }, String(text));
    write(0, 6, "lane-name", "Tick");
    write(1, 6, "lane-name", "Frame");

    // Each frame is a cell, so a frame that is held shows as a wide one.
    let cells = `M${GUTTER} ${2 * AXIS_ROW + 0.5}H${view.width}`;
    for (let tick = Math.ceil(view.start); view.scale >= 3 && tick < view.end; tick++) {
      if (model.frameAt(tick) !== model.frameAt(tick - 1)) cells += `M${view.x(tick)} ${2 * AXIS_ROW}v-3`;
    }
    svg(axis, "path", { class: "cell", d: cells });
    const places = [];
    for (let tick = Math.ceil((view.start - 0.5) / step) * step; tick + 0.5 < view.end; tick += step) {
      const [x, frame] = [view.x(tick + 0.5), model.frameAt(tick)];
      if (x + digits * 3.5 > view.width) break;
      write(0, x, "centred", tick);
      write(1, x, "centred frame", frame < 0 ? "–" : frame);
      places.push(x);
    }
    return places;
  }

  /** @param {number[]} rules Where the upright rules go. */
  drawLanes(rules) {
    const { element, view, height } = this;
    element.replaceChildren();
    this.cueLanes = [];
    if (!this.lanes.length) {
      svg(
        element,
        "text",
        { x: GUTTER, y: height / 2 },
        "Nothing happens in this run: it has no moves, sounds or tools.",
      );
      return;
    }
    svg(element, "path", { class: "rule", opacity: 0.5, d: rules.map((x) => `M${x} 0V${height}`).join("") });
    const washes = svg(element, "g", {});
    let top = 0;
    for (const lane of this.lanes) {
      const parent = svg(element, "g", {
        class: `lane ${lane.tone}`,
        "data-lane": lane.name,
        transform: `translate(0 ${top + LANE_PADDING})`,
      });
      this.drawLane(parent, lane, top + LANE_PADDING);
      top += laneHeight(lane);
      svg(element, "path", { class: "rule", d: `M0 ${top - 0.5}H${view.width}` });
      if (lane.type !== "bars" || !BANDS.some(({ name }) => name === lane.name)) continue;
      for (const { left, right, kind } of layOutBars(lane.bars, view)) {
        svg(washes, "rect", { class: `wash ${kind}`, x: left, width: right - left, height });
      }
    }
  }

  /**
   * @param {Element} parent
   * @param {import("./lanes.js").Lane} lane
   * @param {number} top
   */
  drawLane(parent, lane, top) {
    const y = laneHeight(lane) / 2 - LANE_PADDING;
    if (lane.type === "heading") {
      svg(parent, "rect", {
        class: "heading",
        y: -LANE_PADDING,
        width: this.view.width,
        height: HEADING_HEIGHT,
      });
      svg(parent, "text", { class: "heading-text heading-name", x: 6, y }, lane.name);
      svg(parent, "text", { class: "heading-text", x: GUTTER + 10, y }, lane.note);
      return;
    }
    svg(parent, "text", { class: "lane-name", x: 6, y }, lane.name);
    if (lane.type === "bars") drawBars(parent, lane, this.view);
    else if (lane.type === "curve") drawCurve(parent, lane, this.view);
    else this.cueLanes.push({ lane, top, heights: drawCues(parent, lane, this.view) });
  }

  /** Explains the marks that this page has. */
  drawLegend() {
    const kinds = new Set(this.model.cues.map((cue) => cue.gate));
    for (const lane of this.lanes) {
      if (lane.type === "bars") lane.bars.forEach((bar) => kinds.add(bar.kind));
    }
    const used = new Set([...kinds].flatMap((kind) => kind.split(" ")));
    /** @type {(width: number, kind: string, d: string, text: string) => void} */
    const explain = (width, kind, d, text) => {
      const item = html(byId("legend"), "li");
      svg(svg(item, "svg", { width, height: 14, viewBox: `${-width / 2} -7 ${width} 14` }), "path", {
        class: kind,
        d,
      });
      item.append(text);
    };
    for (const [gate, d] of Object.entries(GATE_SHAPES)) {
      if (used.has(gate)) explain(14, `cue ${gate}`, d, gate);
    }
    for (const [kind, text] of Object.entries(MEANINGS)) {
      if (used.has(kind)) explain(26, `bar ${kind}`, barShape(kind, -12, 12, -4.5, 4.5), text);
    }
  }
}
