"""The margin as geometry: the feasible weights in a plane, and the gap between two hulls."""

import numpy as np

from svm_engine import Matrix, Problem, Solution, Vector


def half_planes(problem: Problem, b: float) -> tuple[Matrix, Vector]:
    """Return (A, r) such that point i is clear of the margin exactly when Aᵢ·w ≥ rᵢ."""
    return problem.y[:, None] * problem.X, 1 - problem.y * b


def _cut(polygon: Matrix, surplus: Vector) -> Matrix:
    """Keep the part of a convex polygon where an affine function, given at its corners, is ≥ 0."""
    corners = []
    for k in range(len(polygon)):
        if (surplus[k - 1] >= 0) != (surplus[k] >= 0):
            share = surplus[k - 1] / (surplus[k - 1] - surplus[k])
            corners.append(polygon[k - 1] + share * (polygon[k] - polygon[k - 1]))
        if surplus[k] >= 0:
            corners.append(polygon[k])
    return np.reshape(corners, (-1, 2))


def feasible_weights(problem: Problem, b: float, limit: float) -> Matrix:
    """Return the corners of {w : every y(x·w + b) ≥ 1}, within |w₁|, |w₂| ≤ limit."""
    normals, levels = half_planes(problem, b)
    polygon = limit * np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
    unused = np.ones(problem.n, dtype=bool)
    # Cutting by the most violated constraint first leaves most of the others nothing to cut.
    while len(polygon) and unused.any():
        surplus = polygon @ normals.T - levels
        least = np.where(unused, surplus.min(axis=0), np.inf)
        if least.min() >= 0:
            break
        unused[least.argmin()] = False
        polygon = _cut(polygon, surplus[:, least.argmin()])
    return polygon


def shortest_connection(solution: Solution) -> tuple[Vector, Vector, float]:
    """Return the nearest points of the two hulls, and the cap on weights that defines those.

    The multipliers, scaled to sum to 1 in each hull, are the weights of these two mixtures.
    """
    problem, alpha = solution.problem, solution.alpha
    if not problem.bias:
        nearest = (alpha * problem.y) @ problem.X / alpha.sum()
        return nearest, 0 * nearest, min(problem.C / alpha.sum(), 1.0)
    total = alpha.sum() / 2
    positive, negative = ((alpha * (problem.y == label)) @ problem.X / total for label in (1, -1))
    return positive, negative, min(problem.C / total, 1.0)
