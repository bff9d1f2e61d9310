import numpy as np
import pytest

from svm_engine import RBF, Polynomial, Problem, solve, solve_path
from svm_engine.kernel_blocks import (
    fill_symmetric,
    kernel_matrix,
    kernel_sum,
    neighbours,
    sum_among,
)
from svm_engine.qp import decomposition, gram
from svm_engine.qp.gram import Gram, fetch
from tests.engine.oracles import check_same
from tests.engine.test_solve import assert_kkt, overlapping

EPSILON = np.finfo(float).eps


def points(kind):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 30))
    if kind == "near duplicates, far out":
        X[:20] = 1e4 * X[0] + X[:20] / 10
    elif kind == "two distant clusters":
        X[::2] += 1e6
    return X


@pytest.mark.parametrize("kind", ["plain", "near duplicates, far out", "two distant clusters"])
def test_a_matrix_product_keeps_the_digits_of_close_points(kind):
    X, kernel = points(kind), RBF(0.05)
    exact = np.exp(-kernel.gamma * (np.longdouble(X[:, None] - X) ** 2).sum(axis=2))
    whole, beta = np.empty((300, 300)), np.resize([1.0, -1.0], 300)
    fill_symmetric(kernel.formula(), X, X.T.copy(), whole)
    assert (whole.diagonal() == 1).all()
    for K in (whole, kernel_matrix(kernel.formula(), X, X.T.copy())):
        assert np.abs(K - exact).max() <= 4 * EPSILON
    f = kernel_sum(kernel.formula(), X, beta, X.T.copy())
    assert np.abs(f - beta @ exact).max() <= 20 * EPSILON


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("kernel", [RBF(0.005), RBF(2e-4), Polynomial(2, 0.01)])
def test_the_whole_matrix_gives_the_answer_of_single_rows(kernel, bias, monkeypatch):
    problem = Problem(*overlapping(400, gram.LEAST_COMPLETE_FEATURES), 4000, kernel, bias)
    by_rows, filled = solve(problem), []
    monkeypatch.setattr(gram, "LEAST_COMPLETE_ROWS", 1)
    monkeypatch.setattr(decomposition, "MAX_UNSPLIT_ROWS", 100)
    monkeypatch.setattr(gram, "fill_symmetric", lambda *a: filled.append(fill_symmetric(*a)))
    whole = solve(problem)
    assert_kkt(whole)
    check_same(by_rows, whole, "the whole matrix")
    check_same(by_rows, solve_path(problem, 3990, 4010).at(4000), "a path on the whole matrix")
    assert len(filled) == 2


@pytest.mark.parametrize("anchored", [False, True])
def test_a_narrow_kernel_leaves_out_only_what_is_below_rounding(anchored):
    X, y = overlapping(700)
    X, kernel = X[X[:, 0].argsort()], RBF(60.0)
    K, space = kernel(X, X), Gram.of(kernel, X, anchored)
    assert np.diff(neighbours(kernel.formula(), X)).mean() < 350
    rows = np.array([space.rows[fetch(space, point)].copy() for point in range(700 + anchored)])
    assert np.abs(rows - np.pad(K, (0, int(anchored)))).max() <= EPSILON
    assert np.abs(sum_among(kernel.formula(), X, y) - y @ np.longdouble(K)).max() <= 20 * EPSILON
