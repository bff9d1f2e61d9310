// The entry point of an exported page, which has its views built in and no server.

import "../../figures/js/decision.js";
import { revive } from "../../live/js/graph.js";
import { AppWithStops } from "./stops.js";

/** @import { Reply } from "../../live/js/messages.js" */

const { message } = revive(JSON.parse(document.getElementById("view")?.textContent ?? ""));
const app = new AppWithStops();
app.Plotly = Reflect.get(window, "Plotly");
app.attach(document.body);
app.show(/** @type {Reply} */ (message));
