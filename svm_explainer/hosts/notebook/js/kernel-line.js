// The line from a widget's frame to the notebook's kernel, by way of widget.js.

import { newName } from "../../../live/js/address.js";
import { Refusal } from "../../../live/js/server.js";
import { write } from "../../../live/js/variables.js";

/**
 * @import { Answer } from "../../../live/js/server.js"
 *
 * @typedef {{id: string, refusal?: string, fault?: string, filename?: string}} Heading
 * @typedef {{heading: Heading, buffers: Uint8Array<ArrayBuffer>[]}} Result
 */

const PIECE = 4e6; // bytes; Jupyter's server drops the connection at a message of 10 MB
const PATIENCE = 5000; // milliseconds
const SILENCE =
  "Python has not answered yet, and may be busy with a cell. " +
  "If the kernel was restarted, run this cell again.";

export class KernelLine {
  ready = Promise.resolve();
  /** @type {Map<string, (result: Result) => void>} */
  waiting = new Map();

  /** @param {MessagePort} port */
  constructor(port) {
    this.port = port;
    port.addEventListener("message", ({ data: { result } }) => {
      if (result) this.waiting.get(result.heading.id)?.(result);
    });
  }

  /** @type {(question: object, buffers?: ArrayBuffer[], cancel?: AbortSignal) => Promise<Answer>} */
  ask(question, buffers = [], cancel) {
    const id = newName();
    this.port.postMessage({ question: { ...question, id }, buffers }, buffers);
    return new Promise((succeed, fail) => {
      const giveUp = () => {
        this.ask({ kind: "cancel", target: id });
        fail(cancel?.reason);
      };
      cancel?.addEventListener("abort", giveUp, { once: true });
      this.waiting.set(id, ({ heading: { refusal, fault, filename = null }, buffers }) => {
        this.waiting.delete(id);
        cancel?.removeEventListener("abort", giveUp);
        if (refusal) fail(new Refusal(refusal));
        else if (fault) fail(new Error(`Python failed. ${fault}`));
        else succeed({ content: buffers[0]?.buffer, filename });
      });
    });
  }

  /** @type {(path: string, body: object, cancel?: AbortSignal) => Promise<Answer>} */
  async post(path, body, cancel) {
    const [kind, page] = path.split("/");
    const isEdit = kind === "view" && !cancel;
    const timer = isEdit ? setTimeout(() => write("trouble", SILENCE), PATIENCE) : undefined;
    const { buffer } = new TextEncoder().encode(JSON.stringify(body));
    return this.ask({ kind, page }, [buffer], cancel).finally(() => clearTimeout(timer));
  }

  /** @type {(key: string, file: Blob) => Promise<void>} */
  async attach(key, file) {
    for (let start = 0; start === 0 || start < file.size; start += PIECE) {
      const piece = await file.slice(start, start + PIECE).arrayBuffer();
      await this.ask({ kind: "attach", key, start }, [piece]);
    }
  }
}
