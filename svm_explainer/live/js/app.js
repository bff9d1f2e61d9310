// Shows the latest view, and shows it again whenever a variable changes.

import { carryOut } from "./actions.js";
import { dropOldFiles } from "./attachments.js";
import { Bundle } from "./bundle.js";
import { patchChildren } from "./dom.js";
import { dismissFailure, reportFailure } from "./failure.js";
import { resolve } from "./graph.js";
import { letGoOfRemoved } from "./hover.js";
import { Latch, restoreLatches } from "./latch.js";
import { Markup } from "./markup.js";
import { Memory } from "./memory.js";
import { Picture } from "./picture.js";
import { Plot } from "./plot.js";
import { Server } from "./server.js";
import { Session } from "./session.js";
import { ShareTarget } from "./share-target.js";
import { Slider } from "./slider.js";
import { Timer } from "./timer.js";
import { followTips } from "./tooltip.js";
import { UNSET, now, onChange, write } from "./variables.js";

/**
 * @import { Action } from "./actions.js"
 * @import { Edit, Reply } from "./messages.js"
 * @import { Plotly } from "./plot.js"
 * @import { Line } from "./server.js"
 * @import { Preview } from "./session.js"
 * @import { Tab } from "./tab.js"
 * @import { Direction } from "./undo.js"
 *
 * @typedef {{update(spec: unknown): void, dispose(): void}} Widget an element with its own script
 */

/** @type {Record<string, (element: HTMLElement, app: App) => Widget>} */
const WIDGETS = {
  plot: (element, app) => new Plot(element, app),
  slider: (element, app) => new Slider(/** @type {HTMLInputElement} */ (element), app),
  picture: (element, app) => new Picture(element, app),
  markup: (element) => new Markup(element),
  timer: () => new Timer(),
  latch: () => new Latch(),
  memory: (_, app) => new Memory(app),
  bundle: (element, app) => new Bundle(element, app),
};
const MOST_PASSES = 3;

export class App {
  root = Object.assign(document.createElement("div"), { className: "svm-root" });
  /** @type {Map<Element, Widget>} */
  widgets = new Map();
  /** @type {Session | undefined} an exported page has none */
  session;
  /** @type {Plotly | undefined} it may come after the first view */
  Plotly;
  /** @type {Reply | undefined} */
  reply;
  /** Tells the host that the address now names another page. */
  onNavigate = () => {};
  scheduled = false;
  drawnEarly = false;

