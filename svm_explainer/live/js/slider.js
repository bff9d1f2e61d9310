// A range input that reports while it is held, and can play by itself.

import { format } from "./format.js";
import { read, write } from "./variables.js";

const KEY_PAUSE = 250; // milliseconds after which a run of key presses is one finished move
const STILL_FRAME = 700; // milliseconds between the pictures of a sweep, with reduced motion

export class Slider {
  /**
   * @param {HTMLInputElement} input
   * @param {import("./app.js").App} app
   */
  constructor(input, app) {
    this.input = input;
    this.app = app;
    input.type = "range";
    input.addEventListener("input", () => {
      this.pause();
      this.move(this.fromPosition(input.valueAsNumber));
    });
    input.addEventListener("pointerdown", () => (this.gripped = true));
    input.addEventListener("change", () => this.settleSoon());
    for (const type of ["pointerup", "pointercancel"]) {
      input.addEventListener(type, () => {
        this.gripped = false;
        this.settle();
      });
    }
  }

  /** @param {any} spec as `slider` in ui/slider.py declares it */
  update(spec) {
    this.spec = spec;
    // The scale must not change under the hand, nor while Python is still working it out.
    const guess = spec.provisional && this.range?.[0] <= spec.value && spec.value <= this.range[1];
    if (!this.range || !(this.gripped || this.sweep || guess)) this.range = spec.range;
    if (!this.gesture?.open) write(spec.name, spec.value);
    const [min, max] = this.range.map((end) => String(this.toPosition(end)));
    const position = { min, max, step: spec.whole ? "1" : "any" };
    for (const key in position)
      if (this.input[key] !== position[key]) this.input[key] = position[key];
    if (!this.gripped) this.input.value = String(this.toPosition(this.value));
    this.input.ariaValueText = format(this.value, "");
  }

  get value() {
    return read(this.spec.name).value;
  }

  /** @param {number} value */
  toPosition(value) {
    return this.spec.log ? Math.log10(value) : value;
  }

  /** @param {number} position */
  fromPosition(position) {
    return this.spec.log ? 10 ** position : position;
  }

  /** @param {number} wanted */
  move(wanted, exactly = false) {
    if (this.input.closest("[inert], :disabled") || !Number.isFinite(wanted)) return;
    const { name, whole, local } = this.spec;
    const tidy = whole ? Math.round(wanted) : exactly ? wanted : Number(wanted.toPrecision(4));
    const value = Math.min(Math.max(tidy, this.range[0]), this.range[1]);
    clearTimeout(this.timer);
    if (value === this.value) return;
    if (!this.gesture?.held) this.gesture = this.app.session.begin();
    write(name, value);
    // Where the view already holds the answer, Python hears only of the release.
    const send = !(local && local[0] <= value && value <= local[1]);
    this.gesture.update({ operation: "assign", name, value }, { held: true, send });
  }

  /** @param {number} steps each a whole number, or a fiftieth of the scale */
  nudge(steps) {
    const [from, to] = this.range.map((end) => this.toPosition(end));
    const step = this.spec.whole ? 1 : (to - from) / 50;
    this.move(this.fromPosition(this.toPosition(this.value) + steps * step));
  }

  settle() {
    clearTimeout(this.timer);
    if (!this.sweep) this.gesture?.release();
  }

  settleSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle(), KEY_PAUSE);
  }

  play() {
    const [from, to] = this.range.map((end) => this.toPosition(end));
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
    write(`${this.spec.name}.playing`, -1);
    this.settle();
  }

  dispose() {
    this.pause();
    this.settle();
  }
}
