// Previews the picture that ui/picture/ declares, and saves it as SVG or PNG.

import { reportFailure } from "./failure.js";
import { drawSheet } from "./picture-sheet.js";
import { saveFile } from "./save-file.js";

/**
 * @import { App } from "./app.js"
 * @import { Drawing, PictureSpec } from "./picture-sheet.js"
 */

const QUIET_TIME = 120; // milliseconds without a change, so that a drag never waits for a preview

/** @type {(drawing: Drawing) => string} */
const addressOf = ({ svg }) => `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;

/** @type {(drawing: Drawing) => Promise<Blob>} */
async function toPng(drawing) {
  const image = Object.assign(new Image(), { src: addressOf(drawing) });
  await image.decode();
  const [width, height] = drawing.dots;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return new Promise((done, fail) =>
    canvas.toBlob((png) => (png ? done(png) : fail(new Error("The PNG could not be made.")))),
  );
}

export class Picture {
  spec = /** @type {PictureSpec} */ ({}); // `update` follows the constructor at once
  timer = 0;
  /** Counts the changes, so that a slow drawing never replaces a newer one. */
  revision = 0;

  /**
   * @param {HTMLElement} element
   * @param {App} app
   */
  constructor(element, app) {
    this.element = element;
    this.app = app;
    this.image = Object.assign(new Image(), { alt: "A preview of the picture" });
  }

  /** @param {PictureSpec} spec */
  update(spec) {
    this.spec = spec;
    this.revision++;
    this.element.dataset.outdated = "";
    this.previewSoon();
  }

  previewSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.preview().catch(reportFailure), QUIET_TIME);
  }

  async preview() {
    const { revision, app } = this;
    if (!app.Plotly) return this.previewSoon();
    const drawing = await drawSheet(this.spec, app.Plotly);
    if (revision !== this.revision) return;
    this.image.src = addressOf(drawing);
    this.element.replaceChildren(this.image);
    delete this.element.dataset.outdated;
  }

  /** @param {"svg" | "png"} format */
  async save(format) {
    if (!this.app.Plotly) return;
    const drawing = await drawSheet(this.spec, this.app.Plotly);
    const file =
      format === "png" ? await toPng(drawing) : new Blob([drawing.svg], { type: "image/svg+xml" });
    saveFile(`${drawing.name}.${format}`, file);
  }

  dispose() {
    clearTimeout(this.timer);
  }
}
