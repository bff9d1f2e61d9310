// Owns the scene. Edits queue up here and go to Python in order, one request at a time.

import { Refusal } from "./server.js";
import * as tab from "./tab.js";
import { write } from "./variables.js";

const RETRY = 1000; // milliseconds between tries while the connection is down
const IDLE = { held: 200, released: 50 }; // milliseconds of quiet before asking for slow work
const UNDO_STEPS = 200;
const ADDRESS_PAUSE = 350; // milliseconds; browsers refuse more frequent changes

/** One thing that the user does. While it is held, only its latest edit matters. */
class Gesture {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.page = session.page;
    this.held = this.open = true;
    /** @type {Promise<void>} */
    this.answered = new Promise((done) => (this.onAnswer = done));
  }

  /** @param {object | null} edit */
  update(edit, { held = false, send = true } = {}) {
    if (!this.held) return;
    Object.assign(this, { edit, held, unsent: this.unsent || send });
    if (!held) this.session.keep();
    this.session.pump();
  }

  release() {
    this.update(this.edit);
  }
}

export class Session {
  /**
   * @param {import("./server.js").Server | null} server none in an exported page
   * @param {(reply: any) => void} show
   */
  constructor(server, show) {
    this.server = server;
    this.show = show;
    /** @type {Gesture[]} */
    this.queue = [];
    /** @type {Record<string, any[]>} */
    this.history = { undo: [], redo: [] };
  }

  /**
   * @param {string} page
   * @param {{token: string, edit: object} | null} given an edit from Streamlit's widgets
   */
  open(page, given) {
    if (!this.page) {
      const { scene, queue = [], loaded, newLink } = tab.recover();
      Object.assign(this, { scene, loaded });
      for (const unanswered of queue) {
        this.page = unanswered.page;
        this.submit(unanswered.edit);
      }
      this.page = page;
      const reopen = location.search ? null : { operation: "unlock" };
      this.submit(newLink ? { operation: "open_link", link: newLink } : reopen);
    } else if (page !== this.page) {
      this.page = page;
      this.submit(null);
    }
    if (given && given.token !== this.loaded) {
      this.loaded = given.token;
      this.submit(given.edit);
    }
  }

  begin() {
    this.queue.at(-1)?.release();
    const gesture = new Gesture(this);
    if (this.server) this.queue.push(gesture);
    write("unanswered", this.queue.length);
    return gesture;
  }

  /** @param {object | null} edit null only asks for the view */
  submit(edit) {
    const gesture = this.begin();
    gesture.update(edit);
    return gesture.answered;
  }

  keep() {
    if (!this.server) return;
    const queue = this.queue.filter(({ held, edit }) => edit && !held);
    const unanswered = queue.map(({ page, edit }) => ({ page, edit }));
    tab.keep({ scene: this.scene, queue: unanswered, loaded: this.loaded });
  }

  async pump() {
    if (this.pumping) return;
    this.pumping = true;
    while (this.queue[0]?.unsent) {
      const gesture = this.queue[0];
      gesture.unsent = false;
      try {
        await this.send(gesture);
      } catch (error) {
        if (error instanceof Refusal) {
          write("trouble", error.message);
          this.close(gesture);
        } else {
          gesture.unsent = true;
          await new Promise((done) => setTimeout(done, RETRY));
        }
      }
    }
    this.pumping = false;
  }

  /** @param {Gesture} gesture */
  async send(gesture) {
    const { page, held } = gesture;
    const direction = gesture.edit?.history;
    const document = direction && this.history[direction].at(-1);
    const edit = direction ? document && { operation: "restore", document } : gesture.edit;
    const request = (this.latest = { scene: this.scene, edit, held });
    const slow = setTimeout(() => write("busy", 1), 400);
    const skipView = this.queue.length > 1;
    const reply = await this.server.view(page, { ...request, skipView }).finally(() => {
      clearTimeout(slow);
      write("busy", -1);
    });
    if (!held) {
      this.commit(reply, document && direction);
      this.close(gesture);
    }
    write("trouble", -1);
    this.present(page, request, reply);
  }

  /**
   * @param {any} reply
   * @param {string | undefined} direction "undo" or "redo", if it was one of them
   */
  commit(reply, direction) {
    const { history } = this;
    if (direction) {
      history[direction].pop();
      history[direction === "undo" ? "redo" : "undo"].push(this.scene);
    } else if (reply.undoable && this.scene) {
      history.undo = [...history.undo.slice(-UNDO_STEPS), this.scene];
      history.redo = [];
    }
    for (const name in history) write(name, history[name].length);
    this.scene = reply.scene;
    this.link = reply.link;
    this.addressTimer ??= setTimeout(
      () => this.updateAddress(),
      this.addressAt - performance.now(),
    );
  }

  updateAddress() {
    this.addressTimer = null;
    this.addressAt = performance.now() + ADDRESS_PAUSE;
    tab.showAddress(this.link);
    this.keep();
  }

  /** @param {Gesture} gesture */
  close(gesture) {
    this.queue.shift();
    write("unanswered", this.queue.length);
    gesture.held = gesture.open = false;
    gesture.onAnswer();
    this.keep();
  }

  /** @type {(page: string, request: any, reply: any) => void} */
  present(page, request, reply) {
    if (!reply.view || page !== this.page) return;
    this.show(reply);
    clearTimeout(this.idleTimer);
    if (!reply.waiting) return;
    const finish = () => this.finishSlowWork(page, request);
    this.idleTimer = setTimeout(
      finish,
      request === this.patientFor ? 0 : IDLE[request.held ? "held" : "released"],
    );
  }

  /**
   * Asks for the same view again, this time with the work that it put off.
   * @type {(page: string, request: any) => Promise<void>}
   */
  async finishSlowWork(page, request) {
    await this.patientReply; // one at a time, so that abandoned work cannot pile up
    if (request !== this.latest) return;
    this.patientFor = request;
    this.patientReply = this.server
      .view(page, { ...request, patient: true })
      .catch((error) => error);
    const reply = await this.patientReply;
    if (request !== this.latest || reply instanceof Refusal) return;
    if (reply instanceof Error) setTimeout(() => this.finishSlowWork(page, request), RETRY);
    else this.present(page, request, reply);
  }
}
