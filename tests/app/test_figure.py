"""`svm_explainer.figure` draws what the solution says, for whatever a user passes."""

import math
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from svm_engine import (
    RBF,
    Linear,
    Polynomial,
    Problem,
    Regression,
    Status,
    solve,
    solve_path,
    trace,
)
from svm_engine.estimators import ExactSVC, ExactSVR
from svm_explainer import figure

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
KERNELS = [Linear(), RBF(0.37), Polynomial(3, 0.5, 0.0), Polynomial(9, 0.05, 2.5)]


def blobs(n=40, d=2, apart=1.0):
    y = np.resize([1, -1], n)
    return np.random.default_rng(0).normal(size=(n, d)) + apart * y[:, None], y


X, Y = blobs()
SOFT = Problem(X, Y, 40.0)


def places(picture, **selector):
    traces = list(picture.select_traces(selector))
    xy = np.vstack([np.array([t.x, t.y], dtype=float).T for t in traces] or [np.empty((0, 2))])
    return xy[np.isfinite(xy).all(axis=1)]


def same_rows(a, b):
    return sorted(a.tolist()) == sorted(b.tolist())


def tips(picture):
    """Return the row of X that each point's hover text names, and the point's place."""
    points = picture.select_traces({"meta": "points"})
    rows = [int(tip[2:].split("]")[0]) for t in points for tip in t.hovertext]
    return np.array(rows), places(picture, meta="points")


def notes(picture):
    return picture.layout.title.subtitle.text or ""


