"""Draws a Plotly figure of lines, markers and text as SVG, for which Plotly needs a browser."""

import html
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from svm_engine import Vector

Part = dict[str, Any]  # of a figure, as Plotly names its keys

DASHES = {"dash": "9 9", "dot": "3 3"}
HALO = {"stroke": "white", "stroke_width": 3, "stroke_linejoin": "round", "paint_order": "stroke"}
FAR_OUTSIDE = 1e5  # pixels; viewers fail on much larger coordinates
TICK_SPACING = 70  # pixels, roughly
LEGEND_ROW = 19  # pixels


def _polygon(radii: list[float], corners: int, turn: float = 0.0) -> list[complex]:
    angles = 2 * np.pi * (np.arange(corners) + turn) / corners
    return list(np.resize(radii, corners) * -1j * np.exp(1j * angles))


_PLUS = [z * 1j**k for k in range(4) for z in (1.2 - 0.4j, 1.2 + 0.4j, 0.4 + 0.4j)]
# Each marker's corners, for a radius of 1. Any other symbol is a circle.
SHAPES = {
    "square": _polygon([math.sqrt(2)], 4, 0.5),
    "diamond": _polygon([1.3], 4),
    "triangle-up": _polygon([1.2], 3),
    "triangle-down": _polygon([1.2], 3, 0.5),
    "star": _polygon([1.4, 0.55], 10),
    "cross": _PLUS,
    "cross-thin": _polygon([1.4, 0], 8),
    "x": [z * (1 + 1j) / math.sqrt(2) for z in _PLUS],
}


@dataclass(frozen=True)
class PlacedAxis:
    """An axis, and the pixels at which its range starts and ends."""

    axis: Part
    start: float
    end: float

    def pixels(self, values: Any) -> Vector:
        (low, high), places = self.axis["range"], np.array(values, float)
        if self.axis["type"] == "log":
            places = np.log10(np.where(places > 0, places, np.nan))
        pixels = self.start + (places - low) / (high - low) * (self.end - self.start)
        return np.clip(pixels, -FAR_OUTSIDE, FAR_OUTSIDE)

    def ticks(self) -> Iterator[tuple[float, str]]:
        """Yield the pixel and the text of each tick."""
        low, high = sorted(self.axis["range"])
        rough = (high - low) * TICK_SPACING / abs(self.end - self.start)
        decade = 10.0 ** math.floor(math.log10(rough))
        step = next(k * decade for k in (1, 2, 5, 10) if k * decade >= 0.7 * rough)
        usual = step * np.arange(math.ceil(low / step), math.floor(high / step) + 1)
        values = self.axis.get("tickvals", usual)
        form = self.axis.get("tickformat", ".12g")
        texts = self.axis.get("ticktext") or [
            format(v + 0.0, form).replace("-", "−") for v in values
        ]
        return zip(self.pixels(values), texts, strict=True)


