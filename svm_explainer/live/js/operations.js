// The steps that a Live value of live/expression.py can record. Most are numpy's, by its names.

import { decode, shaped } from "./arrays.js";
import { region } from "./contour.js";
import { format } from "./format.js";
import { lastAtMost, piecewiseLinear } from "./interpolate.js";

/** @param {any} value */
const isVector = (value) => typeof value === "object" && value !== null;

/**
 * @param {number} length
 * @param {(index: number) => any} item
 * @returns {any} a Float64Array, or a list if the items are not numbers
 */
function build(length, item) {
  const numeric = !length || ["number", "boolean"].includes(typeof item(0));
  const result = numeric ? new Float64Array(length) : new Array(length);
  for (let i = 0; i < length; i++) result[i] = item(i);
  return result;
}

/**
 * Makes a function of up to three scalars work on vectors too.
 * @param {(a: any, b: any, c: any) => any} scalar
 */
const elementwise =
  (scalar) => (/** @type {any} */ a, /** @type {any} */ b, /** @type {any} */ c) => {
    const [manyA, manyB, manyC] = [isVector(a), isVector(b), isVector(c)];
    if (!(manyA || manyB || manyC)) return scalar(a, b, c);
    const { length } = manyA ? a : manyB ? b : c;
    return build(length, (i) => scalar(manyA ? a[i] : a, manyB ? b[i] : b, manyC ? c[i] : c));
  };

/** @type {Record<string, (a: any, b: any, c: any) => any>} */
const SCALAR = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  remainder: (a, b) => a - b * Math.floor(a / b),
  power: (a, b) => a ** b,
  negative: (a) => -a,
  absolute: Math.abs,
  sign: Math.sign,
  sqrt: Math.sqrt,
  exp: Math.exp,
  log: Math.log,
  log10: Math.log10,
  logaddexp: (a, b) => Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b))),
  sin: Math.sin,
  cos: Math.cos,
  arctan2: Math.atan2,
  hypot: (a, b) => Math.hypot(a, b),
  floor: Math.floor,
  ceil: Math.ceil,
  rint: Math.round,
  maximum: (a, b) => Math.max(a, b),
  minimum: (a, b) => Math.min(a, b),
  clip: (a, low, high) => Math.min(Math.max(a, low), high),
  less: (a, b) => +(a < b),
  less_equal: (a, b) => +(a <= b),
  greater: (a, b) => +(a > b),
  greater_equal: (a, b) => +(a >= b),
  equal: (a, b) => +(a === b),
  not_equal: (a, b) => +(a !== b),
  bitwise_and: (a, b) => a & b,
  bitwise_or: (a, b) => a | b,
  invert: (a) => +!a,
  isfinite: (a) => +Number.isFinite(a),
  where: (condition, a, b) => (condition ? a : b),
  format,
};

/**
 * @param {ArrayLike<number>} a
 * @param {ArrayLike<number>} b
 */
function dot(a, b) {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** @type {(values: any, index: number) => any} */
const item = (values, index) => (isVector(values) ? values[index] : values);

/** @type {(values: any, combine: (a: number, b: number) => number, start: number) => number} */
function fold(values, combine, start) {
  let result = start;
  for (const value of isVector(values) ? values : [values]) result = combine(result, value);
  return result;
}

/** @type {Record<string, (...inputs: any[]) => any>} */
export const OPERATIONS = {
  ...Object.fromEntries(Object.entries(SCALAR).map(([name, step]) => [name, elementwise(step)])),
  constant: (value) => value,
  array: (shape, base64) => shaped(shape, decode(base64)),
  blob: shaped,
  number: Number,
  size: (values) => values.length,
  sum: (values) => fold(values, (a, b) => a + b, 0),
  min: (values) => fold(values, Math.min, Infinity),
  max: (values) => fold(values, Math.max, -Infinity),
  argmin: (values) => values.indexOf(OPERATIONS.min(values)),
  argmax: (values) => values.indexOf(OPERATIONS.max(values)),
  argsort: (values) =>
    build(values.length, (i) => i).sort((i, j) => values[i] - values[j] || i - j),
  cumsum(values) {
    let total = 0;
    return Float64Array.from(values, (value) => (total += value));
  },
  matmul(a, b) {
    if (isVector(a[0])) return build(a.length, (row) => dot(a[row], b));
    if (!isVector(b[0])) return dot(a, b);
    const total = new Float64Array(b[0].length);
    b.forEach((row, i) => a[i] && row.forEach((value, j) => (total[j] += a[i] * value)));
    return total;
  },
  concatenate(parts) {
    const items = parts.flatMap((part) => (isVector(part) ? Array.from(part) : [part]));
    return build(items.length, (i) => items[i]);
  },
  extract: (mask, values) => values.filter((_, i) => item(mask, i)),
  take: (values, index) => elementwise((i) => values[i] ?? NaN)(index),
  interleave(...columns) {
    const [{ length }, width] = [columns.find(isVector) ?? [0], columns.length];
    return build(length * width, (i) => item(columns[i % width], Math.floor(i / width)));
  },
  join(...parts) {
    const [vector, line] = [
      parts.find(isVector),
      (i) => parts.map((part) => item(part, i)).join(""),
    ];
    return vector ? build(vector.length, line) : line(0);
  },
  searchsorted: (sorted, values, side) =>
    elementwise((x) => 1 + lastAtMost((k) => sorted[k], 0, sorted.length, x, side !== "right"))(
      values,
    ),
  interp: (values, xs, ys) =>
    elementwise((x) => piecewiseLinear((k) => xs[k], ys, 0, xs.length, x))(values),
  // Row i of a sparse table is linear between its entries starts[i] to starts[i + 1].
  interpolate_rows(x, knots, starts, knotIndex, values) {
    const knot = (k) => knots[knotIndex[k]];
    return build(starts.length - 1, (i) =>
      piecewiseLinear(knot, values, starts[i], starts[i + 1], x),
    );
  },
  sampled_grid: (xs, ys, values) => ({ xs, ys, values }),
  region,
};

/**
 * Adds an application's own operations, which Python records as `Live(name, ...)`.
 * @param {Record<string, (...inputs: any[]) => any>} operations
 */
export function register(operations) {
  Object.assign(OPERATIONS, operations);
}
