// Drawing one lane. What is too fine to see is merged, so the cost follows the screen and not the run.

import { countWhile } from "./data.js";
import { inert, short, svg } from "./dom.js";
import { CLOSE_SCALE, GUTTER } from "./view.js";

/**
 * @typedef {import("./view.js").View} View
 * @typedef {import("./lanes.js").Bar} Bar
 * @typedef {import("./run.js").Cue} Cue
 * @typedef {{cue?: Cue, bar?: Bar, finding?: import("./run.js").Finding}} Subject
 */

export const CUE_ROW = 15;
export const CURVE_HEIGHT = 34;
const CUE_WIDTH = 11;
const CROWD_HEIGHT = 24;
const CROWD_STEP = 3;
const LETTER_WIDTH = 6.6;
const [SHORTEST_LABEL, LONGEST_LABEL] = [5, 400];
/** Bars narrower than this, in pixels, join their neighbours. */
const FINEST_BAR = 4;
/** In a crowded lane, bars narrower than this are drawn as one shape. */
const SMALL_BAR = 12;
/** Joined bars wider than this could pass for one long bar, so they get a label. */
const WIDE_MERGER = 150;
/** Past this many marks in a lane, the small ones are no longer drawn one by one. */
const MOST_MARKS = 120;

/**
 * Each gate state has its own outline, so that none depends on colour.
 * @type {Record<string, string>}
 */
export const GATE_SHAPES = {
  submitted: "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
  ducked: "M-5-3.5h10l-5 8z",
  muted: "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M-5 5L5-5",
  suppressed: "M-4-4h8v8h-8z",
  deduped: "M0-5.5L5.5 0L0 5.5L-5.5 0z",
  deferred: "M-4-5L5 0L-4 5z",
  failed: "M-4.5-4.5l9 9m0-9l-9 9",
};

/**
 * What each drawn element stands for.
 * @type {WeakMap<Element, Subject>}
 */
export const subjects = new WeakMap();

/**
 * A bar's outline. Its right end shows how it ends.
 * @param {string} kind
 * @param {number} left
 * @param {number} right
 * @param {number} top
 * @param {number} bottom
 */
export function barShape(kind, left, right, top, bottom) {
  const [middle, inset] = [(top + bottom) / 2, Math.max(left, right - 6)];
  const ends = /** @type {Record<string, string>} */ ({
    fade: `L${right} ${bottom}`,
    playing: `H${inset}L${right} ${middle}L${inset} ${bottom}`,
    stopped: `H${right}L${inset} ${middle}L${right} ${bottom}`,
  });
  return `M${left} ${top}${ends[kind.split(" ")[0]] ?? `H${right}V${bottom}`}H${left}z`;
}

/**
 * The bars in view, in pixels. One without a `bar` stands for several.
 * @param {Bar[]} bars
 * @param {View} view
 */
export function layOutBars(bars, view) {
  /** @type {{left: number, right: number, kind: string, row: number, count: number, bar?: Bar}[]} */
  const boxes = [];
  /** @type {Record<string, (typeof boxes)[number]>[]} */
  const lastFine = [];
  for (const bar of bars) {
    if (!view.shows(bar.start, bar.end)) continue;
    const [left, right] = [view.x(bar.start), view.x(bar.end)];
    const fine = right - left < FINEST_BAR ? (lastFine[bar.row] ??= {}) : undefined;
    const neighbour = fine?.[bar.kind];
    if (neighbour && left - neighbour.right < FINEST_BAR / 2) {
      neighbour.right = Math.max(neighbour.right, right);
      neighbour.bar = undefined;
      neighbour.count++;
    } else {
      const box = { left, right, kind: bar.kind, row: bar.row, count: 1, bar };
      boxes.push(box);
      if (fine) fine[bar.kind] = box;
    }
  }
  return boxes;
}

/**
 * @param {Element} parent
 * @param {import("./lanes.js").Bars} lane
 * @param {View} view
 * @returns {number} The height that it takes.
 */
export function drawBars(parent, { bars, rowHeight }, view) {
  const boxes = layOutBars(bars, view);
  /** Where the bar to the right starts, in each row. @type {number[]} */
  const limits = [];
  /** The outlines of the specks of a crowded lane, by kind. @type {Record<string, string>} */
  const specks = {};
  for (const { left, right, kind, row, count, bar } of boxes.toReversed()) {
    const [top, bottom] = [row * rowHeight + 1.5, (row + 1) * rowHeight - 1.5];
    const d = barShape(bar ? kind : "", left, Math.max(right - 1, left + 1), top, bottom);
    const next = limits[row] ?? view.width;
    limits[row] = left;
    if (boxes.length > MOST_MARKS && right - left < SMALL_BAR && view.scale < CLOSE_SCALE / 2) {
      specks[kind] = (specks[kind] ?? "") + d;
      continue;
    }
    const element = svg(parent, "path", {
      class: `bar ${kind}`,
      d,
      ...(bar && { "data-ticks": `${bar.start} ${bar.end}` }),
    });
    subjects.set(element, { bar });
    const label = bar?.label ?? (right - left > WIDE_MERGER ? `${count} merged: zoom in` : "");
    drawLabel(parent, label, [left, right, next], (top + bottom) / 2);
  }
  for (const kind in specks)
    subjects.set(svg(parent, "path", { class: `bar specks ${kind}`, d: specks[kind] }), {});
  return Math.max(limits.length, 1) * rowHeight;
}

