"""Telling true zeros and true bounds from multipliers that only rounding has moved off them."""

import math

import numpy as np

from .arrays import Vector
from .dual import Box

# Relative differences below FINEST are always rounding, and those above COARSEST never. In
# between they count as rounding if ignoring them moves f by less than UNFELT.
FINEST, COARSEST = 1e-14, 1e-11
UNFELT = 1e-10
ROUNDED_ZERO = 2e-15  # A few units in the last place of the terms that cancelled.


def resolution(size: float, magnitude: float) -> float:
    """Return the relative change that is mere rounding, for a β and a kernel of these sizes."""
    return max(UNFELT / max(size * magnitude, UNFELT / COARSEST), FINEST)


def snapped(beta: Vector, lower: Vector, upper: Vector, magnitude: float) -> Vector:
    """Put on its bound each β that barely misses it. `magnitude` is the kernel's size."""
    size = float(np.abs(beta).max())
    near = size * resolution(size, magnitude)
    return np.where(beta - lower <= near, lower, np.where(upper - beta <= near, upper, beta))


def tidied(beta: Vector, box: Box, C: float, magnitude: float) -> Vector:
    """Snap a whole β, and clear the leftovers that Σβ = 0 shows to be rounding error.

    The nearest bounds sum to a multiple of C. So if the free multipliers all miss them in the
    same direction, by less than C together, they cannot truly miss them at all.
    """
    _, lower, upper = box
    beta = snapped(beta, lower, upper, magnitude)
    if math.isfinite(upper[-1]) and math.isfinite(C):
        nearest = np.where(beta + beta < lower + upper, lower, upper)
        misses = beta - nearest
        total = abs(misses.sum())
        if total < C / 2 and total == np.abs(misses).sum():
            return nearest
    return beta
