// Makes the page match the elements of live/elements.py, touching only what differs.

import { reportFailure } from "./failure.js";
import { followBox, followMenu, showValue } from "./fields.js";
import { changedSince, resolve, resolveText } from "./graph.js";
import { followFocusInside, followHover } from "./hover.js";
import { now, write } from "./variables.js";

/**
 * @import { Action, RememberAction } from "./actions.js"
 * @import { App, Widget } from "./app.js"
 * @import { Live } from "./graph.js"
 *
 * @typedef {object} Declared
 * @property {string} tag
 * @property {Record<string, Live<unknown>>} attributes
 * @property {(Declared | Live<string>)[]} children
 * @property {Live<Record<string, Action>>} on
 * @property {boolean} [keep]
 * @property {string} [widget]
 * @property {unknown} [spec]
 *
 * @typedef {object} Shown what an element now shows
 * @property {string} key
 * @property {Declared} declared
 * @property {Record<string, string>} attributes
 * @property {Record<string, Action>} actions worked out with what is shown, so they agree with it
 * @property {number} at when it was last patched
 * @property {Widget} [widget]
 */

const SVG_TAGS = new Set(["svg", "path"]);
const FLAGS = new Set(["hidden", "disabled", "inert", "selected"]);
const ROOM_BELOW = 60; // pixels that `data-reveal` keeps in sight, for a row under a heading

/** @type {WeakMap<Node, Shown>} */
const shownBy = new WeakMap();

/**
 * @param {unknown} child
 * @returns {child is Declared}
 */
const isElement = (child) => typeof child === "object" && child !== null && "tag" in child;

/** @type {(element: Element, shown: Shown, app: App) => void} */
function listen(element, shown, app) {
  for (const type of Object.keys(shown.declared.on)) {
    const remembered = () => /** @type {RememberAction} */ (shown.actions[type]);
    if (type === "hover") followHover(element, remembered);
    else if (type === "focuswithin") followFocusInside(element, remembered);
    else element.addEventListener(type, (event) => app.act(shown.actions[type], event));
  }
  if (element instanceof HTMLSelectElement) followMenu(element);
  if (element instanceof HTMLInputElement && "value" in shown.declared.attributes) {
    followBox(element, () => shown.attributes.value);
  }
}

/** @type {(declared: Declared, key: string, app: App) => Element} */
function create(declared, key, app) {
  const element = SVG_TAGS.has(declared.tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", declared.tag)
    : document.createElement(declared.tag);
  const widget = declared.widget ? app.createWidget(declared.widget, element) : undefined;
  const shown = { key, declared, attributes: {}, actions: {}, at: -1, widget };
  shownBy.set(element, shown);
  listen(element, shown, app);
  if ("scroll" in declared.on) {
    // A new element starts at the top, wherever the last one was scrolled to.
    const { scroll } = resolve(declared.on);
    if (scroll.do === "remember") write(scroll.name, 0);
  }
  return element;
}

/** @type {(element: Element, name: string, value: string) => void} */
function setAttribute(element, name, value) {
  if (name === "data-reveal") {
    const [top, above] = [Number(value), Number(value) - element.scrollTop];
    if (top >= 0 && (above < 0 || above > element.clientHeight - ROOM_BELOW))
      element.scrollTop = top;
  } else if (FLAGS.has(name)) {
    element.toggleAttribute(name, value === "true");
  } else {
    element.setAttribute(name, value);
  }
}

/** @type {(element: Element, shown: Shown, app: App) => void} */
function patchAttributes(element, shown, app) {
  const { attributes } = shown.declared;
  for (const name in shown.attributes) {
    if (name in attributes) continue;
    element.removeAttribute(name);
    delete shown.attributes[name];
  }
  const isField = element instanceof HTMLInputElement || element instanceof HTMLSelectElement;
  for (const [name, declared] of Object.entries(attributes)) {
    const value = FLAGS.has(name) ? String(Boolean(resolve(declared))) : resolveText(declared);
    const changed = value !== shown.attributes[name];
    shown.attributes[name] = value;
    if (name === "value" && isField) {
      // The user's own entry stands until Python has answered it.
      if (changed || app.settled) showValue(element, value);
    } else if (changed) {
      setAttribute(element, name, value);
    }
  }
}

/** @type {(element: Element, declared: Declared, app: App) => void} */
function patch(element, declared, app) {
  const shown = /** @type {Shown} */ (shownBy.get(element));
  if (!declared.keep && declared !== shown.declared) Object.assign(shown, { declared, at: -1 });
  if (!changedSince(shown.declared, shown.at)) return;
  shown.at = now();
  try {
    shown.widget?.update(shown.declared.spec);
    if (!shown.widget) patchChildren(element, shown.declared.children, app);
    patchAttributes(element, shown, app);
    shown.actions = resolve(shown.declared.on);
  } catch (error) {
    reportFailure(error); // the rest of the page still works, and with it Undo
  }
}

/** @type {(children: Declared["children"]) => (string | null)[]} null for text */
function keysOf(children) {
  /** @type {Map<string, number>} */
  const ranks = new Map();
  return children.map((child) => {
    if (!isElement(child)) return null;
    const { "data-key": given, class: classes } = child.attributes;
    const kind =
      given === undefined
        ? [child.tag, classes, ...Object.keys(child.on)].join()
        : resolveText(given);
    ranks.set(kind, (ranks.get(kind) ?? 0) + 1);
    return `${kind} ${ranks.get(kind)}`;
  });
}

/** @param {ChildNode} node */
function remove(node) {
  // Leaving a box first sends its entry, which would otherwise be lost.
  const focused = document.activeElement;
  if (focused instanceof HTMLInputElement && node.contains(focused)) focused.blur();
  node.remove();
}

/**
 * Children keep their identity by `data-key`, or else by their kind and rank within it.
 * @param {Element} parent
 * @param {Declared["children"]} children
 * @param {App} app
 */
export function patchChildren(parent, children, app) {
  const keys = keysOf(children);
  /** @type {Map<string | null, Element>} */
  const present = new Map();
  /** @type {Text[]} */
  const texts = [];
  for (const node of [...parent.childNodes]) {
    const key = shownBy.get(node)?.key;
    if (node instanceof Text) texts.push(node);
    else if (node instanceof Element && key && keys.includes(key)) present.set(key, node);
    else remove(node);
  }
  const nodes = children.map((child, i) =>
    isElement(child)
      ? (present.get(keys[i]) ?? create(child, String(keys[i]), app))
      : (texts.shift() ?? new Text()),
  );
  for (const spare of texts) spare.remove();

  let next = parent.firstChild;
  nodes.forEach((node, i) => {
    // Moving an element would take the focus from it, so the others move around that one.
    const stays = node === next || (node.parentNode && node.contains(document.activeElement));
    if (stays) next = node.nextSibling;
    else parent.insertBefore(node, next);
    const child = children[i];
    if (node instanceof Element && isElement(child)) patch(node, child, app);
    else if (node.textContent !== resolveText(child)) node.textContent = resolveText(child);
  });
}
