"""The plots of a view, as the dictionaries that Plotly takes."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ..live import Element
from .evaluation import Evaluation


def _widgets(element: Element, kind: str) -> Iterator[Element]:
    if element.get("widget") == kind:
        yield element
    for child in element["children"]:
        if isinstance(child, dict):
            yield from _widgets(child, kind)


def plots_in(view: Element) -> dict[str, Element]:
    """Return a view's plots by their keys, in the order of the page."""
    return {plot["spec"]["key"]: plot for plot in _widgets(view, "plot")}


def resting_variables(view: Element) -> dict[str, Any]:
    """Return the browser's variables once a view is at rest: sliders as set, and timers run out."""
    sliders = {e["spec"]["name"]: e["spec"]["value"] for e in _widgets(view, "slider")}
    return sliders | {e["spec"]["name"]: 1 for e in _widgets(view, "timer")}


def plain_data(value: Any) -> Any:
    """Return only what JSON can hold. None stands for NaN and infinity, which Plotly leaves out."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: plain_data(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [plain_data(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def evaluation_for(
    plot: Element,
    width: float,
    height: float,
    dark: bool = False,
    variables: Mapping[str, Any] | None = None,
) -> Evaluation:
    key = plot["spec"]["key"]
    screen = {f"{key}.width": width, f"{key}.height": height, "dark": int(dark)}
    return Evaluation({**(variables or {}), **screen})


def still_figure(
    plot: Element,
    width: float,
    height: float,
    dark: bool = False,
    variables: Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """Return {"data": …, "layout": …} of a plot, as a page would draw it at this size in pixels.

    A plot from a page's view needs that view's `resting_variables`.
    """
    spec = plot["spec"]
    evaluate = evaluation_for(plot, width, height, dark, variables)
    figure = plain_data(evaluate(spec["figure"]))
    figure["layout"]["paper_bgcolor"] = evaluate(spec["background"])
    for trace in figure["data"]:
        if trace["type"] == "scatter" and not trace["x"]:  # Plotly would drop it from the legend
            trace.update(x=[None], y=[None])
    return figure
