import assert from "node:assert/strict";
import test from "node:test";

import { resolve, resolveText, revive } from "../../svm_explainer/live/js/graph.js";
import { register } from "../../svm_explainer/live/js/operations.js";
import { write } from "../../svm_explainer/live/js/variables.js";

const wire = (...nodes) => ({ message: { $: 0 }, nodes, blobs: {} });

test("a node is evaluated again only when its own variable changes", () => {
  let calls = 0;
  register({ counted: (value) => (calls++, value) });
  const { message } = revive(wire(["counted", { $: 1 }], ["variable", "mine"]));
  assert.equal(resolve(message), -1);
  write("another", 5);
  assert.deepEqual([resolve(message), calls], [-1, 1]);
  write("mine", 7);
  assert.deepEqual([resolve(message), calls], [7, 2]);
});

test("a node that equals the one in the earlier message is that very node", () => {
  const earlier = revive(wire(["add", 1, 2])).message;
  assert.equal(revive(wire(["add", 1, 2]), new Map(), earlier).message, earlier);
  assert.equal(resolve(revive(wire(["add", 1, 3]), new Map(), earlier).message), 4);
});

test("an error names its operation", () => {
  assert.throws(() => resolve(revive(wire(["add", [1, 2], [1, 2, 3]])).message), /add: .*2 and 3/);
  assert.throws(() => resolve(revive(wire(["median", [1]])).message), /called median/);
});

test("a computed boolean is shown as 1 or 0", () => {
  assert.equal(resolveText(revive(wire(["less", 1, 2])).message), "1");
  assert.equal(resolveText(true), "true");
});
