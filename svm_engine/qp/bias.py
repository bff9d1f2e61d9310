"""The optimal bias, given optimal multipliers. Solves and paths both find it here.

The solvers work with an *offset*, which is b in the shifted coordinates of `embedding.py`. In all
functions f is without that offset, and `unit` is a row's β at its bound, divided by C.
"""

import math
from typing import Any

from ..arrays import Vector
from ..compiled import entry, inner
from ..primitives import count, each, largest, smallest, total, where

ZERO_WIDTH = 1e-12  # An interval of b this narrow is one value, which rounding has split.


@entry
def offset_interval(
    target: Vector, unit: Vector, beta: Vector, f: Vector, C: float
) -> tuple[float, float]:
    """Return the ends of the interval of optimal offsets. A free multiplier makes them equal."""
    offsets, free = 0.0, 0
    for i in each(len(target)):
        is_free = (beta[i] != 0) & (abs(beta[i]) < abs(unit[i]) * C)
        offsets += total(where(is_free, target[i] - f[i], 0.0))
        free += count(is_free)
    if free:
        return float(offsets / free), float(offsets / free)
    low, high = -math.inf, math.inf
    for i in each(len(target)):
        from_below = limits_from_below(unit[i], beta[i], C)
        low = max(low, largest(where(from_below, target[i] - f[i], -math.inf)))
        high = min(high, smallest(where(from_below, math.inf, target[i] - f[i])))
    if high - low <= ZERO_WIDTH:
        low = high = (low + high) / 2
    return float(low), float(high)


@inner
def limits_from_below(unit: Any, beta: Any, C: float) -> Any:
    """Say whether a β is at the lower end of its box, so that f must reach its row's target."""
    return 2 * beta < C * unit
