// Reads the nodes that live/wire.py writes, and evaluates each only when its variables change.

import { decode } from "./arrays.js";
import { operate } from "./operations.js";
import { isVector } from "./values.js";
import { now, read } from "./variables.js";

/**
 * Something that may be a node, or have nodes inside it. Only `resolve` turns it into a T.
 * @template T
 * @typedef {{readonly resolvesTo: T}} Live
 */

/**
 * @typedef {[operation: string, ...inputs: unknown[]]} WrittenNode
 * @typedef {{message: unknown, nodes: WrittenNode[], blobs: Record<string, string>}} Wire
 */

class Node {
  evaluatedAt = -1;
  /** @type {unknown} */
  cached;

  /**
   * @param {string} operation
   * @param {unknown[]} inputs
   */
  constructor(operation, inputs) {
    this.operation = operation;
    this.inputs = inputs;
  }

  /** @returns {string[]} */
  get variables() {
    if (this.operation === "variable") return /** @type {string[]} */ (this.inputs);
    return variablesOf(this.inputs);
  }

  get value() {
    if (changedSince(this, this.evaluatedAt)) {
      this.cached = this.compute();
      this.evaluatedAt = now();
    }
    return this.cached;
  }

  /** @returns {unknown} */
  compute() {
    const { operation, inputs } = this;
    if (operation === "variable") return read(String(inputs[0])).value;
    if (operation !== "choose") return operate(operation, inputs.map(evaluate));
    const condition = evaluate(inputs[0]);
    if (isVector(condition)) return operate("where", inputs.map(evaluate));
    return evaluate(inputs[condition ? 1 : 2]);
  }
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isPlain = (value) => value?.constructor === Object;

/**
 * @param {Record<string, unknown>} object
 * @param {(value: unknown, key: string) => unknown} change
 */
function mapValues(object, change) {
  /** @type {Record<string, unknown>} */
  const result = {};
  for (const key in object) result[key] = change(object[key], key);
  return result;
}

/** @type {(value: unknown) => unknown} */
function evaluate(value) {
  if (value instanceof Node) return value.value;
  if (Array.isArray(value)) return value.map(evaluate);
  return isPlain(value) ? mapValues(value, evaluate) : value;
}

/** Returns a copy of a value, with every node inside it replaced by its current value. */
export const resolve = /** @type {<T>(value: Live<T>) => T} */ (evaluate);

/** Returns a copy of plain objects and lists, which shares their typed arrays. */
export const copy = /** @type {<T>(value: T) => T} */ (evaluate);

/** @type {(value: unknown) => string} as a page shows it; a computed boolean is 1 or 0 */
export function resolveText(value) {
  const resolved = evaluate(value);
  return String(value instanceof Node && typeof resolved === "boolean" ? +resolved : resolved);
}

/** @type {WeakMap<object, string[]>} */
const dependencies = new WeakMap();
/** @type {string[]} */
const NONE = [];

/** @type {(value: unknown) => string[]} the variables that anything inside `value` depends on */
function variablesOf(value) {
  if (value instanceof Node) return value.variables;
  if (!Array.isArray(value) && !isPlain(value)) return NONE;
  let names = dependencies.get(value);
  if (names) return names;
  names = NONE;
  for (const member of Object.values(value)) {
    const more = variablesOf(member);
    if (names === NONE) names = more;
    else for (const name of more) if (!names.includes(name)) names = [...names, name];
  }
  dependencies.set(value, names);
  return names;
}

/**
 * Returns a value as it would be if these variables had other values. Nothing on the page changes.
 * @template T
 * @param {T} whole
 * @param {Record<string, unknown>} given
 */
export function assuming(whole, given) {
  /** @type {Map<unknown, unknown>} so that a shared node stays shared */
  const done = new Map();
  /** @type {(value: unknown) => unknown} */
  function replaced(value) {
    if (!variablesOf(value).some((name) => Object.hasOwn(given, name))) return value;
    if (Array.isArray(value)) return value.map(replaced);
    if (isPlain(value)) return mapValues(value, replaced);
    const { operation, inputs } = /** @type {Node} */ (value);
    if (operation === "variable") return given[String(inputs[0])];
    if (!done.has(value)) done.set(value, new Node(operation, inputs.map(replaced)));
    return done.get(value);
  }
  return /** @type {T} */ (replaced(whole));
}

/** @type {(value: unknown, time: number) => boolean} a negative time means never looked at */
export const changedSince = (value, time) =>
  time < 0 || variablesOf(value).some((name) => read(name).changedAt > time);

/**
 * Whatever equals the part at the same place in an earlier message becomes that very object, so
 * it is neither computed nor drawn again.
 * @param {Wire} wire
 * @param {Map<string, Float64Array>} known large arrays that the server may have left out
 * @param {unknown} [earlierMessage]
 * @returns {{message: unknown, used: Map<string, Float64Array>}}
 */
export function revive({ message, nodes, blobs }, known = new Map(), earlierMessage) {
  /** @type {Map<string, Float64Array>} */
  const used = new Map();
  /** @type {Node[]} */
  const built = [];

  /** @type {(node: WrittenNode, earlier: unknown) => Node} */
  function build([operation, ...inputs], earlier) {
    if (operation === "blob") {
      const name = String(inputs[1]);
      if (!used.has(name)) used.set(name, known.get(name) ?? decode(blobs[name]));
      inputs[1] = used.get(name);
    }
    const alike = earlier instanceof Node && earlier.operation === operation ? earlier : undefined;
    const linked = linkList(inputs, alike?.inputs);
    return linked === alike?.inputs ? alike : new Node(operation, linked);
  }

  /** @type {(list: unknown[], earlier: unknown) => unknown[]} */
  function linkList(list, earlier) {
    const old = Array.isArray(earlier) ? earlier : undefined;
    const fresh = list.map((item, i) => link(item, old?.[i]));
    return old?.length === fresh.length && fresh.every((item, i) => item === old[i]) ? old : fresh;
  }

  /** @type {(value: unknown, earlier: unknown) => unknown} */
  function link(value, earlier) {
    if (Array.isArray(value)) return linkList(value, earlier);
    if (!isPlain(value)) return value;
    if (typeof value.$ === "number") return (built[value.$] ??= build(nodes[value.$], earlier));
    const old = isPlain(earlier) ? earlier : undefined;
    const fresh = mapValues(value, (item, key) => link(item, old?.[key]));
    for (const key in fresh) if (fresh[key] !== old?.[key]) return fresh;
    return old && Object.keys(fresh).length === Object.keys(old).length ? old : fresh;
  }

  return { message: link(message, earlierMessage), used };
}
