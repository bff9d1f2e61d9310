"""The few kinds of trace that all figures are made of, and the element that shows a figure.

While only x, y, text and marker sizes change, the browser just moves what Plotly has drawn. Any
other change, such as an axis range, costs a full redraw, so keep axes still during a gesture.
"""

import html
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from svm_engine import Matrix, Vector
from svm_engine.arrays import Indices

from ..analysis.support import ZERO_GUARD
from ..live import (
    HOVER,
    Action,
    Condition,
    Element,
    Live,
    Sendable,
    Text,
    Value,
    Values,
    broadcast,
    choose,
    el,
    interleave,
    known,
    take,
    variable,
)
from .theme import CLASS_ROLES, FONT, colour, px

Trace = dict[str, Any]
Coordinates = Values | Sequence[Value]  # along one axis
Places = Sequence[Coordinates] | Matrix  # x and y
# What the pointer can be on: x, then y (None for any height), then perhaps the points' numbers.
Targets = Sequence[Coordinates | None] | Matrix
Margin = tuple[Value, Value, Value, Value]  # left, right, bottom, top, before px()
MARGIN: Margin = (46, 10, 39, 8)
CLEAR = "\u2003"  # a wide space, which keeps a label clear of its marker
MOST_OUTLINED = 100  # points; without outlines the browser can draw each class as one path
SYMBOLS = {1: "circle", -1: "square"}
ROLES = {1: "positive", -1: "negative"}
# The shapes of classes 0 to 4, each with the scale at which it looks as large as the circle.
CLASS_SHAPES = {"circle": 1.0, "square": 0.9, "triangle-up": 1.15, "diamond": 0.9, "cross": 1.0}
LEGEND: dict[str, Any] = {
    "orientation": "h",
    "traceorder": "grouped",
    "tracegroupgap": 0,
    "x": 0,
    "y": 1,
    "yref": "container",
    "yanchor": "top",  # so that a row too many covers some of the plot, and is not cut off
    "maxheight": 200,
    "bgcolor": "rgba(0,0,0,0)",
}


@dataclass(frozen=True)
class Handles:
    """Places that the pointer drags and the arrow keys move, and the edit that gets the strokes."""

    edit: str
    places: Places
    names: Sequence[str]


def plain(name: str) -> str:
    """Keep Plotly from reading a user's text as markup."""
    return html.escape(name, quote=False)


def legend_entry(name: str | None) -> Trace:
    """Each entry is a group of its own: groups wrap like words, and bare entries into columns."""
    if not name:
        return {"showlegend": False}
    return {"showlegend": True, "name": name, "legendgroup": f"only {name}"}


def _scatter(places: Places, mode: str, name: str | None, **parts: Any) -> Trace:
    x, y = places
    return {"type": "scatter", "mode": mode, "x": x, "y": y} | legend_entry(name) | parts


def line(
    places: Places,
    role: str = "ink",
    width: Value = 2,
    *,
    dash: str = "solid",
    opacity: float = 1.0,
    fill: Text | None = None,
    name: str | None = None,
    meta: str | None = None,
) -> Trace:
    """A line, broken wherever there is a NaN. With a `fill` colour each piece is a polygon."""
    style = {"color": colour(role, opacity), "width": px(width), "dash": dash, "simplify": False}
    filled = {} if fill is None else {"fill": "toself", "fillcolor": fill}
    return _scatter(places, "lines", name, line=style, meta=meta, **filled)


def markers(
    places: Places,
    fill: Text,
    size: Value = 9,
    *,
    symbol: Text = "circle",
    edge: Text | None = None,
    edge_width: float = 1,
    name: str | None = None,
    **marker: Any,
) -> Trace:
    outline = {"width": 0} if edge is None else {"color": edge, "width": px(edge_width)}
    style = {"color": fill, "size": px(size), "symbol": symbol, "line": outline, "opacity": 1}
    return _scatter(places, "markers", name, marker=style | marker)


def only(mask: Condition, *columns: Value | Sequence[float]) -> list[Values]:
    """Hide the points outside a mask. The others keep their indices, so need not be redrawn."""
    return [np.where(mask, column, math.nan) for column in columns]


def labels(
    places: Places, texts: Sendable, role: str = "muted", at: str = "top center", size: float = 12
) -> Trace:
    font = {"color": colour(role), "size": px(size)}
    return _scatter(places, "text", None, text=texts, textposition=at, textfont=font)


def class_of(label: int, names: Sequence[str]) -> str:
    negative, positive = names
    return positive if label > 0 else negative


def class_role(number: int) -> str:
    """Return the colour of a class. Classes are numbered from 0: class +1, class −1, and so on."""
    return CLASS_ROLES[number % len(CLASS_ROLES)]


