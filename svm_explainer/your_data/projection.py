"""A true picture of an SVM on any number of features.

Across is the direction of w, so a point stands at its signed distance f/‖w‖ from the boundary.
Up is the direction at right angles to w in which the points differ most. Both lie in the kernel's
feature space, where the boundary is a hyperplane, so it is a line here for every kernel.
"""

import math
from dataclasses import dataclass

import numpy as np

from svm_engine import Kernel, Linear, Matrix, Path, Problem, Solution, Vector
from svm_engine.checkpoints import checkpoint

from ..analysis.support import ZERO_GUARD
from ..data.sampling import stratified_rows
from ..figures.fit import Fit
from ..figures.optimum import C, Optimum, Sweep, multipliers_along
from ..live import Value, Values, choose, constant
from ..page import State, memo
from .study import Study

LANDMARKS = 200  # training rows, from which the upward direction is found
POWER_STEPS = 200
NOTHING_LEFT = 1e-12  # a smaller share of the points' variance is rounding
MOST_LIVE_CELLS = 500_000  # of the matrix that the browser multiplies for each picture
ROWS_AT_ONCE = 250


@dataclass(frozen=True)
class Projection:
    best: Optimum
    f: Values  # for every row, the held-out ones too
    across: Values
    up: Values
    resting_up: Vector  # at the scene's own c


def kernel_values(study: Study, kernel: Kernel, rows: np.ndarray) -> Matrix:
    """Return K(x, z) for every row x and these rows z, in pieces that can be interrupted."""
    pieces = []
    for start in range(0, len(study.X), ROWS_AT_ONCE):
        checkpoint()
        pieces.append(kernel.gram(study.X[start : start + ROWS_AT_ONCE], study.X[rows]))
    return np.vstack(pieces)


def upward(study: Study, kernel: Kernel, across: Vector) -> Vector:
    """Return each row's place along the first principal component of what w leaves over."""
    rows = stratified_rows(study.y[: study.training], LANDMARKS)
    K = memo(kernel_values, study, kernel, rows)
    # Measure the landmarks from their mean, and take out what lies along w.
    K = K - K.mean(axis=1, keepdims=True)
    variance = np.trace(K[rows])
    K -= np.outer(across, across[rows] - across[rows].mean())
    among = K[rows] - K[rows].mean(axis=0)
    if np.trace(among) <= NOTHING_LEFT * variance:
        return np.zeros(len(K))
    # Every c starts from the same mixture, so the picture does not flip from one c to the next.
    mixture = np.random.RandomState(0).standard_normal(len(rows))
    for _ in range(POWER_STEPS):
        mixture = among @ mixture
        mixture /= np.linalg.norm(mixture)
    return K @ mixture / math.sqrt(mixture @ among @ mixture)


def _at_rest(
    study: Study, problem: Problem, estimated: bool, solution: Solution
) -> tuple[Vector, Vector]:
    """Return f and the height of every row. The first three arguments determine the last."""
    held_out = solution.decision_function(study.X[study.training :])
    f = np.concatenate([solution.margins * problem.y, held_out])
    across = (f - solution.b) / solution.norm_w if solution.norm_w else 0 * f
    return f, upward(study, problem.kernel, across)


def _along(path: Path, problem: Problem, study: Study, c: Value) -> tuple[Fit, Values]:
    """Return the optimum at the slider's c and every row's f, both worked out in the browser."""
    alpha, b = multipliers_along(path, c)
    n, K = problem.n, None
    if not isinstance(problem.kernel, Linear):
        K = memo(kernel_values, study, problem.kernel, np.arange(n))
    fit = Fit.from_multipliers(problem, alpha, b, c, None if K is None else K[:n])
    f = fit.margins * problem.y
    if not study.held_out:
        return fit, f
    held_out = study.X[n:] @ fit.explicit_w if K is None else K[n:] @ (alpha * problem.y)
    return fit, np.concatenate([f, held_out + b])


def can_follow_c(study: Study, kernel: Kernel) -> bool:
    """Whether the browser can work out every row's f for each picture."""
    width = len(study.features) if isinstance(kernel, Linear) else study.training
    return len(study.y) * width <= MOST_LIVE_CELLS


def projection(state: State, study: Study, sweep: Sweep | None, share: float) -> Projection:
    """Project `state.solution`, whose own c is this share of the scene's."""
    scene, solution = state.scene, state.solution
    problem, fit = solution.problem, Fit.of(solution)
    resting_f, resting_up = memo(_at_rest, study, problem, state.estimated, solution=solution)
    f, moved = constant(resting_f), scene.c != C if sweep and sweep.path else False
    if sweep and sweep.path:
        moving, moving_f = _along(sweep.path, problem, study, C * share)
        fit, f = fit.unless(moved, moving), choose(moved, moving_f, f)
    norm = np.sqrt(np.maximum(fit.norm_squared, ZERO_GUARD))
    across = choose(fit.has_boundary, f / norm, 0 * f)
    # While c is dragged, w turns. The upward direction turns just enough to stay at right angles.
    cosine = np.clip(np.sum(fit.alpha * problem.y * resting_up[: problem.n]) / norm, -0.99, 0.99)
    turned = (resting_up - cosine * across) / np.sqrt(1 - cosine**2)
    middle = resting_up.mean()
    up = choose(moved, turned - np.sum(turned) / len(study.y), resting_up - middle)
    return Projection(Optimum(solution, fit, sweep, moved), f, across, up, resting_up - middle)
