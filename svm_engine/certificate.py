"""The proof that an answer is optimal, worked out from the answer alone.

By weak duality no dual value exceeds any primal value. So if α is feasible and the two values
meet, both sides are optimal, whichever solver found them.
"""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Vector
from .objectives import dual_from_total, hard_primal_value, primal_from_total
from .problem import Problem

GAP_TOLERANCE = 1e-9  # Relative. Far below what a picture shows, and well above rounding.
MARGIN_TOLERANCE = 1e-7  # On y·f. A kernel sum with α near 1e7 cannot be evaluated more finely.


@dataclass(frozen=True)
class Certificate:
    """The duality gap, and the residual of each KKT condition."""

    primal: float
    dual: float
    box: float  # How far any α lies outside its box.
    balance: float  # |Σ α y| / Σ α, or 0 without bias.
    stationarity: float  # ½‖w − Σ α y φ(x)‖², relative to the dual value.
    complementarity: float  # The most by which a margin is on the wrong side for its α.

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
    given, bounds = problem.constraints, problem.bounds
    if not np.count_nonzero(bounds):
        return Certificate(0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    shortfall, may_rise = given.required - margins, alpha < bounds
    if problem.hard:
        primal = hard_primal_value(primal_norm, float(margins[bounds > 0].min()))
    else:
        slack = shortfall * (shortfall > given.rounding * may_rise)
        primal = float(primal_from_total(primal_norm, given.weights.dot(slack), problem.C))
    dual = dual_from_total(dual_norm, given.linear_term(alpha))
    total = float(alpha.sum())
    wrong_side = np.maximum(shortfall * may_rise, -shortfall * (alpha > 0)).max(initial=0.0)
    return Certificate(
        primal,
        dual,
        box=float(np.maximum(-alpha, alpha - bounds).max(initial=0.0)) + 0.0,
        balance=abs(float(alpha @ given.signs)) / total if problem.bias and total else 0.0,
        stationarity=difference / 2 / abs(dual) if dual else difference,
        complementarity=float(wrong_side) / given.scale,
    )
