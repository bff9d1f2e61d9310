// A slider that would need Python. It stops only at the values whose views the page holds.

import { App } from "../../live/js/app.js";
import { Slider } from "../../live/js/slider.js";

/**
 * @import { Reply } from "../../live/js/messages.js"
 * @import { SliderSpec } from "../../live/js/slider.js"
 *
 * @typedef {{slider: string, values: number[], views: Reply["view"][]}} Stops
 */

class StoppingSlider extends Slider {
  get stops() {
    return /** @type {SliderSpec & {stops: number[]}} */ (this.spec).stops;
  }

  /** @param {number} wanted */
  move(wanted) {
    const away = this.stops.map((stop) =>
      Math.abs(this.toPosition(stop) - this.toPosition(wanted)),
    );
    super.move(this.stops[away.indexOf(Math.min(...away))], { exactly: true });
  }

  /** @param {number} steps */
  nudge(steps) {
    this.move(this.stops[this.stops.indexOf(this.value) + steps] ?? this.value);
  }

  settle() {
    super.settle();
    if (!this.gripped) this.input.value = String(this.toPosition(this.value));
  }
}

/** Shows the view that belongs to the slider's stop. */
export class AppWithStops extends App {
  /** @type {App["createWidget"]} */
  createWidget(kind, element) {
    if (kind !== "stopping-slider") return super.createWidget(kind, element);
    const slider = new StoppingSlider(/** @type {HTMLInputElement} */ (element), this);
    this.widgets.set(element, slider);
    return slider;
  }

  render(remeasure = false) {
    const reply = /** @type {(Reply & {stops: Stops | null}) | undefined} */ (this.reply);
    const [stops, slider] = [reply?.stops, this.slider(reply?.stops?.slider ?? null)];
    if (reply && stops && slider) reply.view = stops.views[stops.values.indexOf(slider.value)];
    super.render(remeasure);
    // At this stop another slider may have a shorter scale.
    for (const other of this.sliders) other.move(other.value, { exactly: true });
  }
}
