// A figure's traces as they are now, checked before anything is drawn.

import { isPlain, resolve } from "./graph.js";
import { isVector } from "./values.js";

/**
 * Only the parts of Plotly's trace that we look at.
 * @typedef {object} Trace
 * @property {string} uid
 * @property {string} type
 * @property {string} [mode]
 * @property {string} [name]
 * @property {string} [meta]
 * @property {ArrayLike<number>} x
 * @property {ArrayLike<number>} y
 * @property {string | string[]} [text]
 * @property {Marker} [marker]
 *
 * @typedef {object} Marker
 * @property {number | ArrayLike<number>} size
 * @property {string} symbol
 * @property {string} color
 * @property {{width: number}} line
 */

/**
 * Plotly would silently draw only as many points as the shortest array has.
 * @param {Trace} trace
 */
function checkLengths({ x, y, text, marker, name, meta, uid }) {
  const label = `The trace "${name || meta || uid}"`;
  if (!isVector(x) || !isVector(y)) throw new TypeError(`${label} needs vectors for x and y.`);
  const perPoint = { y, text, size: marker?.size, color: marker?.color, symbol: marker?.symbol };
  for (const [part, values] of Object.entries(perPoint)) {
    if (isVector(values) && values.length !== x.length) {
      throw new RangeError(`${label} has ${x.length} of x, but ${values.length} of ${part}.`);
    }
  }
}

/** @type {(declared: import("./graph.js").Live<Trace>, index: number) => Trace} */
export function currentTrace(declared, index) {
  const trace = { ...resolve(declared), uid: `t${index}` };
  if (trace.type !== "scatter") return trace;
  checkLengths(trace);
  // Plotly would drop a trace without points from the legend.
  return trace.x.length ? trace : { ...trace, x: [NaN], y: [NaN] };
}

/** @type {(a: unknown, b: unknown) => boolean} whether two values are equal all the way down */
export function same(a, b) {
  if (Object.is(a, b)) return true;
  if (isVector(a) && isVector(b)) {
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++)
      if (!Object.is(a[i], b[i]) && !same(a[i], b[i])) return false;
    return true;
  }
  if (!isPlain(a) || !isPlain(b)) return false;
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}

/** @param {Trace} trace all that retouching cannot change */
const styleOf = (trace) => ({
  ...trace,
  x: 0,
  y: 0,
  text: 0,
  marker: { ...trace.marker, size: 0 },
});

/** @type {(a: Trace, b: Trace) => boolean} */
export const sameStyle = (a, b) => same(styleOf(a), styleOf(b));
