"""Both objectives of an iterate, cheap enough to be taken at every step of a traced run."""

import math

from ..arrays import Vector
from ..compiled import entry, summing
from ..objectives import dual_from_total, hard_primal_value, hinge, primal_from_total
from ..primitives import dot, each, smallest, total, where

PRIMAL, OFFSET = range(2)  # The first two columns in the log of any traced run.


@entry
def objectives(y: Vector, beta: Vector, f: Vector, offset: float, C: float) -> tuple[float, float]:
    """Return the primal and the dual value, given f = Kβ. A row with y = 0 is the anchor."""
    norm_squared = max(dot(beta, f), 0.0)
    dual = dual_from_total(norm_squared, dot(y, beta))
    if math.isinf(C):
        least = math.inf
        for i in each(len(y)):
            least = min(least, smallest(where(y[i] != 0, y[i] * (f[i] + offset), math.inf)))
        return hard_primal_value(norm_squared, least), dual
    return primal_from_total(norm_squared, _total_loss(y, f, offset), C), dual


@summing
def _total_loss(y: Vector, f: Vector, offset: float) -> float:
    loss = 0.0
    for i in each(len(y)):
        loss += total(abs(y[i]) * hinge(y[i] * (f[i] + offset)))
    return loss
