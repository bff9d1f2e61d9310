// Text boxes and menus. What is typed goes to Python as it is: nothing here reads it as a number.

const SAME_KEY_PRESS = 100; // milliseconds within which a change comes from the key just pressed

/** @type {WeakSet<Element>} boxes with an entry that has not been sent */
const unfinished = new WeakSet();

/** @type {(box: HTMLInputElement, declaredValue: () => string) => void} */
export function followBox(box, declaredValue) {
  box.addEventListener("input", () => unfinished.add(box));
  box.addEventListener("change", () => unfinished.delete(box));
  box.addEventListener("blur", () => unfinished.delete(box));
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !unfinished.delete(box)) return;
    box.value = declaredValue();
    box.select();
    event.preventDefault(); // this Esc cancels the entry, and closes nothing
  });
}

/** @param {HTMLSelectElement} menu gives the focus back after a choice, for the page's own keys */
export function followMenu(menu) {
  let steppedAt = -Infinity;
  menu.addEventListener("keydown", ({ key, timeStamp }) => {
    if (key !== "Enter" && key !== " ") steppedAt = timeStamp;
  });
  menu.addEventListener("change", ({ timeStamp }) => {
    // Someone who steps through the closed menu by key has not finished choosing.
    if (timeStamp - steppedAt > SAME_KEY_PRESS) menu.blur();
  });
}

/** @type {(field: HTMLInputElement | HTMLSelectElement, value: string) => void} */
export function showValue(field, value) {
  if (!unfinished.has(field) && field.value !== value) field.value = value;
}
