"""The multipliers as bars, under their upper bound: c/n, or one for each weighted class."""

import math
from typing import overload

import numpy as np

from svm_engine import Vector

from ..live import Element, Text, Value, Values, choose, interleave, take, text
from ..scene import Scene
from ..scene.points import THE_REST
from .chart import (
    CLEAR,
    ROLES,
    Handles,
    Trace,
    axis,
    class_of,
    diamonds,
    hovered,
    labels,
    line,
    markers,
    plain,
    plot,
    size_of,
    strokes,
)
from .fit import Fit
from .plane import FEW_POINTS, point_tip
from .theme import colour, px

MOST_BARS = 400  # more would overlap and look all tall, so they are sorted by height instead
PROFILE_CORNERS = 500  # of each class, which is about one for each pixel on a wide screen
HEADROOM = 2  # an upper bound this far above the tallest bar is no longer drawn to scale
JUST_ABOVE = 1.001  # a bound that is the top of the chart stays in view, despite rounding
FLOOR = {"showgrid": False, "zeroline": False, "showline": True, "linecolor": colour("muted", 0.5)}


def bars(x: Vector, heights: Values, role: str, slots: float, below: float = -0.2) -> Trace:
    """Bars as one unbroken line, which is far cheaper to draw. It returns `below` the axis."""
    width = np.clip(np.rint(size_of("multipliers")[0] / px(2 * slots)), 1, 12)
    if slots <= FEW_POINTS + 2:  # a few can afford separate strokes, which stop at the axis
        return line(strokes(x, 0, x, heights), role, width, meta="alpha")
    return line((interleave(x, x, x), interleave(below, heights, below)), role, width, meta="alpha")


