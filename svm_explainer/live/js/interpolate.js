// Piecewise linear functions, given by their values at sorted knots.

/**
 * Returns where x belongs among the sorted items in [from, to): before its equals, or else after
 * them. As in numpy, NaN comes last.
 * @type {(sorted: ArrayLike<number>, x: number, after: boolean, from: number, to: number) => number}
 */
export function bisect(sorted, x, after, from, to) {
  if (Number.isNaN(x) && after) return to;
  while (from < to) {
    const middle = (from + to) >> 1;
    const item = sorted[middle];
    if (after ? item <= x : !(item >= x || Number.isNaN(item))) from = middle + 1;
    else to = middle;
  }
  return from;
}

/**
 * Returns the value at x, by the knots in [from, to). Beyond them the function is constant.
 * @param {ArrayLike<number>} knots
 * @param {ArrayLike<number>} values
 * @param {number} from
 * @param {number} to
 * @param {number} x
 */
export function piecewiseLinear(knots, values, from, to, x) {
  if (Number.isNaN(x)) return to - from > 1 ? NaN : values[from];
  const k = bisect(knots, x, true, from, to) - 1;
  if (k < from) return values[from];
  if (k === to - 1 || x === knots[k] || values[k] === values[k + 1]) return values[k];
  if (!Number.isFinite(values[k])) return values[k] + values[k + 1];
  return values[k] + ((values[k + 1] - values[k]) * (x - knots[k])) / (knots[k + 1] - knots[k]);
}
