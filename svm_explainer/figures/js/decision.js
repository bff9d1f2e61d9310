// f(x) = Σ βᵢ K(xᵢ, x) + b, the one piece of mathematics that the browser repeats.
// A test holds it to the engine's decision_function.

import { register } from "../../live/js/operations.js";

/**
 * RBF if `degree` is 0, else (γ x·z + coef0)^degree.
 * @typedef {[gamma: number, degree: number, coef0: number]} Kernel
 * @typedef {ArrayLike<number>} Vector
 * @typedef {import("../../live/js/contour.js").Grid} Grid
 */

const NEGLIGIBLE = 1e-9; // of a term of f: far below what moves a line by a pixel
const MOST_CACHED_ENTRIES = 9e6; // 72 MB

/** @type {(base: number, exponent: number) => number} much faster than ** */
function integerPower(base, exponent) {
  let power = base;
  for (let k = 1; k < exponent; k++) power *= base;
  return power;
}

/** @type {(kernel: Kernel, a1: number, a2: number, z1: Vector, z2: Vector) => Float64Array} */
function kernelRow([gamma, degree, coef0], a1, a2, z1, z2) {
  const row = new Float64Array(z1.length);
  for (let j = 0; j < row.length; j++) {
    row[j] = degree
      ? integerPower(gamma * (a1 * z1[j] + a2 * z2[j]) + coef0, degree)
      : Math.exp(-gamma * ((a1 - z1[j]) ** 2 + (a2 - z2[j]) ** 2));
  }
  return row;
}

/** @type {(total: Float64Array, offset: number, weight: number, row: Float64Array) => void} */
function addScaled(total, offset, weight, row) {
  for (let j = 0; j < row.length; j++) total[offset + j] += weight * row[j];
}

/** Kernel rows outlive a picture, since moving c changes only their weights. */
const rowCaches = new WeakMap();

/** @type {(owner: object, inputs: any[]) => Float64Array[]} */
function cachedRows(owner, inputs) {
  if (!rowCaches.get(owner)?.inputs.every((input, i) => input === inputs[i])) {
    rowCaches.set(owner, { inputs, rows: [] });
  }
  return rowCaches.get(owner).rows;
}

/**
 * Returns f at the places (z1, z2).
 * @type {(kernel: Kernel, x1: Vector, x2: Vector, beta: Vector, b: number, z1: Vector, z2: Vector) => Float64Array}
 */
export function decisionAt(kernel, x1, x2, beta, b, z1, z2) {
  const rows = cachedRows(z1, [...kernel, x1, x2, z2]);
  const fits = x1.length * z1.length <= MOST_CACHED_ENTRIES;
  const f = new Float64Array(z1.length).fill(b);
  for (let i = 0; i < x1.length; i++) {
    if (!beta[i]) continue;
    const row = rows[i] ?? kernelRow(kernel, x1[i], x2[i], z1, z2);
    if (fits) rows[i] = row;
    addScaled(f, 0, beta[i], row);
  }
  return f;
}

/** @type {(low: number, high: number, cells: number) => Float64Array} */
function axis(low, high, cells) {
  // Slightly wider than the plot, so that outlines close out of sight.
  const [from, width] = [low - 0.02 * (high - low), 1.04 * (high - low)];
  return Float64Array.from({ length: cells + 1 }, (_, k) => from + (width * k) / cells);
}

/**
 * Returns f on a grid of about `cells` square cells over a window.
 * @type {(kernel: Kernel, x1: Vector, x2: Vector, beta: Vector, b: number, window: number[], cells: number) => Grid}
 */
export function decisionGrid(kernel, x1, x2, beta, b, [left, right, bottom, top], cells) {
  const across = Math.ceil(Math.sqrt((cells * (right - left)) / (top - bottom)));
  const [xs, ys] = [axis(left, right, across), axis(bottom, top, Math.ceil(cells / across))];
  const values = new Float64Array(xs.length * ys.length).fill(b);
  const [gamma, degree, coef0] = kernel;
  const zeros = new Float64Array(Math.max(xs.length, ys.length));
  for (let i = 0; i < x1.length; i++) {
    if (!beta[i]) continue;
    if (degree) {
      for (let row = 0, at = 0; row < ys.length; row++) {
        const [slope, rest] = [gamma * x1[i], gamma * x2[i] * ys[row] + coef0];
        for (let j = 0; j < xs.length; j++) {
          values[at++] += beta[i] * integerPower(slope * xs[j] + rest, degree);
        }
      }
    } else {
      // A Gaussian is the product of one along each axis, which saves nearly every exp.
      const alongX = kernelRow(kernel, x1[i], 0, xs, zeros);
      kernelRow(kernel, x2[i], 0, ys, zeros).forEach((factor, row) => {
        const weight = beta[i] * factor;
        if (Math.abs(weight) > NEGLIGIBLE) addScaled(values, row * xs.length, weight, alongX);
      });
    }
  }
  return { xs, ys, values };
}

register({ decision_at: decisionAt, decision_grid: decisionGrid });
