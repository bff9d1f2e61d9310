// Weighted sums of many vectors, for weights of which most are equal and few change at a time.
//
// Most multipliers sit at their upper bound, of which each class has one. So the terms with the
// highest weight are summed once without it, as are those with the lowest. A move of c then only
// scales these two sums, and corrects them for the few points that have joined or left.

/**
 * @typedef {(total: Float64Array, term: number, weight: number) => void} Add adds one term
 *
 * @typedef {object} Subtotal
 * @property {Uint8Array} members 1 for each term that is in it
 * @property {Float64Array} values
 * @property {number} additions how many it has been through, each with its rounding
 */

const TIED = 1 - 2e-15; // interpolation leaves equal multipliers a few roundings apart
const FEWEST_MEMBERS = 8; // fewer are quicker to add one by one
const KEPT_SUBTOTALS = 12; // five classifiers may share their points, and each needs two
const MOST_ADDITIONS = 16; // for each member; then it is summed afresh, so rounding cannot build up

/** @type {(total: Float64Array, offset: number, weight: number, row: Float64Array) => void} */
export function addScaled(total, offset, weight, row) {
  for (let j = 0; j < row.length; j++) total[offset + j] += weight * row[j];
}

/** @type {(a: Uint8Array, b: Uint8Array, most: number) => number} it counts no further than `most` */
function differences(a, b, most) {
  let count = 0;
  for (let i = 0; i < a.length && count < most; i++) count += a[i] ^ b[i];
  return count;
}

export class Sums {
  /** @type {Subtotal[]} the latest first */
  subtotals = [];

  /**
   * @param {number} length of each term
   * @param {Add} add for a term with a weight of its own, which is likely to be needed again
   * @param {Add} addToSubtotal for a term that joins or leaves a subtotal, with the weight ±1
   */
  constructor(length, add, addToSubtotal) {
    this.length = length;
    this.add = add;
    this.addToSubtotal = addToSubtotal;
  }

  /** @type {(weights: ArrayLike<number>, constant: number) => Float64Array} */
  total(weights, constant) {
    const total = new Float64Array(this.length).fill(constant);
    const rest = new Float64Array(weights);
    for (const sign of [1, -1]) {
      let [highest, count] = [0, 0];
      for (let i = 0; i < rest.length; i++) if (sign * rest[i] > highest) highest = sign * rest[i];
      const members = new Uint8Array(rest.length);
      for (let i = 0; i < rest.length; i++)
        count += members[i] = +(sign * rest[i] > TIED * highest);
      if (count < FEWEST_MEMBERS) continue;
      addScaled(total, 0, sign * highest, this.subtotal(members, count));
      for (let i = 0; i < rest.length; i++) if (members[i]) rest[i] = 0;
    }
    for (let i = 0; i < rest.length; i++) if (rest[i]) this.add(total, i, rest[i]);
    return total;
  }

  /**
   * Returns the plain sum of some terms, starting from the most similar sum that is kept.
   * @type {(members: Uint8Array, count: number) => Float64Array}
   */
  subtotal(members, count) {
    /** @type {Subtotal | undefined} */
    let start;
    let changes = count;
    for (const kept of this.subtotals) {
      const needed = differences(kept.members, members, changes);
      if (needed < changes && kept.additions + needed <= MOST_ADDITIONS * count) {
        [start, changes] = [kept, needed];
      }
    }
    const values = start?.values.slice() ?? new Float64Array(this.length);
    for (let i = 0; i < members.length; i++) {
      const change = members[i] - (start?.members[i] ?? 0);
      if (change) this.addToSubtotal(values, i, change);
    }
    this.subtotals.unshift({ members, values, additions: (start?.additions ?? 0) + changes });
    this.subtotals.splice(KEPT_SUBTOTALS);
    return values;
  }
}
