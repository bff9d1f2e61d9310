"""The linear classifier under other losses: min ½‖w‖² + C Σ loss(y·f).

Whatever the loss, the optimum is w = Σ αᵢ yᵢ xᵢ with αᵢ = −C · loss′(yᵢ fᵢ).
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svm_engine import Problem, Status, Vector, solve
from svm_engine.objectives import hinge

NEWTON_STEPS = 200  # logistic loss on separable points at the largest c takes about 50
DECREMENT = 1e-12  # Newton's estimate of the relative distance to the minimum, when we stop

Curve = Callable[[Vector], Vector]
SHORTEST_STEP = 1e-12  # share of Newton's step; a shorter one changes nothing but rounding


@dataclass(frozen=True)
class Smooth:
    value: Curve
    slope: Curve
    curvature: Curve


def _doubt(m: Vector) -> Vector:
    """Return 1 / (1 + eᵐ) without overflow."""
    return np.exp(-np.logaddexp(0, m))


SMOOTH = {
    "square": Smooth(lambda m: (1 - m) ** 2, lambda m: 2 * (m - 1), lambda m: 2 + 0 * m),
    "squared_hinge": Smooth(
        lambda m: hinge(m) ** 2, lambda m: -2 * hinge(m), lambda m: np.where(m < 1, 2.0, 0.0)
    ),
    "logistic": Smooth(
        lambda m: np.logaddexp(0, -m), lambda m: -_doubt(m), lambda m: _doubt(m) * _doubt(-m)
    ),
}
LOSSES: dict[str, Curve] = {"hinge": hinge} | {name: loss.value for name, loss in SMOOTH.items()}


@dataclass(frozen=True)
class LinearFit:
    w: Vector
    b: float
    alpha: Vector
    margins: Vector
    converged: bool


def _newton(problem: Problem, loss: Smooth) -> LinearFit:
    d, C = problem.X.shape[1], problem.C
    # With a bias, centring changes only b, and spares the Newton system its worst conditioning.
    centre = np.median(problem.X, axis=0) * problem.bias
    rows = problem.y[:, None] * np.column_stack(
        [problem.X - centre, np.full(problem.n, problem.bias)]
    )
    regularised = np.append(np.ones(d), 0.0)

    def objective(theta: Vector) -> float:
        return float(theta[:d] @ theta[:d] / 2 + C * loss.value(rows @ theta).sum())

    theta, converged = np.zeros(d + 1), False
    for _ in range(NEWTON_STEPS):
        margins, value = rows @ theta, objective(theta)
        gradient = regularised * theta + C * loss.slope(margins) @ rows
        hessian = np.diag(regularised) + C * (rows.T * loss.curvature(margins)) @ rows
        scale = np.sqrt(np.where(hessian.diagonal() > 0, hessian.diagonal(), 1.0))
        step = np.linalg.lstsq(hessian / np.outer(scale, scale), -gradient / scale)[0] / scale
        if converged := -gradient @ step <= DECREMENT * value:
            theta = theta + step
            break
        length = 1.0
        while (
            length > SHORTEST_STEP
            and objective(theta + length * step) > value + length * gradient @ step / 4
        ):
            length /= 2
        theta = theta + length * step
    w, margins = theta[:d], rows @ theta
    return LinearFit(
        w, float(theta[d] - w @ centre), -C * loss.slope(margins), margins, bool(converged)
    )


def fit_with(problem: Problem, loss: str) -> LinearFit:
    """Fit a soft-margin linear problem under one of `LOSSES`."""
    if loss in SMOOTH:
        return _newton(problem, SMOOTH[loss])
    found = solve(problem)
    assert found.w is not None
    return LinearFit(found.w, found.b, found.alpha, found.margins, found.status == Status.OPTIMAL)


def with_outlier(problem: Problem, place: Vector, label: float = 1.0) -> Problem:
    """Return the problem with one more point, last, and the same upper bound C = c/n."""
    X, y = np.vstack([problem.X, place]), np.append(problem.y, label)
    return Problem(X, y, problem.C * len(y), problem.kernel, problem.bias)
