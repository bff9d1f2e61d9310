// The steps that a Live value of live/expression.py can record. Most are numpy's, by its names.
// Each either gives numpy's result or throws.

import { decode, shaped } from "./arrays.js";
import { region } from "./contour.js";
import { ELEMENTWISE, each } from "./elementwise.js";
import { INDEXING } from "./indexing.js";
import { bisect, piecewiseLinear } from "./interpolate.js";
import {
  broadcastItem,
  build,
  commonKind,
  commonLength,
  isMatrix,
  isVector,
  itemOf,
  kindOf,
  numbers,
  requireEqualLengths,
  vector,
} from "./values.js";

/** @typedef {(...inputs: unknown[]) => unknown} Operation */

/** @type {(values: unknown, sign: number) => number} of the first NaN, or else the first best */
function indexOfExtreme(values, sign) {
  const items = numbers(values);
  if (!items.length) throw new RangeError("An empty vector has no smallest or largest item.");
  let best = 0;
  for (let i = 0; i < items.length; i++) {
    if (Number.isNaN(items[i])) return i;
    if (sign * items[i] > sign * items[best]) best = i;
  }
  return best;
}

/** @type {(a: unknown, b: unknown) => number} */
function dot(a, b) {
  const [left, right] = [numbers(vector(a)), numbers(vector(b))];
  requireEqualLengths(left, right);
  let total = 0;
  for (let i = 0; i < left.length; i++) total += left[i] * right[i];
  return total;
}

/** @type {Operation} */
function matmul(a, b) {
  if (commonKind([a, b]) === "boolean") throw new TypeError("@ needs numbers, not two masks.");
  if (isMatrix(a)) return build("number", a.length, (row) => dot(a[row], b));
  if (!isMatrix(b)) return dot(a, b);
  const weights = numbers(vector(a));
  requireEqualLengths(weights, b);
  const total = new Float64Array(b.columns);
  for (let i = 0; i < b.length; i++) {
    for (let j = 0; j < total.length; j++) total[j] += weights[i] * b[i][j];
  }
  return total;
}

/** @type {Record<string, Operation>} */
const WHOLE_ARRAY = {
  size(values) {
    if (isMatrix(values)) return values.length * values.columns;
    return Math.abs(commonLength([values]));
  },
  sum(values) {
    const items = numbers(values);
    let total = 0;
    for (let i = 0; i < items.length; i++) total += items[i];
    return total;
  },
  cumsum(values) {
    let total = 0;
    return Float64Array.from(numbers(values), (value) => (total += value));
  },
  min: (values) => broadcastItem(values, indexOfExtreme(values, -1)),
  max: (values) => broadcastItem(values, indexOfExtreme(values, 1)),
  argmin: (values) => indexOfExtreme(values, -1),
  argmax: (values) => indexOfExtreme(values, 1),
  argsort(values) {
    const items = numbers(values);
    // Sorting the values themselves is far quicker than sorting indices by a comparison of ours.
    const [sorted, order] = [new Float64Array(items).sort(), new Float64Array(items.length)];
    const equalsSoFar = new Uint32Array(items.length);
    for (let i = 0; i < items.length; i++) {
      const first = bisect(sorted, items[i], false, 0, items.length);
      order[first + equalsSoFar[first]++] = i;
    }
    return order;
  },
  matmul,
  concatenate(parts) {
    const vectors = Array.from(vector(parts), vector);
    if (vectors.some(isMatrix)) throw new TypeError("np.concatenate needs vectors.");
    const items = vectors.flatMap((part) => Array.from(part, (_, i) => itemOf(part, i)));
    return build(commonKind(vectors), items.length, (i) => items[i]);
  },
  searchsorted(sorted, values, side = "left") {
    if (side !== "left" && side !== "right") throw new RangeError(`No side is called ${side}.`);
    const items = numbers(vector(sorted));
    const after = side === "right";
    return each("number", [values], (x) => bisect(items, Number(x), after, 0, items.length));
  },
  interp(places, knots, heights) {
    const [xs, ys] = [numbers(vector(knots)), numbers(vector(heights))];
    requireEqualLengths(xs, ys);
    if (!xs.length) throw new RangeError("np.interp needs at least one knot.");
    return each("number", [places], (x) => piecewiseLinear(xs, ys, 0, xs.length, Number(x)));
  },
};

/** @type {WeakMap<object, {knots: object, places: Float64Array}>} */
const keptPlaces = new WeakMap();

/** @type {(knots: ArrayLike<number>, indices: ArrayLike<number>) => Float64Array} knots[indices] */
function placesOf(knots, indices) {
  const kept = keptPlaces.get(indices);
  if (kept?.knots === knots) return kept.places;
  const places = new Float64Array(indices.length);
  for (let k = 0; k < places.length; k++) places[k] = knots[indices[k]];
  keptPlaces.set(indices, { knots, places });
  return places;
}

/** @type {Record<string, Operation>} what numpy has no name for */
const OUR_OWN = {
  constant: (value) => value,
  number: Number,
  mask: (values) => each("boolean", [values], Boolean),
  broadcast(...values) {
    const length = commonLength(values);
    if (length < 0) return values;
    return values.map((value) =>
      isVector(value) && value.length === length
        ? value
        : build(kindOf(value), length, (i) => broadcastItem(value, i)),
    );
  },
  interleave(...columns) {
    const [length, width] = [Math.abs(commonLength(columns)), columns.length];
    return build(commonKind(columns), length * width, (i) =>
      broadcastItem(columns[i % width], Math.floor(i / width)),
    );
  },
  // Row i of a sparse table is linear between its entries starts[i] to starts[i + 1].
  interpolate_rows(x, ...table) {
    const [knots, starts, knotIndex, values] = table.map(numbers);
    const [places, rows] = [placesOf(knots, knotIndex), new Float64Array(starts.length - 1)];
    for (let i = 0; i < rows.length; i++) {
      rows[i] = piecewiseLinear(places, values, starts[i] | 0, starts[i + 1] | 0, Number(x));
    }
    return rows;
  },
  sampled_grid(...parts) {
    const [xs, ys, values] = parts.map(numbers);
    requireEqualLengths(values, { length: xs.length * ys.length });
    return { xs, ys, values };
  },
};

/** @type {Map<string, Function>} */
const operations = new Map();

/**
 * Adds operations, which Python records as `Live(name, ...)`. An application can bring its own.
 * @param {Record<string, (...inputs: never[]) => unknown>} named
 */
export function register(named) {
  for (const [name, operation] of Object.entries(named)) operations.set(name, operation);
}

/** @type {(name: string, inputs: unknown[]) => unknown} */
export function operate(name, inputs) {
  const operation = operations.get(name);
  if (!operation) throw new TypeError(`No operation is called ${name}.`);
  try {
    return operation(...inputs);
  } catch (error) {
    if (error instanceof Error) error.message = `${name}: ${error.message}`;
    throw error;
  }
}

/** @type {(shape: number[], base64: string) => unknown} */
const array = (shape, base64) => shaped(shape, decode(base64));

register({ ...ELEMENTWISE, ...INDEXING, ...WHOLE_ARRAY, ...OUR_OWN, array, blob: shaped, region });
