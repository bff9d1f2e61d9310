// Shows an element's `data-tip` on hover, tap or focus, and lights the marks in its `data-lights`.

import { write } from "./variables.js";

const GAP = 6; // pixels between the tip and its element, or the window's edge

/** @param {HTMLElement} root */
export function followTips(root) {
  const tip = Object.assign(document.createElement("div"), {
    id: "svm-tooltip",
    role: "tooltip",
    hidden: true,
  });
  /** @type {Element | null} */
  let owner = null;

  /** @param {EventTarget | null} target */
  function showFor(target) {
    owner?.removeAttribute("aria-describedby");
    owner = target instanceof Element ? target.closest("[data-tip]") : null;
    tip.hidden = !owner;
    write("lit", owner?.getAttribute("data-lights") ?? -1);
    if (!owner) return;
    root.after(tip);
    owner.setAttribute("aria-describedby", tip.id);
    tip.textContent = owner.getAttribute("data-tip");
    const box = owner.getBoundingClientRect();
    const left = Math.max(GAP, Math.min(box.left, innerWidth - tip.offsetWidth - GAP));
    const fitsBelow = box.bottom + tip.offsetHeight + 2 * GAP < innerHeight;
    const top = fitsBelow ? box.bottom + GAP : box.top - tip.offsetHeight - GAP;
    tip.style.translate = `${left}px ${top}px`;
  }

  for (const type of ["pointerover", "focusin", "click"]) {
    root.addEventListener(type, (event) => showFor(event.target));
  }
  // A finger leaves as soon as it is lifted, and its tip has to stay until the next tap.
  root.addEventListener("pointerleave", (event) => event.pointerType === "touch" || showFor(null));
  root.addEventListener("focusout", () => showFor(null));
  root.addEventListener("scroll", () => owner && showFor(owner), { capture: true });
  root.addEventListener("keydown", (event) => event.key === "Escape" && showFor(null));
}
