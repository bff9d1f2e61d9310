"""Hsu's game between an Optimizer, who chooses w, and an Adversary, who chooses multipliers.

The payoff is the Lagrangian, here for the linear kernel:

    L = ½‖w‖² + Σ αᵢ (1 − yᵢ (xᵢ·w + b)) + Σ (c/n − αᵢ) ξᵢ

The Optimizer also chooses b if there is a bias, and slacks ξ ≥ 0 if the margin is soft.
"""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from svm_engine import Matrix, Problem, Solution, Vector
from svm_engine.arrays import Indices
from svm_engine.certificate import GAP_TOLERANCE
from svm_engine.objectives import dual_value, primal_value
from svm_explainer.analysis.support import CANCELLED


def shortfalls(problem: Problem, w: Vector, b: float) -> Vector:
    """Return 1 − y·f for each point: positive where its constraint is broken."""
    short = 1 - problem.y * (problem.X @ w + b)
    return np.where(np.abs(short) <= GAP_TOLERANCE, 0.0, short)


def lagrangian(problem: Problem, w: Vector, b: float, alpha: Vector) -> float:
    """Return the payoff with every slack at 0."""
    return float(w @ w / 2 + alpha @ shortfalls(problem, w, b))


def adversary_reply(problem: Problem, w: Vector, b: float) -> Vector:
    """Return the α that maximises L: as large as allowed on broken constraints, else 0."""
    return np.where(shortfalls(problem, w, b) > 0, problem.C, 0.0)


def upper_bound(problem: Problem, w: Vector, b: float) -> float:
    """Return the payoff after the Adversary's best reply, which is the primal objective."""
    short = shortfalls(problem, w, b)
    if problem.hard:
        return math.inf if (short > 0).any() else float(w @ w / 2)
    return float(primal_value(w @ w, 1 - short, problem.C))


def optimizer_reply(problem: Problem, alpha: Vector) -> tuple[Vector, float]:
    """Return w = Σ αᵢ yᵢ xᵢ, which minimises L, and a b.

    For balanced α, L does not depend on b. This one has the least hinge loss, so it is b* at α*.
    """
    w = (alpha * problem.y) @ problem.X
    if (np.abs(w) <= CANCELLED * (alpha @ np.abs(problem.X))).all():
        w = np.zeros_like(w)
    positives = int(np.sum(problem.y > 0))
    if not (problem.bias and w.any() and 0 < positives < problem.n):
        return w, 0.0
    # The loss's slope in b starts at −positives, and rises by 1 wherever a point has y·f = 1.
    kinks = np.sort(problem.y - problem.X @ w)
    return w, float(kinks[positives - 1] + kinks[positives]) / 2


def imbalance(problem: Problem, alpha: Vector) -> float:
    """Return Σ α y if there is a bias. L falls by that much for each unit of b."""
    total = float(alpha @ problem.y)
    return total if problem.bias and abs(total) > GAP_TOLERANCE * alpha.sum() else 0.0


def excess(problem: Problem, alpha: Vector) -> Vector:
    """Return how far each α is above c/n. L falls by that much for each unit of its slack."""
    return np.where(alpha > problem.C * (1 + GAP_TOLERANCE), alpha - problem.C, 0.0)


def lower_bound(problem: Problem, alpha: Vector) -> float:
    """Return the payoff after the Optimizer's best reply, which is the dual objective."""
    if imbalance(problem, alpha) or excess(problem, alpha).any():
        return -math.inf
    w, _ = optimizer_reply(problem, alpha)
    return float(dual_value(w @ w, alpha))


def balanced(problem: Problem, alpha: Vector, chosen: int) -> Vector:
    """Restore Σ α y = 0 after one multiplier was changed, by moving the other class."""
    own = problem.y == problem.y[chosen]
    if not problem.bias or own.all():
        return alpha
    alpha, wanted, others = alpha.copy(), alpha[own].sum(), alpha[~own]
    if wanted <= others.sum():
        alpha[~own] *= wanted / others.sum() if wanted else 0.0
        return alpha
    # The others rise in proportion to their distance from C, until none is left.
    below_C = np.ones(len(others)) if problem.hard else np.maximum(problem.C - others, 0)
    share = (wanted - others.sum()) / below_C.sum() if below_C.any() else 0.0
    alpha[~own] += below_C * (share if problem.hard else min(share, 1.0))
    alpha[own] *= alpha[~own].sum() / wanted
    return alpha


def saddle(solution: Solution, s: Matrix, t: Matrix) -> Matrix:
    """Return L(s·w*, t·α*): the payoff when each player scales their optimal move."""
    norm_squared = solution.norm_w**2
    return s**2 * norm_squared / 2 + t * (solution.alpha.sum() - s * norm_squared)


def dual_slice(problem: Problem, alpha: Vector, pair: Indices, u: Matrix, v: Matrix) -> Matrix:
    """Return the dual's formula with two of the multipliers set to u and v."""
    first, second = problem.y[pair, None] * problem.X[pair]
    du, dv = u - alpha[pair[0]], v - alpha[pair[1]]
    w = optimizer_reply(problem, alpha)[0] + du[..., None] * first + dv[..., None] * second
    return alpha.sum() + du + dv - (w**2).sum(axis=-1) / 2


@dataclass(frozen=True)
class ClosedForm:
    """The dual's stationary point on a few of the points, with no limits on α."""

    points: Indices
    alpha: Vector
    w: Vector
    b: float


def closed_form(problem: Problem, points: Indices) -> ClosedForm | None:
    """Set the dual's gradient to 0, which puts every one of these points on the margin."""
    X, y, size = problem.X[points], problem.y[points], len(points) + problem.bias
    system = np.block([[X @ X.T, np.ones((len(y), 1))], [np.ones(len(y)), 0]])[:size, :size]
    if np.linalg.matrix_rank(system) < size:
        return None
    unknowns = np.append(np.linalg.solve(system, np.append(y, 0)[:size]), 0)
    beta = unknowns[: len(y)]
    return ClosedForm(points, beta * y, beta @ X, float(unknowns[len(y)]))


def negative_multiplier(problem: Problem, candidates: Indices) -> ClosedForm | None:
    """Find a few points of both classes on which the closed form gives some α < 0.

    With more points than unknowns in (w, b), the gradient is as a rule nowhere 0.
    """
    for points in combinations(candidates, problem.X.shape[1] + problem.bias):
        found = closed_form(problem, np.array(points))
        both = len(set(problem.y[list(points)])) == 2
        # A twentieth of the largest is enough to be seen in a chart.
        if found and both and found.alpha.min() < -found.alpha.max() / 20:
            return found
    return None
