import assert from "node:assert/strict";
import test from "node:test";

import { keyName } from "../../svm_explainer/live/js/actions.js";
import { region } from "../../svm_explainer/live/js/contour.js";
import { nearest, scales } from "../../svm_explainer/live/js/scales.js";
import { currentTrace, sameStyle } from "../../svm_explainer/live/js/traces.js";

const scatter = (parts) => ({ type: "scatter", x: [1, 2], y: [3, 4], ...parts });

test("a trace's arrays must be equally long", () => {
  for (const [part, wrong] of Object.entries({
    y: { y: [3] },
    text: { text: ["a", "b", "c"] },
    size: { marker: { size: new Float64Array(3) } },
  })) {
    const message = new RegExp(`"dots" has 2 of x, but \\d of ${part}`);
    assert.throws(() => currentTrace(scatter({ name: "dots", ...wrong }), 0), message);
  }
  assert.throws(() => currentTrace(scatter({ x: [] }), 0), /0 of x, but 2 of y/);
  assert.throws(() => currentTrace(scatter({ y: 0 }), 0), /needs vectors/);
  assert.equal(currentTrace(scatter({ text: "one for all", marker: { size: 9 } }), 4).uid, "t4");
});

test("places and sizes can be retouched, but a colour cannot", () => {
  const red = scatter({ marker: { size: 3, color: "red" } });
  assert.ok(sameStyle(red, scatter({ x: [5], marker: { size: 8, color: "red" } })));
  assert.ok(!sameStyle(red, scatter({ marker: { size: 3, color: "blue" } })));
});

test("scales map units to pixels and back", () => {
  const axes = scales({
    width: 220,
    height: 130,
    margin: { l: 20, r: 0, b: 30, t: 0 },
    xaxis: { type: "log", range: [0, 2] },
    yaxis: { type: "linear", range: [-1, 1] },
  });
  assert.deepEqual([axes[0].toPixel(10), axes[1].toPixel(1)], [120, 0]);
  assert.deepEqual([axes[0].toUnits(220), axes[1].toUnits(50)], [100, 0]);
  assert.deepEqual(axes[0].ends, [1, 100]);
  const places = [
    [1, 10, 11],
    [0, 0, 0],
  ];
  assert.equal(nearest(places, axes, [121, 52], 11), 1);
  assert.equal(nearest(places, axes, [121, 90], 11), -1);
  assert.equal(nearest([places[0], null], axes, [121, 90], 11), 1);
});

test("the outline of a ring has the ring's area, with the hole cut out", () => {
  const nodes = Float64Array.from({ length: 121 }, (_, k) => k / 20 - 3);
  const values = Float64Array.from({ length: 121 ** 2 }, (_, k) =>
    Math.hypot(nodes[k % 121], nodes[Math.floor(k / 121)]),
  );
  const [x, y] = region({ xs: nodes, ys: nodes, values }, 1, 2);
  let area = 0;
  for (let i = 1; i < x.length; i++) area += (x[i - 1] * y[i] - x[i] * y[i - 1]) / 2 || 0;
  assert.ok(Math.abs(area - 3 * Math.PI) < 0.01, `${area}`);
});

test("keys are named as Python names them", () => {
  assert.equal(keyName({ key: "Z", metaKey: true, shiftKey: true }), "Control+Shift+z");
  assert.equal(keyName({ key: "?", shiftKey: true }), "?");
  assert.equal(keyName({ key: "ArrowUp", shiftKey: true }), "Shift+ArrowUp");
});
