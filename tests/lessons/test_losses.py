import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize

from svm_engine import Problem
from svm_explainer.lessons.outliers.mathematics import LOSSES, SMOOTH, fit_with, with_outlier

RIGHT = np.array([(1, 0), (2, 1), (2, -1), (3, 0)], dtype=float)
MIRRORED = Problem(np.vstack([-RIGHT, RIGHT]), [-1] * 4 + [1] * 4, c=8)


@pytest.mark.parametrize(
    ("t", "hinge", "square"),
    [
        (None, 1, 0.438),
        (20, 1, 0.086),
        (100, 1, 0.012),
        (-5, 0.5, 0.197),
        (-10, 0.4, 0.057),
        (-20, 0, -0.005),
    ],
)
def test_r11_hinge_ignores_a_far_right_point_but_not_a_far_wrong_one(t, hinge, square):
    problem = MIRRORED if t is None else with_outlier(MIRRORED, np.array([t, 0]))
    assert fit_with(problem, "hinge").w[0] == approx(hinge, abs=1e-9)
    assert fit_with(problem, "square").w[0] == approx(square, abs=5e-4)


def test_r10_the_weight_is_capped_and_the_pull_is_not():
    near, far = (fit_with(with_outlier(MIRRORED, np.array([t, 0])), "hinge") for t in (-3, -10))
    assert near.alpha[-1] == far.alpha[-1] == 1
    assert far.w[0] < near.w[0]


@pytest.mark.parametrize("loss", SMOOTH)
@pytest.mark.parametrize("bias", [False, True])
@pytest.mark.parametrize("c", [0.1, 30, 1e5])
def test_a_smooth_fit_is_stationary_and_no_general_minimiser_beats_it(loss, bias, c):
    random = np.random.default_rng(0)
    y = np.resize([1.0, -1.0], 30)
    X = random.standard_normal((30, 2)) + np.outer(y, [1, 0.3]) + 2
    fit = fit_with(Problem(X, y, c, bias=bias), loss)

    def objective(theta):
        margins = y * (X @ theta[:2] + bias * theta[2])
        return theta[:2] @ theta[:2] / 2 + c / 30 * LOSSES[loss](margins).sum()

    assert fit.converged
    assert (fit.alpha * y) @ X == approx(fit.w, abs=1e-6)
    assert objective(np.append(fit.w, fit.b)) <= minimize(objective, np.zeros(3)).fun * (1 + 1e-12)
