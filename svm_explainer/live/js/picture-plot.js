// Draws a figure afresh at a given size, as SVG that needs neither a style sheet nor a browser.

import { copy, resolve } from "./graph.js";
import { svgElement } from "./picture-text.js";
import { CONFIG } from "./plot.js";
import { currentTrace } from "./traces.js";

/**
 * @import { Plotly, PlotSpec } from "./plot.js"
 *
 * @typedef {(height: number) => PlotSpec["figure"]} FigureAt
 */

const UNDER_LEGEND = 4; // pixels
const SHARP_SIZE = 800; // pixels along a heat map's longer side
const XLINK = "http://www.w3.org/1999/xlink";
const HALO = 3; // pixels, as in the style sheet

/**
 * Python leaves room for a legend in the page's font. Here it may have more rows, or none, so the
 * plot gives up some `extra` pixels at its top, or gains them. Its two scales stay as they were.
 * @type {(canvas: Element, Plotly: Plotly, figure: PlotSpec["figure"], extra: number) => Promise<void>}
 */
function plot(canvas, Plotly, figure, extra) {
  const layout = resolve(figure.layout);
  layout.height += extra;
  layout.margin.t += extra;
  return Plotly.react(canvas, figure.data.map(currentTrace).map(copy), layout, CONFIG);
}

/** @type {(label: SVGElement, paper: string) => void} keeps a label legible where a line crosses it */
function addHalo(label, paper) {
  const halo = /** @type {SVGElement} */ (label.cloneNode(true));
  Object.assign(halo.style, { fill: "none", stroke: paper, strokeLinejoin: "round" });
  halo.style.strokeWidth = `${HALO}px`;
  halo.setAttribute("aria-hidden", "true");
  label.before(halo);
}

/**
 * A heat map may be an image with a pixel for each cell, which a PDF would blur.
 * @param {SVGImageElement} cells
 */
async function sharpen(cells) {
  const image = Object.assign(new Image(), { src: cells.href.baseVal });
  await image.decode();
  const times = Math.ceil(SHARP_SIZE / Math.max(image.width, image.height));
  const [width, height] = [times * image.width, times * image.height];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingEnabled = false;
  context.drawImage(image, 0, 0, width, height);
  cells.removeAttributeNS(XLINK, "href");
  cells.setAttributeNS(XLINK, "xlink:href", canvas.toDataURL());
}

/** @type {(canvas: Element, paper: string) => SVGElement} */
function takeDrawing(canvas, paper) {
  const layers = [...canvas.querySelectorAll(".main-svg")].flatMap((svg) => [...svg.children]);
  const drawing = svgElement("g", {}, ...layers.map((layer) => layer.cloneNode(true)));
  for (const element of drawing.querySelectorAll("text")) {
    element.removeAttribute("data-unformatted");
    element.style.removeProperty("text-shadow");
    if (!element.textContent || element.style.display === "none") element.remove();
    else if (element.closest(".textpoint")) addHalo(element, paper);
  }
  for (const group of [...drawing.querySelectorAll("g")].reverse()) {
    if (!group.children.length) group.remove();
  }
  return drawing;
}

/**
 * @param {Plotly} Plotly
 * @param {FigureAt} figureAt
 * @param {{height: number, hasLegend: boolean, paper: string}} options
 */
export async function drawPlot(Plotly, figureAt, { height, hasLegend, paper }) {
  const canvas = document.createElement("div");
  canvas.style.cssText = "position:fixed;top:0;left:-9999px"; // Plotly measures text in the page
  document.body.append(canvas);
  try {
    const figure = figureAt(height);
    await plot(canvas, Plotly, figure, 0);
    const legend = Number(canvas.querySelector(".legend .bg")?.getAttribute("height") ?? 0);
    const extra = Math.round(legend + UNDER_LEGEND - resolve(figure.layout).margin.t);
    if (hasLegend && Math.abs(extra) > UNDER_LEGEND && extra < height / 2) {
      await plot(canvas, Plotly, figureAt(height - extra), extra);
    }
    await Promise.all([...canvas.querySelectorAll("image")].map(sharpen));
    return takeDrawing(canvas, paper);
  } finally {
    Plotly.purge(canvas);
    canvas.remove();
  }
}
