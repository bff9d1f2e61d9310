"""How the page learns: one SVM for each pair of classes, and a vote. Two classes make one pair."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from svm_engine import Kernel
from svm_engine.multiclass import BinaryPart, balanced_weights, one_vs_one, votes

from ..live import Values
from ..scene import Points, Scene
from .study import Study


@dataclass(frozen=True)
class Learner:
    """All the settings but c, so that results which serve every c are cached once."""

    kernel: Kernel
    bias: bool
    balanced: bool

    @classmethod
    def of(cls, scene: Scene) -> "Learner":
        kernel = replace(scene, points=Points.from_rows([])).problem.kernel
        return cls(kernel, scene.bias, scene.balance_classes and not scene.hard)

    def parts(self, study: Study, c: float) -> list[BinaryPart]:
        """Return the problems on the training rows. All have the same C = c/n."""
        X, numbers = study.X[: study.training], study.numbers[: study.training]
        weights = balanced_weights(numbers) if self.balanced and np.ptp(study.sizes) else None
        return one_vs_one(X, numbers, c, self.kernel, self.bias, weights)


def elected(parts: Sequence[BinaryPart], scores: Sequence[Values]) -> Values:
    """Return the number of the class with the most votes. A tie goes to the earliest."""
    sides = {number for part in parts for number in (part.positive, part.negative)}
    first, *others = sorted(number for number in sides if number is not None)
    most = votes(parts, scores, first)
    winner = 0 * most + first
    for number in others:
        own = votes(parts, scores, number)
        winner, most = np.where(own > most, number, winner), np.maximum(own, most)
    return winner


def by_sign(f: Values) -> Values:
    """The same for two classes. A score of exactly 0 gives class −1, whose number is 1."""
    return np.where(f > 0, 0, 1)
