"""The one quadratic programme behind all four formulations. With β = y·α:

    minimise ½ βᵀKβ − yᵀβ    subject to    lower ≤ β ≤ upper  and  Σβ = 0.

A hard margin has infinite bounds. A problem without bias gets one more point, the *anchor*, at
the origin of feature space, with y = 0 and no bounds. Its β takes up Σβ, which lifts that
constraint from the others, and its optimality condition f(0) = 0 says that b = 0.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Indices, Matrix, Vector
from ..checkpoints import checkpoint
from ..problem import Problem
from .embedding import Embedding, embed
from .spaces import Space


class Box(NamedTuple):
    y: Vector
    lower: Vector
    upper: Vector


@dataclass(frozen=True)
class Dual:
    """The rows that the solvers work on. Arrays other than `points` include the anchor."""

    points: Matrix
    y: Vector
    copies: Vector  # How many of the problem's points each row stands for.
    row_of: Indices  # For each of the problem's points, its row.
    anchored: bool
    embedding: Embedding

    @classmethod
    def of(cls, problem: Problem, merge: bool = True) -> "Dual":
        """Sort the points and merge duplicates, so that their order cannot affect the answer."""
        checkpoint()
        rows, row_of = _distinct_rows(problem) if merge else (np.arange(problem.n),) * 2
        points, y = problem.X.take(rows, axis=0), problem.y[rows]
        copies = np.bincount(row_of).astype(float)
        if not problem.bias:
            y, copies = np.append(y, 0.0), np.append(copies, 1.0)
        embedding = embed(problem.kernel, points, problem.n)
        return cls(points, y, copies, row_of, not problem.bias, embedding)

    @cached_property
    def unit(self) -> Vector:
        """Each row's β at its bound, divided by C."""
        return self.y * self.copies

    def space(self) -> Space:
        """Return a fresh feature space for a solver to work in."""
        return self.embedding.space(self.points, self.anchored)

    def magnitude(self) -> float:
        """Return the size of the kernel's values on these points."""
        return self.space().magnitude if len(self.points) else 1.0

    def box(self, C: float) -> Box:
        reach = C * self.copies
        lower, upper = np.where(self.y > 0, 0.0, -reach), np.where(self.y < 0, 0.0, reach)
        if self.anchored:
            lower[-1], upper[-1] = -math.inf, math.inf
        return Box(self.y, lower, upper)

    def has_free_copies(self, beta: Vector, C: float) -> bool:
        """Say whether stacked points share a free multiplier, which they may split in any way."""
        if len(self.points) == len(self.row_of):
            return False
        return bool(((self.copies > 1) & (beta != 0) & (np.abs(beta) < C * self.copies)).any())

    def alpha(self, beta: Vector, C: float) -> Vector:
        """Share each row's multiplier equally among its copies, keeping the bound exact."""
        total = np.abs(beta)
        return np.where(total == C * self.copies, C, total / self.copies)[self.row_of]


def _distinct_rows(problem: Problem) -> tuple[Indices, Indices]:
    X, y = problem.X, problem.y
    order = X[:, 0].argsort()
    first = X[:, 0][order]
    row_of = np.empty(problem.n, np.int64)
    if not (first[1:] == first[:-1]).any():
        row_of[order] = np.arange(problem.n)
        return order, row_of
    order = np.lexsort((y, *X.T[::-1]))
    table = np.column_stack([X, y])[order]
    new = np.append(True, (table[1:] != table[:-1]).any(axis=1))
    row_of[order] = new.cumsum() - 1
    return order[new], row_of


def free_rows(box: Box, beta: Vector) -> Indices:
    return np.nonzero((box.lower < beta) & (beta < box.upper))[0]
