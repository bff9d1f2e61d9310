// The operations that work item by item, with numpy's names, broadcasting and corner cases.

import { format } from "./format.js";
import { broadcastItem, build, commonKind, commonLength, isTrue, numbers } from "./values.js";

/**
 * @import { Operation } from "./operations.js"
 * @import { Kind } from "./values.js"
 * @typedef {(a: number, b: number, c: number) => number | boolean} Formula
 */

/**
 * Applies a function of scalars of any kind to scalars or vectors.
 * @type {(kind: Kind, inputs: unknown[], step: (...items: unknown[]) => unknown) => unknown}
 */
export function each(kind, inputs, step) {
  const length = commonLength(inputs);
  if (length < 0) return step(...inputs);
  return build(kind, length, (i) => step(...inputs.map((input) => broadcastItem(input, i))));
}

/**
 * The same for up to three inputs that are numbers. Most of a picture's work is done here.
 * @type {(kind: Kind, inputs: unknown[], formula: Formula) => unknown}
 */
function eachNumber(kind, inputs, formula) {
  if (inputs.every((input) => typeof input === "number" || typeof input === "boolean")) {
    const result = formula(+inputs[0], +(inputs[1] ?? 0), +(inputs[2] ?? 0));
    return kind === "boolean" ? Boolean(result) : +result;
  }
  const length = commonLength(inputs);
  const [a, b = a, c = a] = inputs.map(numbers);
  const [strideA, strideB, strideC] = [a, b, c].map((input) => (input.length === 1 ? 0 : 1));
  const result = kind === "boolean" ? new Uint8Array(length) : new Float64Array(length);
  for (let i = 0; i < length; i++) {
    result[i] = +formula(a[i * strideA], b[i * strideB], c[i * strideC]);
  }
  return result;
}

/** @type {(formula: Formula) => Operation} */
const arithmetic =
  (formula) =>
  (...inputs) =>
    eachNumber("number", inputs, formula);

/** @type {(formula: Formula) => Operation} */
const test =
  (formula) =>
  (...inputs) =>
    eachNumber("boolean", inputs, formula);

/** @type {(formula: Formula, onBooleans?: Formula) => Operation} booleans alone stay booleans */
const keepingKind =
  (formula, onBooleans = formula) =>
  (...inputs) =>
    commonKind(inputs) === "boolean"
      ? eachNumber("boolean", inputs, onBooleans)
      : eachNumber("number", inputs, formula);

/** @type {(formula: Formula) => Operation} */
const numbersOnly =
  (formula) =>
  (...inputs) => {
    if (commonKind(inputs) === "boolean") throw new TypeError("This needs numbers, not booleans.");
    return eachNumber("number", inputs, formula);
  };

/** @type {(formula: Formula) => Operation} */
const logic =
  (formula) =>
  (...inputs) => {
    if (commonKind(inputs) !== "boolean") throw new TypeError("&, | and ~ need booleans.");
    return eachNumber("boolean", inputs, formula);
  };

/** @type {(wanted: boolean) => Operation} text can be compared too */
const equality = (wanted) => (a, b) =>
  commonKind([a, b]) === "other"
    ? each("boolean", [a, b], (x, y) => (x === y) === wanted)
    : eachNumber("boolean", [a, b], (x, y) => (x === y) === wanted);

/** @type {(a: number) => number} a half goes to the even neighbour, where Math.round goes up */
const roundHalfToEven = (a) => (Math.abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a));

/** @type {(a: number, b: number) => number} it has the sign of b, where % has that of a */
function remainder(a, b) {
  const rest = a % b;
  return rest !== 0 && rest < 0 !== b < 0 ? rest + b : rest;
}

/** @type {Operation} */
export function where(condition, a, b) {
  const kind = commonKind([a, b]);
  if (kind === "other") return each(kind, [condition, a, b], (c, x, y) => (isTrue(c) ? x : y));
  return eachNumber(kind, [condition, a, b], (c, x, y) => (c !== 0 ? x : y));
}

/** @type {(value: unknown, style: unknown) => string} */
const formatItem = (value, style) =>
  format(typeof value === "string" ? value : numbers(value)[0], String(style));

/** @type {Record<string, Operation>} */
export const ELEMENTWISE = {
  add: keepingKind(
    (a, b) => a + b,
    (a, b) => a | b,
  ),
  subtract: numbersOnly((a, b) => a - b),
  negative: numbersOnly((a) => -a),
  multiply: keepingKind((a, b) => a * b),
  divide: arithmetic((a, b) => a / b),
  remainder: numbersOnly(remainder),
  power: arithmetic((a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b)),
  absolute: keepingKind(Math.abs),
  sign: numbersOnly(Math.sign),
  sqrt: arithmetic(Math.sqrt),
  exp: arithmetic(Math.exp),
  log: arithmetic(Math.log),
  log10: arithmetic(Math.log10),
  logaddexp: arithmetic((a, b) =>
    a === b ? a + Math.LN2 : Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b))),
  ),
  sin: arithmetic(Math.sin),
  cos: arithmetic(Math.cos),
  arctan2: arithmetic(Math.atan2),
  hypot: arithmetic((a, b) => Math.hypot(a, b)),
  floor: keepingKind(Math.floor),
  ceil: keepingKind(Math.ceil),
  rint: arithmetic(roundHalfToEven),
  maximum: keepingKind((a, b) => Math.max(a, b)),
  minimum: keepingKind((a, b) => Math.min(a, b)),
  clip: (a, low, high) =>
    eachNumber(
      commonKind([a, low ?? a, high ?? a]),
      [a, low ?? -Infinity, high ?? Infinity],
      (x, least, most) => Math.min(Math.max(x, least), most),
    ),
  less: test((a, b) => a < b),
  less_equal: test((a, b) => a <= b),
  greater: test((a, b) => a > b),
  greater_equal: test((a, b) => a >= b),
  equal: equality(true),
  not_equal: equality(false),
  isfinite: test(Number.isFinite),
  bitwise_and: logic((a, b) => a & b),
  bitwise_or: logic((a, b) => a | b),
  invert: logic((a) => !a),
  where,
  format: (value, style) => each("other", [value, style], formatItem),
  join: (...parts) => each("other", parts, (...items) => items.join("")),
};
