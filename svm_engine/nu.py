"""The ν-SVM, which is the path over c read backwards.

A solution's ν is Σα over the sum of the bounds. Each margin error has α at its bound and no α
exceeds it, so ν is at least the share of margin errors and at most the share of support vectors.
ν never rises with c. Between two knots Σα = A + B·c, so there ν is linear in 1/c.
"""

from dataclasses import replace
from numbers import Real

import numpy as np

from .arrays import Vector
from .paths.build import solve_path
from .paths.extent import changing_range
from .paths.path import Path
from .problem import Problem, Regression
from .qp.solver import solve
from .solution import Solution, Status

SAME_NU = 1e-12  # Sums of thousands of multipliers differ this much by rounding alone.
MOST_DECADES = 30  # Of c, above the first change. Float64 gives out long before.


def nu_along(path: Path) -> tuple[Vector, Vector]:
    """Return ν at each knot, and the knots."""
    total_weight = float(path.problem.constraints.weights.sum())
    bounds = path.knots * total_weight / max(path.problem.n, 1)
    nus = path.multiplier_totals() / bounds if total_weight else np.zeros(len(bounds))
    return np.minimum.accumulate(nus), path.knots


def c_at_nu(path: Path, nu: float) -> float:
    """Return the largest c on the path with this ν."""
    nus, knots = nu_along(path)
    if not nus[-1] - SAME_NU <= nu <= nus[0] + SAME_NU:
        raise ValueError(f"ν = {nu} is outside the path, from {nus[-1]:.6g} to {nus[0]:.6g}")
    last = int(np.flatnonzero(nus >= nu - SAME_NU)[-1])
    if last == len(nus) - 1:
        return path.c_max
    inverse = np.interp(nu, nus[[last + 1, last]], 1 / knots[[last + 1, last]])
    return float(np.clip(1 / inverse, knots[last], knots[last + 1]))


def solve_nu(problem: Problem, nu: float) -> Solution:
    """Find the optimum whose multipliers fill the share ν of their box, whatever `problem.c`."""
    if isinstance(problem, Regression):
        raise ValueError("ν is for a classifier, not for a regression")
    if not (isinstance(nu, Real) and 0 < nu <= 1):
        raise ValueError(f"nu must be a number above 0 and at most 1, not {nu!r}")
    below = solve(replace(problem, c=changing_range(problem)[0] / 10))
    if below.nu == 0:
        raise ValueError("ν needs points of both classes or, for a one-class SVM, bias=False")
    if nu > below.nu + SAME_NU:
        raise ValueError(
            f"ν = {nu:g} cannot be reached. Both classes carry equal sums of α, so ν is at most "
            f"twice the smaller class's share, which is {below.nu:.6g}"
        )
    for _ in range(MOST_DECADES):
        above = solve(replace(problem, c=10 * below.problem.c))
        if above.status != Status.OPTIMAL:
            break
        if above.nu <= nu + SAME_NU:
            path = solve_path(problem, below.problem.c, above.problem.c)
            return path.at(c_at_nu(path, nu))
        below = above
    raise ValueError(
        f"ν = {nu:g} cannot be reached. However large c is, the classes overlap so much that ν "
        f"stays above {below.nu:.6g}"
    )
