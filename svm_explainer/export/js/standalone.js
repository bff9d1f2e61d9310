// The entry point of an exported page, which has its one view built in and no server.

import "../../figures/js/decision.js";
import { App } from "../../live/js/app.js";
import { revive } from "../../live/js/graph.js";

/** @import { Reply } from "../../live/js/messages.js" */

const { message } = revive(JSON.parse(document.getElementById("view")?.textContent ?? ""));
const app = new App();
app.Plotly = Reflect.get(window, "Plotly");
app.attach(document.body);
app.show(/** @type {Reply} */ (message));
