"""Parts of a problem, and the rounding that figures must allow for."""

from typing import Any

from numpy.typing import NDArray

from svm_engine import Problem

CANCELLED = 1e-13  # below this share of its terms, a sum is rounding error and has no direction
AT_CEILING = 1 - 1e-12  # interpolation leaves a multiplier at c/n within a few roundings of it


def restricted(problem: Problem, kept: NDArray[Any]) -> Problem:
    """Return the problem on some of its points, with the same ceiling C = c/n."""
    X, y = problem.X[kept], problem.y[kept]
    return Problem(X, y, problem.C * max(len(y), 1), problem.kernel, problem.bias)
