"""Which class is rare, how to weight it, and how much of it a classifier finds."""

from dataclasses import dataclass, replace

import numpy as np

from svm_engine import Problem, Vector
from svm_engine.arrays import Mask
from svm_explainer.live import Value, Values


def rare_label(y: Vector) -> int:
    """Return the label of the smaller class, or +1 if they are of one size."""
    return -1 if y.sum() > 0 else 1


def with_weight(problem: Problem, weight: float) -> Problem:
    """Return the problem with this weight on the rare class, and the weight 1 on the other."""
    return replace(problem, weights=np.where(problem.y == rare_label(problem.y), weight, 1.0))


def every_other(y: Vector) -> Mask:
    """Mark every second point of each class, so that a new point leaves the rest as they are."""
    rank = np.where(y > 0, np.cumsum(y > 0), np.cumsum(y < 0))
    return rank % 2 == 0


@dataclass(frozen=True)
class Tally:
    """How a classifier treats the rare class and the common one."""

    rare: int
    common: int
    found: Value  # rare points that are called rare
    alarms: Value  # common points that are called rare

    @classmethod
    def of(cls, f: Values, y: Vector, rare: int) -> "Tally":
        called = f > 0 if rare > 0 else f <= 0
        found, alarms = (np.sum(1 * (called & (y == label))) for label in (rare, -rare))
        return cls(int(np.sum(y == rare)), int(np.sum(y != rare)), found, alarms)

    @property
    def accuracy(self) -> Value:
        return (self.found + self.common - self.alarms) / (self.rare + self.common)

    @property
    def recall(self) -> Value:
        return self.found / self.rare

    @property
    def called(self) -> Value:
        return self.found + self.alarms

    @property
    def precision(self) -> Value:
        """This is 0 if no point is called rare, as in scikit-learn."""
        return self.found / np.maximum(self.called, 1)
