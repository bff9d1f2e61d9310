// The maps between a figure's units and pixels.

/**
 * Only the parts of Plotly's layout that we look at.
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {{l: number, r: number, b: number, t: number}} margin
 * @property {{family: string, size: number}} font
 * @property {Axis} xaxis
 * @property {Axis} yaxis
 *
 * @typedef {{range: [number, number], type: "linear" | "log"}} Axis
 *
 * @typedef {object} Scale
 * @property {number} perPixel
 * @property {number[]} ends what the two ends of the axis stand for
 * @property {(pixel: number) => boolean} covers
 * @property {(pixel: number) => number} toUnits
 * @property {(value: number) => number} toPixel
 *
 * @typedef {[x: ArrayLike<number>, y: ArrayLike<number> | null, owners?: ArrayLike<number>]} Places
 *   without y they go by x alone; `owners` says which point each belongs to, if not its own index
 */

/** @type {(axis: Axis, from: number, to: number) => Scale} */
function scale({ range: [low, high], type }, from, to) {
  const perPixel = (high - low) / (to - from);
  /** @type {((value: number) => number)[]} */
  const [forward, back] = type === "log" ? [Math.log10, (v) => 10 ** v] : [Number, Number];
  return {
    perPixel,
    ends: [back(low), back(high)],
    covers: (pixel) => (pixel - from) * (pixel - to) <= 0,
    toUnits: (pixel) => back(low + (pixel - from) * perPixel),
    toPixel: (value) => from + (forward(value ?? NaN) - low) / perPixel,
  };
}

/**
 * @param {Layout} layout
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

/** @param {Scale[]} axes what Python has to know of them, to make sense of a stroke */
export const strokeScale = (axes) => ({
  pixel: axes.map(({ perPixel }) => perPixel),
  view: axes.map(({ ends }) => ends),
});

/**
 * Returns the index of the nearest place within `reach` pixels, or −1.
 * @type {(places: Places, axes: Scale[], pixel: number[], reach: number) => number}
 */
export function nearest([xs, ys], [across, up], [px, py], reach) {
  let best = -1;
  for (let i = 0; i < xs.length; i++) {
    const distance = Math.hypot(across.toPixel(xs[i]) - px, ys ? up.toPixel(ys[i]) - py : 0);
    if (distance < reach) [best, reach] = [i, distance];
  }
  return best;
}
