"""`show` without a browser: what it takes, what it refuses, and what it gives back."""

import math
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import orjson
import pandas as pd
import pytest
from scipy import sparse
from sklearn.svm import SVC

from pages import PAGES
from svm_engine import RBF, Polynomial, Problem, solve
from svm_explainer import show
from svm_explainer.course.text import whole_course
from svm_explainer.hosts.notebook import widget as widget_module
from svm_explainer.page import attachments

RANDOM = np.random.default_rng(0)
WIDE = RANDOM.normal(size=(60, 5)) * [1, 1, 1, 30, 1]
X, SIDE = WIDE[:, :2], WIDE[:, 0] + WIDE[:, 1] + RANDOM.normal(size=60) / 2 > 0
SIGNS = np.where(SIDE, 1, -1)
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(autouse=True)
def solvers_as_they_are(monkeypatch):
    """Loading them in the background would change what other tests run on."""
    monkeypatch.setattr(widget_module, "_load_solvers", lambda: None)


def ask(widget, kind, body=b"", **question):
    """Put a frame's question to the widget, and return its answer."""
    answers = []
    widget.send = lambda heading, buffers: answers.append((heading, buffers))
    widget._hear(widget, {"kind": kind, "id": "1", "view": "a", **question}, [body])
    ((heading, buffers),) = answers
    assert "fault" not in heading
    return orjson.loads(buffers[0]) if buffers else None


def edit(widget, operation, held=False, **arguments):
    scene = ask(widget, "scene")
    request = {"scene": scene, "edit": {"operation": operation, **arguments}, "held": held}
    return ask(widget, "view", orjson.dumps(request), page=scene["page"])["message"]


