"""The range of c over which anything happens."""

from dataclasses import replace

import numpy as np

from ..arrays import EPSILON
from ..certificate import GAP_TOLERANCE
from ..problem import MAX_C, MIN_C, Problem
from ..qp.dual import Dual
from ..qp.embedding import Implicit
from ..qp.solver import c_for, is_constant, solve
from ..solution import PointClass, Solution, Status

NOTHING_CHANGES = (0.1, 10.0)
PROBE = 1e-4  # Where to look first, as a share of the c at which f could first reach 1.
SAMPLE = 1000  # Kernel problems with more points are too slow to solve four times.
DECADES = (2, 4, 6)  # How far above the first change to look for the last.
HIGHEST_START = MAX_C / 1e10  # Leaves room for those decades.
SAME_NORM = GAP_TOLERANCE  # Two certified values of ‖w‖ cannot be told apart more finely.


def changing_range(problem: Problem) -> tuple[float, float]:
    """Estimate the c below and above which no point changes its class. `problem.c` is ignored.

    It takes at most four solves, and ends at most six decades above where it starts.
    """
    dual = Dual.of(problem)
    if is_constant(problem, dual):
        return NOTHING_CHANGES
    if isinstance(dual.embedding, Implicit) and problem.n > SAMPLE:
        return changing_range(_sample(problem, dual))
    tiny = min(c_for(problem, dual, PROBE), HIGHEST_START)
    solution = solve(replace(problem, c=tiny))
    if solution.norm_w == 0:  # Then α grows in proportion to c for ever.
        return NOTHING_CHANGES
    low = min(max(tiny * _growth_until_first_change(solution), MIN_C), HIGHEST_START)
    for decades in DECADES:
        higher = solve(replace(problem, c=low * 10.0**decades))
        if higher.status != Status.OPTIMAL:
            return low, higher.problem.c / 10
        if not (higher.classes == PointClass.BOUND).any():  # This is the hard margin.
            used = higher.alpha > 0
            fullest = float((higher.alpha[used] / higher.problem.bounds[used]).max())
            return low, max(fullest * higher.problem.c, low * 2)
        if abs(higher.norm_w - solution.norm_w) <= SAME_NORM * higher.norm_w:
            return low, solution.problem.c
        solution = higher
    return low, solution.problem.c


def expected_entries(problem: Problem, c_min: float, c_max: float) -> int:
    """Guess, on the low side, how many entries the path of a large kernel problem has.

    Each change of a point's class lists all the free points, and two solves of a sample count both.
    Any other problem gives 0, since it costs little to try its path.
    """
    dual = Dual.of(problem)
    if not (isinstance(dual.embedding, Implicit) and problem.n > SAMPLE):
        return 0
    sample = _sample(problem, dual)
    first, last = (solve(replace(sample, c=c)).classes for c in (c_min, c_max))
    changing = np.count_nonzero(first != last) * problem.n / SAMPLE
    return round(changing * np.count_nonzero(last == PointClass.FREE))


def _sample(problem: Problem, dual: Dual) -> Problem:
    """c multiplies the mean loss, so a sample from across the data changes at much the same c."""
    order = np.lexsort((dual.row_of[: problem.n], problem.y))
    kept = order[np.linspace(0, problem.n - 1, SAMPLE).astype(int)]
    weights = None if problem.weights is None else problem.weights[kept]
    return replace(problem, X=problem.X[kept], y=problem.y[kept], weights=weights)


def _growth_until_first_change(solution: Solution) -> float:
    """For small c, α and f − b grow in proportion to c, until no b suits every constraint.

    Each round takes the two that clash most at the last estimate, and finds where they first do.
    """
    problem, given = solution.problem, solution.problem.constraints
    target, f = given.targets, given.signs * solution.margins + given.levels
    can_rise, can_fall = solution.alpha < problem.bounds, solution.alpha > 0
    floors = np.where(given.signs > 0, can_rise, can_fall)  # These limit b from below.
    ceilings = np.where(given.signs > 0, can_fall, can_rise)
    if not problem.bias:  # The origin is both.
        target, f = np.append(target, 0.0), np.append(f, 0.0)
        floors, ceilings = np.append(floors, True), np.append(ceilings, True)
    growth = first_guess = 1 / PROBE**3
    while True:
        limits = target - growth * f
        i = np.where(floors, limits, -np.inf).argmax()
        j = np.where(ceilings, limits, np.inf).argmin()
        if not (target[j] > target[i] and target[j] - target[i] < growth * (f[j] - f[i])):
            return 1 / PROBE if growth == first_guess else growth
        growth = float(target[j] - target[i]) / float(f[j] - f[i]) * (1 - EPSILON)
