"""A primal–dual interior-point method with Mehrotra's predictor and corrector.

With the surplus s = sign·(f − target) + ξ and the headroom C − α, the optimum has α·s = 0 and
(C − α)·ξ = 0. The method keeps all four positive and steers both products to a common, falling
μ. Each Newton step solves one system of the order of the features, however many points there are.

After Ferris and Munson, "Interior-Point Methods for Massive Support Vector Machines", 2002.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import EPSILON, Matrix, Vector
from ..checkpoints import checkpoint

TO_BOUNDARY = 0.995  # The share of the way to the nearest bound that a step may go.
STRIP_ROWS = 32  # Enough for BLAS to be quick, and a short piece of work where there is none.


class Iterate(NamedTuple):
    alpha: Vector
    shortfall: Vector  # By how much each margin misses what is required of it.
    offset: float
    mu: float
    weight: Vector  # Large where α is heading for the inside of its box, small at a bound.


def iterates(
    Z: Matrix, target: Vector, bound: Vector, bias: bool, refinements: int = 0
) -> Iterator[Iterate]:
    """Yield iterates for the features Z (a column per point), until float64 gives out.

    Each β = y·α lies between 0 and its `bound`, which gives it its sign y.
    """
    y, upper = np.sign(bound), np.abs(bound)
    A = (np.vstack([Z, np.ones(len(y))]) if bias else Z) * y
    regularised = np.arange(len(A)) < len(Z)
    soft = bool(np.isfinite(upper[0]))
    alpha = upper / 2 if soft else np.full(len(y), len(y) / max(float(np.vdot(Z, Z)), EPSILON**4))
    if bias:  # Start with Σ α y = 0. Every step keeps that, so the dual is always a true bound.
        positive, negative = alpha[y > 0].sum(), alpha[y < 0].sum()
        alpha = alpha * min(positive, negative) / np.where(y > 0, positive, negative)
    # Row 0 pairs α with s. For a soft margin, row 1 pairs C − α with ξ.
    duals = np.array([alpha, upper - alpha] if soft else [alpha])
    slacks = np.full_like(duals, 2.0)
    signs = np.array([[1.0], [-1.0]])[: len(duals)]
    v = np.zeros(len(A))  # w, then b
    while True:
        checkpoint()
        shortfall, ratio = y * target - v @ A, slacks / duals
        weight = 1 / ratio.sum(axis=0)
        mu = float(np.vdot(duals, slacks)) / duals.size
        yield Iterate(duals[0].copy(), shortfall, float(v[-1]) if bias else 0.0, mu, weight)
        weighted = A * weight
        inverse = _inverse(_symmetric_product(weighted, A) + np.diag(regularised))
        if inverse is None:
            return
        stationarity = A @ duals[0] - regularised * v
        wanted, aim = shortfall.copy(), np.zeros((len(duals), 1))
        for predicting in (True, False):
            dv = inverse @ (stationarity + weighted @ wanted)
            d_alpha = weight * (wanted - dv @ A)
            # Huge weights magnify the error in dv. Refining keeps w = Σ α y φ to the last step.
            for _ in range(0 if predicting else refinements):
                correction = inverse @ (stationarity + A @ d_alpha - regularised * dv)
                dv, d_alpha = dv + correction, d_alpha - correction @ weighted
            d_duals = signs * d_alpha
            d_slacks = aim - slacks - ratio * d_duals
            shrinkage = -min((d_duals / duals).min(), (d_slacks / slacks).min())
            if predicting:
                step, products = 1 / max(shrinkage, 1.0), d_duals * d_slacks
                predicted = (1 - step) * mu + step * step * products.mean()
                aim = ((predicted / mu) ** 3 * mu - products) / duals
                wanted += signs[:, 0] @ aim
        step = TO_BOUNDARY / max(shrinkage, TO_BOUNDARY)
        if not step > EPSILON:
            return
        v += step * dv
        duals += step * d_duals
        slacks += step * d_slacks


def _symmetric_product(left: Matrix, right: Matrix) -> Matrix:
    """Return left @ right.T, which is symmetric: half of it is worked out, a strip at a time."""
    product = np.empty((len(left), len(left)))
    for start in range(0, len(left), STRIP_ROWS):
        if start:
            checkpoint()
        rows = slice(start, start + STRIP_ROWS)
        product[rows, start:] = left[rows] @ right[start:].T
        product[rows.stop :, rows] = product[rows, rows.stop :].T
    return product


def _inverse(normal: Matrix) -> Matrix | None:
    """Invert the normal equations after scaling away the features' units."""
    scale = np.diag(normal) ** -0.5
    scaling = np.outer(scale, scale)
    try:
        inverse = np.linalg.inv(normal * scaling + 8 * EPSILON * np.eye(len(normal))) * scaling
    except np.linalg.LinAlgError:
        return None
    return inverse if np.isfinite(inverse).all() else None
