"""The proof that an answer is optimal, worked out from the answer alone.

By weak duality no dual value exceeds any primal value. So if α is feasible and the two values
meet, both sides are optimal, whichever solver found them.
"""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Vector
from .objectives import dual_value, hard_primal_value, primal_value
from .problem import Problem

GAP_TOLERANCE = 1e-9  # Relative. Far below what a picture shows, and well above rounding.
MARGIN_TOLERANCE = 1e-7  # On y·f. A kernel sum with α near 1e7 cannot be evaluated more finely.


@dataclass(frozen=True)
class Certificate:
    """The duality gap, and the residual of each KKT condition."""

    primal: float
    dual: float
    box: float  # How far any α lies outside [0, C].
    balance: float  # |Σ α y| / Σ α, or 0 without bias.
    stationarity: float  # ½‖w − Σ α y φ(x)‖², relative to the dual value.
    complementarity: float  # The most by which a margin y·f is on the wrong side of 1 for its α.

    @property
    def gap(self) -> float:
        return abs(self.primal - self.dual)

    @property
    def relative_gap(self) -> float:
        if not self.gap < math.inf:
            return math.inf
        return self.gap and self.gap / max(abs(self.primal), abs(self.dual))

    @property
    def holds(self) -> bool:
        relative = (self.relative_gap, self.balance, self.stationarity)
        return (
            self.box == 0
            and all(residual <= GAP_TOLERANCE for residual in relative)
            and self.complementarity <= MARGIN_TOLERANCE
        )


NO_CERTIFICATE = Certificate(math.inf, 0.0, 0.0, 0.0, 0.0, math.inf)


def certify(
    problem: Problem, alpha: Vector, margins: Vector, norms: tuple[float, float, float]
) -> Certificate:
    """Check α against the margins of (w, b). `norms`: ‖w‖², ‖Σ α y φ‖², ‖their difference‖²."""
    primal_norm, dual_norm, difference = norms
    if problem.n == 0:
        return Certificate(0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    if problem.hard:
        primal = hard_primal_value(primal_norm, float(margins.min()))
    else:
        primal = float(primal_value(primal_norm, margins, problem.C))
    dual = float(dual_value(dual_norm, alpha))
    total = float(alpha.sum())
    too_low = 1 - np.where(alpha < problem.C, margins, 1.0).min()
    too_high = np.where(alpha > 0, margins, 1.0).max() - 1
    return Certificate(
        primal,
        dual,
        box=float(max(0.0, -alpha.min(), alpha.max() - problem.C)),
        balance=abs(float(alpha @ problem.y)) / total if problem.bias and total else 0.0,
        stationarity=difference / 2 / abs(dual) if dual else difference,
        complementarity=float(max(too_low, too_high, 0.0)),
    )
