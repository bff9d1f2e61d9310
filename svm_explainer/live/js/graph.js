// Reads the nodes that live/wire.py writes, and evaluates each only when its variables change.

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
 * @param {(value: any) => any} change
 */
function mapValues(object, change) {
  /** @type {Record<string, any>} */
  const result = {};
  for (const key in object) result[key] = change(object[key]);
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

/** @type {(value: any) => string[]} the variables that anything inside `value` depends on */
function variablesOf(value) {
  if (value instanceof Node) return value.variables;
  if (!Array.isArray(value) && !isPlain(value)) return [];
  if (!dependencies.has(value)) {
    dependencies.set(value, [...new Set(Object.values(value).flatMap(variablesOf))]);
  }
  return dependencies.get(value);
}

/** @type {(value: any, time: number) => boolean} a negative time means never looked at */
export const changedSince = (value, time) =>
  time < 0 || variablesOf(value).some((name) => read(name).changedAt > time);

/** @param {string} base64 */
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float64Array(bytes.buffer);
}

/**
 * A matrix becomes a list of its rows.
 * @param {number[]} shape
 * @param {Float64Array} flat
 */
function shaped(shape, flat) {
  if (shape.length < 2) return shape.length ? flat : flat[0];
  const [rows, width] = shape;
  return Array.from({ length: rows }, (_, row) => flat.subarray(row * width, (row + 1) * width));
}

/**
 * @param {{message: any, nodes: any[][], blobs: Record<string, string>}} reply
 * @param {Map<string, Float64Array>} known large arrays that the server may have left out
 * @returns {{message: any, used: Map<string, Float64Array>}}
 */
export function revive({ message, nodes, blobs }, known = new Map()) {
  const used = new Map();
  /** @type {any[]} */
  const built = [];

  /** @param {any[]} node */
  function build([operation, ...inputs]) {
    if (operation === "constant") return inputs[0];
    if (operation === "array") return shaped(inputs[0], decode(inputs[1]));
    if (operation !== "blob") return new Node(operation, inputs.map(link));
    const [shape, name] = inputs;
    if (!used.has(name)) used.set(name, known.get(name) ?? decode(blobs[name]));
    return shaped(shape, used.get(name));
  }

  /**
   * @param {any} value
   * @returns {any}
   */
  function link(value) {
    if (Array.isArray(value)) return value.map(link);
    if (!isPlain(value)) return value;
    return "$" in value ? (built[value.$] ??= build(nodes[value.$])) : mapValues(value, link);
  }

  return { message: link(message), used };
}
