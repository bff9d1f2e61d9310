"""A fitted estimator's solution, with the signs and the names that the estimator uses."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from svm_engine import Matrix, Solution, Vector
from svm_engine.solution import DecisionFunction

from .shown import Names


@dataclass(frozen=True)
class Negated:
    model: DecisionFunction

    def __call__(self, points: Matrix) -> Vector:
        return -self.model(points)

    @property
    def w(self) -> Vector:
        return -self.model.w


def _with_classes_swapped(solution: Solution) -> Solution:
    low, high = solution.b_interval
    return replace(
        solution,
        problem=replace(solution.problem, y=-solution.problem.y),
        b=-solution.b,
        b_interval=(-high, -low),
        model=Negated(solution.model),
        offset=-solution.offset,
    )


def is_estimator(subject: object) -> bool:
    """Whoever has one has imported its module, so the others need not wait for scikit-learn."""
    module = sys.modules.get("svm_engine.estimators")
    return module is not None and isinstance(subject, module.ExactSVC | module.ExactSVR)


def fitted_solution(model: Any, pair: Sequence[object] | None) -> tuple[Solution, Names]:
    if not hasattr(model, "solutions_"):
        raise ValueError(f"This {type(model).__name__} is not fitted yet. Call its fit first.")
    features = tuple(map(str, getattr(model, "feature_names_in_", ())))
    if not hasattr(model, "classes_"):
        if pair is not None:
            raise ValueError("pair is only for a fitted ExactSVC.")
        return model.solutions_[0], Names(features)
    classes = model.classes_.tolist()
    if pair is None and len(classes) > 2:
        raise ValueError(
            f"This ExactSVC has an SVM for each pair of its {len(classes)} classes. "
            f"Choose one, as in pair={tuple(classes[:2])!r}."
        )
    chosen = classes if pair is None else list(pair) if hasattr(pair, "__len__") else []
    if len(chosen) != 2 or chosen[0] == chosen[1] or any(c not in classes for c in chosen):
        raise ValueError(f"pair must be two of the classes {classes!r}, not {pair!r}.")
    negative, positive = map(classes.index, chosen)
    part, solution = next(
        (part, solution)
        for part, solution in zip(model._parts, model.solutions_, strict=True)
        if {part.negative, part.positive} == {negative, positive}
    )
    names = Names(features, (str(chosen[0]), str(chosen[1])), part.rows)
    return solution if part.positive == positive else _with_classes_swapped(solution), names
