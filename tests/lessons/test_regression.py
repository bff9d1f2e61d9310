"""What the Regression lesson claims, and that its exports hold its fit."""

import csv
import io

import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVR

from svm_explainer.course.text import outline
from svm_explainer.export import exported
from svm_explainer.lessons.regression.mathematics import Units
from tests.app.visitor import Visitor

STEPS = [f"step={step.name}" for step in outline()["regression"].steps]
SALARIES = "points=22,21000,-1;25,83000,-1;33,118000,1;49,47000,1;41,90000,1"
OTHER_POINTS = [
    "step=outlier&example=penguins&epsilon=0.6",
    "step=kernels&example=penguins&kernel=poly",
    "step=kernels&example=moons&kernel=rbf&epsilon=0&margin=hard&bias=off",
    f"step=recap&{SALARIES}&kernel=rbf",
]


def visit(query):
    return Visitor(f"/regression?{query}")


def predictions(state):
    return Units.of(state.scene).height(state.solution.decision_function(state.solution.problem.X))


def run_script(state):
    names, source = {}, exported(state, "script").content.decode()
    exec(source, names)
    return names, source


@pytest.mark.parametrize("query", STEPS + OTHER_POINTS)
def test_the_script_reproduces_the_fit_with_scikit_learn(query):
    state = visit(query).state
    names, _ = run_script(state)
    assert isinstance(names["model"], SVR)
    assert names["rows"].tolist() == state.scene.points.X.tolist()
    assert names["f"] == approx(predictions(state), abs=1e-3 * names["y"].std())


def test_a_fit_beyond_scikit_learn_is_reproduced_by_the_engine():
    state = visit("step=kernels&kernel=poly&degree=8&c=100").state
    names, source = run_script(state)
    assert "from sklearn" not in source
    assert names["f"] == approx(predictions(state))


@pytest.mark.parametrize("query", STEPS + OTHER_POINTS)
def test_in_the_csv_only_points_on_or_outside_the_tube_have_multipliers(query):
    state = visit(query).state
    scene, size = state.scene, Units.of(state.scene).size[1]
    header, *rows = csv.reader(io.StringIO(exported(state, "csv").content.decode("utf-8-sig")))
    x, y, f, residual, slack, beta = np.array(rows, float).T
    assert header[2:] == ["prediction", "residual", "slack", "beta"]
    assert np.column_stack([x, y]).tolist() == scene.points.X.tolist()
    assert (f, residual) == (approx(predictions(state)), approx(y - f))
    beyond = np.abs(residual) / size - scene["epsilon"]
    assert slack / size == approx(np.maximum(beyond, 0), abs=1e-6)
    assert not beta[beyond < -1e-6].any()
    assert beta[beyond > 1e-6] == approx(scene.C * np.sign(residual[beyond > 1e-6]))
    assert beta.sum() == approx(0, abs=1e-9)


@pytest.mark.parametrize("query", STEPS)
def test_the_primal_and_the_dual_of_the_text_meet(query):
    best = visit(query).state.solution
    problem, beta = best.problem, best.beta
    K, epsilon = problem.kernel(problem.X, problem.X), problem.epsilon
    loss = np.maximum(np.abs(problem.y - K @ beta - best.b) - epsilon, 0)
    primal = beta @ K @ beta / 2 + problem.c * loss.mean()
    assert problem.y @ beta - epsilon * np.abs(beta).sum() - beta @ K @ beta / 2 == approx(primal)


def test_raising_a_point_above_the_tube_moves_least_squares_alone():
    visitor = visit("step=outlier")
    before, after = visitor.state, visitor.stroke((7.7, 6), (7.7, 11)).state
    assert predictions(after) == approx(predictions(before))
    slopes = [run_script(state)[0]["least_squares"][0] for state in (before, after)]
    assert slopes[1] > 1.4 * slopes[0]


def test_the_fit_is_the_same_in_any_units():
    rows = visit("example=penguins").scene.points.X[::9]
    fits = []
    for factor, shift in ((1, 0), (1e6, 1e9), (1e-4, 0)):
        points = ";".join(f"{x * factor + shift},{y * factor},1" for x, y in rows.tolist())
        fits.append(predictions(visit(f"step=recap&kernel=rbf&points={points}").state) / factor)
    assert np.ptp(fits[0]) > 0.5
    assert fits[1:] == [approx(fits[0])] * 2


def test_each_axis_has_its_own_window_and_its_own_rounding():
    visitor = visit(SALARIES)
    left, right, bottom, top = visitor.scene.window
    assert 10 < left < 22 < 49 < right < 60
    assert -20_000 < bottom < 21_000 < 118_000 < top < 160_000
    assert visitor.stroke((30.25, 50_000)).scene.points.X[-1].tolist() == [30.25, 50_000]
    zoomed = visitor.edit("zoom", factor=3).scene.window
    assert zoomed[1] - zoomed[0] == approx((right - left) / 3)


@pytest.mark.parametrize("side", [1, -1])
def test_an_edge_is_dragged_anywhere_along_it_and_a_link_holds_its_width(side):
    visitor = visit("step=tube")
    start = 3, visitor.state.solution.decision_function([[3]])[0] + side * 0.25
    visitor.stroke(start, (3, start[1] + side * 0.5), operation="drag_edge")
    assert (visitor.scene["epsilon"], len(visitor.scene.points)) == (0.75, 12)
    assert Visitor(visitor.address).scene["epsilon"] == 0.75


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("step=kernels&kernel=rbf&example=penguins", "so widen it too"),
        ("step=outlier&epsilon=2", "No point has slack"),
        ("step=multipliers&epsilon=0&points=0,0,1;1,2,1;3,1,1;4,5,1", "No point lies inside"),
        ("step=dual&epsilon=2", "nothing to do"),
    ],
)
def test_the_page_says_when_its_task_cannot_be_done(query, words):
    assert visit(query).wait().says(words)
    assert not visit(query.partition("&")[0]).wait().says(words)
