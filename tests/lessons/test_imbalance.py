"""What Rare classes claims, and its Platt scaling."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from sklearn.calibration import CalibratedClassifierCV
from sklearn.frozen import FrozenEstimator
from sklearn.metrics import accuracy_score, precision_score, recall_score
from sklearn.svm import SVC

from svm_engine import Problem, Status, solve
from svm_explainer.export import exported
from svm_explainer.lessons.imbalance.mathematics import Tally, every_other, with_weight
from svm_explainer.lessons.imbalance.platt import fit_sigmoid
from svm_explainer.lessons.imbalance.steps import FOUR_HUNDRED, HUNDRED, screening
from tests.app.visitor import Visitor

EVERY_C = 10.0 ** np.arange(-2, 5)
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_the_example_ignores_its_rare_class_at_every_c():
    for c in EVERY_C:
        best = solve(HUNDRED().set(c=c).problem)
        assert (best.status, best.norm_w, best.b) == (Status.OPTIMAL, 0, approx(-1))
        assert np.mean(best.margins > 0) == 0.95


def test_w_is_0_exactly_when_the_rare_mean_is_a_capped_mixture_of_common_points():
    flat = []
    for seed in range(12):
        problem = screening(5, 95, seed)().problem
        rare, common = problem.X[problem.y > 0], problem.X[problem.y < 0]
        rows, sums = np.vstack([common.T, np.ones(95)]), [*rare.mean(axis=0), 1]
        mixture = linprog(np.zeros(95), A_eq=rows, b_eq=sums, bounds=(0, 1 / 5))
        flat.append(solve(problem).norm_w == 0)
        assert flat[-1] == mixture.success
    assert set(flat) == {True, False}


def test_a_weight_of_3_is_three_copies():
    problem = HUNDRED().problem
    rows = np.repeat(np.arange(100), np.where(problem.y > 0, 3, 1))
    copies = solve(Problem(problem.X[rows], problem.y[rows], problem.C * len(rows)))
    assert copies.norm_w > 0
    assert solve(with_weight(problem, 3)).w == approx(copies.w)


def test_balanced_classes_have_a_boundary_at_every_c_and_w_joins_the_means_at_a_small_one():
    problem = HUNDRED().set(balance_classes=True).problem
    X, y = problem.X, problem.y
    for c in EVERY_C:
        f = solve(replace(problem, c=c)).decision_function(X)
        assert f.min() < 0 < f.max()
    between = X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)
    assert solve(replace(problem, c=0.01)).w == approx(0.01 / 2 * between)


@pytest.mark.parametrize("rare", [1, -1])
def test_the_tally_gives_scikit_learns_scores(rare):
    random = np.random.default_rng(0)
    y = np.where(random.random(200) < 0.2, rare, -rare)
    f = y + 2 * random.standard_normal(200)
    tally, called = Tally.of(f, y, rare), np.where(f > 0, 1, -1)
    assert tally.accuracy == approx(accuracy_score(y, called))
    assert tally.recall == approx(recall_score(y, called, pos_label=rare))
    assert tally.precision == approx(precision_score(y, called, pos_label=rare))


def test_a_new_point_leaves_the_held_out_ones_as_they_are():
    y = FOUR_HUNDRED().points.y
    assert [every_other(y)[y == label].sum() for label in (1, -1)] == [10, 190]
    assert every_other(np.append(y, 1))[:-1].tolist() == every_other(y).tolist()


@pytest.mark.parametrize("shift", [0, 20], ids=["overlapping", "separated"])
@pytest.mark.parametrize("C", [1e-3, 0.025, 10])
def test_platt_scaling_gives_scikit_learns_probabilities(C, shift):
    points = FOUR_HUNDRED().points
    X, y, unseen = points.X + shift * (points.y > 0)[:, None], points.y, every_other(points.y)
    svc = SVC(kernel="linear", C=C, class_weight="balanced").fit(X[~unseen], y[~unseen])
    theirs = CalibratedClassifierCV(FrozenEstimator(svc)).fit(X[unseen], y[unseen])
    f = svc.decision_function(X)
    ours = fit_sigmoid(f[unseen], y[unseen] > 0)
    assert ours.probability(f) == approx(theirs.predict_proba(X)[:, 1], abs=1e-5)
    assert ours.probability(f[unseen]).sum() == approx(10 * 11 / 12 + 190 / 192)
    assert ours.probability(np.array([ours.score(0.3)])) == approx(0.3)


def test_platt_scaling_takes_scores_of_any_size_and_equal_ones():
    f, belongs = np.array([-2, -1, 0.5, 0, 3.0]), np.array([0, 0, 0, 1, 1], dtype=bool)
    usual = fit_sigmoid(f, belongs).probability(f)
    assert fit_sigmoid(1e9 * f, belongs).probability(1e9 * f) == approx(usual)
    flat = fit_sigmoid(0 * f - 1, belongs)
    assert flat.probability(f) == approx((3 / 5 + 2 * 3 / 4) / 5)


@pytest.mark.parametrize(
    ("query", "weights"),
    [
        ("step=weight&weight=8", (8, 1)),
        ("step=balanced&balance_classes=on", (10, 100 / 190)),
        ("step=precision-recall&weight=20", (20, 1)),
        ("step=probabilities", (10, 100 / 190)),
    ],
)
def test_the_script_holds_the_weights(query, weights):
    state, names = Visitor(f"/imbalance?{query}").state, {}
    exec(exported(state, "script").content, names)
    assert names["weights"] == approx(np.where(names["y"] > 0, *weights))
    assert names["model"].coef_[0] == approx(state.solution.w, abs=1e-4)


def test_the_weight_goes_to_the_smaller_class_whichever_that_is():
    visitor = Visitor("/imbalance?step=weight&weight=5&points=0,0,1;1,0,1;2,1,1;1,1,-1")
    assert visitor.state.solution.problem.weights.tolist() == [1, 1, 1, 5]
