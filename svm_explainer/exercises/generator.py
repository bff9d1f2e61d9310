"""Seeded exercises on a small integer grid.

Links carry only a kind and a seed, so a seed must always give the same exercise. Hence the
only source of chance is `random.Random.random`, whose sequence Python promises to keep, and
every scene is accepted or rejected on exact values. Any change here changes what links show.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from .exercise import PLANE_KINDS, Change, Kind, PlaneExercise
from .rational import ExactProblem, ExactSolution, solve_exactly

T = TypeVar("T")

GRID = range(-4, 5)
NORMALS = [(p, q) for p in range(-2, 3) for q in range(-2, 3) if p or q]
UPPER_BOUNDS = [Fraction(1, 4), Fraction(1, 2), Fraction(1), Fraction(2)]
LARGEST_DENOMINATOR = {Kind.SOLVE: 10}
DEFAULT_DENOMINATOR = 25
# Listing all optimal α costs 3ᵐ for m points on the margin.
MOST_ON_MARGIN = 4
POINT_COUNTS = {Kind.SOLVE: range(3, 6), Kind.LARGER_C: range(5, 8), Kind.DELETE: range(5, 8)}
DEFAULT_POINT_COUNTS = range(6, 10)


class Dice:
    def __init__(self, seed: str) -> None:
        self._random = random.Random()
        self._random.seed(seed, version=2)

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._random.random() * len(options))]

    def chance(self, probability: float) -> bool:
        return self._random.random() < probability


@dataclass(frozen=True)
class Plan:
    """What is settled before scenes are tried, so that the easily found ones do not take over."""

    soft: bool
    bias: bool
    slanted: bool
    crowded: bool  # a third point on the margin, or a second without a bias
    changes: bool  # whether a prediction's answer is other than "nothing changes"


@lru_cache(maxsize=512)
def generate(kind: Kind | str, seed: int) -> PlaneExercise:
    """Return the exercise of this kind for this seed."""
    if kind not in PLANE_KINDS:
        raise ValueError(f"The kind of exercise must be one of {', '.join(PLANE_KINDS)}.")
    kind = Kind(kind)
    dice = Dice(f"{kind} {seed:d}")
    plan = Plan(
        soft=kind is Kind.LARGER_C or (kind in (Kind.SOLVE, Kind.DELETE) and dice.chance(0.35)),
        bias=dice.chance(0.8),
        slanted=dice.chance(0.8),
        crowded=dice.chance(0.6),
        changes=dice.chance(0.6),
    )
    while True:
        problem = draw_scene(dice, kind, plan)
        solution = solve_exactly(problem)
        if _is_tidy(solution, kind) and _follows(solution, plan):
            exercise = _pose(dice, PlaneExercise(kind, seed, solution), plan)
            if exercise:
                return exercise


def draw_scene(dice: Dice, kind: Kind, plan: Plan) -> ExactProblem:
    """Scatter points on both sides of a hidden line. For a soft margin, one may stray."""
    normal = dice.pick(NORMALS)
    offset = dice.pick(range(-2, 3)) if plan.bias else 0
    gap = dice.pick((1, 2, 3))
    count = dice.pick(POINT_COUNTS.get(kind, DEFAULT_POINT_COUNTS))
    labels = [1, -1, *(dice.pick((1, -1)) for _ in range(count - 2))]
    heights = {(p, q): normal[0] * p + normal[1] * q + offset for p in GRID for q in GRID}
    scene: dict[tuple[int, int], int] = {}
    for i, label in enumerate(labels):
        strays = plan.soft and i == count - 1 and dice.chance(0.5)
        low, high = (-gap, gap) if strays else (gap, 3 * gap + 1)
        spots = [x for x, height in heights.items() if low <= label * height <= high]
        if free := [x for x in spots if x not in scene]:
            scene[dice.pick(free)] = label
    if len(set(scene.values())) < 2:
        return draw_scene(dice, kind, plan)
    # Numbered from left to right, so that a point's number gives nothing away.
    X = sorted(scene)
    return ExactProblem(
        X=tuple((Fraction(p), Fraction(q)) for p, q in X),
        y=tuple(scene[x] for x in X),
        C=dice.pick(UPPER_BOUNDS) if plan.soft else None,
        bias=plan.bias,
    )


def _is_tidy(solution: ExactSolution, kind: Kind) -> bool:
    largest = LARGEST_DENOMINATOR.get(kind, DEFAULT_DENOMINATOR)
    return (
        any(solution.w)
        and solution.b_interval[0] == solution.b_interval[1]
        and solution.margins.count(Fraction(1)) <= MOST_ON_MARGIN
        and all(x.denominator <= largest for x in (*solution.w, solution.b, *solution.alpha))
    )


def _follows(solution: ExactSolution, plan: Plan) -> bool:
    crowded = sum(margin <= 1 for margin in solution.margins) > 1 + plan.bias
    return (all(solution.w) or not plan.slanted) and (crowded or not plan.crowded)


def _pose(dice: Dice, exercise: PlaneExercise, plan: Plan) -> PlaneExercise | None:
    """Complete the exercise, or return None if this scene does not make a fair one."""
    if exercise.kind is Kind.SEPARATOR:
        return exercise if len(exercise.boundary_points) >= 3 else None
    if exercise.kind is Kind.SOLVE:
        return exercise if not plan.soft or exercise.solution.hinge_loss > 0 else None
    if exercise.kind is Kind.SUPPORT:
        return exercise
    posed = (_delete if exercise.kind is Kind.DELETE else _raise_c)(dice, exercise, plan)
    if posed and posed.after and _is_tidy(posed.after, posed.kind):
        return posed if (posed.change is not Change.SAME) == plan.changes else None
    return None


def _raise_c(dice: Dice, exercise: PlaneExercise, plan: Plan) -> PlaneExercise | None:
    problem, solution = exercise.problem, exercise.solution
    # The picture must tell the answer: something changes exactly if a point violates the margin.
    if problem.C is None or (solution.hinge_loss > 0) != plan.changes:
        return None
    after = solve_exactly(replace(problem, C=problem.C * dice.pick((2, 4, 10))))
    return None if plan.changes and after.w == solution.w else replace(exercise, after=after)


def _delete(dice: Dice, exercise: PlaneExercise, plan: Plan) -> PlaneExercise | None:
    problem = exercise.problem
    # Mostly a point that looks important, whether or not it is.
    touching = [i for i, margin in enumerate(exercise.solution.margins) if margin <= 1]
    deleted = dice.pick(touching if plan.changes or dice.chance(0.8) else range(problem.n))
    X, y = (
        problem.X[:deleted] + problem.X[deleted + 1 :],
        problem.y[:deleted] + problem.y[deleted + 1 :],
    )
    if len(set(y)) < 2:
        return None
    return replace(exercise, after=solve_exactly(replace(problem, X=X, y=y)), deleted=deleted)
