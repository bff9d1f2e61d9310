"""The optimal bias, given optimal multipliers. Solves and paths both find it here.

The solvers work with an *offset*, which is b in the shifted coordinates of `embedding.py`. In all
functions f is without that offset, and `unit` is a row's β at its bound, divided by C.
"""

import math

from ..arrays import Vector
from ..compiled import entry, inner

ZERO_WIDTH = 1e-12  # An interval of b this narrow is one value, which rounding has split.


@entry
def offset_interval(
    y: Vector, unit: Vector, beta: Vector, f: Vector, C: float
) -> tuple[float, float]:
    """Return the ends of the interval of optimal offsets. A free multiplier makes them equal."""
    total, free = 0.0, 0
    for i in range(len(y)):
        if beta[i] != 0 and abs(beta[i]) < abs(unit[i]) * C:
            total, free = total + (y[i] - f[i]), free + 1
    if free:
        return float(total / free), float(total / free)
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
    for i in range(len(y)):
        if y[i] == label:
            at_zero = 2 * beta[i] / unit[i] < C
            if at_zero == (label > 0):
                least = min(least, f[i])
            else:
                most = max(most, f[i])
    return least, most
