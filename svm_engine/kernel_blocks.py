"""Many kernel values at once. With many features they are a matrix product, which BLAS does fast.

A squared distance is then ‖x‖² − 2 x·z + ‖z‖², which loses its digits where x and z are close.
Those few are worked out again from their differences.
"""

import math
from collections.abc import Iterator

import numpy as np

from .arrays import Indices, Matrix, Vector
from .checkpoints import checkpoint, steps_per_piece
from .kernel_rows import GAUSSIAN, Formula, add_rows, apply_formula, fill_matrix, sum_rows

# These two set only the speed. With fewer features or points, plain rows are quicker.
MANY_FEATURES, MANY_POINTS = 12, 16
STRIP_VALUES = 1 << 18  # Kernel values at a time: enough for BLAS, and few enough for a cache.
HALF_STRIP_ROWS = 256  # The same for half a matrix, whose mirror image is slow to write if thin.
COLUMNS_AT_ONCE = 256  # Under a narrow kernel, these share one run of neighbours.
NEGLIGIBLE_EXPONENT = 42.0  # exp(−42) is a four-hundredth of the last bit of K(x, x).
CLOSE = 0.125  # A squared distance below this share of ‖x‖² has lost more than four bits.
MOST_CLOSE = 0.1  # If more of a strip are close, it is quicker to work all of it out again.


def _by_products(points: Matrix) -> bool:
    return points.shape[1] >= MANY_FEATURES and len(points) >= MANY_POINTS


def kernel_matrix(formula: Formula, points: Matrix, columns: Matrix) -> Matrix:
    """Return the formula between each row of `points` and each column of `columns`."""
    matrix = np.empty((len(points), columns.shape[1]))
    if _by_products(points):
        for rows, strip in _strips(formula, points, columns):
            matrix[rows] = strip
    else:
        fill_matrix(formula, points, columns, matrix)
    return matrix


def fill_symmetric(formula: Formula, points: Matrix, columns: Matrix, matrix: Matrix) -> None:
    """Fill in the formula among these points, working out only one half of it."""
    for rows, strip in _strips(formula, points, columns, upper_half=True):
        matrix[rows.start :, rows] = strip.T
        matrix[rows, rows.start :] = strip


def kernel_sum(formula: Formula, points: Matrix, beta: Vector, columns: Matrix) -> Vector:
    """Return beta @ kernel_matrix(formula, points, columns), without storing the matrix."""
    f = np.zeros(columns.shape[1])
    work, piece = np.zeros((2, len(f))), steps_per_piece(1 + columns.size)
    if _by_products(points):
        for rows, strip in _strips(formula, points, columns):
            add_rows(strip, beta[rows], f, work[1])
        return f
    for first in range(0, len(points), piece):
        checkpoint()
        rows = slice(first, first + piece)
        sum_rows(formula, points[rows], beta[rows], columns, f, work)
    return f


def neighbours(formula: Formula, points: Matrix) -> Indices:
    """Return, for each point, the start and the end of the run of points that it has an effect on.

    A narrow Gaussian reaches only a short way along the first coordinate, by which a solver's
    points are sorted. Otherwise the run is all of them.
    """
    along, runs = points[:, 0], np.empty((len(points), 2), np.intp)
    runs[:] = 0, len(points)
    if formula.kind == GAUSSIAN and len(points) > COLUMNS_AT_ONCE and _is_sorted(along):
        reach = math.sqrt(NEGLIGIBLE_EXPONENT / formula.gamma)
        runs[:, 0] = along.searchsorted(along - reach)
        runs[:, 1] = along.searchsorted(along + reach, side="right")
    return runs


def _is_sorted(values: Vector) -> bool:
    return not np.count_nonzero(values[1:] < values[:-1])


def sum_among(formula: Formula, points: Matrix, beta: Vector) -> Vector:
    """Return Σ βⱼ K(pointsⱼ, x) at each of the points themselves."""
    runs, used = neighbours(formula, points), beta.nonzero()[0]
    is_narrow = len(points) > COLUMNS_AT_ONCE and runs[0, 1] < len(points) // 2
    if not is_narrow:
        return kernel_sum(formula, points[used], beta[used], points.T.copy())
    f = np.empty(len(points))
    for first in range(0, len(points), COLUMNS_AT_ONCE):
        block = slice(first, first + COLUMNS_AT_ONCE)
        near = used[slice(*used.searchsorted([runs[first, 0], runs[block][-1, 1]]))]
        f[block] = kernel_sum(formula, points[near], beta[near], points[block].T.copy())
    return f


def _strips(
    formula: Formula, points: Matrix, columns: Matrix, upper_half: bool = False
) -> Iterator[tuple[slice, Matrix]]:
    """Yield the kernel's values for a few of the points at a time."""
    gaussian = formula.kind == GAUSSIAN
    left, right = _distance_factors(points, columns) if gaussian else (points, columns)
    height = max(STRIP_VALUES // (1 + columns.shape[1]), MANY_POINTS)
    height = HALF_STRIP_ROWS if upper_half else height
    for first in range(0, len(points), height):
        checkpoint()
        rows, start = slice(first, min(first + height, len(points))), first * upper_half
        strip = left[rows] @ right[:, start:]
        if gaussian:
            close = np.flatnonzero(strip < CLOSE * left[rows, -2:-1])
            if len(close) > MOST_CLOSE * strip.size:
                fill_matrix(formula, points[rows], np.array(columns[:, start:]), strip)
                yield rows, strip
                continue
            i, j = np.divmod(close, strip.shape[1])
            differences = points[first + i] - columns.T[start + j]
            strip[i, j] = np.einsum("ij,ij->i", differences, differences)
        apply_formula(formula, strip.reshape(-1))
        yield rows, strip


def _distance_factors(points: Matrix, columns: Matrix) -> tuple[Matrix, Matrix]:
    """Return the rows (−2x, ‖x‖², 1) and the columns (z, 1, ‖z‖²), about the points' mean."""
    d, centre = points.shape[1], points.mean(axis=0)
    left, right = np.ones((len(points), d + 2)), np.ones((d + 2, columns.shape[1]))
    x = np.subtract(points, centre, out=left[:, :d])
    z = np.subtract(columns, centre[:, None], out=right[:d])
    left[:, d], right[d + 1] = np.einsum("ij,ij->i", x, x), np.einsum("ij,ij->j", z, z)
    x *= -2
    return left, right
