"""Array types, and the one check that turns user input into a table of points."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Indices = NDArray[np.integer]
Mask = NDArray[np.bool_]

EPSILON = float(np.finfo(np.float64).eps)
ROUNDED_ZERO = 2e-15  # A few units in the last place of the terms that cancelled.


def as_numbers(values: ArrayLike, name: str) -> NDArray[np.float64]:
    """Return a float64 copy, or raise a ValueError that says what is wrong with `name`."""
    try:
        array = np.asarray(values)
        if array.dtype.kind == "c":
            raise TypeError("they are complex")
        numbers = array.astype(np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be a regular array of real numbers: {error}") from error
    if not np.isfinite(numbers).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(numbers)))[0, 0]
        raise ValueError(f"{name} contains NaN or infinity, first in row {row}")
    return numbers


def as_points(values: ArrayLike, name: str, dimension: int | None = None) -> Matrix:
    """Return a finite float64 table with one point in each row."""
    points = as_numbers(values, name)
    if points.ndim != 2 or points.shape[1] == 0:
        raise ValueError(f"{name} must have shape (n, d) with d ≥ 1, not {points.shape}")
    if dimension is not None and points.shape[1] != dimension:
        raise ValueError(f"{name} must have {dimension} columns, not {points.shape[1]}")
    return points


def squared_extent(points: Matrix) -> float:
    """Return the squared diagonal of the points' bounding box."""
    columns = np.ascontiguousarray(points.T)
    sides = columns.max(axis=1) - columns.min(axis=1)
    return float(sides @ sides)
