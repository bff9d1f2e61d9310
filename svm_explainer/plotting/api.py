"""What `figure` takes, and which chart each thing gets."""

from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any

import plotly.graph_objects as go

from svm_engine import History, Path, Problem, Regression, Solution

from .bars import alpha_bars, beta_bars
from .classifier import classifier_draft
from .estimators import fitted_solution, is_estimator
from .finishing import Look, finished
from .runs import convergence, path_draft
from .shown import Names, Shown
from .tube import tube_draft

SIDE_LIMITS = (200, 10_000)  # pixels
KINDS = {Solution: ("fit", "multipliers"), History: ("convergence",), Path: ("multipliers",)}
USUAL_HEIGHT, BARS_HEIGHT = 500, 340


def figure(
    subject: Any,
    kind: str | None = None,
    *,
    features: Iterable[object] | None = None,
    classes: Iterable[object] | None = None,
    pair: Sequence[object] | None = None,
    dark: bool = False,
    width: int | None = None,
    height: int | None = None,
) -> go.Figure:
    """Draw a `Solution`, a `History`, a `Path`, or a fitted `ExactSVC` or `ExactSVR`.

    kind: "fit" or "multipliers", for a solution or an estimator.
    features: a name for each column of X. classes: the names of class −1 and class +1.
    pair: two of an `ExactSVC`'s classes, whose SVM is drawn. The second has f > 0.
    dark: whether to use the dark theme.
    width, height: in pixels. Without a width, the figure follows that of its cell.
    """
    names = Names()
    if is_estimator(subject):
        subject, names = fitted_solution(subject, pair)
    elif pair is not None:
        raise ValueError("pair is only for a fitted ExactSVC.")
    kind = _checked_kind(subject, kind)
    usual = BARS_HEIGHT if isinstance(subject, Solution) and kind != "fit" else USUAL_HEIGHT
    look = Look(_side("width", width), _side("height", height) or usual, bool(dark))
    if isinstance(subject, History):
        return finished(convergence(subject), look)
    names = names.given(subject.problem, features, classes)
    if isinstance(subject, Path):
        return finished(path_draft(subject, names), look)
    if not subject.problem.n:
        raise ValueError("This problem has no points, so there is nothing to draw.")
    shown, regression = Shown(subject, names), isinstance(subject.problem, Regression)
    if kind == "multipliers":
        return finished(beta_bars(shown) if regression else alpha_bars(shown), look)
    return finished(tube_draft(shown) if regression else classifier_draft(shown, look), look)


def _checked_kind(subject: object, kind: str | None) -> str:
    what = type(subject).__name__
    if isinstance(subject, Problem):
        raise ValueError(f"A {what} must be solved first, as in figure(solve(problem)).")
    kinds = next((kinds for cls, kinds in KINDS.items() if isinstance(subject, cls)), None)
    if kinds is None:
        raise ValueError(
            "figure draws a Solution, a History, a Path, or a fitted ExactSVC or ExactSVR, "
            f"not an object of type {what}."
        )
    if kind is not None and not (isinstance(kind, str) and kind in kinds):
        raise ValueError(
            f"kind must be {' or '.join(map(repr, kinds))} for a {what}, not {kind!r}."
        )
    return kind or kinds[0]


def _side(name: str, pixels: object) -> int | None:
    if pixels is None:
        return None
    least, most = SIDE_LIMITS
    if not (isinstance(pixels, Real) and least <= float(pixels) <= most):
        raise ValueError(f"{name} must be from {least} to {most:,} pixels, not {pixels!r}.")
    return round(float(pixels))
