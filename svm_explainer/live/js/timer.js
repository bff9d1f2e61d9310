// A variable that runs from 0 to 1, once, whenever its element appears.

import { write } from "./variables.js";

export class Timer {
  started = false;
  frame = 0;

  /** @param {{name: string, seconds: number}} spec */
  update(spec) {
    if (this.started) return;
    this.started = true;
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const began = performance.now();
    const advance = () => {
      const share = still ? 1 : Math.min(1, (performance.now() - began) / (1000 * spec.seconds));
      write(spec.name, share);
      if (share < 1) this.frame = requestAnimationFrame(advance);
    };
    advance();
  }

  dispose() {
    cancelAnimationFrame(this.frame);
  }
}
