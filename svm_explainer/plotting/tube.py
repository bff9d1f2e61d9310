"""A regression's prediction and its tube."""

from typing import Any

import numpy as np

from svm_engine import PointClass, Regression, Vector

from ..figures.chart import axis, line, markers, only, plain, plot, strokes
from ..figures.plane import CROWDED, dot_size, faded
from ..figures.theme import colour
from .finishing import Draft
from .shown import Shown, formulation

CURVE_NODES = 600
CUT_OFF = 50  # axis lengths; a steep polynomial ends there, where the browser can still draw it


def padded(values: Vector) -> tuple[float, float]:
    room = 0.08 * float(np.ptp(values)) or max(abs(float(values[0])) / 10, 1.0)
    return float(values.min()) - room, float(values.max()) + room


def curve_through(shown: Shown, span: tuple[float, float]) -> tuple[Vector, Vector]:
    """Return x and f of one feature, a little past the span. No narrow bump on a point is lost."""
    xs = np.union1d(np.linspace(*padded(np.array(span)), CURVE_NODES), shown.X[:, 0])
    return xs, shown.solution.decision_function(xs[:, None])


def tube_draft(shown: Shown) -> Draft:
    """Draw y against x. With more features it is drawn against f, where the tube is straight."""
    problem, solution, y, notes = shown.problem, shown.solution, shown.y, shown.notes
    assert isinstance(problem, Regression)
    epsilon, features = problem.epsilon, problem.X.shape[1]
    x = shown.X[:, 0] if features == 1 else shown.f
    span, heights = padded(x), padded(np.concatenate([y, shown.f - epsilon, shown.f + epsilon]))
    if features == 1:
        name = plain(shown.names.features[0]) if shown.names.features else "x"
        (xs, f), far = curve_through(shown, span), CUT_OFF * (heights[1] - heights[0])
        f = np.clip(f, heights[0] - far, heights[1] + far)
    else:
        name, xs = "the prediction f(x)", np.array(padded(np.array(span)))
        f = xs
        notes.append(f"{features:,} features, so y is drawn against the prediction.")

    kinds = solution.classes.reshape(2, -1).max(axis=0)[shown.rows]
    outside = shown.counted & (solution.slack.reshape(2, -1).max(axis=0)[shown.rows] > 0)
    edge = shown.f + np.sign(y - shown.f) * epsilon
    slack = strokes(x[outside], y[outside], x[outside], edge[outside])
    outline = np.concatenate([xs, xs[::-1]]), np.concatenate([f + epsilon, f[::-1] - epsilon])
    dot = dot_size(len(y))
    ring: dict[str, Any] = {"edge": colour("ink"), "edge_width": 1.8}
    free, bound = (only(kinds == kind, x, y) for kind in (PointClass.FREE, PointClass.BOUND))
    places = np.column_stack([x, y])
    traces = [
        *[line(slack, "alert", 1.5, opacity=0.8, name="slack")] * (len(y) <= CROWDED),
        markers(free, "rgba(0,0,0,0)", 2.1 * dot, name="support vector on the edge", **ring),
        markers(bound, colour("ink", 0.17), 2.3 * dot, name="with slack"),
        markers((x, y), colour("positive"), dot) | {"meta": "points"},
        faded(shown.scene(places), ~shown.counted, "weight 0"),
    ]
    prediction = line((xs, f), "ink", 2.5, name="prediction f", meta="prediction")
    tube = line(outline, "muted", 1.2, dash="dash", fill=colour("muted", 0.13), name="tube, f ± ε")
    # A crowd of points would bury them.
    traces = [*traces, tube, prediction] if len(y) > CROWDED else [tube, prediction, *traces]
    chart = plot("plane", "", traces, axis(name, *span), axis("y", *heights))
    return Draft([chart], formulation(problem), notes, places, shown.tips)
