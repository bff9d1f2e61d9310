"""The few kinds of trace that all figures are made of, and the element that shows a figure.

While only x, y, text and marker change, the browser redraws just the traces concerned. A change of
layout, such as an axis range, costs a full redraw, so keep axes still during a gesture.
"""

import html
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..live import HOVER, Action, Element, Value, el, take, variable
from .theme import FONT, colour, px

Trace = dict[str, Any]
Margin = tuple[Value, Value, Value, Value]  # left, right, bottom, top, before px()
MARGIN: Margin = (46, 10, 36, 8)
SYMBOLS = {1: "circle", -1: "square"}
ROLES = {1: "positive", -1: "negative"}


def plain(name: str) -> str:
    """Keep Plotly from reading a user's text as markup."""
    return html.escape(name, quote=False)


def _scatter(x: Value, y: Value, mode: str, name: str | None, **parts: Any) -> Trace:
    legend = {"showlegend": True, "name": name} if name else {"showlegend": False}
    return {"type": "scatter", "mode": mode, "x": x, "y": y} | legend | parts


def line(
    x: Value,
    y: Value,
    role: str = "ink",
    width: float = 2,
    *,
    dash: str = "solid",
    shape: str = "linear",
    opacity: float = 1.0,
    fill: Value = None,
    name: str | None = None,
) -> Trace:
    """A line, broken wherever there is a NaN. With a `fill` colour each piece is a polygon."""
    style = {"color": colour(role, opacity), "width": px(width), "dash": dash, "shape": shape}
    filled = {} if fill is None else {"fill": "toself", "fillcolor": fill}
    return _scatter(x, y, "lines", name, line=style, **filled)


def markers(
    x: Value,
    y: Value,
    fill: Value,
    size: Value = 9,
    *,
    symbol: Value = "circle",
    edge: Value = None,
    edge_width: float = 1,
    name: str | None = None,
    **marker: Any,
) -> Trace:
    outline = {"width": 0} if edge is None else {"color": edge, "width": px(edge_width)}
    style = {"color": fill, "size": px(size), "symbol": symbol, "line": outline, "opacity": 1}
    return _scatter(x, y, "markers", name, marker=style | marker)


def labels(
    x: Value, y: Value, texts: Value, role: str = "muted", at: str = "top center", size: float = 12
) -> Trace:
    font = {"color": colour(role), "size": px(size)}
    return _scatter(x, y, "text", None, text=texts, textposition=at, textfont=font)


def by_class(
    x: Value, y: Value, classes: Value, size: float = 9, names: Sequence[str] | None = None
) -> list[Trace]:
    """One marker for each data point, in its class's colour and shape. `names` are (−1, +1)'s."""
    return [
        markers(
            np.extract(classes == label, x),
            np.extract(classes == label, y),
            colour(ROLES[label]),
            size if label > 0 else 0.9 * size,
            symbol=SYMBOLS[label],
            edge=colour("paper") if size > 5 else None,
            edge_width=0.8,
            name=names and plain(names[label > 0]),  # type: ignore[arg-type]
        )
        for label in (1, -1)
    ]


def glow(x: Value, y: Value, size: float = 26) -> Trace:
    return markers(x, y, colour("glow", 0.35), size, edge=colour("glow"), edge_width=2)


def hovered(x: Value, y: Value, size: float = 22) -> Trace:
    """Light the point that the pointer is on, in this or any other chart or table."""
    return glow([take(x, HOVER)], [take(y, HOVER)], size)


def handles(x: Value, y: Value, role: str = "primal") -> Trace:
    """Places that can be dragged. Give the same ones to `plot` as its grips."""
    return markers(x, y, colour("paper"), 15, symbol="diamond", edge=colour(role), edge_width=3)