@overload
def places(scene: Scene) -> Vector: ...
@overload
def places(scene: Scene, height: Values) -> Values: ...
def places(scene: Scene, height: Values | None = None) -> Values:
    """Return where each point's bar stands: class +1 first, then a gap, then class −1.

    Within a class they stand in the points' order, or else by their height (from 0 to 2).
    """
    y = scene.points.y
    order = np.argsort(-y, kind="stable") if height is None else np.argsort(-2 * y - height)
    return np.argsort(order) + 1.0 + (y < 0) * max(1, len(y) // 25)


def _profile(x: Vector, heights: Values, role: str) -> Trace:
    """The outline of bars that are too many to tell apart."""
    shown = np.linspace(0, len(x) - 1, min(len(x), PROFILE_CORNERS)).round().astype(int)
    falling = take(heights, take(np.argsort(-heights), shown))
    outline = np.concatenate([x[shown], [x[-1], x[0]]]), np.concatenate([falling, [-0.2, -0.2]])
    return line(outline, role, 1, fill=colour(role))


def _highest_bound(fit: Fit) -> Value:
    weights = fit.problem.weights
    return fit.C if weights is None else fit.C * float(weights.max())


def scale_of(fit: Fit) -> Value:
    """Return the α that is drawn at full height: the highest bound, unless that dwarfs them."""
    tallest = np.max(fit.alpha) if fit.problem.n else 0.0
    top = np.minimum(_highest_bound(fit), choose(tallest > 0, HEADROOM * tallest, math.inf))
    return choose(np.isfinite(top), top, 1.0)


def _upper_bound(
    bound: Value, top: Value, name: str, ends: tuple[float, float], at: str = "top left"
) -> list[Trace]:
    """A dashed line between two places, with its value written from one end."""
    in_view = np.less_equal(bound, top * JUST_ABOVE)
    level = choose(in_view, bound / top, math.nan)
    words = text("{name} = {C}{up}", name=name, C=bound, up=choose(in_view, "", " ↑"))
    place = [ends[1] if at == "top left" else ends[0]], [choose(in_view, level, 1) + 0.02]
    return [
        line((ends, [level, level]), "dual", 1.5, dash="dash", meta="upper-bound"),
        labels(place, [choose(np.isfinite(bound), words, "")], "dual", at),
    ]


def _upper_bounds(fit: Fit, top: Value, x: Vector, y: Vector) -> list[Trace]:
    """One line across the chart or, if the classes are weighted, one over each class."""
    weights, right = fit.problem.weights, max(x, default=1) + 1
    if weights is None or len(set(y)) < 2:
        return _upper_bound(_highest_bound(fit), top, "upper bound c/n", (0, right))
    between = (x[y > 0].max() + x[y < 0].min()) / 2
    sides = {1: ((0, between), "top right"), -1: ((between, right), "top left")}
    traces = []
    for label, side in sides.items():
        weight = float(weights[y == label].max())
        name = "bound c/n" if weight == 1 else f"bound {weight:.3g} × c/n"
        traces += _upper_bound(fit.C * weight, top, name, *side)
    return traces


def multipliers(
    scene: Scene,
    fit: Fit,
    top: Value | None = None,
    edit: str | None = None,
    tip: Text | None = None,
) -> Element:
    """Heights are shares of `top`, so that the axes hold still while c sweeps.

    With an `edit`, the bars can be dragged.
    """
    y, x = scene.points.y, places(scene)
    right = max(x, default=1) + 1
    top = scale_of(fit) if top is None else top
    height = np.minimum(fit.alpha / top, 2)
    traces = []
    for label, role in ROLES.items():
        at, tops = x[y == label], np.extract(y == label, height)
        crowded = len(y) > MOST_BARS and len(at)
        traces.append(_profile(at, tops, role) if crowded else bars(at, tops, role, right))
    if len(y) <= 100 and not edit:  # so that a point with α = 0 has a place too
        traces.insert(0, markers((x, 0 * x), colour("muted", 0.5), 5))
    standing = places(scene, height) if len(y) > MOST_BARS else x
    in_view = np.less_equal(_highest_bound(fit), top * JUST_ABOVE)
    tallest = np.max(fit.alpha) if len(y) else 0.0
    traces += [*_upper_bounds(fit, top, x, y), hovered((standing, height), 14)]
    if len(y) <= FEW_POINTS:
        shown = np.minimum(height, 1.27)
        traces += [diamonds((x, shown), "dual")] if edit else []
        values = text("{gap}{alpha:2g}", gap=CLEAR if edit else "", alpha=fit.alpha)
        traces.append(
            labels(
                (x, np.minimum(height, 1.2)),
                values,
                "ink",
                "middle right" if edit else "top center",
            )
        )
    else:
        largest = choose(~in_view & (tallest > 0), text("largest {alpha}", alpha=tallest), "")
        clear_of_bounds = 1.02 if fit.problem.weights is None else 0.78
        traces.append(labels(([0], [clear_of_bounds]), [largest], at="top right"))
    ticks, names = (
        x.tolist(),
        [f"point {k + 1}" if len(y) < 5 else str(k + 1) for k in range(len(y))],
    )
    if len(y) > FEW_POINTS:
        present = [label for label in ROLES if (y == label).any()]
        ticks = [float(np.mean(x[y == label])) for label in present]
        names = [plain(class_of(label, scene.points.classes)) for label in present]
        names = [name if name == THE_REST else f"class {name}" for name in names]
    handles, lowered = None, bool(edit) and len(y) <= FEW_POINTS  # so a handle at 0 is not cut
    if edit and len(y) <= MOST_BARS:
        handles = Handles(edit, (x, height), [f"α of point {k + 1}" for k in range(len(y))])
    return plot(
        "multipliers",
        "Each point's multiplier α as a bar.",
        traces,
        axis(
            "",
            0,
            right,
            tickvals=ticks,
            tickangle=0,
            ticktext=names,
            **FLOOR | {"showline": not lowered},
        ),
        axis(
            "",
            -0.12 if lowered else 0,
            1.36,
            tickvals=[0],
            showgrid=False,
            zeroline=lowered,
        ),
        margin=(20, 10, 22, 4),
        points=(standing, None),
        tip=point_tip(scene, fit) if tip is None else tip,
        grips=(x, None) if handles else None,
        handles=handles,
    )
