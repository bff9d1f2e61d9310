"""Parts of a problem, and the rounding that figures must allow for."""

from typing import Any

from numpy.typing import NDArray

from svm_engine import Problem

CANCELLED = 1e-13  # below this share of its terms, a sum is rounding error and has no direction
AT_UPPER_BOUND = 1 - 1e-12  # interpolation leaves a multiplier at c/n within a few roundings of it
ZERO_GUARD = 1e-300  # keeps 0 out of a divisor or a logarithm, and changes no other number


def restricted(problem: Problem, kept: NDArray[Any]) -> Problem:
    """Return the problem on some of its points, each with the upper bound that it had."""
    X, y = problem.X[kept], problem.y[kept]
    weights = None if problem.weights is None else problem.weights[kept]
    return Problem(X, y, problem.C * max(len(y), 1), problem.kernel, problem.bias, weights)
