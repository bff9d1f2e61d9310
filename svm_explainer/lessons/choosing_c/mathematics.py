"""Choosing c: what changes along the path, and errors on points that the fit has not seen.

Every part of the data is fitted with the same bound C = c/n, and c always refers to the whole.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svm_engine import Path, PointClass, Problem, Vector, solve_path
from svm_explainer.analysis.support import restricted
from svm_explainer.analysis.validation import folds

POINTS_AT_ONCE = 500
SIMULTANEOUS = 1e-9  # relative distance in c within which crossings are one and the same


@dataclass(frozen=True)
class Steps:
    """A step function of c: values[k] holds from edges[k] to edges[k + 1]."""

    edges: Vector
    values: Vector

    @classmethod
    def from_changes(cls, low: float, high: float, start: float, at: Vector, by: Vector) -> "Steps":
        order = np.argsort(at)
        edges = np.concatenate([[low], np.clip(at[order], low, high), [high]])
        values = start + np.concatenate([[0], np.cumsum(by[order])])
        wide = np.diff(edges) > SIMULTANEOUS * edges[1:]
        edges, values = edges[:-1][wide], values[wide]
        differs = np.append(True, np.diff(values) != 0)
        return cls(np.append(edges[differs], high), values[differs])

    @classmethod
    def total(cls, parts: list["Steps"]) -> "Steps":
        at = np.concatenate([part.edges[1:-1] for part in parts])
        by = np.concatenate([np.diff(part.values) for part in parts])
        low, high = parts[0].edges[[0, -1]]
        return cls.from_changes(low, high, sum(part.values[0] for part in parts), at, by)

    def at(self, c: Any) -> Any:
        step = np.searchsorted(self.edges[1:-1], c, "right")
        return np.interp(step, np.arange(len(self.values)), self.values)  # also for a live c

    def best(self) -> float:
        """Return the middle, on a log scale, of the widest stretch with the least value."""
        k = np.argmax(np.where(self.values == self.values.min(), np.diff(np.log(self.edges)), 0))
        return float(np.sqrt(self.edges[k] * self.edges[k + 1]))


def held_out(y: Vector) -> Any:
    """Mark a third of each class as unseen."""
    return folds(y, 3) == 0


def errors_along(path: Path, X: Any, y: Vector, scale: float = 1.0) -> Steps:
    """Count the points with y·f ≤ 0, exactly: f is linear in c between the path's knots."""
    if len(y) > POINTS_AT_ONCE:  # f at every knot and point could take gigabytes
        blocks = np.array_split(np.arange(len(y)), len(y) // POINTS_AT_ONCE + 1)
        return Steps.total([errors_along(path, X[block], y[block], scale) for block in blocks])
    margins, knots = path.decision_values(X) * y, path.knots * scale
    wrong = margins <= 0
    k, point = np.nonzero(wrong[1:] != wrong[:-1])
    before, after = margins[k, point], margins[k + 1, point]
    crossings = knots[k] + (knots[k + 1] - knots[k]) * before / (before - after)
    changes = np.where(after <= 0, 1.0, -1.0)
    return Steps.from_changes(knots[0], knots[-1], wrong[0].sum(), crossings, changes)


def unseen_errors(problem: Problem, unseen: Any, low: float, high: float, **limits: Any) -> Steps:
    share = 1 - unseen.mean()  # the other points' own c is smaller by this factor
    path = solve_path(restricted(problem, ~unseen), low * share, high * share, **limits)
    return errors_along(path, problem.X[unseen], problem.y[unseen], 1 / share)


def cross_validation(problem: Problem, low: float, high: float, **limits: Any) -> Steps:
    """Count the k-fold errors for every c from low to high."""
    fold = folds(problem.y)
    return Steps.total([unseen_errors(problem, fold == k, low, high, **limits) for k in set(fold)])


def hard_margin_from(path: Path) -> float | None:
    """Return the c beyond which no multiplier equals c/n, so that c no longer matters."""
    if (path.at(path.c_max).classes == PointClass.BOUND).any():
        return None
    return float(max(path.events.c[path.events.before == PointClass.BOUND], default=path.c_min))


def equivalent_nu(alpha: Any, c: Any) -> Any:
    """Return the ν for which the ν-SVM has the same boundary."""
    return np.sum(alpha) / c


def roc(f: Any, y: Vector) -> tuple[Any, Any, Any]:
    """Return false and true positive rates for every threshold, and the area under them.

    Any array-like with numpy's functions will do for f.
    """
    thresholds = f[np.argsort(f)]
    positives, negatives = (np.extract(y == label, f) for label in (1, -1))
    positives, negatives = positives[np.argsort(positives)], negatives[np.argsort(negatives)]
    false, true = (
        np.concatenate([1 - np.searchsorted(scores, thresholds) / np.size(scores), [0]])
        for scores in (negatives, positives)
    )
    beaten = np.searchsorted(negatives, positives) + np.searchsorted(negatives, positives, "right")
    return false, true, np.sum(beaten) / (2 * np.size(positives) * np.size(negatives))
