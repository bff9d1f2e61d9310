"""A regression's prediction and its tube."""

import numpy as np

from svm_engine import PointClass, Regression, Vector

from ..figures.chart import axis, markers, plain, plot
from ..figures.plane import CROWDED, dot_size, faded
from ..figures.theme import colour
from ..figures.tube import drawable, slack_strokes, support_rings, tube_lines
from .finishing import Draft
from .shown import Shown, formulation

CURVE_NODES = 600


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
        xs, f = curve_through(shown, span)
        f = np.asarray(drawable(f, *heights))
    else:
        name, xs = "the prediction f(x)", np.array(padded(np.array(span)))
        f = xs
        notes.append(f"{features:,} features, so y is drawn against the prediction.")

    kinds = solution.classes.reshape(2, -1).max(axis=0)[shown.rows]
    outside = shown.counted & (solution.slack.reshape(2, -1).max(axis=0)[shown.rows] > 0)
    edge = shown.f + np.sign(y - shown.f) * epsilon
    places = np.column_stack([x, y])
    points = [
        *slack_strokes(x, y, edge, outside),
        *support_rings((x, y), kinds == PointClass.FREE, kinds == PointClass.BOUND),
        markers((x, y), colour("positive"), dot_size(len(y))) | {"meta": "points"},
        faded(shown.scene(places), ~shown.counted, "weight 0"),
    ]
    tube = tube_lines(xs, f, f + epsilon, f - epsilon)
    traces = [*points, *tube] if len(y) > CROWDED else [*tube, *points]  # a crowd would bury it
    chart = plot("plane", "", traces, axis(name, *span), axis("y", *heights))
    return Draft([chart], formulation(problem), notes, places, shown.tips)
