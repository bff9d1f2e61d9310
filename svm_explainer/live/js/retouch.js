// Moves the lines, markers and labels that Plotly has drawn, without asking it to draw again.
// Even Plotly.animate re-reads the whole figure, and for two plots that takes more than a frame.

import { scales } from "./scales.js";

const FEW = 8; // points
const CROWD = 50; // markers; browsers slow down on more separate elements
const CAPS = { circle: "round", square: "square" };
const IN_SIGHT = 8000; // pixels; no screen is wider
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

/** @type {(trace: any) => boolean} whether a trace is very many plain markers, all alike */
const isCrowd = ({ x, marker }) =>
  x.length > CROWD && marker?.symbol in CAPS && !marker.line.width && !marker.size.length;

/** A crowd of markers as one path, each the cap of a stroke of no length. */
class Crowd {
  /** @type {(group: Element, trace: any) => void} */
  constructor(group, { marker }) {
    this.path = group.querySelector(".point");
    this.usable = Boolean(this.path);
    for (const other of [...group.querySelectorAll(".point")].slice(1)) other.remove();
    this.path?.removeAttribute("transform");
    // Its own layer spares a crowd the repainting whenever a line moves under it.
    this.path?.setAttribute(
      "style",
      `stroke:${marker.color};stroke-linecap:${CAPS[marker.symbol]};will-change:transform`,
    );
  }

  /** @type {(trace: any, axes: import("./scales.js").Scale[]) => void} */
  move({ x, y, marker }, [across, up]) {
    this.path.style.strokeWidth = `${marker.size}px`;
    let path = "M0,0";
    const covered = new Set(); // half pixels; along a curve most markers hide one another
    for (let i = 0; i < x.length; i++) {
      const [px, py] = [pixel(across, x[i]), pixel(up, y[i])];
      if (!(Math.abs(px) < IN_SIGHT && Math.abs(py) < IN_SIGHT)) continue;
      const spot = Math.round(2 * px) * 4 * IN_SIGHT + Math.round(2 * py);
      if (!covered.has(spot)) path += `M${px},${py}h0`;
      covered.add(spot);
    }
    this.path.setAttribute("d", path);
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
 * Returns an object that can move one trace of a figure that Plotly has drawn, if any can.
 * @param {HTMLElement} canvas
 * @param {any} drawn the trace as Plotly drew it
 * @param {any} wanted
 * @param {import("./scales.js").Scale[]} axes
 */
export function handleOn(canvas, drawn, wanted, axes) {
  const group = canvas.querySelector(`.scatterlayer .trace${drawn.uid}`);
  const Handle = drawn.mode === "lines" ? Line : isCrowd(wanted) ? Crowd : Points;
  const handle = group && new Handle(group, drawn, axes);
  return handle?.usable ? handle : null;
}

/**
 * Retouching copies what Plotly has drawn, much faster than Plotly draws it. So Plotly draws
 * only a stand-in for a long trace, and for an empty one, of which there would be nothing to copy.
 * @type {(trace: any, layout: any) => any}
 */
export function withStandIn(trace, layout) {
  if (trace.type !== "scatter") return trace;
  const axes = scales(layout);
  const short = trace.x.length <= FEW;
  if (short && Array.from(trace.x).some((_, i) => look(trace, axes, i))) return trace;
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
