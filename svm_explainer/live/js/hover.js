// Variables that an element sets for a while: under the pointer, with the focus, or after a tap.

import { UNSET, write } from "./variables.js";

/** @type {Map<string, Element>} for each variable, the element that has set it */
const holders = new Map();

/** @type {(element: Element, name: string, value: unknown) => void} */
export function hold(element, name, value) {
  holders.set(name, element);
  write(name, value);
}

/** @type {(element: Element, name: string) => void} unless another has set it since */
export function letGo(element, name) {
  if (holders.get(name) !== element) return;
  holders.delete(name);
  write(name, UNSET);
}

/** An element that is removed gets no event to say that the pointer has left it. */
export function letGoOfRemoved() {
  for (const [name, element] of holders) if (!element.isConnected) letGo(element, name);
}

/**
 * A finger cannot hover, so what it taps stays lit until the next tap. Scrolling is no tap.
 * @param {() => void} callback
 */
export function atNextTap(callback) {
  document.addEventListener("pointerup", callback, { capture: true, once: true });
}

/** @type {(element: Element, current: () => {name: string, value: unknown}) => void} */
export function followHover(element, current) {
  const enter = () => hold(element, current().name, current().value);
  const leave = () => letGo(element, current().name);
  /** @type {(event: Event) => boolean} */
  const byFinger = (event) => event instanceof PointerEvent && event.pointerType === "touch";
  element.addEventListener("pointerenter", (event) => byFinger(event) || enter());
  element.addEventListener("pointerleave", (event) => byFinger(event) || leave());
  element.addEventListener("pointerup", (event) => {
    if (!byFinger(event)) return;
    enter();
    atNextTap(leave);
  });
  element.addEventListener("focus", enter);
  element.addEventListener("blur", leave);
}

/** @type {(element: Element, current: () => {name: string, value: unknown}) => void} */
export function followFocusInside(element, current) {
  element.addEventListener("focusin", () => hold(element, current().name, current().value));
  element.addEventListener("focusout", (event) => {
    // When only the window loses the focus, the active element stays what it was.
    const next = /** @type {FocusEvent} */ (event).relatedTarget ?? document.activeElement;
    if (!(next instanceof Node && element.contains(next))) letGo(element, current().name);
  });
}
