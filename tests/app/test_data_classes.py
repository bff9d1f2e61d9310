"""More than two classes, and rare ones, in `load` and on the page "Your data"."""

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_digits, load_iris, load_wine
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svm_engine import Status
from svm_explainer.analysis.validation import folds
from svm_explainer.data import DataError, load
from svm_explainer.data.sampling import stratified_rows
from svm_explainer.your_data import testing, voting
from svm_explainer.your_data.learner import Learner
from svm_explainer.your_data.study import pair_titles
from tests.app.test_data_page import as_csv, download, overrule, ready, rows_of, with_table


def table_of(bunch, label="kind"):
    return as_csv([*bunch.feature_names, label], bunch.data, bunch.target)


def blobs(sizes, features=3, apart=1.5):
    """A table with a class of each size, whose rows are shuffled."""
    random = np.random.default_rng(3)
    y = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
    centres = apart * random.normal(size=(len(sizes), features))
    X = (centres[y] + random.normal(size=(len(y), features))).round(3)
    return as_csv([*(f"x{j}" for j in range(features)), "label"], X, [f"k{k:02}" for k in y])


def loans(rows, features=("balance", "income", "age")):
    """Like ISLR's Default: about 3.3% default, and those mostly have a large balance."""
    random = np.random.default_rng(1)
    columns = {
        "balance": np.maximum(random.normal(835, 484, rows), 0),
        "income": random.normal(33_500, 13_300, rows),
        "age": random.normal(40, 10, rows),
    }
    defaults = random.random(rows) < 1 / (1 + np.exp(10.65 - 0.0055 * columns["balance"]))
    numbers = (columns[name].round(2) for name in features)
    return as_csv([*features, "default"], *numbers, np.where(defaults, "Yes", "No"))


WINE, IRIS = table_of(load_wine()), table_of(load_iris())
SLOW_FOR_SVC = 1e4  # From this c on, it takes seconds where the classes overlap.
UNEVEN = blobs([120, 50, 30, 10], apart=0.8)


def svc_for(visitor, c):
    scene, study = visitor.state.scene, ready(visitor).study
    kernel = scene.problem.kernel.sklearn_arguments()
    weights = "balanced" if scene.balance_classes else None
    svc = SVC(C=c / study.training, **kernel, class_weight=weights, tol=1e-7)
    return make_pipeline(StandardScaler() if study.standardise else None, svc)


def training_rows(visitor):
    study = ready(visitor).study
    return study.raw[: study.training], study.y[: study.training]


def test_load_keeps_two_classes_unless_it_is_asked_for_more(tmp_path):
    (path := tmp_path / "wine.csv").write_bytes(WINE)
    assert (load(path).other_rows, set(load(path).y)) == (48, {-1, 1})
    every = load(path, classes="all", features="all")
    assert every.class_names == ("kind = 0", "kind = 1", "kind = 2")
    assert np.array_equal(every.y, load_wine().target) and every.X.shape == (178, 13)
    assert np.bincount(every.y[every.held_out]).tolist() == [15, 18, 12]
    assert np.array_equal(load(path, classes=[2, 1, 0]).y, 2 - every.y)
    assert every.points(limit=20).X.shape == (20, 2)


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"classes": "all"}, "That is 12 classes of “label”, and the limit is 10"),
        ({"classes": "every"}, "must be “all” or a list"),
        ({"classes": ["k00", "k01"]}, "at least three different"),
        ({"classes": ["k00", "k01", "k77"]}, "has no class “k77”"),
        ({"classes": ["k00", "k01", "k02"], "positive": "k00"}, "there is no positive"),
    ],
)
def test_load_names_what_is_wrong_with_the_classes(tmp_path, choices, words):
    (path := tmp_path / "table.csv").write_bytes(blobs([5] * 12))
    with pytest.raises(DataError, match=words):
        load(path, **choices)


def test_a_sample_has_every_class_in_proportion():
    y = np.repeat(np.arange(4), [700, 290, 9, 1])
    assert np.bincount(y[stratified_rows(y, 100)]).tolist() == [69, 29, 1, 1]