  constructor() {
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

  /**
   * Starts the session, which then follows the browser's Back and Forward.
   * @param {Line} line
   * @param {Tab} tab
   * @param {() => string} pageInAddress
   * @param {Preview} [preview]
   */
  connect(line, tab, pageInAddress, preview) {
    const show = (/** @type {Reply} */ reply) => this.show(reply);
    const server = new Server(line, new ShareTarget(() => this.session?.submit(null)));
    this.session = new Session(server, tab, pageInAddress(), show, preview);
    dropOldFiles();
    addEventListener("popstate", () => {
      this.pauseSliders();
      this.session?.followAddress(pageInAddress());
    });
    // A page that the browser has kept frozen knows nothing of what the tab has done since.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  /** @param {string} src */
  async loadPlotly(src) {
    const script = Object.assign(document.createElement("script"), { src });
    await new Promise((done) => {
      script.onload = script.onerror = done;
      document.head.append(script);
    });
    this.Plotly = Reflect.get(window, "Plotly"); // st.plotly_chart would replace the global
    if (this.Plotly) this.schedule();
    else reportFailure(new Error("plotly.js did not load."));
  }

  /** @param {HTMLElement} parent */
  attach(parent) {
    if (this.root.parentNode !== parent) parent.append(this.root);
    this.readTheme();
  }

  readTheme() {
    const redOfText = parseInt(getComputedStyle(this.root).color.slice("rgb(".length));
    write("dark", redOfText > 128 ? 1 : UNSET);
  }

  /** @param {Reply} reply */
  show(reply) {
    if (reply.flags.present && !this.reply?.flags.present) this.scrollToTop();
    this.reply = reply;
    for (const [name, value] of Object.entries(reply.flags)) {
      document.documentElement.toggleAttribute(`data-svm-${name}`, value);
      write(name, value ? 1 : UNSET);
    }
    this.schedule();
    if (!this.settled || this.drawnEarly) return;
    // The answer to a click is the only one that will come, so it need not wait for the frame.
    this.drawnEarly = true;
    this.render(true);
  }

  /** Any element around the view may be the one that the host scrolls. */
  scrollToTop() {
    /** @type {Element | null} */
    let element = this.root.firstElementChild;
    for (; element; element = element.parentElement) element.scrollTop = 0;
  }

  schedule() {
    if (this.scheduled) return;
    this.scheduled = true;
    requestAnimationFrame(() => {
      const frameIsFull = this.drawnEarly;
      try {
        if (!frameIsFull) this.render();
      } finally {
        this.scheduled = this.drawnEarly = false;
      }
      if (frameIsFull) this.schedule();
    });
  }

  /** @param {boolean} remeasure costs a layout, but spares the plots a drawing at their old size */
  render(remeasure = false) {
    if (!this.reply?.view) return;
    // Sliders and new plots set variables as they are patched, which calls for one more pass.
    for (let pass = 0, before = -1; pass < MOST_PASSES && before !== now(); pass++) {
      before = now();
      patchChildren(this.root, [this.reply.view], this);
      letGoOfRemoved();
      for (const [element, widget] of this.widgets) {
        if (!this.root.contains(element)) {
          this.widgets.delete(element);
          widget.dispose();
        } else if (widget instanceof Plot && (remeasure || !widget.shown)) widget.measure();
      }
    }
    if (this.Plotly) this.drawPlots();
  }

  /** A full redraw fills a frame, so it waits for one in which no other plot has news to show. */
  drawPlots() {
    let [shown, waiting] = [false, false];
    for (const element of this.root.querySelectorAll(".plot")) {
      const plot = this.widgets.get(element);
      if (!(plot instanceof Plot)) continue;
      plot.updateLead();
      if (!plot.outdated) continue;
      plot.draw(!shown || (plot.putOff && !waiting)).catch(reportFailure);
      waiting ||= plot.putOff || plot.busy;
      shown = true;
    }
    if (waiting) queueMicrotask(() => this.schedule());
  }

  /** Whether Python has answered every edit. */
  get settled() {
    return !this.session?.queue.length;
  }

  /** @type {(kind: string, element: Element) => Widget} */
  createWidget(kind, element) {
    const widget = WIDGETS[kind](/** @type {HTMLElement} */ (element), this);
    this.widgets.set(element, widget);
    return widget;
  }

  get sliders() {
    return [...this.widgets.values()].filter((widget) => widget instanceof Slider);
  }

  /** @param {string | null} name */
  slider(name) {
    return this.sliders.find(({ spec }) => spec.name === name);
  }

  /** @param {string} key */
  plot(key) {
    const plots = [...this.widgets.values()].filter((widget) => widget instanceof Plot);
    return plots.find(({ spec }) => spec.key === key);
  }

  /** @param {Slider} [except] */
  pauseSliders(except) {
    for (const slider of this.sliders) if (slider !== except) slider.pause();
  }

  /**
   * Starts a gesture. A slider that plays stops for it, or its next frame would undo it.
   * @param {Slider} [slider] the one that makes the gesture
   */
  begin(slider) {
    dismissFailure();
    this.pauseSliders(slider);
    return this.session?.begin();
  }

  /** @param {Edit | Direction} edit */
  async submit(edit) {
    const gesture = this.begin();
    gesture?.update(edit);
    await gesture?.answered;
  }

  /** @type {(page: string, address: string, edit: Edit | null) => void} */
  go(page, address, edit) {
    const leaving = page !== this.session?.place.page;
    dismissFailure();
    this.pauseSliders();
    this.session?.go(page, address, edit);
    this.scrollToTop();
    if (leaving) this.onNavigate();
  }

  /** @type {(action: Action, event: Event) => Promise<void>} */
  async act(action, event) {
    try {
      await carryOut(this, action, event);
    } catch (error) {
      reportFailure(error);
    }
  }
}
