"""What the multipliers say: the step shape, w as a chain of arrows, and b from each point."""

from collections.abc import Sequence

import numpy as np

from svm_explainer.analysis.support import ZERO_GUARD
from svm_explainer.figures.chart import (
    ROLES,
    Trace,
    arrows,
    axis,
    equal_scales,
    glow,
    labels,
    line,
    markers,
    only,
    plot,
    strokes,
)
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.margins import HIGH, LOW, box, dots, margin_ticks
from svm_explainer.figures.multipliers import FLOOR, places, scale_of
from svm_explainer.figures.plane import point_tip
from svm_explainer.figures.theme import colour
from svm_explainer.live import HOVER, Condition, Element, Sendable, Value, choose, take, text
from svm_explainer.scene import Scene

from .mathematics import bias_from_each


def step_shape(scene: Scene, fit: Fit, lit: Condition) -> Element:
    """α against y·f. Complementary slackness confines every point to one bent line."""
    top = scale_of(fit)
    x, y = np.clip(fit.margins, LOW, HIGH), fit.alpha / top
    level = np.minimum(fit.C / top, 9)
    bound_label = choose(level <= 1.001, text(" α = c/n = {C}", C=fit.C), "")
    traces = [
        line(
            ([LOW - 1, 1, 1, HIGH + 1], [level, level, 0, 0]), "dual", 9, opacity=0.25, meta="shape"
        ),
        labels(([LOW, HIGH], [1.05, 0.05]), [bound_label, ""], "dual", "top right"),
        glow(only(lit, x, y), 16),
        *dots(scene, x, y),
    ]
    return plot(
        "shape",
        "Each point's α against its y·f. All lie on one step shape.",
        traces,
        axis("y·f", LOW - 0.3, HIGH + 0.3, **margin_ticks(LOW, HIGH)),
        axis("α", -0.1, 1.28, tickvals=[0]),
        margin=(34, 6, 34, 2),
        points=(x, y),
        tip=point_tip(scene, fit),
    )


def distance_ticks(scene: Scene, fit: Fit) -> Trace:
    """From each free support vector straight to the boundary: all are 1/‖w‖ long."""
    x1, x2 = only(fit.free & fit.has_boundary, *scene.points.X.T)
    back = scene.points.y * fit.margins / fit.norm_squared
    return line(
        strokes(x1, x2, x1 - back * fit.explicit_w[0], x2 - back * fit.explicit_w[1]),
        "dual",
        3,
        meta="distances",
    )


def chain(scene: Scene, fit: Fit) -> Element:
    """The arrows αᵢyᵢxᵢ, tip to tail. They are scaled to fit, since they grow with c."""
    steps = [fit.alpha * scene.points.y * column for column in scene.points.X.T]
    tips = [np.cumsum(step) for step in steps]
    low, high = (
        [f(g(tip), 0) for tip in tips] for f, g in ((np.minimum, np.min), (np.maximum, np.max))
    )
    size = np.maximum(np.maximum(high[0] - low[0], high[1] - low[1]), ZERO_GUARD)

    def placed(values: Sequence[Value]) -> list[Value]:
        return [(values[k] - (low[k] + high[k]) / 2) / size for k in (0, 1)]

    ends = [*placed([tip - step for tip, step in zip(tips, steps, strict=True)]), *placed(tips)]
    origin, w = placed([0, 0]), placed([fit.explicit_w[0], fit.explicit_w[1]])
    traces = [line(strokes(*(take(end, HOVER) for end in ends)), "glow", 9, opacity=0.7)]
    for label, role in ROLES.items():
        own = fit.support & (scene.points.y == label)
        traces.append(
            line(arrows(*(np.extract(own, end) for end in ends), head=0.045), role, 2.5, meta=role)
        )
    traces += [
        line(arrows(*origin, *w, head=0.06), "primal", 3.5, meta="w"),
        markers(([origin[0]], [origin[1]]), colour("ink"), 8),
        labels(([origin[0], w[0]], [origin[1], w[1]]), ["0  ", "w  "], "ink", "top left", 14),
    ]
    margin = (0, 0, 0, 0)
    left, right, bottom, top = equal_scales("chain", (-0.6, 0.6, -0.6, 0.6), margin)
    return plot(
        "chain",
        "The arrows α y x of the support vectors, tip to tail, end at w.",
        traces,
        axis("", left, right, visible=False),
        axis("", bottom, top, visible=False),
        margin=margin,
        points=tuple(only(fit.support, (ends[0] + ends[2]) / 2, (ends[1] + ends[3]) / 2)),
        tip=point_tip(scene, fit),
    )


def bias_votes(scene: Scene, fit: Fit) -> Element:
    """What yⱼ − xⱼ·w gives at each point, measured from the true b."""
    x, votes = places(scene), bias_from_each(scene.points.y, fit.margins, fit.b)
    y, right = np.clip(votes - fit.b, -2, 2), x.max() + 1
    traces = [
        box(0, right, -fit.b_play, fit.b_play, "primal", 0.2),
        line(([0, right], [0, 0]), "primal", meta="bias"),
        markers(only(fit.bound, x, y), colour("ink", 0.17), 19),
        markers(only(fit.free, x, y), colour("paper", 0), 19, edge=colour("ink"), edge_width=1.8),
        *dots(scene, x, y),
    ]
    ticks: dict[str, Sendable] = {
        "tickvals": [-2, -1, 0, 1, 2],
        "ticktext": ["≤ b − 2", "b − 1", "b", "b + 1", "≥ b + 2"],
    }
    return plot(
        "votes",
        "The value of b that each point would give. Free support vectors all give the true one.",
        traces,
        axis("the points", 0, right, showticklabels=False, **FLOOR),
        axis("", -2.2, 2.2, **ticks),
        margin=(52, 6, 22, 4),
        points=(x, y),
        tip=text("Point {n} gives b = {b:5g}", n=HOVER + 1, b=take(votes, HOVER)),
    )
