import assert from "node:assert/strict";
import test from "node:test";

import { HttpLine } from "../../svm_explainer/live/js/http-line.js";
import { ConnectionLost, Refusal } from "../../svm_explainer/live/js/server.js";
import { read } from "../../svm_explainer/live/js/variables.js";

const status = (code) => async () => new Response("Why not", { status: code });
const unreachable = async () => Promise.reject(new TypeError("Failed to fetch"));
const silent = (_, { signal }) =>
  new Promise((_, fail) => signal.addEventListener("abort", () => fail(signal.reason)));

/** Returns the error of one request, and whether the page would then say that it is offline. */
async function outcome(context, answer, ping = status(200), cancel = undefined) {
  const fetched = context.mock.method(globalThis, "fetch", status(200));
  const line = new HttpLine("");
  await line.answersPing();
  fetched.mock.mockImplementation((path, options) =>
    (path === "/ping" ? ping : answer)(path, options),
  );
  const error = await line.post("view/home", {}, cancel).catch((thrown) => thrown);
  return [error.constructor, read("offline").value === 1];
}

test("no connection, or a proxy with nothing behind it, is a lost connection", async (t) => {
  for (const answer of [unreachable, status(502), status(503)]) {
    assert.deepEqual(await outcome(t, answer), [ConnectionLost, true]);
  }
});

test("a refusal and a fault of the server are not", async (t) => {
  assert.deepEqual(await outcome(t, status(413)), [Refusal, false]);
  assert.deepEqual(await outcome(t, status(500)), [Error, false]);
});

test("an answer that takes too long is refused, as long as the server is there", async (t) => {
  assert.deepEqual(await outcome(t, status(504)), [Refusal, false]);
  assert.deepEqual(await outcome(t, status(504), unreachable), [ConnectionLost, true]);
  t.mock.method(AbortSignal, "timeout", () => {
    const timer = new AbortController();
    setTimeout(() => timer.abort(new DOMException("Late", "TimeoutError")));
    return timer.signal;
  });
  assert.deepEqual(await outcome(t, silent), [Refusal, false]);
  assert.deepEqual(await outcome(t, silent, silent), [ConnectionLost, false]);
});
