"""Telling true zeros and true bounds from multipliers that only rounding has moved off them."""

import math

import numpy as np

from ..arrays import Vector
from .dual import Box
from .spaces import Space

# A relative difference above COARSEST is never taken for rounding. A smaller one is, if ignoring
# it moves f by less than UNFELT, and always if it is below the space's `finest`.
COARSEST = 1e-11
UNFELT = 1e-10
TIE = 1e-10  # A point this near the margin, relative to the size of f, may share in α.
ROUNDED_ZERO = 2e-15  # A few units in the last place of the terms that cancelled.


def resolution(size: float, space: Space) -> float:
    """Return the relative change that is mere rounding, for a β of this size."""
    return max(UNFELT / max(size * space.magnitude, UNFELT / COARSEST), space.finest)


def snapped(beta: Vector, lower: Vector, upper: Vector, space: Space) -> Vector:
    """Put on its bound each β that barely misses it."""
    size = float(np.abs(beta).max())
    near = size * resolution(size, space)
    return np.where(beta - lower <= near, lower, np.where(upper - beta <= near, upper, beta))


def tidied(beta: Vector, box: Box, C: float, space: Space) -> Vector:
    """Snap a whole β, and clear the leftovers that Σβ = 0 shows to be rounding error.

    The nearest bounds sum to a multiple of C. So if the free multipliers all miss them in the
    same direction, by less than C together, they cannot truly miss them at all.
    """
    _, lower, upper = box
    beta = snapped(beta, lower, upper, space)
    if math.isfinite(upper[-1]) and math.isfinite(C):
        nearest = np.where(beta + beta < lower + upper, lower, upper)
        misses = beta - nearest
        total = abs(misses.sum())
        if total < C / 2 and total == np.abs(misses).sum():
            return nearest
    return beta
