"""Several classifiers of the same points, side by side."""

import numpy as np

from svm_engine import Solution

from ..live import Element, Text, el
from ..scene import Scene
from .chart import axis, by_class, equal_scales, hovered, plot
from .fit import Fit
from .plane import dot_size, point_tip, separator

NO_MARGIN = (0, 0, 0, 0)


def _panel(key: str, scene: Scene, title: Text, solution: Solution) -> Element:
    fit, view = Fit.of(solution), equal_scales(key, scene.window, NO_MARGIN)
    places = tuple(scene.points.X.T)
    dots = by_class(places, scene.points.y, min(dot_size(len(scene.points)), 9))
    traces = [
        *([] if scene.hides_answer else separator(scene, fit, fit.grid(view))),
        hovered(places),
        *(dot | {"meta": "points"} for dot in dots),
    ]
    figure = plot(
        key,
        "The points and one of the classifiers that are compared.",
        traces,
        axis("", view[0], view[1], visible=False),
        axis("", view[2], view[3], visible=False),
        margin=NO_MARGIN,
        points=places,
        tip=point_tip(scene, fit),
        stroke="draw",
        grips=places,
        sweeps=False,
        facts={"points": len(scene.points), "support": np.sum(fit.support)},
    )
    return el("section.card", el("h2.spoiler", title), figure)


def comparison(scene: Scene, panels: list[tuple[Text, Solution]]) -> Element:
    """One small plane for each titled solution. Points can be added and dragged in any of them."""
    keys = ["plane", *(f"plane-{k + 1}" for k in range(1, len(panels)))]
    problems = [solution.problem for _, solution in panels]
    differing = [name for name in ("kernel", "c") if len({getattr(p, name) for p in problems}) > 1]
    planes = (_panel(key, scene, *panel) for key, panel in zip(keys, panels, strict=True))
    return el("div.grid", *planes) | {"compares": differing}  # for an exported picture's caption
