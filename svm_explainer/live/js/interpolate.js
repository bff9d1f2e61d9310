// Piecewise linear functions: the exact path over c is a table of them.

/**
 * Returns the last k in [from, to) whose knot is at most x (below x if `strict`), else from − 1.
 * @param {(k: number) => number} knot
 * @param {number} from
 * @param {number} to
 * @param {number} x
 */
export function lastAtMost(knot, from, to, x, strict = false) {
  while (from < to) {
    const middle = (from + to) >> 1;
    if (strict ? knot(middle) < x : knot(middle) <= x) from = middle + 1;
    else to = middle;
  }
  return from - 1;
}

/**
 * @param {(k: number) => number} knot
 * @param {ArrayLike<number>} values
 * @param {number} from
 * @param {number} to
 * @param {number} x
 */
export function piecewiseLinear(knot, values, from, to, x) {
  const k = lastAtMost(knot, from, to, x);
  if (k < from) return values[from];
  if (k === to - 1) return values[k];
  return values[k] + ((values[k + 1] - values[k]) * (x - knot(k))) / (knot(k + 1) - knot(k));
}
