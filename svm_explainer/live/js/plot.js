// Hands a figure to Plotly. While only places, sizes and labels change, its drawing is retouched.

import { changedSince, copy, resolve, resolveText } from "./graph.js";
import { withLead } from "./held-mark.js";
import { followKeys } from "./keyboard.js";
import { followPointer } from "./pointer.js";
import { retoucherFor, withStandIn } from "./retouch.js";
import { scales } from "./scales.js";
import { currentTrace, same, sameStyle } from "./traces.js";
import { UNSET, now, write } from "./variables.js";

/**
 * @import { App } from "./app.js"
 * @import { Live } from "./graph.js"
 * @import { Lead } from "./held-mark.js"
 * @import { Retoucher } from "./retouch.js"
 * @import { Layout, Places } from "./scales.js"
 * @import { Trace } from "./traces.js"
 *
 * @typedef {object} PlotSpec as `plot` in figures/chart.py declares and explains it
 * @property {string} key
 * @property {{data: Live<Trace>[], layout: Live<Layout>}} figure
 * @property {Live<string | number>} lit
 * @property {Record<string, Live<unknown>>} facts
 * @property {Live<[x: number[], y: number[], names: string[]]>} [handles]
 * @property {Live<Places> | null} points
 * @property {Live<Places> | null} grips
 * @property {Live<string> | null} tip
 * @property {Live<number> | null} cursor
 * @property {string | null} stroke
 * @property {string | null} slider
 * @property {string | null} zoom
 * @property {boolean} sweeps
 *
 * @typedef {{data: Trace[], layout: Layout}} Figure
 *
 * @typedef {object} Plotly the calls that we make
 * @property {(canvas: Element, data: object[], layout: object, config: object) => Promise<void>} react
 * @property {(canvas: Element) => void} purge
 */

export const CONFIG = { staticPlot: true, typesetMath: false };

export class Plot {
  spec = /** @type {PlotSpec} */ ({}); // `update` follows the constructor at once
  /** @type {Figure | undefined} as it is on the screen */
  shown;
  /** @type {(Retoucher | null)[]} one for each trace */
  retouchers = [];
  drawnAt = -1;
  revision = 0;
  visible = false;
  /** Whether Plotly is at work. */
  busy = false;
  /** Whether a full redraw is waiting for a frame of its own. */
  putOff = false;
  hasLitMarks = false;
  /** @type {() => Lead | null} the latest press says where the mark that it holds should be */
  findLead = () => null;
  /** @type {Lead | null} */
  lead = null;
  leadIsDrawn = true;

  /**
   * @param {HTMLElement} element
   * @param {App} app
   */
  constructor(element, app) {
    this.element = element;
    this.app = app;
    /** @type {HTMLElement & {data?: Trace[], on?: (event: string, listener: () => void) => void}} Plotly adds these */
    this.canvas = this.addLayer("canvas");
    this.canvas.ariaHidden = "true";
    this.cursor = this.addLayer("cursor");
    this.observer = new ResizeObserver(() => this.measure());
    this.observer.observe(element);
    this.afterDrawing = [followPointer(this), followKeys(this)];
  }

  /** @param {string} className */
  addLayer(className) {
    return this.element.appendChild(Object.assign(document.createElement("div"), { className }));
  }

  /** @param {PlotSpec} spec */
  update(spec) {
    if (spec !== this.spec) this.drawnAt = -1;
    this.spec = spec;
  }

  get axes() {
    return this.shown ? scales(this.shown.layout) : [];
  }

