// Asks again for a view that left slow work out, for as long as somebody is waiting to see it.

import { ConnectionLost } from "./server.js";

/**
 * @import { Reply, Request } from "./messages.js"
 * @import { Server } from "./server.js"
 */

export const RETRY = 1000; // milliseconds between tries while the connection is down
const IDLE = { held: 200, released: 50 }; // milliseconds of quiet before the first request

/** @type {(milliseconds: number) => Promise<void>} */
export const sleep = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

async function tabIsVisible() {
  while (document.hidden) {
    await new Promise((done) =>
      document.addEventListener("visibilitychange", done, { once: true }),
    );
  }
}

/**
 * @param {Server} server
 * @param {string} page
 * @param {Request} request
 * @param {(reply: Reply) => void} show gets each picture of the progress
 * @param {AbortSignal} cancel
 */
export async function finishSlowWork(server, page, request, show, cancel) {
  await sleep(request.held ? IDLE.held : IDLE.released);
  for (;;) {
    await tabIsVisible();
    if (cancel.aborted) return;
    try {
      const reply = await server.view(page, { ...request, patient: true }, cancel);
      if (cancel.aborted) return;
      show(reply);
      if (!reply.waiting) return;
    } catch (error) {
      if (cancel.aborted) return;
      if (!(error instanceof ConnectionLost)) throw error;
      await sleep(RETRY);
    }
  }
}
