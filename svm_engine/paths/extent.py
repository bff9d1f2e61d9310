"""The range of c over which anything happens."""

from dataclasses import replace

import numpy as np

from ..certificate import GAP_TOLERANCE
from ..problem import MAX_C, MIN_C, Problem
from ..qp.dual import Dual
from ..qp.embedding import Implicit
from ..qp.solver import has_nothing_to_separate, solve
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
    if has_nothing_to_separate(problem):
        return NOTHING_CHANGES
    dual = Dual.of(problem)
    if isinstance(dual.embedding, Implicit) and problem.n > SAMPLE:
        # c multiplies the mean loss, so a sample from across the data changes at much the same c.
        order = np.lexsort((dual.row_of, problem.y))
        kept = order[np.linspace(0, problem.n - 1, SAMPLE).astype(int)]
        return changing_range(replace(problem, X=problem.X[kept], y=problem.y[kept]))
    tiny = min(PROBE / dual.magnitude(), HIGHEST_START)
    solution = solve(replace(problem, c=tiny))
    if solution.norm_w == 0:  # Then α grows in proportion to c for ever.
        return NOTHING_CHANGES
    low = min(max(tiny * _growth_until_first_change(solution), MIN_C), HIGHEST_START)
    for decades in DECADES:
        higher = solve(replace(problem, c=low * 10.0**decades))
        if higher.status != Status.OPTIMAL:
            return low, higher.problem.c / 10
        if not (higher.classes == PointClass.BOUND).any():  # This is the hard margin.
            return low, max(float(higher.alpha.max()) * problem.n, low * 2)
        if abs(higher.norm_w - solution.norm_w) <= SAME_NORM * higher.norm_w:
            return low, solution.problem.c
        solution = higher
    return low, solution.problem.c


def _growth_until_first_change(solution: Solution) -> float:
    """For small c, α and f − b grow in proportion to c, until a bound point meets the margin."""
    y, f = solution.problem.y, solution.margins * solution.problem.y
    if not solution.problem.bias:
        reach = solution.margins.max()
    else:
        used = solution.alpha > 0
        highest = f[used & (y > 0)].max(initial=-np.inf)
        reach = (highest - f[used & (y < 0)].min(initial=np.inf)) / 2
    return 1 / float(reach) if reach > 0 else 1 / PROBE
