"""The page "Your data": its form, its picture of many features, its test and its exports."""

import csv
import io
import re

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svm_explainer.analysis.validation import folds
from svm_explainer.data import MAX_BYTES
from svm_explainer.page import attachments
from svm_explainer.service.answer import file_for
from svm_explainer.your_data import projection, testing
from svm_explainer.your_data.learner import Learner
from svm_explainer.your_data.prepared import prepared
from tests.app.visitor import Visitor

RANDOM = np.random.default_rng(5)
Y = np.tile([0, 1], 60)
X = ((RANDOM.normal(size=(120, 5)) + np.outer(Y, [1.5, 1, 0, 0.5, 0])) * [1, 30, 1, 1, 2]).round(3)
NAMES = ["a", "b", "c", "d", "e"]


def as_csv(names, *columns):
    rows = [names, *np.column_stack(columns).tolist()]
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


TABLE = as_csv([*NAMES, "label"], X, Y)


def with_table(content=TABLE, address="/data"):
    return Visitor(address).upload(content)


def overrule(visitor, name, value):
    return visitor.edit("overrule", name=name, value=value)


def ready(visitor):
    return prepared(visitor.scene.upload)


def download(visitor, name):
    request = {"scene": visitor.document, "download": name}
    return file_for(visitor.page, request).content.decode("utf-8-sig")


def rows_of(visitor):
    return list(csv.DictReader(io.StringIO(download(visitor, "csv"))))


def held_out_errors(rows):
    return sum(row["predicted"] != row["class"] for row in rows if row["set"] == "held out")


def test_all_pixels_tell_three_from_eight_where_two_cannot():
    digits = load_digits()
    kept = np.isin(digits.target, [3, 8])
    content = as_csv([*digits.feature_names, "digit"], digits.data[kept], digits.target[kept])
    visitor = with_table(content).wait()
    assert visitor.says("All 64 features") and visitor.says("The best two features")
    assert (visitor.state.solution.margins > 0).all()
    assert held_out_errors(rows_of(visitor)) == 0
    assert held_out_errors(rows_of(overrule(visitor, "mode", "two"))) > 3


def test_nothing_of_the_held_out_rows_reaches_the_fit():
    first = with_table()
    study = ready(first).study
    spoiled = X.copy()
    spoiled[study.places[study.training :]] *= [1, -40, 900, 3, 1]
    second = overrule(with_table(as_csv([*NAMES, "label"], spoiled, Y)), "standardise", True)
    assert study.standardise and study.held_out == 30
    assert np.array_equal(first.state.solution.alpha, second.state.solution.alpha)
    assert ready(first).rival.features == ready(second).rival.features


@pytest.mark.parametrize("bias", ["on", "off"])
@pytest.mark.parametrize("kernel", ["linear", "poly"])
def test_the_picture_is_a_true_projection_of_feature_space(kernel, bias):
    visitor = with_table(address=f"/data?kernel={kernel}&degree=2&bias={bias}")
    study, solution = ready(visitor).study, visitor.state.solution
    f, up = projection._at_rest(study, solution.problem, False, solution)
    features = solution.problem.kernel.features(study.X)
    w = (solution.alpha * solution.problem.y) @ features[: study.training]
    assert f == approx(features @ w + solution.b)
    remaining = features - np.outer(features @ w, w) / (w @ w)
    main = PCA(1).fit(remaining[: study.training]).components_[0]
    assert np.abs(up) == approx(np.abs(remaining @ main), abs=1e-6)


def test_cross_validation_agrees_with_a_grid_search_that_scales_each_fold():
    visitor = with_table()
    study, model = ready(visitor).study, Learner.of(visitor.state.scene)
    found = testing.cross_validated(visitor.state, study, model)
    candidates = np.array(testing._candidates(study, model))
    raw, y = study.raw[: study.training], study.y[: study.training]
    search = GridSearchCV(
        make_pipeline(StandardScaler(), SVC(kernel="linear", tol=1e-7)),
        {"svc__C": candidates / len(y)},
        cv=PredefinedSplit(folds(y)),
    ).fit(raw, y)
    assert found.error_rate == approx(1 - search.best_score_) and found.error_rate > 0
    assert found.c == candidates[search.best_index_]


@pytest.mark.parametrize(
    "query", ["", "kernel=rbf&c=300", "kernel=poly&bias=off", "kernel=rbf&margin=hard"]
)
@pytest.mark.parametrize("mode", ["all", "two"])
def test_the_script_reproduces_the_predictions(query, mode):
    visitor = overrule(with_table(address=f"/data?{query}"), "mode", mode)
    rows, variables = rows_of(visitor), {}
    exec(download(visitor, "script"), variables)
    assert variables["scores"] == approx([float(row["f"]) for row in rows], rel=1e-3, abs=1e-3)
    assert [f"label = {int(p > 0)}" for p in variables["predictions"]] == [
        row["predicted"] for row in rows
    ]


def test_a_large_table_is_sampled_with_a_note_and_every_row_is_predicted():
    y = np.arange(5400) % 2
    visitor = with_table(as_csv([*"abc", "label"], RANDOM.normal(size=(5400, 3)) + y[:, None], y))
    assert visitor.says("sample of 5,000")
    sets = [row["set"] for row in rows_of(visitor)]
    assert (len(sets), sets.count("training"), sets.count("held out")) == (5400, 3750, 1350)