def _tag(name: str, content: str = "", **attributes: Any) -> str:
    pairs = (
        f' {key.replace("_", "-")}="{html.escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{''.join(pairs)}>{content}</{name}>"


def _paint(role: str, colour: str | None) -> Part:
    """Return the attributes for an rgba() colour, which not every viewer of SVG knows."""
    if not (colour and colour.startswith("rgba(")):
        return {role: colour or "none"}
    *parts, opacity = colour.removeprefix("rgba(").removesuffix(")").split(",")
    return {role: f"rgb({','.join(parts)})", f"{role}_opacity": opacity.strip()}


def _text(words: Any, x: float, y: float, font: Part, anchor: str = "middle", **more: Any) -> str:
    """Plotly's text is HTML, in which a user's names are already escaped."""
    content = html.escape(html.unescape(str(words)), quote=False)
    style = _paint("fill", font.get("color")) | {"font_size": font.get("size")}
    return _tag("text", content, x=f"{x:.1f}", y=f"{y:.1f}", text_anchor=anchor, **style, **more)


def _lines(trace: Part, xs: Vector, ys: Vector) -> str:
    line, moves, pen_is_down = trace["line"], [], False
    for x, y in zip(xs, ys, strict=True):
        if drawn := math.isfinite(x + y):
            moves.append(f"{'L' if pen_is_down else 'M'}{x:.1f} {y:.1f}")
        pen_is_down = drawn
    style = _paint("stroke", line["color"]) | _paint("fill", trace.get("fillcolor"))
    dashes = DASHES.get(line.get("dash"))
    style["fill_rule"] = "evenodd"  # as in Plotly, so that a region can have holes
    path = "".join(moves)
    return _tag("path", d=path, stroke_width=line["width"], stroke_dasharray=dashes, **style)


def _outline(symbol: str, radius: float) -> str:
    """Return a marker's path, from its centre."""
    if symbol not in SHAPES:
        arc = f"a{radius:.3g} {radius:.3g} 0 1 0 "
        return f"m{-radius:.3g} 0{arc}{2 * radius:.3g} 0{arc}{-2 * radius:.3g} 0z"
    steps = radius * np.diff(SHAPES[symbol], prepend=0)
    return "m" + " ".join(f"{step.real:.2f} {step.imag:.2f}" for step in steps) + "z"


def _each(value: Any, index: int) -> Any:
    return value[index] if isinstance(value, list) else value


def _markers(trace: Part, xs: Vector, ys: Vector) -> str:
    marker, paths = trace["marker"], dict[tuple[str, bool], list[str]]()
    for k in np.flatnonzero(np.isfinite(xs + ys)).tolist():
        symbol, size = _each(marker["symbol"], k), _each(marker["size"], k) or 0
        shape = _outline(symbol.removesuffix("-open"), size / 2)
        look = _each(marker["color"], k), symbol.endswith("-open")
        paths.setdefault(look, []).append(f"M{xs[k]:.1f} {ys[k]:.1f}{shape}")
    drawn = []
    for (colour, hollow), moves in paths.items():
        edge = colour if hollow else marker["line"].get("color")
        style = _paint("fill", None if hollow else colour) | _paint("stroke", edge)
        drawn.append(
            _tag("path", d="".join(moves), stroke_width=marker["line"]["width"] or 1, **style)
        )
    return "".join(drawn)


def _labels(trace: Part, xs: Vector, ys: Vector) -> str:
    font, drawn = trace["textfont"], []
    for k in np.flatnonzero(np.isfinite(xs + ys)).tolist():
        up, across = _each(trace["textposition"], k).split()
        drop = {"top": -0.3, "middle": 0.35, "bottom": 1.0}[up] * font["size"]
        anchor = {"left": "end", "center": "middle", "right": "start"}[across]
        drawn.append(_text(_each(trace["text"], k), xs[k], ys[k] + drop, font, anchor, **HALO))
    return "".join(drawn)


def _marks(trace: Part, xs: Vector, ys: Vector) -> str:
    kinds = {"lines": _lines, "markers": _markers, "text": _labels}
    return "".join(kinds[mode](trace, xs, ys) for mode in trace["mode"].split("+"))


def _axes(across: PlacedAxis, up: PlacedAxis, layout: Part) -> Iterator[str]:
    font = layout["font"]
    for ruler in (across, up):
        if not ruler.axis.get("visible", True):
            continue
        for at, words in ruler.ticks():
            if ruler is across:
                line, label = (
                    f"M{at:.1f} {up.start}V{up.end}",
                    _text(words, at, up.start + 14, font),
                )
            else:
                line = f"M{across.start} {at:.1f}H{across.end}"
                label = _text(words, across.start - 3, at + 4, font, "end")
            if ruler.axis.get("showgrid", True):
                yield _tag("path", d=line, **_paint("stroke", ruler.axis["gridcolor"]))
            if ruler.axis.get("showticklabels", True):
                yield label
        title, middle = ruler.axis["title"]["text"], (ruler.start + ruler.end) / 2
        if ruler is across:
            yield _text(title, middle, up.start + 32, font)
        else:
            yield _text(title, -middle, 12, font, transform="rotate(-90)")


def _legend(traces: list[Part], layout: Part) -> Iterator[str]:
    font, left = layout["font"] | layout["legend"]["font"], layout["margin"]["l"]
    x, y = left, LEGEND_ROW / 2 + 2
    for trace in (trace for trace in traces if trace.get("showlegend")):
        width = 40 + 0.52 * font["size"] * len(html.unescape(trace["name"]))
        if x > left and x + width > layout["width"]:
            x, y = left, y + LEGEND_ROW
        if trace["mode"] == "markers":
            marker = {key: _each(value, 0) for key, value in trace["marker"].items() if value != []}
            sample = trace | {"marker": {"size": 12} | marker}
            sample["marker"]["size"] = min(sample["marker"]["size"] or 12, 14)
            yield _markers(sample, np.array([x + 12.0]), np.array([y]))
        elif trace["mode"] == "lines":
            yield _lines(trace, np.array([x, x + 24.0]), np.array([y, y]))
        yield _text(trace["name"], x + 28, y + 4, font, "start")
        x += width


def drawing(figure: Part) -> str:
    layout, traces = figure["layout"], [t for t in figure["data"] if t["type"] == "scatter"]
    width, height, margin = layout["width"], layout["height"], layout["margin"]
    left, top = margin["l"], margin["t"]
    across = PlacedAxis(layout["xaxis"], left, width - margin["r"])
    up = PlacedAxis(layout["yaxis"], height - margin["b"], top)
    marks = (_marks(trace, across.pixels(trace["x"]), up.pixels(trace["y"])) for trace in traces)
    # An inner <svg> cuts off what lies outside it.
    inner = {"x": left, "y": top, "width": across.end - left, "height": up.start - top}
    parts = (
        _tag("rect", width=width, height=height, **_paint("fill", layout["paper_bgcolor"])),
        *_axes(across, up, layout),
        _tag("svg", "".join(marks), viewBox=" ".join(map(str, inner.values())), **inner),
        *_legend(traces, layout),
    )
    return _tag(
        "svg",
        "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        font_family="Arial, Helvetica, sans-serif",
    )
