// Lets the keyboard move a plot's handles, by making the strokes that a pointer would.

import { resolve } from "./graph.js";
import { strokeScale } from "./scales.js";
import { KEY_PAUSE } from "./slider.js";

/**
 * @import { Gesture } from "./gesture.js"
 * @import { Plot } from "./plot.js"
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = 6; // pixels for one press; four times that with Shift

/**
 * @param {Plot} plot
 * @returns {() => void} what to call when the plot has been redrawn
 */
export function followKeys(plot) {
  const ring = plot.addLayer("handle");
  Object.assign(ring, { tabIndex: 0, role: "application", hidden: true });
  let chosen = 0;
  /** @type {{gesture?: Gesture, start: number[], end: number[]} | null} a run of key presses */
  let run = null;
  let timer = 0;

  /** @returns {{name: string, place: number[]}} */
  function handle() {
    const [x, y, names] = plot.spec.handles ? resolve(plot.spec.handles) : [[], [], []];
    const index = ((chosen % names.length) + names.length) % names.length;
    const more = names.length > 1 ? ", N takes the next" : "";
    return { name: `${names[index]}: arrows move it${more}`, place: [x[index], y[index]] };
  }

  function show() {
    ring.hidden = !plot.spec.handles;
    if (ring.hidden || (ring.ariaLabel && ring !== document.activeElement)) return;
    const { name, place } = handle();
    const [x, y] = plot.axes.map((axis, i) => axis.toPixel(place[i]));
    ring.ariaLabel = name;
    ring.style.cssText = `--x:${x}px;--y:${y}px`;
  }

  /** @type {(direction: number[], pixels: number) => void} */
  function move(direction, pixels) {
    // Until Python has answered, the handle is not yet where the next stroke would look for it.
    if (!plot.spec.stroke || (!run && !plot.app.settled)) return;
    const scale = strokeScale(plot.axes);
    run ??= { gesture: plot.app.begin(), start: handle().place, end: handle().place };
    run.end = run.end.map((value, i) => value + direction[i] * pixels * scale.pixel[i]);
    const stroke = { ...scale, trail: [run.start, run.end], reach: 1 };
    run.gesture?.update({ operation: plot.spec.stroke, stroke }, { held: true });
    clearTimeout(timer);
    timer = setTimeout(finish, KEY_PAUSE);
  }

  function finish() {
    clearTimeout(timer);
    run?.gesture?.release();
    run = null;
  }

  ring.addEventListener("focus", show);
  ring.addEventListener("keydown", (event) => {
    if (event.key in ARROWS) {
      move(ARROWS[event.key], STRIDE * (event.shiftKey ? 4 : 1));
    } else if (event.key.toLowerCase() === "n") {
      finish();
      chosen += event.shiftKey ? -1 : 1;
      show();
    } else {
      return;
    }
    event.preventDefault();
  });
  return show;
}
