import math

import numpy as np
import pytest
from pytest import approx

from svm_engine import RBF, Linear, Polynomial, Problem, solve, trace

every_kernel = pytest.mark.parametrize("kernel", [Linear(), Polynomial(2), RBF(1.0), RBF(0.005)])
every_bias = pytest.mark.parametrize("bias", [True, False])


def example(c, kernel, bias):
    y = np.resize([1.0, -1.0], 30)
    spread = 0.4 if c == math.inf else 1.2
    X = np.random.default_rng(0).normal(size=(30, 2)) * spread + y[:, None] + 0.2
    return Problem(X, y, c, kernel, bias)


def objectives(problem, alpha, b):
    beta = alpha * problem.y
    f = problem.kernel(problem.X, problem.X) @ beta
    half_norm, margins = beta @ f / 2, problem.y * (f + b)
    if problem.hard:
        primal = half_norm / margins.min() ** 2 if margins.min() > 0 else math.inf
    else:
        primal = half_norm + problem.C * np.maximum(1 - margins, 0).sum()
    return primal, alpha.sum() - half_norm


@every_kernel
@every_bias
@pytest.mark.parametrize("c", [30.0, math.inf])
@pytest.mark.parametrize("method", ["smo", "interior_point"])
def test_both_objectives_belong_to_the_frames_and_close_in_on_the_optimum(method, c, kernel, bias):
    problem = example(c, kernel, bias)
    history, optimum = trace(problem, method), solve(problem).dual
    expected = [objectives(problem, *frame) for frame in zip(history.alpha, history.b, strict=True)]
    assert np.column_stack([history.primal, history.dual]) == approx(np.array(expected))
    assert history.converged and not history.capped
    assert history.dual.max() <= optimum * (1 + 1e-9) and history.primal.min() >= optimum * (
        1 - 1e-9
    )
    assert history.primal[-1] == approx(optimum, rel=2e-9)


@every_kernel
@every_bias
def test_each_smo_frame_describes_the_step_to_the_next(kernel, bias):
    problem = example(30.0, kernel, bias)
    history, width = trace(problem, max_steps=25), 1 + bias
    assert (history.pair[-1] == -1).all() and (history.pair[:-1, 1] >= 0).all() == bias
    assert (np.diff(history.dual) > -1e-12).all() and (history.violation[:-1] > 0).all()
    for frame in range(len(history.steps) - 1):
        pair, alpha = history.pair[frame, :width], history.alpha[frame].copy()
        alpha[pair] = history.clipped[frame, :width]
        assert alpha.tolist() == history.alpha[frame + 1].tolist()
        alpha[pair] = history.unclipped[frame, :width]
        slope = problem.y - problem.kernel(problem.X, problem.X) @ (alpha * problem.y)
        assert slope[pair[0]] == approx(slope[pair[1]] if bias else 0, abs=1e-9)


def test_a_long_run_is_thinned_and_says_that_it_was_capped():
    problem = example(3e5, Linear(), True)
    full, thin = (trace(problem, max_steps=500, max_frames=frames) for frames in (501, 100))
    assert thin.capped and not thin.converged and len(thin.steps) <= 100
    assert thin.steps[:40].tolist() == list(range(40)) and thin.steps[-1] == 500
    assert (thin.alpha == full.alpha[thin.steps]).all()
    assert (thin.best_primal == np.minimum.accumulate(full.primal)[thin.steps]).all()


def test_the_interior_point_method_stays_inside_while_mu_falls():
    history = trace(example(30.0, Linear(), True), "interior_point")
    assert (history.alpha[:5] > 0).all() and (history.alpha[:5] < 1).all()
    assert history.mu[-1] < 1e-9 * history.mu[0]


@every_kernel
@every_bias
def test_pegasos_nears_the_optimum_but_has_no_dual(kernel, bias):
    problem = example(10.0, kernel, bias)
    history = trace(problem, "subgradient")
    primal = [
        objectives(problem, *frame)[0] for frame in zip(history.alpha, history.b, strict=True)
    ]
    assert history.primal == approx(primal) and np.isnan(history.dual).all() and history.capped
    assert history.best_primal[-1] == approx(solve(problem).primal, rel=0.02)
    assert (trace(problem, "subgradient").primal == history.primal).all()


@pytest.mark.parametrize("method", ["smo", "interior_point"])
@every_bias
def test_on_an_infeasible_problem_the_dual_runs_away(method, bias):
    problem = Problem([[0, 0], [2, 2], [0, 2], [2, 0]], [1, 1, -1, -1], math.inf, bias=bias)
    history = trace(problem, method)
    assert np.isinf(history.primal).all() and history.dual[-1] > 1e3 and not history.converged
    assert np.isfinite(history.alpha).all() and np.isfinite(history.dual).all()


@pytest.mark.parametrize("method", ["smo", "interior_point", "subgradient"])
def test_one_class_gives_a_single_frame(method):
    history = trace(Problem([[1, 2]], [1]), method)
    assert history.steps.tolist() == [0] and history.b.tolist() == [1] and history.converged
