// Tells the visitor that Python is still starting, and that nothing they do meanwhile is lost.

/**
 * @import { App } from "../../../live/js/app.js"
 * @import { WorkerLine } from "./worker-line.js"
 */

const STARTING = "Python is starting…";
const AWAITED = "Python is starting in your browser. Your changes are kept, and will show shortly.";
const FAILED =
  "Python could not start in this browser, so the pictures cannot follow your changes. " +
  "Check your connection, and reload the page.";
const INTERVAL = 100; // milliseconds

/** @type {(app: App, line: WorkerLine) => Promise<void>} */
export async function reportOnPython(app, line) {
  const status = /** @type {HTMLElement} */ (document.getElementById("starting"));

  /** @param {string} message */
  function say(message) {
    if (status.textContent !== message) status.textContent = message;
    status.toggleAttribute("data-awaited", message !== STARTING);
    status.hidden = false;
  }

  const timer = setInterval(() => {
    const { queue = [], opening } = app.session ?? {};
    // A slider that has its path needs no Python, and nor does a step that was built ahead.
    const changes = queue.slice(queue.findIndex((gesture) => gesture === opening) + 1);
    say(changes.some((gesture) => !gesture.answeredLocally) ? AWAITED : STARTING);
  }, INTERVAL);
  try {
    await line.ready.finally(() => clearInterval(timer));
  } catch (error) {
    say(FAILED);
    throw error;
  }
  status.hidden = true;
}
