// Puts the charts, their titles and the caption together as one SVG file.

import { assuming, resolve } from "./graph.js";
import { drawPlot } from "./picture-plot.js";
import { paragraph, svgElement, table } from "./picture-text.js";

/**
 * @import { Live } from "./graph.js"
 * @import { Piece, Style } from "./picture-text.js"
 * @import { Plotly, PlotSpec } from "./plot.js"
 *
 * @typedef {object} PictureSpec as `_preview` in ui/picture/form.py declares it
 * @property {Part[]} parts
 * @property {Live<{name: string, keys: string[], sheets: Sheet[]}>} subject
 * @property {Live<number>} size which of the sheets
 * @property {Live<string>} caption
 * @property {Live<Style>} style
 * @property {Live<Record<string, unknown>>} assuming
 *
 * @typedef {object} Part
 * @property {string} key
 * @property {Live<Piece[]>} title
 * @property {PlotSpec["figure"] | null} figure
 * @property {boolean} hasLegend
 * @property {Live<string[][]>} rows
 *
 * @typedef {object} Sheet
 * @property {number} width
 * @property {number} height
 * @property {boolean} fixedShape whether a caption takes its room from the charts
 * @property {number} millimetres
 * @property {number} dots
 * @property {[left: number, top: number, width: number, height: number][]} boxes
 *
 * @typedef {{name: string, svg: string, dots: [width: number, height: number]}} Drawing
 */

const BORDER = 8; // pixels
const NOT_IN_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** @type {(left: number, top: number, ...children: SVGElement[]) => SVGElement} */
const placed = (left, top, ...children) =>
  svgElement("g", { transform: `translate(${left},${top})` }, ...children);

/** @type {(Plotly: Plotly, part: Part, box: number[], style: Style) => Promise<SVGElement>} */
async function drawPart(Plotly, part, [left, top, width, fullHeight], style) {
  const { key, figure, hasLegend } = part;
  const font = { family: style.font, size: 13, weight: "bold" };
  const title = paragraph(resolve(part.title), width, font);
  const height = Math.round(fullHeight - title.height);
  let content;
  if (figure) {
    const figureAt = (/** @type {number} */ tall) =>
      assuming(figure, { [`${key}.width`]: width, [`${key}.height`]: tall });
    content = await drawPlot(Plotly, figureAt, { height, hasLegend, paper: style.paper });
  } else {
    content = table(resolve(part.rows), width, height, style);
  }
  const group = placed(left, top, title.element, placed(0, title.height, content));
  group.dataset.chart = key;
  return group;
}

/** @type {(declared: PictureSpec, Plotly: Plotly) => Promise<Drawing>} */
export async function drawSheet(declared, Plotly) {
  const spec = assuming(declared, resolve(declared.assuming));
  const [{ name, keys, sheets }, style] = [resolve(spec.subject), resolve(spec.style)];
  const sheet = sheets[resolve(spec.size)];
  const { width } = sheet;
  const words = [{ text: resolve(spec.caption), colour: style.ink }];
  const font = { family: style.font, size: 12, weight: "normal" };
  const caption = paragraph(words, width - 2 * BORDER, font);
  const footer = caption.height && caption.height + BORDER / 2;
  const height = sheet.fixedShape ? sheet.height : Math.round(sheet.height + footer + 2 * BORDER);
  const [across, down] = [1 - (2 * BORDER) / width, (height - footer - 2 * BORDER) / sheet.height];
  const parts = [];
  for (const [k, [x, y, w, h]] of sheet.boxes.entries()) {
    const part = /** @type {Part} */ (spec.parts.find(({ key }) => key === keys[k]));
    const box = [BORDER + x * across, BORDER + y * down, w * across, h * down].map(Math.round);
    parts.push(await drawPart(Plotly, part, box, style));
  }
  const svg = svgElement(
    "svg",
    {
      width: `${sheet.millimetres}mm`,
      height: `${((sheet.millimetres * height) / width).toFixed(2)}mm`,
      viewBox: `0 0 ${width} ${height}`,
      "font-family": style.font,
    },
    svgElement("rect", { width, height, fill: style.paper }),
    ...parts,
    placed(BORDER, height - BORDER - caption.height, caption.element),
  );
  // Spaces set labels off from their markers, and only browsers know the CSS that keeps them.
  svg.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
  return {
    name,
    svg: new XMLSerializer().serializeToString(svg).replace(NOT_IN_XML, "\ufffd"),
    dots: [sheet.dots, Math.round((sheet.dots * height) / width)],
  };
}