def test_importing_is_light_and_drawing_needs_no_streamlit():
    script = """
import sys, svm_explainer
assert not {"numpy", "plotly"} & sys.modules.keys()
from svm_engine import Problem, defer_compilation, solve
defer_compilation()
svm_explainer.figure(solve(Problem([[0, 0], [1, 1]], [0, 1])))
assert not {"streamlit", "sklearn"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
def test_the_lines_lie_where_f_says(kernel, bias):
    solution = solve(Problem(X, Y, 40.0, kernel, bias))
    picture = figure(solution)
    assert type(picture) is go.Figure and picture.layout.yaxis.scaleanchor == "x"
    for meta, level in (("boundary", 0), ("margin", 1)):
        corners = places(picture, meta=meta)
        # All of a line, seen or not, is true: none of it only closes an outline.
        f = np.abs(solution.decision_function(corners)) - level
        steps = (solution.decision_function(corners + step) for step in 0.01 * np.eye(2))
        rise = np.hypot(*(other - solution.decision_function(corners) for other in steps))
        assert len(corners) >= 2 and (np.abs(f) <= rise).all()
    marked = [places(picture, meta=meta) for meta in ("support", "bound")]
    assert same_rows(np.vstack(marked), X[solution.support])
    rows, at = tips(picture)
    assert np.array_equal(at, X[rows]) and len(rows) == len(X)


def test_a_point_of_weight_0_is_no_support_vector_and_has_no_slack():
    weights = np.resize([0, 1, 3], len(Y))
    solution = solve(replace(SOFT, weights=weights))
    assert (solution.slack[weights == 0] > 0).any()
    picture = figure(solution)
    assert same_rows(places(picture, name="weight 0"), X[weights == 0])
    assert same_rows(places(picture, meta="bound"), X[solution.classes == 2])
    assert same_rows(places(picture, meta="slack")[::2], X[(solution.slack > 0) & (weights > 0)])
    bounds = places(figure(solution, "multipliers"), name="upper bound, weight × c/n")
    assert np.array_equal(bounds[:, 1], solution.problem.bounds)


@pytest.mark.parametrize("d", [1, 2, 3])
def test_an_infeasible_problem_shows_its_proof(d):
    solution = solve(Problem(*blobs(40, d, 0.1), math.inf))
    picture = figure(solution)
    rows, at = tips(picture)
    marked = places(picture, name="these cannot be separated")
    assert same_rows(marked, at[solution.proof.weights[rows] > 0])
    assert "No hard margin" in notes(picture) and not len(places(picture, meta="boundary"))
    with pytest.raises(ValueError, match="no multipliers are best"):
        figure(solution, "multipliers")


def test_an_uncertified_answer_says_so():
    assert "not be certified" in notes(figure(replace(solve(SOFT), status=Status.IMPRECISE)))


@pytest.mark.parametrize("kernel", KERNELS[:3], ids=repr)
def test_one_feature_shows_f_and_its_zeros(kernel):
    solution = solve(Problem(*blobs(30, 1), 30.0, kernel))
    picture = figure(solution)
    x, f = places(picture, name="f(x)").T
    assert f[abs(f) < 9] == pytest.approx(solution.decision_function(x[abs(f) < 9, None]))
    zeros = places(picture, meta="boundary")[:, :1]
    assert len(zeros) and solution.decision_function(zeros) == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize("kernel", KERNELS[:3], ids=repr)
def test_many_features_stand_at_their_true_distances(kernel):
    solution = solve(Problem(*blobs(60, 5, 0.5), 60.0, kernel))
    rows, at = tips(figure(solution))
    f = solution.decision_function(solution.problem.X[rows])
    assert at[:, 0] == pytest.approx(f / solution.norm_w) and np.ptp(at[:, 1]) > 0


@pytest.mark.parametrize("d", [1, 3])
def test_a_regression_has_its_tube(d):
    inputs = blobs(40, d)[0]
    targets = np.sin(inputs).sum(axis=1) + 0.3 * Y
    solution = solve(Regression(inputs, targets, 40.0, RBF(0.2), epsilon=0.15))
    picture = figure(solution)
    x, f = places(picture, meta="prediction").T
    rows, at = tips(picture)
    assert np.interp(at[:, 0], x, f) == pytest.approx(solution.decision_function(inputs[rows]))
    edge = places(picture, name="support vector on the edge")
    assert len(edge) and abs(edge[:, 1] - np.interp(edge[:, 0], x, f)) == pytest.approx(0.15)
    for side, sign in (("upper-edge", 1), ("lower-edge", -1)):
        assert places(picture, meta=side) == pytest.approx(np.column_stack([x, f + sign * 0.15]))
    slack = np.abs(np.diff(places(picture, meta="slack")[:, 1])[::2])
    assert len(slack) and np.sort(slack) == pytest.approx(np.sort(solution.slack)[-len(slack) :])
    bars = places(figure(solution, "multipliers"), meta="beta")
    assert np.array_equal(bars[1::2, 1], solution.beta)


def test_too_many_points_are_sampled_under_the_whole_boundary():
    solution = solve(Problem(*blobs(12_000), 50.0))
    picture = figure(solution)
    rows, at = tips(picture)
    assert 5000 <= len(rows) <= 5010 and np.array_equal(at, solution.problem.X[rows])
    assert f"{len(rows):,} of the 12,000 points" in notes(picture)
    assert same_rows(places(picture, meta="support"), solution.problem.X[solution.classes == 1])
    assert solution.decision_function(places(picture, meta="boundary")) == pytest.approx(0)
    bound = places(figure(solution, "multipliers"), meta="upper-bound")[:, 1]
    assert bound == pytest.approx(solution.problem.C)


def test_the_bars_are_as_tall_as_the_multipliers():
    solution = solve(replace(SOFT, c=130.0))
    picture = figure(solution, "multipliers")
    rows, at = tips(picture)
    assert np.array_equal(at[:, 1], solution.alpha[rows])
    bars = places(picture, meta="alpha")
    assert bars[bars[:, 1] >= 0] == pytest.approx(at[np.argsort(at[:, 0])])


@pytest.mark.parametrize("method", ["smo", "interior_point", "subgradient"])
@pytest.mark.parametrize("most", [3, None])
def test_a_run_claims_an_optimum_only_if_it_reached_it(method, most):
    history = trace(SOFT, method, most)
    picture = figure(history)
    assert np.array_equal(places(picture, meta="primal")[:, 1], history.best_primal)
    level = places(picture, name="optimum")[:, 1]
    assert level == pytest.approx([solve(SOFT).primal] * 2 * history.converged)
    assert bool(len(places(picture, yaxis="y2"))) == (method != "subgradient")


def test_a_path_gives_each_multiplier():
    path = solve_path(SOFT, 0.1, 1000)
    (curves,) = figure(path).select_traces({"name": "class +1"})
    drawn = [(c, *more) for c, more in zip(curves.x, curves.customdata, strict=True) if c]
    assert len(drawn) > 1000
    for c, row, alpha in drawn[::37]:
        assert Y[int(row)] == 1 and alpha == pytest.approx(path.at(c).alpha[int(row)], abs=1e-9)


AWKWARD = {
    "one point": ([[1, 1]], [1]),
    "one class": (X, np.ones(len(X))),
    "one spot": ([[2, 2]] * 6, [1, -1] * 3),
    "xor": ([[0, 0], [2, 2], [0, 2], [2, 0]], [1, 1, -1, -1]),
    "one spot on a line": ([[0], [0]], [1, -1]),
    "two points in space": ([[0, 0, 0], [1, 1, 1]], [1, -1]),
    "one spot in space": ([[1, 1, 1]] * 2, [1, -1]),
    "tiny": (1e-7 * X, Y),
    "far": (X + 1e6, Y),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_points_are_drawn_in_view(name):
    points, labels = AWKWARD[name]
    problems = [
        Problem(points, labels, 5.0),
        Problem(points, labels, math.inf, bias=False),
        Problem(points, labels, math.inf, RBF(), weights=np.arange(len(labels))),
        Regression(points, labels, 5.0, epsilon=0.0),
    ]
    for problem in problems:
        solution = solve(problem)
        picture = figure(solution)
        at, axes = places(picture, meta="points"), (picture.layout.xaxis, picture.layout.yaxis)
        low, high = np.array([axis.range for axis in axes]).T
        assert len(at) == problem.n and ((low < at) & (at < high)).all()
        others = [figure(trace(problem, max_steps=50))]
        others += [] if solution.proof else [figure(solution, "multipliers")]
        others += [] if problem.hard else [figure(solve_path(problem, 1, 10))]
        for other in others:
            assert np.ptp(other.layout.yaxis.range) > 0 and other.data


def test_a_classifier_keeps_its_own_signs_names_and_rows():
    table = pd.DataFrame(blobs(60)[0], columns=["length", "width"])
    names = np.resize(["cat", "dog", "cat", "emu"], 60)
    model = ExactSVC(kernel="linear", decision_function_shape="ovo").fit(table, names)
    for pair, sign in ((("emu", "cat"), 1), (("cat", "emu"), -1)):
        picture = figure(model, pair=pair)
        rows, at = tips(picture)
        assert np.array_equal(at, table.values[rows]) and "dog" not in names[rows]
        assert picture.layout.xaxis.title.text == "length"
        circles = next(picture.select_traces({"meta": "points"}))
        assert circles.name == pair[1] and set(names[rows[: len(circles.x)]]) == {pair[1]}
        tip = pd.DataFrame(places(picture, meta="w")[1:2], columns=table.columns)
        assert sign * model.decision_function(tip)[0, 1] > 0
    with pytest.raises(ValueError, match=r"pair=\('cat', 'dog'\)"):
        figure(model)
    with pytest.raises(ValueError, match="two of the classes"):
        figure(model, pair=("cat", "cow"))


def test_estimators_of_one_svm_need_no_pair():
    model = ExactSVC().fit(*blobs(40, 3))
    rows, at = tips(figure(model))
    f = model.decision_function(blobs(40, 3)[0][rows])
    assert at[:, 0] * model.solutions_[0].norm_w == pytest.approx(f)
    regressor = ExactSVR().fit(X[:, :1], X[:, 1])
    x, f = places(figure(regressor), meta="prediction").T
    assert f == pytest.approx(regressor.predict(x[:, None]))


def test_names_stay_text():
    picture = figure(solve(SOFT), features=["<b>a", "$1 or $2"], classes=[0, "<i>"])
    assert picture.layout.xaxis.title.text == "&lt;b&gt;a"
    assert "$" not in picture.layout.yaxis.title.text
    assert [t.name for t in picture.select_traces({"meta": "points"})] == ["&lt;i&gt;", "0"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: figure(SOFT), "solved first"),
        (lambda: figure(X), "not an object of type ndarray"),
        (lambda: figure(ExactSVC()), "not fitted"),
        (lambda: figure(solve(Problem(X[:0], Y[:0]))), "no points"),
        (lambda: figure(solve(SOFT), "alpha"), "'fit' or 'multipliers'"),
        (lambda: figure(solve(SOFT), Y), "kind must be"),
        (lambda: figure(solve(SOFT), features="ab"), "needs 2 names"),
        (lambda: figure(solve(SOFT), classes=[1, 2, 3]), "needs 2 names"),
        (lambda: figure(solve(SOFT), pair=(0, 1)), "only for a fitted"),
        (lambda: figure(solve(SOFT), width=6), "from 200"),
    ],
)
def test_a_mistake_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()
