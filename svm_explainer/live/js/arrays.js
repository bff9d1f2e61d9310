// Arrays as live/wire.py sends them.

/** @import { Matrix } from "./values.js" */

/** @param {string} base64 */
export function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float64Array(bytes.buffer);
}

/** @type {(rows: Float64Array[], columns: number) => Matrix} it knows its width even if empty */
export const matrix = (rows, columns) => Object.assign(rows, { columns });

/** @type {(shape: number[], flat: Float64Array) => number | Float64Array | Matrix} */
export function shaped(shape, flat) {
  if (shape.length < 2) return shape.length ? flat : flat[0];
  const [length, columns] = shape;
  const rows = Array.from({ length }, (_, i) => flat.subarray(i * columns, (i + 1) * columns));
  return matrix(rows, columns);
}
