// The entry point inside Streamlit. One App lives as long as the tab, across page switches.

import "../../../figures/js/decision.js";
import { App } from "../../../live/js/app.js";
import { Server } from "../../../live/js/server.js";

/** @type {App | undefined} */
let app;

/** Streamlit's dialog about a lost connection would block the page, which still works. */
function dismissConnectionDialog() {
  if (document.querySelector('[data-test-connection-state="CONNECTED"]')) return;
  document.querySelector('[data-testid="stDialog"] button[aria-label="Close"]')?.click();
}

/** @param {string} base */
function start(base) {
  const started = new App(new Server(base));
  // Streamlit reads the address again on this event, and runs the page that it names.
  started.onNavigate = () => dispatchEvent(new PopStateEvent("popstate"));
  const script = Object.assign(document.createElement("script"), { src: `${base}/plotly.js` });
  script.addEventListener("load", () => {
    started.Plotly = window.Plotly; // our own reference: st.plotly_chart would replace the global
    started.schedule();
  });
  document.head.append(script);
  new MutationObserver(dismissConnectionDialog).observe(document.body, { childList: true });
  return started;
}

/** @param {{data: any, parentElement: HTMLElement}} component */
export function mount({ data, parentElement }) {
  app ??= start(data.base);
  app.attach(parentElement);
  // Streamlit may still be answering for a page that the user has already left.
  const named = location.pathname.slice(data.base.length - "live".length).replaceAll("/", "");
  if (app.session.page && named !== data.page && (named || !data.isHome)) return;
  if (app.session.page !== data.page) app.clear();
  app.session.open(data.page, data.given);
}
