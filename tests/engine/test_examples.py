"""Worked examples from textbooks, and small inputs on which other tools go wrong."""

import math

import numpy as np
import pytest
from pytest import approx

from svm_engine import RBF, Linear, PointClass, Polynomial, Problem, Status, solve

HARD = math.inf
XOR = [[0, 0], [2, 2], [0, 2], [2, 0]], [1, 1, -1, -1]


def with_bound(X, y, C, **settings):
    return solve(Problem(X, y, C * len(y), **settings))


@pytest.mark.parametrize(
    ("X", "y", "w", "b", "alpha"),
    [
        pytest.param(
            [[3, 3], [4, 3], [1, 1]],
            [1, 1, -1],
            [0.5, 0.5],
            -2,
            [0.25, 0, 0.25],
            id="Li, Statistical Learning Methods, example 7.1",
        ),
        pytest.param(
            [[0, 0], [1, 0], [0, 1]],
            [1, 1, -1],
            [0, -2],
            1,
            [2, 0, 2],
            id="Abu-Mostafa et al., Learning From Data, exercise 8.13",
        ),
        pytest.param(
            [[1, 3], [1, 1], [2, 2], [3, 2]],
            [1, 1, -1, -1],
            [-2, 0],
            3,
            [1, 1, 2, 0],
            id="MIT 6.034, recitation",
        ),
    ],
)
def test_a_published_hard_margin_is_reproduced(X, y, w, b, alpha):
    solution = solve(Problem(X, y, HARD))
    assert solution.status == Status.OPTIMAL
    assert solution.w == approx(w) and solution.b == approx(b)
    assert solution.alpha == approx(alpha) and solution.alpha_unique
    assert solution.support.tolist() == np.flatnonzero(alpha).tolist()


def test_haykins_xor_has_four_equal_multipliers():
    X, y = [[-1, -1], [-1, 1], [1, -1], [1, 1]], [-1, 1, 1, -1]
    solution = solve(Problem(X, y, HARD, Polynomial(2)))
    assert solution.alpha == approx([1 / 8] * 4)
    assert solution.margin == approx(2**0.5) and solution.b == approx(0) and solution.w is None


def test_zaki_and_meiras_example_21_3_has_many_optimal_multipliers():
    positive = [
        [3.5, 4.25],
        [4, 3],
        [4, 4],
        [4.5, 1.75],
        [4.9, 4.5],
        [5, 4],
        [5.5, 2.5],
        [5.5, 3.5],
    ]
    negative = [[0.5, 1.5], [1, 2.5], [1.25, 0.5], [1.5, 1.5], [2, 2], [2.5, 0.75]]
    solution = solve(Problem(positive + negative, [1] * 8 + [0] * 6, HARD))
    assert solution.w == approx([5 / 6, 1 / 3]) and solution.b == approx(-10 / 3)
    assert np.flatnonzero(solution.on_margin).tolist() == [0, 1, 3, 12, 13]
    assert not solution.alpha_unique


def test_a_point_on_the_margin_can_have_a_zero_multiplier():
    solution = solve(Problem([[0, 0], [1, 0], [0, 1]], [1, 1, -1], HARD))
    assert solution.on_margin.all() and solution.classes[1] == PointClass.OUTSIDE


def test_unscaled_features_are_solved():
    age = [22, 25, 29, 33, 35, 38, 41, 44, 47, 49, 53, 58]
    salary = np.array([21, 83, 43, 118, 61, 52, 72, 29, 135, 47, 88, 36]) * 1000
    y = [-1, -1, -1, 1, -1, -1, 1, -1, 1, 1, -1, 1]
    solution = with_bound(np.column_stack([age, salary]), y, 10)
    assert solution.status == Status.OPTIMAL
    assert (solution.b, solution.primal) == approx((-7.970658, 49.635737))


