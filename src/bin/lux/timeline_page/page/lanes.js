// What a lane is. One with nothing to show is left out.

/**
 * @typedef {object} Bar
 * @property {number} start
 * @property {number} end The tick after its last.
 * @property {string} kind Its classes.
 * @property {number} row
 * @property {string} label
 * @property {string} [about] What it is, if the label does not say.
 * @property {import("./run.js").Voice} [voice]
 * @property {import("./run.js").Finding[]} [findings]
 *
 * @typedef {{type: "bars", bars: Bar[], rowHeight: number}} Bars
 * @typedef {{type: "cues", cues: import("./run.js").Cue[], rows: number}} Cues
 * @typedef {{type: "curve", ticks: number[], values: number[], top: number}} Curve
 * @typedef {{type: "heading", note: string}} Heading
 * @typedef {{name: string, tone: string} & (Bars | Cues | Curve | Heading)} Lane
 */

/**
 * @param {string} name
 * @param {string} tone
 * @param {Bar[]} bars
 * @returns {Lane[]}
 */
export function barLane(name, tone, bars, rowHeight = 18) {
  return bars.length ? [{ type: "bars", name, tone, bars, rowHeight }] : [];
}

/**
 * A value from each of these ticks on. One that `isSteady` keeps its scale wherever the view goes.
 * @param {string} name
 * @param {string} tone
 * @param {number[]} ticks
 * @param {number[]} values
 * @returns {Lane[]}
 */
export function curveLane(name, tone, ticks, values, { isSteady = false } = {}) {
  const top = isSteady ? values.reduce((a, b) => Math.max(a, b), 0) : 0;
  return values.some(Boolean) ? [{ type: "curve", name, tone, ticks, values, top }] : [];
}

/**
 * @param {string} name
 * @param {string} tone
 * @param {string} note
 * @param {Lane[]} lanes
 * @returns {Lane[]}
 */
export function group(name, tone, note, lanes) {
  return lanes.length ? [{ type: "heading", name, tone, note }, ...lanes] : [];
}

/**
 * Puts each bar, in the order of their starts, in the first row that is free. With none free, it
 * overlaps the bar that ends soonest.
 * @param {Bar[]} bars
 * @param {number} mostRows
 */
export function stacked(bars, mostRows) {
  const rowEnds = Array(mostRows).fill(0);
  for (const bar of bars) {
    const free = rowEnds.findIndex((rowEnd) => rowEnd <= bar.start);
    bar.row = free < 0 ? rowEnds.indexOf(Math.min(...rowEnds)) : free;
    rowEnds[bar.row] = Math.max(rowEnds[bar.row], bar.end);
  }
  return bars;
}
