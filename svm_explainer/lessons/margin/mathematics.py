"""The margin as geometry: the feasible weights in a plane, and the gap between two hulls."""

import numpy as np

from svm_engine import Matrix, Problem, Vector
from svm_explainer.analysis.geometry import DIRECTIONS, OFF_GRID
from svm_explainer.live import Live, Value, Values, take

TABLE_ENTRIES = 20_000  # a large set's shrunken hull is round, so it can do with fewer directions
FEWEST_DIRECTIONS = 90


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


def shortest_connection(problem: Problem, alpha: Values, C: Value) -> tuple[Values, Values, Value]:
    """Return the nearest points of the two hulls, and the cap on weights that defines those.

    The multipliers, scaled to sum to 1 in each hull, are the weights of these two mixtures.
    """
    if not problem.bias:
        nearest = (alpha * problem.y) @ problem.X / np.sum(alpha)
        return nearest, 0 * nearest, np.minimum(C / np.sum(alpha), 1.0)
    total = np.sum(alpha) / 2
    positive, negative = ((alpha * (problem.y == label)) @ problem.X / total for label in (1, -1))
    return positive, negative, np.minimum(C / total, 1.0)


def _sums_of_farthest(points: Matrix) -> list[Matrix]:
    """Return x and y of the sum of the k farthest points: a row for each k from 0, and a column
    for each direction, once round and back to the first."""
    count = int(np.clip(TABLE_ENTRIES // len(points), FEWEST_DIRECTIONS, DIRECTIONS))
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False) + OFF_GRID
    orders = np.argsort(-np.column_stack([np.cos(angles), np.sin(angles)]) @ points.T, axis=1)
    orders = orders[np.append(True, np.diff(orders, axis=0).any(axis=1))]
    orders = np.vstack([orders, orders[0]])
    return [np.pad(axis[orders].cumsum(axis=1).T, ((1, 0), (0, 0))) for axis in points.T]


def shrunken_hull(points: Matrix, cap: Value) -> list[Values]:
    """Return x and y of the outline of the mixtures of `points` in which no weight passes `cap`.

    The mixture that reaches farthest in a direction fills up the farthest points first.
    """
    needed = np.clip(1 / cap, 1, len(points))  # points, of which the last is only partly filled
    filled = np.minimum(np.floor(needed), len(points) - 1)
    outline = []
    for sums in _sums_of_farthest(points):
        rows = (filled, filled + 1)
        full, more = (take(sums, k) if isinstance(k, Live) else sums[int(k)] for k in rows)
        outline.append((full + (needed - filled) * (more - full)) / needed)
    return outline
