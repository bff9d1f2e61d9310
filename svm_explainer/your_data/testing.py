"""How well an SVM does on rows that it has not seen, and the c that cross-validation picks."""

import math
from dataclasses import dataclass

import numpy as np

from svm_engine import PointClass, Problem, Vector, changing_range, solve

from ..analysis.validation import FOLDS, folds, too_few
from ..data.sampling import stratified_rows
from ..page import State
from .study import Study

MOST_VALIDATED = 1000  # training rows; cross-validation is some sixty fits
HALF_DECADES = 12  # of c, upwards from where c begins to matter


@dataclass(frozen=True)
class Validation:
    c: float  # the smallest with the fewest errors
    errors: int
    rows: int


def scores(study: Study, model: Problem, c: float) -> Vector:
    """Return f for every row."""
    return solve(study.problem(model, c)).decision_function(study.X)


def _sample(study: Study) -> np.ndarray:
    return stratified_rows(study.y[: study.training], MOST_VALIDATED)


def _candidates(study: Study, model: Problem) -> tuple[float, ...]:
    rows = _sample(study)
    low, _ = changing_range(study.on_rows(rows, rows[:0]).problem(model, 1.0))
    first = min(max(math.floor(2 * math.log10(low)), -18), 24 - HALF_DECADES)  # as a scene allows
    return tuple(float(f"{10 ** (k / 2):.1g}") for k in range(first, first + HALF_DECADES + 1))


def _fold_errors(study: Study, model: Problem, candidates: tuple[float, ...], k: int) -> Vector:
    """Each fold is scaled by its own training rows, and keeps the whole fit's bound C = c/n."""
    rows = _sample(study)
    unseen = folds(study.y[rows]) == k
    part = study.on_rows(rows[~unseen], rows[unseen])
    X, y = part.X[part.training :], part.y[part.training :]
    errors, solution = np.zeros(len(candidates)), None
    for j, c in enumerate(candidates):
        problem = part.problem(model, c * part.training / study.training)
        solution = solve(problem, warm_start=solution)
        errors[j:] = np.sum(y * solution.decision_function(X) <= 0)
        if not (solution.classes == PointClass.BOUND).any():
            break  # This is the hard margin, which a larger c does not change.
    return errors


def cross_validated(state: State, study: Study, model: Problem) -> Validation | None:
    """Return None while it is being worked out, or if there are too few rows."""
    if too_few(study.y[: study.training]):
        return None
    if not (candidates := state.later(_candidates, study, model)):
        return None
    parts = [state.later(_fold_errors, study, model, candidates, k) for k in range(FOLDS)]
    if any(part is None for part in parts):
        return None
    errors = np.sum(parts, axis=0)
    return Validation(candidates[errors.argmin()], int(errors.min()), len(_sample(study)))
