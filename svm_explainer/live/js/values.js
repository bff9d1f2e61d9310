// The kinds of value that operations work on, and the checks that refuse any other.

/**
 * A vector of numbers is a Float64Array, and one of booleans (a mask) is a Uint8Array. A list may
 * hold anything; a matrix is the list of its rows.
 * @typedef {Float64Array | Uint8Array | unknown[]} Vector
 * @typedef {Float64Array[] & {columns: number}} Matrix
 * @typedef {"number" | "boolean" | "other"} Kind
 */

/**
 * @param {unknown} value
 * @returns {value is Vector}
 */
export const isVector = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

/**
 * @param {unknown} value
 * @returns {value is Matrix}
 */
export const isMatrix = (value) => Array.isArray(value) && "columns" in value;

/**
 * Returns the kind of a scalar, or of a vector's items. Booleans among numbers count as numbers.
 * @param {unknown} value
 * @returns {Kind}
 */
export function kindOf(value) {
  if (typeof value === "number" || value instanceof Float64Array) return "number";
  if (typeof value === "boolean" || value instanceof Uint8Array) return "boolean";
  if (!Array.isArray(value) || isMatrix(value) || value.some(isVector)) return "other";
  return commonKind(value);
}

/** @type {(values: unknown[]) => Kind} */
export function commonKind(values) {
  let allBooleans = values.length > 0;
  for (const value of values) {
    const kind = kindOf(value);
    if (kind === "other") return kind;
    allBooleans &&= kind === "boolean";
  }
  return allBooleans ? "boolean" : "number";
}

/** @type {(value: unknown) => Vector} */
export function vector(value) {
  if (!isVector(value)) throw new TypeError(`A vector is needed here, not ${value}.`);
  return value;
}

/** @type {(value: unknown) => Float64Array | Uint8Array} */
export function numbers(value) {
  if (value instanceof Float64Array || value instanceof Uint8Array) return value;
  if (typeof value === "number") return Float64Array.of(value);
  if (kindOf(value) === "other") throw new TypeError("Only numbers will do here.");
  return Float64Array.from(isVector(value) ? value : [value], Number);
}

/** @type {(values: Vector, index: number) => unknown} */
export const itemOf = (values, index) =>
  values instanceof Uint8Array ? values[index] === 1 : values[index];

/** @type {(value: unknown) => boolean} as in numpy, where NaN is true */
export const isTrue = (value) => Boolean(value) || Number.isNaN(value);

/** @type {(kind: Kind, length: number, item: (index: number) => unknown) => Vector} */
export function build(kind, length, item) {
  if (kind === "other") return Array.from({ length }, (_, i) => item(i));
  const result = kind === "number" ? new Float64Array(length) : new Uint8Array(length);
  for (let i = 0; i < length; i++) result[i] = Number(item(i));
  return result;
}

/**
 * Returns the length that values broadcast to, as in numpy, or −1 if all are scalars.
 * @param {unknown[]} values
 */
export function commonLength(values) {
  let length = -1;
  for (const value of values) {
    if (!isVector(value)) continue;
    if (isMatrix(value) || isVector(value[0])) throw new TypeError("A matrix cannot broadcast.");
    if (length === -1 || length === 1) length = value.length;
    else if (value.length !== length && value.length !== 1) {
      throw new RangeError(`Vectors of lengths ${length} and ${value.length} do not go together.`);
    }
  }
  return length;
}

/** @type {(value: unknown, index: number) => unknown} a scalar or a single item is repeated */
export const broadcastItem = (value, index) =>
  isVector(value) ? itemOf(value, value.length === 1 ? 0 : index) : value;

/** @type {(...vectors: ArrayLike<unknown>[]) => void} */
export function requireEqualLengths(...vectors) {
  const lengths = vectors.map(({ length }) => length);
  if (lengths.some((length) => length !== lengths[0])) {
    throw new RangeError(
      `These vectors must be equally long, but have ${lengths.join(", ")} items.`,
    );
  }
}
