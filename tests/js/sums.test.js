import assert from "node:assert/strict";
import test from "node:test";

import { decisionAt, decisionGrid } from "../../svm_explainer/figures/js/decision.js";
import { Sums } from "../../svm_explainer/figures/js/sums.js";

const N = 300;
const series = (item) => Float64Array.from({ length: N }, (_, i) => item(i));
const [x1, x2] = [series((i) => 2 * Math.sin(1.7 * i)), series((i) => 2 * Math.cos(0.9 * i))];
const RBF = { name: "rbf", gamma: 3 };

/** So many weights are at their class's bound, the next five are free, and the rest are 0. */
const weights = (bound, C) =>
  series((i) => (i % 3 ? -C : 2 * C) * (i < bound ? 1 : i < bound + 5 ? (i % 7) / 8 : 0));

function plainSum(beta, z1, z2) {
  const term = (i) => beta[i] * Math.exp(-RBF.gamma * ((x1[i] - z1) ** 2 + (x2[i] - z2) ** 2));
  return series(term).reduce((total, value) => total + value) + 0.5;
}

test("a move adds only the terms that are free or have changed", () => {
  let added = 0;
  const add = (total, i, weight) => (added++, (total[0] += weight * i));
  const sums = new Sums(1, add, add);
  sums.total(weights(250, 1), 0);
  added = 0;
  const beta = weights(246, 4);
  assert.deepEqual([...sums.total(beta, 0)], [beta.reduce((total, w, i) => total + w * i, 0)]);
  assert.equal(added, 4 + 5);
});

test("f is the plain sum, however long c has been moved", () => {
  for (let move = 0; move <= 2000; move++) {
    const bound = Math.round(150 + 145 * Math.sin(move / 15));
    const C = 10 ** (6 - bound / 30);
    const beta = weights(bound, C);
    const f = decisionAt(RBF, x1, x2, beta, 0.5, x1, x2);
    const { xs, ys, values } = decisionGrid(RBF, x1, x2, beta, 0.5, [-2, 2, -2, 2], 16);
    const [point, node] = [move % N, move % values.length];
    const rounding = 1e-15 + 1e-13 * C;
    assert.ok(Math.abs(f[point] - plainSum(beta, x1[point], x2[point])) < rounding);
    const atNode = plainSum(beta, xs[node % xs.length], ys[Math.floor(node / xs.length)]);
    assert.ok(Math.abs(values[node] - atNode) < rounding + 2e-8); // the grid spares tiny terms
  }
});

test("a subtotal is summed afresh before its rounding errors can build up", () => {
  const add = (total, i, weight) => (total[0] += weight * i);
  const sums = new Sums(1, add, add);
  for (let move = 0; move < 500; move++) {
    const chosen = (i) => +(i < 20 || i === 20 + (move % 280));
    sums.total(series(chosen), 0);
  }
  assert.ok(sums.subtotals.every(({ additions }) => additions <= 16 * 21));
});
