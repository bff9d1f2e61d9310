// Moves the lines, markers and labels that Plotly has drawn, without asking it to draw again.
// Even Plotly.animate re-reads the whole figure, and for two plots that takes more than a frame.

import { scales } from "./scales.js";

const CROWD = 150; // markers
const FARTHEST = 1e6; // pixels; browsers misdraw paths that reach much farther

/** @type {(scale: import("./scales.js").Scale, value: number) => number} */
function pixel(scale, value) {
  const exact = scale.toPixel(value);
  if (!Number.isFinite(exact)) return NaN;
  return Math.round(100 * Math.min(Math.max(exact, -FARTHEST), FARTHEST)) / 100;
}

/** @type {(values: any, index: number) => any} */
const item = (values, index) => (typeof values === "object" ? values[index] : values);

/**
 * Returns the place of point i with its size or its text, or null if it is not shown.
 * @type {(trace: any, axes: import("./scales.js").Scale[], i: number) => any[] | null}
 */
function look({ x, y, text, marker }, axes, i) {
  const parts = [pixel(axes[0], x[i]), pixel(axes[1], y[i]), item(marker?.size ?? text ?? 1, i)];
  return Number.isNaN(parts[0] + parts[1]) || !parts[2] ? null : parts;
}

/** @type {(canvas: HTMLElement, trace: any) => SVGGElement | null} */
const groupOf = (canvas, trace) => canvas.querySelector(`.scatterlayer .trace${trace.uid}`);

class Line {
  /** @param {Element} group */
  constructor(group) {
    [this.stroke, ...this.otherPieces] = group.querySelectorAll(".js-line");
    this.fill = group.querySelector(".js-fill");
    this.usable = Boolean(this.stroke);
  }

  /** @type {(trace: any, axes: import("./scales.js").Scale[]) => void} */
  move({ x, y }, [across, up]) {
    let [path, command] = ["", "M"];
    for (let i = 0; i < x.length; i++) {
      const [px, py] = [pixel(across, x[i]), pixel(up, y[i])];
      const gap = Number.isNaN(px + py);
      if (!gap) path += `${command}${px},${py}`;
      command = gap ? "M" : "L";
    }
    for (const piece of this.otherPieces.splice(0)) piece.remove();
    for (const element of [this.stroke, this.fill]) element?.setAttribute("d", path || "M0,0");
  }
}

/** Markers or labels. Only those that have changed are touched. */
class Points {
  /** @type {(group: Element, trace: any, axes: import("./scales.js").Scale[]) => void} */
  constructor(group, trace, axes) {
    const drawn = [...group.querySelectorAll(".point, .textpoint:has(text)")];
    this.parent = drawn[0]?.parentNode;
    this.slots = Array.from(trace.x, (_, i) => {
      const shown = look(trace, axes, i);
      return shown && { element: drawn.shift(), shown, size: shown[2] };
    });
    this.model = this.slots.find(Boolean);
    const accounted = !drawn.length && this.slots.every((slot) => !slot || slot.element);
    this.usable = Boolean(this.model) && accounted;
  }

  /** @type {(trace: any, axes: import("./scales.js").Scale[]) => void} */
  move(trace, axes) {
    for (let i = 0; i < Math.max(trace.x.length, this.slots.length); i++) {
      const wanted = look(trace, axes, i);
      if (!wanted) {
        this.slots[i]?.element.remove();
        this.slots[i] = null;
        continue;
      }
      const slot = (this.slots[i] ??= {
        element: this.parent.appendChild(this.model.element.cloneNode(true)),
        size: this.model.size,
        shown: [],
      });
      if (wanted.every((part, k) => part === slot.shown[k])) continue;
      const [x, y, detail] = (slot.shown = wanted);
      if (trace.marker) {
        slot.element.setAttribute("transform", `translate(${x},${y})scale(${detail / slot.size})`);
      } else {
        const label = slot.element.querySelector("text");
        label.setAttribute("x", x);
        label.setAttribute("y", y);
        label.textContent = detail;
      }
    }
  }
}

/**
 * Returns an object that can move one trace of a figure that Plotly has just drawn, if any can.
 * @param {HTMLElement} canvas
 * @param {any} trace
 * @param {import("./scales.js").Scale[]} axes
 */
export function handleOn(canvas, trace, axes) {
  const group = groupOf(canvas, trace);
  const handle =
    group && (trace.mode === "lines" ? new Line(group) : new Points(group, trace, axes));
  return handle?.usable ? handle : null;
}

/**
 * Retouching copies what Plotly has drawn, so an empty trace is drawn with a stand-in at first.
 * @type {(trace: any, layout: any) => any}
 */
export function withStandIn(trace, layout) {
  if (trace.type !== "scatter") return trace;
  const axes = scales(layout);
  if (Array.from(trace.x).some((_, i) => look(trace, axes, i))) return trace;
  const [x, y] = axes.map((axis) => [axis.toUnits(-9), axis.toUnits(-8)]); // out of sight
  const { marker, text } = trace;
  const size = marker && (typeof marker.size === "object" ? 16 : marker.size);
  return {
    ...trace,
    x,
    y,
    ...(marker && { marker: { ...marker, size } }),
    ...(text && { text: "·" }),
  };
}

/**
 * Gives many markers a layer of their own, so that a line moving under them repaints none.
 * @type {(canvas: HTMLElement, trace: any) => void}
 */
export function layerIfCrowded(canvas, trace) {
  const crowded = trace.mode === "markers" && trace.x.length > CROWD;
  groupOf(canvas, trace)?.style.setProperty("will-change", crowded ? "transform" : "auto");
}
