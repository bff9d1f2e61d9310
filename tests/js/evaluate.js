// Evaluates live values for the Python tests: one request in each line of input, one answer out.

import { createInterface } from "node:readline";

import "../../svm_explainer/figures/js/decision.js";
import { resolve, revive } from "../../svm_explainer/live/js/graph.js";
import { currentTrace } from "../../svm_explainer/live/js/traces.js";
import { UNSET, write } from "../../svm_explainer/live/js/variables.js";

/** JSON has no typed arrays, no NaN and no infinity. */
function spelled(_, value) {
  if (value instanceof Uint8Array) return Array.from(value, Boolean);
  if (value instanceof Float64Array) return Array.from(value);
  return typeof value === "number" && !Number.isFinite(value) ? { number: `${value}` } : value;
}

function* widgets(element) {
  if (element?.widget) yield element;
  for (const child of element?.children ?? []) yield* widgets(child);
}

/** Works out all that a view would draw: at rest, under the pointer, and along each slider. */
function exercise(view) {
  const specs = (kind) => [...widgets(view)].filter((e) => e.widget === kind).map((e) => e.spec);
  let traces = 0;
  function look() {
    resolve(view);
    for (const { figure } of specs("plot")) traces += figure.data.map(currentTrace).length;
  }
  function tryEach(name, values, resting) {
    for (const value of [...values, resting]) {
      write(name, value);
      look();
    }
  }
  for (const { key } of specs("plot")) {
    write(`${key}.width`, 600);
    write(`${key}.height`, 400);
  }
  for (const { name, value } of specs("slider")) write(name, value);
  for (const { name } of specs("timer")) write(name, 1);
  tryEach("hover", [0, 9999], -1);
  for (const { name } of specs("timer")) tryEach(name, [0], 1);
  for (const { name, local, value } of specs("slider")) if (local) tryEach(name, local, value);
  return traces;
}

for await (const line of createInterface({ input: process.stdin })) {
  let answer;
  let given = [];
  try {
    const { view, value, variables = {} } = revive(JSON.parse(line)).message;
    given = Object.keys(variables);
    for (const name of given) write(name, variables[name]);
    answer = { value: view ? exercise(view) : resolve(value) };
  } catch (error) {
    answer = { error: `${error.name}: ${error.message}` };
  }
  for (const name of given) write(name, UNSET);
  console.log(JSON.stringify(answer, spelled));
}