  /** @param {MouseEvent} event */
  pixelOf(event) {
    const box = this.element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  measure() {
    const visible = this.element.clientWidth > 0 && this.element.clientHeight > 0;
    if (visible && !this.visible) this.app.schedule();
    this.visible = visible;
    if (!visible) return;
    write(`${this.spec.key}.width`, this.element.clientWidth);
    write(`${this.spec.key}.height`, this.element.clientHeight);
  }

  updateLead() {
    const lead = this.findLead();
    this.leadIsDrawn &&= same(lead, this.lead);
    this.lead = lead;
  }

  get outdated() {
    const changed = !this.leadIsDrawn || changedSince(this.spec, this.drawnAt);
    return this.visible && !this.busy && changed;
  }

  /**
   * Draws the latest figure. One that comes while Plotly is busy is drawn straight after.
   * @param {boolean} mayRedraw whether there is time for more than retouching
   */
  async draw(mayRedraw) {
    while (this.outdated) {
      // Set first, so that a figure that fails is not tried again until it changes.
      const since = this.drawnAt;
      const marksMoved = !this.leadIsDrawn;
      [this.drawnAt, this.leadIsDrawn] = [now(), true];
      const facts = Object.entries(this.spec.facts).map(([k, fact]) => [k, resolveText(fact)]);
      const retouched = !this.putOff && this.retouch(since, marksMoved);
      this.putOff = !retouched && !mayRedraw;
      if (this.putOff) {
        this.drawnAt = since;
        return;
      }
      if (!retouched) {
        this.busy = true;
        await this.redraw().finally(() => (this.busy = false));
      }
      const { dataset } = this.canvas;
      for (const [name, fact] of facts) if (dataset[name] !== fact) dataset[name] = fact;
      this.placeCursor();
      this.lightMarks();
      for (const callback of this.afterDrawing) callback();
    }
  }

  /**
   * @param {number} since when the figure was last drawn
   * @param {boolean} marksMoved whether the lead has changed since
   * @returns {boolean} whether retouching was enough
   */
  retouch(since, marksMoved = false) {
    const { shown, canvas } = this;
    const { data, layout } = this.spec.figure;
    if (shown?.data.length !== data.length) return false;
    if (changedSince(layout, since) && !same(resolve(layout), shown.layout)) return false;
    return data.every((declared, i) => {
      const old = shown.data[i];
      if (!changedSince(declared, since) && !(marksMoved && old.mode !== "lines")) return true;
      const trace = withLead(currentTrace(declared, i), this.lead);
      if (same(trace, old)) return true;
      if (trace.type !== "scatter" || !sameStyle(trace, old)) return false;
      const axes = scales(shown.layout, true);
      const retoucher = (this.retouchers[i] ??= retoucherFor(canvas, old, trace, axes));
      retoucher?.move(trace, axes);
      shown.data[i] = trace;
      if (canvas.data) canvas.data[i] = trace;
      return Boolean(retoucher);
    });
  }

  /** @param {boolean} whole whether Plotly gets every trace itself, and no stand-ins */
  async redraw(whole = false) {
    const { spec } = this;
    const layout = resolve(spec.figure.layout);
    const data = spec.figure.data
      .map(currentTrace)
      .map((trace) => (whole ? trace : withStandIn(trace, layout)));
    [this.shown, this.retouchers] = [{ data, layout }, []];
    // Plotly would reuse a crowd's path as a marker, with the style that we gave it.
    for (const crowd of this.canvas.querySelectorAll(".scatterlayer .point[style*=will]")) {
      crowd.remove();
    }
    // Plotly alters its input, so it gets copies.
    const revised = { ...copy(layout), datarevision: ++this.revision };
    await this.app.Plotly?.react(this.canvas, data.map(copy), revised, CONFIG);
    const legend = this.canvas.querySelector(".legend .bg");
    write(`${spec.key}.legend`, Number(legend?.getAttribute("height") ?? UNSET));
    if (this.revision === 1) this.canvas.on?.("plotly_afterplot", () => this.startOver());
    // Retouching takes the stand-ins away. Where it cannot, none may be left standing.
    if (spec === this.spec && !whole && !this.retouch(-1)) await this.redraw(true);
  }

  /** Plotly draws again by itself when a font has loaded, which brings the stand-ins back. */
  startOver() {
    if (this.busy) return;
    [this.drawnAt, this.putOff] = [-1, true];
    this.app.schedule();
  }

  /** Traces whose `meta` is among the words of the spec's `lit` get the class "lit". */
  lightMarks() {
    const lit = resolve(this.spec.lit);
    if (lit === UNSET && !this.hasLitMarks) return;
    this.hasLitMarks = lit !== UNSET;
    const words = String(lit).split(" ");
    for (const { uid, meta } of this.shown?.data ?? []) {
      const group = this.canvas.querySelector(`.scatterlayer .trace${uid}`);
      group?.classList.toggle("lit", words.includes(meta ?? ""));
    }
  }

  /** The upright line that follows a slider is no trace, so moving it costs no drawing at all. */
  placeCursor() {
    this.cursor.hidden = this.spec.cursor === null;
    if (this.spec.cursor === null || !this.shown) return;
    const { t: top, b: bottom } = this.shown.layout.margin;
    const x = this.axes[0].toPixel(resolve(this.spec.cursor));
    this.cursor.style.cssText = `top:${top}px;bottom:${bottom}px;translate:${x}px`;
  }

  dispose() {
    this.observer.disconnect();
    this.visible = false;
    this.app.Plotly?.purge(this.canvas);
  }
}
