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
    labels,
    line,
    plot,
    share_axis,
    under_legend,
)
from svm_explainer.figures.optimum import PATH_ENTRIES, C
from svm_explainer.live import HOVER, Element, text
from svm_explainer.scene import Scene

from .mathematics import Steps, cross_validation, errors_along

SAMPLES_A_DECADE = 12  # between knots α is linear in c, which log axes bend
MOST_CURVES = 250
DRAWN_AT_BOUND = 1 - 1e-9  # a share of c/n, from which a curve is drawn as running along the bound
BELOW_THE_AXIS = 1e-30  # stands for α = 0, since a log axis has no 0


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


def curves_of(path: Path) -> tuple[Vector, Vector, Vector]:
    """Return c, α and the point for each multiplier's curve, where it is below c/n."""
    samples, n = _samples(path), path.problem.n
    moving = np.flatnonzero(np.diff(path.starts) > 2)
    parts = [np.empty((3, 0))]
    for point in moving[:: math.ceil(len(moving) / MOST_CURVES) or 1]:
        entries = slice(path.starts[point], path.starts[point + 1])
        knots, values = path.knots[path.knot_index[entries]], path.values[entries]
        bound = values >= knots / n * DRAWN_AT_BOUND
        corner = bound | (values == 0)
        c = np.union1d(np.union1d(knots[corner], knots[:: math.ceil(len(knots) / 60)]), samples)
        alpha = np.interp(c, knots, values)
        free = (alpha > 0) & (alpha < c / n * DRAWN_AT_BOUND)
        leaving = np.diff(alpha > 0, prepend=alpha[0] > 0) | np.diff(
            alpha > 0, append=alpha[-1] > 0
        )
        shown = leaving | (np.convolve(free, [1, 1, 1], "same") > 0)
        kept = np.convolve(shown, [1, 1], "full")[:-1] > 0  # one gap is enough to break the line
        curve = np.array(
            [c, np.where(shown, np.maximum(alpha, BELOW_THE_AXIS), np.nan), 0 * c + point]
        )
        parts += [curve[:, kept], np.full((3, 1), np.nan)]
    c, alpha, points = np.hstack(parts)
    return c, alpha, points


def all_multipliers(scene: Scene, path: Path, curves: tuple[Vector, ...]) -> Element:
    c, alpha, points = curves
    ends, n = np.array([path.c_min, path.c_max]), path.problem.n
    label_of = scene.points.y[np.nan_to_num(points).astype(int)]
    top = 3 * max(path.values.max(), ends[0] / n)
    traces = [line((ends, ends / n), "dual", 2.5)]
    for label, role in ROLES.items():
        own = (label_of == label) | np.isnan(points)
        traces.append(line((c[own], alpha[own]), role, 1.3, opacity=0.8))
    lit = points == HOVER
    traces.append(line((np.extract(lit, c), np.extract(lit, alpha)), "glow", 4))
    traces.append(labels(([top * n / 4], [top / 4]), ["c/n  "], "dual", "top left"))
    return against_c(
        "path",
        "Every multiplier against c, on log axes.",
        path,
        traces,
        axis("α", ends[0] / n, top, log=True),
        (50, 8, 34, 4),
        points=curves,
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
