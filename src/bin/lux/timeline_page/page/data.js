// What the recorder wrote into the page, and how to unpack it.

/**
 * @typedef {object} PageData
 * @property {string} title
 * @property {Names} names
 * @property {BattleData} battle
 * @property {HeardData} truth
 * @property {RunData[]} runs
 *
 * @typedef {object} Names What the numbers in some columns stand for.
 * @property {[string, string][]} faults Each with its meaning.
 * @property {string[]} endings
 * @property {string[]} contacts
 *
 * @typedef {object} BattleData
 * @property {number} ticks
 * @property {string} seed
 * @property {boolean} isTrial Whether `lux rollback` made this run.
 * @property {string | null} trialSeed The seed from which it did.
 * @property {[string, string] | null} network Whose machine it is, and the connection.
 * @property {string} host Columns: see `Host`.
 * @property {FighterData[]} fighters
 * @property {number} bladeStride Blade positions are kept for one tick in this many.
 *
 * @typedef {object} FighterData
 * @property {string} side
 * @property {string | null} character
 * @property {{name: string | null, id: number | null}[]} moveNames
 * @property {string} moves Columns: the name's place plus 2 or else 1, and the frame that started it.
 * @property {string} wrongMoves The same for what was shown, or 0 if that was true.
 * @property {string[]} padNames
 * @property {string} pads Column: the name's place plus 1.
 * @property {string} wrongPads The same for what was shown, or 0 if that was true.
 * @property {string} contacts Columns: the result, and the damage.
 * @property {string} life Column: the value's bits.
 * @property {string} time Columns: the dilation's bits, and 1 in hitstop.
 * @property {string} palette Column: the value's bits.
 * @property {Record<string, {part: string | null, states: string, blade: string}>} tags By number.
 *
 * @typedef {object} RunData
 * @property {string} policy
 * @property {LogData} log
 * @property {HeardData} heard
 * @property {{failed: {text: string, tick: number}[], failedLeftOut: number, notJudged: string[]}} expectations
 *
 * @typedef {object} HeardData
 * @property {{side: string | null, sheet?: string, cue: number}[]} sounds
 * @property {string} copies Columns: the sound, the tick less the frame, the ticks or else 0, and the ending.
 * @property {string} faults Columns: the sound, the tick less the frame, the fault, 1 if it fails, and the
 *   copy or else -1.
 * @property {Record<string, number>} counts
 *
 * @typedef {object} LogData
 * @property {string[]} shapes Each distinct line, with 0 for its tick, frame and handle.
 * @property {string} lines Columns: the shape, the tick less the frame, and the handle.
 *
 * @typedef {{event: string, tick: number} & Record<string, any>} Line
 */

/** Rows of whole numbers, each from its tick until the next row's. */
export class Series {
  /**
   * Each number is the difference from the one above it, packed as in an encoded polyline.
   * @param {string} packed
   * @param {number} width The columns after the tick.
   */
  constructor(packed, width) {
    /** @type {number[][]} */
    const columns = Array.from({ length: width + 1 }, () => []);
    const sums = columns.map(() => 0);
    for (let at = 0, column = 0, number = 0, weight = 1; at < packed.length; at++) {
      const digit = packed.charCodeAt(at) - 63;
      number += (digit & 31) * weight;
      weight *= 32;
      if (digit < 32) {
        columns[column].push((sums[column] += number % 2 ? -(number + 1) / 2 : number / 2));
        column = column === width ? 0 : column + 1;
        number = 0;
        weight = 1;
      }
    }
    this.ticks = columns[0];
    this.columns = columns.slice(1);
  }

  /**
   * The values that hold on a tick. Before the first row they are all 0.
   * @param {number} tick
   */
  at(tick) {
    const row = countWhile(this.ticks, (start) => start <= tick) - 1;
    return this.columns.map((column) => column[row] ?? 0);
  }

  /**
   * Each row, with the tick after its last.
   * @param {number} ticks The length of the run.
   */
  rows(ticks = Infinity) {
    return this.ticks.map((start, row) => {
      return { start, end: this.ticks[row + 1] ?? ticks, values: this.columns.map((column) => column[row]) };
    });
  }

  /**
   * The stretches over which a column has one value, other than 0.
   * @param {number} column
   * @param {number} ticks The length of the run.
   */
  stretches(column, ticks) {
    /** @type {{start: number, end: number, value: number}[]} */
    const found = [];
    this.columns[column].forEach((value, row) => {
      const [start, end, last] = [this.ticks[row], this.ticks[row + 1] ?? ticks, found.at(-1)];
      if (last?.end === start && last.value === value) last.end = end;
      else if (value !== 0) found.push({ start, end, value });
    });
    return found;
  }
}

/**
 * How many items at the start of a sorted list pass a test.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} passes
 */
export function countWhile(items, passes) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

const floatBytes = new DataView(new ArrayBuffer(4));

/** @param {number} bits Those of a 32-bit float. */
export function floatOf(bits) {
  floatBytes.setUint32(0, bits);
  return floatBytes.getFloat32(0);
}

/** The lines that `lux run --json` prints, in order. */
export class Log {
  /** @param {LogData} data */
  constructor(data) {
    const { ticks, columns } = new Series(data.lines, 3);
    /** @type {Line[]} */
    const shapes = data.shapes.map((shape) => JSON.parse(shape));
    this.ticks = ticks;
    this.shapes = columns[0].map((shape) => shapes[shape]);
    this.lags = columns[1];
    this.handles = columns[2];
  }

  /**
   * @param {number} row
   * @returns {Line}
   */
  line(row) {
    /** @type {Line} */
    const line = { ...this.shapes[row], tick: this.ticks[row] };
    for (const name of ["frame", "to"]) {
      if (name in line) line[name] = line.tick - this.lags[row];
    }
    if ("handle" in line) line.handle = this.handles[row];
    return line;
  }

  /** @param {number} row */
  text(row) {
    return JSON.stringify(this.line(row));
  }
}
