// The scenes that Undo and Redo bring back. Python names the list that each edit belongs to.

/**
 * @import { Scene } from "./messages.js"
 * @typedef {"undo" | "redo"} Direction
 * @typedef {Record<string, Record<Direction, Scene[]>>} UndoLists the next step comes last
 */

const MOST_STEPS = 200;

export class UndoHistory {
  /**
   * @param {UndoLists} lists
   * @param {string} name of the list in use
   */
  constructor(lists = {}, name = "") {
    this.lists = lists;
    this.name = name;
  }

  get steps() {
    return (this.lists[this.name] ??= { undo: [], redo: [] });
  }

  /** @param {Scene} before the scene that an edit has changed */
  record(before) {
    this.lists[this.name] = { undo: [...this.steps.undo, before].slice(-MOST_STEPS), redo: [] };
  }

  /** @type {(direction: Direction) => Scene | undefined} */
  peek(direction) {
    return this.steps[direction].at(-1);
  }

  /** @type {(direction: Direction, left: Scene) => void} once the step has been taken */
  move(direction, left) {
    this.steps[direction].pop();
    this.steps[direction === "undo" ? "redo" : "undo"].push(left);
  }
}
