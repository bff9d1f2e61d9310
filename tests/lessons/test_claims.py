"""Each claim of the two notes (H: Hsu, R: Rosenberg), on seeded random points."""

import math
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog

from svm_engine import RBF, Linear, Polynomial, Problem, solve, solve_path, trace
from svm_engine.objectives import hinge
from svm_explainer.analysis.geometry import hull_sets
from svm_explainer.analysis.support import restricted
from svm_explainer.lessons.choosing_c import mathematics as selection
from svm_explainer.lessons.duality_game import mathematics as game
from svm_explainer.lessons.kernels import mathematics as features
from svm_explainer.lessons.margin import mathematics as geometry
from svm_explainer.lessons.support_vectors import mathematics as support


def blobs(seed, n=24, apart=1.0):
    random = np.random.default_rng(seed)
    y = np.resize([1.0, -1.0], n)
    return np.outer(y, [apart, 0.5 * apart]) + 0.8 * random.standard_normal((n, 2)), y


@pytest.fixture(params=range(4))
def seed(request):
    return request.param


@pytest.fixture
def hsu(seed):
    return Problem(*blobs(seed, apart=3.0), c=math.inf, bias=False)


@pytest.fixture
def rosenberg(seed):
    return Problem(*blobs(seed), c=12.0)


@pytest.fixture(params=["hsu", "rosenberg"])
def problem(request, hsu, rosenberg):
    return hsu if request.param == "hsu" else rosenberg


def test_h1_no_direction_has_a_wider_margin_than_the_shortest_feasible_w(hsu):
    angles = np.linspace(0, 2 * np.pi, 20_000)
    worst = (hsu.y[:, None] * hsu.X @ [np.cos(angles), np.sin(angles)]).min(axis=0)
    assert worst.max() <= solve(hsu).margin + 1e-12
    assert worst.max() == approx(solve(hsu).margin, rel=1e-3)


def test_h2_two_conditions_merge_into_one(hsu):
    normals, levels = geometry.half_planes(hsu, 0.0)
    for w in np.random.default_rng(0).standard_normal((50, 2)):
        f = hsu.X @ w
        assert np.array_equal(normals @ w >= levels, (np.sign(f) == hsu.y) & (np.abs(f) >= 1))


def test_h3_the_least_margin_at_the_optimum_is_one(hsu):
    assert solve(hsu).margins.min() == approx(1, abs=1e-12)


@pytest.mark.parametrize("bias", [False, True])
def test_h4_the_smallest_circle_touches_the_feasible_set_at_the_optimum(hsu, bias):
    solution = solve(replace(hsu, bias=bias))
    feasible = geometry.feasible_weights(solution.problem, solution.b, 100)
    edges = np.roll(feasible, -1, axis=0) - feasible
    shares = np.clip(-(feasible * edges).sum(axis=1) / (edges**2).sum(axis=1).clip(1e-300), 0, 1)
    nearest = min(feasible + shares[:, None] * edges, key=np.linalg.norm)
    assert nearest == approx(solution.w, abs=1e-9)


def test_inseparable_points_have_no_feasible_weights():
    problem = Problem([[1, 1], [2, 2]], [1, -1], math.inf, bias=False)
    assert len(geometry.feasible_weights(problem, 0.0, 1e6)) == 0


def test_the_shortest_connection_between_the_hulls_is_twice_the_margin(hsu):
    solution = solve(replace(hsu, bias=True))
    p, q, cap = geometry.shortest_connection(solution.problem, solution.alpha, solution.problem.C)
    assert (np.hypot(*(p - q)), cap) == approx((2 * solution.margin, 1))


def test_no_mixture_of_the_shrunken_hulls_is_closer_than_the_connection(rosenberg):
    solution = solve(rosenberg)
    p, q, cap = geometry.shortest_connection(solution.problem, solution.alpha, solution.problem.C)
    positive, negative = (
        np.transpose(geometry.shrunken_hull(side, cap)) for side in hull_sets(rosenberg)
    )
    assert (positive @ solution.w).min() == approx(p @ solution.w, abs=1e-3)
    assert (negative @ solution.w).max() == approx(q @ solution.w, abs=1e-3)


@pytest.mark.parametrize("cap", [1, 0.4, 0.25, 1 / 12])
def test_a_shrunken_hull_reaches_as_far_as_a_linear_program_says(cap):
    points = np.random.default_rng(3).integers(-3, 4, (12, 2)).astype(float)
    corners = np.transpose(geometry.shrunken_hull(points, cap))
    for direction in np.random.default_rng(4).standard_normal((10, 2)):
        best = linprog(-points @ direction, A_eq=np.ones((1, 12)), b_eq=[1], bounds=(0, cap))
        assert (corners @ direction).max() == approx(-best.fun)


