// The widget's side in the notebook's page: a frame, and the messages between it and the kernel.
//
// The frame is sandboxed, so the browser itself keeps its scripts, keys, styles and storage apart
// from the notebook's and from every other widget's. This file is sent with each widget and may be
// saved with the notebook, so it is small and imports nothing.

/**
 * @typedef {{id: number | string, view?: string, kind: string} & Record<string, unknown>} Question
 * @typedef {{id: number | string, view: string, changed?: boolean}} Heading of an answer
 * @typedef {{heading: Heading, buffers: Uint8Array<ArrayBuffer>[]}} Result
 * @typedef {{page: string, plotly: Blob}} Assets
 * @typedef {(heading: Heading, buffers?: DataView<ArrayBuffer>[]) => void} Listener
 *
 * @typedef {object} Model the calls that we make to anywidget
 * @property {(name: string) => any} get
 * @property {(content: object, callbacks: undefined, buffers: ArrayBuffer[]) => void} send
 * @property {(event: string, listener: Listener) => void} on
 * @property {(event: string, listener: Listener) => void} off
 */

const NO_KERNEL = "This widget’s kernel has stopped. Run the cell again to go on.";
const THEME_INTERVAL = 400; // milliseconds; notebooks have no event for a new theme
const ASSETS_PATIENCE = 30_000; // milliseconds; the kernel that another widget asked may be gone

/** One view's line to the kernel. Every view of a widget hears every answer. */
class Kernel {
  view = Math.random().toString(36).slice(2);
  /** @type {Map<Heading["id"], (result: Result) => void>} */
  waiting = new Map();
  asked = 0;
  /** Called when another view of the same widget has changed the scene. */
  onChange = () => {};

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    model.on("msg:custom", this.hear);
  }

  /** @type {Listener} */
  hear = (heading, views = []) => {
    if (heading.view !== this.view) {
      if (heading.changed) this.onChange();
      return;
    }
    // Copies, since each is a window on a larger message.
    const buffers = views.map((v) => new Uint8Array(v.buffer, v.byteOffset, v.byteLength).slice());
    this.waiting.get(heading.id)?.({ heading, buffers });
    this.waiting.delete(heading.id);
  };

  /** @type {(question: Question, buffers?: ArrayBuffer[]) => Promise<Result>} */
  ask(question, buffers = []) {
    try {
      this.model.send({ ...question, view: this.view }, undefined, buffers);
    } catch {
      const heading = { id: question.id, view: this.view, refusal: NO_KERNEL };
      return Promise.resolve({ heading, buffers: [] });
    }
    return new Promise((done) => this.waiting.set(question.id, done));
  }

  /** @param {string} kind */
  askFor(kind) {
    return this.ask({ kind, id: `${kind} ${++this.asked}` });
  }
}

/**
 * The frame's page and plotly.js are fetched once, for all the widgets in this browser tab.
 * @type {(kernel: Kernel, release: string) => Promise<Assets>}
 */
async function assetsOf(kernel, release) {
  const key = Symbol.for(`svm-explainer ${release}`);
  const tooLong = new Promise((done) => setTimeout(done, ASSETS_PATIENCE));
  const shared = Reflect.has(window, key) && Promise.race([Reflect.get(window, key), tooLong]);
  const found = shared && (await shared);
  if (found) return found;
  const fetched = kernel.askFor("assets").then(({ buffers: [page, plotly] }) => ({
    page: new TextDecoder().decode(page),
    plotly: new Blob([plotly], { type: "text/javascript" }),
  }));
  Reflect.set(window, key, fetched);
  return fetched;
}

/** @param {HTMLElement} element */
function themeAround(element) {
  const [redOfText] = getComputedStyle(element).color.match(/[\d.]+/) ?? [0];
  return Number(redOfText) > 128 ? "dark" : "light";
}

/**
 * A frame keeps its keys to itself, but those that save and that run a cell are the notebook's.
 * @type {(box: HTMLElement, key: KeyboardEventInit) => void}
 */
function pressInNotebook(box, key) {
  const cell = box.closest("[tabindex]");
  if (key.key === "Enter" && cell instanceof HTMLElement) cell.focus({ preventScroll: true });
  (cell ?? box).dispatchEvent(new KeyboardEvent("keydown", { ...key, bubbles: true }));
}

/** @type {(kernel: Kernel, box: HTMLElement, ended: AbortSignal) => Promise<void>} */
async function start(kernel, box, ended) {
  // Until the kernel answers there is only the saved picture, and with no kernel that stays.
  const { heading } = await kernel.askFor("hello");
  if ("refusal" in heading) return;
  const { release, picture, height } = /** @type {Heading & Record<string, any>} */ (heading);
  const { page, plotly } = await assetsOf(kernel, release);
  if (ended.aborted) return;

  const frame = Object.assign(document.createElement("iframe"), { title: "SVM Explainer" });
  frame.sandbox.add("allow-scripts", "allow-downloads");
  frame.style.cssText = `display:block;width:100%;height:${height}px;border:0`;
  frame.srcdoc = page;
  /** @type {MessagePort | undefined} */
  let port;
  let theme = "";
  // A frame loads again whenever its cell is moved.
  frame.onload = () => {
    port?.close();
    const { port1, port2 } = new MessageChannel();
    port = port1;
    port1.onmessage = async ({ data: { question, buffers, key } }) => {
      if (key) pressInNotebook(box, key);
      else port1.postMessage({ result: await kernel.ask(question, buffers) });
    };
    theme = themeAround(box);
    frame.contentWindow?.postMessage({ plotly, theme }, "*", [port2]);
  };
  kernel.onChange = () => port?.postMessage({ changed: true });

  const timer = setInterval(() => {
    const now = box.isConnected ? themeAround(box) : theme;
    if (now !== theme) port?.postMessage({ theme: (theme = now) });
  }, THEME_INTERVAL);
  ended.addEventListener("abort", () => {
    clearInterval(timer);
    port?.close();
  });
  const style = document.createElement("style");
  style.textContent = `.${picture} { display: none }`;
  box.append(style, frame);
}

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const [kernel, life] = [new Kernel(model), new AbortController()];
  start(kernel, el.appendChild(document.createElement("div")), life.signal).catch(reportError);
  return () => {
    life.abort();
    model.off("msg:custom", kernel.hear);
  };
}

export default { render };
