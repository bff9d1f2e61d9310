"""Telling true zeros and true bounds from multipliers that only rounding has moved off them."""

import math
from typing import Any

import numpy as np

from ..arrays import Indices, Vector
from ..compiled import entry, inner, summing
from ..primitives import each, largest_size, smaller, total, where
from .dual import Box, free_rows
from .spaces import Space

MAX_ROUNDING = 1e-11  # A larger relative change of β is never taken for rounding.
NEGLIGIBLE_IN_F = 1e-10  # A change of f this small is a thousandth of what the certificate allows.
BALANCED = 1e-13  # Weights that cancel to this share of their sum were meant to cancel.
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
    beta = beta.copy()
    _snap(beta, lower, upper, space.magnitude, space.least_rounding)
    return beta


@entry
def _snap(beta: Vector, lower: Vector, upper: Vector, magnitude: float, least: float) -> None:
    near = rounding_error(largest_size(beta), magnitude, least, MAX_ROUNDING)
    for i in each(len(beta)):
        beta[i] = onto_bound(beta[i], lower[i], upper[i], near)


@inner
def onto_bound(beta: Any, lower: Any, upper: Any, near: float) -> Any:
    """Return the nearer bound if β is past it or this near to it, and otherwise β."""
    above, below = beta - lower, upper - beta
    return where(smaller(above, below) <= near, where(above <= below, lower, upper), beta)


@entry
def all_at_bounds(rows: Indices, unit: Vector, beta: Vector, C: float) -> bool:
    """Say whether Σβ = 0 proves that these rows are at their bounds, as all the others are.

    If these multipliers all miss their nearest bounds in the same direction, and those bounds
    already sum to zero, then they cannot truly miss them at all.
    """
    missed, direction, lightest = 0.0, 0.0, math.inf
    for k in range(len(rows)):
        i = rows[k]
        if unit[i] == 0:  # The anchor has no bounds.
            return False
        share = beta[i] / (unit[i] * C)
        own_direction = math.copysign(1.0, unit[i] * (0.5 - share))
        if own_direction * direction < 0:
            return False
        missed, direction = missed + min(share, 1 - share) * abs(unit[i]), own_direction
        lightest = min(lightest, abs(unit[i]))
    return missed < lightest / 2 and _nearest_bounds_cancel(unit, beta, C)


@summing
def _nearest_bounds_cancel(unit: Vector, beta: Vector, C: float) -> bool:
    excess, mass = 0.0, 0.0
    for i in each(len(beta)):
        nearest = where(2 * abs(beta[i]) > C * abs(unit[i]), unit[i], 0.0)
        excess, mass = excess + total(nearest), mass + total(abs(nearest))
    return abs(excess) <= BALANCED * mass


def tidied(beta: Vector, box: Box, unit: Vector, C: float, space: Space) -> Vector:
    """Snap a whole β to its bounds, wherever only rounding keeps it off them."""
    _, lower, upper = box
    beta = snapped(beta, lower, upper, space)
    if math.isfinite(C) and all_at_bounds(free_rows(box, beta), unit, beta, C):
        return np.where(beta + beta < lower + upper, lower, upper)
    return beta
