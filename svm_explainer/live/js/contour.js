// Outlines of {low ≤ f ≤ high} by marching squares, as polygons for a filled scatter trace.
// Plotly's own contour trace takes twice as long as all the rest of a picture.

/** @typedef {{xs: Float64Array, ys: Float64Array, values: Float64Array, loops?: Record<number, number[][]>}} Grid */

/**
 * Returns 1 for each node where f ≥ level. A frame of nodes that count as outside closes every loop.
 * @type {(grid: Grid, level: number) => Uint8Array}
 */
function nodesInside({ xs, ys, values }, level) {
  const [columns, width] = [xs.length, xs.length + 2];
  const inside = new Uint8Array(width * (ys.length + 2));
  for (let row = 0, at = 0; row < ys.length; row++) {
    const first = (row + 1) * width + 1;
    for (let j = 0; j < columns; j++) if (values[at++] >= level) inside[first + j] = 1;
  }
  return inside;
}

/** @type {(inside: Uint8Array, width: number) => number[]} those with 1 to 3 corners inside */
function crossedCells(inside, width) {
  const cells = [];
  for (let node = 0, left = 0, end = inside.length - width - 1; node < end; node++) {
    const right = inside[node + 1] + inside[node + width + 1];
    if ((left + right) & 3) cells.push(node);
    left = right;
  }
  return cells;
}

/**
 * Returns closed loops around {f ≥ level}, each with that region on its left.
 * @param {Grid} grid
 * @param {number} level
 * @returns {number[][]} their x and y, with NaN after each loop
 */
function loops(grid, level) {
  const { xs, ys, values } = grid;
  const [inside, width] = [nodesInside(grid, level), xs.length + 2];

  // An edge is numbered 2 × its first node, plus 1 if it runs upwards. These go round a cell.
  const corners = [0, 1, width + 1, width];
  const edges = [0, 3, 2 * width, 1];
  /** @type {Map<number, number>} */
  const next = new Map();
  for (const node of crossedCells(inside, width)) {
    for (let side = 0; side < 4; side++) {
      let exit = (side + 1) % 4;
      if (!inside[node + corners[side]] || inside[node + corners[exit]]) continue;
      while (!inside[node + corners[(exit + 1) % 4]]) exit = (exit + 1) % 4;
      next.set(2 * node + edges[side], 2 * node + edges[exit]);
    }
  }

  /** @param {number} node */
  const columnOf = (node) => Math.min(Math.max((node % width) - 1, 0), xs.length - 1);
  /** @param {number} node */
  const rowOf = (node) => Math.min(Math.max(Math.floor(node / width) - 1, 0), ys.length - 1);
  /** @type {number[][]} */
  const [x, y] = [[], []];

  /** @param {number} edge */
  function addCrossing(edge) {
    const from = edge >> 1;
    const to = from + (edge & 1 ? width : 1);
    const [j0, j1, row0, row1] = [columnOf(from), columnOf(to), rowOf(from), rowOf(to)];
    const f0 = values[row0 * xs.length + j0];
    const f1 = values[row1 * xs.length + j1];
    const share = f0 === f1 ? 0 : (level - f0) / (f1 - f0);
    const across = xs[j0] + share * (xs[j1] - xs[j0]);
    const up = ys[row0] + share * (ys[row1] - ys[row0]);
    // Along the frame, only the ends of a straight run are worth drawing.
    /** @type {(axis: number[], value: number) => boolean} */
    const straight = (axis, value) => axis.at(-1) === value && axis.at(-2) === value;
    const at = x.length - (straight(x, across) || straight(y, up) ? 1 : 0);
    x[at] = across;
    y[at] = up;
  }

  for (const start of next.keys()) {
    for (let edge = start; next.has(edge);) {
      addCrossing(edge);
      const following = Number(next.get(edge));
      next.delete(edge);
      edge = following;
    }
    addCrossing(start);
    x.push(NaN);
    y.push(NaN);
  }
  return [x, y];
}

/** @type {(grid: Grid, level: number) => number[][]} neighbouring regions share their loops */
const loopsOnce = (grid, level) => ((grid.loops ??= {})[level] ??= loops(grid, level));

/**
 * @param {Grid} grid
 * @param {number} low
 * @param {number} high
 * @returns {Float64Array[]} x and y of the outlines, which NaN keeps apart
 */
export function region(grid, low, high) {
  // Loops that run the other way round cut holes into the fill.
  const holes = high === Infinity ? [[], []] : loopsOnce(grid, high);
  return loopsOnce(grid, low).map((outer, axis) => {
    const [gap, ...inner] = [...holes[axis]].reverse();
    return new Float64Array(outer.concat(inner, gap ?? []));
  });
}