def power_of_ten(exponent: int) -> str:
    if abs(exponent) < 3:
        return f"{10.0**exponent:g}"
    return "10" + str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def axis(title: str, low: Value, high: Value, *, log: bool = False, **more: Any) -> dict[str, Any]:
    span = [low, high]
    if log:
        span = [math.log10(low), math.log10(high)]
        stride = math.ceil((span[1] - span[0]) / 6)
        powers = [k for k in range(math.ceil(span[0]), math.floor(span[1]) + 1) if k % stride == 0]
        ticks = {"tickvals": [10.0**k for k in powers], "ticktext": [*map(power_of_ten, powers)]}
        more = ticks | more
    return {
        "title": {"text": title, "standoff": 4, "font": {"size": px(13)}},
        "type": "log" if log else "linear",
        "range": span,
        "gridcolor": colour("grid"),
        "zerolinecolor": colour("muted", 0.35),
        "exponentformat": "power",
        "fixedrange": True,
    } | more


def size_of(key: str) -> tuple[Value, Value]:
    """Return a plot's width and height in pixels."""
    return variable(f"{key}.width"), variable(f"{key}.height")


def equal_scales(key: str, window: Sequence[Value], margin: Margin = MARGIN) -> list[Value]:
    """Widen a window to the plot's shape, so that right angles and distances are true."""
    left, right, bottom, top = window
    width, height = size_of(key)
    width = np.maximum(width - np.rint(px(margin[0])) - np.rint(px(margin[1])), 1)
    height = np.maximum(height - np.rint(px(margin[2])) - np.rint(px(margin[3])), 1)
    half_pixel = np.maximum((right - left) / width, (top - bottom) / height) / 2
    x, y = (left + right) / 2, (bottom + top) / 2
    across, up = half_pixel * width, half_pixel * height
    return [x - across, x + across, y - up, y + up]


def plot(
    key: str,
    description: str,
    traces: Sequence[Trace],
    x: dict[str, Any] | None,
    y: dict[str, Any] | None,
    *,
    margin: Margin = MARGIN,
    layout: dict[str, Any] | None = None,
    points: tuple[Value, Value] | None = None,
    tip: Value = None,
    stroke: str | None = None,
    grips: tuple[Value, Value] | None = None,
    slider: str | None = None,
    zoom: str | None = None,
    keyboard: Action | None = None,
    facts: dict[str, Value] | None = None,
) -> Element:
    """Return the element that shows a figure. Without axes it is 3-D, and Plotly turns it.

    points: where each data point is in this chart, for linked hover (y may be None); tip: the text
    shown for it. stroke: the edit that gets presses and drags; grips: where they grab something.
    slider: the slider that a drag along x moves. facts: data- attributes, set once it is drawn.
    """
    width, height = size_of(key)
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "bgcolor": "rgba(0,0,0,0)"}
    common = {
        "width": width,
        "height": height,
        "margin": {side: np.rint(px(size)) for side, size in zip("lrbt", margin, strict=True)}
        | {"autoexpand": False},
        "font": {"family": FONT, "size": px(12), "color": colour("muted")},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "showlegend": any(trace.get("showlegend") for trace in traces),
        "legend": legend | {"maxheight": 200, "font": {"color": colour("ink")}},
    }
    axes = {"xaxis": x, "yaxis": y} if x else {}
    spec = {
        "key": key,
        "figure": {"data": list(traces), "layout": common | axes | (layout or {})},
        "background": colour("paper"),
        "interactive": not x,
        "facts": {"testid": key} | (facts or {}),
    }
    spec |= {"points": points, "tip": tip, "stroke": stroke, "grips": grips}
    spec |= {"slider": slider, "zoom": zoom}
    element = el(
        "div.plot.draggable" if stroke or slider else "div.plot",
        data_key=key,
        role="application" if keyboard else "img",
        aria_label=description,
        tabindex=0 if keyboard else None,
        on={"keydown": keyboard} if keyboard else None,
    )
    return element | {"widget": "plot", "spec": spec}
