// A range input that reports while it is held, and can play by itself.

import { format } from "./format.js";
import { UNSET, read, write } from "./variables.js";

/**
 * @import { App } from "./app.js"
 * @import { Gesture } from "./gesture.js"
 *
 * @typedef {object} SliderSpec as `slider` in ui/slider.py declares it
 * @property {string} name
 * @property {number} value
 * @property {[number, number]} range
 * @property {boolean} log
 * @property {boolean} whole
 * @property {[number, number] | false} local where the view already holds the answer
 * @property {number} seconds
 * @property {boolean} provisional whether Python is still working out the range
 */

export const KEY_PAUSE = 250; // milliseconds after which a run of key presses is one finished move
const STILL_FRAME = 700; // milliseconds between the pictures of a sweep, with reduced motion
const STEPS_ON_SCALE = 50;
/** @type {Record<string, number>} */
const ARROW_STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

export class Slider {
  spec = /** @type {SliderSpec} */ ({}); // `update` follows the constructor at once
  /** @type {number[]} */
  range = [];
  /** @type {Gesture | undefined} */
  gesture;
  gripped = false;
  sweep = 0; // while it plays, the request for the next frame
  timer = 0;

  /**
   * @param {HTMLInputElement} input
   * @param {App} app
   */
  constructor(input, app) {
    this.input = input;
    this.app = app;
    input.type = "range";
    input.addEventListener("input", () => {
      this.pause();
      this.move(this.fromPosition(input.valueAsNumber));
    });
    input.addEventListener("keydown", (event) => this.pressKey(event));
    input.addEventListener("pointerdown", () => (this.gripped = true));
    input.addEventListener("change", () => this.settleSoon());
    for (const type of ["pointerup", "pointercancel"]) {
      input.addEventListener(type, () => {
        this.gripped = false;
        this.settle();
      });
    }
  }

  /** @param {SliderSpec} spec */
  update(spec) {
    const isNew = !this.range.length;
    this.spec = spec;
    // The scale must not change under the hand, nor while Python is still working it out.
    const oldWillDo =
      spec.provisional && this.range[0] <= spec.value && spec.value <= this.range[1];
    if (!(this.gripped || this.sweep || oldWillDo)) this.range = spec.range;
    // An exported page has no Python to take the value over, so there it stays where it was put.
    const inUsersHands = this.app.session ? this.gesture?.open : !isNew;
    if (!inUsersHands) write(spec.name, spec.value);
    const [min, max] = this.ends.map(String);
    for (const [name, value] of Object.entries({ min, max, step: spec.whole ? "1" : "any" })) {
      if (this.input.getAttribute(name) !== value) this.input.setAttribute(name, value);
    }
    if (!this.gripped) this.input.value = String(this.toPosition(this.value));
    this.input.ariaValueText = format(this.value, "");
  }

  get value() {
    return Number(read(this.spec.name).value);
  }

  /** The positions of the two ends of the scale. */
  get ends() {
    return this.range.map((end) => this.toPosition(end));
  }

  /** @param {number} value */
  toPosition(value) {
    return this.spec.log ? Math.log10(value) : value;
  }

  /** @param {number} position */
  fromPosition(position) {
    return this.spec.log ? 10 ** position : position;
  }

  /** @param {KeyboardEvent} event browsers disagree on how far an arrow moves a smooth slider */
  pressKey(event) {
    if (!(event.key in ARROW_STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.pause();
    this.nudge(ARROW_STEPS[event.key]);
    this.settleSoon();
  }

  /** @param {number} wanted */
  move(wanted, { exactly = false } = {}) {
    if (this.input.closest("[inert], :disabled") || !Number.isFinite(wanted)) return;
    const { name, whole, local } = this.spec;
    const tidy = whole ? Math.round(wanted) : exactly ? wanted : Number(wanted.toPrecision(4));
    const value = Math.min(Math.max(tidy, this.range[0]), this.range[1]);
    clearTimeout(this.timer);
    if (value === this.value) return;
    if (!this.gesture?.held) this.gesture = this.app.begin(this);
    write(name, value);
    // Where the view already holds the answer, Python hears only of the release.
    const send = !(local && local[0] <= value && value <= local[1]);
    this.gesture?.update({ operation: "assign", name, value }, { held: true, send });
  }

  /** @param {number} steps */
  nudge(steps) {
    const [from, to] = this.ends;
    const step = this.spec.whole ? 1 : (to - from) / STEPS_ON_SCALE;
    this.move(this.fromPosition(this.toPosition(this.value) + steps * step));
  }

  /** Ends the gesture, unless the slider is playing. */
  settle() {
    clearTimeout(this.timer);
    if (!this.sweep) this.gesture?.release();
  }

  settleSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle(), KEY_PAUSE);
  }

  playOrPause() {
    if (this.sweep) return this.pause();
    const [from, to] = this.ends;
    const start = this.value >= this.range[1] ? from : this.toPosition(this.value);
    const began = performance.now();
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const advance = () => {
      const elapsed = performance.now() - began;
      const time = still ? elapsed - (elapsed % STILL_FRAME) : elapsed;
      const position = start + ((to - from) * time) / (1000 * this.spec.seconds);
      this.sweep = requestAnimationFrame(advance);
      this.move(this.fromPosition(position));
      if (position >= to) this.pause();
    };
    write(`${this.spec.name}.playing`, 1);
    advance();
  }

  pause() {
    if (!this.sweep) return;
    cancelAnimationFrame(this.sweep);
    this.sweep = 0;
    write(`${this.spec.name}.playing`, UNSET);
    this.settle();
  }

  /** The next view sets its value, even if Python has yet to answer its latest move. */
  letGo() {
    this.gesture = undefined;
  }

  dispose() {
    this.pause();
    this.settle();
  }
}
