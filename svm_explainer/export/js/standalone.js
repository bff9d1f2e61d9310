// The entry point of an exported page, which has its one view built in and no server.

import "../../figures/js/decision.js";
import { App } from "../../live/js/app.js";
import { revive } from "../../live/js/graph.js";

const app = new App(null);
app.Plotly = window.Plotly;
app.attach(document.body);
app.show(revive(JSON.parse(document.getElementById("view").textContent)).message);
