"""The dual problem: choose a multiplier αᵢ for each point's constraint.

Think of a game in which one player picks (w, b) to make the Lagrangian small, and the other picks
α to make it large. Whoever moves second has the advantage:

    the best α against a given (w, b) makes the Lagrangian equal to the primal objective;
    the best (w, b) against a given α makes it equal to the dual objective.

So no dual value exceeds any primal value (weak duality). For the SVM the best two are equal
(strong duality), and we may solve whichever problem is easier.
"""

import numpy as np

from ..arrays import Matrix, Vector
from .primal import margins


def lagrangian(w: Vector, b: float, alpha: Vector, X: Matrix, y: Vector) -> float:
    """Return L = ½‖w‖² + Σ αᵢ (1 − yᵢ f(xᵢ)).

    The soft margin's slack variables drop out of L as long as 0 ≤ αᵢ ≤ C.
    """
    return float(w @ w / 2 + alpha @ (1 - margins(w, b, X, y)))


def best_multipliers(w: Vector, b: float, X: Matrix, y: Vector, C: float) -> Vector:
    """Return the α that maximises L: as large as allowed wherever a margin is below 1."""
    return np.where(margins(w, b, X, y) < 1, C, 0.0)


def best_weights(alpha: Vector, X: Matrix, y: Vector) -> Vector:
    """Return the w that minimises L. Setting ∂L/∂w = 0 gives w = Σ αᵢ yᵢ xᵢ.

    L is linear in b, so with a bias it has a minimum only if ∂L/∂b = −Σ αᵢ yᵢ is 0.
    """
    return (alpha * y) @ X


def dual_objective(alpha: Vector, K: Matrix, y: Vector) -> float:
    """Return L at the best w: Σ αᵢ − ½ Σᵢⱼ αᵢ αⱼ yᵢ yⱼ xᵢᵀxⱼ.

    The points appear only in inner products, so any kernel can stand in for them.
    """
    return float(alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2)


def decision_values(alpha: Vector, b: float, K: Matrix, y: Vector) -> Vector:
    """Return f(x) = Σ αᵢ yᵢ K(xᵢ, x) + b. K has a row for each xᵢ and a column for each x."""
    return (alpha * y) @ K + b
