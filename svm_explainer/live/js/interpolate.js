// Piecewise linear functions, given by their values at sorted knots.

/**
 * Returns the first k in [from, to) for which `isBefore` is false, or else `to`.
 * @type {(isBefore: (k: number) => boolean, from: number, to: number) => number}
 */
export function bisect(isBefore, from, to) {
  while (from < to) {
    const middle = (from + to) >> 1;
    if (isBefore(middle)) from = middle + 1;
    else to = middle;
  }
  return from;
}

/**
 * Returns the value at x, by the knots in [from, to). Beyond them the function is constant.
 * @param {(k: number) => number} knot
 * @param {ArrayLike<number>} values
 * @param {number} from
 * @param {number} to
 * @param {number} x
 */
export function piecewiseLinear(knot, values, from, to, x) {
  if (Number.isNaN(x) && to - from > 1) return NaN;
  const k = bisect((j) => knot(j) <= x, from, to) - 1;
  if (k < from) return values[from];
  if (k === to - 1 || x === knot(k) || values[k] === values[k + 1]) return values[k];
  if (!Number.isFinite(values[k])) return values[k] + values[k + 1];
  return values[k] + ((values[k + 1] - values[k]) * (x - knot(k))) / (knot(k + 1) - knot(k));
}
