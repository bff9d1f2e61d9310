// Picking items out of a vector, or rows out of a matrix.

import { matrix } from "./arrays.js";
import {
  build,
  isMatrix,
  isTrue,
  isVector,
  itemOf,
  kindOf,
  numbers,
  requireEqualLengths,
  vector,
} from "./values.js";

/**
 * @import { Operation } from "./operations.js"
 * @import { Vector } from "./values.js"
 */

/** @type {(values: Vector, indices: ArrayLike<number>) => Vector} */
function pick(values, indices) {
  if (isMatrix(values)) {
    return matrix(
      Array.from(indices, (i) => values[i]),
      values.columns,
    );
  }
  if (values instanceof Float64Array) {
    const picked = new Float64Array(indices.length); // by far the commonest case, so kept quick
    for (let k = 0; k < picked.length; k++) picked[k] = values[indices[k]];
    return picked;
  }
  return build(kindOf(values), indices.length, (k) => itemOf(values, indices[k]));
}

/** @type {(mask: Vector, values: Vector) => Vector} */
function masked(mask, values) {
  requireEqualLengths(mask, values);
  const indices = [];
  for (let i = 0; i < mask.length; i++) if (isTrue(mask[i])) indices.push(i);
  return pick(values, indices);
}

/** @type {(index: number, length: number) => number} a negative index counts from the end */
function checkedIndex(index, length) {
  if (!Number.isInteger(index) || index < -length || index >= length) {
    throw new RangeError(`There is no item ${index} among ${length}.`);
  }
  return index < 0 ? index + length : index;
}

/** @type {Operation} values[index] */
function item(values, index) {
  const items = vector(values);
  if (kindOf(index) === "boolean") return masked(vector(index), items);
  const indices = new Float64Array(numbers(index)).map((i) => checkedIndex(i, items.length));
  return isVector(index) ? pick(items, indices) : itemOf(items, indices[0]);
}

/** @type {Operation} values[start:stop:step] */
function slice(values, start, stop, step) {
  const items = vector(values);
  const stride = Number(step ?? 1);
  if (![start ?? 0, stop ?? 0, stride].every(Number.isInteger) || stride === 0) {
    throw new RangeError("A slice needs whole numbers, and a step other than 0.");
  }
  const [lowest, highest] = stride > 0 ? [0, items.length] : [-1, items.length - 1];
  /** @type {(end: number) => number} */
  const within = (end) => Math.min(Math.max(end < 0 ? end + items.length : end, lowest), highest);
  const [first, last] = stride > 0 ? [lowest, highest] : [highest, lowest];
  const from = start === null ? first : within(Number(start));
  const to = stop === null ? last : within(Number(stop));
  const length = Math.max(0, Math.ceil((to - from) / stride));
  return pick(
    items,
    Array.from({ length }, (_, k) => from + k * stride),
  );
}

/** @type {Operation} NaN stands in for what is not there, as when no point is hovered */
function take(values, index) {
  const items = vector(values);
  const indices = numbers(index);
  if (indices.some((i) => Number.isFinite(i) && !Number.isInteger(i))) {
    throw new RangeError("An index must be a whole number.");
  }
  const missing = isMatrix(items) ? new Float64Array(items.columns).fill(NaN) : NaN;
  /** @type {(i: number) => boolean} */
  const exists = (i) => i >= 0 && i < items.length;
  /** @type {(k: number) => unknown} */
  const itemAt = (k) => (exists(indices[k]) ? itemOf(items, indices[k]) : missing);
  if (!isVector(index)) return itemAt(0);
  if (indices.every(exists)) return pick(items, indices);
  return build(kindOf(items) === "other" ? "other" : "number", indices.length, itemAt);
}

/** @type {Record<string, Operation>} */
export const INDEXING = {
  item,
  slice,
  take,
  extract(mask, values) {
    if ([mask, values].some(isMatrix)) throw new TypeError("This needs vectors, not matrices.");
    return masked(vector(mask), vector(values));
  },
};