def test_importing_the_package_is_light_and_show_needs_neither_streamlit_nor_pandas():
    code = """
import sys, svm_explainer
assert not {"numpy", "anywidget", "streamlit"} & sys.modules.keys()
svm_explainer.show([[0, 0, 1], [1, 1, 0]], ["a", "b"])._picture()
assert not {"streamlit", "pandas"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=True)


@pytest.mark.parametrize("features", [1, 2, 3, 5])
@pytest.mark.parametrize(
    "labels",
    [(-1, 1), (0, 1), (False, True), (0.5, 2.5), ("NA", "None"), ("a", "a "), (2**60, 2**60 + 1)],
)
def test_the_rows_come_back_as_given_and_the_later_label_is_positive(features, labels):
    given, y = WIDE[:, :features], np.array(labels)[SIDE.astype(int)]
    widget = show(given, y, c=30)
    assert np.array_equal(widget.X, given)
    assert np.array_equal(widget.y, y)
    assert widget.y.dtype == y.dtype
    assert np.array_equal(widget.solution.problem.y, SIGNS)
    assert widget.solution.primal == pytest.approx(solve(Problem(given, SIGNS, 30)).primal)


@pytest.mark.parametrize(
    ("features", "classes"), [(1, 3), (2, 3), (2, 5), (1, 7), (2, 7), (3, 3), (3, 12)]
)
def test_many_classes_keep_their_labels_and_each_pair_is_scikit_learns(features, classes):
    given, y = WIDE[:, :features], 10 * (np.arange(60) % classes)
    widget = show(given, y, kernel="rbf", gamma=0.7, C=2)
    assert np.array_equal(widget.X, given)
    assert np.array_equal(widget.y, y)
    theirs = SVC(C=2, gamma=0.7, tol=1e-9, decision_function_shape="ovo").fit(given, y)
    ours = np.column_stack([s.decision_function(given) for s in widget.solutions.values()])
    assert list(widget.solutions)[:2] == [(0, 10), (0, 20)]
    assert ours == pytest.approx(theirs.decision_function(given), abs=1e-4)


def test_the_pairs_are_balanced_if_the_page_is():
    y = np.arange(60) % 6 // 2 * (np.arange(60) < 40)
    widget = show(WIDE[:, :3], y, C=1, balance_classes=True)
    theirs = SVC(kernel="linear", tol=1e-9, class_weight="balanced").fit(WIDE[:, :3], y)
    ours = np.array([solution.w for solution in widget.solutions.values()])
    assert ours == pytest.approx(theirs.coef_, abs=1e-4)


def test_data_frames_lists_and_sparse_matrices():
    frame = pd.DataFrame({"id": X[:, 0], "<b>": X[:, 1], "pet": np.where(SIDE, "dog", "cat")})
    for widget in (show(frame, "pet"), show(frame[["id", "<b>"]], frame["pet"].astype("category"))):
        assert widget._state().scene.points.axes == ("id", "<b>")
        assert widget.y.tolist() == frame["pet"].tolist()
    for given in (X.tolist(), sparse.csr_array(X), pd.DataFrame(X)):
        assert np.array_equal(show(given, SIGNS[:, None]).X, X)
    assert show(X[:3], [1, "one", 1]).y.tolist() == [1, "one", 1]


def test_no_column_is_dropped_for_looking_like_something_else():
    frame = pd.DataFrame({"id": np.arange(60), "y": X[:, 0], "same": 1.0, "train": SIDE[::-1]})
    assert np.array_equal(show(frame, SIGNS).X, frame.to_numpy(float))


def test_of_too_many_rows_the_widget_holds_the_sample_that_it_fits():
    many = np.column_stack([np.arange(6000.0), np.arange(6000) % 2])
    widget = show(many, np.where(many[:, 1], "odd", "even"))
    assert widget.X.shape == (5000, 2)
    assert np.array_equal(widget.y == "odd", widget.X[:, 0] % 2 == 1)


@pytest.mark.parametrize("given", [X, WIDE])
def test_settings_reach_the_problem(given):
    problem = show(given, SIGNS, kernel=RBF(0.25), C=3, bias=False).solution.problem
    assert (problem.kernel, problem.c, problem.bias) == (RBF(0.25), pytest.approx(180), False)
    assert show(given, SIGNS, c=math.inf).solution.problem.hard


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        ((X,), {}, "both X and y"),
        ((X, SIGNS[1:]), {}, "one label for each of the 60 rows"),
        ((X, np.ones(60)), {}, "at least two classes"),
        ((X, X[:, 0]), {}, "holds no classes"),
        ((X, "pet"), {}, "name a column"),
        ((X[:2], ["a", math.nan]), {}, "row 1 of y is missing"),
        ((X[:2], pd.array(["a", None], "string")), {}, "row 1 of y is missing"),
        (([[0, 1], [math.nan, 2]], [0, 1]), {}, "Row 1 of X has a missing"),
        (([[0, 1], [2]], [0, 1]), {}, "rows of one length"),
        ((X * 1j, SIGNS), {}, "real numbers"),
        ((X * 1e20, SIGNS), {}, "within"),
        ((pd.DataFrame({"a": [0, 1], "b": ["x", "z"]}), [0, 1]), {}, "“b” of X"),
        ((np.zeros((0, 2)), []), {}, "a row for each point"),
        ((X, SIGNS), {"kernal": "rbf"}, "Did you mean kernel"),
        ((X, SIGNS), {"kernel": "sigmoid"}, "linear, poly, rbf"),
        ((X, SIGNS), {"kernel": Polynomial(2, 1.0, 0.0)}, "coef0 = 1"),
        ((X, SIGNS), {"c": -1}, "c must be a number"),
        ((WIDE, SIGNS), {"gamma": -1}, "γ must be a number"),
        ((X, SIGNS), {"c": 1, "C": 1}, "not both"),
        ((X, SIGNS), {"example": "moons"}, "cannot go with X and y"),
        ((), {"page": "margins"}, "The pages are"),
        ((), {"page": "margin", "step": "nowhere"}, "Its steps are"),
        ((), {"step": "hinge"}, "give its page too"),
        ((), {"height": "tall"}, "height must be a number"),
    ],
)
def test_bad_arguments_are_named(arguments, settings, cause):
    with pytest.raises(ValueError, match=cause):
        show(*arguments, **settings)


def test_the_rows_follow_finished_edits_and_not_a_gesture_in_progress():
    widget, counts = show(X, np.where(SIDE, "yes", "no")), []
    widget.observe(lambda change: counts.append(len(widget.X)), "edits")
    edit(widget, "add", held=True)
    assert len(widget.X) == 60
    edit(widget, "add")
    assert (counts, widget.y[-1], widget.solution.problem.n) == ([61], "yes", 61)
    widget.X[:] = 0
    assert np.array_equal(widget.X[:60], X)


def test_a_new_class_gets_a_label_that_no_other_has():
    widget = show(X, np.where(SIDE, 3, 4), page="multiclass")
    edit(widget, "set", tool="third")
    edit(widget, "add")
    assert widget.y[-1] == 5


def test_a_table_and_an_uploaded_file_outlast_the_cache():
    widget, key, file = show(WIDE, SIGNS), "0" * 44, b"a,b,class\n0,0,x\n1,2,z\n0,1,x\n"
    attachments._kept.clear()
    assert np.array_equal(widget.X, WIDE)
    ask(widget, "attach", file[:9], key=key, start=0)
    ask(widget, "attach", file[9:], key=key, start=9)
    edit(widget, "read_file", file=key, name="three.csv", size=len(file))
    attachments._kept.clear()
    assert widget.y.tolist() == ["x", "z", "x"]


def test_a_lesson_opens_on_the_given_points():
    widget = show(X, SIGNS, page="margin", step="hinge")
    assert widget._state().scene["step"] == "hinge"
    assert np.array_equal(widget.X, X)
    assert show(WIDE, SIGNS, page="margin").X.shape == (60, 2)


def test_the_saved_picture_has_each_point_in_its_place_and_names_stay_text():
    widget = show(X, np.where(SIDE, "<script>", "&"))
    picture = ElementTree.fromstring(widget._picture()["image/svg+xml"])
    assert {"<script>", "&"} <= {text.text for text in picture.iter(f"{SVG}text")}
    paths = (path.get("d") for path in picture.find(f"{SVG}svg").iter(f"{SVG}path"))
    (dots,) = (d for d in paths if d.count("M") == SIDE.sum() and "a" in d)
    pixels = np.array([dot.split("m")[0].split() for dot in dots.split("M")[1:]], float)
    wanted = X[SIDE] * [1, -1]
    scale = np.ptp(pixels[:, 0]) / np.ptp(wanted[:, 0])
    assert pixels - pixels[0] == pytest.approx(scale * (wanted - wanted[0]), abs=0.3)


def test_every_step_has_a_saved_picture_and_every_page_some_output():
    for lesson, step in whole_course():
        output = show(page=lesson.name, step=step.name)._picture()
        assert "image/svg+xml" in output, (lesson.name, step.name)
        assert len(list(ElementTree.fromstring(output["image/svg+xml"]).iter(f"{SVG}path"))) > 1
    for page in PAGES:
        assert show(page=page.name)._picture()["text/html"]
