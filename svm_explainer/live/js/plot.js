// Hands a figure to Plotly, by the cheapest call that gives the right picture.

import { resolve } from "./graph.js";
import { followPointer } from "./pointer.js";
import { write } from "./variables.js";

// Plotly.animate redraws single traces in half the time of Plotly.react, but only these parts.
const ANIMATED = new Set(["x", "y", "text", "marker"]);
const AT_ONCE = {
  mode: "immediate",
  transition: { duration: 0 },
  frame: { duration: 0, redraw: false },
};

/** @type {(a: any, b: any) => boolean} */
function same(a, b) {
  if (Object.is(a, b)) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object" || a.length !== b.length)
    return false;
  if (a.length !== undefined) return a.every((item, i) => same(item, b[i]));
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}

/** @param {any} figure */
function current(figure) {
  const { data, layout } = resolve(figure);
  for (const trace of data) {
    // Plotly drops a trace without points, and animate could not bring it back.
    for (const axis of ["x", "y"]) if (axis in trace && !trace[axis]?.length) trace[axis] = [NaN];
  }
  return { data, layout };
}

/**
 * Returns the parts of each trace that differ, or null if Plotly.animate cannot make the change.
 * @type {(before: any, after: any) => Map<number, Record<string, any>> | null}
 */
function smallChanges(before, after) {
  if (before?.data.length !== after.data.length || !same(before.layout, after.layout)) return null;
  const changes = new Map();
  for (const [i, trace] of after.data.entries()) {
    const old = before.data[i];
    const parts = Object.keys({ ...old, ...trace }).filter((key) => !same(old[key], trace[key]));
    if (!parts.length) continue;
    const sameMarkerKeys = same(Object.keys(old.marker ?? {}), Object.keys(trace.marker ?? {}));
    if (trace.type !== "scatter" || !sameMarkerKeys) return null;
    if (!parts.every((key) => ANIMATED.has(key) && key in trace)) return null;
    changes.set(i, Object.fromEntries(parts.map((key) => [key, trace[key]])));
  }
  return changes;
}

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
    this.observer = new ResizeObserver(() => this.measure());
    this.observer.observe(element);
    this.afterDrawing = followPointer(this);
  }

  /** @param {any} spec as `plot` in figures/chart.py declares it */
  update(spec) {
    this.spec = spec;
  }

  measure() {
    this.visible = this.element.clientWidth > 0 && this.element.clientHeight > 0;
    if (!this.visible) return;
    write(`${this.spec.key}.width`, this.element.clientWidth);
    write(`${this.spec.key}.height`, this.element.clientHeight);
    this.app.schedule();
  }

  /** Draws the latest figure. One that comes while Plotly is busy is drawn straight after. */
  async draw() {
    this.outdated = true;
    if (this.drawing) return;
    this.drawing = true;
    try {
      while (this.outdated && this.visible) {
        this.outdated = false;
        const facts = resolve(this.spec.facts);
        await this.show(current(this.spec.figure));
        for (const name in facts) {
          if (this.canvas.dataset[name] !== String(facts[name]))
            this.canvas.dataset[name] = facts[name];
        }
        this.afterDrawing();
      }
    } finally {
      this.drawing = false;
    }
  }

  /** @param {any} figure */
  async show(figure) {
    const { Plotly } = this.app;
    const changes = smallChanges(this.shown, figure);
    this.shown = figure;
    if (!changes) {
      const config = {
        staticPlot: !this.spec.interactive,
        displayModeBar: false,
        typesetMath: false,
      };
      await Plotly.react(this.canvas, { ...current(this.spec.figure), config }); // it alters its input
    } else if (changes.size) {
      // Plotly draws right after this event, whereas its promise waits for one more frame.
      const drawn = new Promise((done) => this.canvas.once("plotly_transitioning", done));
      const frame = { data: [...changes.values()], traces: [...changes.keys()] };
      const finished = Plotly.animate(this.canvas, frame, AT_ONCE).catch(() => {}); // if overtaken
      await Promise.race([drawn, finished]);
    }
  }

  /** @param {"svg" | "png"} format */
  save(format) {
    const { data, layout } = current(this.spec.figure);
    layout.paper_bgcolor = resolve(this.spec.background);
    const options = { format, filename: "svm", width: layout.width, height: layout.height };
    return this.app.Plotly.downloadImage(
      { data, layout },
      { ...options, scale: format === "png" ? 3 : 1 },
    );
  }

  dispose() {
    this.observer.disconnect();
    this.visible = false;
    this.app.Plotly?.purge(this.canvas);
  }
}
