"""The one quadratic programme behind every formulation. With β = sign·α for each constraint:

    minimise ½ βᵀKβ − targetᵀβ    subject to    lower ≤ β ≤ upper  and  Σβ = 0.

A row is *on the margin* when f equals its target. One end of its box is 0, and the other is
C·unit, which is infinite for a hard margin. A problem without bias gets one more row, the *anchor*,
at the origin of feature space, with target 0 and no bounds. Its β takes up Σβ, which lifts that
constraint from the others, and its optimality condition f(0) = 0 says that b = 0.

Targets, β, w and f are all divided by the constraints' `scale` here.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..arrays import Indices, Matrix, Vector
from ..checkpoints import checkpoint
from ..compiled import entry
from ..constraints import Constraints
from ..primitives import each, larger, largest, smaller, smallest, where
from ..problem import Problem
from .embedding import Embedding, embed
from .spaces import Space

NO_ROW = -1  # A constraint of weight 0 has none.


class Box(NamedTuple):
    target: Vector
    lower: Vector
    upper: Vector


@dataclass(frozen=True)
class Dual:
    """The rows that the solvers work on. `target` and `unit` include the anchor."""

    points: Matrix
    target: Vector
    unit: Vector  # Each row's β at its bound, divided by C. It is 0 for the anchor.
    copies: Indices  # How many constraints each row stands for.
    # Rows i that oppose row i + 1: the same point and target, pushed from both sides. Raising both
    # multipliers changes nothing. A tube of width 0 makes such pairs.
    opposed: Indices
    row_of: Indices  # For each constraint, its row.
    anchored: bool
    embedding: Embedding

    @classmethod
    def of(cls, problem: Problem, merge: bool = True) -> "Dual":
        """Sort the rows and merge duplicates, so that their order cannot affect the answer."""
        checkpoint()
        given = problem.constraints
        order, rows, firsts = _sorted(given) if merge else _unmerged(given.weights.nonzero()[0])
        row_of = np.empty(len(given), np.intp)
        row_of.fill(NO_ROW)
        row_of[order] = rows
        points, target = given.points.take(firsts, axis=0), given.targets[firsts] / given.scale
        unit = np.bincount(rows, (given.signs * given.weights)[order]) / given.scale
        opposed = _opposed(points, target, unit, given.rounding / given.scale)
        if not problem.bias:
            target, unit = np.append(target, 0.0), np.append(unit, 0.0)
        embedding = embed(problem.kernel, points, problem.n)
        copies = np.bincount(rows)
        return cls(points, target, unit, copies, opposed, row_of, not problem.bias, embedding)

    def restricted(self, rows: Indices) -> "Dual":
        """Return the programme on these rows, which are in order and include any anchor."""
        own = rows[: len(rows) - self.anchored]
        paired = np.isin(own[:-1], self.opposed) & (np.diff(own) == 1)
        return replace(
            self,
            points=self.points[own],
            target=self.target[rows],
            unit=self.unit[rows],
            copies=self.copies[own],
            opposed=paired.nonzero()[0],
        )

    def space(self) -> Space:
        """Return a fresh feature space for a solver to work in."""
        return self.embedding.space(self.points, self.anchored)

    def magnitude(self) -> float:
        """Return the size of the kernel's values on these points."""
        return self.space().magnitude if len(self.points) else 1.0

    def natural_bound(self) -> float:
        """Return the C at which all multipliers together could move f by about 1."""
        return 1 / (float(np.abs(self.unit).sum()) * self.magnitude())

    def box(self, C: float) -> Box:
        box = Box(self.target, np.empty(len(self.unit)), np.empty(len(self.unit)))
        _fill_box(self.unit, float(C), box.lower, box.upper)
        return box

    def room_for_a_constant(self) -> float:
        """Return by how much a constant f can meet every constraint. If it can, β = 0 is optimal.

        That is so with one class or no points, and for a tube that holds every point.
        """
        return _room_for_a_constant(self.target, self.unit)

    def has_free_copies(self, beta: Vector, C: float) -> bool:
        """Say whether stacked points share a free multiplier, which they may split in any way."""
        if len(self.points) == len(self.row_of):
            return False
        size, bound = np.abs(beta[: len(self.copies)]), C * np.abs(self.unit[: len(self.copies)])
        return bool(((self.copies > 1) & (size > 0) & (size < bound)).any())

    def by_constraint(self, values: Vector) -> Vector:
        """Give each constraint its row's value, along the last axis, or 0 if it has no row."""
        if len(self.points) == len(self.row_of):
            return values.take(self.row_of, axis=-1)
        padded = np.zeros((*values.shape[:-1], len(self.points) + 1))
        padded[..., :-1] = values[..., : len(self.points)]
        return padded.take(self.row_of, axis=-1)

    def alpha(self, beta: Vector, C: float, weights: Vector) -> Vector:
        """Share each row's multiplier among its copies by weight, keeping the bound exact."""
        levels = np.empty(len(self.points))
        _per_weight(beta, self.unit, C, levels)
        return weights * self.by_constraint(levels)