def class_shape(number: int) -> str:
    """Beyond five the colours repeat with other shapes, so 25 classes all look different."""
    lap, place = divmod(number, len(CLASS_ROLES))
    return list(CLASS_SHAPES)[(place + lap) % len(CLASS_SHAPES)]


def class_markers(
    places: Places, number: int, size: float = 9, name: str | None = None, outlined: bool = True
) -> Trace:
    """The points of one class, in its colour and shape. `name` may be a user's text."""
    shape = class_shape(number)
    return markers(
        places,
        colour(class_role(number)),
        CLASS_SHAPES[shape] * size,
        symbol=shape,
        edge=colour("paper") if outlined else None,
        edge_width=0.8,
        name=plain(name) if name else None,
    )


def by_class_number(
    places: Sequence[Values] | Matrix, numbers: Indices, names: Sequence[str], size: float = 9
) -> list[Trace]:
    """A trace for each of any number of classes. `numbers` are places in `names`, from 0."""
    return [
        class_markers(
            [np.extract(numbers == number, values) for values in places],
            number,
            size,
            name,
            outlined=len(numbers) <= MOST_OUTLINED,
        )
        for number, name in enumerate(names)
    ]


def by_class(
    places: Sequence[Values] | Matrix,
    classes: Vector,
    size: float = 9,
    names: Sequence[str] | None = None,
) -> list[Trace]:
    """One marker for each data point, in its class's colour and shape. `names` are (−1, +1)'s."""
    negative, positive = names or ("", "")
    return by_class_number(places, np.where(classes > 0, 0, 1), (positive, negative), size)


def glow(places: Places, size: float = 26) -> Trace:
    return markers(places, colour("glow", 0.35), size, edge=colour("glow"), edge_width=2) | {
        "meta": "lit"
    }


def hovered(places: Places, size: float = 22) -> Trace:
    """Light the point that the pointer is on, in this or any other chart or table."""
    # While it is on none, the places need not be worked out.
    place = [[choose(HOVER >= 0, take(values, HOVER), math.nan)] for values in places]
    return glow(place, size) | {"meta": "hovered"}


def diamonds(places: Places, role: str = "primal") -> Trace:
    """The mark of places that can be dragged."""
    marks = markers(places, colour("paper"), 15, symbol="diamond", edge=colour(role), edge_width=3)
    return marks | {"meta": "handles"}


def strokes(x0: Value, y0: Value, x1: Value, y1: Value) -> list[Live]:
    """Return x and y of a line made of separate strokes, each from (x0, y0) to (x1, y1)."""
    x0, y0, x1, y1 = broadcast(x0, y0, x1, y1)
    return [interleave(x0, x1, math.nan), interleave(y0, y1, math.nan)]


def arrows(x0: Value, y0: Value, x1: Value, y1: Value, *, head: Value) -> list[Live]:
    """Like `strokes`, with heads at most this long. The axes must have equal scales."""
    x0, y0, x1, y1 = broadcast(x0, y0, x1, y1)
    dx, dy = x1 - x0, y1 - y0
    share = np.minimum(head / (np.hypot(dx, dy) + ZERO_GUARD), 0.4)
    return [
        interleave(
            start,
            end,
            end - share * (along + 0.45 * across),
            math.nan,
            end,
            end - share * (along - 0.45 * across),
            math.nan,
        )
        for start, end, along, across in ((x0, x1, dx, dy), (y0, y1, dy, -dx))
    ]


def polygon(corners: Matrix) -> list[Vector]:
    """Return x and y of a closed outline."""
    return list(np.vstack([corners, corners[:1]]).T)


def circles(centre: Coordinates, radii: Vector | Sequence[float]) -> list[Values]:
    turn = np.append(np.linspace(0, 2 * np.pi, 91), math.nan)
    return [
        centre[k] + np.outer(radii, wave(turn)).ravel() for k, wave in enumerate((np.cos, np.sin))
    ]


def round_up(value: float) -> float:
    """Return the next round number, so that an axis need not follow every small change."""
    decade = 10.0 ** math.floor(math.log10(value))
    return next(decade * k for k in (1, 1.5, 2, 3, 5, 7, 10) if decade * k >= value)


