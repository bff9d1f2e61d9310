// The line to Python. It knows which large arrays need not be sent again, and whether it is up.

import { revive } from "./graph.js";
import { write } from "./variables.js";

/** @import { Reply, Request } from "./messages.js" */

const KEPT_ARRAYS = 48;
const KEPT_BYTES = 64e6;
const LONGEST_ANSWER = 120_000; // milliseconds
const HEARTBEAT = 4000; // milliseconds
const NO_SERVER = [502, 503]; // what a proxy answers when nothing is behind it
const GATEWAY_TIMEOUT = 504;
const TOO_SLOW = "The server took too long to work that out. Everything is as it was before.";

/** The request got no answer at all. This is the only error that is worth another try. */
export class ConnectionLost extends Error {}

/** The server will not do this. The message tells the user why. */
export class Refusal extends Error {}

export class Server {
  /** @type {Map<string, Float64Array>} the most recently used come last */
  arrays = new Map();
  /** @type {unknown} */
  latestMessage;

  /** @param {string} base */
  constructor(base) {
    this.base = base;
  }

  /** Keeps the variable "offline" up to date, even while the user sends nothing. */
  async watch() {
    for (;;) {
      await new Promise((done) => setTimeout(done, HEARTBEAT));
      if (!document.hidden) await this.answersPing();
    }
  }

  async answersPing() {
    const answer = this.exchange("ping", { signal: AbortSignal.timeout(2 * HEARTBEAT) });
    return answer.then(({ response }) => response.ok).catch(() => false);
  }

  /**
   * Only a failed connection counts as offline. An answer that is late does not.
   * @param {string} path
   * @param {RequestInit} options
   */
  async exchange(path, options) {
    let response, content;
    try {
      // The address can hold all the user's data, and would go along as the referrer.
      response = await fetch(`${this.base}/${path}`, { ...options, referrerPolicy: "no-referrer" });
      content = await response.arrayBuffer();
    } catch (error) {
      options.signal?.throwIfAborted();
      if (!(error instanceof TypeError)) throw error; // fetch has this one type for the network
    }
    if (!response || !content || NO_SERVER.includes(response.status)) {
      write("offline", 1);
      throw new ConnectionLost("The server cannot be reached.");
    }
    write("offline", -1);
    return { response, content };
  }

  /**
   * @param {string} path
   * @param {object} body
   * @param {AbortSignal} [cancel]
   */
  async post(path, body, cancel) {
    const timeout = AbortSignal.timeout(LONGEST_ANSWER);
    const answer = await this.exchange(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: cancel ? AbortSignal.any([cancel, timeout]) : timeout,
    }).catch((error) => {
      if (!timeout.aborted) throw error;
    });
    if (!answer || answer.response.status === GATEWAY_TIMEOUT) {
      // A server that answers a ping is there, and would take just as long a second time.
      if (await this.answersPing()) throw new Refusal(TOO_SLOW);
      throw new ConnectionLost("The server does not answer.");
    }
    const { ok, status } = answer.response;
    if (ok) return answer;
    const reason = new TextDecoder().decode(answer.content);
    throw status < 500
      ? new Refusal(reason)
      : new Error(`${path} failed with ${status}: ${reason}`);
  }

  /** @type {(page: string, request: Request, cancel?: AbortSignal) => Promise<Reply>} */
  async view(page, request, cancel) {
    const known = new Map(this.arrays);
    const address = location.origin + location.pathname;
    const body = { ...request, address, known: [...known.keys()] };
    const { content } = await this.post(`view/${page}`, body, cancel);
    // After a release all is looked at afresh, so that a refused entry goes back to what it was.
    const earlier = request.held ? this.latestMessage : undefined;
    const { message, used } = revive(JSON.parse(new TextDecoder().decode(content)), known, earlier);
    this.latestMessage = message;
    this.keepArrays(used);
    return /** @type {Reply} */ (message);
  }

  /** @param {Map<string, Float64Array>} used those of the latest view, which all stay */
  keepArrays(used) {
    for (const [name, array] of used) {
      this.arrays.delete(name);
      this.arrays.set(name, array);
    }
    let [room, rank] = [KEPT_BYTES, 0];
    for (const [name, array] of [...this.arrays].reverse()) {
      room -= array.byteLength;
      if (!used.has(name) && (room < 0 || ++rank > KEPT_ARRAYS)) this.arrays.delete(name);
    }
  }

  /** @type {(page: string, scene: object | undefined, download: string) => Promise<void>} */
  async download(page, scene, download) {
    const { response, content } = await this.post(`download/${page}`, { scene, download });
    const link = document.createElement("a");
    link.download = response.headers.get("X-Filename") ?? download;
    link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
}
