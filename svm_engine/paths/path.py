"""The path as a table: what the browser interpolates, and what `Path.at` reads."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Indices, Mask, Matrix, Vector, as_points
from ..checkpoints import checkpoint
from ..kernel_blocks import kernel_matrix
from ..problem import Problem, how_many
from ..qp.assemble import assemble, with_uniqueness
from ..qp.dual import NO_ROW, Dual
from ..qp.embedding import Explicit
from ..qp.rounding import tidied
from ..qp.solver import solve
from ..solution import PointClass, Solution, Status

KNOTS_AT_ONCE = 32  # With more, the table of their points would be mostly zeros.


@dataclass(frozen=True, eq=False)
class Events:
    """Each change of a point's `PointClass` as c rises, sorted by c."""

    c: Vector
    point: Indices
    before: Indices
    after: Indices


@dataclass(frozen=True, eq=False)
class Path:
    """The optimum for every c in a range. Between two knots, α, w and b are linear in c.

    Multiplier i has the entries starts[i]:starts[i + 1] of `knot_index` and `values`. They include
    the first and the last knot, and its α is linear in c from each entry to the next.
    """

    problem: Problem
    knots: Vector  # Non-decreasing; a repeated value is a jump.
    bias: Vector
    starts: Indices
    knot_index: Indices
    values: Vector
    dual: Dual
    offsets: Vector  # As in `Solution`, at each knot.
    weights: Matrix  # w at each knot, where it has coordinates.

    def __repr__(self) -> str:
        reach = f"c from {self.c_min:g} to {self.c_max:g}"
        breakpoints = how_many(len(self.breakpoints), "breakpoint")
        return f"<Path: {self.problem.outline(with_c=False)}; {reach}, {breakpoints}>"

    @property
    def c_min(self) -> float:
        return float(self.knots[0])

    @property
    def c_max(self) -> float:
        return float(self.knots[-1])

    @cached_property
    def breakpoints(self) -> Vector:
        """The increasing values of c at which some point changes its class."""
        return np.unique(self.events.c)

    @cached_property
    def events(self) -> Events:
        c, point = self.knots[self.knot_index], self._owners
        pieces = np.flatnonzero((point[1:] == point[:-1]) & (c[1:] > c[:-1]))
        kind = self._classes
        kind = np.where(kind[pieces] == kind[pieces + 1], kind[pieces], PointClass.FREE)
        c, point = c[pieces], point[pieces]
        changes = np.flatnonzero((point[1:] == point[:-1]) & (kind[1:] != kind[:-1])) + 1
        changes = changes[c[changes].argsort(kind="stable")]
        return Events(c[changes], point[changes], kind[changes - 1], kind[changes])

    def at(self, c: float) -> Solution:
        """Return the solution at c, interpolated from the table and then certified."""
        if not self.c_min <= c <= self.c_max:
            raise ValueError(f"c = {c} is outside the path, from {self.c_min} to {self.c_max}")
        problem = replace(self.problem, c=c)
        knot = min(int(self.knots.searchsorted(c, side="right")), len(self.knots) - 1) - 1
        firsts = np.arange(len(self.starts) - 1) * len(self.knots)
        left = self._keys.searchsorted(firsts + knot, "right") - 1
        ends = self.knots[self.knot_index[left]], self.knots[self.knot_index[left + 1]]
        alpha = _between(c, ends, self.values[left], self.values[left + 1])
        bound = np.minimum(self._classes[left], self._classes[left + 1]) == PointClass.BOUND
        w = _between(c, self.knots[knot : knot + 2], *self.weights[knot : knot + 2])
        return _certified(problem, self.dual, alpha, bound, w)

    def multiplier_totals(self) -> Vector:
        """Return Σα at each knot."""
        return self._weighted_sums(np.ones((len(self.starts) - 1, 1)))[:, 0]

    def decision_values(self, points: ArrayLike) -> Matrix:
        """Return f with a row for each knot and a column for each point."""
        points = as_points(points, "points", self.problem.X.shape[1])
        embedding = self.dual.embedding
        checkpoint()
        if isinstance(embedding, Explicit):
            return self.weights @ embedding(points) + self.offsets[:, None]
        given = self.problem.constraints
        formula = embedding.formula if self.problem.bias else embedding.kernel.formula()
        K = kernel_matrix(formula, given.points.copy(), points.T.copy())
        K *= given.signs[:, None]
        f = self._weighted_sums(K)
        f += self.offsets[:, None]
        return f

    def _weighted_sums(self, K: Matrix) -> Matrix:
        """Return Σ αᵢ K[i] at each knot.

        A multiplier is listed at every knot where it is free. Elsewhere it is at 0, or it is bound
        and adds C·weight times its row: a running sum over the knots where that starts and ends.
        """
        knots = len(self.knots)
        bound = self._classes == PointClass.BOUND
        stays = bound & np.roll(bound, -1) & (self.knot_index < knots - 1)
        turns = stays.astype(float) - np.roll(stays, 1)
        f = np.zeros((knots, K.shape[1]))
        self._add_rows(f, turns * self.problem.constraints.weights[self._owners], K)
        f.cumsum(axis=0, out=f)
        none_bound = np.bincount(self.knot_index, turns, knots).cumsum() == 0
        f[none_bound] = 0.0  # No drift where no point is bound.
        f *= self.knots[:, None] / max(self.problem.n, 1)
        self._add_rows(f, self.values * ~stays, K)
        return f

    def _add_rows(self, f: Matrix, amounts: Vector, K: Matrix) -> None:
        """For each entry, add its amount of its point's row of K to its knot's row of f.

        Neighbouring knots list much the same few points, so each group is a small dense product.
        """
        entries = np.flatnonzero(amounts)
        entries = entries[self.knot_index[entries].argsort(kind="stable")]
        firsts = np.arange(0, len(f), KNOTS_AT_ONCE)
        groups = np.split(entries, self.knot_index[entries].searchsorted(firsts[1:]))
        for first, group in zip(firsts, groups, strict=True):
            checkpoint()
            part, owners = f[first : first + KNOTS_AT_ONCE], self._owners[group]
            used = np.flatnonzero(np.bincount(owners))
            table = np.zeros((len(part), len(used)))
            table[self.knot_index[group] - first, used.searchsorted(owners)] = amounts[group]
            part += table @ K[used]

    @cached_property
    def _owners(self) -> Indices:
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    @cached_property
    def _keys(self) -> Indices:
        return self._owners * len(self.knots) + self.knot_index

    @cached_property
    def _classes(self) -> Indices:
        C = self.knots[self.knot_index] / max(self.problem.n, 1)
        bound = self.values == C * self.problem.constraints.weights[self._owners]
        return (self.values > 0) * (1 + bound.astype(np.int8))


def _certified(problem: Problem, dual: Dual, alpha: Vector, bound: Mask, w: Vector) -> Solution:
    """Certify interpolated multipliers, and find out whether they are unique."""
    given, C, counted = problem.constraints, problem.C, dual.row_of != NO_ROW
    raw, w = np.zeros(len(dual.target)), w / given.scale
    per_weight = np.minimum(alpha[counted] / given.weights[counted], C)
    raw[dual.row_of[counted]] = np.where(bound[counted], C, per_weight)
    raw *= dual.unit
    if not alpha.any():
        return solve(problem)
    for beta in (tidied(raw, dual.box(C), dual.unit, C, dual.space()), raw):
        solution = assemble(problem, dual, beta, w, not dual.has_free_copies(beta, C))
        if solution.status == Status.OPTIMAL:
            break
    if problem.kernel.strictly_positive_definite:
        return solution
    return with_uniqueness(solution, dual, beta)


def _between(c: float, ends: tuple[Vector, Vector] | Vector, left: Vector, right: Vector) -> Vector:
    low, high = ends
    part = np.where(c < high, (c - low) / np.where(c < high, high - low, 1.0), 1.0)
    return np.where(part == 1, right, left + part * (right - left))
