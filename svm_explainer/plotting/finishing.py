"""From a page's plot, which our own JavaScript sizes and hovers, to a figure that stands alone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go

from svm_engine import Matrix

from ..figures.chart import Trace
from ..figures.theme import PALETTE
from ..live import Element
from ..still import still_figure
from ..still.plots import plain_data

USUAL_WIDTH = 680  # pixels; the plane takes its shape from this, if no width is given
HEADING_LETTERS = 46  # characters that fit on a phone; the rest goes on the next line
UNSEEN = "rgba(0,0,0,0)"
MOST_TIPS = 3  # for the points on one spot
TWO_ROWS = ([0.42, 1.0], [0.0, 0.36])  # shares of the height


@dataclass(frozen=True)
class Look:
    width: int | None
    height: int
    dark: bool

    @property
    def drawn_size(self) -> tuple[int, int]:
        return self.width or USUAL_WIDTH, self.height

    def colour(self, role: str) -> str:
        return PALETTE[role][self.dark]


@dataclass(frozen=True, eq=False)
class Draft:
    plots: Sequence[Element]  # a second one goes below the first, on the same x
    title: str
    notes: Sequence[str] = ()  # short sentences, a line each
    places: Matrix | None = None  # of the points
    tips: Sequence[str] = ()  # the hover text of each
    equal_scales: bool = False
    bars: bool = False


def finished(draft: Draft, look: Look) -> go.Figure:
    first, *below = (still_figure(plot, *look.drawn_size, look.dark) for plot in draft.plots)
    layout, traces = first["layout"], _tidied(first)
    if draft.places is not None:
        traces = _with_tips(traces, draft)
    layout |= {name: _free_axis(layout[name]) for name in ("xaxis", "yaxis")}
    if draft.equal_scales:  # the plot keeps its shape, so the shading fills it at any size
        layout["xaxis"] |= {"constrain": "domain", "constraintoward": "left"}
        layout["yaxis"] |= {"constrain": "domain", "constraintoward": "top", "scaleanchor": "x"}
    if draft.bars:  # they go on below the axis
        layout["yaxis"]["fixedrange"] = True
        layout |= _hover_style(UNSEEN, UNSEEN)  # of the label on the x axis, which says nothing
    for second in below:
        traces += [trace | {"yaxis": "y2"} for trace in _tidied(second)]
        layout["yaxis"]["domain"], layout["xaxis"]["anchor"] = TWO_ROWS[0], "y2"
        layout["yaxis2"] = _free_axis(second["layout"]["yaxis"]) | {"domain": TWO_ROWS[1]}
    readable = _hover_style(look.colour("paper"), look.colour("ink"))
    for trace in traces:
        trace |= readable if "hovertemplate" in trace else {"hoverinfo": "skip"}
    layout |= _frame(draft, look, layout["legend"])
    layout["showlegend"] = any(trace.get("showlegend") for trace in traces)
    return go.Figure(_without_tex({"data": traces, "layout": layout}))


def _hover_style(paper: str, ink: str) -> dict[str, Any]:
    return {"hoverlabel": {"bgcolor": paper, "bordercolor": ink, "font": {"color": ink}}}


def _frame(draft: Draft, look: Look, legend: dict[str, Any]) -> dict[str, Any]:
    """Plotly makes room for the title, the legend and the ticks, at whatever width it is given."""
    ink = look.colour("ink")
    heading, rest = draft.title, ""
    if len(heading) > HEADING_LETTERS:
        cut = heading.rindex(", ", 0, HEADING_LETTERS) + 1
        heading, rest = heading[:cut], heading[cut + 1 :]
    style: dict[str, Any] = {"x": 0, "y": 1, "yanchor": "top", "pad": {"l": 12, "t": 10}}
    style |= {"automargin": True, "font": {"size": 14, "color": ink}}
    title = style | {"text": heading}
    if lines := [*filter(None, [rest, *draft.notes])]:
        title["subtitle"] = {"text": "<br>".join(lines), "font": {"size": 12, "color": ink}}
    return {
        "template": {"layout": {"title": style}},  # a title of the user's own also gets room
        "width": look.width,
        "height": look.height,
        "autosize": look.width is None,
        "margin": {"l": 50, "r": 14, "b": 42, "t": 8},
        "title": title,
        "legend": legend | {"yref": "paper", "y": 1, "yanchor": "bottom", "itemsizing": "trace"},
        "hovermode": "x" if draft.bars else "closest",
    }


def _free_axis(axis: dict[str, Any]) -> dict[str, Any]:
    """Let it zoom, and let Plotly choose ticks that suit the zoom."""
    fixed = {"dtick", "ticklabelstep", "fixedrange", "ticklabeloverflow"}
    if axis["type"] == "log" and len(axis["tickvals"]) < 2:
        fixed |= {"tickvals", "ticktext"}
    return {key: value for key, value in axis.items() if key not in fixed} | {"automargin": True}


def _tidied(figure: dict[str, Any]) -> list[Trace]:
    """Leave out what a page keeps only so that its traces never change in number."""
    traces = []
    for trace in figure["data"]:
        xy = np.array([trace["x"], trace["y"]], dtype=float).T
        there = np.isfinite(xy).all(axis=1)
        if not there.any():
            continue
        if trace["mode"] != "lines":
            trace = _picked(trace, there)
        if trace.get("fill") and trace["line"]["width"]:
            traces += _fill_and_edge(trace, xy, figure["layout"])
        else:
            traces.append(trace)
    return traces


def _picked(part: dict[str, Any], there: np.ndarray) -> dict[str, Any]:
    picked = dict(part)
    for key, value in part.items():
        if isinstance(value, dict):
            picked[key] = _picked(value, there)
        elif isinstance(value, list):
            picked[key] = [item for item, kept in zip(value, there, strict=True) if kept]
    return picked


def _fill_and_edge(trace: Trace, xy: Matrix, layout: dict[str, Any]) -> list[Trace]:
    """An outline closes just out of sight. Zoomed out, that part would pass for a boundary."""
    low, high = np.array([layout["xaxis"]["range"], layout["yaxis"]["range"]]).T
    beyond = np.hstack([xy < low, xy > high])
    closing = (beyond[:-1] & beyond[1:]).any(axis=1)
    if not closing.any():
        return [trace]
    opened = np.insert(xy, np.flatnonzero(closing) + 1, np.nan, axis=0)
    gap = np.isnan(np.pad(opened[:, 0], 1, constant_values=np.nan))
    alone = gap[:-2] & gap[2:] & ~gap[1:-1]
    opened = opened[~alone]
    gap = np.isnan(opened[:, 0])
    x, y = plain_data(opened[~(gap & np.append(True, gap[:-1]))].T)
    edge = {key: value for key, value in trace.items() if key not in ("fill", "fillcolor")}
    fill = trace | {"line": trace["line"] | {"width": 0}, "showlegend": False, "meta": None}
    return [fill, edge | {"x": x, "y": y}] if x else [fill]


def _with_tips(traces: list[Trace], draft: Draft) -> list[Trace]:
    """The tips go on the classes' own markers, so that they go when the legend hides a class."""
    assert draft.places is not None
    at = defaultdict(list)
    for place, tip in zip(draft.places.tolist(), draft.tips, strict=True):
        at[tuple(place)].append(tip)

    def tip_at(place: tuple[float, float]) -> str:
        tips, more = at[place][:MOST_TIPS], len(at[place]) - MOST_TIPS
        if more > 0:
            tips.append(f"and {more:,} more here")
        return "<br>".join(tips)

    if draft.bars:
        x, y = draft.places.T.tolist()
        unseen = {"mode": "markers", "marker": {"opacity": 0}, "showlegend": False}
        traces = [*traces, {"type": "scatter", "x": x, "y": y, "meta": "points"} | unseen]
    for trace in traces:
        if trace.get("meta") == "points":
            trace["hovertext"] = [*map(tip_at, zip(trace["x"], trace["y"], strict=True))]
            trace["hovertemplate"] = "%{hovertext}<extra></extra>"
    return traces


def _without_tex(value: Any) -> Any:
    """A notebook would take a user's text between two dollar signs for LaTeX."""
    if isinstance(value, dict):
        return {key: _without_tex(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_tex(item) for item in value]
    return value.replace("$", "&#36;") if isinstance(value, str) else value