def test_exports_of_an_x_y_label_file_have_distinct_inert_columns():
    visitor = with_table(b"id,x,y,label\n=1+1,1,2,=a\nq,2,4,=a\nr,5,3,b\ns,7,1,b")
    first = rows_of(visitor)[0]
    assert [first[name] for name in ("id", "y", "label", "class")] == ["'=1+1", "2.0", "-1", "'=a"]
    header = download(visitor.go("/"), "csv").splitlines()[0]
    assert header.startswith('"x","y","label","class","alpha"')


def test_standardise_stays_as_the_user_left_it():
    visitor = overrule(with_table(), "standardise", False)
    for name, value in ("mode", "two"), ("across", "b"), ("positive", "0"), ("decimal", "."):
        assert not ready(overrule(visitor, name, value)).choices.standardise
    assert ready(visitor.edit("standardise")).choices.standardise
    assert visitor.scene.points.axes[0] == "b (standardised)"


def test_undo_takes_the_form_and_the_points_back_together():
    visitor = with_table()
    document, before = visitor.document, visitor.scene
    assert overrule(visitor, "label", "c").reply["undoable"]
    assert visitor.scene.points.classes == ("c ≤ 0", "c > 0")
    visitor.edit("restore", document=document)
    assert (visitor.scene.upload, visitor.scene.points) == (before.upload, before.points)


def test_the_table_outlasts_other_points_and_can_be_given_to_the_other_pages_again():
    visitor = with_table()
    points, alpha = visitor.scene.points, visitor.state.solution.alpha
    visitor.go("/").edit("set", example="xor").go("/data")
    assert visitor.says("now show other points")
    assert np.array_equal(visitor.state.solution.alpha, alpha)
    assert visitor.edit("use_table").scene.points == points


def test_each_choice_does_what_it_says():
    visitor = overrule(with_table(), "mode", "chosen")
    assert ready(overrule(visitor, "feature", "c")).study.features == ("a", "b", "d", "e")
    assert ready(overrule(visitor, "id", "e")).study.features == ("a", "b", "d")
    assert ready(overrule(visitor, "held_out", "")).study.training == 120
    assert ready(overrule(visitor, "positive", "0")).study.classes == ("label = 1", "label = 0")
    assert ready(overrule(visitor, "cut", "")).study.classes == ("label ≤ 0", "label > 0")
    overrule(overrule(visitor, "label", "a"), "threshold", "0,5")
    assert ready(visitor).study.classes == ("a ≤ 0.5", "a > 0.5")
    before = visitor.scene
    assert overrule(visitor, "feature", "b").says("at least two different columns")
    assert overrule(visitor, "threshold", "99").says("No row of the class")
    assert visitor.scene == before


def test_gamma_for_many_features_suits_their_number_and_leaves_the_scenes_alone():
    visitor = with_table(address="/data?kernel=rbf")
    assert visitor.state.solution.problem.kernel.gamma == 0.2
    visitor.edit("assign", name="gamma", value=0.05)
    assert (visitor.state.solution.problem.kernel.gamma, visitor.scene.gamma) == (0.05, 1)


def test_a_wrong_guess_leaves_a_form_in_which_to_overrule_it():
    visitor = with_table(b"1\t2 a\n2\t4 a\n5\t3 b\n7\t1 b")
    assert visitor.says("Two columns of numbers") and visitor.says("Separator")
    assert visitor.scene.points.origin == "example"
    assert overrule(visitor, "separator", " ").scene.points.classes == ("a", "b")


def test_a_file_that_cannot_be_read_or_is_too_large_leaves_the_table_and_names_its_cause():
    visitor = with_table()
    before = visitor.scene
    assert visitor.upload(b"%PDF-1.7").says("This is a PDF")
    visitor.edit("read_file", file="0" * 44, name="huge.csv", size=MAX_BYTES + 1)
    assert visitor.says("larger than the limit of 50 MB")
    assert visitor.scene == before


def test_a_server_that_has_lost_the_file_asks_for_it_and_a_tab_that_has_keeps_its_points():
    visitor = with_table()
    attachments._kept.clear()
    assert overrule(visitor, "mode", "two").says("These two features")
    points = visitor.scene.points
    attachments._kept.clear()
    visitor.files.clear()
    assert visitor.send(None).says("no longer has your file")
    assert (visitor.scene.upload, visitor.scene.points) == (None, points)


def test_no_link_or_scene_file_says_anything_of_the_table():
    visitor = with_table().edit("share_points")
    key = visitor.scene.upload.key
    assert not re.search(f"{key}|table.csv", visitor.reply["link"] + download(visitor, "scene"))


@pytest.mark.parametrize(
    ("content", "query", "words"),
    [
        (TABLE, "margin=hard", "a hard margin is impossible"),
        (b"1,1,1,a\n1,1,1,b\n1,1,1,a\n1,1,1,b", "kernel=rbf", "too few rows to cross-validate"),
        (b"1,2,3,a\n2,4,6,b", "", "Training errors: no row is held out"),
        (TABLE, "hide=answer", "Make your guess first"),
        (TABLE, "showing=table", "120 rows in use"),
    ],
    ids=["infeasible", "identical rows", "two rows on a line", "hidden", "table"],
)
def test_unusual_tables_and_models_get_a_page(content, query, words):
    visitor = with_table(content, f"/data?{query}").wait()
    assert visitor.says(words) and not visitor.says("data-failed")


def test_with_no_points_the_page_does_not_invite_a_click_that_it_ignores():
    visitor = Visitor("/?example=empty").go("/data")
    assert visitor.says("or paste some cells") and not visitor.says("Click on the plane")
