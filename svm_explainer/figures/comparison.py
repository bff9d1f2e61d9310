"""Several classifiers of the same points, side by side."""

from collections.abc import Sequence

import numpy as np

from svm_engine import Solution

from ..live import Element, Text, el
from ..scene import Scene
from .chart import axis, by_class, equal_scales, hovered, plot
from .fit import Fit
from .plane import dot_size, point_tip, separator

NO_MARGIN = (0, 0, 0, 0)


def _panel(key: str, scene: Scene, title: Text, fit: Fit) -> Element:
    view = equal_scales(key, scene.window, NO_MARGIN)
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


def comparison(scene: Scene, panels: Sequence[tuple[Text, Solution | Fit]]) -> Element:
    """One small plane for each titled classifier. Points can be added and dragged in any."""
    keys = ["plane", *(f"plane-{k + 1}" for k in range(1, len(panels)))]
    problems = [shown.problem for _, shown in panels]
    differing = [name for name in ("kernel", "c") if len({getattr(p, name) for p in problems}) > 1]
    planes = (
        _panel(key, scene, title, shown if isinstance(shown, Fit) else Fit.of(shown))
        for key, (title, shown) in zip(keys, panels, strict=True)
    )
    return el("div.grid", *planes) | {"compares": differing}  # for an exported picture's caption
