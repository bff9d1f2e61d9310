"""How well the SVMs do on rows that they have not seen, and the c that cross-validation picks."""

import math
from dataclasses import dataclass

import numpy as np

from svm_engine import Matrix, PointClass, Solution, solve
from svm_engine.arrays import Indices

from ..analysis.validation import FEWEST, FOLDS, folds
from ..data.sampling import stratified_rows
from ..figures.optimum import changing_ends
from ..live import Values
from ..page import State
from .learner import Learner, elected
from .study import Study

MOST_VALIDATED = 1000  # training rows; cross-validation is some sixty fits for each pair of classes
HALF_DECADES = 12  # of c, upwards from where c begins to matter
SAME_ERROR_RATE = 1e-12  # Equal means of different fractions may differ by a few roundings.


@dataclass(frozen=True)
class Validation:
    c: float  # the smallest with the lowest error rate
    error_rate: float  # of all the rows or, if `balanced`, the mean of the classes' own
    rows: int
    balanced: bool


def predicted_classes(study: Study, learner: Learner, c: float) -> Values:
    """Return the number of the class that each row is given."""
    parts = learner.parts(study, c)
    return elected(parts, [solve(part.problem).decision_function(study.X) for part in parts])


def changing_span(study: Study, learner: Learner) -> tuple[float, float]:
    """Estimate the c below and above which none of the SVMs changes."""
    problems = [part.problem for part in learner.parts(study, 1.0)]
    ends = changing_ends(problems, [problem.c for problem in problems])
    return min(ends), max(ends)


def _sample(study: Study) -> Indices:
    return stratified_rows(study.y[: study.training], MOST_VALIDATED)


def can_validate(study: Study) -> bool:
    """Whether every fold leaves two classes to train on."""
    return bool(np.sum(np.bincount(study.numbers[_sample(study)]) >= FEWEST) >= 2)


def _candidates(study: Study, learner: Learner) -> tuple[float, ...]:
    rows = _sample(study)
    low, _ = changing_span(study.on_rows(rows, rows[:0]), learner)
    first = min(max(math.floor(2 * math.log10(low)), -18), 24 - HALF_DECADES)  # as a scene allows
    return tuple(float(f"{10 ** (k / 2):.1g}") for k in range(first, first + HALF_DECADES + 1))


def _is_hard_margin(solution: Solution | None) -> bool:
    """If it is, a larger c does not change it."""
    return solution is not None and not (solution.classes == PointClass.BOUND).any()


def _fold_errors(study: Study, learner: Learner, candidates: tuple[float, ...], k: int) -> Matrix:
    """Count the errors in a fold, with a row for each c and a column for each class.

    The fold is scaled and balanced by its own training rows, and keeps the whole fit's C = c/n.
    """
    rows = _sample(study)
    unseen = folds(study.y[rows]) == k
    fold = study.on_rows(rows[~unseen], rows[unseen])
    X, numbers = fold.X[fold.training :], fold.numbers[fold.training :]
    errors = np.zeros((len(candidates), len(study.classes)))
    solutions: dict[int, Solution] = {}
    scores: dict[int, Values] = {}
    for j, c in enumerate(candidates):
        parts = learner.parts(fold, c * fold.training / study.training)
        for pair, part in enumerate(parts):
            if not _is_hard_margin(solutions.get(pair)):
                solutions[pair] = solve(part.problem, warm_start=solutions.get(pair))
                scores[pair] = solutions[pair].decision_function(X)
        wrong = elected(parts, list(scores.values())) != numbers
        errors[j:] = np.bincount(numbers[wrong], minlength=len(study.classes))
        if all(map(_is_hard_margin, solutions.values())):
            break
    return errors


def cross_validated(state: State, study: Study, learner: Learner) -> Validation | None:
    """Return None while it is being worked out, or if there are too few rows."""
    if not (can_validate(study) and (candidates := state.later(_candidates, study, learner))):
        return None
    parts = [state.later(_fold_errors, study, learner, candidates, k) for k in range(FOLDS)]
    if any(part is None for part in parts):
        return None
    errors, sizes = np.sum(parts, axis=0), np.bincount(study.numbers[_sample(study)])
    rates = (errors / sizes).mean(axis=1) if learner.balanced else errors.sum(axis=1) / sizes.sum()
    best = int(np.argmax(rates <= rates.min() + SAME_ERROR_RATE))
    return Validation(candidates[best], float(rates[best]), int(sizes.sum()), learner.balanced)
