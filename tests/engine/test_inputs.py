import math
from dataclasses import FrozenInstanceError, replace

import numpy as np
import pytest
from pytest import approx

from svm_engine import RBF, Linear, Polynomial, Problem, solve, solve_path, trace
from svm_engine.kernel_blocks import kernel_matrix

X, y = [[0, 0], [1, 1], [2, 0]], [1, -1, 1]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Problem([[0, 0], [1, math.nan]], [1, -1]), "X contains NaN.*row 1"),
        (lambda: Problem([[math.inf, 0]], [1]), "infinity"),
        (lambda: Problem([1, 2, 3], y), r"shape \(n, d\)"),
        (lambda: Problem([[1, 2], [3]], [1, -1]), "regular array"),
        (lambda: Problem([["a", "b"]], [1]), "real numbers"),
        (lambda: Problem([[1j, 0]], [1]), "complex"),
        (lambda: Problem(X, [1, -1]), "one per row"),
        (lambda: Problem(X, [1, 0, -1]), "two labels"),
        (lambda: Problem(X, [1, 2, 1]), "holds 1, 2"),
        (lambda: Problem(X, [1, math.nan, 1]), "y contains NaN"),
        (lambda: Problem(X, y, c=0), "c must be"),
        (lambda: Problem(X, y, c=math.nan), "c must be"),
        (lambda: Problem(X, y, c=1e-300), "c must be"),
        (lambda: Problem(X, y, c=1e300), "c must be"),
        (lambda: Problem(X, y, kernel="rbf"), "kernel must be"),
        (lambda: Problem(X, y, bias="no"), "bias must be"),
        (lambda: RBF(0), "gamma"),
        (lambda: RBF(math.inf), "gamma"),
        (lambda: Polynomial(2.5), "degree"),
        (lambda: Polynomial(0), "degree"),
        (lambda: Polynomial(coef0=-1), "coef0"),
        (lambda: solve(Problem(X, y)).decision_function([[1, 2, 3]]), "2 columns"),
        (lambda: solve(Problem(np.array(X) * 1e40, y, kernel=Polynomial(3))), "overflow"),
        (lambda: solve(Problem(np.zeros((20_001, 1)), np.ones(20_001), kernel=RBF())), "limit"),
        (lambda: solve_path(Problem(X, y), 2, 1), "c_min < c_max"),
        (lambda: solve_path(Problem(X, y), 1, math.inf), "c_min < c_max"),
        (lambda: solve_path(Problem(X, y), 1, 2).at(3), "outside the path"),
        (lambda: trace(Problem(X, y), "newton"), "method must be"),
        (lambda: trace(Problem(X, y), max_steps=0), "max_steps"),
        (lambda: trace(Problem(X, y), max_frames=1), "max_frames"),
        (lambda: trace(Problem(X, y, math.inf), "subgradient"), "soft margin"),
    ],
)
def test_bad_input_is_refused_with_its_cause(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        mistake()


def test_a_problem_is_a_frozen_copy():
    points = np.array(X, float)
    problem = Problem(points, [1, 0, 1], c=6)
    points[0] = 9
    assert problem.X.tolist() == X and problem.y.tolist() == y and problem.C == 2
    assert replace(problem, c=math.inf).hard and not problem.X.flags.writeable
    with pytest.raises(FrozenInstanceError):
        problem.c = 1


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3, 0.5, 2), Polynomial(4, 2, 0)])
def test_explicit_features_have_the_kernels_inner_products(kernel):
    points = np.random.default_rng(0).normal(size=(5, 3))
    features = kernel.features(points)
    assert features.shape == (5, kernel.feature_count(3))
    assert features @ features.T == approx(kernel(points, points))


@pytest.mark.parametrize(("level", "reference"), [(0.0, np.exp), (1.0, np.expm1)])
def test_the_vectorised_exponential_is_right_to_the_last_bits(level, reference):
    x = np.geomspace(1e-9, 14, 5000)[None]
    row = kernel_matrix(RBF(1).formula()._replace(level=level), np.zeros((1, 1)), x)
    assert np.abs(row / reference(-(x**2)) - 1).max() < 5e-16
