// Makes the page match the elements of live/elements.py, touching only what differs.

import { changedSince, resolve, resolveText } from "./graph.js";
import { now, write } from "./variables.js";

/**
 * @typedef {object} Declared
 * @property {string} tag
 * @property {Record<string, any>} attributes
 * @property {any[]} children
 * @property {Record<string, any>} on
 * @property {boolean} [keep]
 * @property {string} [widget]
 * @property {any} [spec]
 *
 * @typedef {object} Host what elements need from the app
 * @property {(action: any, event: Event) => void} act
 * @property {(kind: string, element: any) => {update: (spec: any) => void}} widget
 * @property {boolean} settled whether Python has answered every edit
 */

const SVG_TAGS = new Set(["svg", "path"]);
const FLAGS = new Set(["hidden", "disabled", "inert", "selected"]);

/** @type {WeakMap<Node, {key: string, declared: Declared, shown: Record<string, any>, at: number, widget?: any}>} */
const records = new WeakMap();

/** @type {(declared: Declared, key: string, host: Host) => Element} */
function create(declared, key, host) {
  const element = SVG_TAGS.has(declared.tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", declared.tag)
    : document.createElement(declared.tag);
  const widget = declared.widget && host.widget(declared.widget, element);
  const record = { key, declared, shown: {}, at: -1, widget };
  records.set(element, record);
  /** @type {(type: string, name: string) => void} */
  const listen = (type, name) =>
    element.addEventListener(type, (event) => host.act(resolve(record.declared.on[name]), event));
  for (const name in declared.on) listen(name === "hover" ? "pointerenter" : name, name);
  if (declared.on.hover) {
    listen("focus", "hover");
    for (const type of ["pointerleave", "blur"]) {
      element.addEventListener(type, () => write(record.declared.on.hover.name, -1));
    }
  }
  return element;
}

/** @type {(element: any, name: string, value: any, changed: boolean, host: Host) => void} */
function setAttribute(element, name, value, changed, host) {
  if (name === "value" && element.tagName !== "OPTION") {
    // The user's own entry stands until Python has answered it.
    const typing = element === document.activeElement && element.tagName === "INPUT";
    if ((changed || (host.settled && !typing)) && element.value !== value) element.value = value;
  } else if (!changed) {
    return;
  } else if (name === "data-reveal") {
    const above = value - element.scrollTop;
    if (value >= 0 && (above < 0 || above > element.clientHeight - 60)) element.scrollTop = value;
  } else if (FLAGS.has(name)) {
    element.toggleAttribute(name, Boolean(value));
  } else {
    element.setAttribute(name, value);
  }
}

/** @type {(element: any, declared: Declared, host: Host) => void} */
function patch(element, declared, host) {
  const record = records.get(element);
  if (!declared.keep && declared !== record.declared) Object.assign(record, { declared, at: -1 });
  if (!changedSince(record.declared, record.at)) return;
  record.at = now();
  const { attributes, children, spec } = record.declared;
  if (!record.widget) patchChildren(element, children, host);
  for (const name in record.shown) {
    if (name in attributes) continue;
    element.removeAttribute(name);
    delete record.shown[name];
  }
  for (const name in attributes) {
    const value = (FLAGS.has(name) ? resolve : resolveText)(attributes[name]);
    setAttribute(element, name, value, value !== record.shown[name], host);
    record.shown[name] = value;
  }
  record.widget?.update(spec);
}

/**
 * Children keep their identity by `data-key`, or else by their kind and rank within it.
 * @param {Element} parent
 * @param {any[]} children
 * @param {Host} host
 */
export function patchChildren(parent, children, host) {
  const ranks = new Map();
  const keys = children.map((child) => {
    if (!child.tag) return undefined;
    const kind =
      child.attributes["data-key"] ??
      [child.tag, child.attributes.class, ...Object.keys(child.on)].join();
    ranks.set(kind, (ranks.get(kind) ?? 0) + 1);
    return `${kind} ${ranks.get(kind)}`;
  });
  const present = new Map();
  for (const node of [...parent.childNodes]) {
    const key = records.get(node)?.key;
    if (keys.includes(key)) present.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  children.forEach((child, i) => {
    const node = child.tag
      ? (present.get(keys[i]) ?? create(child, keys[i], host))
      : next instanceof Text
        ? next
        : new Text();
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    if (child.tag) patch(node, child, host);
    else if (node.data !== String(resolve(child))) node.data = resolve(child);
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}
