// Turns mouse, pen and touch on a plot into hovers and strokes. What a stroke does is up to Python.

import { resolve } from "./graph.js";
import { scales } from "./scales.js";
import { read, write } from "./variables.js";

const REACH = { mouse: 11, touch: 20 }; // pixels within which the pointer is on something
const WOBBLE = { mouse: 4, touch: 9 }; // pixels that a click may move and still be a click
const TRAIL_SPACING = 6; // pixels between the places that a stroke remembers
const WHEEL_PAUSE = 250; // milliseconds after which a turn of the wheel is over

/**
 * @param {any} places x, y (or null, to go by x alone) and perhaps the point that each belongs to
 * @param {any[]} axes
 * @param {number[]} pixel
 * @param {number} reach
 * @returns {number} the index of the nearest place within reach, or −1
 */
function nearest(places, axes, [px, py], reach) {
  const [xs, ys, owners] = resolve(places) ?? [[]];
  let best = -1;
  for (let i = 0; i < xs.length; i++) {
    const distance = Math.hypot(axes[0].toPixel(xs[i]) - px, ys ? axes[1].toPixel(ys[i]) - py : 0);
    if (distance < reach) [best, reach] = [i, distance];
  }
  return owners?.[best] ?? best;
}

/**
 * @param {import("./plot.js").Plot} plot
 * @returns {() => void} what to call when the plot has been redrawn
 */
export function followPointer(plot) {
  const { element, app } = plot;
  const tip = element.appendChild(document.createElement("div"));
  tip.className = "tip";
  tip.hidden = true;
  let press = null;
  let resting = null; // where the pointer is, while it hovers
  let wheel = null;

  const kind = (event) => (event.pointerType === "touch" ? "touch" : "mouse");

  const onGrip = (pixel, axes, reach) => nearest(plot.spec.grips, axes, pixel, reach) >= 0;

  /** @param {MouseEvent} event */
  function pixelOf(event) {
    const box = element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  function hover() {
    if (!resting || press || !plot.shown) return;
    const axes = scales(plot.shown.layout);
    const index = nearest(plot.spec.points, axes, resting, REACH.mouse);
    if (plot.spec.points) write("hover", index);
    element.classList.toggle("grabbing", onGrip(resting, axes, REACH.mouse));
    tip.hidden = index < 0 || !plot.spec.tip;
    if (tip.hidden) return;
    tip.textContent = resolve(plot.spec.tip);
    const x = Math.max(0, Math.min(resting[0] + 14, element.clientWidth - tip.offsetWidth));
    const y = resting[1] > 70 ? resting[1] - tip.offsetHeight - 14 : resting[1] + 20;
    tip.style.translate = `${x}px ${y}px`;
  }

  /** @type {(pixel: number[], held: boolean) => void} */
  function extend(pixel, held) {
    const place = pixel.map((p, axis) => press.axes[axis].toUnits(p));
    const { stroke, slider } = press;
    if (slider) return held ? slider.move(place[0]) : slider.settle();
    const far = Math.hypot(pixel[0] - press.last[0], pixel[1] - press.last[1]);
    const moved = press.trail.length > 1 || far > press.wobble;
    const trail = moved ? [...press.trail, place] : press.trail;
    if (moved && (far > TRAIL_SPACING || press.trail.length === 1))
      Object.assign(press, { trail, last: pixel });
    if (moved && press.scrolls) return;
    // A press that has not moved may yet become a drag, so only its release is sent.
    if (!moved && held) return;
    press.gesture ??= app.session.begin();
    press.gesture.update({ operation: plot.spec.stroke, stroke: { ...stroke, trail } }, { held });
    if (!held) markUntilAnswered(pixel, press.gesture);
  }

  /** Shows that a click was taken, if its answer is slow to come. */
  function markUntilAnswered([x, y], gesture) {
    const mark = element.appendChild(document.createElement("span"));
    mark.className = "pending";
    mark.style.translate = `${x}px ${y}px`;
    gesture.answered.then(() => mark.remove());
  }

  element.addEventListener("pointerdown", (event) => {
    if (press || !plot.shown || event.button === 1 || !(plot.spec.stroke || plot.spec.slider))
      return;
    const [pixel, axes] = [pixelOf(event), scales(plot.shown.layout)];
    if (!axes.every((axis, i) => axis.covers(pixel[i]))) return;
    app.pauseAll();
    element.setPointerCapture(event.pointerId);
    tip.hidden = true;
    press = {
      id: event.pointerId,
      axes,
      last: pixel,
      wobble: WOBBLE[kind(event)],
      scrolls: kind(event) === "touch" && !plot.spec.sweeps && !onGrip(pixel, axes, REACH.touch),
      trail: [pixel.map((p, axis) => axes[axis].toUnits(p))],
      slider: app.slider(plot.spec.slider),
      stroke: {
        pixel: axes.map((axis) => axis.perPixel),
        reach: REACH[kind(event)],
        shift: event.shiftKey,
        erasing: event.button === 2 || event.altKey,
      },
    };
    extend(pixel, true);
  });

  element.addEventListener("pointermove", (event) => {
    if (press?.id === event.pointerId) return extend(pixelOf(event), true);
    resting = pixelOf(event);
    hover();
  });

  for (const type of ["pointerup", "pointercancel"]) {
    element.addEventListener(type, (event) => {
      if (press?.id !== event.pointerId) return;
      if (type === "pointerup" || press.gesture || press.slider) {
        extend(type === "pointerup" ? pixelOf(event) : press.last, false);
      }
      press = resting = null;
    });
  }

  // A finger that has taken hold of something must not scroll the page.
  element.addEventListener(
    "touchmove",
    (event) => press && !press.scrolls && !press.slider && event.preventDefault(),
    { passive: false },
  );

  element.addEventListener("pointerleave", () => {
    resting = null;
    tip.hidden = true;
    if (read("hover").value >= 0) write("hover", -1);
  });

  // A click must not focus the plot, or the arrow keys would stop moving c.
  element.addEventListener("mousedown", (event) => {
    event.preventDefault();
    document.activeElement?.blur();
    window.focus();
  });

  element.addEventListener("contextmenu", (event) => plot.spec.stroke && event.preventDefault());

  // A trackpad's pinch arrives as the wheel with Control; the plain wheel keeps scrolling the page.
  element.addEventListener(
    "wheel",
    (event) => {
      if (!plot.spec.zoom || !event.ctrlKey || !plot.shown) return;
      event.preventDefault();
      const about = scales(plot.shown.layout).map((axis, i) => axis.toUnits(pixelOf(event)[i]));
      wheel ??= {
        gesture: app.session.begin(),
        edit: { operation: plot.spec.zoom, factor: 1, about },
      };
      const factor = wheel.edit.factor * Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100);
      wheel.gesture.update((wheel.edit = { ...wheel.edit, factor }), { held: true });
      clearTimeout(wheel.timer);
      wheel.timer = setTimeout(() => {
        wheel.gesture.update(wheel.edit);
        wheel = null;
      }, WHEEL_PAUSE);
    },
    { passive: false },
  );

  return hover;
}
