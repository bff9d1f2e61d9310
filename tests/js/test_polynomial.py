"""A certified polynomial is drawn truly, even where Σ α y K would be all rounding error."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from svm_engine import Polynomial, Problem, Status, solve, solve_path
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.optimum import along
from svm_explainer.live import constant
from svm_explainer.scene.examples import EXAMPLES

PENGUINS = EXAMPLES["penguins"].fixed()


@pytest.mark.parametrize(("degree", "gamma"), [(2, 1), (3, 1), (5, 1), (8, 0.01), (8, 100)])
@pytest.mark.parametrize("bias", [True, False])
def test_f_in_the_browser_is_the_engines(evaluate, degree, gamma, bias):
    problem = Problem(PENGUINS.X, PENGUINS.y, 10, Polynomial(degree, gamma), bias)
    exact, places = solve(problem), PENGUINS.X + 0.05
    assert exact.status == Status.OPTIMAL
    live = along(solve_path(problem, 0.01, 1e4), problem, constant(10.0))
    for fit in (Fit.of(exact), live, Fit.of(exact).unless(constant(1.0), live)):
        assert evaluate(fit.at(places)) == approx(exact.decision_function(places), 1e-5, 1e-3)
        assert evaluate(fit.margins) == approx(exact.margins, 1e-5, 1e-3)
        assert evaluate(fit.norm_squared) == approx(exact.norm_w**2, rel=1e-3, abs=0)
    grid = evaluate(live.grid([32, 58, 15, 22]))
    nodes = np.dstack(np.meshgrid(grid["xs"], grid["ys"])).reshape(-1, 2)
    assert grid["values"] == approx(exact.decision_function(nodes), 1e-5, 1e-3)


def test_other_multipliers_give_another_f(evaluate):
    fit = Fit.of(solve(Problem(PENGUINS.X, PENGUINS.y, 10, Polynomial(3))))
    other = replace(fit, alpha=np.zeros(len(PENGUINS)), b=2.0)
    assert evaluate(other.at(PENGUINS.X[:2])) == [2, 2]
