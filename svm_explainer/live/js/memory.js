// Keeps a text of Python's in this browser, so that it outlives the tab.
//
// Each change has a higher revision. Whichever of the tab and the browser is ahead wins, so a tab
// that was left open never writes over what another has done since.

import { write } from "./variables.js";

/**
 * @import { App } from "./app.js"
 * @import { Edit } from "./messages.js"
 *
 * @typedef {{revision: number, value: string, unanswered?: Edit[]}} Remembered
 * @typedef {{name: string, revision: number, value: string, edit: Edit}} MemorySpec
 */

const PREFIX = "svm-explainer.memory.";

/** @type {(name: string) => Remembered | undefined} */
function recall(name) {
  try {
    const kept = JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
    return Number.isInteger(kept?.revision) ? kept : undefined;
  } catch {
    return undefined; // It is denied or damaged, and the next change will find out which.
  }
}

/** @type {(name: string, remembered: Remembered) => void} */
function store(name, remembered) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(remembered));
    write("forgetful", -1);
  } catch {
    write("forgetful", 1); // A browser may deny storage to an embedded page.
  }
}

export class Memory {
  /** @type {MemorySpec | undefined} */
  spec;
  /** What was last handed to Python, and to which revision; asking twice would never end. */
  offered = "";
  /** @type {string | undefined} what this tab stored last */
  written;
  listening = new AbortController();

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    const { signal } = this.listening;
    addEventListener("storage", () => this.compare(), { signal });
    addEventListener("pagehide", () => this.keepUnanswered(), { signal });
    addEventListener("beforeunload", () => this.keepUnanswered(), { signal });
  }

  /** @param {MemorySpec} spec */
  update(spec) {
    this.spec = spec;
    queueMicrotask(() => this.compare()); // an edit must not start while the view is patched
  }

  compare() {
    if (!this.spec) return;
    const { name, revision, value, edit } = this.spec;
    const kept = recall(name);
    // Every move of one drag has the same revision, and replaces the move before.
    const isNextMove =
      kept?.revision === revision && kept.value === this.written && value !== this.written;
    const isAhead = isNextMove || revision > (kept?.revision ?? 0);
    if (isAhead) {
      store(name, { revision, value });
      this.written = value;
    }
    if (isAhead || !kept || (kept.revision === revision && kept.value === value)) {
      this.offered = "";
      return;
    }
    const offer = JSON.stringify([name, revision, kept.revision]);
    if (offer === this.offered) return;
    this.offered = offer;
    this.app.session?.submit({ ...edit, unanswered: [], ...kept });
  }

  /** The tab is closing. What Python has not yet seen goes to it on the next visit. */
  keepUnanswered() {
    const { spec, app } = this;
    const box = document.activeElement;
    if (box instanceof HTMLInputElement) box.blur(); // which sends its entry
    const unanswered = (app.session?.queue ?? []).flatMap(({ edit }) =>
      edit && typeof edit === "object" ? [edit] : [],
    );
    if (!spec || !unanswered.length || recall(spec.name)?.revision !== spec.revision) return;
    store(spec.name, { revision: spec.revision, value: spec.value, unanswered });
  }

  dispose() {
    this.listening.abort();
  }
}
