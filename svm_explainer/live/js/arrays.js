// Arrays as live/wire.py sends them.

/** @param {string} base64 */
export function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float64Array(bytes.buffer);
}

/**
 * A matrix becomes a list of its rows.
 * @param {number[]} shape
 * @param {Float64Array} flat
 */
export function shaped(shape, flat) {
  if (shape.length < 2) return shape.length ? flat : flat[0];
  const [rows, width] = shape;
  return Array.from({ length: rows }, (_, row) => flat.subarray(row * width, (row + 1) * width));
}