def test_the_page_keeps_every_wine_and_offers_them_back_where_it_says_they_are_left_out():
    visitor = with_table(WINE).wait()
    assert visitor.says("178 rows in use, in 3 classes") and visitor.says("each certified")
    assert not visitor.says("left out")
    overrule(visitor, "classes", "two")
    assert visitor.says("48 rows of other classes left out") and visitor.says("Keep all 3 classes")
    assert len(ready(overrule(visitor, "classes", "all")).study.y) == 178
    assert ready(overrule(visitor, "class", "1")).study.classes == ("kind = 0", "kind = 2")
    assert not ready(overrule(visitor, "cut", "")).study.multiclass
    assert ready(overrule(visitor, "cut", "")).study.multiclass


def test_beyond_the_limit_the_page_says_so_and_offers_the_largest_classes():
    visitor = with_table(blobs([4, 5, *range(8, 18)]))
    assert visitor.says("There are 12 classes, and this page takes at most 10")
    assert ready(overrule(visitor, "classes", "all")).study.classes[::9] == ("k02", "k11")
    before = visitor.scene
    assert overrule(visitor, "class", "k00").says("the limit is 10") and visitor.scene == before
    overrule(overrule(visitor, "class", "k11"), "class", "k00")
    assert ready(visitor).study.classes[::9] == ("k00", "k10")


@pytest.mark.parametrize(
    ("content", "query"),
    [
        (WINE, "c=3"),
        (IRIS, "kernel=rbf&c=100"),
        (UNEVEN, "c=100&balance_classes=on"),
        (UNEVEN, "kernel=poly&degree=2&c=30"),
        (table_of(load_digits(), "digit"), "c=1"),
    ],
    ids=["wine", "iris", "balanced", "polynomial", "digits"],
)
def test_the_picture_and_the_predictions_are_those_of_svc(content, query):
    visitor = with_table(content, f"/data?{query}")
    study, found = ready(visitor).study, voting.outcome(visitor.state, ready(visitor).study)
    model = svc_for(visitor, visitor.scene.c).fit(*training_rows(visitor))
    assert set(found.statuses) == {Status.OPTIMAL}
    assert np.array_equal(found.tally.predicted, model.predict(study.raw))
    assert set(np.flatnonzero(found.tally.support)) == set(model[-1].support_)
    scores = model.set_params(svc__decision_function_shape="ovo").decision_function(study.raw)
    own = [
        min(
            f * (1 if k == pair[0] else -1)
            for f, pair in zip(row, study.pairs, strict=True)
            if k in pair
        )
        for row, k in zip(scores, study.numbers, strict=True)
    ]
    assert found.tally.closest == approx(own, abs=1e-3)
    rows = rows_of(visitor)
    assert [rows[place]["predicted"] for place in study.places] == [
        study.classes[k] for k in found.tally.predicted
    ]


def test_cross_validation_of_many_classes_agrees_with_a_grid_search():
    visitor = overrule(with_table(blobs([30, 25, 25, 20], apart=0.9)), "standardise", True)
    study, learner = ready(visitor).study, Learner.of(visitor.state.scene)
    found = testing.cross_validated(visitor.state, study, learner)
    candidates, (X, y) = np.array(testing._candidates(study, learner)), training_rows(visitor)
    grid = {"svc__C": candidates[candidates < SLOW_FOR_SVC] / len(y)}
    search = GridSearchCV(svc_for(visitor, 1), grid, cv=PredefinedSplit(folds(y))).fit(X, y)
    assert found.error_rate == approx(1 - search.best_score_) and found.error_rate > 0
    assert found.c == candidates[search.best_index_]


@pytest.mark.parametrize("content", [loans(600), UNEVEN], ids=["two classes", "four"])
def test_balanced_cross_validation_judges_by_the_balanced_error_and_says_so(content):
    visitor = with_table(content, "/data?balance_classes=on").wait()
    study, learner = ready(visitor).study, Learner.of(visitor.state.scene)
    found = testing.cross_validated(visitor.state, study, learner)
    candidates, (X, y) = testing._candidates(study, learner), training_rows(visitor)
    split = PredefinedSplit(folds(y))
    rates = [
        1 - balanced_accuracy_score(y, cross_val_predict(svc_for(visitor, c), X, y, cv=split))
        for c in candidates
        if c < SLOW_FOR_SVC
    ]
    assert found.error_rate == approx(min(rates)) and found.c == candidates[np.argmin(rates)]
    assert visitor.says("balanced error")


