// The entry point of an exported page, which has its one view built in and no server.

import { App } from "./app.js";
import { revive } from "./graph.js";

const app = new App(null);
app.Plotly = window.Plotly;
app.attach(document.body);
app.show(revive(JSON.parse(document.getElementById("view").textContent)).message);
