"""The convex hulls of the classes."""

import numpy as np

from svm_engine import Matrix, Problem

DIRECTIONS = 720  # a hull's corner is missed only if it turns by less than half a degree
MOST_HEIGHTS = 150_000  # larger sets get fewer directions, down to one every two degrees
OFF_GRID = 1e-3  # radians; along the grid's own directions, several points tie for the farthest


def hull(points: Matrix, cap: float = 1.0) -> Matrix:
    """Return the corners of the set of mixtures of `points` in which no weight passes `cap`.

    With cap ≥ 1 that is the convex hull. A smaller cap shrinks it towards the mean.
    """
    # A large set's shrunken hull is round, and so needs fewer directions than its sharp one.
    fewer = 1 if cap >= 1 else 2
    affordable, least = MOST_HEIGHTS // len(points) // fewer, DIRECTIONS // 4 // fewer
    count = min(max(affordable, least), DIRECTIONS)
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False) + OFF_GRID
    heights = np.column_stack([np.cos(angles), np.sin(angles)]) @ points.T
    if cap >= 1:
        corners = points[heights.argmax(axis=1)]
    else:
        # The mixture that reaches farthest in a direction fills up the farthest points first.
        filled = min(int(1 / cap), len(points) - 1)
        order = np.argpartition(-heights, filled, axis=1)
        full = np.sort(order[:, :filled])  # so that the same points give the very same sum
        corners = cap * points.T[:, full].sum(axis=2).T
        corners += (1 - filled * cap) * points[order[:, filled]]
    return corners[np.append(True, (np.diff(corners, axis=0) != 0).any(axis=1))]


def hull_sets(problem: Problem) -> list[Matrix]:
    """Return the two sets that must be kept apart: the classes, or the y·x and the origin."""
    if problem.bias:
        return [problem.X[problem.y > 0], problem.X[problem.y < 0]]
    return [problem.y[:, None] * problem.X, np.zeros((1, problem.X.shape[1]))]
