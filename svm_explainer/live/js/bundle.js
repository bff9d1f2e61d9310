// Takes many files at once, or pasted text, and adds them to one file that the tab keeps.
//
// In that file each one follows a line of JSON with its name and its size in bytes.

import { keepFile, newKey, recallFile } from "./attachments.js";
import { reportFailure } from "./failure.js";

/**
 * @import { App } from "./app.js"
 * @import { Edit } from "./messages.js"
 *
 * @typedef {object} BundleSpec
 * @property {Edit} edit gets the new bundle's key as `file`, its `size`, and the `count` added
 * @property {string} earlier the key of the bundle to add to, if there is one
 * @property {number} mostBytes a larger bundle is not kept, so the edit must refuse it
 * @property {number} mostFiles likewise
 * @property {{from: string, name: string, label: string} | null} pasted makes this a button that
 *   takes the text of a box
 */

/** @type {(file: File, content: Blob) => BlobPart[]} */
const entry = (file, content) => [
  `${JSON.stringify([file.webkitRelativePath || file.name, content.size])}\n`,
  content,
];

/** @param {File} file is taken as empty if it cannot be read, as a dropped folder cannot */
const contentOf = async (file) => new Blob([await file.arrayBuffer().catch(() => "")]);

export class Bundle {
  /** @type {BundleSpec | undefined} */
  spec;

  /**
   * @param {HTMLElement} element a file input, or a button
   * @param {App} app
   */
  constructor(element, app) {
    this.element = element;
    this.app = app;
    const event = element instanceof HTMLInputElement ? "change" : "click";
    element.addEventListener(event, () => this.send().catch(reportFailure));
  }

  /** @param {BundleSpec} spec */
  update(spec) {
    this.spec = spec;
    if (spec.pasted) this.element.textContent = spec.pasted.label;
  }

  async send() {
    if (!this.spec) return;
    const { edit, earlier, mostBytes, mostFiles, pasted } = this.spec;
    const field = /** @type {HTMLInputElement} */ (
      pasted ? this.app.root.querySelector(pasted.from) : this.element
    );
    if (pasted && !field.value.trim()) return field.focus();
    const files = pasted ? [new File([field.value], pasted.name)] : [...(field.files ?? [])];
    field.value = ""; // so that the same files can be chosen again
    if (!files.length) return;
    const [key, before] = [newKey(), (earlier && (await recallFile(earlier))) || new Blob()];
    const unread = files.flatMap((file) => entry(file, file));
    const { size } = new Blob([before, ...unread]);
    if (size <= mostBytes && files.length <= mostFiles) {
      const entries = files.map(async (file) => entry(file, await contentOf(file)));
      await keepFile(key, new Blob([before, ...(await Promise.all(entries)).flat()]));
    }
    await this.app.submit({ ...edit, file: key, size, count: files.length });
  }

  dispose() {}
}
