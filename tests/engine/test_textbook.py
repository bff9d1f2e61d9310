"""The textbook code gives the answers of `solve`."""

import inspect
import math

import numpy as np
import pytest
from pytest import approx

from svm_engine import RBF, Linear, Polynomial, Problem, solve
from svm_engine.textbook import dual, kkt, primal
from svm_engine.textbook.smo import coordinate_ascent, smo


def blobs(seed, apart):
    """Two classes that a line through the origin separates, or that overlap."""
    y = np.resize([1.0, -1.0, 1.0], 24)
    X = np.random.default_rng(seed).normal(size=(24, 2))
    X[:, 0] = y * (0.4 + abs(X[:, 0])) if apart else X[:, 0] + 0.7 * y
    return X, y


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2, 0.5), RBF(0.7)], ids=str)
@pytest.mark.parametrize("c", [0.3, 20.0, math.inf])
@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_both_solvers_reach_the_optimum(seed, bias, c, kernel):
    X, y = blobs(seed, apart=c == math.inf)
    problem = Problem(X, y, c, kernel, bias)
    exact, K, C = solve(problem), kernel(X, X), problem.C
    alpha = (smo if bias else coordinate_ascent)(K, y, C)
    b = kkt.optimal_bias(alpha, K, y, C) if bias else 0.0
    assert alpha == approx(exact.alpha, abs=1e-5)
    assert b == approx(exact.b, abs=1e-6)
    assert dual.dual_objective(alpha, K, y) == approx(exact.dual, rel=1e-9)
    assert max(kkt.kkt_violations(alpha, b, K, y, C, bias).values()) < 1e-8
    f = dual.decision_values(alpha, b, kernel(X, X + 0.3), y)
    assert f == approx(exact.decision_function(X + 0.3), abs=1e-6)


def test_b_is_the_middle_of_its_interval_when_no_multiplier_is_free():
    X, y = np.array([[3.0, 3], [4, 3], [1, 1], [0, 2]]), np.array([1.0, 1, -1, -1])
    exact = solve(Problem(X, y, 0.04))
    assert np.ptp(exact.b_interval) > 1
    assert kkt.optimal_bias(smo(X @ X.T, y, 0.01), X @ X.T, y, 0.01) == approx(exact.b)


def test_one_spot_with_both_labels_divides_by_no_zero():
    y = np.array([1.0, -1.0])
    assert smo(np.ones((2, 2)), y, 2.0).tolist() == [2, 2]
    assert coordinate_ascent(np.zeros((2, 2)), y, 2.0).tolist() == [2, 2]


def test_each_best_reply_turns_the_lagrangian_into_an_objective():
    X, y = blobs(0, apart=False)
    w, b, c = np.array([0.5, -1.0]), 0.2, 12.0
    reply = dual.best_multipliers(w, b, X, y, c / 24)
    upper = primal.soft_margin_objective(w, b, X, y, c)
    assert dual.lagrangian(w, b, reply, X, y) == approx(upper)
    alpha = smo(X @ X.T, y, c / 24, steps=3)
    lower = dual.dual_objective(alpha, X @ X.T, y)
    assert dual.lagrangian(dual.best_weights(alpha, X, y), b, alpha, X, y) == approx(lower)
    exact = solve(Problem(X, y, c))
    assert lower < exact.primal < upper
    assert primal.soft_margin_objective(exact.w, exact.b, X, y, c) == approx(exact.primal)
    assert dual.best_weights(exact.alpha, X, y) == approx(exact.w)


def test_the_hard_margin_allows_no_margin_below_one():
    X, y = blobs(0, apart=True)
    exact = solve(Problem(X, y, math.inf, bias=False))
    assert primal.hard_margin_objective(exact.w * (1 + 1e-12), 0, X, y) == approx(exact.primal)
    assert primal.hard_margin_objective(exact.w * 0.99, 0, X, y) == math.inf


@pytest.mark.parametrize(
    ("alpha", "b", "C", "broken"),
    [
        ([0.25, 0.25], -2, 0.2, "0 ≤ α ≤ C"),
        ([0.25, 0.25], -2, 1, None),
        ([0.2, 0.1], -2, 0.2, "Σ α y = 0"),
        ([0.2, 0.2], -1.6, 1, "α < C ⟹ y·f ≥ 1"),
        ([0.3, 0.3], -2.4, 1, "α > 0 ⟹ y·f ≤ 1"),
    ],
)
def test_a_broken_condition_is_named(alpha, b, C, broken):
    X, y = np.array([[3.0, 3], [1, 1]]), np.array([1.0, -1])
    violations = kkt.kkt_violations(np.array(alpha), b, X @ X.T, y, C)
    failing = [name for name, size in violations.items() if size > 1e-9]
    assert broken in failing if broken else not failing


@pytest.mark.parametrize("solver", [smo, coordinate_ascent])
def test_a_solver_fits_a_narrow_card(solver):
    lines = inspect.getsource(solver).splitlines()
    assert len(lines) <= 20 and max(map(len, lines)) <= 64