def test_r1_r2_the_objective_is_the_norm_plus_the_hinge_losses(rosenberg):
    assert hinge(np.array([-1, 0, 1, 3])).tolist() == [2, 1, 0, 0]
    solution = solve(rosenberg)
    losses = hinge(rosenberg.y * (rosenberg.X @ solution.w + solution.b)).sum()
    assert solution.primal == approx(solution.w @ solution.w / 2 + 12 / 24 * losses)


def test_r2_moving_all_the_data_leaves_w_alone(rosenberg):
    before, after = solve(rosenberg), solve(replace(rosenberg, X=rosenberg.X + np.array([40, -7])))
    assert after.w == approx(before.w)
    assert after.b == approx(before.b - before.w @ [40, -7])


def test_h5_the_payoff_at_the_two_best_moves_is_the_optimum(problem):
    solution = solve(problem)
    assert game.lagrangian(problem, solution.w, solution.b, solution.alpha) == approx(
        solution.primal
    )


def test_h6_the_adversary_gets_the_norm_from_a_feasible_w_and_else_no_end(hsu):
    w = solve(hsu).w
    assert game.upper_bound(hsu, 1.5 * w, 0) == approx(1.125 * w @ w)
    assert not game.adversary_reply(hsu, w, 0).any()
    assert game.upper_bound(hsu, 0.99 * w, 0) == math.inf
    assert np.isinf(game.adversary_reply(hsu, 0.99 * w, 0)).any()


def test_h7_no_lower_bound_passes_any_upper_bound(problem):
    random, solution = np.random.default_rng(1), solve(problem)
    for _ in range(100):
        alpha = random.uniform(0, 0.5, problem.n) * (random.random(problem.n) < 0.3)
        alpha = game.balanced(problem, alpha, int(random.integers(problem.n)))
        w = solution.w * random.uniform(0.5, 3) + 0.1 * random.standard_normal(2)
        assert -math.inf < game.lower_bound(problem, alpha) <= solution.primal
        assert solution.primal <= game.upper_bound(problem, w, solution.b)


def test_h9_no_w_pays_less_than_the_optimizers_reply(problem):
    alpha = 0.3 * solve(problem).alpha
    w, b = game.optimizer_reply(problem, alpha)
    for step in np.random.default_rng(2).standard_normal((20, 2)):
        extra = game.lagrangian(problem, w + step, b, alpha) - game.lower_bound(problem, alpha)
        assert extra == approx(step @ step / 2)


def test_the_reply_to_the_best_multipliers_is_the_optimal_line(problem):
    solution = solve(problem)
    assert np.append(*game.optimizer_reply(problem, solution.alpha)) == approx(
        [*solution.w, solution.b]
    )


def test_h11_the_top_of_the_dual_gives_w(hsu):
    solution = solve(hsu)
    pair, (u, v) = np.argsort(-solution.alpha)[:2], np.meshgrid(*[np.linspace(0, 3, 99)] * 2)
    assert game.dual_slice(hsu, solution.alpha, pair, u, v).max() <= solution.dual + 1e-12
    assert game.dual_slice(hsu, solution.alpha, pair, *solution.alpha[pair, None]) == approx(
        solution.dual
    )
    assert game.optimizer_reply(hsu, solution.alpha)[0] == approx(solution.w)


def test_the_optimum_is_a_saddle_point(problem):
    solution, scales = solve(problem), np.linspace(0, 1, 11)
    assert game.saddle(solution, 2 * scales, 1).min() == approx(solution.primal)
    assert game.saddle(solution, 1, scales).max() == approx(solution.primal)


@pytest.mark.parametrize("bias", [False, True])
def test_h12_without_its_limits_a_multiplier_turns_negative(bias):
    problem = Problem([[1, 0.5], [3, 1], [-1, -2]], [1, 1, -1], math.inf, bias=bias)
    found = game.negative_multiplier(problem, np.arange(3))
    few = restricted(problem, found.points)
    assert found.alpha.min() < 0
    assert few.y * (few.X @ found.w + found.b) == approx(1)
    assert np.hypot(*found.w) > solve(few).norm_w


def test_r4_the_dual_is_finite_only_when_balanced_and_under_the_ceiling(rosenberg):
    alpha = solve(rosenberg).alpha
    assert game.lower_bound(rosenberg, alpha) == approx(solve(rosenberg).dual)
    assert game.lower_bound(rosenberg, alpha * (rosenberg.y > 0)) == -math.inf
    assert game.lower_bound(rosenberg, 1.01 * alpha) == -math.inf