def test_crossing_hulls_are_infeasible_and_meet_at_the_crossing():
    solution = solve(Problem(*XOR, HARD))
    assert solution.status == Status.INFEASIBLE and not solution.certificate.holds
    assert solution.proof.point == approx([1, 1]) and solution.proof.weights == approx([0.5] * 4)
    assert solution.norm_w == 0 and solution.alpha.tolist() == [0] * 4


def test_without_bias_the_proof_is_that_the_hull_holds_the_origin():
    problem = Problem([[1, 1], [3, 3]], [-1, 1], HARD, bias=False)
    assert solve(problem).proof.weights == approx([0.75, 0.25])


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3), RBF()])
@pytest.mark.parametrize("bias", [True, False])
def test_one_point_with_both_labels_is_infeasible(kernel, bias):
    solution = solve(Problem([[1, 2], [0, 5], [1, 2]], [1, 1, -1], HARD, kernel, bias))
    assert solution.status == Status.INFEASIBLE
    assert np.flatnonzero(solution.proof.weights).tolist() == [0, 2]


def test_a_slanted_margin_passes_through_its_support_vectors():
    solution = solve(Problem([[0, 0], [-2, 0], [4, 1], [6, 2]], [-1, -1, 1, 1], HARD))
    assert solution.w == approx([8 / 17, 2 / 17]) and solution.margin == approx(17**0.5 / 2)
    assert solution.decision_function([[0, 0], [4, 1]]) == approx([-1, 1])


def test_symmetric_points_share_their_multiplier_equally():
    solution = solve(Problem([[-1, 0], [-1, 2], [3, 0], [3, 2]], [-1, -1, 1, 1], HARD))
    assert solution.w == approx([0.5, 0]) and solution.b == approx(-0.5)
    assert solution.alpha == approx([1 / 16] * 4) and not solution.alpha_unique


def test_stacked_points_share_their_multiplier_equally():
    solution = solve(Problem([[0, 0], [2, 0], [2, 0], [4, 1]], [-1, 1, 1, 1], HARD))
    assert solution.alpha == approx([0.5, 0.25, 0.25, 0]) and not solution.alpha_unique


def test_w_can_be_exactly_zero():
    solution = with_bound(*XOR, 1)
    assert solution.norm_w == 0 and solution.margin == math.inf and not solution.w.any()
    assert solution.b_interval == (-1, 1) and solution.b == 0 and solution.primal == 4


def test_a_badly_misclassified_point_is_a_support_vector():
    X = [[-2, 0], [-2, 1], [-3, 0], [-3, 1], [2, 0], [2, 1], [3, 0], [3, 1], [-4, 0.5]]
    solution = with_bound(X, [-1] * 4 + [1] * 5, 1)
    assert solution.w == approx([0.5, 0])
    assert solution.classes[-1] == PointClass.BOUND and solution.slack[-1] == approx(3)


def test_with_no_free_multiplier_b_is_the_middle_of_an_interval():
    solution = with_bound([[0, 0], [1, 0], [3, 0], [7, 0]], [-1, -1, 1, 1], 0.01)
    assert solution.alpha.tolist() == [0.01] * 4
    assert solution.b_interval == approx((-1, 0.37)) and solution.b == approx(-0.315)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(), RBF()])
@pytest.mark.parametrize("c", [1, HARD])
def test_one_class_needs_only_a_bias(kernel, c):
    solution = solve(Problem([[1, 1], [2, 3]], [1, 1], c, kernel))
    assert solution.status == Status.OPTIMAL and solution.primal == 0
    assert solution.b_interval == (1, math.inf) and solution.b == 1
    assert len(solution.support) == 0


def test_one_class_without_bias_is_a_real_problem():
    assert solve(Problem([[2, 0]], [0], HARD, bias=False)).w == approx([-0.5, 0])


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(), RBF()])
@pytest.mark.parametrize("bias", [True, False])
def test_no_points_give_the_zero_function(kernel, bias):
    solution = solve(Problem(np.empty((0, 2)), [], 1, kernel, bias))
    assert solution.status == Status.OPTIMAL
    assert solution.decision_function([[1, 2]]).tolist() == [0]
