"""Small linear problems in the plane, solved and checked in exact fractions.

The floating-point solver only says which multipliers are 0, free or at the bound. That leaves
linear equations, which are solved here without rounding; the optimality (KKT) conditions then
prove the result.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product

import numpy as np

from svm_engine import Linear, PointClass, Problem, Status, solve

Exact = tuple[Fraction, ...]
Range = tuple[Fraction, Fraction | None]  # None: no upper end

ZERO = Fraction(0)
# Halves, quarters, fifths and tenths are all multiples of 1/20.
GRID_DENOMINATOR = 20
C_DENOMINATOR = 10_000
# Far above the rounding in 0.1 + 0.2, far below the gap between two allowed fractions.
SAME_FRACTION = 1e-12


class NoExactSolutionError(ValueError):
    """The scene has no solution in tidy fractions. The message says what to change."""


class Condition(StrEnum):
    """The optimality conditions, in the order in which they are checked."""

    NO_BIAS = "no bias"  # b = 0, if the problem has no bias
    FEASIBLE = "feasible"  # y f ≥ 1, for a hard margin
    NONNEGATIVE = "nonnegative"  # α ≥ 0
    UPPER_BOUND = "upper bound"  # α ≤ C
    ZERO_OUTSIDE = "zero outside"  # y f > 1 ⇒ α = 0
    BOUND_INSIDE = "bound inside"  # y f < 1 ⇒ α = C
    BALANCE = "balance"  # Σ α y = 0, if the problem has a bias
    STATIONARITY = "stationarity"  # w = Σ α y x


@dataclass(frozen=True)
class Violation:
    condition: Condition
    points: tuple[int, ...]  # counted from 0


def dot(u: Iterable[Fraction | int], v: Iterable[Fraction | int]) -> Fraction:
    return Fraction(sum(a * b for a, b in zip(u, v, strict=True)))


@dataclass(frozen=True)
class ExactProblem:
    X: tuple[Exact, ...]
    y: tuple[int, ...]
    C: Fraction | None = None  # the bound on each multiplier, c/n; None is the hard margin
    bias: bool = True

    @classmethod
    def from_problem(cls, problem: Problem) -> "ExactProblem":
        """Recover the fractions that the floats stand for."""
        if not isinstance(problem.kernel, Linear) or problem.X.shape[1] != 2:
            raise NoExactSolutionError("An exact solution needs the linear kernel in the plane.")
        X = tuple(_grid_point(i, point) for i, point in enumerate(problem.X.tolist()))
        C = None if problem.hard else _tidy_c(problem.c) / max(problem.n, 1)
        return cls(X, tuple(int(label) for label in problem.y), C, problem.bias)

    def to_problem(self) -> Problem:
        c = math.inf if self.C is None else float(self.C * self.n)
        return Problem(np.array(self.X, dtype=float), self.y, c=c, bias=self.bias)

    @property
    def n(self) -> int:
        return len(self.y)

    def margins(self, w: Exact, b: Fraction) -> Exact:
        """Return yᵢ f(xᵢ) for every point."""
        return tuple(y * (dot(w, x) + b) for x, y in zip(self.X, self.y, strict=True))

    def weights(self, alpha: Sequence[Fraction]) -> Exact:
        """Return Σ αᵢ yᵢ xᵢ."""
        return tuple(dot(alpha, row) for row in self.pulls()[:2])

    def pulls(self) -> list[Exact]:
        """Return the rows of A, where Aα is (w₁, w₂) and, with a bias, Σ α y."""
        rows = [tuple(y * x[k] for x, y in zip(self.X, self.y, strict=True)) for k in (0, 1)]
        return [*rows, tuple(map(Fraction, self.y))] if self.bias else rows


@dataclass(frozen=True)
class ExactSolution:
    problem: ExactProblem
    w: Exact
    b: Fraction  # the midpoint of b_interval
    b_interval: tuple[Fraction, Fraction]
    alpha: Exact  # of all optimal multipliers, those of least norm

    @cached_property
    def margins(self) -> Exact:
        return self.problem.margins(self.w, self.b)

    @cached_property
    def alpha_unique(self) -> bool:
        """α can move only along a d with Ad = 0; if it can, then along one of few entries."""
        A, alpha = self.problem.pulls(), self.alpha
        touching = [i for i, margin in enumerate(self.margins) if margin == 1]
        for size in range(2, len(A) + 2):
            for group in combinations(touching, size):
                others = [[row[i] for i in group[1:]] for row in A]
                if (rest := solve_linear(others, [-row[group[0]] for row in A])) is None:
                    continue
                for sign in 1, -1:
                    moves = zip(group, (sign * d for d in (Fraction(1), *rest)), strict=True)
                    if all(alpha[i] != (self.problem.C if d > 0 else 0) for i, d in moves if d):
                        return False
        return True

    @property
    def support(self) -> tuple[int, ...]:
        return tuple(i for i, alpha in enumerate(self.alpha) if alpha > 0)

    @property
    def norm_squared(self) -> Fraction:
        return dot(self.w, self.w)

    @property
    def hinge_loss(self) -> Fraction:
        return sum((max(ZERO, 1 - margin) for margin in self.margins), ZERO)

    @property
    def primal(self) -> Fraction:
        return self.norm_squared / 2 + (self.problem.C or 0) * self.hinge_loss

    @property
    def dual(self) -> Fraction:
        w = self.problem.weights(self.alpha)
        return sum(self.alpha) - dot(w, w) / 2


def solve_exactly(problem: ExactProblem) -> ExactSolution:
    """Return the optimum, proved by `first_violation`, or raise `NoExactSolutionError`."""
    if len(set(problem.y)) < (2 if problem.bias else 1):
        raise NoExactSolutionError("An exact solution needs a point of each class.")
    guide = solve(problem.to_problem())
    if guide.status is Status.INFEASIBLE:
        line = "line" if problem.bias else "line through the origin"
        raise NoExactSolutionError(f"No {line} separates the classes. Use the soft margin.")
    free = [i for i, role in enumerate(guide.classes) if role == PointClass.FREE]
    bound = [
        problem.C if problem.C and role == PointClass.BOUND else ZERO for role in guide.classes
    ]
    alpha = _complete(problem, bound, free)
    if alpha is not None:
        w = problem.weights(alpha)
        low, high = _b_interval(problem, w, alpha)
        b = (low + high) / 2
        if first_violation(problem, w, b, alpha) is None:
            return ExactSolution(problem, w, b, (low, high), alpha)
    raise NoExactSolutionError(
        "The optimum is too close to a tie to be settled exactly. Change c or move a point."
    )


def first_violation(
    problem: ExactProblem, w: Exact, b: Fraction, alpha: Sequence[Fraction]
) -> Violation | None:
    """Return the first optimality condition that fails, or None if (w, b, α) is optimal."""
    if not problem.bias and b != 0:
        return Violation(Condition.NO_BIAS, ())
    C = problem.C
    pairs = list(zip(alpha, problem.margins(w, b), strict=True))
    unbalanced = problem.bias and dot(alpha, problem.y) != 0
    fails_at = {
        Condition.FEASIBLE: [C is None and margin < 1 for _, margin in pairs],
        Condition.NONNEGATIVE: [a < 0 for a in alpha],
        Condition.UPPER_BOUND: [C is not None and a > C for a in alpha],
        Condition.ZERO_OUTSIDE: [margin > 1 and a != 0 for a, margin in pairs],
        Condition.BOUND_INSIDE: [margin < 1 and a != C for a, margin in pairs],
        Condition.BALANCE: [unbalanced and a != 0 for a in alpha],
    }
    for condition, fails in fails_at.items():
        if any(fails):
            return Violation(condition, tuple(i for i, failed in enumerate(fails) if failed))
    if problem.weights(alpha) != tuple(w):
        involved = (i for i, (a, margin) in enumerate(pairs) if a != 0 or margin == 1)
        return Violation(Condition.STATIONARITY, tuple(involved))
    return None


def extreme_multipliers(
    solution: ExactSolution, within: Sequence[Range] | None = None
) -> Iterator[Exact]:
    """Yield the corners of the set of optimal α, with each αᵢ kept to the range `within[i]`.

    Every such α is a mixture of these. The work grows as 3ᵐ for m points on the margin.
    """
    problem = solution.problem
    ranges = []
    for i, margin in enumerate(solution.margins):
        own = (ZERO, problem.C) if margin == 1 else (solution.alpha[i], solution.alpha[i])
        wanted = within[i] if within else own
        low = max(own[0], wanted[0])
        high = min((end for end in (own[1], wanted[1]) if end is not None), default=None)
        if high is not None and low > high:
            return
        ranges.append((low, high))
    A = problem.pulls()
    # At a corner each multiplier is at an end of its range, or is left open for the equations.
    options = [[low] if low == high else {low, high, None} for low, high in ranges]
    for corner in product(*options):
        unknown = [i for i, value in enumerate(corner) if value is None]
        if len(unknown) > len(A):
            continue
        alpha = [value or ZERO for value in corner]
        rest = [dot(row, solution.alpha) - dot(row, alpha) for row in A]
        values = solve_linear([[row[i] for i in unknown] for row in A], rest)
        if values is None:
            continue
        for i, value in zip(unknown, values, strict=True):
            alpha[i] = value
        inside = zip(alpha, ranges, strict=True)
        if all(low <= a and (high is None or a <= high) for a, (low, high) in inside):
            yield tuple(alpha)


def b_limits(problem: ExactProblem, w: Exact, alpha: Exact) -> tuple[dict[int, Fraction], ...]:
    """Return the lower and the upper limits that the points put on b, each by point."""
    lower, upper = {}, {}
    for i, (x, y) in enumerate(zip(problem.X, problem.y, strict=True)):
        # This b puts the point on the margin. α < C demands y f ≥ 1, and α > 0 demands y f ≤ 1.
        touching = y - dot(w, x)
        below_bound, above_zero = alpha[i] != problem.C, alpha[i] != 0
        if below_bound if y > 0 else above_zero:
            lower[i] = touching
        if above_zero if y > 0 else below_bound:
            upper[i] = touching
    return lower, upper


def _b_interval(problem: ExactProblem, w: Exact, alpha: Exact) -> tuple[Fraction, Fraction]:
    if not problem.bias:
        return ZERO, ZERO
    lower, upper = b_limits(problem, w, alpha)
    return max(lower.values(), default=ZERO), min(upper.values(), default=ZERO)


def _complete(problem: ExactProblem, fixed: list[Fraction], free: list[int]) -> Exact | None:
    """Fill in the free multipliers so that their points lie on the margin and Σ α y = 0.

    The least-norm answer lies in the row space of A, so it is Aᵀλ. The unknowns are λ and b.
    """
    A = problem.pulls()
    columns = {i: [row[i] for row in A] for i in free}
    # Aα = pulled + Gλ
    pulled = [dot(row, fixed) for row in A]
    G = [[sum((r[i] * s[i] for i in free), ZERO) for s in A] for r in A]
    rows, sides = [], []
    for i, column in columns.items():
        by_lambda = [dot(column[:2], row[:2]) for row in G]
        rows.append([*by_lambda, Fraction(problem.y[i] * problem.bias)])
        sides.append(1 - dot(column[:2], pulled[:2]))
    if problem.bias:
        rows.append([*G[2], ZERO])
        sides.append(-pulled[2])
    values = solve_linear(rows, sides)
    if values is None:
        return None
    return tuple(dot(columns[i], values[:-1]) if i in columns else a for i, a in enumerate(fixed))


def solve_linear(rows: list[list[Fraction]], sides: list[Fraction]) -> list[Fraction] | None:
    """Return one solution by Gauss–Jordan elimination, or None if there is none."""
    table = [[*row, side] for row, side in zip(rows, sides, strict=True)]
    values = [ZERO] * (len(rows[0]) if rows else 0)
    pivots: list[int] = []
    for j in range(len(values)):
        top = len(pivots)
        found = next((k for k in range(top, len(table)) if table[k][j]), None)
        if found is not None:
            pivot = [entry / table[found][j] for entry in table[found]]
            table[found] = table[top]
            table = [[a - row[j] * p for a, p in zip(row, pivot, strict=True)] for row in table]
            table[top] = pivot
            pivots.append(j)
    for j, row in zip(pivots, table, strict=False):
        values[j] = row[-1]
    return None if any(row[-1] for row in table[len(pivots) :]) else values


def _grid_point(index: int, point: list[float]) -> Exact:
    exact = tuple(Fraction(round(Fraction(x) * GRID_DENOMINATOR), GRID_DENOMINATOR) for x in point)
    if not np.allclose(point, np.array(exact, dtype=float), rtol=SAME_FRACTION, atol=SAME_FRACTION):
        raise NoExactSolutionError(
            f"Point {index + 1} at ({point[0]:.12g}, {point[1]:.12g}) is off the grid. "
            "Use whole numbers, halves, quarters or tenths."
        )
    return exact


def _tidy_c(c: float) -> Fraction:
    exact = Fraction(c).limit_denominator(C_DENOMINATOR)
    if not math.isclose(exact, c, rel_tol=SAME_FRACTION):
        raise NoExactSolutionError(
            f"c = {c:.12g} is not a tidy fraction. Use a round value such as 0.5, 1 or 10."
        )
    return exact
