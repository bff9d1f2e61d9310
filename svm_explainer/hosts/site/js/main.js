// The entry point of the site. It shows a view that was built ahead, and starts Python behind it.

import "../../../figures/js/decision.js";
import { Address } from "../../../live/js/address.js";
import { App } from "../../../live/js/app.js";
import { reportFailure } from "../../../live/js/failure.js";
import { TabStorage } from "../../../live/js/storage.js";
import { Tab } from "../../../live/js/tab.js";
import { HOST_PARAMETERS } from "../../js/parameters.js";
import { followMenu } from "./menu.js";
import { Previews } from "./previews.js";
import { reportOnPython } from "./status.js";
import { WorkerLine } from "./worker-line.js";

/**
 * @import { Place } from "../../../live/js/address.js"
 * @import { Preview } from "../../../live/js/session.js"
 *
 * @typedef {object} Settings as build.py writes them into each page
 * @property {string} root leads from this page to the home page
 * @property {string} assets the folder of this release's files
 * @property {string} python the folder of Pyodide and the libraries
 * @property {string} page
 * @property {string} home the page whose address has no name in it
 * @property {string} homeInPreviews
 * @property {Record<string, {title: string, lesson: boolean, links: Record<string, string>,
 *   waiting: string}>} pages
 */

/** @type {Settings} */
const settings = JSON.parse(document.getElementById("settings")?.textContent ?? "");

/** Each page is a folder. Without the last slash, a host's redirect might lose the query. */
class FolderAddress extends Address {
  /** @type {(address: string, place: Place) => void} */
  enter(address, place) {
    super.enter(address.replace(/\/?$/, "/"), place);
  }
}

const root = new URL(settings.root, location.href).href;
const folder = settings.page === settings.home ? root : `${root}${settings.page}/`;
history.replaceState(history.state, "", folder + location.search);

const pageInAddress = () => location.href.slice(root.length).split(/[/?#]/)[0] || settings.home;

function nameThePage() {
  document.title = `${settings.pages[pageInAddress()].title} · SVM Explainer`;
}

/** Keeps a copy of the whole site in the browser. Over plain HTTP, browsers allow none. */
async function saveForOffline() {
  await navigator.serviceWorker.register(`${root}service-worker.js`);
  await navigator.serviceWorker.ready;
  document.getElementById("offline")?.removeAttribute("hidden");
}

const assets = `${root}${settings.assets}/`;
const [app, line] = [new App(), new WorkerLine()];
const tab = new Tab(new FolderAddress(HOST_PARAMETERS), new TabStorage());
const previews = new Previews(settings, root, tab);
const plotlyLoaded = app.loadPlotly(`${assets}plotly.js`);

/** @type {Preview} */
async function preview(page, edit) {
  if (line.isReady) return;
  const reply = await previews.find(page, edit);
  if (!line.worker) {
    // The first picture's files go first, on a slow network too.
    const first = reply ? plotlyLoaded : Promise.resolve();
    const python = `${root}${settings.python}/`;
    first.then(() => line.worker ?? line.start({ assets, python, page }));
  }
  for (const slider of reply ? app.sliders : []) slider.letGo();
  return reply;
}

app.attach(document.body);
document.body.prepend(app.root);
new MutationObserver((_, observer) => {
  document.getElementById("early")?.remove(); // the view has the same text
  observer.disconnect();
}).observe(app.root, { childList: true });
app.connect(line, tab, pageInAddress, preview);
app.onNavigate = nameThePage;
addEventListener("popstate", nameThePage);
followMenu();
reportOnPython(app, line).then(async () => {
  // A tab must need no further file, since a new release takes this one's away.
  for (const font of document.fonts) font.load().catch(reportFailure);
  await saveForOffline().catch((error) => console.info("No offline copy:", error));
}, reportError);
