"""Five-fold cross-validation. In every fit, a multiplier has the bound that it has in the whole."""

import numpy as np

from svm_engine import Problem, Vector, solve
from svm_engine.arrays import Indices
from svm_engine.paths.ladder import decision_values_by_c

from .support import restricted

FOLDS = 5
FEWEST = 3  # points of each class, so that some are left to train on


def too_few(y: Vector) -> str:
    """Say why no points can be held out, if that is so."""
    if min(np.sum(y == label) for label in (1, -1)) >= FEWEST:
        return ""
    return "Hiding points from the SVM takes at least three of each class."


def folds(y: Vector, count: int = FOLDS) -> Indices:
    """Deal each class out to the folds, in a shuffled order that never changes."""
    shuffled = np.random.RandomState(0).permutation(len(y))
    fold = np.empty(len(y), dtype=np.int64)
    fold[shuffled[np.argsort(y[shuffled], kind="stable")]] = np.arange(len(y)) % count
    return fold


def cross_validation_at(problem: Problem) -> int:
    """Count the k-fold errors at the problem's own c."""
    fold, errors = folds(problem.y), 0
    for unseen in (fold == k for k in set(fold)):
        f = solve(restricted(problem, ~unseen)).decision_function(problem.X[unseen])
        errors += int(np.sum(problem.y[unseen] * f <= 0))
    return errors


def cross_validation_by_c(problem: Problem, rising_c: Vector) -> Indices:
    """Count the same errors at each of these c, which is much quicker than one at a time."""
    fold, errors = folds(problem.y), np.zeros(len(rising_c), dtype=np.int64)
    for unseen in (fold == k for k in set(fold)):
        part = restricted(problem, ~unseen)
        f = decision_values_by_c(part, rising_c / problem.n * part.n, problem.X[unseen])
        errors += np.sum(problem.y[unseen] * f <= 0, axis=1)
    return errors


def sample(problem: Problem, size: int) -> Problem:
    """Return about this many of the points, with each class's share but enough of both."""
    shuffled = np.random.RandomState(0).permutation(problem.n)
    kept = np.zeros(problem.n, dtype=bool)
    for label in (1, -1):
        own = shuffled[problem.y[shuffled] == label]
        kept[own[: max(round(size * len(own) / problem.n), FOLDS)]] = True
    return restricted(problem, kept)
