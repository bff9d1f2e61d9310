// Hands a figure to Plotly. While only places, sizes and labels change, its drawing is retouched.

import { changedSince, resolve, resolveText } from "./graph.js";
import { followKeys } from "./keyboard.js";
import { followPointer } from "./pointer.js";
import { handleOn, withStandIn } from "./retouch.js";
import { scales } from "./scales.js";
import { currentTrace } from "./traces.js";
import { now, write } from "./variables.js";

/** @type {(a: any, b: any) => boolean} */
function same(a, b) {
  if (Object.is(a, b)) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  if (a.length !== b.length) return false;
  if (a.length === undefined) return Object.keys({ ...a, ...b }).every((k) => same(a[k], b[k]));
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i]) && !same(a[i], b[i])) return false;
  return true;
}

/** @type {(figure: any) => {data: any[], layout: any}} */
const current = ({ data, layout }) => ({ data: data.map(currentTrace), layout: resolve(layout) });

/** @type {(trace: any) => any} all that retouching cannot change */
const styleOf = (trace) => ({
  ...trace,
  x: 0,
  y: 0,
  text: 0,
  marker: { ...trace.marker, size: 0 },
});

export class Plot {
  /**
   * @param {HTMLElement} element
   * @param {import("./app.js").App} app
   */
  constructor(element, app) {
    this.element = element;
    this.app = app;
    this.canvas = element.appendChild(document.createElement("div"));
    this.canvas.className = "canvas";
    this.canvas.ariaHidden = "true";
    this.cursor = element.appendChild(document.createElement("div"));
    this.cursor.className = "cursor";
    this.observer = new ResizeObserver(() => this.measure());
    this.observer.observe(element);
    this.followers = [followPointer(this), followKeys(this)];
  }

  /** @param {any} spec as `plot` in figures/chart.py declares it */
  update(spec) {
    if (spec !== this.spec) this.drawnAt = -1;
    this.spec = spec;
  }

  measure() {
    const visible = this.element.clientWidth > 0 && this.element.clientHeight > 0;
    if (visible && !this.visible) this.app.schedule();
    this.visible = visible;
    if (!visible) return;
    write(`${this.spec.key}.width`, this.element.clientWidth);
    write(`${this.spec.key}.height`, this.element.clientHeight);
  }

  get outdated() {
    return this.visible && !this.busy && changedSince(this.spec, this.drawnAt);
  }

  /**
   * Draws the latest figure. One that comes while Plotly is busy is drawn straight after.
   * @param {boolean} mayRedraw whether there is time for more than retouching
   */
  async draw(mayRedraw) {
    while (this.outdated) {
      const [time, facts] = [now(), this.spec.facts];
      const retouched = !this.putOff && this.retouch(this.drawnAt);
      this.putOff = !retouched && !mayRedraw;
      if (this.putOff) return;
      this.drawnAt = time;
      if (!retouched) {
        this.busy = true;
        await this.redraw().finally(() => (this.busy = false));
      }
      const { dataset } = this.canvas;
      for (const name in facts) dataset[name] = resolveText(facts[name]);
      this.placeCursor();
      this.lightMarks();
      for (const afterDrawing of this.followers) afterDrawing();
    }
  }

  /**
   * @param {number} since when the figure was last drawn
   * @returns {boolean} whether retouching was enough
   */
  retouch(since) {
    const { data, layout } = this.spec.figure;
    if (this.shown?.data.length !== data.length) return false;
    if (changedSince(layout, since) && !same(resolve(layout), this.shown.layout)) return false;
    return data.every((declared, i) => {
      if (!changedSince(declared, since)) return true;
      const [trace, old] = [currentTrace(declared, i), this.shown.data[i]];
      if (same(trace, old)) return true;
      if (trace.type !== "scatter" || !same(styleOf(trace), styleOf(old))) return false;
      const axes = scales(this.shown.layout, true);
      this.handles[i] ??= handleOn(this.canvas, old, trace, axes);
      this.handles[i]?.move(trace, axes);
      this.shown.data[i] = this.canvas.data[i] = trace;
      return Boolean(this.handles[i]);
    });
  }

  async redraw() {
    const { figure } = this.spec;
    [this.shown, this.handles] = [current(figure), []];
    this.shown.data = this.shown.data.map((trace) => withStandIn(trace, this.shown.layout));
    // Plotly alters its input, so it gets copies.
    const [data, layout] = [this.shown.data.map(resolve), resolve(figure.layout)];
    const config = { staticPlot: true, typesetMath: false };
    layout.datarevision = this.revision = (this.revision ?? 0) + 1;
    const { spec } = this;
    // Plotly would reuse a crowd's path as a marker, with the style that we gave it.
    for (const point of this.canvas.querySelectorAll(".scatterlayer .point[style*=will]"))
      point.remove();
    await this.app.Plotly.react(this.canvas, data, layout, config);
    if (spec === this.spec) this.retouch(-1); // takes the stand-ins away
  }

  /** Traces whose `meta` is among the words of the spec's `lit` get the class "lit". */
  lightMarks() {
    const words = String(resolve(this.spec.lit));
    if (words === "-1" && !this.hasLit) return;
    this.hasLit = words !== "-1";
    for (const { uid, meta } of this.shown.data) {
      const group = this.canvas.querySelector(`.scatterlayer .trace${uid}`);
      group?.classList.toggle("lit", words.split(" ").includes(meta));
    }
  }

  /** The upright line that follows a slider is no trace, so moving it costs no drawing at all. */
  placeCursor() {
    this.cursor.hidden = !this.spec.cursor;
    if (this.cursor.hidden) return;
    const { layout } = this.shown;
    const x = scales(layout)[0].toPixel(resolve(this.spec.cursor));
    const edges = `top:${layout.margin.t}px;bottom:${layout.margin.b}px`;
    this.cursor.style.cssText = `${edges};translate:${x}px`;
  }

  /** @param {"svg" | "png"} format */
  save(format) {
    const { data, layout } = current(this.spec.figure);
    layout.paper_bgcolor = resolve(this.spec.background);
    // The file is shown without the page's own font. Another is wider, so the legend gets a row.
    layout.font.family = "Arial, Helvetica, sans-serif";
    const row = 2 * layout.font.size;
    layout.height += row;
    layout.margin.t += row;
    const size = { width: layout.width, height: layout.height, scale: format === "png" ? 3 : 1 };
    return this.app.Plotly.downloadImage({ data, layout }, { format, filename: "svm", ...size });
  }

  dispose() {
    this.observer.disconnect();
    this.visible = false;
    this.app.Plotly?.purge(this.canvas);
  }
}
