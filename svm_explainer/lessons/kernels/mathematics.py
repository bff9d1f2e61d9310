"""Feature maps and Gram matrices."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from svm_engine import Linear, Matrix, Polynomial, Problem, Solution, Vector

# A third coordinate that makes circles, or XOR, separable by a plane.
LIFTS: dict[str, Callable[[Any, Any], Any]] = {
    "radius": lambda x1, x2: x1 * x1 + x2 * x2,
    "product": lambda x1, x2: x1 * x2,
}


def lifted(problem: Problem, lift: str) -> Problem:
    """Return the linear problem on (x₁, x₂, lift(x₁, x₂))."""
    X = np.column_stack([problem.X, LIFTS[lift](*problem.X.T)])
    return replace(problem, X=X, kernel=Linear())


def explicit(problem: Problem) -> Problem:
    """Return the linear problem on the polynomial kernel's own features."""
    assert isinstance(problem.kernel, Polynomial)
    return replace(problem, X=problem.kernel.features(problem.X), kernel=Linear())


def kernel_sum(solution: Solution) -> Vector:
    """Return f = Σ α y K(xᵢ, x) + b at each point, with no use of features."""
    problem, support = solution.problem, solution.support
    beta, blocks = (solution.alpha * problem.y)[support], np.array_split(problem.X, 16)
    sums = [beta @ problem.kernel(problem.X[support], block) for block in blocks]
    return np.concatenate(sums) + solution.b


def multiplications(d: int, degree: int) -> tuple[int, int]:
    """Return what one inner product costs by explicit features, and by the kernel."""
    return Polynomial(degree).feature_count(d), d + degree


def rotated(X: Matrix, degrees: float) -> Matrix:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return X @ np.array([[cos, sin], [-sin, cos]])


def sigmoid(X: Matrix, gamma: float) -> Matrix:
    """Return tanh(γ x·z − 1) for each pair. It is often offered as a kernel, but is none."""
    return np.tanh(gamma * X @ X.T - 1)


def eigenvalues(gram: Matrix) -> Vector:
    """Return the eigenvalues from the largest down, with those at rounding level as 0."""
    values = np.linalg.eigvalsh(gram)[::-1]
    noise = len(gram) * np.finfo(float).eps * np.abs(values).max(initial=0)
    return np.where(np.abs(values) <= noise, 0.0, values)
