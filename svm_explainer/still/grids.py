"""f on a grid by the engine's kernels, and the outlines of its regions by contourpy."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from contourpy import contour_generator

from svm_engine import KERNELS, Matrix, Vector

OVERHANG = 0.02  # of the window on each side, so that outlines close out of sight
BLOCK_ENTRIES = 1_000_000  # of the kernel matrix at a time


class Grid(NamedTuple):
    xs: Vector
    ys: Vector
    values: Vector  # row after row


def _terms(kernel: dict[str, Any], places: Matrix, points: Matrix) -> Matrix:
    """Return each term of f at each place. `LocalMonomials` has powers in place of points."""
    if kernel["name"] == "monomial":
        local = (places - [kernel["x1"], kernel["x2"]]) / [kernel["r1"], kernel["r2"]]
        return np.prod(local[:, None] ** points, axis=2)
    parameters = {name: value for name, value in kernel.items() if name != "name"}
    return KERNELS[kernel["name"]](**parameters).gram(places, points)


def decision_at(
    kernel: dict[str, Any], x1: Vector, x2: Vector, beta: Vector, b: float, z1: Vector, z2: Vector
) -> Vector:
    """Return f = Σ β K(x, z) + b at the places (z1, z2)."""
    used = np.abs(beta) > 0
    points, weights = np.column_stack([x1, x2])[used].astype(float), np.asarray(beta)[used]
    places = np.column_stack([z1, z2]).astype(float)
    blocks = np.array_split(places, 1 + len(places) * len(points) // BLOCK_ENTRIES)
    return np.concatenate([_terms(kernel, block, points) @ weights for block in blocks]) + b


def _nodes(low: float, high: float, cells: int) -> Vector:
    return low + (high - low) * np.linspace(-OVERHANG, 1 + OVERHANG, cells + 1)


def decision_grid(
    kernel: dict[str, Any],
    x1: Vector,
    x2: Vector,
    beta: Vector,
    b: float,
    window: Sequence[float],
    cells: int,
) -> Grid:
    """Return f on a grid of about so many square cells."""
    left, right, bottom, top = window
    across = math.ceil(math.sqrt(cells * (right - left) / (top - bottom)))
    xs, ys = _nodes(left, right, across), _nodes(bottom, top, math.ceil(cells / across))
    z1, z2 = np.meshgrid(xs, ys)
    return Grid(xs, ys, decision_at(kernel, x1, x2, beta, b, z1.ravel(), z2.ravel()))


def region(grid: Grid, low: float, high: float) -> Matrix:
    """Return x and y of the loops around {low ≤ f < high}, with NaN after each loop."""
    if not low < high:
        return np.empty((2, 0))
    # contourpy leaves out the lower level and takes in the upper, so it is given −f.
    heights = -np.asarray(grid.values, dtype=float).reshape(len(grid.ys), len(grid.xs))
    generator = contour_generator(grid.xs, grid.ys, heights, fill_type="ChunkCombinedOffset")
    filled: Any = generator.filled(-high, -low)
    [corners], [starts] = filled
    if corners is None:
        return np.empty((2, 0))
    return np.insert(corners, starts[1:].astype(int), math.nan, axis=0).T
