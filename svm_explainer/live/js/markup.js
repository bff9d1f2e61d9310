// Typeset text that Python wrote as HTML, with live values put into its slots.

import { resolve } from "./graph.js";

export class Markup {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    /** @type {Element[]} */
    this.slots = [];
  }

  /** @param {{html: string, slots: Record<string, import("./graph.js").Live<string>>}} spec */
  update(spec) {
    if (spec.html !== this.spec?.html) {
      this.element.innerHTML = spec.html;
      this.slots = [...this.element.querySelectorAll("[data-slot]")];
    }
    this.spec = spec;
    for (const slot of this.slots) {
      const value = String(resolve(spec.slots[slot.getAttribute("data-slot") ?? ""]) ?? "–");
      if (slot.textContent !== value) slot.textContent = value;
    }
  }

  dispose() {}
}
