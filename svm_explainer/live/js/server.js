// The line to Python. It knows which large arrays need not be sent again, and whether it is up.

import { revive } from "./graph.js";
import { write } from "./variables.js";

const KEPT_ARRAYS = 48;
const KEPT_BYTES = 64e6;
const LONGEST_ANSWER = 120_000; // milliseconds
const HEARTBEAT = 4000; // milliseconds

/** The server understood the request and said no, so there is no point in trying again. */
export class Refusal extends Error {}

export class Server {
  /** @param {string} base */
  constructor(base) {
    this.base = base;
    /** @type {Map<string, Float64Array>} the most recently used come last */
    this.arrays = new Map();
    setInterval(
      () => document.hidden || this.fetch("ping", {}, 2 * HEARTBEAT).catch(() => {}),
      HEARTBEAT,
    );
  }

  /** @type {(path: string, options: RequestInit, patience: number) => Promise<Response>} */
  async fetch(path, options, patience) {
    const signal = AbortSignal.timeout(patience);
    // The address can hold all the points, and would go along as the referrer.
    const request = { ...options, signal, referrerPolicy: "no-referrer" };
    const response = await fetch(`${this.base}/${path}`, request).catch(() => null);
    const down = !response || response.status > 500; // 502 to 504 come from a proxy
    write("offline", down ? 1 : -1);
    if (down) throw new Error("The server cannot be reached.");
    if (!response.ok) throw new Refusal(await response.text());
    return response;
  }

  /** @type {(path: string, body: object) => Promise<Response>} */
  post(path, body) {
    const headers = { "Content-Type": "application/json" };
    return this.fetch(
      path,
      { method: "POST", headers, body: JSON.stringify(body) },
      LONGEST_ANSWER,
    );
  }

  /** @type {(page: string, request: object) => Promise<any>} */
  async view(page, request) {
    const known = new Map(this.arrays);
    const address = location.origin + location.pathname;
    const response = await this.post(`view/${page}`, {
      ...request,
      address,
      known: [...known.keys()],
    });
    // After a release all is looked at afresh, so that a refused entry goes back to what it was.
    const earlier = request.held ? this.latest : undefined;
    const { message, used } = revive(await response.json(), known, earlier);
    this.latest = message;
    for (const [name, array] of used) {
      this.arrays.delete(name);
      this.arrays.set(name, array);
    }
    let [room, rank] = [KEPT_BYTES, 0];
    for (const [name, array] of [...this.arrays].reverse()) {
      room -= array.byteLength;
      if (!used.has(name) && (room < 0 || ++rank > KEPT_ARRAYS)) this.arrays.delete(name);
    }
    return message;
  }

  /** @type {(page: string, scene: object, download: string) => Promise<void>} */
  async download(page, scene, download) {
    const response = await this.post(`download/${page}`, { scene, download });
    const link = document.createElement("a");
    link.download = response.headers.get("X-Filename");
    link.href = URL.createObjectURL(await response.blob());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
}
