"""A few rising values of c under an RBF kernel, each begun from the one before.

Where the whole path has too many events, this is the quick way up: exactly, for a grid search,
or roughly, for a picture that follows a slider.
"""

from dataclasses import replace

import numpy as np

from ..arrays import Matrix, Vector
from ..certificate import certify
from ..kernel_blocks import kernel_matrix
from ..problem import Problem, Regression
from ..qp.assemble import ZERO_SPREAD
from ..qp.decomposition import finish
from ..qp.dual import Dual, free_rows
from ..qp.gram import MAX_CACHE_BYTES, Gram
from ..qp.solver import is_constant, solve, step_limit
from ..qp.workspace import SolverState
from .path import Path

RUNG_TOLERANCE = 1e-3  # SMO hands over here, with few points left in the wrong class.
SKETCH_TOLERANCE = 0.03  # A point may miss its side of the margin by this share of its width.
RUNG_STEPS_PER_ROW, SKETCH_STEPS_PER_ROW = 2, 1.5  # After these SMO crawls.
CHEAP_BASIS = 500  # With no more points free than this, pivots take about as long as that SMO.


def decision_values_by_c(problem: Problem, rising_c: Vector, points: Matrix) -> Matrix:
    """Return a classifier's exact f, with a row for each c and a column for each point."""
    dual = Dual.of(problem)
    rungs = [replace(problem, c=c) for c in rising_c]
    if not _can_climb(problem, dual) or 8 * len(dual.target) ** 2 > MAX_CACHE_BYTES:
        return np.array([solve(rung).decision_function(points) for rung in rungs])
    work, betas, offsets = SolverState(dual, 0.0), [], []
    assert isinstance(work.space, Gram)
    work.space = gram = _with_every_row(work.space)
    for rung in rungs:
        work = _raised(work, rung.C)
        work.run_smo(RUNG_TOLERANCE, RUNG_STEPS_PER_ROW * len(work.beta))
        work.optimise(step_limit(work))
        work.beta[:] = work.tidied()
        betas.append(work.beta)
        offsets.append(work.offset())
    values = _joined(problem, dual, rising_c, betas, offsets).decision_values(points)
    sums = np.array(betas) @ gram.rows  # Afresh, without the solver's running sums.
    for row, rung, beta, f, offset in zip(values, rungs, betas, sums, offsets, strict=True):
        if not _is_certified(rung, dual, beta, f, offset):
            row[:] = solve(rung).decision_function(points)
    return values


def sketch_path(problem: Problem, rising_c: Vector) -> Path:
    """Return an estimate of a classifier's path, with a knot at each c and nowhere else.

    Every α on it is feasible, so its duality gap says how far it is from the optimum.
    """
    dual = Dual.of(problem)
    if not _can_climb(problem, dual):
        raise ValueError("a sketch needs a classifier with an RBF kernel, and points to separate")
    work, betas, offsets = SolverState(dual, 0.0), [], []
    for c in rising_c:
        work = _raised(work, c / problem.n)
        work.run_smo(SKETCH_TOLERANCE, round(SKETCH_STEPS_PER_ROW * len(work.beta)))
        few_free = len(free_rows(work.box, work.beta)) <= CHEAP_BASIS
        if few_free and _violation(work) > SKETCH_TOLERANCE:
            finish(work, step_limit(work))
        betas.append(work.beta)
        offsets.append(work.offset())
    return _joined(problem, dual, rising_c, betas, offsets)


def _can_climb(problem: Problem, dual: Dual) -> bool:
    """Under an RBF kernel β is unique, so a rung need not choose among equal answers."""
    is_classifier = not isinstance(problem, Regression)
    unique = problem.kernel.strictly_positive_definite
    return is_classifier and unique and not is_constant(problem, dual)


def _joined(
    problem: Problem, dual: Dual, knots: Vector, betas: list[Vector], offsets: list[float]
) -> Path:
    """Join the rungs by straight lines."""
    n, weights, count = problem.n, problem.constraints.weights, len(knots)
    pairs = zip(betas, knots, strict=True)
    alphas = [dual.alpha(beta[: len(dual.points)], c / n, weights) for beta, c in pairs]
    starts = count * np.arange(n + 1, dtype=np.int32)
    table = starts, np.tile(np.arange(count, dtype=np.int32), n), np.transpose(alphas).ravel()
    bias = np.array(offsets) if problem.bias else np.zeros(count)
    return Path(problem, knots, bias, *table, dual, np.array(offsets), np.empty((count, 0)))


def _is_certified(problem: Problem, dual: Dual, beta: Vector, f: Vector, offset: float) -> bool:
    """Say whether β is optimal, and f more than the rounding error of w = 0."""
    given, m, norm = problem.constraints, len(dual.points), max(float(beta @ f), 0.0)
    alpha = dual.alpha(beta[:m], problem.C, given.weights)
    margins = given.margins(dual.by_constraint(f[:m] + offset))
    return bool(np.ptp(f) > ZERO_SPREAD) and certify(problem, alpha, margins, (norm, norm, 0)).holds


def _raised(below: SolverState, C: float) -> SolverState:
    """Return a feasible start at a higher C. If most multipliers are bound, all grow with it."""
    work = SolverState(below.dual, C)
    work.space, unit = below.space, below.dual.unit
    bound = (below.beta == unit * below.C) & (below.beta != 0)
    if 2 * np.count_nonzero(bound) > np.count_nonzero(below.beta):
        growth = C / below.C
        work.take(np.where(bound, unit * C, growth * below.beta), growth * below.f)
    else:
        work.take(below.beta, below.f)
    return work


def _violation(work: SolverState) -> float:
    """Return what SMO drives to zero: by how much the rows disagree about the bias."""
    (target, lower, upper), beta = work.box, work.beta
    wanted = target - work.f
    return float(wanted[beta < upper].max() - wanted[beta > lower].min())


def _with_every_row(gram: Gram) -> Gram:
    """Work out the whole kernel matrix once, for all the rungs."""
    matrix = kernel_matrix(gram.formula, gram.points, gram.columns)
    if len(gram.applied) > len(gram.points):  # The anchor is φ = 0.
        matrix = np.pad(matrix, (0, 1), constant_values=-gram.formula.level)
    return gram.with_matrix(matrix)
