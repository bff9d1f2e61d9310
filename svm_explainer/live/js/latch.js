// A variable that becomes 1 once a condition has held, and then stays 1.

import { resolve } from "./graph.js";
import { write } from "./variables.js";

/** @typedef {{name: string, when: import("./graph.js").Live<boolean>, lasting: boolean}} LatchSpec */

const STORAGE_PREFIX = "svm-explainer.latch.";

/** Sets the variables of the lasting latches that closed on an earlier visit. */
export function restoreLatches() {
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(STORAGE_PREFIX)) write(key.slice(STORAGE_PREFIX.length), 1);
    }
  } catch {
    // A browser may deny storage to an embedded page. Latches then last only for this visit.
  }
}

export class Latch {
  started = false;
  closed = false;

  /** @param {LatchSpec} spec */
  update(spec) {
    if (!this.started && !spec.lasting) write(spec.name, -1);
    this.started = true;
    // The condition may read a slider that comes later in the view, and has yet to set its value.
    queueMicrotask(() => this.check(spec));
  }

  /** @param {LatchSpec} spec */
  check(spec) {
    if (this.closed || !resolve(spec.when)) return;
    this.closed = true;
    write(spec.name, 1);
    try {
      if (spec.lasting) localStorage.setItem(STORAGE_PREFIX + spec.name, "1");
    } catch {
      // As above.
    }
  }

  dispose() {}
}
