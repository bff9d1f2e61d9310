"""The Karush–Kuhn–Tucker (KKT) conditions, which hold at the optimum and nowhere else.

With w = Σ αᵢ yᵢ xᵢ and a feasible α, what remains is complementary slackness:

    αᵢ = 0        ⟹  yᵢ f(xᵢ) ≥ 1     the point is on or outside the margin
    0 < αᵢ < C    ⟹  yᵢ f(xᵢ) = 1     it is exactly on the margin
    αᵢ = C        ⟹  yᵢ f(xᵢ) ≤ 1     it is on the margin, inside it, or misclassified
"""

import numpy as np

from ..arrays import Matrix, Vector
from .dual import decision_values


def kkt_violations(
    alpha: Vector, b: float, K: Matrix, y: Vector, C: float, bias: bool = True
) -> dict[str, float]:
    """Return by how much each condition fails. All are 0 at the optimum."""
    m = y * decision_values(alpha, b, K, y)
    return {
        "0 ≤ α ≤ C": max(0.0, -alpha.min(), alpha.max() - C),
        "Σ α y = 0": abs(float(alpha @ y)) if bias else 0.0,
        "α < C ⟹ y·f ≥ 1": (1 - m)[alpha < C].max(initial=0.0),
        "α > 0 ⟹ y·f ≤ 1": (m - 1)[alpha > 0].max(initial=0.0),
    }


def optimal_bias(alpha: Vector, K: Matrix, y: Vector, C: float) -> float:
    """Return b for an optimal α, when both classes have points.

    A point j with 0 < αⱼ < C is on the margin, so b = yⱼ − wᵀxⱼ. Every other point limits b from
    one side only. If no point fixes b, a whole interval is optimal, and we take its middle.
    """
    on_margin_at = y - decision_values(alpha, 0.0, K, y)  # The b that gives each point margin 1.
    from_below = np.where(y > 0, alpha < C, alpha > 0)
    from_above = np.where(y > 0, alpha > 0, alpha < C)
    return float(on_margin_at[from_below].max() + on_margin_at[from_above].min()) / 2
