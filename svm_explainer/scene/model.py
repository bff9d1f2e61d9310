"""The model: the points and the SVM's settings. It is the part of a scene that Undo brings back."""

import math
from dataclasses import dataclass
from functools import cached_property

from svm_engine import KERNELS, Problem
from svm_engine.multiclass import balanced_weights

from ..common import MAX_POINTS
from .examples import EXAMPLES
from .fields import Choice, Flag, Integer, Number, setting
from .points import Points
from .upload import Upload


@dataclass(frozen=True)
class Model:
    points: Points
    example: str = setting(Choice(tuple(EXAMPLES)))
    n: int = setting(Integer(40, 2, MAX_POINTS))
    noise: float = setting(Number(0.3, 0, 1))
    seed: int = setting(Integer(1, 0, 999_999))
    kernel: str = setting(Choice(tuple(KERNELS)))
    gamma: float = setting(Number(1.0, 1e-6, 1e3))
    degree: int = setting(Integer(3, 1, 8))
    margin: str = setting(Choice(("soft", "hard")))
    bias: bool = setting(Flag(True))
    balance_classes: bool = setting(Flag())  # by weighting each point's slack
    c: float = setting(Number(10.0, 1e-9, 1e12))
    hold: str = setting(Choice(("c", "ceiling")))  # what stays when n changes: c, or C = c/n
    upload: Upload | None = None  # the table on the page "Your data"

    @property
    def hard(self) -> bool:
        return self.margin == "hard"

    @property
    def C(self) -> float:
        """The soft margin's upper bound on each multiplier, c/n, before any weight."""
        return self.c / max(len(self.points), 1)

    @cached_property
    def problem(self) -> Problem:
        kind = KERNELS[self.kernel]
        kernel = kind(**{name: getattr(self, name) for name in kind.parameters})
        c = math.inf if self.hard else self.c
        y = self.points.y
        # A hard margin has no slack to weigh, and classes of one size are balanced as they are.
        weighted = self.balance_classes and not self.hard and 0 < abs(y.sum()) < len(y)
        weights = balanced_weights(y) if weighted else None
        return Problem(self.points.X, y, c, kernel, self.bias, weights)
