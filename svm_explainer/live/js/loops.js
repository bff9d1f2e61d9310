// The commonest formulas, each with a loop of its own. One loop that calls many formulas is ten
// times slower, since the browser cannot then compile them into it.

/**
 * @typedef {Float64Array | Uint8Array} Items
 * @typedef {(result: Items, a: Items, b: Items, c: Items) => void} Loop all are equally long
 */

/** @type {(formula: (a: number, b: number, c: number) => number | boolean) => Loop} */
export const looping = (formula) => (result, a, b, c) => {
  for (let i = 0; i < result.length; i++) result[i] = +formula(a[i], b[i], c[i]);
};

/** @satisfies {Record<string, Loop>} */
export const LOOPS = {
  add(result, a, b) {
    for (let i = 0; i < result.length; i++) result[i] = a[i] + b[i];
  },
  subtract(result, a, b) {
    for (let i = 0; i < result.length; i++) result[i] = a[i] - b[i];
  },
  multiply(result, a, b) {
    for (let i = 0; i < result.length; i++) result[i] = a[i] * b[i];
  },
  divide(result, a, b) {
    for (let i = 0; i < result.length; i++) result[i] = a[i] / b[i];
  },
  absolute(result, a) {
    for (let i = 0; i < result.length; i++) result[i] = Math.abs(a[i]);
  },
  sqrt(result, a) {
    for (let i = 0; i < result.length; i++) result[i] = Math.sqrt(a[i]);
  },
  maximum(result, a, b) {
    for (let i = 0; i < result.length; i++) result[i] = Math.max(a[i], b[i]);
  },
  minimum(result, a, b) {
    for (let i = 0; i < result.length; i++) result[i] = Math.min(a[i], b[i]);
  },
  less(result, a, b) {
    for (let i = 0; i < result.length; i++) result[i] = +(a[i] < b[i]);
  },
  lessOrEqual(result, a, b) {
    for (let i = 0; i < result.length; i++) result[i] = +(a[i] <= b[i]);
  },
  where(result, a, b, c) {
    for (let i = 0; i < result.length; i++) result[i] = a[i] !== 0 ? b[i] : c[i];
  },
  and(result, a, b) {
    for (let i = 0; i < result.length; i++) result[i] = a[i] & b[i];
  },
  not(result, a) {
    for (let i = 0; i < result.length; i++) result[i] = +!a[i];
  },
};
