// What this tab holds: its scene, its undo steps, and its place in the browser's history.

import { newName } from "./address.js";
import { UndoHistory } from "./undo.js";

/**
 * @import { Address, Place } from "./address.js"
 * @import { Edit, Reply, Scene } from "./messages.js"
 * @import { Kept, TabStorage } from "./storage.js"
 * @import { Direction } from "./undo.js"
 */

const MOST_VISITS = 30;

export class Tab {
  /**
   * @param {Address} address
   * @param {TabStorage} storage
   */
  constructor(address, storage) {
    this.address = address;
    this.storage = storage;
    const kept = storage.recover();
    this.scene = kept.scene;
    this.scenePlace = kept.place;
    this.link = kept.link;
    this.earlierLink = kept.earlierLink;
    this.visits = kept.visits;
    this.unanswered = kept.queue;
    this.history = new UndoHistory(kept.lists, kept.history);
  }

  /**
   * Works out what the address asks for, when the page has just been loaded.
   * @type {(page: string) => {place: Place, edit: Edit | null}}
   */
  arrive(page) {
    const { entry, link } = this.address;
    const waiting = this.unanswered.map(({ place }) => place).reverse();
    const places = [...waiting, this.scenePlace, ...this.visits.map(({ place }) => place)];
    const last = entry && places.find((place) => place?.visit === entry.place.visit);
    if (entry && last) {
      // After a reload all is as it was. Back or Forward may lead to another entry of the visit.
      const edit = last.entry === entry.place.entry ? null : entry.bookmark;
      return { place: { ...entry.place, page }, edit };
    }
    const place = { page, entry: newName(), visit: this.scenePlace?.visit ?? newName() };
    // If the address changes while a reload is under way, the browser loads the earlier one.
    if (link === this.earlierLink && this.address.reloaded) return { place, edit: null };
    if (!link) return { place, edit: { operation: "unlock" } };
    if (link === this.link) return { place, edit: null };
    return { place: { ...place, visit: newName() }, edit: { operation: "open_link", link } };
  }

  /** @param {Place} place */
  earlierVisit(place) {
    return this.visits.find((visit) => visit.place.visit === place.visit);
  }

  /** @type {(place: Place) => Scene | undefined} the scene that an edit there starts from */
  sceneAt(place) {
    return this.earlierVisit(place)?.scene ?? this.scene;
  }

  /**
   * Takes the answer to a finished gesture.
   * @param {Place} place
   * @param {Reply} reply
   * @param {Direction} [direction] if the gesture took a step of the undo history
   */
  commit(place, reply, direction) {
    const { scene: left, scenePlace, history } = this;
    const [leftHistory, resumed] = [history.name, this.earlierVisit(place)];
    if (left && scenePlace && scenePlace.visit !== place.visit) {
      const others = this.visits.filter((visit) => visit !== resumed);
      const visit = { scene: left, place: scenePlace, history: leftHistory };
      this.visits = [...others, visit].slice(-MOST_VISITS);
    }
    if (left && direction) history.move(direction, left);
    history.name = reply.history;
    // Back to an earlier visit replaces the scene, so it can be undone like an edit.
    const undoable = reply.undoable || (resumed && history.name === leftHistory);
    if (left && undoable && !direction) history.record(left);
    if (this.address.link !== reply.link) this.earlierLink = this.address.link;
    [this.scene, this.scenePlace, this.link] = [reply.scene, place, reply.link];
  }

  /** @param {Kept["queue"]} queue */
  keep(queue) {
    const { scene, scenePlace: place, link, earlierLink, visits } = this;
    const { lists, name: history } = this.history;
    this.storage.keep({ scene, place, link, earlierLink, history, queue, visits, lists });
  }
}
