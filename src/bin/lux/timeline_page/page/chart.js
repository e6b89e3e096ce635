// The axis, the lanes and the cursor.

import { byId, roundStep, svg, wrapped } from "./dom.js";
import { CUE_ROW, CURVE_HEIGHT, drawBars, drawCues, drawCurve, layOutBars } from "./marks.js";
import { GUTTER } from "./view.js";
import { BANDS } from "./words.js";

/**
 * @typedef {import("./run.js").Cue} Cue
 * @typedef {import("./lanes.js").Lane} Lane
 */

const AXIS_ROW = 18;
const HEADING_ROW = 16;
const LANE_PADDING = 3;

/** Lanes in one drawing, under the page's one view. */
export class Chart {
  /**
   * @param {Element} element
   * @param {import("./view.js").View} view
   * @param {Lane[]} lanes
   */
  constructor(element, view, lanes) {
    this.element = element;
    this.view = view;
    this.lanes = lanes;
    this.height = 0;
    /** The part of the run that is drawn. */
    this.drawn = { start: 0, span: 0, width: 0 };
    /** A lane is as tall as what is in view needs, but does not shrink under a drag. @type {Map<Lane, number>} */
    this.heights = new Map();
    /** @type {{lane: Lane, top: number, cues?: ReturnType<typeof drawCues>}[]} */
    this.placed = [];
  }

  /** @param {Lane[]} lanes */
  setLanes(lanes) {
    [this.lanes, this.drawn.span] = [lanes, 0];
  }

  /**
   * Redraws what has changed.
   * @param {number[]} rules Where the upright rules go.
   */
  draw(rules) {
    const { view, element } = this;
    const { start, span, width } = this.drawn;
    const isRescaled = span !== view.span || width !== view.width;
    if (isRescaled || Math.abs(start - view.start) > span / 3) this.heights.clear();
    if (isRescaled || start !== view.start) this.drawLanes(rules);
    this.drawn = { start: view.start, span: view.span, width: view.width };
    element.querySelectorAll(".cursor, .ring").forEach((old) => old.remove());
    drawCursor(element, view, this.height);
  }

  /**
   * Draws a ring round each mark of a cue, of a finding and of its true voice.
   * @param {import("./marks.js").Subject & {truth?: import("./run.js").Voice}} chosen
   */
  ring({ cue, finding, truth }) {
    const { view, element } = this;
    return this.placed.flatMap(({ lane, top, cues }) => {
      if (
        cue &&
        cues &&
        lane.type === "cues" &&
        lane.cues.includes(cue) &&
        view.shows(cue.tick, cue.tick + 1)
      ) {
        const cy = top + (cues.heights.get(cue) ?? cues.height - CUE_ROW / 2);
        return [svg(element, "circle", { class: "ring", cx: view.x(cue.tick + 0.5), cy, r: 8.5 })];
      }
      if (lane.type !== "bars") return [];
      const bar = lane.bars.find(
        (it) => (truth && it.voice === truth) || (finding && it.findings?.includes(finding)),
      );
      if (!bar || !view.shows(bar.start, bar.end)) return [];
      const [x, right, y] = [
        view.x(bar.start) - 2,
        view.x(bar.end) + 1,
        top + bar.row * lane.rowHeight - 0.5,
      ];
      return [
        svg(element, "rect", { class: "ring", x, y, width: right - x, height: lane.rowHeight + 1, rx: 3 }),
      ];
    });
  }

  /** @param {number[]} rules */
  drawLanes(rules) {
    const { element, view } = this;
    element.replaceChildren();
    this.placed = [];
    const behind = svg(element, "g", {});
    let height = 0;
    for (const lane of this.lanes) {
      const top = height + LANE_PADDING;
      const parent = svg(element, "g", {
        class: `lane ${lane.tone}`,
        "data-lane": lane.name,
        transform: `translate(0 ${top})`,
      });
      height = top + this.drawLane(parent, lane, top) + LANE_PADDING;
      svg(element, "path", { class: "rule", d: `M0 ${height - 0.5}H${view.width}` });
    }
    element.setAttribute("height", String((this.height = height)));

    svg(behind, "path", { class: "rule", opacity: 0.5, d: rules.map((x) => `M${x} 0V${height}`).join("") });
    for (const lane of this.lanes) {
      if (lane.type !== "bars" || !BANDS.some(({ name }) => name === lane.name)) continue;
      for (const { left, right, kind, bar } of layOutBars(lane.bars, view)) {
        // Merged bands would tint a whole match.
        if (bar) svg(behind, "rect", { class: `wash ${kind}`, x: left, width: right - left, height });
      }
    }
  }

  /**
   * @param {Element} parent
   * @param {Lane} lane
   * @param {number} top
   * @returns {number} Its height.
   */
  drawLane(parent, lane, top) {
    if (lane.type === "heading") return drawHeading(parent, lane, this.view.width);
    const { view } = this;
    const cues = lane.type === "cues" ? drawCues(parent, lane, view) : undefined;
    let needed = cues?.height ?? CURVE_HEIGHT;
    if (lane.type === "bars") needed = drawBars(parent, lane, view);
    if (lane.type === "curve") drawCurve(parent, lane, view);
    const height = Math.max(needed, this.heights.get(lane) ?? 0);
    this.heights.set(lane, height);
    svg(parent, "text", { class: "lane-name", x: 6, y: height / 2 }, lane.name);
    this.placed.push({ lane, top, cues });
    return height;
  }
}

/**
 * @param {Element} parent
 * @param {{name: string, note: string}} heading
 * @param {number} width
 * @returns {number} Its height.
 */
function drawHeading(parent, { name, note }, width) {
  const band = svg(parent, "rect", { class: "heading", y: -LANE_PADDING, width });
  const title = svg(parent, "text", { class: "heading-text heading-name", x: 6, y: HEADING_ROW / 2 }, name);
  const lines = wrapped(note, width - GUTTER - 8, title);
  lines.forEach((line, row) =>
    svg(parent, "text", { class: "heading-text", x: GUTTER + 4, y: (row + 0.5) * HEADING_ROW }, line),
  );
  band.setAttribute("height", String(lines.length * HEADING_ROW + 2 * LANE_PADDING));
  return lines.length * HEADING_ROW;
}

/**
 * @param {Element} parent
 * @param {import("./view.js").View} view
 * @param {number} height
 */
function drawCursor(parent, view, height) {
  if (!view.shows(view.cursor, view.cursor + 1)) return;
  const [x, right] = [view.x(view.cursor), view.x(view.cursor + 1)];
  svg(parent, "rect", { class: "cursor", x, y: -1, width: Math.max(right - x, 0.5), height: height + 2 });
}

/**
 * Draws the ticks and the strip of frames.
 * @param {import("./model.js").Model} model
 * @param {import("./view.js").View} view
 * @returns {number[]} Where the numbered ticks are.
 */
export function drawAxis(model, view) {
  const axis = byId("axis");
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
  drawCursor(axis, view, 2 * AXIS_ROW + 1);
  return places;
}
