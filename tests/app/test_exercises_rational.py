"""Exact solutions: hand-solved cases, and random grids against the conditions themselves."""

import math
import random
from fractions import Fraction as F

import pytest

from svm_engine import RBF, Problem
from svm_explainer.exercises.rational import (
    Condition,
    ExactProblem,
    NoExactSolutionError,
    Violation,
    dot,
    extreme_multipliers,
    first_violation,
    solve_exactly,
)

SQUARE = [(1, 1), (1, -1), (-1, 1), (-1, -1)], [1, 1, -1, -1]
LINE = [(1, 0), (-1, 0), (3, 0)], [1, -1, 1]


def exact(X, y, c=math.inf, **settings):
    return ExactProblem.from_problem(Problem(X, y, c=c, **settings))


def test_two_points_are_bisected():
    solution = solve_exactly(exact([(1, 1), (2, 3)], [-1, 1]))
    assert (solution.w, solution.b) == ((F(2, 5), F(4, 5)), F(-11, 5))
    assert solution.alpha == (F(2, 5), F(2, 5))
    assert solution.primal == solution.dual == F(2, 5)


def test_tenths_and_quarters_are_taken_as_meant():
    solution = solve_exactly(exact([(0.1 + 0.2, 0.25), (0, 0.25)], [1, -1]))
    assert (solution.w, solution.b) == ((F(20, 3), 0), -1)


def test_without_a_bias_one_point_can_be_enough():
    solution = solve_exactly(exact([(1, 2)], [-1], bias=False))
    assert (solution.w, solution.b, solution.alpha) == ((F(-1, 5), F(-2, 5)), 0, (F(1, 5),))


def test_of_many_optimal_multipliers_the_least_norm_is_returned():
    solution = solve_exactly(exact(*SQUARE))
    assert solution.alpha == (F(1, 4),) * 4
    assert not solution.alpha_unique
    assert set(extreme_multipliers(solution)) == {
        (F(1, 2), 0, F(1, 2), 0),
        (0, F(1, 2), 0, F(1, 2)),
    }


def test_duplicates_share_their_multiplier():
    solution = solve_exactly(exact([(1, 0), (1, 0), (-1, 0)], [1, 1, -1]))
    assert solution.alpha == (F(1, 4), F(1, 4), F(1, 2))


def test_duplicates_at_the_bound_have_nothing_to_share():
    solution = solve_exactly(exact([(1, 0), (1, 0)], [1, 1], c=1, bias=False))
    assert solution.margins == (1, 1)
    assert solution.alpha_unique


def test_without_a_free_multiplier_b_is_an_interval():
    solution = solve_exactly(exact([(2, 0), (0, 0)], [1, -1], c=0.5))
    assert solution.w == (F(1, 2), 0)
    assert (solution.b_interval, solution.b) == ((-1, 0), F(-1, 2))


def test_xor_has_zero_weights():
    solution = solve_exactly(exact(SQUARE[0], [1, -1, -1, 1], c=4))
    assert (solution.w, solution.b_interval, solution.alpha) == ((0, 0), (-1, 1), (1, 1, 1, 1))


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("c", [0.1, 1, 6, 100, math.inf])
def test_random_grids_get_a_zero_gap_and_the_least_norm(c, bias):
    draw = random.Random(f"{c} {bias}")
    for _ in range(25):
        X = [(draw.randint(-2, 2) / 2, draw.randint(-2, 2)) for _ in range(4)] + [(1, 0), (-1, 0)]
        y = [draw.choice((-1, 1)) for _ in range(4)] + [1, -1]
        if c == math.inf:
            X = [(label * (abs(p) + 1), q) for (p, q), label in zip(X, y, strict=True)]
        solution = solve_exactly(exact(X, y, c, bias=bias))
        assert solution.primal == solution.dual
        corners = set(extreme_multipliers(solution))
        # α is the point of a polytope nearest to 0 exactly if α·(v − α) ≥ 0 at every corner v.
        alpha = solution.alpha
        assert min(dot(alpha, corner) for corner in corners) == dot(alpha, alpha)
        assert solution.alpha_unique == (len(corners) == 1)


@pytest.mark.parametrize(
    ("settings", "w", "b", "alpha", "expected"),
    [
        ({}, 1, 0, (0.5, 0.5, 0), None),
        ({"bias": False}, 1, 0, (1, 0, 0), None),
        ({"bias": False}, 2, 1, (1, 1, 0), Violation(Condition.NO_BIAS, ())),
        ({}, 1, 0.5, (0.5, 0.5, 0), Violation(Condition.FEASIBLE, (1,))),
        ({}, 1, 0, (-1, 0.5, 0), Violation(Condition.NONNEGATIVE, (0,))),
        ({"c": 0.75}, 1, 0, (0.5, 0.5, 0), Violation(Condition.UPPER_BOUND, (0, 1))),
        ({}, 1, 0, (0.5, 0.5, 1), Violation(Condition.ZERO_OUTSIDE, (2,))),
        ({"c": 3}, 0.5, 0, (0.25, 1, 0), Violation(Condition.BOUND_INSIDE, (0,))),
        ({}, 1, 0, (1, 0, 0), Violation(Condition.BALANCE, (0,))),
        ({}, 1, 0, (1, 1, 0), Violation(Condition.STATIONARITY, (0, 1))),
    ],
)
def test_the_failed_condition_is_named_with_its_points(settings, w, b, alpha, expected):
    problem = exact(*LINE, **settings)
    assert first_violation(problem, (F(w), F(0)), F(b), tuple(map(F, alpha))) == expected


@pytest.mark.parametrize(
    ("X", "y", "settings", "cause"),
    [
        ([(0, 0), (1, 0.123)], [1, -1], {}, "Point 2 .* off the grid"),
        (*LINE, {"c": math.pi}, "not a tidy fraction"),
        (*LINE, {"kernel": RBF(gamma=1.0)}, "linear kernel"),
        (LINE[0], [1, 1, 1], {}, "each class"),
        (SQUARE[0], [1, -1, -1, 1], {}, "No line separates"),
        ([(1, 1), (2, 2)], [1, -1], {"bias": False}, "through the origin"),
    ],
)
def test_a_scene_without_an_exact_solution_is_told_why(X, y, settings, cause):
    with pytest.raises(NoExactSolutionError, match=cause):
        solve_exactly(exact(X, y, **settings))
