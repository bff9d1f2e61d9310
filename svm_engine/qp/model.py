"""The decision function f(x) = w·φ(x) + b, kept in the form that evaluates most accurately."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Matrix, Vector
from .embedding import Explicit, Implicit


@dataclass(frozen=True)
class Hyperplane:
    """w, in the coordinates of an explicit embedding."""

    embedding: Explicit
    w: Vector

    def __call__(self, points: Matrix) -> Vector:
        return self.w @ self.embedding(points)

    @property
    def at_origin(self) -> float:
        """The value at φ = 0."""
        return float(self.w @ self.embedding.origin)

    def scaled(self, factor: float) -> "Hyperplane":
        return Hyperplane(self.embedding, factor * self.w + 0.0)


@dataclass(frozen=True)
class Expansion:
    """w = factor · Σ βⱼ φ(pointsⱼ)."""

    embedding: Implicit
    points: Matrix
    beta: Vector
    factor: float = 1.0

    def __call__(self, points: Matrix) -> Vector:
        return self.factor * self.embedding.expand(self.points, self.beta, points)

    @property
    def w(self) -> Vector:
        return self.embedding.zero_w()

    @property
    def at_origin(self) -> float:
        """The value at φ = 0."""
        level = self.embedding.level
        return -self.factor * level * exact_sum(self.beta) if level else 0.0

    def scaled(self, factor: float) -> "Expansion":
        return Expansion(self.embedding, self.points, self.beta, factor * self.factor)


Model = Hyperplane | Expansion


def exact_sum(values: Vector) -> float:
    """Add up without rounding on the way: Σβ is a small difference of large totals."""
    return math.fsum(values[np.nonzero(values)].tolist())
