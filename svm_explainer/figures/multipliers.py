"""The multipliers as stems, under their ceiling."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..live import Element, Value, choose, interleave, text
from ..scene import Scene
from .chart import ROLES, Trace, axis, hovered, labels, line, markers, plot
from .fit import Fit
from .plane import point_tip
from .theme import colour

HEADROOM = 2  # a ceiling this far above the tallest stem is no longer drawn to scale
FLOOR = {"showgrid": False, "zeroline": False, "showline": True, "linecolor": colour("muted", 0.5)}


def stems(x: Value, heights: Value, role: str, slots: float, below: float = -0.2) -> Trace:
    """Bars as one unbroken line, which is far cheaper to draw. It returns `below` the axis."""
    width = float(np.clip(250 / slots, 1, 12))
    return line((interleave(x, x, x), interleave(below, heights, below)), role, width)


def places(scene: Scene) -> Value:
    """Return where each point's stem stands: class +1 first, then a gap, then class −1."""
    y = scene.points.y
    return np.argsort(np.argsort(-y, kind="stable")) + 1.0 + (y < 0) * max(1, len(y) // 25)


def scale_of(fit: Fit) -> Value:
    """Return the α that is drawn at full height: the ceiling, unless that would dwarf them all."""
    tallest = np.max(fit.alpha) if fit.problem.n else 0.0
    top = np.minimum(fit.ceiling, choose(tallest > 0, HEADROOM * tallest, math.inf))
    return choose(np.isfinite(top), top, 1.0)


def multipliers(
    scene: Scene, fit: Fit, top: Value = None, over: Sequence[Trace] = (), **interaction: Any
) -> Element:
    """Heights are shares of `top`, so that the axes hold still while c sweeps through decades."""
    y, x = scene.points.y, places(scene)
    right = max(x, default=1) + 1
    top = scale_of(fit) if top is None else top
    height = np.minimum(fit.alpha / top, 2)
    traces = []
    for label, role in ROLES.items():
        at, tops = x[y == label], np.extract(y == label, height)
        traces.append(stems(at, tops, role, right))
    if len(y) <= 100:  # so that a point with α = 0 has a place too
        traces.insert(0, markers((x, 0 * x), colour("muted", 0.5), 5))
    in_view = fit.ceiling <= top * 1.001
    level = choose(in_view, fit.ceiling / top, math.nan)
    caption = choose(
        in_view,
        text("ceiling c/n = {ceiling}", ceiling=fit.ceiling),
        "hard margin: no ceiling"
        if scene.hard
        else text("↑ ceiling c/n = {ceiling} is higher up", ceiling=fit.ceiling),
    )
    traces += [
        line(([0, right], [level, level]), "dual", 1.5, dash="dash"),
        labels(([right], [1.02]), [caption], "dual", "top left"),
        labels(([0], [1.02]), [choose(in_view, "", text("α = {top}", top=top))], at="top right"),
        hovered((x, height), 14),
        *over,
    ]
    middles = [float(np.mean(x[y == label])) for label in ROLES if (y == label).any()]
    names = [f"class {label:+d}".replace("-", "−") for label in ROLES if (y == label).any()]
    return plot(
        "multipliers",
        "Each point's multiplier α as a stem, under the ceiling c/n.",
        traces,
        axis("", 0, right, tickvals=middles, ticktext=names, **FLOOR),
        axis("", 0, 1.25, tickvals=[0], showgrid=False, zeroline=False),
        margin=(20, 10, 22, 4),
        **{"points": (x, None), "tip": point_tip(scene, fit)} | interaction,
    )
