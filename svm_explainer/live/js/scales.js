// The maps between a figure's units and pixels.

/**
 * @typedef {object} Scale
 * @property {number} perPixel
 * @property {(pixel: number) => boolean} covers
 * @property {(pixel: number) => number} toUnits
 * @property {(value: number) => number} toPixel
 */

/** @type {(axis: any, from: number, to: number) => Scale} */
function scale({ range: [low, high], type }, from, to) {
  const perPixel = (high - low) / (to - from);
  const [forward, back] = type === "log" ? [Math.log10, (v) => 10 ** v] : [Number, Number];
  return {
    perPixel,
    covers: (pixel) => (pixel - from) * (pixel - to) <= 0,
    toUnits: (pixel) => back(low + (pixel - from) * perPixel),
    toPixel: (value) => from + (forward(value ?? NaN) - low) / perPixel,
  };
}

/**
 * @param {any} layout
 * @param {boolean} inside whether pixels count from the corner of the axes, not of the element
 * @returns {Scale[]} for x and y
 */
export function scales({ margin, width, height, xaxis, yaxis }, inside = false) {
  const [left, top] = inside ? [margin.l, margin.t] : [0, 0];
  return [
    scale(xaxis, margin.l - left, width - margin.r - left),
    scale(yaxis, height - margin.b - top, margin.t - top),
  ];
}
