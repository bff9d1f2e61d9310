"""Both objectives of an iterate, cheap enough to be taken at every step of a traced run."""

import math

from ..arrays import Vector
from ..compiled import dot, entry


@entry
def objectives(y: Vector, beta: Vector, f: Vector, offset: float, C: float) -> tuple[float, float]:
    """Return the primal and the dual value, given f = Kβ. A row with y = 0 is the anchor.

    For a hard margin the primal is that of w rescaled to a least margin of 1, if w separates.
    """
    half_norm = max(dot(beta, f), 0.0) / 2
    dual = dot(y, beta) - half_norm
    if math.isinf(C):
        least = math.inf
        for i in range(len(y)):
            least = min(least, y[i] * (f[i] + offset) if y[i] else math.inf)
        return (half_norm / (least * least) if least > 0 else math.inf), dual
    loss = 0.0
    for i in range(len(y)):
        loss += max(y[i] * (y[i] - f[i] - offset), 0.0)
    return half_norm + C * loss, dual
