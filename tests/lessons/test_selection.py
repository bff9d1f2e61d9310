from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import make_moons
from sklearn.metrics import roc_auc_score

from svm_engine import RBF, Linear, Problem, solve, solve_path
from svm_explainer.analysis import validation
from svm_explainer.analysis.support import restricted
from svm_explainer.lessons.choosing_c import mathematics as selection
from svm_explainer.lessons.choosing_c.charts import MAP_C

SOME_C = np.geomspace(0.0123, 8765, 17)


@pytest.fixture(params=[(Linear(), True), (RBF(2.0), True), (RBF(1.0), False)], ids=str)
def problem(request):
    kernel, bias = request.param
    return Problem(*make_moons(43, noise=0.3, random_state=3), kernel=kernel, bias=bias)


def test_the_step_curves_agree_with_separate_solves(problem):
    path = solve_path(problem, 1e-2, 1e4)
    folds = selection.cross_validation(problem, 1e-2, 1e4)
    training = selection.errors_along(path, problem.X, problem.y)
    for c in SOME_C:
        solution = solve(replace(problem, c=c))
        assert folds.at(c) == validation.cross_validation_at(solution.problem)
        assert training.at(c) == np.sum(solution.margins <= 0)
    assert validation.cross_validation_at(replace(problem, c=folds.best())) == folds.values.min()


def test_leave_one_out_errors_happen_only_at_support_vectors(problem):
    problem = replace(problem, c=300)
    idle = np.flatnonzero(solve(problem).alpha == 0)
    assert len(idle) > 5
    for index in idle:
        without = solve(restricted(problem, np.arange(problem.n) != index))
        assert problem.y[index] * without.decision_function(problem.X[[index]]) > 0


def test_nu_lies_between_the_shares_of_bound_and_of_all_support_vectors(problem):
    for c in SOME_C:
        solution = solve(replace(problem, c=c))
        nu = selection.equivalent_nu(solution.alpha, c)
        assert np.mean(solution.classes == 2) - 1e-12 <= nu <= np.mean(solution.alpha > 0) + 1e-12


def test_every_fold_gets_its_share_of_a_rare_class():
    y = np.array([1.0] * 5 + [-1.0] * 45)
    assert np.bincount(validation.folds(y)[y > 0]).tolist() == [1] * 5


def test_the_roc_area_counts_ties_as_half():
    random = np.random.default_rng(0)
    y = random.choice([-1.0, 1.0], 60)
    f = np.round(y + 2 * random.standard_normal(60))
    false, true, area = selection.roc(f, y)
    assert area == approx(roc_auc_score(y, f))
    assert -np.trapezoid(true, false) == approx(area)


@pytest.mark.parametrize("gamma", [0.01, 1.0, 100.0])
def test_a_row_of_the_map_agrees_with_separate_solves(problem, gamma):
    problem = replace(problem, kernel=RBF(gamma))
    expected = [validation.cross_validation_at(replace(problem, c=c)) for c in MAP_C]
    assert validation.cross_validation_by_c(problem, MAP_C).tolist() == expected


def test_a_sample_keeps_the_shares_of_the_classes_but_enough_of_a_rare_one():
    def counts(rare):
        y = np.where(np.arange(1000) < rare, 1, -1)
        few = validation.sample(Problem(np.arange(1000.0)[:, None], y), 100)
        return [np.sum(few.y == label) for label in (1, -1)]

    assert [counts(300), counts(10), counts(3)] == [[30, 70], [5, 99], [3, 100]]