@pytest.mark.parametrize("method", ["smo", "interior_point"])
def test_h8_r5_slaters_point_is_strictly_feasible_and_the_gap_closes(problem, method):
    solution, history = solve(problem), trace(problem, method)
    scale, slack = (2, 0) if problem.hard else (0, 2)
    assert (scale * solution.margins > 1 - slack + 0.5).all()
    assert history.primal[-1] == approx(history.dual[-1], rel=1e-9)


@pytest.mark.parametrize("bias", [False, True])
def test_h10_r8_w_stays_on_the_line_of_collinear_points(bias):
    t = np.array([-3, -2, -1, 0.5, 2.0])
    w = solve(Problem(np.outer(t, [2, 1]), np.sign(t), 5, bias=bias)).w
    assert w[0] == approx(2 * w[1])
    assert w[0] > 0


def test_h15_r9_only_the_support_vectors_matter(problem):
    solution = solve(problem)
    assert len(solution.support) < problem.n
    assert solve(restricted(problem, solution.alpha > 0)).w == approx(solution.w)
    without_one = restricted(problem, np.arange(problem.n) != solution.alpha.argmax())
    assert solve(without_one).primal < solution.primal


def test_points_without_a_multiplier_still_change_the_fit_unless_the_ceiling_is_held():
    near, far = [[1, 0], [-1, 0]], [[9, 0], [-9, 0]]
    assert solve(Problem(near, [1, -1], c=1)).w[0] == approx(1)
    assert solve(Problem(near + far, [1, -1] * 2, c=1)).w[0] == approx(0.5)
    assert solve(Problem(near + far, [1, -1] * 2, c=2)).w[0] == approx(1)


def test_h16_hard_margin_support_vectors_are_equidistant(hsu):
    solution = solve(hsu)
    assert solution.alpha * (1 - solution.margins) == approx(0, abs=1e-12)
    assert np.abs(hsu.X[solution.support] @ solution.w) / solution.norm_w == approx(solution.margin)


def test_r6_free_points_give_b_and_bound_ones_do_not(rosenberg):
    solution = solve(rosenberg)
    votes = support.bias_from_each(rosenberg.y, solution.margins, solution.b)
    assert votes == approx(rosenberg.y - rosenberg.X @ solution.w)
    assert votes[solution.classes == 1] == approx(solution.b)
    assert np.abs(votes[solution.classes == 2] - solution.b).min() > 1e-4


def test_r7_the_six_implications_hold_at_the_optimum_and_nowhere_else(problem):
    solution = solve(problem)
    claims = support.implications(solution.alpha, solution.margins, problem.C)
    assert [claim.broken.any() for claim in claims] == [False] * 6
    assert sum(claim.applies.sum() for claim in claims) == 2 * problem.n
    wrong = support.implications(solution.alpha, 0.9 * solution.margins, problem.C)
    assert any(claim.broken.any() for claim in wrong)


def test_r3_a_larger_c_buys_fit_with_norm_until_the_hard_margin(hsu):
    path = solve_path(replace(hsu, c=1, bias=True), 1e-2, 1e4)
    fits = [path.at(c) for c in np.geomspace(1e-2, 1e4, 30)]
    assert (np.diff([fit.norm_w for fit in fits]) >= -1e-12).all()
    assert (np.diff([fit.slack.sum() for fit in fits]) <= 1e-9).all()
    hard, reached = solve(replace(hsu, bias=True)), selection.hard_margin_from(path)
    assert reached == approx(hard.alpha.max() * hsu.n)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3), RBF(0.5)])
def test_h13_rotating_the_data_keeps_the_gram_matrix_and_the_multipliers(rosenberg, kernel):
    turned = features.rotated(rosenberg.X, 73)
    assert kernel(turned, turned) == approx(kernel(rosenberg.X, rosenberg.X))
    before = solve(replace(rosenberg, kernel=kernel))
    assert solve(replace(before.problem, X=turned)).alpha == approx(before.alpha, abs=1e-8)


def test_h14_the_kernel_gives_the_features_numbers_for_less(rosenberg):
    problem = replace(rosenberg, kernel=Polynomial(3))
    by_features = solve(features.explicit(problem))
    assert features.kernel_sum(solve(problem)) == approx(problem.y * by_features.margins, abs=1e-8)
    assert features.multiplications(100, 3) == (176_851, 103)


def test_one_more_coordinate_separates_xor():
    xor = Problem([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1], math.inf)
    assert solve(xor).status == "infeasible"
    assert solve(features.lifted(xor, "product")).w == approx([0, 0, 1])


def test_the_sigmoid_has_negative_eigenvalues_and_kernels_have_none(rosenberg):
    X = rosenberg.X
    assert features.eigenvalues(features.sigmoid(X, 1.0)).min() < -0.1
    for kernel in (Linear(), Polynomial(4), RBF(2.0)):
        assert features.eigenvalues(kernel(X, X)).min() >= 0