@pytest.mark.parametrize("features", [("balance", "income"), ("balance", "income", "age")])
def test_where_a_rare_class_is_ignored_one_click_brings_it_back(features):
    def defaults_found():
        tested = [row for row in rows_of(visitor) if row["set"] == "held out"]
        return np.mean([row["predicted"] == "Yes" for row in tested if row["class"] == "Yes"])

    visitor = with_table(loans(3000, features)).wait()
    assert defaults_found() == 0 and visitor.says("cheapest to ignore")
    visitor.edit("set", balance_classes=True).wait()
    assert defaults_found() > 0.75 and not visitor.says("cheapest to ignore")


def test_balancing_is_offered_for_one_of_many_classes_but_not_where_it_cannot_help():
    assert with_table(UNEVEN).wait().says("No training row is called “k03”")
    assert not with_table(WINE).wait().says("cheapest to ignore")
    alike = b"1,2,3,a\n" * 6 + b"1,2,3,b\n" * 2
    assert not with_table(alike).wait().says("cheapest to ignore")


@pytest.mark.parametrize(
    "query",
    [
        "c=50",
        "kernel=rbf&balance_classes=on",
        "kernel=poly&bias=off&balance_classes=on",
        "kernel=rbf&margin=hard",
    ],
)
@pytest.mark.parametrize("mode", ["all", "two"])
def test_the_script_reproduces_the_vote(query, mode):
    visitor = overrule(with_table(blobs([30, 16, 12, 8], apart=3), f"/data?{query}"), "mode", mode)
    rows, variables, study = rows_of(visitor), {}, ready(visitor).study
    exec(download(visitor, "script"), variables)
    titles = pair_titles(study.classes)
    scores = [[float(row[f"f of {title}"]) for title in titles] for row in rows]
    assert variables["scores"] == approx(np.array(scores), rel=1e-3, abs=1e-3)
    assert [study.classes[k] for k in variables["predictions"]] == [r["predicted"] for r in rows]


def test_one_svm_is_shown_with_the_bound_that_it_has_in_the_vote():
    visitor = with_table(WINE).edit("assign", name="svm", value="3").wait()
    solution, rows = visitor.state.solution, rows_of(visitor)
    assert visitor.state.scene.points.classes == ("kind = 2", "kind = 1")
    assert approx(10 / 133) == solution.problem.C and visitor.says("sees only these two classes")
    own = [row for row in rows if row["set"] == "training" and row["class"] != "kind = 0"]
    f = [float(row["f of kind = 1 against kind = 2"]) for row in own]
    assert solution.margins * solution.problem.y == approx(f)
    assert overrule(visitor, "classes", "two").scene["svm"] == 0


def test_a_score_of_exactly_zero_is_class_minus_one_everywhere():
    visitor = with_table(b"0,0,0,no\n2,1,1,yes\n-2,-1,-1,no", "/data?bias=off")
    rows, variables, study = rows_of(visitor), {}, ready(visitor).study
    exec(download(visitor, "script"), variables)
    assert (float(rows[0]["f"]), rows[0]["predicted"]) == (0, "no")
    learner = Learner.of(visitor.state.scene)
    assert np.array_equal(testing.predicted_classes(study, learner, 10), study.numbers)
    assert np.array_equal(variables["wrong"], variables["predictions"] != study.y)


@pytest.mark.parametrize(
    ("content", "query", "words"),
    [
        (IRIS, "margin=hard", "separates “kind = 1” from “kind = 2”"),
        (IRIS, "hide=answer", "Make your guess first"),
        (IRIS, "svm=40", "3 SVMs"),
        (blobs([20, 20, 1]), "", "tested on 10"),
        (blobs([20, 20, 1], features=2), "kernel=poly", "tinted region"),
        (b"1,1,1,a\n1,1,1,b\n1,1,1,c", "kernel=rbf", "too few rows to cross-validate"),
        (b"1,1,a\n1,1,b\n1,1,c\n1,1,c", "bias=off", "in 3 classes"),
        (b"x,y,class\n1,2,a\n2,1,a\n5,6,b\n6,5,b\n,3,c", "", "1 row of other classes left out"),
    ],
)
def test_unusual_tables_of_many_classes_get_a_page(content, query, words):
    visitor = with_table(content, f"/data?{query}").wait()
    assert visitor.says(words) and not visitor.says("data-failed")
    assert not visitor.edit("set", svm=1).wait().says("data-failed")
