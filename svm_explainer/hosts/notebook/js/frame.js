// The entry point inside a widget's frame. It starts when widget.js hands it a port.

import "../../../figures/js/decision.js";
import { Address } from "../../../live/js/address.js";
import { keyName } from "../../../live/js/actions.js";
import { App } from "../../../live/js/app.js";
import { reportFailure } from "../../../live/js/failure.js";
import { TabStorage } from "../../../live/js/storage.js";
import { Tab } from "../../../live/js/tab.js";
import { KernelLine } from "./kernel-line.js";

/** @import { Scene } from "../../../live/js/messages.js" */

const NOTEBOOK_KEYS = ["Control+s", "Shift+Enter", "Control+Enter", "Alt+Enter"];
const PICTURE_PAUSE = 1000; // milliseconds of quiet before the saved picture is drawn again
const PLACE = { page: "", entry: "widget", visit: "widget" };

/** A widget has no address bar, and must add nothing to the notebook's history. */
class NoAddress extends Address {
  get entry() {
    return { place: PLACE, bookmark: null };
  }
  show() {}
  enter() {}
}

/** The kernel keeps the scene, since that is where the student's code reads it. */
class KeptByKernel extends TabStorage {
  timer = 0;

  /**
   * @param {KernelLine} line
   * @param {Scene} scene
   */
  constructor(line, scene) {
    super();
    this.line = line;
    this.scene = scene;
  }

  recover() {
    return { scene: this.scene, place: PLACE, queue: [], visits: [], lists: {} };
  }

  keep() {
    clearTimeout(this.timer);
    const redraw = () => this.line.ask({ kind: "picture" }).catch(console.info);
    this.timer = setTimeout(redraw, PICTURE_PAUSE);
  }
}

/** @type {(line: KernelLine) => Promise<Scene & {page: string}>} */
async function currentScene(line) {
  const { content } = await line.ask({ kind: "scene" });
  return JSON.parse(new TextDecoder().decode(content));
}

/** @param {MessagePort} port */
function passOnNotebookKeys(port) {
  addEventListener("keydown", (event) => {
    if (!event.key || event.defaultPrevented || !NOTEBOOK_KEYS.includes(keyName(event))) return;
    if (event.key === "Enter" && event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    const { key, code, keyCode, ctrlKey, metaKey, shiftKey, altKey } = event;
    port.postMessage({ key: { key, code, keyCode, ctrlKey, metaKey, shiftKey, altKey } });
  });
}

/** @param {MessageEvent<{plotly: Blob, theme: string}>} event */
async function start({ data: { plotly, theme }, ports: [port] }) {
  document.documentElement.style.colorScheme = theme;
  const [app, line] = [new App(), new KernelLine(port)];
  app.attach(document.body);
  app.loadPlotly(URL.createObjectURL(plotly));
  passOnNotebookKeys(port);
  port.onmessage = async ({ data }) => {
    if (data.theme) {
      document.documentElement.style.colorScheme = data.theme;
      app.readTheme();
    }
    if (data.changed && app.session) {
      const scene = await currentScene(line);
      if (!app.settled) return; // this view's own edit is the later one
      app.session.tab.scene = scene;
      app.session.go(scene.page, "", null);
    }
  };
  const scene = await currentScene(line);
  app.connect(line, new Tab(new NoAddress([]), new KeptByKernel(line, scene)), () => scene.page);
}

addEventListener("message", function begin(event) {
  if (event.source !== parent || !event.data?.plotly) return;
  removeEventListener("message", begin);
  start(event).catch(reportFailure);
});
