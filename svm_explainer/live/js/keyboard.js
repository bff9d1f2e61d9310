// Lets the keyboard move a plot's handles, by making the strokes that a pointer would.

import { resolve } from "./graph.js";
import { scales } from "./scales.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = 6; // pixels for one press; four times that with Shift
const KEY_PAUSE = 250; // milliseconds after which a run of presses is one finished move

/**
 * @param {import("./plot.js").Plot} plot
 * @returns {() => void} what to call when the plot has been redrawn
 */
export function followKeys(plot) {
  const ring = plot.element.appendChild(document.createElement("div"));
  Object.assign(ring, { className: "handle", tabIndex: 0, role: "application", hidden: true });
  let chosen = 0;
  let run = null;

  /** @returns {{name: string, place: number[]}} */
  function handle() {
    const [x, y, names] = resolve(plot.spec.handles);
    const index = ((chosen % names.length) + names.length) % names.length;
    const more = names.length > 1 ? ", N takes the next" : "";
    return { name: `${names[index]}: arrows move it${more}`, place: [x[index], y[index]] };
  }

  function show() {
    ring.hidden = !plot.spec.handles;
    if (ring.hidden || (ring.ariaLabel && ring !== document.activeElement)) return;
    const { name, place } = handle();
    const [x, y] = scales(plot.shown.layout).map((axis, i) => axis.toPixel(place[i]));
    ring.ariaLabel = name;
    ring.style.cssText = `--x:${x}px;--y:${y}px`;
  }

  /** @type {(direction: number[], pixels: number) => void} */
  function move(direction, pixels) {
    const { session } = plot.app;
    // Until Python has answered, the handle is not yet where the next stroke would look for it.
    if (!run && !plot.app.settled) return;
    const pixel = scales(plot.shown.layout).map((axis) => axis.perPixel);
    run ??= { gesture: session.begin(), start: handle().place };
    run.end = (run.end ?? run.start).map((value, i) => value + direction[i] * pixels * pixel[i]);
    const stroke = { trail: [run.start, run.end], pixel, reach: 1 };
    run.gesture.update({ operation: plot.spec.stroke, stroke }, { held: true });
    clearTimeout(run.timer);
    run.timer = setTimeout(finish, KEY_PAUSE);
  }

  function finish() {
    clearTimeout(run?.timer);
    run?.gesture.release();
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
