// The entry point inside Streamlit. One App lives as long as the tab, across page switches.

import "../../../figures/js/decision.js";
import { Address } from "../../../live/js/address.js";
import { App } from "../../../live/js/app.js";
import { reportFailure } from "../../../live/js/failure.js";
import { Server } from "../../../live/js/server.js";
import { Session } from "../../../live/js/session.js";
import { TabStorage } from "../../../live/js/storage.js";
import { Tab } from "../../../live/js/tab.js";

/**
 * @import { Edit } from "../../../live/js/messages.js"
 *
 * @typedef {object} Data as `_place_view` in shell.py gives it
 * @property {string} folder where the component's routes are, relative to any page
 * @property {string} page
 * @property {string} home the page whose address has no name in it
 * @property {{token: string, edit: Edit} | null} given an edit from Streamlit's own widgets
 */

const STREAMLIT_PARAMETERS = ["embed", "embed_options"];
const SITE_KEY = "svm-explainer.site";

/** @type {App | undefined} */
let app;

/** Streamlit's dialog about a lost connection would block the page, which still works. */
function dismissConnectionDialog() {
  if (document.querySelector('[data-test-connection-state="CONNECTED"]')) return;
  const close = document.querySelector('[data-testid="stDialog"] button[aria-label="Close"]');
  if (close instanceof HTMLElement) close.click();
}

/** @type {(app: App, base: string) => void} */
function loadPlotly(app, base) {
  const script = Object.assign(document.createElement("script"), { src: `${base}/plotly.js` });
  script.addEventListener("load", () => {
    app.Plotly = Reflect.get(window, "Plotly"); // st.plotly_chart would replace the global
    app.schedule();
  });
  script.addEventListener("error", () => reportFailure(new Error("plotly.js did not load.")));
  document.head.append(script);
}

/**
 * Keeps the address to which Share points, for all tabs, and sends it with every request.
 * @param {Pick<Server, "view">} server
 * @param {() => void} onChange called when another tab has changed the address
 */
function rememberSite(server, onChange) {
  let site = "";
  /** @param {(storage: Storage) => unknown} use */
  const withStorage = (use) => {
    try {
      use(localStorage);
    } catch {
      // A browser may deny storage to an embedded page. The address then lasts for this visit.
    }
  };
  const recall = () => withStorage((storage) => (site = storage.getItem(SITE_KEY) ?? ""));
  recall();
  addEventListener("storage", ({ key }) => {
    if (key !== SITE_KEY) return;
    recall();
    onChange();
  });
  const view = server.view.bind(server);
  server.view = async (page, request, cancel) => {
    const reply = await view(page, Object.assign({ site }, request), cancel);
    if ("site" in reply) {
      site = String(reply.site);
      withStorage((storage) => storage.setItem(SITE_KEY, site));
    }
    return reply;
  };
}

/** @param {Data} data */
const pageInAddress = ({ home }) => location.pathname.split("/").at(-1) || home;

/** @param {Data} data */
function start(data) {
  const started = new App();
  const base = new URL(data.folder, location.href).href;
  const server = new Server(base);
  rememberSite(server, () => started.session?.submit(null));
  const tab = new Tab(new Address(STREAMLIT_PARAMETERS), new TabStorage());
  // Streamlit would put back the page or the query of its last run, which the user may have left.
  history.pushState = history.replaceState = () => {};
  const session = new Session(server, tab, data.page, (reply) => started.show(reply));
  started.session = session;
  server.watch();
  loadPlotly(started, base);
  // Streamlit reads the address again on this event, and runs the page that it names.
  started.onNavigate = () => dispatchEvent(new PopStateEvent("popstate"));
  addEventListener("popstate", () => {
    started.pauseSliders();
    session.followAddress(pageInAddress(data));
  });
  // A page that the browser has kept frozen knows nothing of what the tab has done since.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  new MutationObserver(dismissConnectionDialog).observe(document.body, { childList: true });
  return started;
}

/** @param {{data: Data, parentElement: HTMLElement}} component */
export function mount({ data, parentElement }) {
  app ??= start(data);
  app.attach(parentElement);
  if (data.given) app.session?.submitOnce(data.given);
}
