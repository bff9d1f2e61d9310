// Carries out the actions of live/elements.py.

import * as tab from "./tab.js";
import { write } from "./variables.js";

/** @type {(event: KeyboardEvent) => boolean} whether the focused control needs this key itself */
function taken({ target, key }) {
  if (target.matches("input[type=range]")) return /^(Arrow|Home|End)/.test(key);
  if (target.matches("button, a, summary")) return key === " " || key === "Enter";
  return key !== "Escape" && target.matches("input, select, textarea, [role=dialog] *");
}

/** @type {(event: KeyboardEvent) => string} */
function keyName({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  const symbol = key.length === 1 && !/[a-z]/i.test(key); // Shift is part of typing it
  const modifiers = [
    (ctrlKey || metaKey) && "Control",
    altKey && "Alt",
    shiftKey && !symbol && "Shift",
  ];
  return [...modifiers.filter(Boolean), key.length === 1 ? key.toLowerCase() : key].join("+");
}

/** @type {Record<string, (app: import("./app.js").App, action: any, event: any) => any>} */
export const ACTIONS = {
  async edit(app, { edit }, { type, target }) {
    if (type !== "change") return app.session.submit(edit);
    if (target.type !== "file") return app.session.submit({ ...edit, value: target.value });
    // A little more than any scene file is enough for Python to refuse it.
    const value = await target.files[0]?.slice(0, 2_100_000).text();
    target.value = "";
    return value === undefined || app.session.submit({ ...edit, value });
  },
  undo: (app) => app.session.submit({ history: "undo" }),
  redo: (app) => app.session.submit({ history: "redo" }),
  remember: (app, { name, value }, { target }) => write(name, value ?? target.scrollTop),
  slide(app, { name, by, to }, { type, target }) {
    const slider = app.slider(name);
    slider?.pause();
    if (by) slider?.nudge(by);
    else slider?.move(type === "change" ? parseFloat(target.value) : to, true);
    slider?.settleSoon();
  },
  play(app, { name }) {
    const slider = app.slider(name);
    return slider?.sweep ? slider.pause() : slider?.play();
  },
  keys(app, { bindings }, event) {
    const action = event.key && bindings[keyName(event)];
    if (!action || event.defaultPrevented || taken(event)) return;
    event.preventDefault();
    app.act(action, event);
  },
  async download(app, { name }) {
    const { session } = app;
    await session.submit(null); // so that the file holds every edit made so far
    write("busy", 1);
    await session.server
      .download(session.page, session.scene, name)
      .catch((error) => write("trouble", error.message));
    write("busy", -1);
  },
  picture: (app, { plot, format }) => app.plot(plot)?.save(format),
  copy(app, { from }) {
    const field = app.root.querySelector(from);
    field.select();
    // The newer clipboard interface is missing over plain HTTP, as on a classroom's network.
    if (document.execCommand("copy")) write("copied", field.value);
  },
  go(app, { page, address, edit }, event) {
    // With a modifier the browser opens the link in another tab.
    if (event.type === "click" && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    const leaving = page !== app.session.page;
    if (leaving) tab.enter(address);
    app.session.page = page;
    app.session.submit(edit);
    if (leaving) app.onNavigate();
  },
};
