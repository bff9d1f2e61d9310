"""The optimal bias, given optimal multipliers. Solves and paths both find it here.

The solvers work with an *offset*, which is b in the shifted coordinates of `embedding.py`. In all
functions f is without that offset, and `unit` is a row's β at its bound, divided by C.
"""

import math

from ..arrays import Vector
from ..compiled import entry, inner
from ..primitives import count, each, largest, smallest, total, where

ZERO_WIDTH = 1e-12  # An interval of b this narrow is one value, which rounding has split.


@entry
def offset_interval(
    y: Vector, unit: Vector, beta: Vector, f: Vector, C: float
) -> tuple[float, float]:
    """Return the ends of the interval of optimal offsets. A free multiplier makes them equal."""
    offsets, free = 0.0, 0
    for i in each(len(y)):
        is_free = (beta[i] != 0) & (abs(beta[i]) < abs(unit[i]) * C)
        offsets, free = offsets + total(where(is_free, y[i] - f[i], 0.0)), free + count(is_free)
    if free:
        return float(offsets / free), float(offsets / free)
    positive = limiting_values(y, unit, beta, f, C, 1.0)
    negative = limiting_values(y, unit, beta, f, C, -1.0)
    low, high = max(1 - positive[0], -1 - negative[0]), min(1 - positive[1], -1 - negative[1])
    if high - low <= ZERO_WIDTH:
        low = high = (low + high) / 2
    return float(low), float(high)


@inner
def limiting_values(
    y: Vector, unit: Vector, beta: Vector, f: Vector, C: float, label: float
) -> tuple[float, float]:
    """With no multiplier free, return the f that limit b from below and above in one class."""
    least, most = math.inf, -math.inf
    for i in each(len(y)):
        in_class, from_below = y[i] == label, (2 * beta[i] / unit[i] < C) == (label > 0)
        least = min(least, smallest(where(in_class & from_below, f[i], math.inf)))
        most = max(most, largest(where(in_class & ~from_below, f[i], -math.inf)))
    return least, most
