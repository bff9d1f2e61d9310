import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from svm_engine import RBF, Linear, Polynomial, Problem, Status, solve
from svm_engine.certificate import certify
from svm_engine.qp import decomposition
from svm_engine.qp.workspace import SolverState
from tests.engine.families import FAMILIES, edited, random_problem
from tests.engine.oracles import check_solve, clarabel_minimum


def overlapping(n, d=2):
    y = np.resize([1.0, -1.0], n)
    return np.random.default_rng(0).normal(size=(n, d)) + y[:, None] / d**0.5, y


def assert_kkt(solution):
    """Check the optimality conditions with the plain kernel formula."""
    problem, used = solution.problem, solution.support
    beta = (solution.alpha * problem.y)[used]
    margins = problem.y * (beta @ problem.kernel(problem.X[used], problem.X) + solution.b)
    assert solution.status == Status.OPTIMAL
    assert margins[solution.alpha < problem.C].min() > 1 - 1e-7
    assert margins[used].max() < 1 + 1e-7


@pytest.mark.parametrize("family", FAMILIES)
def test_hard_inputs_pass_exact_arithmetic_and_clarabel(family):
    problems = [random_problem(family, seed) for seed in range(24)]
    results = [check_solve(problem, edited(problem, i)) for i, problem in enumerate(problems)]
    _, confirmed = zip(*results, strict=True)
    # Clarabel cannot be relied on where features are huge or far from the origin.
    assert sum(confirmed) >= (4 if family in ("scaled", "far_away") else 10)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("seed", range(12))
def test_of_all_optimal_multipliers_the_shortest_is_returned(seed, bias):
    rng = np.random.default_rng(seed)
    X = rng.integers(-2, 3, size=(40, 2))
    y = np.where((X[:, 0] > 0) ^ (rng.random(40) < 0.15), 1, -1)
    solution = solve(Problem(X, y, 80, bias=bias))
    tied = solution.on_margin
    moments = (np.column_stack([X, np.ones(40)][: 1 + bias]) * y[:, None])[tied].T
    alpha = solution.alpha[tied]
    shortest = clarabel_minimum(np.eye(len(alpha)), 0 * alpha, moments, moments @ alpha, 2)
    assert alpha @ alpha == approx(shortest @ shortest)
    ends = [
        clarabel_minimum(np.zeros((len(alpha),) * 2), direction, moments, moments @ alpha, 2)
        for direction in np.outer([1, -1], rng.normal(size=len(alpha)))
    ]
    assert solution.alpha_unique == np.allclose(*ends, atol=1e-6)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(
    ("kernel", "d", "C"),
    [
        (Linear(), 2, 10),
        (Polynomial(3), 2, 10),
        (Polynomial(3, 0.05), 20, 1),
        (RBF(1), 2, 1000),
        (RBF(50), 2, 1),
    ],
)
def test_large_problems_meet_the_kkt_conditions_cold_and_warm(kernel, d, C, bias):
    problem = Problem(*overlapping(1800, d), 1800 * C, kernel, bias)
    solution = solve(problem)
    assert_kkt(solution)
    assert_kkt(solve(replace(problem, X=problem.X[1:], y=problem.y[1:]), solution))


@pytest.mark.parametrize(("d", "gamma"), [(2, 1000), (200, 0.005)], ids=["too many free", "fast"])
def test_smo_alone_finishes_where_a_basis_would_be_too_large_or_slower(d, gamma, monkeypatch):
    monkeypatch.setattr(decomposition, "TOO_MANY_FREE", 500)
    monkeypatch.setattr(SolverState, "optimise", lambda *_: pytest.fail("It has built a basis."))
    assert_kkt(solve(Problem(*overlapping(1600, d), 16_000, RBF(gamma))))


def test_noise_labels_on_many_points_give_w_zero_and_equal_treatment():
    rng = np.random.default_rng(0)
    solution = solve(Problem(rng.normal(size=(3000, 2)), rng.random(3000) < 0.1, 3000))
    assert solution.status == Status.OPTIMAL and solution.norm_w == 0 and solution.b == -1
    assert len(solution.support) == 3000 and not solution.alpha_unique


def test_what_float64_cannot_certify_is_called_imprecise_and_still_classifies():
    solution = solve(Problem(*overlapping(400), math.inf, RBF(0.01)))
    assert solution.status == Status.IMPRECISE and not solution.certificate.holds
    assert (solution.margins > 0).mean() > 0.8


@pytest.mark.parametrize(("degree", "gamma"), [(4, 100), (6, 1)])
def test_high_degrees_certify_on_measurements_that_lie_beside_the_origin(degree, gamma):
    X, y = overlapping(60)
    problem = Problem((2 * X + [42, 18]).round(1), y, 100, Polynomial(degree, gamma))
    assert check_solve(problem, edited(problem, 0))[0] == Status.OPTIMAL


def test_a_warm_start_of_another_shape_is_ignored():
    problem = Problem(*overlapping(30))
    for other in (Problem(*overlapping(9, 3)), Problem(np.empty((0, 2)), [])):
        assert solve(problem, solve(other)).alpha.tolist() == solve(problem).alpha.tolist()


def test_threads_get_the_answers_of_a_single_thread():
    problems = [random_problem("blobs", seed) for seed in range(60)]
    with ThreadPoolExecutor(4) as pool:
        for problem, solution in zip(problems, pool.map(solve, problems), strict=True):
            assert solution.alpha.tolist() == solve(problem).alpha.tolist()


@pytest.mark.parametrize(
    ("alpha", "margins", "norms", "holds"),
    [
        ([0.25, 0.25, 0], [1, 1, 2], (0.5, 0.5, 0), True),
        ([0.2, 0.2, 0], [1, 1, 2], (0.5, 0.32, 0), False),  # a gap
        ([0.3, 0.2, 0], [1, 1, 2], (0.5, 0.5, 0), False),  # unbalanced
        ([0.26, 0.25, -0.01], [1, 1, 2], (0.5, 0.5, 0), False),  # outside the box
        ([0.25, 0.25, 0], [1, 1.1, 2], (0.5, 0.5, 0), False),  # a support vector off the margin
        ([0.25, 0.25, 0], [1, 1, 2], (0.5, 0.5, 0.1), False),  # another w
    ],
)
def test_the_certificate_holds_only_at_the_optimum(alpha, margins, norms, holds):
    problem = Problem([[3, 3], [1, 1], [5, 3]], [1, -1, 1], 30)
    assert certify(problem, np.array(alpha), np.array(margins), norms).holds == holds