@entry
def _fill_box(unit: Vector, C: float, lower: Vector, upper: Vector) -> None:
    for i in each(len(unit)):
        lower[i] = where(unit[i] == 0, -math.inf, smaller(C * unit[i], 0.0))
        upper[i] = where(unit[i] == 0, math.inf, larger(C * unit[i], 0.0))


@entry
def _room_for_a_constant(target: Vector, unit: Vector) -> float:
    lowest, highest = -math.inf, math.inf
    for i in each(len(unit)):
        lowest = max(lowest, largest(where(unit[i] >= 0, target[i], -math.inf)))
        highest = min(highest, smallest(where(unit[i] <= 0, target[i], math.inf)))
    return float(highest - lowest)


@entry
def _per_weight(beta: Vector, unit: Vector, C: float, levels: Vector) -> None:
    for i in each(len(levels)):
        levels[i] = where(beta[i] == C * unit[i], C, smaller(abs(beta[i] / unit[i]), C))


def _unmerged(order: Indices) -> tuple[Indices, Indices, Indices]:
    return order, np.arange(len(order)), order


def _sorted(constraints: Constraints) -> tuple[Indices, Indices, Indices]:
    """Return the constraints that count, in order; the row of each; and the first of each row."""
    X, signs, weights = constraints.points, constraints.signs, constraints.weights
    order = X[:, 0].argsort()
    first = X[:, 0][order]
    if constraints.all_count and not np.count_nonzero(first[1:] == first[:-1]):
        return _unmerged(order)
    keys = X if X.shape[1] <= 2 else np.column_stack([X[:, 0], _row_numbers(X)])
    order = np.lexsort((weights, signs, constraints.targets, *keys.T[::-1]))
    order = order[weights[order] > 0]
    table = np.column_stack([keys, constraints.targets, signs])[order]
    is_new = np.append(True, (table[1:] != table[:-1]).any(axis=1))[: len(order)]
    return order, is_new.cumsum() - 1, order[is_new]


def _row_numbers(X: Matrix) -> Indices:
    """Number the distinct rows by their bytes, which takes one sort and not one for each column."""
    rows = (X + 0.0).view(f"V{X.itemsize * X.shape[1]}")  # Adding 0 turns −0 into 0.
    return np.unique(rows[:, 0], return_inverse=True)[1]


def _opposed(points: Matrix, target: Vector, unit: Vector, rounding: float) -> Indices:
    if not rounding:  # Two classes never share a target.
        return np.empty(0, np.intp)
    rows = np.flatnonzero((target[1:] == target[:-1]) & (unit[:-1] < 0) & (unit[1:] > 0))
    return rows[(points[rows] == points[rows + 1]).all(axis=1)]


def free_rows(box: Box, beta: Vector) -> Indices:
    return np.nonzero((box.lower < beta) & (beta < box.upper))[0]
