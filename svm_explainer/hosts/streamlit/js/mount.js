// The entry point inside Streamlit. One App lives as long as the tab, across page switches.

import "../../../figures/js/decision.js";
import { Address } from "../../../live/js/address.js";
import { App } from "../../../live/js/app.js";
import { HttpLine } from "../../../live/js/http-line.js";
import { TabStorage } from "../../../live/js/storage.js";
import { Tab } from "../../../live/js/tab.js";
import { HOST_PARAMETERS } from "../../js/parameters.js";

/**
 * @typedef {object} Data as `_place_view` in shell.py gives it
 * @property {string} folder where the component's routes are, relative to any page
 * @property {string} page
 * @property {string} home the page whose address has no name in it
 */

/** @type {App | undefined} */
let app;

/** Streamlit's dialog about a lost connection would block the page, which still works. */
function dismissConnectionDialog() {
  if (document.querySelector('[data-test-connection-state="CONNECTED"]')) return;
  const close = document.querySelector('[data-testid="stDialog"] button[aria-label="Close"]');
  if (close instanceof HTMLElement) close.click();
}

/** @param {Data} data */
const pageInAddress = ({ home }) => location.pathname.split("/").at(-1) || home;

/** @param {Data} data */
function start(data) {
  const started = new App();
  const base = new URL(data.folder, location.href).href;
  const line = new HttpLine(base);
  const tab = new Tab(new Address(HOST_PARAMETERS), new TabStorage());
  // Streamlit would put back the page or the query of its last run, which the user may have left.
  history.pushState = history.replaceState = () => {};
  started.connect(line, tab, () => pageInAddress(data));
  line.watch();
  started.loadPlotly(`${base}/plotly.js`);
  // Streamlit reads the address again on this event, and runs the page that it names.
  started.onNavigate = () => dispatchEvent(new PopStateEvent("popstate"));
  new MutationObserver(dismissConnectionDialog).observe(document.body, { childList: true });
  return started;
}

/** @param {{data: Data, parentElement: HTMLElement}} component */
export function mount({ data, parentElement }) {
  app ??= start(data);
  app.attach(parentElement);
}
