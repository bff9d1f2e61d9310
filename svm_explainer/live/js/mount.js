// The entry point inside Streamlit. One App lives as long as the tab, across page switches.

import { App } from "./app.js";
import { Server } from "./server.js";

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
  const script = Object.assign(document.createElement("script"), { src: `${base}/plotly.js` });
  script.addEventListener("load", () => {
    started.Plotly = window.Plotly; // our own reference: st.plotly_chart would replace the global
    started.schedule();
  });
  document.head.append(script);
  new MutationObserver(dismissConnectionDialog).observe(document.body, { childList: true });
  return started;
}

/** @param {{data: any, parentElement: HTMLElement, setTriggerValue: (name: string, value: any) => void}} component */
export function mount({ data, parentElement, setTriggerValue }) {
  app ??= start(data.base);
  app.tellStreamlit = setTriggerValue;
  if (app.session.page !== data.page) app.clear();
  app.attach(parentElement);
  app.session.open(data.page, data.given);
}
