// The operations that work item by item, with numpy's names, broadcasting and corner cases.

import { format } from "./format.js";
import { LOOPS, looping } from "./loops.js";
import { broadcastItem, build, commonKind, commonLength, isTrue, numbers } from "./values.js";

/**
 * @import { Items, Loop } from "./loops.js"
 * @import { Operation } from "./operations.js"
 * @import { Kind } from "./values.js"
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

/** The result and three inputs, for a loop over scalars. */
const SCALARS = [0, 1, 2, 3].map(() => new Float64Array(1));

/** @type {(input: unknown, length: number) => Items} */
function stretched(input, length) {
  const items = numbers(input);
  return items.length === length ? items : new Float64Array(length).fill(items[0]);
}

/**
 * The same for up to three inputs that are numbers. Most of a picture's work is done here.
 * @type {(kind: Kind, inputs: unknown[], loop: Loop) => unknown}
 */
function eachNumber(kind, inputs, loop) {
  if (inputs.every((input) => typeof input === "number" || typeof input === "boolean")) {
    for (let k = 0; k < inputs.length; k++) SCALARS[k + 1][0] = +inputs[k];
    loop(SCALARS[0], SCALARS[1], SCALARS[2], SCALARS[3]);
    return kind === "boolean" ? Boolean(SCALARS[0][0]) : SCALARS[0][0];
  }
  const length = commonLength(inputs);
  const [a, b = a, c = a] = inputs.map((input) => stretched(input, length));
  const result = kind === "boolean" ? new Uint8Array(length) : new Float64Array(length);
  loop(result, a, b, c);
  return result;
}

/** @type {(loop: Loop) => Operation} */
const arithmetic =
  (loop) =>
  (...inputs) =>
    eachNumber("number", inputs, loop);

/** @type {(loop: Loop) => Operation} */
const test =
  (loop) =>
  (...inputs) =>
    eachNumber("boolean", inputs, loop);

/** @type {(loop: Loop, onBooleans?: Loop) => Operation} booleans alone stay booleans */
const keepingKind =
  (loop, onBooleans = loop) =>
  (...inputs) =>
    commonKind(inputs) === "boolean"
      ? eachNumber("boolean", inputs, onBooleans)
      : eachNumber("number", inputs, loop);

/** @type {(loop: Loop) => Operation} */
const numbersOnly =
  (loop) =>
  (...inputs) => {
    if (commonKind(inputs) === "boolean") throw new TypeError("This needs numbers, not booleans.");
    return eachNumber("number", inputs, loop);
  };

/** @type {(loop: Loop) => Operation} */
const logic =
  (loop) =>
  (...inputs) => {
    if (commonKind(inputs) !== "boolean") throw new TypeError("&, | and ~ need booleans.");
    return eachNumber("boolean", inputs, loop);
  };

/** @type {(wanted: boolean) => Operation} text can be compared too */
function equality(wanted) {
  /** @type {(x: unknown, y: unknown) => boolean} */
  const holds = (x, y) => (x === y) === wanted;
  return (a, b) =>
    commonKind([a, b]) === "other"
      ? each("boolean", [a, b], holds)
      : eachNumber("boolean", [a, b], looping(holds));
}

const either = looping((a, b) => a | b);
const clipped = looping((x, least, most) => Math.min(Math.max(x, least), most));

/** @type {(a: number) => number} a half goes to the even neighbour, where Math.round goes up */
const roundHalfToEven = (a) => (Math.abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a));

/** @type {(a: number, b: number) => number} it has the sign of b, where % has that of a */
function remainder(a, b) {
  const rest = a % b;
  return rest !== 0 && rest < 0 !== b < 0 ? rest + b : rest;
}

/** @type {(a: number, b: number) => number} where numpy gives 1, ** may give NaN */
const power = (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b);

/** @type {(a: number, b: number) => number} */
const logAddExp = (a, b) =>
  a === b ? a + Math.LN2 : Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));

/** @type {Operation} */
export function where(condition, a, b) {
  const kind = commonKind([a, b]);
  if (kind === "other") return each(kind, [condition, a, b], (c, x, y) => (isTrue(c) ? x : y));
  return eachNumber(kind, [condition, a, b], LOOPS.where);
}

/** @type {(value: unknown, style: unknown) => string} */
const formatItem = (value, style) =>
  format(typeof value === "string" ? value : numbers(value)[0], String(style));

/** @type {Record<string, Operation>} */
export const ELEMENTWISE = {
  add: keepingKind(LOOPS.add, either),
  subtract: numbersOnly(LOOPS.subtract),
  negative: numbersOnly(looping((a) => -a)),
  multiply: keepingKind(LOOPS.multiply),
  divide: arithmetic(LOOPS.divide),
  remainder: numbersOnly(looping(remainder)),
  power: arithmetic(looping(power)),
  absolute: keepingKind(LOOPS.absolute),
  sign: numbersOnly(looping(Math.sign)),
  sqrt: arithmetic(LOOPS.sqrt),
  exp: arithmetic(looping(Math.exp)),
  log: arithmetic(looping(Math.log)),
  log10: arithmetic(looping(Math.log10)),
  logaddexp: arithmetic(looping(logAddExp)),
  sin: arithmetic(looping(Math.sin)),
  cos: arithmetic(looping(Math.cos)),
  arctan2: arithmetic(looping(Math.atan2)),
  hypot: arithmetic(looping((a, b) => Math.hypot(a, b))),
  floor: keepingKind(looping(Math.floor)),
  ceil: keepingKind(looping(Math.ceil)),
  rint: arithmetic(looping(roundHalfToEven)),
  maximum: keepingKind(LOOPS.maximum),
  minimum: keepingKind(LOOPS.minimum),
  clip: (a, low, high) =>
    eachNumber(
      commonKind([a, low ?? a, high ?? a]),
      [a, low ?? -Infinity, high ?? Infinity],
      clipped,
    ),
  less: test(LOOPS.less),
  less_equal: test(LOOPS.lessOrEqual),
  greater: (a, b) => eachNumber("boolean", [b, a], LOOPS.less),
  greater_equal: (a, b) => eachNumber("boolean", [b, a], LOOPS.lessOrEqual),
  equal: equality(true),
  not_equal: equality(false),
  isfinite: test(looping(Number.isFinite)),
  bitwise_and: logic(LOOPS.and),
  bitwise_or: logic(either),
  invert: logic(LOOPS.not),
  where,
  format: (value, style) => each("other", [value, style], formatItem),
  join: (...parts) => each("other", parts, (...items) => items.join("")),
};
