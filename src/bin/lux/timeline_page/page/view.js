import { clamp } from "./dom.js";

/** The width of the lanes' names, in pixels. */
export const GUTTER = 104;

const FEWEST_TICKS = 10;
/** A close view gives each tick at least this many pixels. */
export const CLOSE_SCALE = 4;

/** Which ticks are on the screen, and where the cursor is. */
export class View {
  /** @param {number} ticks */
  constructor(ticks) {
    this.ticks = Math.max(ticks, 1);
    this.start = 0;
    this.span = this.ticks;
    this.cursor = 0;
    /** The whole chart's, in pixels. */
    this.width = GUTTER + 1;
  }

  get end() {
    return this.start + this.span;
  }

  /** Pixels for each tick. */
  get scale() {
    return Math.max(this.width - GUTTER - 1, 1) / this.span;
  }

  /** @param {number} tick */
  x(tick) {
    return GUTTER + (clamp(tick, this.start, this.end) - this.start) * this.scale;
  }

  /** @param {number} x */
  tickAt(x) {
    return this.start + (x - GUTTER) / this.scale;
  }

  /**
   * Whether any of a stretch is in view.
   * @param {number} start
   * @param {number} end The tick after its last.
   */
  shows(start, end) {
    return end > this.start && start < this.end;
  }

  /** @param {number} ticks */
  pan(ticks) {
    this.start = clamp(this.start + ticks, 0, this.ticks - this.span);
  }

  /**
   * Zooms in by a factor, and keeps one tick where it is.
   * @param {number} factor
   */
  zoom(factor, around = clamp(this.cursor + 0.5, this.start, this.end)) {
    const part = (around - this.start) / this.span;
    this.span = Math.min(Math.max(this.span / factor, FEWEST_TICKS), this.ticks);
    this.start = around - part * this.span;
    this.pan(0);
  }

  /**
   * Moves the cursor, and the view if it must.
   * @param {number} tick
   */
  goTo(tick) {
    this.cursor = clamp(Math.floor(tick), 0, this.ticks - 1);
    if (this.cursor + 0.5 < this.start || this.cursor + 0.5 > this.end) this.centre();
  }

  /**
   * Moves the cursor, and comes close enough to read what is there and what follows.
   * @param {number} tick
   */
  closeUp(tick) {
    this.goTo(tick);
    const isFar = this.scale < CLOSE_SCALE - 0.01;
    if (isFar) this.zoom(CLOSE_SCALE / this.scale);
    if (isFar || Math.abs((this.cursor - this.start) / this.span - 0.45) > 0.3) this.centre();
  }

  centre() {
    this.pan(this.cursor + 0.5 - this.span / 2 - this.start);
  }
}
