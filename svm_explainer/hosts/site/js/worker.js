// Starts Python in a worker, and hands it each question of worker-line.js.

/** @import { Question, Result, Start } from "./worker-line.js" */

const START = 0; // as in worker-line.js, whose imports need a page
const PACKAGES = "/packages";

/** @type {(result: Result) => void} */
const send = (result) => postMessage(result, { transfer: result.content ? [result.content] : [] });

/** @param {string} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Pyodide would wait for ever if this failed, and it fails on hosts that do not know .wasm. */
function guardInstantiation() {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (coming, imports) => {
    try {
      const response = await coming;
      return await (response.headers.get("Content-Type") === "application/wasm"
        ? instantiateStreaming(response, imports)
        : WebAssembly.instantiate(await response.arrayBuffer(), imports));
    } catch (error) {
      send({ id: START, fault: String(error) });
      throw error;
    }
  };
}

/** @param {Start} start */
async function startPython({ assets, python: indexURL, page }) {
  guardInstantiation();
  const addresses = [`${indexURL}libraries.zip`, `${assets}app.zip`, `${assets}plotly.js`];
  const loading = Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
  ]);
  const [pyodide, libraries, app, plotly] = await Promise.all([
    loading.then(([{ loadPyodide }, { default: createPyodideModule }]) =>
      loadPyodide({ indexURL, createPyodideModule }),
    ),
    ...addresses.map(download),
  ]);
  for (const archive of [libraries, app]) {
    pyodide.unpackArchive(archive, "zip", { extractDir: PACKAGES });
  }
  // An exported page holds plotly.js, which it expects where the `plotly` package has it.
  pyodide.FS.mkdirTree(`${PACKAGES}/plotly/package_data`);
  pyodide.FS.writeFile(`${PACKAGES}/plotly/package_data/plotly.min.js`, plotly);
  pyodide.pyimport("sys").path.insert(0, PACKAGES);
  const host = pyodide.pyimport("svm_explainer.hosts.site.worker");
  host.load_page(page).destroy();
  return host;
}

/** @param {string} [wanted] an address that the tab revokes when it no longer waits */
function isWanted(wanted) {
  if (!wanted) return true;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", wanted, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** @param {MessageEvent<Start>} event */
onmessage = async ({ data: start }) => {
  const host = await startPython(start).catch((error) => send({ id: START, fault: String(error) }));
  if (!host) return;
  /** @param {MessageEvent<Question>} event */
  onmessage = ({ data: { id, path, body, wanted } }) => {
    try {
      if (typeof body !== "string") {
        host.keep_file(path, body);
        return send({ id });
      }
      const result = host.respond(path, body, () => isWanted(wanted));
      const { content, ...rest } = result.toJs();
      result.destroy();
      send({ id, ...rest, content: content?.buffer });
    } catch (error) {
      send({ id, fault: String(error) });
    }
  };
  send({ id: START });
};
