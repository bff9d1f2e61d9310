"""A plot as it is exported: without what only serves the pointer, and with layers to switch off."""

import html
from collections.abc import Iterable
from typing import Any

import numpy as np

from ...figures.chart import Trace
from ...figures.theme import colour
from ...live import Condition, choose, variable

# A file is shown without the page's own font. Every system has one of these.
FONT_OF_FILES = "Arial, Helvetica, sans-serif"
POINTS, BOUNDARY, MARGIN_LAYER, SHADING = "points", "boundary", "margin", "shading"
LABELS_LAYER, GRID, LEGEND_LAYER, TITLES = "labels", "grid", "legend", "titles"
BY_META = {
    "points": POINTS,
    "shared-spots": POINTS,
    "held-out": "held out",
    "boundary": BOUNDARY,
    "other-boundaries": BOUNDARY,
    "trial-boundary": "your line",
    "margin": MARGIN_LAYER,
    "trial-margin": MARGIN_LAYER,
    "side": SHADING,
    "support": "support vectors",
    "bound": "support vectors",
    "slack": "slack",
    "w": "w",
    "w-name": "w",
    "hull": "hulls",
    "tube": "tube",
    "handles": "handles",
}
FOR_THE_SCREEN = ("hovered", "keyboard")
TRANSPARENT = "rgba(0,0,0,0)"


def switch_of(layer: str) -> str:
    """Name the variable that is 1 while this layer is left out."""
    return f"picture.without {layer}"


def shows(layer: str) -> Condition:
    return variable(switch_of(layer)) != 1


def _layer_of(trace: Trace) -> str | None:
    """A trace with no part to play and no entry in the legend is the chart itself, and stays."""
    meta, name = trace.get("meta"), trace.get("name")
    if isinstance(meta, str) and meta in BY_META:
        return BY_META[meta]
    if trace.get("mode") == "text":
        return LABELS_LAYER
    return html.unescape(name) if isinstance(name, str) else None


def _traces(spec: dict[str, Any]) -> list[Trace]:
    return [trace for trace in spec["figure"]["data"] if trace.get("meta") not in FOR_THE_SCREEN]


def _has_grid(axis: dict[str, Any]) -> bool:
    return axis.get("visible", True) and axis.get("showgrid", True)


def layers_of(spec: dict[str, Any]) -> list[str]:
    layout = spec["figure"]["layout"]
    layers = [_layer_of(trace) for trace in _traces(spec)]
    if _has_grid(layout["xaxis"]) or _has_grid(layout["yaxis"]):
        layers.append(GRID)
    if layout["showlegend"]:
        layers.append(LEGEND_LAYER)
    return [layer for layer in layers if layer]


def in_order(layers: Iterable[str]) -> list[str]:
    """Return each layer once: the points first, and the lettering last."""
    ranks = {POINTS: -3, BOUNDARY: -2, MARGIN_LAYER: -1}
    ranks |= {SHADING: 1, LABELS_LAYER: 2, GRID: 3, LEGEND_LAYER: 4, TITLES: 5}
    return sorted(dict.fromkeys(layers), key=lambda layer: ranks.get(layer, 0))


def _switchable(trace: Trace) -> Trace:
    layer, meta = _layer_of(trace), trace.get("meta")
    if meta == "boundary" and "fill" in trace:  # its outline is the line, and its inside one side
        return trace | {
            "line": trace["line"] | {"width": choose(shows(BOUNDARY), trace["line"]["width"], 0)},
            "fillcolor": choose(shows(SHADING), trace["fillcolor"], TRANSPARENT),
        }
    if meta == "names":  # a line's name goes with the line
        first, *edges = trace["text"]
        names = [choose(shows(BOUNDARY), first, "")]
        trace = trace | {"text": names + [choose(shows(MARGIN_LAYER), e, "") for e in edges]}
    return trace | {"visible": choose(shows(layer), True, False)} if layer else trace


def _cursor(spec: dict[str, Any]) -> list[dict[str, Any]]:
    """On the screen, the line that follows a slider is no part of Plotly's figure."""
    if (x := spec["cursor"]) is None:
        return []
    ends = {"x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1}
    style = {"color": colour("muted", 0.6), "width": 2}
    return [{"type": "line", "line": style, "visible": choose(np.isfinite(x), True, False)} | ends]


def exported_figure(spec: dict[str, Any]) -> dict[str, Any]:
    layout, grid = spec["figure"]["layout"], choose(shows(GRID), True, False)
    axes = {
        name: layout[name] | {"showgrid": grid, "zeroline": layout[name].get("zeroline", grid)}
        for name in ("xaxis", "yaxis")
        if _has_grid(layout[name])
    }
    changes = {
        "font": layout["font"] | {"family": FONT_OF_FILES},
        "showlegend": choose(shows(LEGEND_LAYER), layout["showlegend"], False),
        "shapes": [*layout.get("shapes", ()), *_cursor(spec)],
    }
    return {
        "data": [_switchable(trace) for trace in _traces(spec)],
        "layout": layout | axes | changes,
    }
