// Edits queue up here and go to Python in order, one request at a time.

import { newName } from "./address.js";
import { reportFailure } from "./failure.js";
import { Gesture } from "./gesture.js";
import { ConnectionLost, Refusal } from "./server.js";
import { RETRY, finishSlowWork, sleep } from "./slow-work.js";
import { write } from "./variables.js";

/**
 * @import { Place } from "./address.js"
 * @import { Edit, Reply } from "./messages.js"
 * @import { Server } from "./server.js"
 * @import { Tab } from "./tab.js"
 * @import { Direction } from "./undo.js"
 *
 * @typedef {(page: string, edit: Edit | null) => Promise<Reply | undefined>} Preview a view that
 *   the host has ready, to show until Python has answered
 */

const NOTICEABLE = 400; // milliseconds after which an answer gets a progress bar

/** @param {unknown} error */
function report(error) {
  if (error instanceof Refusal || error instanceof ConnectionLost) write("trouble", error.message);
  else reportFailure(error);
}

export class Session {
  /** @type {Gesture[]} */
  queue = [];
  sending = false;
  slowWork = new AbortController();
  /** @type {Gesture | undefined} the latest that led to another page or step */
  opening;

  /**
   * Starts where the address says, after any edits that a reload has interrupted.
   * @param {Server} server
   * @param {Tab} tab
   * @param {string} page
   * @param {(reply: Reply) => void} show
   * @param {Preview} [preview]
   */
  constructor(server, tab, page, show, preview) {
    this.server = server;
    this.tab = tab;
    this.show = show;
    this.preview = preview;
    const { place, edit } = tab.arrive(page);
    /** @type {Place} */
    this.place = place;
    // Marked now, so that a reload before the first answer does not open the link a second time.
    if (!tab.address.entry) tab.address.mark({ place, bookmark: null });
    for (const left of tab.unanswered) this.begin(left.place).update(left.edit);
    this.open(edit);
  }

  /** @type {(page: string, address: string, edit: Edit | null) => void} */
  go(page, address, edit) {
    if (page !== this.place.page) {
      this.place = { ...this.place, page, entry: newName() };
      this.tab.address.enter(address, this.place);
    }
    this.open(edit);
  }

  /** @param {string} page that the address names after Back or Forward; the scene comes along */
  followAddress(page) {
    const { address } = this.tab;
    const { entry = newName() } = address.entry?.place ?? {};
    if (entry === this.place.entry) return;
    address.dropPending();
    this.place = { ...this.place, page, entry };
    this.open(address.entry?.bookmark ?? null);
  }

  /** @param {Edit | null} edit that leads to another page or step */
  async open(edit) {
    this.slowWork.abort();
    const gesture = (this.opening = this.begin());
    gesture.update(edit);
    const early = await this.preview?.(gesture.place.page, edit);
    if (!early || !gesture.open || gesture !== this.opening) return;
    gesture.previewed = !early.waiting;
    this.show(early);
  }

  begin(place = this.place) {
    this.queue.at(-1)?.release();
    const gesture = new Gesture(place, ({ held }) => {
      if (!held) this.keep();
      this.sendQueue();
    });
    this.queue.push(gesture);
    write("unanswered", this.queue.length);
    return gesture;
  }

  /** @param {Edit | Direction | null} edit */
  submit(edit) {
    const gesture = this.begin();
    gesture.update(edit);
    return gesture.answered;
  }

  keep() {
    this.tab.keep(
      this.queue.flatMap(({ held, place, edit }) => (edit && !held ? { place, edit } : [])),
    );
  }

  async sendQueue() {
    if (this.sending) return;
    this.sending = true;
    await this.server.line.ready;
    while (this.queue[0]?.unsent) {
      const gesture = this.queue[0];
      gesture.unsent = false;
      try {
        await this.send(gesture);
      } catch (error) {
        if (error instanceof ConnectionLost) {
          gesture.unsent = true;
          await sleep(RETRY);
        } else {
          report(error);
          this.close(gesture);
        }
      }
    }
    this.sending = false;
  }

  /** @param {Gesture} gesture */
  async send(gesture) {
    const { place, held, edit: wanted } = gesture;
    const direction = typeof wanted === "string" ? wanted : undefined;
    const document = direction && this.tab.history.peek(direction);
    const restore = document ? { operation: "restore", document } : null;
    const edit = typeof wanted === "string" ? restore : wanted;
    const request = { scene: this.tab.sceneAt(place), edit, held };
    const skipView = this.queue.slice(1).some(({ unsent }) => unsent);

    this.slowWork.abort();
    const { signal: superseded } = (this.slowWork = new AbortController());
    const timer = setTimeout(() => write("busy", 1), NOTICEABLE);
    const reply = await this.server.view(place.page, { ...request, skipView }).finally(() => {
      clearTimeout(timer);
      write("busy", -1);
    });

    const stillThere = place.entry === this.place.entry;
    if (!held) {
      this.tab.commit(place, reply, document && direction);
      for (const [name, steps] of Object.entries(this.tab.history.steps)) write(name, steps.length);
      if (stillThere) this.tab.address.show(reply.link, { place, bookmark: reply.bookmark });
      this.close(gesture);
    }
    write("trouble", -1);
    if (!reply.view || !stillThere) return;
    // A whole preview is better than a view that still lacks its slow work.
    const show = (/** @type {Reply} */ next) =>
      gesture.previewed && next.waiting ? undefined : this.show(next);
    gesture.shownEdit = wanted;
    show(reply);
    if (!reply.waiting) return;
    finishSlowWork(this.server, place.page, request, show, superseded).catch(report);
  }

  /** @param {Gesture} gesture */
  close(gesture) {
    if (!gesture.open) return;
    this.queue.shift();
    write("unanswered", this.queue.length);
    gesture.close();
    this.keep();
  }

  /** @param {string} name of one of the files that the page offers */
  async download(name) {
    await this.submit(null); // so that the file holds every edit made so far
    write("busy", 1);
    await this.server.download(this.place.page, this.tab.scene, name).catch(report);
    write("busy", -1);
  }
}
