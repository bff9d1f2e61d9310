"""Charts against c. Each has a cursor at the slider's value, and a drag moves that slider."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from svm_engine import Path, PathTooLarge, Vector
from svm_explainer.figures.chart import (
    ROLES,
    Margin,
    Trace,
    axis,
    line,
    markers,
    plot,
    round_up,
    share_axis,
    under_legend,
)
from svm_explainer.figures.optimum import PATH_ENTRIES, C
from svm_explainer.figures.theme import colour
from svm_explainer.live import HOVER, Element, text
from svm_explainer.scene import Scene

from .mathematics import Steps, cross_validation, errors_along

SAMPLES_A_DECADE = 12  # between knots α is linear in c, which log axes bend
MOST_CURVES = 250
AHEAD = 2.5  # the chart of the multipliers reaches this many times the present c


def against_c(
    key: str,
    description: str,
    path: Path,
    traces: Sequence[Trace],
    y: dict[str, Any],
    margin: Margin = (40, 8, 34, 4),
    **more: Any,
) -> Element:
    x = axis("c", path.c_min, path.c_max, log=True)
    return plot(key, description, traces, x, y, margin=margin, slider="c", cursor=C, **more)


def _samples(path: Path) -> Vector:
    decades = math.log10(path.c_max / path.c_min)
    return np.geomspace(path.c_min, path.c_max, round(SAMPLES_A_DECADE * decades) + 1)


def straight_pieces(path: Path) -> tuple[Vector, Vector, Vector]:
    """Return c, α and the point at each corner of each multiplier's line. NaN parts the lines."""
    points = np.arange(path.problem.n)
    parts = []
    for point in points[:: math.ceil(len(points) / MOST_CURVES)]:
        entries = slice(path.starts[point], path.starts[point + 1])
        c, alpha = path.knots[path.knot_index[entries]], path.values[entries]
        parts += [np.array([c, alpha, 0 * c + point]), np.full((3, 1), np.nan)]
    c, alpha, owners = np.hstack(parts)
    return c, alpha, owners


def all_multipliers(scene: Scene, path: Path, pieces: tuple[Vector, ...]) -> Element:
    """The multipliers on ordinary axes, from c = 0 to a few times the present c."""
    c, alpha, points = pieces
    right = min(round_up(AHEAD * scene.c), path.c_max)
    top = 1.15 * max(float(path.at(right).alpha.max()), float(alpha[c <= right].max()))
    label_of, n = scene.points.y[np.nan_to_num(points).astype(int)], path.problem.n
    traces = [line(([0, right], [0, right / n]), "dual", 6, opacity=0.35, name="c/n")]
    for label, role in ROLES.items():
        own = (label_of == label) | np.isnan(points)
        traces.append(line((c[own], alpha[own]), role, 1.5, meta=role))
    lit, breaks = points == HOVER, path.breakpoints[path.breakpoints <= right]
    traces.append(line((np.extract(lit, c), np.extract(lit, alpha)), "glow", 4))
    traces.append(markers((breaks, 0 * breaks), colour("ink"), 7, name="breakpoint"))
    return plot(
        "path",
        "Every multiplier against c.",
        traces,
        axis("c", 0, right),
        axis("α", -0.06 * top, top),
        margin=under_legend("path", traces, 52),
        slider="c",
        cursor=C,
        points=pieces,
        tip=text("Point {n}", n=HOVER + 1),
    )


def trade_off(path: Path) -> tuple[Vector, Vector, Vector]:
    """Return many values of c, and at each the optimum's ½‖w‖² and its average hinge loss."""
    breaks = path.breakpoints
    c = np.union1d(_samples(path), breaks[:: math.ceil(len(breaks) / 60) or 1])
    terms = [(best.norm_w**2 / 2, best.slack.mean()) for best in map(path.at, c)]
    half_norm, loss = np.transpose(terms)
    return c, half_norm, loss


def both_terms(path: Path, curves: tuple[Vector, Vector, Vector]) -> Element:
    c, half_norm, loss = curves
    y = log_axis(half_norm, loss)
    loss = np.maximum(loss, 10.0 ** (y["range"][0] - 1))  # so that a loss of 0 dives out of sight
    traces = [
        line((c, half_norm), "primal", 2.5, name="½‖w‖²"),
        line((c, loss), "alert", 2.5, name="average hinge loss"),
    ]
    margin = under_legend("terms", traces, 44)
    description = "The two terms of the objective against c."
    return against_c("terms", description, path, traces, y, margin)


def error_curves(path: Path) -> tuple[Steps, Steps | None]:
    """Return the training errors, and those of cross-validation unless its paths are too large."""
    problem = path.problem
    training = errors_along(path, problem.X, problem.y)
    try:
        return training, cross_validation(problem, path.c_min, path.c_max, max_entries=PATH_ENTRIES)
    except PathTooLarge:
        return training, None


def errors(path: Path, training: Steps, folds: Steps) -> Element:
    each = 1 / path.problem.n
    traces = [
        staircase(training, each, "primal", name="training error"),
        staircase(folds, each, "dual", 3, name="cross-validation error"),
    ]
    y = share_axis("error", 1.1 * each * max(folds.values.max(), training.values.max()))
    return against_c(
        "errors", "Errors against c.", path, traces, y, under_legend("errors", traces, 52)
    )


def log_axis(*curves: Vector) -> dict[str, Any]:
    """Return a log axis for these curves, of at most six decades."""
    values = np.concatenate(curves)
    values = values[np.isfinite(values) & (values > 0)] if np.any(values) else np.ones(1)
    high = 10.0 ** math.ceil(math.log10(max(values, default=1.0) * 1.01))
    low = 10.0 ** math.floor(math.log10(min(values, default=1.0)))
    return axis("", max(low, high / 1e6), high, log=True)


def staircase(steps: Steps, scale: float, role: str, width: float = 2, **style: Any) -> Trace:
    return line(
        (np.repeat(steps.edges, 2)[1:-1], np.repeat(steps.values * scale, 2)), role, width, **style
    )
