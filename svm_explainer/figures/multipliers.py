"""The multipliers as stems, under their ceiling."""

import math

import numpy as np

from ..live import Element, Value, choose, interleave, take, text
from ..scene import Scene
from .chart import ROLES, Handles, Trace, axis, hovered, labels, line, markers, plot, size_of
from .fit import Fit
from .plane import point_tip
from .theme import colour, px

MOST_STEMS = 400  # more would overlap and look all tall, so they are sorted by height instead
HEADROOM = 2  # a ceiling this far above the tallest stem is no longer drawn to scale
FLOOR = {"showgrid": False, "zeroline": False, "showline": True, "linecolor": colour("muted", 0.5)}


def stems(x: Value, heights: Value, role: str, slots: float, below: float = -0.2) -> Trace:
    """Bars as one unbroken line, which is far cheaper to draw. It returns `below` the axis."""
    width = np.clip(np.rint(size_of("multipliers")[0] / px(2 * slots)), 1, 12)
    return line((interleave(x, x, x), interleave(below, heights, below)), role, width)


def places(scene: Scene, height: Value = None) -> Value:
    """Return where each point's stem stands: class +1 first, then a gap, then class −1.

    Within a class they stand in the points' order, or else by their height (from 0 to 2).
    """
    y = scene.points.y
    order = np.argsort(-y, kind="stable") if height is None else np.argsort(-2 * y - height)
    return np.argsort(order) + 1.0 + (y < 0) * max(1, len(y) // 25)


def _profile(x: Value, heights: Value, role: str) -> Trace:
    """The outline of stems that are too many to tell apart."""
    falling = take(heights, np.argsort(-heights))
    outline = np.concatenate([x, [x[-1], x[0]]]), np.concatenate([falling, [-0.2, -0.2]])
    return line(outline, role, 1, fill=colour(role))


def scale_of(fit: Fit) -> Value:
    """Return the α that is drawn at full height: the ceiling, unless that would dwarf them all."""
    tallest = np.max(fit.alpha) if fit.problem.n else 0.0
    top = np.minimum(fit.ceiling, choose(tallest > 0, HEADROOM * tallest, math.inf))
    return choose(np.isfinite(top), top, 1.0)


def multipliers(scene: Scene, fit: Fit, top: Value = None, edit: str | None = None) -> Element:
    """Heights are shares of `top`, so that the axes hold still while c sweeps through decades.

    With an `edit`, the stems can be dragged.
    """
    y, x = scene.points.y, places(scene)
    right = max(x, default=1) + 1
    top = scale_of(fit) if top is None else top
    height = np.minimum(fit.alpha / top, 2)
    traces = []
    for label, role in ROLES.items():
        at, tops = x[y == label], np.extract(y == label, height)
        crowded = len(y) > MOST_STEMS and len(at)
        traces.append(_profile(at, tops, role) if crowded else stems(at, tops, role, right))
    if len(y) <= 100:  # so that a point with α = 0 has a place too
        traces.insert(0, markers((x, 0 * x), colour("muted", 0.5), 5))
    standing = places(scene, height) if len(y) > MOST_STEMS else x
    in_view = np.less_equal(fit.ceiling, top * 1.001)
    tallest = np.max(fit.alpha) if len(y) else 0.0
    largest = text("largest {alpha}", alpha=tallest)
    level = choose(in_view, fit.ceiling / top, math.nan)
    caption = choose(
        in_view,
        text("ceiling c/n = {ceiling}", ceiling=fit.ceiling),
        choose(np.isfinite(fit.ceiling), text("ceiling {C} ↑", C=fit.ceiling), "no ceiling"),
    )
    traces += [
        line(([0, right], [level, level]), "dual", 1.5, dash="dash"),
        labels(([right], [1.02]), [caption], "dual", "top left"),
        labels(([0], [1.02]), [choose(~in_view & (tallest > 0), largest, "")], at="top right"),
        hovered((standing, height), 14),
    ]
    middles = [float(np.mean(x[y == label])) for label in ROLES if (y == label).any()]
    names = [f"class {label:+d}".replace("-", "−") for label in ROLES if (y == label).any()]
    handles = None
    if edit and len(y) <= MOST_STEMS:
        handles = Handles(edit, (x, height), [f"α of point {k + 1}" for k in range(len(y))])
    return plot(
        "multipliers",
        "Each point's multiplier α as a stem, under the ceiling c/n.",
        traces,
        axis("", 0, right, tickvals=middles, ticktext=names, **FLOOR),
        axis("", 0, 1.3, tickvals=[0], showgrid=False, zeroline=False),
        margin=(20, 10, 22, 4),
        points=(standing, None),
        tip=point_tip(scene, fit),
        grips=(x, None) if handles else None,
        handles=handles,
    )
