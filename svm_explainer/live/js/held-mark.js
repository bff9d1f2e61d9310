// Keeps a dragged point or handle with the pointer, between one answer of Python and the next.
// Only Python knows where the mark may go, so it goes on as it did between the last two answers.

import { resolve } from "./graph.js";
import { nearest } from "./scales.js";

/**
 * @import { Plot } from "./plot.js"
 * @import { Trace } from "./traces.js"
 *
 * @typedef {{from: number[], to: number[]}} Lead marks at one place are drawn at the other
 */

const ROUNDING = 0.25; // pixels by which a mark may miss the pointer's move, and still count as free
const JUMP = 2; // a mark that moves so many times as far as the pointer has snapped to something
const FARTHEST_GUESS = 3; // times its last move, for a mark that is not free

/** @type {(a: number[], b: number[]) => number[]} */
const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];

/**
 * Returns how far a mark should move as the pointer moves `ahead`, given the last move of both.
 * @type {(markMove: number[], pointerMove: number[], ahead: number[]) => number[]}
 */
export function continued(markMove, pointerMove, ahead) {
  const [moved, pulled] = [Math.hypot(...markMove), Math.hypot(...pointerMove)];
  if (!moved || !(moved < JUMP * pulled)) return [0, 0];
  if (Math.hypot(...minus(markMove, pointerMove)) < ROUNDING) return ahead;
  const share = (ahead[0] * pointerMove[0] + ahead[1] * pointerMove[1]) / pulled ** 2;
  return markMove.map((part) => part * Math.min(Math.max(share, -1), FARTHEST_GUESS));
}

/** @type {(trace: Trace, lead: Lead | null) => Trace} with its rings, its glow and its name */
export function withLead(trace, lead) {
  if (!lead || trace.type !== "scatter" || trace.mode === "lines") return trace;
  for (let i = trace.x.length - 1; i >= 0; i--) {
    if (trace.x[i] !== lead.from[0] || trace.y[i] !== lead.from[1]) continue;
    const [x, y] = [Float64Array.from(trace.x), Float64Array.from(trace.y)];
    [x[i], y[i]] = lead.to;
    return { ...trace, x, y };
  }
  return trace;
}

export class HeldMark {
  markMove = [0, 0];
  pointerMove = [0, 0];

  /**
   * @param {Plot} plot
   * @param {number[]} pixel where the pointer came down
   * @param {number} reach
   */
  constructor(plot, pixel, reach) {
    this.plot = plot;
    this.axes = plot.axes;
    const { grips } = plot.spec;
    this.index = grips ? nearest(resolve(grips), this.axes, pixel, reach) : -1;
    /** Where the pointer is now. */
    this.pointer = pixel;
    /** The pixels of the pointer and of the mark, as of the answer on the screen. */
    this.answered = { pointer: pixel, mark: this.pixelOf(this.place) };
  }

  /** Where the latest view has it. A grip without a height has its place in its handle. */
  get place() {
    const { grips, handles } = this.plot.spec;
    const gripped = grips && resolve(grips);
    const [x, y] = (gripped?.[1] ? gripped : handles && resolve(handles)) ?? [];
    return [x?.[this.index] ?? NaN, y?.[this.index] ?? NaN];
  }

  /** @param {number[]} place */
  pixelOf(place) {
    return this.axes.map((axis, i) => axis.toPixel(place[i]));
  }

  /**
   * @param {number[] | undefined} strokeEnd the end of the stroke that the latest view answers
   * @returns {Lead | null}
   */
  lead(strokeEnd) {
    if (!strokeEnd || this.index < 0) return null;
    const from = this.place;
    const [pointer, mark] = [this.pixelOf(strokeEnd), this.pixelOf(from)];
    if (Math.hypot(...minus(pointer, this.answered.pointer)) > ROUNDING) {
      this.pointerMove = minus(pointer, this.answered.pointer);
      this.markMove = minus(mark, this.answered.mark);
      this.answered = { pointer, mark };
    }
    const move = continued(this.markMove, this.pointerMove, minus(this.pointer, pointer));
    if (Math.hypot(...move) < ROUNDING) return null;
    const pixel = [mark[0] + move[0], mark[1] + move[1]];
    if (!this.axes.every((axis, i) => axis.covers(pixel[i]))) return null;
    return { from, to: this.axes.map((axis, i) => axis.toUnits(pixel[i])) };
  }
}
