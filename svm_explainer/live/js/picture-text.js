// The SVG elements of a picture that Plotly does not make: titles, the caption and tables.

/**
 * @typedef {{text: string, colour: string}} Piece
 * @typedef {{font: string, paper: string, ink: string, muted: string}} Style
 * @typedef {{element: SVGElement, height: number}} Block drawn from the origin
 */

const LINE_SPACING = 1.3;
const TABLE_SIZE = 12;
const TABLE_ROW = 1.55; // times the letters' size
const CELL_PADDING = 1.2; // the same

/** @type {(tag: string, attributes?: Record<string, unknown>, ...children: (Node | string)[]) => SVGElement} */
export function svgElement(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(font: string) => (text: string) => number} */
function ruler(font) {
  const context = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  context.font = font;
  return (text) => context.measureText(text).width;
}

/** @type {(pieces: Piece[], width: number, widthOf: (text: string) => number) => Piece[][]} */
function wrapped(pieces, width, widthOf) {
  /** @type {Piece[][]} */
  const lines = [];
  let used = Infinity;
  for (const { text, colour } of pieces) {
    // An equation such as "c = 10" stays on one line.
    for (const word of text.match(/ *(?: = |[^ ])+| +/g) ?? []) {
      const breaks = used + widthOf(word) > width && (!lines.length || word.startsWith(" "));
      if (breaks) [used, lines[lines.length]] = [0, []];
      const [line, shown] = [lines[lines.length - 1], used ? word : word.trimStart()];
      const last = line.at(-1);
      if (last?.colour === colour) last.text += shown;
      else line.push({ text: shown, colour });
      used += widthOf(shown);
    }
  }
  return lines;
}

/** @type {(pieces: Piece[], width: number, font: {family: string, size: number, weight: string}) => Block} */
export function paragraph(pieces, width, { family, size, weight }) {
  const lines = wrapped(pieces, width, ruler(`${weight} ${size}px ${family}`)).map((line, k) =>
    svgElement(
      "text",
      { y: size * (1 + k * LINE_SPACING) },
      ...line.map(({ text, colour }) => svgElement("tspan", { fill: colour }, text)),
    ),
  );
  return {
    element: svgElement("g", { "font-size": size, "font-weight": weight }, ...lines),
    height: lines.length && size * (lines.length * LINE_SPACING + 0.3),
  };
}

/**
 * The first row is the heading. A table that is too large for its place gets smaller letters.
 * @type {(rows: string[][], width: number, height: number, style: Style) => SVGElement}
 */
export function table(rows, width, height, { font, ink, muted }) {
  const widthOf = ruler(`${TABLE_SIZE}px ${font}`);
  const columns = rows[0].map(
    (_, j) => Math.max(...rows.map((row) => widthOf(row[j]))) + CELL_PADDING * TABLE_SIZE,
  );
  const rights = columns.map((_, j) => columns.slice(0, j + 1).reduce((a, b) => a + b));
  const [right, step] = [rights[rights.length - 1], TABLE_ROW * TABLE_SIZE];
  const scale = Math.min(width / right, height / (rows.length * step), 1.5);
  const cells = rows.flatMap((row, i) =>
    row.map((cell, j) => {
      const place = { x: rights[j] - TABLE_SIZE / 2, y: (i + 0.72) * step };
      return svgElement("text", { ...place, fill: i && j ? ink : muted }, cell);
    }),
  );
  const rules = [0, 1, rows.length].map((i) => `M0,${i * step}H${right}`).join("");
  const transform = `translate(${(width - scale * right) / 2},0) scale(${scale})`;
  return svgElement(
    "g",
    { transform, "font-size": TABLE_SIZE, "text-anchor": "end" },
    svgElement("path", { d: rules, stroke: muted, "stroke-width": 0.6 }),
    ...cells,
  );
}
