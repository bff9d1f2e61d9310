// Shows the latest view, and shows it again whenever a variable changes.

import { ACTIONS } from "./actions.js";
import { patchChildren } from "./dom.js";
import { resolve } from "./graph.js";
import { Latch, restoreLatches } from "./latch.js";
import { Markup } from "./markup.js";
import { Plot } from "./plot.js";
import { Session } from "./session.js";
import { Slider } from "./slider.js";
import { Timer } from "./timer.js";
import { followTips } from "./tooltip.js";
import { now, onChange, write } from "./variables.js";

const WIDGETS = { plot: Plot, slider: Slider, timer: Timer, latch: Latch, markup: Markup };

export class App {
  /** @param {import("./server.js").Server | null} server */
  constructor(server) {
    this.session = new Session(server, (reply) => this.show(reply));
    this.root = Object.assign(document.createElement("div"), { className: "svm-root" });
    /** @type {Map<HTMLElement, Plot | Slider>} */
    this.widgets = new Map();
    /** @type {() => void} tells the host that the address now names another page */
    this.onNavigate = () => {};
    restoreLatches();
    followTips(this.root);
    onChange(() => this.schedule());
    document.addEventListener(
      "keydown",
      (event) => this.reply && this.act(resolve(this.reply.keys), event),
    );
    // The style sheet gives the text colour a transition, just so that a new theme fires this.
    this.root.addEventListener("transitionend", () => this.readTheme());
  }

  /** @param {HTMLElement} parent */
  attach(parent) {
    if (this.root.parentNode !== parent) parent.append(this.root);
    this.readTheme();
  }

  readTheme() {
    write("dark", parseInt(getComputedStyle(this.root).color.slice(4)) > 128 ? 1 : -1);
  }

  /** @param {any} reply */
  show(reply) {
    this.reply = reply;
    for (const [name, value] of Object.entries(reply.flags)) {
      document.documentElement.toggleAttribute(`data-svm-${name}`, value);
      write(name, value ? 1 : -1);
    }
    this.schedule();
    if (!this.settled || this.drawnEarly) return;
    // The answer to a click is the only one that will come, so it need not wait for the frame.
    this.drawnEarly = true;
    this.render(true);
  }

  /** Empties the view, so that one page's figures never stand under another's name. */
  clear() {
    this.reply = null;
    this.root.replaceChildren();
  }

  schedule() {
    if (this.scheduled) return;
    this.scheduled = true;
    requestAnimationFrame(() => {
      const frameIsFull = this.drawnEarly;
      try {
        if (this.reply && !frameIsFull) this.render();
      } finally {
        this.scheduled = this.drawnEarly = false;
      }
      if (frameIsFull) this.schedule();
    });
  }

  /** @param {boolean} remeasure costs a layout, but spares the plots a drawing at their old size */
  render(remeasure = false) {
    // Sliders and new plots set variables as they are patched, which calls for one more pass.
    for (let pass = 0, before = -1; pass < 3 && before !== now(); pass++) {
      before = now();
      patchChildren(this.root, [this.reply.view], this);
      for (const [element, widget] of this.widgets) {
        if (!this.root.contains(element)) {
          this.widgets.delete(element);
          widget.dispose();
        } else if (widget instanceof Plot && (remeasure || !widget.shown)) widget.measure();
      }
    }
    if (this.Plotly) this.draw();
  }

  /** A full redraw fills a frame, so it waits for one in which no other plot has news to show. */
  draw() {
    let [shown, waiting] = [false, false];
    for (const element of this.root.querySelectorAll(".plot")) {
      const plot = this.widgets.get(element);
      if (!plot.outdated) continue;
      plot.draw(!shown || (plot.putOff && !waiting));
      waiting ||= plot.putOff || plot.busy;
      shown = true;
    }
    if (waiting) queueMicrotask(() => this.schedule());
  }

  get settled() {
    return this.session.queue.length === 0;
  }

  /** @type {(kind: "plot" | "slider", element: any) => Plot | Slider} */
  widget(kind, element) {
    const widget = new WIDGETS[kind](element, this);
    this.widgets.set(element, widget);
    return widget;
  }

  /** @type {(name: string) => Slider | undefined} */
  slider(name) {
    return [...this.widgets.values()].find((widget) => name && widget.spec.name === name);
  }

  /** @type {(key: string) => Plot | undefined} */
  plot(key) {
    return [...this.widgets.values()].find((widget) => widget.spec.key === key);
  }

  pauseAll() {
    for (const widget of this.widgets.values()) widget.pause?.();
  }

  /** @type {(action: any, event: Event) => void} */
  act(action, event) {
    ACTIONS[action.do](this, action, event);
  }
}
