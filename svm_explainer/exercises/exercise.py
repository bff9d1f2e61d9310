"""An exercise: a solved scene and a question about it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from svm_engine import Problem

from .notation import Table, label, number, points, vector
from .rational import Exact, ExactProblem, ExactSolution, NoExactSolutionError, solve_exactly

# A worked solution lists every point, and its figure must stay readable.
MAX_WORKED_POINTS = 20
MAX_WORKED_COORDINATE = 100
MAX_WORKED_C = 10**6


class Kind(StrEnum):
    SUPPORT = "support"
    SEPARATOR = "separator"
    SOLVE = "solve"
    LARGER_C = "larger_c"
    DELETE = "delete"
    HINGE = "hinge"
    LAGRANGIAN = "lagrangian"
    DUAL = "dual"
    KKT = "kkt"
    RECOVER = "recover"
    GRAM = "gram"
    SCORE = "score"
    VOTES = "votes"
    PRECISION = "precision"
    TUBE = "tube"
    NU = "nu"


# These are asked of a solved scene. The others are in calculations/.
PLANE_KINDS = (Kind.SUPPORT, Kind.SEPARATOR, Kind.SOLVE, Kind.LARGER_C, Kind.DELETE)
Window = tuple[tuple[int, int], ...]


def window_around(places: Iterable[Exact]) -> Window:
    """Return the ranges of x₁ and x₂ to draw: these places, the origin and a border."""
    return tuple(
        (math.floor(min(0, *axis)) - 1, math.ceil(max(0, *axis)) + 1)
        for axis in zip(*places, strict=True)
    )


def point_table(problem: ExactProblem) -> Table:
    """Return the points and their labels, under a header row."""
    pairs = enumerate(zip(problem.X, problem.y, strict=True), start=1)
    return (("i", "x_i", "y_i"), *((str(i), vector(x), label(y)) for i, (x, y) in pairs))


class Change(StrEnum):
    """The options of a prediction."""

    SAME = "The boundary and the margin stay as they are."
    NARROWER = "The margin gets narrower."
    WIDER = "The margin gets wider."
    MOVED = "The boundary moves, but the margin keeps its width."


@dataclass(frozen=True)
class PlaneExercise:
    kind: Kind
    seed: int | None  # None for a user's own scene
    solution: ExactSolution
    after: ExactSolution | None = None  # for a prediction: the solution after the change
    deleted: int | None = None

    @property
    def problem(self) -> ExactProblem:
        return self.solution.problem

    @property
    def shows_solution(self) -> bool:
        """A prediction starts from the solved picture; the other kinds must hide it."""
        return self.after is not None

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(change.value for change in Change) if self.after else ()

    @property
    def change(self) -> Change | None:
        """The right option."""
        before, after = self.solution, self.after
        if after is None:
            return None
        if after.norm_squared != before.norm_squared:
            return Change.NARROWER if after.norm_squared > before.norm_squared else Change.WIDER
        return Change.SAME if (after.w, after.b) == (before.w, before.b) else Change.MOVED

    @property
    def window(self) -> Window:
        return window_around(self.problem.X)

    @property
    def boundary_points(self) -> tuple[Exact, ...]:
        """The grid and half-grid points of the window that lie on the optimal boundary."""
        (w1, w2), b = self.solution.w, self.solution.b
        first, second = (
            [Fraction(k, 2) for k in range(2 * low, 2 * high + 1)] for low, high in self.window
        )
        sides = {x2: -b - w2 * x2 for x2 in second}
        return tuple((x1, x2) for x1 in first for x2 in second if w1 * x1 == sides[x2])

    @property
    def question(self) -> str:
        return f"{setting(self.problem)} {_task(self)}"

    @property
    def table(self) -> Table:
        return point_table(self.problem)


def from_scene(problem: Problem) -> PlaneExercise:
    """Pose a user's own scene as "give w, b and α", or raise `NoExactSolutionError`."""
    if problem.n > MAX_WORKED_POINTS:
        raise NoExactSolutionError(
            f"A worked solution takes at most {MAX_WORKED_POINTS} points; "
            f"this scene has {problem.n:,}."
        )
    exact = ExactProblem.from_problem(problem)
    if any(abs(x) > MAX_WORKED_COORDINATE for point in exact.X for x in point):
        raise NoExactSolutionError(
            f"A worked solution needs coordinates within ±{MAX_WORKED_COORDINATE}."
        )
    if not problem.hard and problem.c > MAX_WORKED_C:
        raise NoExactSolutionError(
            f"A worked solution needs c ≤ {MAX_WORKED_C:,}, or the hard margin."
        )
    return PlaneExercise(Kind.SOLVE, None, solve_exactly(exact))


def setting(problem: ExactProblem) -> str:
    bias = (
        r"with a bias, $f(x) = w\cdot x + b$"
        if problem.bias
        else r"without a bias, $f(x) = w\cdot x$"
    )
    if problem.C is None:
        return f"Take the hard-margin SVM {bias}."
    c, C = number(problem.C * problem.n), number(problem.C)
    return (
        f"Take the soft-margin SVM {bias}. "
        f"Let $c = {c}$, so that each multiplier is at most $C = c/n = {C}$."
    )


def _task(exercise: PlaneExercise) -> str:
    problem, after = exercise.problem, exercise.after
    if exercise.kind is Kind.SUPPORT:
        return r"Which points are support vectors, that is, have a multiplier $\alpha_i > 0$?"
    if exercise.kind is Kind.SEPARATOR:
        return "Find the boundary with the widest margin, and give two points that lie on it."
    if exercise.deleted is not None:
        held = "" if problem.C is None else " and $C$ is held fixed"
        shown = "The figure shows the solution."
        return f"{shown} What happens if {points([exercise.deleted])} is deleted{held}?"
    if after and after.problem.C:
        c = number(after.problem.C * problem.n)
        return f"The figure shows the solution. What happens if $c$ is raised to ${c}$?"
    task = rf"Find the optimal {'$w$, $b$' if problem.bias else '$w$'} and multipliers $\alpha_i$."
    if problem.C is None:
        return task
    inside = [i for i, margin in enumerate(exercise.solution.margins) if margin < 1]
    where = f"only at {points(inside)}" if inside else "at no point"
    return f"{task} Hint: the optimum has slack {where}."
