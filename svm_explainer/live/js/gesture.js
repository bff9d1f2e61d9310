// One thing that the user does: a click, a drag, a run of key presses.

/**
 * @import { Place } from "./address.js"
 * @import { Edit } from "./messages.js"
 * @import { Direction } from "./undo.js"
 */

/** While it is held only its latest edit matters, so a whole drag is one step of undo. */
export class Gesture {
  /** @type {Edit | Direction | null} null only asks for the view */
  edit = null;
  /** @type {Edit | Direction | null} the one that the latest view answers */
  shownEdit = null;
  held = true;
  unsent = false;
  /** Whether Python has yet to answer its release. */
  open = true;
  /** Whether the view already held the answer to its latest move. */
  answeredLocally = false;
  /** Whether its whole view was shown before Python answered. */
  previewed = false;
  onAnswer = () => {};

  /**
   * @param {Place} place
   * @param {(gesture: Gesture) => void} onUpdate
   */
  constructor(place, onUpdate) {
    this.place = place;
    this.onUpdate = onUpdate;
    /** @type {Promise<void>} */
    this.answered = new Promise((done) => (this.onAnswer = done));
  }

  /** @param {Edit | Direction | null} edit */
  update(edit, { held = false, send = true } = {}) {
    if (!this.held) return;
    this.edit = edit;
    this.held = held;
    this.unsent ||= send;
    if (held) this.answeredLocally = !send;
    this.onUpdate(this);
  }

  release() {
    this.update(this.edit);
  }

  close() {
    this.held = this.open = false;
    this.onAnswer();
  }
}
