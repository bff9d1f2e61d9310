// Reads the nodes that live/wire.py writes, and evaluates each only when its variables change.

import { decode } from "./arrays.js";
import { OPERATIONS } from "./operations.js";
import { now, read } from "./variables.js";

class Node {
  /**
   * @param {string} operation
   * @param {any[]} inputs
   */
  constructor(operation, inputs) {
    this.operation = operation;
    this.inputs = inputs;
    this.evaluatedAt = -1;
  }

  /** @returns {string[]} */
  get variables() {
    return this.operation === "variable" ? this.inputs : variablesOf(this.inputs);
  }

  get value() {
    if (changedSince(this, this.evaluatedAt)) {
      this.cached = this.compute();
      this.evaluatedAt = now();
    }
    return this.cached;
  }

  compute() {
    const { operation, inputs } = this;
    if (operation === "variable") return read(inputs[0]).value;
    if (operation === "where") {
      const condition = resolve(inputs[0]);
      if (typeof condition !== "object") return resolve(inputs[condition ? 1 : 2]);
    }
    return OPERATIONS[operation](...inputs.map(resolve));
  }
}

/** @param {any} value */
const isPlain = (value) => value?.constructor === Object;

/**
 * @param {Record<string, any>} object
 * @param {(value: any, key: string) => any} change
 */
function mapValues(object, change) {
  /** @type {Record<string, any>} */
  const result = {};
  for (const key in object) result[key] = change(object[key], key);
  return result;
}

/**
 * Returns `value` with every node inside it replaced by its current value.
 * @param {any} value
 * @returns {any}
 */
export function resolve(value) {
  if (value instanceof Node) return value.value;
  if (Array.isArray(value)) return value.map(resolve);
  return isPlain(value) ? mapValues(value, resolve) : value;
}

/** @type {WeakMap<object, string[]>} */
const dependencies = new WeakMap();
/** @type {string[]} */
const NONE = [];

/** @type {(value: any) => string[]} the variables that anything inside `value` depends on */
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

/** @type {(value: any, time: number) => boolean} a negative time means never looked at */
export const changedSince = (value, time) =>
  time < 0 || variablesOf(value).some((name) => read(name).changedAt > time);

/**
 * Returns the earlier list or object if it has the very same members, else the fresh one.
 * @type {<T>(fresh: T, earlier: any) => T}
 */
function reuse(fresh, earlier) {
  if (fresh.constructor !== earlier?.constructor) return fresh;
  if (Array.isArray(fresh)) {
    const equal = fresh.length === earlier.length && fresh.every((item, i) => item === earlier[i]);
    return equal ? earlier : fresh;
  }
  for (const key in fresh) if (fresh[key] !== earlier[key]) return fresh;
  return Object.keys(fresh).length === Object.keys(earlier).length ? earlier : fresh;
}

/**
 * Whatever equals the part at the same place in an earlier message becomes that very object, so
 * it is neither computed nor drawn again.
 * @param {{message: any, nodes: any[][], blobs: Record<string, string>}} reply
 * @param {Map<string, Float64Array>} known large arrays that the server may have left out
 * @param {any} [earlierMessage]
 * @returns {{message: any, used: Map<string, Float64Array>}}
 */
export function revive({ message, nodes, blobs }, known = new Map(), earlierMessage) {
  const used = new Map();
  /** @type {Node[]} */
  const built = [];

  /** @type {(node: any[], earlier: any) => Node} */
  function build([operation, ...inputs], earlier) {
    if (operation === "blob") {
      const name = inputs[1];
      if (!used.has(name)) used.set(name, known.get(name) ?? decode(blobs[name]));
      inputs[1] = used.get(name);
    }
    const alike = earlier?.operation === operation ? earlier : undefined;
    const linked = link(inputs, alike?.inputs);
    return linked === alike?.inputs ? alike : new Node(operation, linked);
  }

  /** @type {(value: any, earlier: any) => any} */
  function link(value, earlier) {
    if (value?.$ !== undefined) return (built[value.$] ??= build(nodes[value.$], earlier));
    if (!Array.isArray(value) && !isPlain(value)) return value;
    const member = (item, key) => link(item, earlier?.[key]);
    return reuse(isPlain(value) ? mapValues(value, member) : value.map(member), earlier);
  }

  return { message: link(message, earlierMessage), used };
}