def power_of_ten(exponent: int) -> str:
    if abs(exponent) < 3:
        return f"{10.0**exponent:g}"
    return "10" + str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def axis(title: str, low: Value, high: Value, **more: Any) -> dict[str, Any]:
    span, log = [low, high], more.pop("log", False)
    if log:
        first, last = math.log10(known(low)), math.log10(known(high))
        span = [first, last]
        stride = math.ceil((last - first) / 6)
        powers = [k for k in range(math.ceil(first), math.floor(last) + 1) if k % stride == 0]
        ticks: dict[str, Sendable] = {
            "tickvals": [10.0**k for k in powers],
            "ticktext": [*map(power_of_ten, powers)],
        }
        more = ticks | more
    return {
        "title": {"text": title, "standoff": 4, "font": {"size": px(13)}},
        "type": "log" if log else "linear",
        "range": span,
        "gridcolor": colour("grid"),
        "zerolinecolor": colour("muted", 0.35),
        "exponentformat": "power",
        "fixedrange": True,
        "ticklabeloverflow": "allow",  # or Plotly measures every label, at every redraw
    } | more


def share_axis(title: str, highest: float) -> dict[str, Any]:
    top = min(round_up(max(highest, 0.05)), 1.0)
    return axis(title, -0.03 * top, 1.05 * top, tickformat=".0%")


@cache
def size_of(key: str) -> tuple[Live, Live]:
    """Return a plot's width and height in pixels."""
    return variable(f"{key}.width"), variable(f"{key}.height")


def under_legend(key: str, traces: Sequence[Trace], left: Value) -> Margin:
    """Return margins with room for the legend."""
    widths = [48 + 5.6 * len(trace["name"]) for trace in traces if trace.get("showlegend")]
    available = size_of(key)[0] / px(1) - left - 10
    rows: Value = 1
    used: Value = widths[0]
    for width in widths[1:]:
        wraps = used + width > available
        rows, used = rows + 1 * wraps, choose(wraps, width, used + width)
    return left, 10, 39, 8 + 19 * rows


def equal_scales(key: str, window: Sequence[Value], margin: Margin = MARGIN) -> list[Value]:
    """Widen a window to the plot's shape, so that right angles and distances are true."""
    left, right, bottom, top = window
    outer_width, outer_height = size_of(key)
    width = np.maximum(outer_width - np.rint(px(margin[0])) - np.rint(px(margin[1])), 1)
    height = np.maximum(outer_height - np.rint(px(margin[2])) - np.rint(px(margin[3])), 1)
    half_pixel = np.maximum((right - left) / width, (top - bottom) / height) / 2
    x, y = (left + right) / 2, (bottom + top) / 2
    across, up = half_pixel * width, half_pixel * height
    return [x - across, x + across, y - up, y + up]


def plot(
    key: str,
    description: str,
    traces: Sequence[Trace],
    x: dict[str, Any],
    y: dict[str, Any],
    *,
    margin: Margin = MARGIN,
    points: Targets | None = None,
    tip: Text | None = None,
    stroke: str | None = None,
    grips: Targets | None = None,
    handles: Handles | None = None,
    sweeps: bool = True,
    slider: str | None = None,
    cursor: Value | None = None,
    zoom: str | None = None,
    keyboard: Action | None = None,
    facts: dict[str, Sendable] | None = None,
) -> Element:
    """Return the element that shows a figure.

    points: where each data point is in this chart, for linked hover (y may be None); tip: the text
    shown for it. stroke: the edit that gets presses and drags; grips: where they grab something.
    handles: gives both, and lets the keyboard make the strokes too.
    sweeps: whether a finger that moves from empty space makes a stroke, or else scrolls the page.
    slider: the slider that a drag along x moves; cursor: where an upright line marks its value.
    facts: data- attributes, set once the figure is drawn.
    """
    width, height = size_of(key)
    layout = {
        "width": width,
        "height": height,
        "margin": {side: np.rint(px(size)) for side, size in zip("lrbt", margin, strict=True)}
        | {"autoexpand": False},
        "font": {"family": FONT, "size": px(12), "color": colour("muted")},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "showlegend": any(trace.get("showlegend") for trace in traces),
        "legend": LEGEND | {"font": {"color": colour("ink")}},
    }
    spec = {
        "key": key,
        "figure": {"data": list(traces), "layout": layout | {"xaxis": x, "yaxis": y}},
        "background": colour("paper"),
        "lit": variable("lit"),  # the marks of the term whose definition is showing
        "facts": {"testid": key} | (facts or {}),
    }
    if handles:
        stroke, grips = handles.edit, handles.places if grips is None else grips
        spec["handles"] = [*handles.places, list(handles.names)]
    spec |= {"points": points, "tip": tip, "stroke": stroke, "grips": grips}
    spec |= {"slider": slider, "cursor": cursor, "zoom": zoom, "sweeps": sweeps}
    element = el(
        "div.plot.draggable" if stroke or slider else "div.plot",
        data_key=key,
        data_scrolls="" if slider or not sweeps else None,
        role="application" if keyboard or handles else "img",
        aria_label=description,
        tabindex=0 if keyboard else None,
        on={"keydown": keyboard} if keyboard else None,
    )
    return element | {"widget": "plot", "spec": spec}
