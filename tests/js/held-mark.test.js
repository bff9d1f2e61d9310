import assert from "node:assert/strict";
import test from "node:test";

import { continued, withLead } from "../../svm_explainer/live/js/held-mark.js";

test("a mark that has followed the pointer goes wherever the pointer goes", () => {
  assert.deepEqual(continued([3, 4], [3, 4], [-50, 20]), [-50, 20]);
});

test("a mark on a track stays on it", () => {
  assert.deepEqual(continued([0, 4], [3, 4], [6, 8]), [0, 8]);
});

test("a mark that has stopped, snapped or vanished waits for Python", () => {
  for (const along of [0, 40, NaN]) assert.deepEqual(continued([along, 0], [3, 4], [6, 8]), [0, 0]);
});

test("of the marks on one spot only one moves, and no line does", () => {
  const trace = { type: "scatter", mode: "markers", x: [1, 1, 1], y: [2, 2, 3] };
  const lead = { from: [1, 2], to: [5, 6] };
  const { x, y } = withLead(trace, lead);
  assert.deepEqual([...x, ...y], [1, 5, 1, 2, 6, 3]);
  assert.deepEqual(withLead({ ...trace, mode: "lines" }, lead).x, [1, 1, 1]);
});
