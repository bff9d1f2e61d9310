import subprocess
import sys

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_diabetes, load_iris, load_wine
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.svm import SVC, SVR
from sklearn.utils.estimator_checks import parametrize_with_checks

from svm_engine.estimators import ExactSVC, ExactSVR

ONE_MODE = True
LIBSVM = {"abs": 1e-5}  # It keeps kernel values in 32 bits.
KERNELS = [
    {"kernel": "linear"},
    {"kernel": "poly", "coef0": 1.0, "degree": 2},
    {},
    {"gamma": "auto"},
]


def wines(classes):
    X, y = load_wine(return_X_y=True)
    names = np.array(["Barolo", "Grignolino", "Barbera", "other"])[np.where(X[:, 4] > 115, 3, y)]
    kept = np.isin(names, np.unique(names)[:classes])
    return 1.5 * scale(X[kept]), names[kept]


@parametrize_with_checks([ExactSVC(), ExactSVC(kernel="linear"), ExactSVR()])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("settings", [*KERNELS, {"class_weight": "balanced", "break_ties": True}])
def test_the_classifier_is_laid_out_and_predicts_like_svc(settings, classes):
    X, y = wines(classes)
    ours, theirs = ExactSVC(C=0.5, **settings).fit(X, y), SVC(C=0.5, tol=1e-9, **settings).fit(X, y)
    others = np.random.default_rng(0).normal(size=(500, 13))
    assert all(certificate.holds for certificate in ours.certificates_)
    for name in ("classes_", "support_", "n_support_", "support_vectors_", "class_weight_"):
        assert np.array_equal(getattr(ours, name), getattr(theirs, name))
    assert ours.dual_coef_ == approx(theirs.dual_coef_, **LIBSVM)
    assert ours.intercept_ == approx(theirs.intercept_, **LIBSVM)
    assert getattr(ours, "coef_", 0) == approx(getattr(theirs, "coef_", 0), **LIBSVM)
    assert np.array_equal(ours.predict(others), theirs.predict(others))
    for shape in ("ovr", "ovo"):
        ours.decision_function_shape = theirs.decision_function_shape = shape
        assert ours.decision_function(others) == approx(theirs.decision_function(others), **LIBSVM)


def test_sample_and_class_weights_multiply():
    X, y = wines(4)
    settings = {"gamma": 0.05, "class_weight": {"Barolo": 0.2, "other": 3}}
    weights = np.random.default_rng(0).uniform(0.1, 2, len(y))
    ours = ExactSVC(**settings).fit(X, y, weights)
    theirs = SVC(tol=1e-9, **settings).fit(X, y, weights)
    assert ours.decision_function(X) == approx(theirs.decision_function(X), **LIBSVM)


@pytest.mark.parametrize("settings", KERNELS)
def test_the_regressor_is_laid_out_and_predicts_like_svr(settings):
    X, y = load_diabetes(return_X_y=True)
    X, y = (16 * scale(X[:150])).round() / 16, scale(y[:150])  # Then x·z fits in 32 bits.
    ours, theirs = ExactSVR(C=0.3, **settings).fit(X, y), SVR(C=0.3, tol=1e-9, **settings).fit(X, y)
    assert np.array_equal(ours.support_, theirs.support_) and ours.certificates_[0].holds
    assert ours.dual_coef_ == approx(theirs.dual_coef_, **LIBSVM)
    assert ours.intercept_ == approx(theirs.intercept_, **LIBSVM)
    assert ours.predict(X + 0.1) == approx(theirs.predict(X + 0.1), **LIBSVM)


@pytest.mark.parametrize(
    ("ours", "theirs"), [(ExactSVC(), SVC(tol=1e-9)), (ExactSVR(), SVR(tol=1e-9))]
)
def test_a_grid_search_over_a_pipeline_gets_the_same_scores(ours, theirs):
    def scores(model):
        pipeline = make_pipeline(StandardScaler(), model)
        name = pipeline.steps[-1][0]
        grid = {f"{name}__C": [0.1, 10], f"{name}__gamma": [0.1, "scale"]}
        X, y = load_iris(return_X_y=True)
        order = np.random.default_rng(0).permutation(len(y))
        return GridSearchCV(pipeline, grid).fit(X[order], y[order]).cv_results_["mean_test_score"]

    assert scores(ours) == approx(scores(theirs), **LIBSVM)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"kernel": "sigmoid"}, "one of linear, poly, rbf"),
        ({"gamma": "large"}, "'scale', 'auto'"),
        ({"C": 0}, "C must be"),
        ({"C": np.inf, "kernel": "linear"}, "No hard margin"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(settings, cause):
    with pytest.raises(ValueError, match=cause):
        ExactSVC(**settings).fit(*load_iris(return_X_y=True))


def test_an_uncertified_fit_warns():
    rng = np.random.default_rng(0)
    with pytest.warns(ConvergenceWarning, match="could not be certified"):
        ExactSVC(C=np.inf, gamma=0.01).fit(rng.normal(size=(200, 2)), rng.integers(2, size=200))


def test_the_engine_does_not_import_scikit_learn():
    code = "import sys, svm_engine; print('sklearn' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
