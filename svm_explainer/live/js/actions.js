// Carries out the actions of live/elements.py.

import { keepFile, newKey } from "./attachments.js";
import { Picture } from "./picture.js";
import { UNSET, read, write } from "./variables.js";

/**
 * @import { App } from "./app.js"
 * @import { Edit } from "./messages.js"
 *
 * @typedef {{do: "edit", edit: Edit, renumbers?: boolean}} EditAction
 * @typedef {{do: "remember", name: string, value: unknown}} RememberAction
 * @typedef {{do: "slide", name: string, by: number | null, to: number | null}} SlideAction
 * @typedef {{do: "keys", bindings: Record<string, Action>}} KeysAction
 * @typedef {{do: "go", page: string, address: string, edit: Edit | null}} GoAction
 * @typedef {{do: "attach", edit: Edit, mostBytes: number, from?: string}} AttachAction
 * @typedef {EditAction | AttachAction | RememberAction | SlideAction | KeysAction | GoAction
 *   | {do: "undo" | "redo"} | {do: "play" | "download", name: string}
 *   | {do: "picture", format: "svg" | "png"} | {do: "copy", from: string}} Action
 */

const LONGEST_FILE = 2_100_000; // bytes; a little more than any scene file, so Python refuses it

/** @type {(event: KeyboardEvent) => boolean} */
function focusedControlNeeds({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("input[type=range]")) return /^(Arrow|Home|End)/.test(key);
  if (target.matches("button, a, summary")) return key === " " || key === "Enter";
  return key !== "Escape" && target.matches("input, select, textarea, [role=dialog] *");
}

/** @type {(event: Pick<KeyboardEvent, "key" | `${"ctrl" | "meta" | "shift" | "alt"}Key`>) => string} */
export function keyName({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  const symbol = key.length === 1 && !/[a-z]/i.test(key); // Shift is part of typing it
  const modifiers = [
    (ctrlKey || metaKey) && "Control",
    altKey && "Alt",
    shiftKey && !symbol && "Shift",
  ];
  return [...modifiers.filter(Boolean), key.length === 1 ? key.toLowerCase() : key].join("+");
}

/** @type {(app: App, action: KeysAction, event: Event) => void} */
function pressKey(app, { bindings }, event) {
  if (!(event instanceof KeyboardEvent) || !event.key) return; // autofill sends one with no key
  const action = bindings[keyName(event)];
  if (!action || event.defaultPrevented || focusedControlNeeds(event)) return;
  event.preventDefault();
  app.act(action, event);
}

/** @type {(app: App, edit: Edit, field: HTMLInputElement) => Promise<void>} */
async function sendEntry(app, edit, field) {
  if (field.type !== "file") return app.submit({ ...edit, value: field.value });
  const value = await field.files?.[0]?.slice(0, LONGEST_FILE).text();
  field.value = "";
  if (value !== undefined) await app.submit({ ...edit, value });
}

/** @type {(app: App, action: EditAction, event: Event) => Promise<void>} */
async function sendEdit(app, { edit, renumbers }, event) {
  if (event.type === "change") {
    return sendEntry(app, edit, /** @type {HTMLInputElement} */ (event.target));
  }
  if (!renumbers) return app.submit(edit);
  const secondClick = event instanceof MouseEvent && event.detail > 1;
  if (secondClick || read("renumbering").value === 1) return;
  write("renumbering", 1);
  await app.submit(edit);
  write("renumbering", UNSET);
}

/** @type {(app: App, action: AttachAction, event: Event) => Promise<void>} */
async function attach(app, { edit, mostBytes, from }, event) {
  const field = /** @type {HTMLInputElement} */ (
    from ? app.root.querySelector(from) : event.target
  );
  const file = from ? new File([field.value], "") : field.files?.[0];
  if (!file) return;
  const key = newKey();
  if (file.size <= mostBytes) await keepFile(key, file);
  if (!from) field.value = ""; // so that the same file can be chosen again
  await app.submit({ ...edit, file: key, name: file.name, size: file.size });
}

/** @type {(app: App, action: SlideAction) => void} */
function slide(app, { name, by, to }) {
  const slider = app.slider(name);
  slider?.pause();
  if (by) slider?.nudge(by);
  else if (to !== null) slider?.move(to, { exactly: true });
  slider?.settleSoon();
}

/** @type {(app: App, selector: string) => void} */
function copy(app, selector) {
  const field = /** @type {HTMLInputElement} */ (app.root.querySelector(selector));
  field.select();
  // The newer clipboard interface is missing over plain HTTP, as on a classroom's network.
  if (document.execCommand("copy")) write("copied", field.value);
}

/** @type {(app: App, action: GoAction, event: Event) => void} */
function go(app, { page, address, edit }, event) {
  // With a modifier the browser opens the link in another tab.
  if (event instanceof MouseEvent && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
  event.preventDefault();
  app.go(page, address, edit);
}

/** @type {(element: Element) => string | number} */
const stateOf = (element) =>
  element instanceof HTMLSelectElement ? element.value : element.scrollTop;

/** @type {(app: App, action: Action, event: Event) => unknown} */
export function carryOut(app, action, event) {
  switch (action.do) {
    case "edit":
      return sendEdit(app, action, event);
    case "attach":
      return attach(app, action, event);
    case "undo":
    case "redo":
      return app.submit(action.do);
    case "remember":
      return write(action.name, action.value ?? stateOf(/** @type {Element} */ (event.target)));
    case "slide":
      return slide(app, action);
    case "play":
      return app.slider(action.name)?.playOrPause();
    case "keys":
      return pressKey(app, action, event);
    case "download":
      app.pauseSliders();
      return app.session?.download(action.name);
    case "picture":
      return [...app.widgets.values()]
        .find((widget) => widget instanceof Picture)
        ?.save(action.format);
    case "copy":
      return copy(app, action.from);
    case "go":
      return go(app, action, event);
    default:
      throw new TypeError(`There is no such action as ${JSON.stringify(action)}.`);
  }
}
