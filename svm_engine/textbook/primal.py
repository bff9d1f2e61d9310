"""The primal problem: choose the classifier f(x) = wᵀx + b."""

import numpy as np

from ..arrays import Matrix, Vector


def margins(w: Vector, b: float, X: Matrix, y: Vector) -> Vector:
    """Return mᵢ = yᵢ f(xᵢ), which is positive where a point is classified correctly."""
    return y * (X @ w + b)


def hinge_loss(m: Vector) -> Vector:
    """Return ℓ(m) = max(0, 1 − m). It is also the least slack ξ with m ≥ 1 − ξ and ξ ≥ 0."""
    return np.maximum(0, 1 - m)


def soft_margin_objective(w: Vector, b: float, X: Matrix, y: Vector, c: float) -> float:
    """Return J(w, b) = ½‖w‖² + (c/n) Σ ℓ(mᵢ), which the soft margin minimises."""
    n = len(y)
    return float(w @ w / 2 + c / n * hinge_loss(margins(w, b, X, y)).sum())


def hard_margin_objective(w: Vector, b: float, X: Matrix, y: Vector) -> float:
    """Return ½‖w‖² if every margin is at least 1. Any other w is not allowed, so it costs ∞."""
    if (margins(w, b, X, y) >= 1).all():
        return float(w @ w / 2)
    return np.inf
