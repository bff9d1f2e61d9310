"""The Margin lesson's charts: y·f on a line, the weight plane, and the student's score."""

from collections.abc import Mapping, Sequence

import numpy as np

from svm_engine import Vector
from svm_engine.objectives import hinge
from svm_explainer.analysis.support import ZERO_GUARD
from svm_explainer.figures.chart import (
    CLEAR,
    ROLES,
    Handles,
    Trace,
    axis,
    circles,
    diamonds,
    labels,
    line,
    plot,
    polygon,
    strokes,
)
from svm_explainer.figures.fit import Fit, region, sampled
from svm_explainer.figures.margins import HIGH, box, dots, margin_ticks
from svm_explainer.figures.plane import point_tip
from svm_explainer.figures.theme import colour
from svm_explainer.figures.weight_plane import named_point, weight_plane
from svm_explainer.live import HOVER, Element, Value, choose, known, take, text
from svm_explainer.scene import Scene

from .mathematics import feasible_weights, half_planes

MOST_LINES = 40  # the constraints nearest to w; more would fill the picture


def folded(scene: Scene, fit: Fit) -> Element:
    """f has one condition for each class. Multiplying by y folds them into one."""
    y = scene.points.y
    scatter = 0.3 * (np.arange(len(y)) * 0.618 % 1 - 0.5)  # so that neighbours stay visible
    f, margins = (np.clip(values, -HIGH, HIGH) for values in (y * fit.margins, fit.margins))
    traces = [
        box(-1, 1, 1.25, 1.75, "alert", 0.14),
        box(-HIGH - 1, 1, 0.25, 0.75, "alert", 0.14),
        labels(([0], [1.77]), ["f: orange must be left of the pink, and blue right of it"], "ink"),
        labels(([0], [0.77]), ["y times f: every point needs ≥ 1"], "ink"),
        *dots(scene, f, 1.5 + scatter),
        *dots(scene, margins, 0.5 + scatter),
    ]
    places = np.concatenate([f, margins]), np.concatenate([1.5 + scatter, 0.5 + scatter])
    return plot(
        "folded",
        "Each point's f on one line, and its y·f on another.",
        traces,
        axis("", -HIGH - 0.3, HIGH + 0.3, **margin_ticks(-HIGH, HIGH)),
        axis("", 0.1, 2.1, visible=False),
        margin=(6, 6, 22, 0),
        points=(*places, np.tile(np.arange(len(y)), 2)),
        tip=point_tip(scene, None),
    )


def _better_than(scene: Scene, mine: Fit, C: Value, radius: float) -> Trace:
    """The weights that have a smaller soft-margin objective, at this b."""
    normals, levels = half_planes(mine.problem, float(known(mine.b)))

    def gain(w1: Vector, w2: Vector) -> Value:
        loss = hinge(np.column_stack([w1, w2]) @ normals.T + 1 - levels).sum(axis=1)
        return (mine.norm_squared - w1**2 - w2**2) / 2 + C * (np.sum(mine.slack) - loss)

    nodes = int(np.clip(np.sqrt(600_000 / len(levels)), 24, 90))
    outline = region(sampled([1.5 * radius * side for side in (-1, 1, -1, 1)], gain, nodes), 0)
    return line(outline, "dual", 1.5, fill=colour("dual", 0.22))


def constraints(scene: Scene, mine: Fit, best: Fit | None, C: Value, radius: float) -> Element:
    """Each point's constraint on w as a half-plane, for the student's b."""
    problem = mine.problem
    normals, levels = half_planes(problem, float(known(mine.b)))
    lengths = np.maximum(np.hypot(*normals.T), ZERO_GUARD)
    inward = normals / lengths[:, None]
    feet = inward * np.clip(levels / lengths, -9 * radius, 9 * radius)[:, None]
    along = 5 * radius * inward @ [[0, 1], [-1, 0]]
    drawn = np.argsort(np.abs(mine.margins - 1) / lengths)[:MOST_LINES]
    traces = []
    for label, role in ROLES.items():
        own = drawn[problem.y[drawn] == label]
        ends = [*(feet - along)[own].T, *(feet + along)[own].T]
        traces.append(line(strokes(*ends), role, 1.5, opacity=0.6))

    corners = [feet - along, feet + along, feet + along - 9 * radius * inward]
    corners.append(corners[2] - 2 * along)
    forbidden = [[take(corner[:, k], HOVER) for corner in corners] for k in (0, 1)]
    traces.append(line(forbidden, "glow", 3, fill=colour("glow", 0.18)))

    if problem.n < 5:  # few enough to name each line
        names = [f" point {k + 1}" for k in range(problem.n)]
        traces.append(labels((feet - 0.14 * along).T, names, "ink", "top right"))
    if scene.hard:
        feasible = feasible_weights(problem, float(known(mine.b)), 1000 * radius)
        traces.append(
            line(
                polygon(feasible),
                "dual",
                1.5,
                fill=colour("dual", 0.2),
                name="feasible",
                meta="feasible",
            )
        )
        traces.append(
            line(
                circles([0, 0], [np.hypot(*known(mine.explicit_w))]),
                "primal",
                1,
                opacity=0.6,
                name="as short as your w",
                meta="circle",
            )
        )
    else:
        traces.append(_better_than(scene, mine, C, radius))
    if best:  # with another b, the optimum can lie outside this feasible set
        name = text("optimum, at b = {b}", b=best.b) if scene.bias else "optimum"
        traces += named_point(best.explicit_w, name, "ink", "star", radius / 30)
    place = [mine.explicit_w[0]], [mine.explicit_w[1]]
    traces += [diamonds(place), labels(place, [f"{CLEAR}your w"], "primal", "middle right", 13)]

    shares = np.linspace(-0.3, 0.3, 41)[:, None, None]
    on_lines = (feet[drawn] + shares * along[drawn]).reshape(-1, 2)
    return weight_plane(
        "The weight plane: one line for each point's constraint, and your w.",
        radius,
        traces,
        points=(*on_lines.T, np.tile(drawn, len(shares))),
        tip=text("Point {n} rules out the shaded side", n=HOVER + 1),
        handles=Handles("drag_weights", place, ["your w"]),
    )


def score_bars(rows: Mapping[str, Sequence[Value]], best: Value, description: str) -> Element:
    """Stacked bars of the student's and the optimum's score, as multiples of the optimum's."""
    traces, limit = [], 2.6
    for height, (name, parts) in zip((1, 0), rows.items(), strict=True):
        start: Value = 0.0
        for part, role in zip(parts, ("primal", "alert"), strict=False):
            end = start + np.maximum(part, 0) / best
            traces.append(
                box(
                    np.minimum(start, limit),
                    np.minimum(end, limit),
                    height - 0.2,
                    height + 0.2,
                    role,
                    0.8,
                )
                | {"meta": f"{name} {role}"}
            )
            start = end
        beyond = choose(start > limit, text(", off the scale at {k}× →", k=start), "")
        total = text("{name}: {total:4g}{beyond}", name=name, total=sum(parts), beyond=beyond)
        traces.append(labels(([0], [height + 0.2]), [total], "ink", "top right", 13))
    traces.append(line(([1, 1], [-0.4, 1.3]), "ink", 1, dash="dot"))
    x, y = axis("", 0, limit, visible=False), axis("", -0.4, 1.75, visible=False)
    return plot("score", description, traces, x, y, margin=(0, 0, 0, 0))
