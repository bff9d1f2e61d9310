"""Weights, regression and ν: the other problems that the one programme solves."""

import math
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn.svm import NuSVC, OneClassSVM

from svm_engine import (
    RBF,
    Linear,
    PointClass,
    Polynomial,
    Problem,
    Regression,
    Status,
    changing_range,
    estimate,
    solve,
    solve_nu,
    solve_path,
    trace,
)
from svm_engine.multiclass import balanced_weights
from svm_engine.nu import nu_along
from svm_engine.qp import decomposition
from tests.engine.families import FAMILIES, KINDS, edited, random_span
from tests.engine.oracles import PATH_SAMPLES, check_optimal, check_path, check_solve

KERNELS = [Linear(), Polynomial(2), RBF(1.0)]


def overlapping(n=60, rare=0.5):
    y = np.where(np.arange(n) < rare * n, 1.0, -1.0)
    return np.random.default_rng(0).normal(size=(n, 2)) + 0.6 * y[:, None], y


def wave(n=40, d=1):
    rng = np.random.default_rng(0)
    X = rng.uniform(-3, 3, (n, d))
    return X, np.sin(X[:, 0]) + X[:, -1] / 2 + rng.normal(size=n) / 4


def examples(kernel, bias):
    weights = np.random.default_rng(1).choice([0, 0.3, 1, 2.5], 40)
    X, y = wave()
    return [
        Problem(*overlapping(40), 40, kernel, bias, weights),
        Regression(X, 1000 * y, 40_000, kernel, bias, weights, epsilon=200),
    ]


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("kind", ["weights", "regression"])
def test_hard_inputs_pass_exact_arithmetic_and_clarabel(kind, family):
    problems = [KINDS[kind](family, seed) for seed in range(15)]
    results = [check_solve(problem, edited(problem, i)) for i, problem in enumerate(problems)]
    assert sum(confirmed for _, confirmed in results) >= 2


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("kind", ["weights", "regression"])
def test_the_path_agrees_with_solve_on_hard_inputs(kind, family):
    problems = [KINDS[kind](family, seed) for seed in range(3)]
    imprecise = [check_path(p, *random_span(p, seed)) for seed, p in enumerate(problems)]
    assert sum(imprecise) < PATH_SAMPLES


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_weight_counts_copies_and_zero_leaves_a_point_out(kernel):
    X, y = overlapping()
    counts = np.random.default_rng(0).integers(0, 4, len(y))
    weighted = solve(Problem(X, y, len(y), kernel, weights=counts))
    copied = solve(Problem(X.repeat(counts, 0), y.repeat(counts), counts.sum(), kernel))
    f = copied.decision_function(X)
    assert weighted.margins == approx(y * f) and weighted.primal == approx(copied.primal)
    assert (weighted.margins[counts == 0] < 1).any()
    assert (weighted.classes[counts == 0] == PointClass.OUTSIDE).all()


def test_balancing_gives_a_rare_class_its_boundary_back():
    X, y = overlapping(200, rare=0.04)
    assert solve(Problem(X, y, 200)).norm_w == 0
    balanced = solve(Problem(X, y, 200, weights=balanced_weights(y)))
    assert (balanced.margins[y > 0] > 0).mean() > 0.5 and balanced.alpha.max() == 12.5


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("weights", "b"), [([0, 0, 0], 0), ([1, 2, 0], 1)])
def test_weights_can_leave_nothing_to_separate(kernel, weights, b):
    problem = Problem([[0, 1], [1, 0], [2, 2]], [1, 1, -1], 1, kernel, weights=weights)
    for solution in (solve(problem), estimate(problem), solve_path(problem, 1, 9).at(2)):
        assert solution.status == Status.OPTIMAL and solution.margins.tolist() == [b, b, -b]


def test_a_point_of_weight_zero_does_not_spoil_a_hard_margin():
    solution = solve(Problem([[-1], [1], [5]], [-1, 1, -1], math.inf, weights=[1, 3, 0]))
    assert solution.status == Status.OPTIMAL and solution.alpha.tolist() == [0.5, 0.5, 0]


def test_a_regression_worked_by_hand():
    """The flattest line within 1 of (0, 0), (1, 2) and (2, 4) passes (0, 1) and (2, 3)."""
    solution = solve(Regression([[0], [1], [2]], [0, 2, 4], 300, epsilon=1))
    assert (solution.w[0], solution.b, solution.primal) == approx((1, 1, 0.5))
    assert solution.alpha == approx([0, 0, 0.5, 0.5, 0, 0]) and solution.support.tolist() == [0, 2]


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_tube_that_holds_every_point_is_flat(kernel):
    solution = solve(Regression([[0], [1], [2]], [10, 13, 11], 5, kernel, epsilon=2))
    assert solution.status == Status.OPTIMAL and not solution.alpha.any()
    assert solution.b_interval == (11, 12) and solution.alpha_unique


@pytest.mark.parametrize("kernel", KERNELS)
def test_constant_targets_without_a_tube_have_many_multipliers(kernel):
    solution = solve(Regression([[0], [1], [2]], [0.7] * 3, 5, kernel, epsilon=0))
    assert (solution.b, solution.norm_w, solution.alpha_unique) == (0.7, 0, False)


