"""Both objectives of an iterate, cheap enough to be taken at every step of a traced run."""

import math

from ..arrays import Vector
from ..compiled import entry, summing
from ..objectives import dual_from_total, hard_primal_value, primal_from_total
from ..primitives import dot, each, larger, smallest, total, where

PRIMAL, OFFSET = range(2)  # The first two columns in the log of any traced run.


@entry
def objectives(
    target: Vector, unit: Vector, beta: Vector, f: Vector, offset: float, C: float
) -> tuple[float, float]:
    """Return the primal and the dual value on a `Dual`'s rows, given f = Kβ."""
    norm_squared = max(dot(beta, f), 0.0)
    dual = dual_from_total(norm_squared, dot(target, beta))
    if math.isinf(C):
        least = math.inf
        for i in each(len(f)):
            reached = where(unit[i] != 0, (f[i] + offset) / target[i], math.inf)
            least = min(least, smallest(reached))
        return hard_primal_value(norm_squared, least), dual
    return primal_from_total(norm_squared, _total_loss(target, unit, f, offset), C), dual


@summing
def _total_loss(target: Vector, unit: Vector, f: Vector, offset: float) -> float:
    loss = 0.0
    for i in each(len(f)):
        loss += total(larger(unit[i] * (target[i] - (f[i] + offset)), 0.0))
    return loss
