// The line to a Python that runs on a server. It knows whether that server is up.

import { ConnectionLost, Refusal } from "./server.js";
import { write } from "./variables.js";

/** @import { Answer } from "./server.js" */

const LONGEST_ANSWER = 120_000; // milliseconds
const HEARTBEAT = 4000; // milliseconds
const NO_SERVER = [502, 503]; // what a proxy answers when nothing is behind it
const GATEWAY_TIMEOUT = 504;
const TOO_SLOW = "The server took too long to work that out. Everything is as it was before.";

export class HttpLine {
  ready = Promise.resolve();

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

  /** @type {(path: string, body: object, cancel?: AbortSignal) => Promise<Answer>} */
  post(path, body, cancel) {
    return this.send(path, { "Content-Type": "application/json" }, JSON.stringify(body), cancel);
  }

  /** @type {(key: string, file: Blob) => Promise<Answer>} */
  attach(key, file) {
    return this.send("attach", { "Content-Type": "application/octet-stream", "X-File": key }, file);
  }

  /**
   * @param {string} path
   * @param {Record<string, string>} about the body
   * @param {string | Blob} body
   * @param {AbortSignal} [cancel]
   */
  async send(path, about, body, cancel) {
    const timeout = AbortSignal.timeout(LONGEST_ANSWER);
    const answer = await this.exchange(path, {
      method: "POST",
      headers: about,
      body,
      signal: cancel ? AbortSignal.any([cancel, timeout]) : timeout,
    }).catch((error) => {
      if (!timeout.aborted) throw error;
    });
    if (!answer || answer.response.status === GATEWAY_TIMEOUT) {
      // A server that answers a ping is there, and would take just as long a second time.
      if (await this.answersPing()) throw new Refusal(TOO_SLOW);
      throw new ConnectionLost("The server does not answer.");
    }
    const { ok, status, headers } = answer.response;
    if (ok) return { content: answer.content, filename: headers.get("X-Filename") };
    const reason = new TextDecoder().decode(answer.content);
    throw status < 500
      ? new Refusal(reason)
      : new Error(`${path} failed with ${status}: ${reason}`);
  }
}