@pytest.mark.parametrize("factor", [1e-9, 1e9])
def test_a_regression_does_not_depend_on_the_targets_unit(factor):
    X, y = wave()
    plain = solve(Regression(X, y, 400, RBF(), epsilon=0.2))
    scaled = solve(Regression(X, factor * (y + 50), factor * 400, RBF(), epsilon=factor * 0.2))
    assert scaled.status == Status.OPTIMAL and scaled.beta / factor == approx(plain.beta)


@pytest.mark.parametrize("epsilon", [0, 0.2])
@pytest.mark.parametrize("kernel", [Linear(), RBF(2.0)])
def test_a_large_regression_is_solved_by_parts(kernel, epsilon):
    X, y = wave(decomposition.MAX_UNSPLIT_ROWS // 2 + 50, d=2)
    solution = solve(Regression(X, y, len(y), kernel, epsilon=epsilon))
    outside = np.abs(solution.beta @ kernel(X, X) + solution.b - y) - epsilon
    assert solution.status == Status.OPTIMAL
    assert outside[solution.support].min() > -1e-7 and outside[abs(solution.beta) < 1].max() < 1e-7


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("bias", [True, False])
def test_the_path_gives_f_at_each_knot_and_the_range_finds_its_first_change(kernel, bias):
    for problem in examples(kernel, bias):
        low, _ = changing_range(problem)
        path = solve_path(problem, low / 2, low * 1e3)
        expected = [solve(replace(problem, c=c)).decision_function(problem.X) for c in path.knots]
        assert path.decision_values(problem.X) == approx(np.array(expected), abs=1e-6)
        assert path.breakpoints[0] == approx(low)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("bias", [True, False])
def test_traced_runs_reach_the_same_optimum(kernel, bias):
    for problem in examples(kernel, bias):
        best, given = solve(problem), problem.constraints
        for method, near in (("smo", 1e-4), ("interior_point", 1e-8), ("subgradient", 0.05)):
            history = trace(problem, method)
            assert history.best_primal[-1] == approx(best.primal, rel=near)
            assert not history.alpha[:, problem.bounds == 0].any()
            beta = (history.alpha[-1] * given.signs).reshape(-1, problem.n).sum(axis=0)
            f = beta @ kernel(problem.X, problem.X)
            margins = given.margins(np.resize(f, len(given)) + history.b[-1] - given.centre)
            loss = problem.bounds @ np.maximum(given.required - margins, 0)
            assert beta @ f / 2 + loss == approx(history.primal[-1])


# Where ν·n/2 is whole, a range of c can share one ν, and then the answer is not unique.
@pytest.mark.parametrize("nu", [0.51, 0.65, 0.79])
@pytest.mark.parametrize("kernel", [Linear(), RBF(0.5)])
def test_nu_gives_the_boundary_of_nusvc_and_bounds_both_shares(kernel, nu):
    X, y = overlapping(rare=0.4)
    X += 0.2 * y[:, None]
    solution = solve_nu(Problem(X, y, kernel=kernel), nu)
    check_optimal(solution)
    theirs = NuSVC(nu=nu, tol=1e-10, **kernel.sklearn_arguments()).fit(X, y)
    assert solution.nu == approx(nu)
    assert (solution.slack > 0).mean() <= nu <= len(solution.support) / len(y)
    assert solution.decision_function(X) == approx(theirs.decision_function(X), abs=1e-5)


@pytest.mark.parametrize("nu", [0.11, 0.42, 0.93])
def test_one_class_without_bias_is_the_one_class_svm(nu):
    X, _ = overlapping()
    solution = solve_nu(Problem(X, np.ones(len(X)), kernel=RBF(0.5), bias=False), nu)
    theirs = OneClassSVM(nu=nu, gamma=0.5, tol=1e-10).fit(X)
    assert solution.margins - 1 == approx(theirs.decision_function(X) / theirs.offset_, abs=1e-6)


def test_nu_along_the_path_is_that_of_each_solution():
    problem = examples(RBF(), True)[0]
    nus, knots = nu_along(solve_path(problem, 0.1, 1e4))
    assert nus == approx([solve(replace(problem, c=c)).nu for c in knots]) and nus[0] > 2 * nus[-1]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (
            lambda X, y: solve_nu(Problem(X, y), 0.9),
            "twice the smaller class's share, which is 0.8",
        ),
        (lambda X, y: solve_nu(Problem(X, y), 0.05), "overlap so much"),
        (lambda X, y: solve_nu(Problem(X, abs(y)), 0.5), "bias=False"),
        (lambda X, y: solve_nu(Problem(X, y), 0), "above 0 and at most 1"),
        (lambda X, y: Problem(X, y, weights=y), "row 24 has -1"),
        (lambda X, y: Problem(X, y, weights=[1, 2]), "one per row"),
        (lambda X, y: Regression(X, y, epsilon=-1), "epsilon must be"),
        (lambda X, y: Regression(X, y, math.inf), "c must be finite"),
    ],
)
def test_what_cannot_be_solved_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(*overlapping(rare=0.4))
