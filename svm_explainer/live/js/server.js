// Python, wherever it runs. This knows which large arrays it need not send again.

import { recallFile } from "./attachments.js";
import { revive } from "./graph.js";

/**
 * @import { Reply, Request } from "./messages.js"
 * @import { ShareTarget } from "./share-target.js"
 *
 * @typedef {{content: ArrayBuffer, filename: string | null}} Answer
 *
 * @typedef {object} Line how a host carries requests to its Python
 * @property {Promise<void>} ready
 * @property {(path: string, body: object, cancel?: AbortSignal) => Promise<Answer>} post
 * @property {(key: string, file: Blob) => Promise<unknown>} attach
 */

const KEPT_ARRAYS = 48;
const KEPT_BYTES = 64e6;
const MOST_FILES_SENT = 6; // for one request; behind a proxy, each try may reach another replica
const NOT_KEPT = "The server has no room for your file just now. Please try again.";

/** The request got no answer at all. This is the only error that is worth another try. */
export class ConnectionLost extends Error {}

/** The server will not do this. The message tells the user why. */
export class Refusal extends Error {}

export class Server {
  /** @type {Map<string, Float64Array>} the most recently used come last */
  arrays = new Map();
  /** @type {unknown} */
  latestMessage;

  /**
   * @param {Line} line
   * @param {ShareTarget} [shareTarget]
   */
  constructor(line, shareTarget) {
    this.line = line;
    this.shareTarget = shareTarget;
  }

  /**
   * Asks for a view, and sends any of the tab's files that Python needs for it.
   * @type {(page: string, request: Request, cancel?: AbortSignal) => Promise<Reply>}
   */
  async view(page, request, cancel) {
    for (let sent = 0; sent <= MOST_FILES_SENT; sent++) {
      const reply = await this.ask(page, request, cancel);
      if (!reply.needs) return reply;
      const file = await recallFile(reply.needs);
      if (file) await this.line.attach(reply.needs, file);
      else request = { ...request, lost: [...(request.lost ?? []), reply.needs] };
    }
    throw new Refusal(NOT_KEPT);
  }

  /** @type {(page: string, request: Request, cancel?: AbortSignal) => Promise<Reply>} */
  async ask(page, request, cancel) {
    const known = new Map(this.arrays);
    const address = location.origin + location.pathname;
    const body = { ...request, address, site: this.shareTarget?.site, known: [...known.keys()] };
    const { content } = await this.line.post(`view/${page}`, body, cancel);
    // After a release all is looked at afresh, so that a refused entry goes back to what it was.
    const earlier = request.held ? this.latestMessage : undefined;
    const { message, used } = revive(JSON.parse(new TextDecoder().decode(content)), known, earlier);
    this.latestMessage = message;
    this.keepArrays(used);
    const reply = /** @type {Reply} */ (message);
    if (reply.site !== undefined) this.shareTarget?.keep(reply.site);
    return reply;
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
    const { content, filename } = await this.line.post(`download/${page}`, { scene, download });
    const link = document.createElement("a");
    link.download = filename ?? download;
    link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
}
