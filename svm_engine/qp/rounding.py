"""Telling true zeros and true bounds from multipliers that only rounding has moved off them."""

import math

import numpy as np

from ..arrays import Indices, Vector
from ..compiled import entry, inner
from .dual import Box, free_rows
from .spaces import Space

MAX_ROUNDING = 1e-11  # A larger relative change of β is never taken for rounding.
NEGLIGIBLE_IN_F = 1e-10  # A change of f this small is a thousandth of what the certificate allows.
TIE_TOLERANCE = 1e-10  # A point this near the margin, relative to the size of f, may share in α.


@inner
def rounding_error(size: float, magnitude: float, least: float, most: float) -> float:
    """Return the change that counts as rounding, in a β of this size.

    It is the change that f would not notice, kept between the shares `least` and `most` of β.
    `magnitude` is the size of the kernel's values.
    """
    return max(least * size, min(most * size, NEGLIGIBLE_IN_F / magnitude))


def resolution(size: float, space: Space) -> float:
    """Return the relative change that counts as rounding, in a β of this size."""
    return rounding_error(1.0, size * space.magnitude or 1.0, space.least_rounding, MAX_ROUNDING)


def snapped(beta: Vector, lower: Vector, upper: Vector, space: Space) -> Vector:
    """Put on its bound each β that barely misses it."""
    size = float(np.abs(beta).max())
    near = rounding_error(size, space.magnitude, space.least_rounding, MAX_ROUNDING)
    return np.where(beta - lower <= near, lower, np.where(upper - beta <= near, upper, beta))


@entry
def all_at_bounds(rows: Indices, unit: Vector, beta: Vector, C: float) -> bool:
    """Say whether Σβ = 0 proves that these rows are at their bounds, as all the others are.

    The nearest bounds sum to a multiple of C. So if these multipliers all miss them in the same
    direction, by less than C/2 together, they cannot truly miss them at all.
    """
    total, direction = 0.0, 0.0
    for k in range(len(rows)):
        i = rows[k]
        if unit[i] == 0:  # The anchor has no bounds.
            return False
        share = beta[i] / (unit[i] * C)
        own_direction = unit[i] if share < 0.5 else -unit[i]
        if own_direction * direction < 0:
            return False
        total, direction = total + min(share, 1 - share) * abs(unit[i]), own_direction
    return total < 0.5


def tidied(beta: Vector, box: Box, unit: Vector, C: float, space: Space) -> Vector:
    """Snap a whole β to its bounds, wherever only rounding keeps it off them."""
    _, lower, upper = box
    beta = snapped(beta, lower, upper, space)
    if math.isfinite(C) and all_at_bounds(free_rows(box, beta), unit, beta, C):
        return np.where(beta + beta < lower + upper, lower, upper)
    return beta
