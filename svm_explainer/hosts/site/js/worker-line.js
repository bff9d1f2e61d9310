// The line to the Python in this tab's own worker.

import { Refusal } from "../../../live/js/server.js";

/**
 * @import { Answer } from "../../../live/js/server.js"
 *
 * @typedef {{assets: string, python: string, page: string}} Start where the files are
 * @typedef {{id: number, path: string, body: string | ArrayBuffer, wanted?: string}} Question a
 *   request and its path, or a file and its key
 * @typedef {{id: number, refusal?: string, fault?: string} & Partial<Answer>} Result
 */

export const START = 0; // the id of the worker's first result

export class WorkerLine {
  /** @type {Map<number, (result: Result) => void>} */
  waiting = new Map();
  lastId = START;
  isReady = false;
  /** @type {Worker | undefined} */
  worker;

  constructor() {
    this.ready = this.resultOf(START).then(() => void (this.isReady = true));
  }

  /** @param {Start} start */
  start(start) {
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }) => this.waiting.get(data.id)?.(data);
    this.worker.onerror = ({ message }) => {
      for (const [id, end] of this.waiting) end({ id, fault: message ?? "It did not load." });
    };
    this.worker.postMessage(start);
  }

  /** @type {(id: number, cancel?: AbortSignal) => Promise<Answer>} */
  resultOf(id, cancel) {
    return new Promise((succeed, fail) => {
      cancel?.addEventListener("abort", () => fail(cancel.reason), { once: true });
      this.waiting.set(id, ({ refusal, fault, content = new ArrayBuffer(), filename = null }) => {
        this.waiting.delete(id);
        if (refusal) fail(new Refusal(refusal));
        else if (fault) fail(new Error(`Python failed. ${fault}`));
        else succeed({ content, filename });
      });
    });
  }

  /** @type {(key: string, file: Blob) => Promise<unknown>} */
  async attach(key, file) {
    const [body, id] = [await file.arrayBuffer(), ++this.lastId];
    this.worker?.postMessage({ id, path: key, body }, [body]);
    return this.resultOf(id);
  }

  /**
   * A busy worker reads no messages, and shared memory needs headers that static hosts do not
   * send. But the worker can see whether a blob's address still works, so revoking one cancels.
   * @type {(path: string, body: object, cancel?: AbortSignal) => Promise<Answer>}
   */
  async post(path, body, cancel) {
    const id = ++this.lastId;
    const wanted = cancel && URL.createObjectURL(new Blob(["yes"]));
    this.worker?.postMessage({ id, path, body: JSON.stringify(body), wanted });
    try {
      return await this.resultOf(id, cancel);
    } finally {
      if (wanted) URL.revokeObjectURL(wanted);
    }
  }
}
