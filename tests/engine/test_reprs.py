"""What a notebook shows for each result is short, and says what matters."""

import math

import numpy as np
import pytest

from svm_engine import RBF, Problem, Regression, solve, solve_path, trace

THREE = Problem([[3, 3], [4, 3], [1, 1]], [1, 1, -1], c=6.0)
XOR = Problem([[0, 0], [2, 2], [0, 2], [2, 0]], [1, 1, -1, -1], c=math.inf)


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda: THREE, "<Problem: 3 points in 2-D, Linear(), c=6>"),
        (
            lambda: Regression([[0]], [1], 2, RBF(0.5), False, [3], epsilon=0.2),
            "<Regression: 1 point in 1-D, RBF(gamma=0.5), c=2, no bias, weighted, epsilon=0.2>",
        ),
        (
            lambda: solve(THREE),
            "<Solution: optimal; 3 points in 2-D, Linear(), c=6;\n"
            " w=[0.5, 0.5], b=-2, 2 support vectors, primal=0.25, dual=0.25>",
        ),
        (
            lambda: solve(XOR),
            "<Solution: infeasible; 4 points in 2-D, Linear(), hard margin;\n"
            " no hard margin separates the classes>",
        ),
        (
            lambda: solve_path(THREE, 0.1, 100),
            "<Path: 3 points in 2-D, Linear(); c from 0.1 to 100, 1 breakpoint>",
        ),
        (
            lambda: trace(THREE),
            "<History: smo, converged after 3 steps; best_primal=0.25, dual=0.25>",
        ),
    ],
)
def test_a_repr(make, expected):
    assert repr(make()) == expected


@pytest.mark.parametrize("shape", [(0, 2), (200, 50)])
def test_a_repr_stays_short_at_any_size(shape):
    X = np.random.default_rng(0).normal(size=shape)
    solution = solve(Problem(X, X[:, 0] > 0))
    assert max(map(len, repr(solution).splitlines())) < 90


def test_a_run_without_a_dual_names_none():
    words = repr(trace(THREE, "subgradient", max_steps=50))
    assert "capped after 50 steps" in words and "dual" not in words
