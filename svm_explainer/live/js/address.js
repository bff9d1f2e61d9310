// The address bar, and what each entry of the tab's history remembers for Back and Forward.

/**
 * @import { Edit } from "./messages.js"
 *
 * @typedef {object} Place
 * @property {string} page
 * @property {string} entry names one entry of the tab's history
 * @property {string} visit names all the entries that share a scene; opening a link starts one
 *
 * @typedef {{place: Place, bookmark: Edit | null}} Entry
 */

const PAUSE = 350; // milliseconds; browsers refuse more frequent changes

export const newName = () => Math.random().toString(36).slice(2);

export class Address {
  // Our own references, since a host may take the originals away from its other scripts.
  push = history.pushState.bind(history);
  replace = history.replaceState.bind(history);
  /** @type {{link: string, entry: Entry} | null} */
  pending = null;
  nextChangeAt = 0;
  timer = 0;

  /** @param {string[]} hostParameters the names in a query that are not ours */
  constructor(hostParameters) {
    this.hostParameters = hostParameters;
  }

  /** @param {boolean} ofHost which part of the query; it stays just as it was written */
  part(ofHost) {
    const pairs = location.search.slice(1).split("&").filter(Boolean);
    return pairs
      .filter((pair) => this.hostParameters.includes(pair.split("=")[0]) === ofHost)
      .join("&");
  }

  get link() {
    return this.part(false);
  }

  /** @returns {Entry | undefined} nothing if the user has only just typed or opened the address */
  get entry() {
    return history.state?.place ? history.state : undefined;
  }

  get reloaded() {
    const [arrival] = performance.getEntriesByType("navigation");
    return arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";
  }

  /** @param {string} link */
  query(link) {
    const parts = [link, this.part(true)].filter(Boolean);
    return parts.length ? `?${parts.join("&")}` : "";
  }

  /** @type {(link: string, entry: Entry) => void} */
  show(link, entry) {
    this.pending = { link, entry };
    clearTimeout(this.timer);
    const wait = this.nextChangeAt - performance.now();
    if (wait > 0) this.timer = setTimeout(() => this.flush(), wait);
    else this.flush();
  }

  /** @param {Entry} entry */
  mark(entry) {
    this.replace(entry, "");
  }

  flush() {
    if (!this.pending) return;
    const { link, entry } = this.pending;
    this.dropPending();
    this.nextChangeAt = performance.now() + PAUSE;
    this.replace(entry, "", location.pathname + this.query(link));
  }

  dropPending() {
    this.pending = null;
    clearTimeout(this.timer);
  }

  /** @type {(address: string, place: Place) => void} adds an entry for another page */
  enter(address, place) {
    this.flush();
    this.push({ place, bookmark: null }, "", address + this.query(""));
    this.nextChangeAt = 0;
  }
}
