// Lights the point under the mouse, or the one that a finger has tapped, and shows its tip.

import { resolve } from "./graph.js";
import { atNextTap, hold, letGo } from "./hover.js";
import { nearest } from "./scales.js";

/** @import { Plot } from "./plot.js" */

const GAP = 14; // pixels between the pointer and the tip
const ROOM_ABOVE = 70; // pixels; any closer to the top, the tip goes below the pointer

export class PointTip {
  /** @type {{pixel: number[], reach: number} | null} where the mouse rests */
  resting = null;
  /** @type {{index: number, among: number} | null} */
  tapped = null;

  /** @param {Plot} plot */
  constructor(plot) {
    this.plot = plot;
    this.element = plot.addLayer("tip");
    this.element.hidden = true;
  }

  /** @type {(pixel: number[], reach: number) => void} */
  hover(pixel, reach) {
    [this.resting, this.tapped] = [{ pixel, reach }, null];
    this.update();
  }

  /** @type {(pixel: number[], reach: number) => void} */
  tap(pixel, reach) {
    const { points } = this.plot.spec;
    if (!points) return;
    const places = resolve(points);
    const index = nearest(places, this.plot.axes, pixel, reach);
    if (index < 0) return;
    [this.resting, this.tapped] = [
      { pixel, reach },
      { index, among: places[0].length },
    ];
    this.update();
    atNextTap(() => this.clear());
  }

  /** Hides the tip during a drag. The point stays lit. */
  hide() {
    this.resting = this.tapped = null;
    this.element.hidden = true;
  }

  clear() {
    this.hide();
    letGo(this.plot.element, "hover");
  }

  update() {
    const { element, resting, tapped, plot } = this;
    if (!resting || !plot.shown || !plot.spec.points) return;
    const places = resolve(plot.spec.points);
    // If the tap has removed its point, that index now means another one.
    if (tapped && tapped.among !== places[0].length) return this.clear();
    const index = tapped?.index ?? nearest(places, plot.axes, resting.pixel, resting.reach);
    hold(plot.element, "hover", places[2]?.[index] ?? index);
    element.hidden = index < 0 || !plot.spec.tip;
    if (index < 0 || !plot.spec.tip) return;
    element.textContent = resolve(plot.spec.tip);
    const [x, y] = resting.pixel;
    const left = Math.max(0, Math.min(x + GAP, plot.element.clientWidth - element.offsetWidth));
    const top = y > ROOM_ABOVE ? y - element.offsetHeight - GAP : y + 1.5 * GAP;
    element.style.translate = `${left}px ${top}px`;
  }
}
