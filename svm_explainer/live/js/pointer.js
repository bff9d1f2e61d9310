// Turns mouse, pen and touch on a plot into hovers and strokes. What a stroke does is up to Python.

import { resolve } from "./graph.js";
import { HeldMark } from "./held-mark.js";
import { PointTip } from "./point-tip.js";
import { nearest, strokeScale } from "./scales.js";

/**
 * @import { Gesture } from "./gesture.js"
 * @import { Plot } from "./plot.js"
 */

const REACH = { mouse: 11, touch: 20 }; // pixels within which the pointer is on something
const WOBBLE = { mouse: 4, touch: 9 }; // pixels that a click may move and still be a click
const TRAIL_SPACING = 6; // pixels between the places that a stroke remembers
const WHEEL_PAUSE = 250; // milliseconds after which a turn of the wheel is over
const LONGEST_NOTCH = 25; // a mouse wheel reports far larger steps than a trackpad
const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];

/** @type {(plot: Plot, pixel: number[], reach: number) => boolean} */
const onGrip = ({ spec, axes }, pixel, reach) =>
  spec.grips ? nearest(resolve(spec.grips), axes, pixel, reach) >= 0 : false;

/** One press on a plot, from down to up. */
class Press {
  /** @type {Gesture | undefined} */
  gesture;
  moved = false;

  /**
   * @param {Plot} plot
   * @param {PointerEvent} event
   */
  constructor(plot, event) {
    this.plot = plot;
    this.id = event.pointerId;
    this.axes = plot.axes; // they must not change under the hand
    this.touch = event.pointerType === "touch";
    this.last = plot.pixelOf(event);
    this.trail = [this.placeOf(this.last)];
    this.slider = plot.app.slider(plot.spec.slider);
    const grabs = plot.spec.stroke && (plot.spec.sweeps || onGrip(plot, this.last, REACH.touch));
    /** Whether a finger that moves scrolls the page. */
    this.scrolls = this.touch && !grabs;
    this.details = {
      ...strokeScale(this.axes),
      reach: this.touch ? REACH.touch : REACH.mouse,
      touch: this.touch,
      shift: event.shiftKey,
      erasing: event.button === RIGHT_BUTTON || event.altKey,
    };
    this.mark = new HeldMark(plot, this.last, this.details.reach);
  }

  /** Where to draw the mark that is held, until Python has answered the release. */
  lead() {
    if (!this.gesture?.open) return null;
    const shown = /** @type {{stroke: {trail: number[][]}} | null} */ (this.gesture.shownEdit);
    return this.mark.lead(shown?.stroke.trail.at(-1));
  }

  /** @param {number[]} pixel */
  placeOf(pixel) {
    return this.axes.map((axis, i) => axis.toUnits(pixel[i]));
  }

  /** @type {(pixel: number[], held: boolean) => void} */
  extend(pixel, held) {
    const { plot, slider } = this;
    const place = this.placeOf(pixel);
    const distance = Math.hypot(pixel[0] - this.last[0], pixel[1] - this.last[1]);
    this.moved ||= distance > (this.touch ? WOBBLE.touch : WOBBLE.mouse);
    if (slider) return held ? slider.move(place[0]) : slider.settle();
    const trail = this.moved ? [...this.trail, place] : this.trail;
    if (this.moved && (distance > TRAIL_SPACING || this.trail.length === 1)) {
      [this.trail, this.last] = [trail, pixel];
    }
    if (!plot.spec.stroke || (this.moved && this.scrolls)) return;
    // A press that has not moved may yet become a drag, so only its release is sent.
    if (!this.moved && held) return;
    this.gesture ??= plot.app.begin();
    const stroke = { ...this.details, trail };
    this.gesture?.update({ operation: plot.spec.stroke, stroke }, { held });
    this.mark.pointer = pixel;
    plot.findLead = () => this.lead();
    plot.app.schedule();
    if (!held) this.markUntilAnswered(pixel);
  }

  /** @param {number[]} pixel shows that a click was taken, if its answer is slow to come */
  async markUntilAnswered([x, y]) {
    const mark = this.plot.addLayer("pending");
    mark.style.translate = `${x}px ${y}px`;
    await this.gesture?.answered;
    mark.remove();
  }
}

/**
 * A trackpad's pinch arrives as the wheel with Control. The plain wheel keeps scrolling the page.
 * @param {Plot} plot
 */
function followWheel(plot) {
  /** @type {{gesture?: Gesture, factor: number, about: number[]} | null} */
  let turn = null;
  let timer = 0;

  /** @param {WheelEvent} event */
  function zoom(event) {
    if (!plot.spec.zoom || !event.ctrlKey || !plot.shown) return;
    event.preventDefault();
    const about = plot.axes.map((axis, i) => axis.toUnits(plot.pixelOf(event)[i]));
    turn ??= { gesture: plot.app.begin(), factor: 1, about };
    turn.factor *= Math.exp(-Math.max(-LONGEST_NOTCH, Math.min(LONGEST_NOTCH, event.deltaY)) / 100);
    const edit = { operation: plot.spec.zoom, factor: turn.factor, about: turn.about };
    turn.gesture?.update(edit, { held: true });
    clearTimeout(timer);
    timer = setTimeout(() => {
      turn?.gesture?.release();
      turn = null;
    }, WHEEL_PAUSE);
  }

  plot.element.addEventListener("wheel", zoom, { passive: false });
}

/**
 * @param {Plot} plot
 * @returns {() => void} what to call when the plot has been redrawn
 */
export function followPointer(plot) {
  const { element } = plot;
  const tip = new PointTip(plot);
  /** @type {Press | null} */
  let press = null;

  element.addEventListener("pointerdown", (event) => {
    if (press || !plot.shown || event.button === MIDDLE_BUTTON) return;
    const pixel = plot.pixelOf(event);
    if (!plot.axes.every((axis, i) => axis.covers(pixel[i]))) return;
    press = new Press(plot, event);
    element.setPointerCapture(event.pointerId);
    if (!plot.spec.stroke && !plot.spec.slider) return;
    plot.app.pauseSliders();
    if (!press.scrolls) tip.hide();
    press.extend(pixel, true);
  });

  element.addEventListener("pointermove", (event) => {
    const pixel = plot.pixelOf(event);
    if (press?.id === event.pointerId) return press.extend(pixel, true);
    if (press || !plot.shown || event.pointerType === "touch") return;
    tip.hover(pixel, REACH.mouse);
    element.classList.toggle("grabbing", onGrip(plot, pixel, REACH.mouse));
  });

  element.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const [ended, pixel] = [press, plot.pixelOf(event)];
    press = null;
    ended.extend(pixel, false);
    if (ended.touch && !ended.moved) tip.tap(pixel, REACH.touch);
  });

  element.addEventListener("pointercancel", (event) => {
    if (press?.id !== event.pointerId) return;
    if (press.gesture || press.slider) press.extend(press.last, false);
    press = null;
  });

  element.addEventListener("pointerleave", (event) => event.pointerType === "touch" || tip.clear());

  // A finger that has taken hold of something must not scroll the page.
  element.addEventListener(
    "touchmove",
    (event) => press && !press.scrolls && !press.slider && event.preventDefault(),
    { passive: false },
  );

  // A click must not focus the plot, or the arrow keys would stop moving the slider.
  element.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    window.focus();
  });

  element.addEventListener("contextmenu", (event) => plot.spec.stroke && event.preventDefault());
  followWheel(plot);
  return () => tip.update();
}