/**
 * Writes a bar's label in it, or else after it, or else in it cut short.
 * @param {Element} parent
 * @param {string} label
 * @param {number[]} edges The bar's left and right, and the next bar's left.
 * @param {number} y
 */
function drawLabel(parent, label, [left, right, next], y) {
  const letters = [...inert(label.slice(0, LONGEST_LABEL))];
  const [inside, after] = [right - left, next - right - 6].map((width) =>
    Math.floor((width - 5) / LETTER_WIDTH),
  );
  const write = (/** @type {number} */ edge, /** @type {string[]} */ text) => {
    if (text.length) svg(parent, "text", { class: "label", x: edge + 4, y }, text.join(""));
  };
  if (letters.length <= inside) write(left, letters);
  else if (letters.length <= after) write(right, letters);
  else if (inside >= SHORTEST_LABEL) write(left, [...letters.slice(0, inside - 1), "…"]);
}

/**
 * A histogram of marks that have no room of their own.
 * @param {Element} parent
 * @param {number[]} places
 * @param {number} bottom
 * @param {number} height That of the tallest stroke.
 */
function drawCrowd(parent, places, bottom, height) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const place of places) {
    const x = Math.round(place / CROWD_STEP) * CROWD_STEP;
    counts.set(x, (counts.get(x) ?? 0) + 1);
  }
  const most = Math.max(...counts.values());
  const d = [...counts]
    .map(([x, count]) => `M${x} ${bottom}v${-Math.max((height * count) / most, 3)}`)
    .join("");
  subjects.set(svg(parent, "path", { class: "crowd", d }), {});
}

/**
 * Stacks cues that would overlap. Those with no room become a histogram, and so do all of them if
 * they are many and far away.
 * @param {Element} parent
 * @param {import("./lanes.js").Cues} lane
 * @param {View} view
 * @returns {{height: number, heights: Map<Cue, number>}} What it takes, and where each cue with a mark is.
 */
export function drawCues(parent, { cues, rows }, view) {
  const before = (/** @type {number} */ tick) => countWhile(cues, (cue) => cue.tick + 0.5 < tick);
  const shown = cues.slice(before(view.start), before(view.end));
  const middle = (/** @type {Cue} */ cue) => view.x(cue.tick + 0.5);
  /** @type {Cue[][]} */
  const stacks = Array.from({ length: rows }, () => []);
  const crowded = shown.filter((cue) => {
    const free = stacks.find((row) => !row.length || middle(cue) - middle(row[row.length - 1]) >= CUE_WIDTH);
    return !free?.push(cue);
  });
  const dense = shown.length > MOST_MARKS && view.scale < CLOSE_SCALE / 2;
  if (dense) drawCrowd(parent, shown.map(middle), CROWD_HEIGHT, CROWD_HEIGHT - 2);
  else if (crowded.length) drawCrowd(parent, crowded.map(middle), rows * CUE_ROW + 3, 5);

  const heights = new Map();
  (dense ? [] : stacks).forEach((stack, row) => {
    stack.forEach((cue, place) => {
      const [x, y] = [middle(cue), (row + 0.5) * CUE_ROW];
      const mark = svg(parent, "g", {
        transform: `translate(${x} ${y})`,
        "data-tick": cue.tick,
        "data-cue": cue.id,
      });
      svg(mark, "path", { class: `cue ${cue.gate}`, d: GATE_SHAPES[cue.gate] });
      subjects.set(svg(mark, "circle", { class: "target", r: 7.5 }), { cue });
      const room = (stack[place + 1] ? middle(stack[place + 1]) : view.width) - x - 15;
      if (room > String(cue.id).length * LETTER_WIDTH)
        svg(parent, "text", { class: "minor", x: x + 8, y }, String(cue.id));
      heights.set(cue, y);
    });
  });
  const used = Math.max(stacks.filter((stack) => stack.length).length, 1);
  return { height: dense ? CROWD_HEIGHT : used * CUE_ROW, heights };
}

/**
 * A stepped curve, scaled to the values in view and 0.
 * @param {Element} parent
 * @param {import("./lanes.js").Curve} lane
 * @param {View} view
 */
export function drawCurve(parent, { ticks, values: all, top }, view) {
  const first = Math.max(countWhile(ticks, (tick) => tick <= view.start) - 1, 0);
  const values = all.slice(
    first,
    countWhile(ticks, (tick) => tick < view.end),
  );
  const [low, high] = [
    values.reduce((a, b) => Math.min(a, b), 0),
    values.reduce((a, b) => Math.max(a, b), top),
  ];
  const y = (/** @type {number} */ value) => 4 + ((CURVE_HEIGHT - 8) * (high - value)) / (high - low || 1);
  let d = `M${GUTTER} ${y(values[0] ?? 0)}`;
  for (let place = 0; place < values.length;) {
    // All the values of one pixel make one upright stroke.
    const x = Math.round(view.x(ticks[first + place]));
    let [least, most] = [Infinity, -Infinity];
    for (; place < values.length && Math.round(view.x(ticks[first + place])) === x; place++) {
      [least, most] = [Math.min(least, values[place]), Math.max(most, values[place])];
    }
    d += `H${x}V${y(least)}V${y(most)}V${y(values[place - 1])}`;
  }
  svg(parent, "path", { class: "curve", d: `${d}H${view.x(view.end)}` });
  for (const value of new Set([low, high])) {
    svg(parent, "text", { class: "minor", x: GUTTER - 6, y: y(value), "text-anchor": "end" }, short(value));
  }
}
