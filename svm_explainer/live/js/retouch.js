// Moves the lines, markers and labels that Plotly has drawn, without asking it to draw again.
// Even Plotly.animate re-reads the whole figure, and for two plots that takes more than a frame.

import { scales } from "./scales.js";

/**
 * @import { Layout, Scale } from "./scales.js"
 * @import { Marker, Trace } from "./traces.js"
 *
 * @typedef {{move: (trace: Trace, axes: Scale[]) => void}} Retoucher
 * @typedef {[x: number, y: number, sizeOrText: number | string]} Look
 * @typedef {{element: Element, look: Look | null, drawnSize: number}} Slot
 */

const FEW = 8; // points
const CROWD = 50; // markers; browsers slow down on more separate elements
/** @type {Record<string, string>} */
const CAPS = { circle: "round", square: "square" };
const IN_SIGHT = 8000; // pixels; no screen is wider
const FARTHEST = 1e6; // pixels; browsers misdraw paths that reach much farther
const STAND_IN_SIZE = 16; // pixels; markers of any other size are scaled copies

/** @type {(scale: Scale, value: number) => number} */
function pixel(scale, value) {
  const exact = scale.toPixel(value);
  if (!Number.isFinite(exact)) return NaN;
  return Math.round(100 * Math.min(Math.max(exact, -FARTHEST), FARTHEST)) / 100;
}

/** @type {(trace: Trace, axes: Scale[], i: number) => Look | null} null if it is not shown */
function lookOf({ x, y, text, marker }, [across, up], i) {
  const details = marker?.size ?? text ?? 1;
  const detail = typeof details === "object" ? details[i] : details;
  const [px, py] = [pixel(across, x[i]), pixel(up, y[i])];
  return Number.isNaN(px + py) || !detail ? null : [px, py, detail];
}

/** @type {(group: Element) => Retoucher | null} */
function lineRetoucher(group) {
  const [stroke, ...otherPieces] = group.querySelectorAll(".js-line");
  const fill = group.querySelector(".js-fill");
  if (!stroke) return null;
  return {
    move({ x, y }, [across, up]) {
      let [path, command] = ["", "M"];
      for (let i = 0; i < x.length; i++) {
        const [px, py] = [pixel(across, x[i]), pixel(up, y[i])];
        const gap = Number.isNaN(px + py);
        if (!gap) path += `${command}${px},${py}`;
        command = gap ? "M" : "L";
      }
      for (const piece of otherPieces.splice(0)) piece.remove();
      for (const element of [stroke, fill]) element?.setAttribute("d", path || "M0,0");
    },
  };
}

/** @type {(marker: Marker) => boolean} whether all are alike, and simple enough for a crowd */
const isSimple = ({ symbol, line, size }) =>
  symbol in CAPS && !line.width && typeof size === "number";

/**
 * Draws a crowd of markers as one path, each the cap of a stroke of no length.
 * @type {(group: Element, marker: Marker) => Retoucher | null}
 */
function crowdRetoucher(group, { color, symbol }) {
  const [element, ...others] = group.querySelectorAll(".point");
  if (!(element instanceof SVGElement)) return null;
  for (const other of others) other.remove();
  element.removeAttribute("transform");
  // Its own layer spares a crowd the repainting whenever a line moves under it.
  element.setAttribute(
    "style",
    `stroke:${color};stroke-linecap:${CAPS[symbol]};will-change:transform`,
  );
  return {
    move({ x, y, marker }, [across, up]) {
      element.style.strokeWidth = `${marker?.size}px`;
      let path = "M0,0";
      const covered = new Set(); // half pixels; along a curve most markers hide one another
      for (let i = 0; i < x.length; i++) {
        const [px, py] = [pixel(across, x[i]), pixel(up, y[i])];
        if (!(Math.abs(px) < IN_SIGHT && Math.abs(py) < IN_SIGHT)) continue;
        const spot = Math.round(2 * px) * 4 * IN_SIGHT + Math.round(2 * py);
        if (!covered.has(spot)) path += `M${px},${py}h0`;
        covered.add(spot);
      }
      element.setAttribute("d", path);
    },
  };
}

/** @type {(slot: Slot, look: Look) => void} */
function placePoint(slot, look) {
  if (look.every((part, k) => part === slot.look?.[k])) return;
  const [x, y, detail] = (slot.look = look);
  const label = slot.element.querySelector("text");
  if (label) {
    label.setAttribute("x", String(x));
    label.setAttribute("y", String(y));
    label.textContent = String(detail);
  } else {
    const scale = Number(detail) / slot.drawnSize;
    slot.element.setAttribute("transform", `translate(${x},${y})scale(${scale})`);
  }
}

/**
 * Moves markers or labels one by one. Only those that have changed are touched.
 * @type {(group: Element, drawn: Trace, axes: Scale[]) => Retoucher | null}
 */
function pointRetoucher(group, drawn, drawnAxes) {
  const elements = [...group.querySelectorAll(".point, .textpoint:has(text)")];
  const looks = Array.from(drawn.x, (_, i) => lookOf(drawn, drawnAxes, i));
  const parent = elements[0]?.parentNode;
  if (!parent || looks.filter(Boolean).length !== elements.length) return null;
  let used = 0;
  /** @type {(Slot | null)[]} */
  const slots = looks.map(
    (look) => look && { element: elements[used++], look, drawnSize: Number(look[2]) },
  );
  const model = /** @type {Slot} */ (slots.find(Boolean));
  const newSlot = () => {
    const element = /** @type {Element} */ (parent.appendChild(model.element.cloneNode(true)));
    return { element, look: null, drawnSize: model.drawnSize };
  };
  return {
    move(trace, axes) {
      for (let i = 0; i < Math.max(trace.x.length, slots.length); i++) {
        const look = lookOf(trace, axes, i);
        if (look) {
          placePoint((slots[i] ??= newSlot()), look);
        } else {
          slots[i]?.element.remove();
          slots[i] = null;
        }
      }
    },
  };
}

/**
 * Returns an object that can move one trace of a figure that Plotly has drawn, if any can.
 * @type {(canvas: Element, drawn: Trace, wanted: Trace, axes: Scale[]) => Retoucher | null}
 */
export function retoucherFor(canvas, drawn, { x, marker }, axes) {
  const group = canvas.querySelector(`.scatterlayer .trace${drawn.uid}`);
  if (!group) return null;
  if (drawn.mode === "lines") return lineRetoucher(group);
  if (x.length > CROWD && marker && isSimple(marker)) return crowdRetoucher(group, marker);
  return pointRetoucher(group, drawn, axes);
}

/**
 * Retouching copies what Plotly has drawn, much faster than Plotly draws it. So Plotly draws
 * only a stand-in for a long trace, and for an empty one, of which there would be nothing to copy.
 * @type {(trace: Trace, layout: Layout) => Trace}
 */
export function withStandIn(trace, layout) {
  if (trace.type !== "scatter") return trace;
  const axes = scales(layout);
  const short = trace.x.length <= FEW;
  if (short && Array.from(trace.x).some((_, i) => lookOf(trace, axes, i))) return trace;
  const [x, y] = axes.map((axis) => [axis.toUnits(-9), axis.toUnits(-8)]); // out of sight
  const standIn = { ...trace, x, y };
  if (trace.text) standIn.text = "·";
  if (typeof trace.marker?.size === "object")
    standIn.marker = { ...trace.marker, size: STAND_IN_SIZE };
  return standIn;
}
