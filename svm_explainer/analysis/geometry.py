"""The convex hulls of the classes."""

import numpy as np

from svm_engine import Matrix, Problem

DIRECTIONS = 720  # a hull's corner is missed only if it turns by less than half a degree
MOST_HEIGHTS = 150_000  # larger sets get fewer directions, down to one every two degrees
OFF_GRID = 1e-3  # radians; along the grid's own directions, several points tie for the farthest


def hull(points: Matrix) -> Matrix:
    """Return the corners of the convex hull."""
    count = min(max(MOST_HEIGHTS // len(points), DIRECTIONS // 4), DIRECTIONS)
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False) + OFF_GRID
    heights = np.column_stack([np.cos(angles), np.sin(angles)]) @ points.T
    corners = points[heights.argmax(axis=1)]
    return corners[np.append(True, (np.diff(corners, axis=0) != 0).any(axis=1))]


def hull_sets(problem: Problem) -> list[Matrix]:
    """Return the two sets that must be kept apart: the classes, or the y·x and the origin."""
    if problem.bias:
        return [problem.X[problem.y > 0], problem.X[problem.y < 0]]
    return [problem.y[:, None] * problem.X, np.zeros((1, problem.X.shape[1]))]
