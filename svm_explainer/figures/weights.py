"""The weight plane, where each classifier is one point w."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from svm_engine import Vector
from svm_engine.objectives import hinge

from ..analysis.geometry import feasible_weights, half_planes, nearest_to_origin
from ..live import HOVER, Element, Value, take, text
from ..scene import Scene
from .chart import (
    ROLES,
    Handles,
    Trace,
    axis,
    circles,
    diamonds,
    equal_scales,
    labels,
    line,
    markers,
    plot,
    polygon,
    round_up,
    strokes,
)
from .fit import Fit, region, sampled
from .theme import colour

MOST_LINES = 40  # the constraints nearest to w; more would fill the picture


def weight_plane(description: str, radius: float, traces: Sequence[Trace], **more: Any) -> Element:
    left, right, bottom, top = equal_scales("weights", (-radius, radius, -radius, radius))
    x, y = axis("w₁", left, right), axis("w₂", bottom, top)
    return plot("weights", description, traces, x, y, **more)


def reach(scene: Scene, norm_w: float) -> float:
    """Return a radius that holds the optimum and the opening guess with room to spare."""
    return round_up(max(1.7 * norm_w, 12 / scene.span))


def named_point(w: Value, name: Value, role: str, symbol: str, rise: float) -> list[Trace]:
    """A marker with its name this far above it, or below if `rise` is negative."""
    dot = markers(([w[0]], [w[1]]), colour(role), 10, symbol=symbol)
    at = "top center" if rise > 0 else "bottom center"
    return [dot, labels(([w[0]], [w[1] + rise]), [name], role, at)]


def _better_than(scene: Scene, mine: Fit, ceiling: Value, radius: float) -> Trace:
    """The weights that have a smaller soft-margin objective, at this b."""
    normals, levels = half_planes(mine.problem, mine.b)

    def gain(w1: Vector, w2: Vector) -> Value:
        loss = hinge(np.column_stack([w1, w2]) @ normals.T + 1 - levels).sum(axis=1)
        return (mine.norm_squared - w1**2 - w2**2) / 2 + ceiling * (np.sum(mine.slack) - loss)

    nodes = int(np.clip(np.sqrt(600_000 / len(levels)), 24, 90))
    outline = region(sampled(1.5 * radius * np.array([-1, 1, -1, 1]), gain, nodes), 0)
    return line(outline, "dual", 1.5, fill=colour("dual", 0.22))


def constraints(
    scene: Scene, mine: Fit, best: Fit | None, ceiling: Value, radius: float
) -> Element:
    """Each point's constraint on w as a half-plane, for the student's b."""
    problem = mine.problem
    normals, levels = half_planes(problem, mine.b)
    lengths = np.maximum(np.hypot(*normals.T), 1e-300)
    inward = normals / lengths[:, None]
    feet = inward * np.clip(levels / lengths, -9 * radius, 9 * radius)[:, None]
    along = 5 * radius * inward @ [[0, 1], [-1, 0]]
    drawn = np.argsort(np.abs(mine.margins - 1) / lengths)[:MOST_LINES]
    traces = []
    for label, role in ROLES.items():
        own = drawn[problem.y[drawn] == label]
        ends = [*(feet - along)[own].T, *(feet + along)[own].T]
        traces.append(line(strokes(*ends), role, 1, opacity=0.45))

    corners = [feet - along, feet + along, feet + along - 9 * radius * inward]
    corners.append(corners[2] - 2 * along)
    forbidden = [[take(corner[:, k], HOVER) for corner in corners] for k in (0, 1)]
    traces.append(line(forbidden, "glow", 3, fill=colour("glow", 0.18)))

    if scene.hard:
        feasible = feasible_weights(problem, mine.b, 1000 * radius)
        nearest = nearest_to_origin(feasible) if len(feasible) else np.full(2, np.nan)
        traces.append(line(polygon(feasible), "dual", 1.5, fill=colour("dual", 0.22)))
        traces.append(line(circles([0, 0], [np.hypot(*nearest)]), "ink", 1.5))
        traces.append(markers(([nearest[0]], [nearest[1]]), colour("ink"), 7))
        traces.append(line(circles([0, 0], [np.hypot(*mine.w)]), "primal", 1, opacity=0.6))
    else:
        traces.append(_better_than(scene, mine, ceiling, radius))
    if best:  # with another b, the optimum can lie outside this feasible set
        name = text("optimum, at b = {b}", b=best.b) if scene.bias else "optimum"
        traces += named_point(best.w, name, "ink", "star", radius / 30)
    traces.append(diamonds(([mine.w[0]], [mine.w[1]])))

    shares = np.linspace(-0.3, 0.3, 41)[:, None, None]
    on_lines = (feet[drawn] + shares * along[drawn]).reshape(-1, 2)
    return weight_plane(
        "The weight plane: one line for each point's constraint, and your w.",
        radius,
        traces,
        points=(*on_lines.T, np.tile(drawn, len(shares))),
        tip=text("Point {n} rules out the shaded side", n=HOVER + 1),
        handles=Handles("drag_weights", ([mine.w[0]], [mine.w[1]]), ["your w"]),
    )


def bowl(bottom: Vector, best: Vector, radius: float) -> Element:
    """For fixed α, L is ½‖w − Σαyx‖² plus a constant, so its contours are circles."""
    rings = radius * np.sqrt(np.arange(1, 9) / 4)  # equal steps of L
    rise = radius / (15 if bottom[1] > best[1] + radius / 100 else -15)  # the names point apart
    traces = [
        line(circles(bottom, rings), "primal", 1, opacity=0.5, fill=colour("primal", 0.04)),
        *named_point(best, "optimum", "ink", "star", -rise),
        *named_point(bottom, "Σαyx", "primal", "circle", rise),
    ]
    return weight_plane("Contours of the Lagrangian over w: a bowl.", radius, traces)
