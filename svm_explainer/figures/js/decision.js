// f(x) = Σ βᵢ K(xᵢ, x) + b, the one piece of mathematics that the browser repeats.
// A test holds it to the engine's decision_function.

import { register } from "../../live/js/operations.js";
import { Sums, addScaled } from "./sums.js";

/**
 * A kernel's name, with the parameters of its class in svm_engine/kernels.py.
 * @typedef {{name: string} & Record<string, number>} Kernel
 * @typedef {ArrayLike<number>} Vector
 * @typedef {{xs: Float64Array, ys: Float64Array, values: Float64Array}} Nodes
 * @typedef {Nodes & {negligible: number}} Target a grid, and the size of terms that it can spare
 * @typedef {import("../../live/js/contour.js").Grid} Grid
 */

const NEGLIGIBLE = 1e-9; // of a term of f: far below what moves a line by a pixel
const NEGLIGIBLE_AT_ANY_SCALE = 1e-17; // of a term's peak, and so less than its rounding error
const MOST_CACHED_ENTRIES = 9e6; // 72 MB
const KEPT_SUMS = 6; // for one set of points: the plane, other places, other kernels

/** @type {(base: number, exponent: number) => number} much faster than ** */
function integerPower(base, exponent) {
  let power = 1;
  for (let k = 0; k < exponent; k++) power *= base;
  return power;
}

/**
 * For each kernel, `value` is K(a, z), and `addToGrid` adds weight · K(a, z) at every node z.
 * @type {Record<string, {
 *   value: (kernel: Kernel, a1: number, a2: number, z1: number, z2: number) => number,
 *   addToGrid: (kernel: Kernel, a1: number, a2: number, weight: number, grid: Target) => void,
 * }>}
 */
const KERNELS = {
  linear: {
    value: (_, a1, a2, z1, z2) => a1 * z1 + a2 * z2,
    addToGrid(_, a1, a2, weight, { xs, ys, values }) {
      for (let row = 0, at = 0; row < ys.length; row++) {
        const rest = a2 * ys[row];
        for (let j = 0; j < xs.length; j++) values[at++] += weight * (a1 * xs[j] + rest);
      }
    },
  },
  poly: {
    value: ({ gamma, degree, coef0 }, a1, a2, z1, z2) =>
      integerPower(gamma * (a1 * z1 + a2 * z2) + coef0, degree),
    addToGrid({ gamma, degree, coef0 }, a1, a2, weight, { xs, ys, values }) {
      for (let row = 0, at = 0; row < ys.length; row++) {
        const [slope, rest] = [gamma * a1, gamma * a2 * ys[row] + coef0];
        for (let j = 0; j < xs.length; j++) {
          values[at++] += weight * integerPower(slope * xs[j] + rest, degree);
        }
      }
    },
  },
  rbf: {
    value: ({ gamma }, a1, a2, z1, z2) => Math.exp(-gamma * ((a1 - z1) ** 2 + (a2 - z2) ** 2)),
    addToGrid({ gamma }, a1, a2, weight, { xs, ys, values, negligible }) {
      // A Gaussian is the product of one along each axis, which saves nearly every exp.
      const alongX = new Float64Array(xs.length);
      for (let j = 0; j < xs.length; j++) alongX[j] = Math.exp(-gamma * (a1 - xs[j]) ** 2);
      for (let row = 0; row < ys.length; row++) {
        const height = weight * Math.exp(-gamma * (a2 - ys[row]) ** 2);
        if (Math.abs(height) > negligible) addScaled(values, row * xs.length, height, alongX);
      }
    },
  },
  // Not a kernel: the term uⁱ vʲ of figures/polynomial.py, with the powers in place of a point.
  monomial: {
    value: ({ x1, x2, r1, r2 }, i, j, z1, z2) =>
      integerPower((z1 - x1) / r1, i) * integerPower((z2 - x2) / r2, j),
    addToGrid({ x1, x2, r1, r2 }, i, j, weight, { xs, ys, values }) {
      const alongX = xs.map((x) => integerPower((x - x1) / r1, i));
      ys.forEach((y, row) =>
        addScaled(values, row * xs.length, weight * integerPower((y - x2) / r2, j), alongX),
      );
    },
  },
};

/** @type {(kernel: Kernel, a1: number, a2: number, z1: Vector, z2: Vector) => Float64Array} */
function kernelRow(kernel, a1, a2, z1, z2) {
  const { value } = KERNELS[kernel.name];
  const row = new Float64Array(z1.length);
  for (let j = 0; j < row.length; j++) row[j] = value(kernel, a1, a2, z1[j], z2[j]);
  return row;
}

/**
 * Sums outlive a picture, since moving c changes only their weights.
 * @type {WeakMap<object, {inputs: unknown[], sums: Sums}[]>}
 */
const keptSums = new WeakMap();

/** @type {(owner: object, inputs: unknown[], create: () => Sums) => Sums} */
function sumsFor(owner, inputs, create) {
  const kept = keptSums.get(owner) ?? [];
  const alike = kept.find((entry) => entry.inputs.every((input, i) => input === inputs[i]));
  const entry = alike ?? { inputs, sums: create() };
  keptSums.set(owner, [entry, ...kept.filter((other) => other !== entry)].slice(0, KEPT_SUMS));
  return entry.sums;
}

/** @type {(kernel: Kernel, x1: Vector, x2: Vector, z1: Vector, z2: Vector) => Sums} */
function sumsAt(kernel, x1, x2, z1, z2) {
  /** @type {Map<number, Float64Array>} the oldest first */
  const rows = new Map();
  /** @param {number} i */
  const rowOf = (i) => rows.get(i) ?? kernelRow(kernel, x1[i], x2[i], z1, z2);
  return new Sums(
    z1.length,
    (total, i, weight) => {
      const row = rowOf(i);
      rows.set(i, row);
      if (rows.size * z1.length > MOST_CACHED_ENTRIES)
        rows.delete(Number(rows.keys().next().value));
      addScaled(total, 0, weight, row);
    },
    (total, i, weight) => addScaled(total, 0, weight, rowOf(i)),
  );
}

/**
 * Returns f at the places (z1, z2).
 * @type {(kernel: Kernel, x1: Vector, x2: Vector, beta: Vector, b: number, z1: Vector, z2: Vector) => Float64Array}
 */
export function decisionAt(kernel, x1, x2, beta, b, z1, z2) {
  const inputs = [...Object.values(kernel), x2, z1, z2];
  return sumsFor(x1, inputs, () => sumsAt(kernel, x1, x2, z1, z2)).total(beta, b);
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
  /** @type {(negligible: number) => import("./sums.js").Add} */
  const adding = (negligible) => (values, i, weight) =>
    KERNELS[kernel.name].addToGrid(kernel, x1[i], x2[i], weight, { xs, ys, values, negligible });
  const sums = sumsFor(
    x1,
    [...Object.values(kernel), x2, left, right, bottom, top, cells],
    () => new Sums(xs.length * ys.length, adding(NEGLIGIBLE), adding(NEGLIGIBLE_AT_ANY_SCALE)),
  );
  return { xs, ys, values: sums.total(beta, b) };
}

/** @type {(grid: Grid, name: keyof Nodes) => Float64Array} so that Python can combine grids */
const gridPart = (grid, name) => grid[name];

register({ decision_at: decisionAt, decision_grid: decisionGrid, grid_part: gridPart });
