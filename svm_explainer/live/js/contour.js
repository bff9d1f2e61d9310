// Outlines of {low ≤ f ≤ high} by marching squares, as polygons for a filled scatter trace.
// Plotly's own contour trace takes twice as long as all the rest of a picture.

/** @typedef {{xs: Float64Array, ys: Float64Array, values: Float64Array, loops?: object}} Grid */

/**
 * Returns closed loops around {f ≥ level}, each with that region on its left.
 * @param {Grid} grid
 * @param {number} level
 * @returns {number[][][]}
 */
function loops({ xs, ys, values }, level) {
  // A frame of nodes that count as outside closes every loop.
  const width = xs.length + 2;
  const inside = new Uint8Array(width * (ys.length + 2));
  for (let row = 0, at = 0; row < ys.length; row++) {
    for (let j = 0; j < xs.length; j++)
      inside[(row + 1) * width + j + 1] = +(values[at++] >= level);
  }

  // An edge is numbered 2 × its first node, plus 1 if it runs upwards.
  const next = new Map();
  for (let node = 0; node + width + 1 < inside.length; node++) {
    const count = inside[node] + inside[node + 1] + inside[node + width] + inside[node + width + 1];
    if (count === 0 || count === 4) continue;
    const corners = [node, node + 1, node + width + 1, node + width].map((k) => inside[k]);
    const edges = [2 * node, 2 * node + 3, 2 * (node + width), 2 * node + 1];
    for (let side = 0; side < 4; side++) {
      if (!corners[side] || corners[(side + 1) % 4]) continue;
      let exit = (side + 1) % 4;
      while (!corners[(exit + 1) % 4]) exit = (exit + 1) % 4;
      next.set(edges[side], edges[exit]);
    }
  }

  /** @param {number} node */
  function sample(node) {
    const j = Math.min(Math.max((node % width) - 1, 0), xs.length - 1);
    const row = Math.min(Math.max(Math.floor(node / width) - 1, 0), ys.length - 1);
    return [xs[j], ys[row], values[row * xs.length + j]];
  }

  /** @param {number} edge */
  function crossing(edge) {
    const [x0, y0, f0] = sample(edge >> 1);
    const [x1, y1, f1] = sample((edge >> 1) + (edge & 1 ? width : 1));
    const share = f0 === f1 ? 0 : (level - f0) / (f1 - f0);
    return [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
  }

  const found = [];
  for (const start of next.keys()) {
    const loop = [];
    for (let edge = start; next.has(edge);) {
      loop.push(crossing(edge));
      const following = next.get(edge);
      next.delete(edge);
      edge = following;
    }
    found.push([...loop, loop[0]]);
  }
  return found;
}

/** @type {(grid: Grid, level: number) => number[][][]} neighbouring regions share their loops */
const loopsOnce = (grid, level) => ((grid.loops ??= {})[level] ??= loops(grid, level));

/**
 * @param {Grid} grid
 * @param {number} low
 * @param {number} high
 * @returns {Float64Array[]} x and y of the outlines, which NaN keeps apart
 */
export function region(grid, low, high) {
  // Loops that run the other way round cut holes into the fill.
  const holes = high === Infinity ? [] : loopsOnce(grid, high).map((loop) => loop.toReversed());
  const [xs, ys] = [[], []];
  for (const loop of [...loopsOnce(grid, low), ...holes]) {
    for (const place of [...loop, [NaN, NaN]]) {
      xs.push(place[0]);
      ys.push(place[1]);
    }
  }
  return [new Float64Array(xs), new Float64Array(ys)];
}
