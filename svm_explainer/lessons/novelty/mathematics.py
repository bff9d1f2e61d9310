"""The one-class problem, and the way from ν to c."""

from dataclasses import dataclass, replace

import numpy as np

from svm_engine import RBF, Matrix, Path, Problem, Vector, changing_range, solve_nu
from svm_engine.nu import SAME_NU, c_at_nu, nu_along
from svm_explainer.analysis.units import of_ordinary_size
from svm_explainer.figures.optimum import decades
from svm_explainer.live import Value
from svm_explainer.scene import Scene

SAMPLED_NUS = np.linspace(0.01, 1, 100)


def variance_of(X: Matrix) -> float:
    """Return what γ is divided by, so that its usual values suit points of any size."""
    return 1.0 if of_ordinary_size(X) else float(X.var(axis=0).mean()) or 1.0


def one_class(scene: Scene) -> Problem:
    """Return Hsu's problem with slack, and with the label +1 for every point."""
    X, kernel = scene.points.X, scene.problem.kernel
    if isinstance(kernel, RBF):
        kernel = RBF(kernel.gamma / variance_of(X))
    return Problem(X, np.ones(len(X)), scene.c, kernel, bias=False)


def surround_the_origin(X: Matrix) -> bool:
    """Say whether no line has all the points on one side and the origin on the other."""
    angles = np.sort(np.arctan2(X[:, 1], X[:, 0]))
    widest_gap = np.diff(angles, append=angles[0] + 2 * np.pi).max()
    return bool(widest_gap <= np.pi or not X.any(axis=1).all())


def highest_nu(problem: Problem) -> float:
    """With a bias both classes hold the same sum of α, and the smaller class fills up first."""
    smaller = min(np.sum(problem.y > 0), np.sum(problem.y < 0))
    return float(2 * smaller / problem.n) if problem.bias else 1.0


def nearest_c(problem: Problem, nu: float) -> float:
    """Return the c that has this ν or, if there is none, that comes nearest on the c slider."""
    try:
        return solve_nu(problem, min(nu, highest_nu(problem))).problem.c
    except ValueError:
        return decades(*changing_range(problem))[1]


def c_along(path: Path, nu: Value) -> Value:
    """Read the path backwards, for a ν that may be live. Between two knots 1/c is linear in ν."""
    nus, knots = nu_along(path)
    first = np.flatnonzero(nus >= nus[0] - SAME_NU)[-1]  # below this c, ν stays at its highest
    return 1 / np.interp(nu, nus[first:][::-1], 1 / knots[first:][::-1])


@dataclass(frozen=True)
class Shares:
    """The shares of margin errors and of support vectors, at some of the ν on a path."""

    nus: Vector
    errors: Vector
    support: Vector
    lowest: float  # no ν below this can be reached


def shares_along(path: Path) -> Shares:
    problem, (nus, _) = path.problem, nu_along(path)
    inside = SAMPLED_NUS[(nus[-1] < SAMPLED_NUS) & (nus[0] > SAMPLED_NUS)]
    found = [path.at(c_at_nu(path, nu)) for nu in (nus[-1], *inside, nus[0])]
    # ν = ‖w‖²/c + mean slack, and the first term dies away as c grows. A kernel that can separate
    # any points gets rid of the second too.
    lowest = 0.0 if problem.kernel.strictly_positive_definite else found[0].slack.mean()
    return Shares(
        np.array([solution.nu for solution in found]),
        np.array([np.mean((s.slack > 0) & ~s.on_margin) for s in found]),
        np.array([np.mean(solution.alpha > 0) for solution in found]),
        float(lowest),
    )


def for_any_c(problem: Problem) -> Problem:
    """Return the problem as the cache should know it, where its own c plays no part."""
    return replace(problem, c=1.0)
