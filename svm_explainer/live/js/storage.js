// What survives a reload, in this tab's own storage.
//
// The current scene is in the main record. Each earlier one has a key of its own, so that it is
// written only once, and the oldest give way when there is no more room.

/**
 * @import { Edit, Scene } from "./messages.js"
 * @import { Direction, UndoLists } from "./undo.js"
 * @import { Place } from "./address.js"
 *
 * @typedef {object} Kept
 * @property {Scene} [scene]
 * @property {Place} [place] where that scene was shown
 * @property {string} [link] the address's query at that time
 * @property {string} [earlierLink] the query that it replaced
 * @property {string} [history] the name of the undo list in use
 * @property {{place: Place, edit: Edit | Direction}[]} queue edits that are not yet answered
 * @property {Visit[]} visits the earlier ones, the latest last
 * @property {UndoLists} lists
 *
 * @typedef {{scene: Scene, place: Place, history: string}} Visit as it was left
 */

const MAIN_KEY = "svm-explainer";
const SCENE_PREFIX = `${MAIN_KEY}.scene.`;
const ROOM = 2_000_000; // characters; Safari, which allows the least, takes 2.6 million

export class TabStorage {
  /** @type {WeakMap<Scene, {number: number, size: number}>} */
  labels = new WeakMap();
  /** @type {Set<number>} */
  stored = new Set();
  lastNumber = 0;

  /** @param {() => Storage} storage throws where a browser denies it to an embedded page */
  constructor(storage = () => sessionStorage) {
    this.storage = storage;
  }

  /** @returns {Kept} */
  recover() {
    const nothing = { queue: [], visits: [], lists: {} };
    try {
      const record = JSON.parse(this.storage().getItem(MAIN_KEY) ?? "{}");
      if (!("lastNumber" in record)) return { ...nothing, scene: record.scene, link: record.link };
      this.lastNumber = record.lastNumber;
      const scenes = this.readScenes();
      /** @type {(numbers: number[]) => Scene[]} */
      const found = (numbers) => numbers.flatMap((number) => scenes.get(number) ?? []);
      /** @type {(Visit & {number: number})[]} */
      const visits = record.visits;
      return {
        ...record,
        visits: visits.flatMap((visit) =>
          found([visit.number]).map((scene) => ({ ...visit, scene })),
        ),
        lists: mapLists(record.lists, found),
      };
    } catch (error) {
      if (!(error instanceof DOMException || error instanceof SyntaxError)) throw error;
      return nothing; // the address still opens its scene
    }
  }

  readScenes() {
    /** @type {Map<number, Scene>} */
    const scenes = new Map();
    for (let i = 0; i < this.storage().length; i++) {
      const key = this.storage().key(i);
      if (!key?.startsWith(SCENE_PREFIX)) continue;
      const [number, text] = [Number(key.slice(SCENE_PREFIX.length)), this.storage().getItem(key)];
      const scene = JSON.parse(text ?? "");
      scenes.set(number, scene);
      this.labels.set(scene, { number, size: String(text).length });
      this.stored.add(number);
    }
    return scenes;
  }

  /** @param {Scene} scene */
  label(scene) {
    const known = this.labels.get(scene);
    if (known) return known;
    const label = { number: ++this.lastNumber, size: JSON.stringify(scene).length };
    this.labels.set(scene, label);
    return label;
  }

  /** @param {Kept} kept */
  keep(kept) {
    /** @type {(scene: Scene) => number} */
    const numberOf = (scene) => this.label(scene).number;
    const lists = mapLists(kept.lists, (scenes) => scenes.map(numberOf));
    const visits = kept.visits.map(({ scene, ...rest }) => ({ ...rest, number: numberOf(scene) }));
    const record = JSON.stringify({ ...kept, lists, visits, lastNumber: this.lastNumber });
    const steps = Object.values(kept.lists).flatMap(({ undo, redo }) => [...undo, ...redo]);
    const wanted = [
      ...kept.visits.map(({ scene }) => scene).reverse(),
      ...steps.sort((a, b) => numberOf(b) - numberOf(a)),
    ];
    // If the browser has less room than it should, the current scene alone may still fit.
    for (const room of [ROOM - record.length, 0]) {
      try {
        return this.write(record, this.fitting(wanted, room));
      } catch (error) {
        if (!(error instanceof DOMException)) throw error;
      }
    }
  }

  /** @type {(wanted: Scene[], room: number) => Map<number, Scene>} the first have priority */
  fitting(wanted, room) {
    const chosen = new Map();
    for (const scene of new Set(wanted)) {
      const { number, size } = this.label(scene);
      if (size > room) continue;
      room -= size;
      chosen.set(number, scene);
    }
    return chosen;
  }

  /** @type {(record: string, scenes: Map<number, Scene>) => void} */
  write(record, scenes) {
    const storage = this.storage();
    for (const number of this.stored) {
      if (scenes.has(number)) continue;
      storage.removeItem(SCENE_PREFIX + number);
      this.stored.delete(number);
    }
    storage.setItem(MAIN_KEY, record);
    for (const [number, scene] of scenes) {
      if (!this.stored.has(number)) storage.setItem(SCENE_PREFIX + number, JSON.stringify(scene));
      this.stored.add(number);
    }
  }
}

/**
 * @template From, To
 * @param {Record<string, Record<Direction, From[]>>} lists
 * @param {(steps: From[]) => To[]} change
 * @returns {Record<string, Record<Direction, To[]>>}
 */
function mapLists(lists, change) {
  return Object.fromEntries(
    Object.entries(lists).map(([name, { undo, redo }]) => [
      name,
      { undo: change(undo), redo: change(redo) },
    ]),
  );
}
