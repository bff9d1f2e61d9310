"""The sizes on offer, and where each chart stands in a picture of that size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .charts import Chart

Box = tuple[float, float, float, float]  # left, top, width and height
GAP = 12  # pixels between charts
TABLE_ROW = 19  # pixels
TITLE_ROOM = 22  # pixels
CHART_HEIGHT = 165  # pixels, of a chart under the figure
FIGURE_SHARE = 0.56  # of the width, with charts beside it
MOST_STRETCH = 1.8  # times its usual height, for a chart that was drawn to be wide and low
CROWDED_SLIDE = 1.2  # times as many pixels, and so smaller letters, for three charts or more


@dataclass(frozen=True)
class Size:
    title: str
    hint: str
    width: int  # pixels in which the charts are laid out, with 12 to a letter's height
    millimetres: float  # the width of the SVG
    dots: int  # the width of the PNG
    shape: float  # the height of one chart alone, as a share of the width
    fixed_shape: bool = False  # if not, the picture is as tall as its charts need
    one_column: bool = False


SIZES = {
    "slide": Size("Slide", "16:9, with large letters", 800, 338.67, 1920, 9 / 16, fixed_shape=True),
    "page": Size("Page", "160 mm wide, across a page of notes", 640, 160, 1920, 0.62),
    "column": Size("Column", "85 mm wide, for a column", 380, 85, 1520, 0.92, one_column=True),
}


def _natural_height(chart: Chart) -> float:
    title = TITLE_ROOM * bool(chart.title)
    if chart.rows:
        return title + TABLE_ROW * len(chart.rows) + GAP
    return title + CHART_HEIGHT * min(max(chart.grow, 0.7), 1.35)


def _stacked(charts: Sequence[Chart], box: Box) -> list[Box]:
    """Plots share any spare height. Where there is too little, tables shrink as well."""
    left, top, width, height = box
    heights = [_natural_height(chart) for chart in charts]
    spare = height - sum(heights) - GAP * (len(charts) - 1)
    giving = [h * (spare < 0 or not chart.rows) for h, chart in zip(heights, charts, strict=True)]
    if not any(giving):
        top += spare / 2
    boxes = []
    for natural, share in zip(heights, giving, strict=True):
        own = natural + (share and spare * share / sum(giving))
        boxes.append((left, top, width, own))
        top += own + GAP
    return boxes


def _grid(count: int, columns: int, width: float, height: float) -> list[Box]:
    rows = math.ceil(count / columns)
    across, down = (width + GAP) / columns, (height + GAP) / rows
    return [
        (k % columns * across, k // columns * down, across - GAP, down - GAP) for k in range(count)
    ]


def _boxes(charts: Sequence[Chart], size: Size, width: float, beside: bool) -> list[Box]:
    height = width * size.shape
    if len(charts) == 1:
        (chart,) = charts
        if chart.beside_figure and not size.fixed_shape and (chart.rows or not beside):
            height = min(height, _natural_height(chart) * (1 if chart.rows else MOST_STRETCH))
        return [(0, 0, width, height)]
    others = [chart for chart in charts if chart.beside_figure]
    panels = len(charts) - len(others)
    if not others and size.one_column and panels == 2:
        return _grid(panels, 1, width, 1.7 * height)
    if not others:
        return _grid(panels, 2, width, height)
    needed = sum(map(_natural_height, others)) + GAP * (len(others) - 1)
    if size.one_column or not (beside or size.fixed_shape):
        if beside and len(others) == 1 and others[0].spec:  # it was drawn for a tall place
            needed = max(needed, 0.8 * height)
        figure = _grid(panels, min(panels, 2), width, 0.9 * height)
        return figure + _stacked(others, (0, 0.9 * height + GAP, width, needed))
    height = height if size.fixed_shape else max(0.85 * height, needed)
    split = FIGURE_SHARE * width
    figure = _grid(panels, 1, split, height)
    tall = height if beside else min(height, MOST_STRETCH * needed)
    return figure + _stacked(others, (split + GAP, (height - tall) / 2, width - split - GAP, tall))


def arranged(charts: Sequence[Chart], size: Size, beside: bool) -> dict[str, Any]:
    """Return the sheet that live/js/picture-sheet.js fills.

    beside: whether the screen has the charts beside the figure, and not below it.
    """
    width = size.width * (CROWDED_SLIDE if size.fixed_shape and len(charts) > 3 else 1)
    boxes = _boxes(charts, size, width, beside)
    lowest = max(top + height for _, top, _, height in boxes)
    return {
        "width": width,
        "height": width * size.shape if size.fixed_shape else lowest,
        "fixedShape": size.fixed_shape,
        "millimetres": size.millimetres,
        "dots": size.dots,
        "boxes": boxes,
    }
