"""What the Novelty lesson claims, and that its exports hold its fit."""

import csv
import io

import numpy as np
import pytest
from pytest import approx
from sklearn.svm import NuSVC, OneClassSVM

from svm_engine import solve_path
from svm_explainer.export import exported
from svm_explainer.lessons.novelty.mathematics import c_along, shares_along
from tests.app.visitor import Visitor

ONE_CLASS = [
    "step=origin",
    "step=region",
    "step=nu",
    "step=nu&nu=0.63&gamma=2",
    "step=recap",
    "step=region&example=penguins&margin=hard",
    "step=nu&example=moons&nu=0.3",
]


def visit(query):
    return Visitor(f"/novelty?{query}")


def run_script(state):
    names = {}
    exec(exported(state, "script").content, names)
    best = state.solution
    assert names["X"].tolist() == state.scene.points.X.tolist()
    assert names["f"] == approx(best.decision_function(best.problem.X), abs=1e-3)
    return names


@pytest.mark.parametrize("query", ONE_CLASS)
def test_the_script_reproduces_one_class_with_scikit_learn(query):
    state = visit(query).state
    model = run_script(state)["model"]
    assert isinstance(model, OneClassSVM)
    assert model.offset_[0] == approx(1 / state.scene.C, rel=1e-4)  # ρ = n/c


@pytest.mark.parametrize("query", ["nu=0.47", "nu=0.36", "example=moons&kernel=rbf&nu=0.3"])
def test_the_script_reproduces_two_classes_with_nu_svc(query):
    assert isinstance(run_script(visit(f"step=two-classes&{query}").state)["model"], NuSVC)


@pytest.mark.parametrize(
    "query",
    [
        "step=nu&nu=1",
        "step=origin&c=0.01",
        "step=region&c=1e12",
        "step=origin&points=1,1,1;-1,-1,1",
        "step=two-classes&nu=0.45",
        "step=two-classes&nu=0.9",
    ],
)
def test_the_script_holds_where_nu_does_not_fix_the_fit(query):
    assert "nu" not in run_script(visit(query).state)


def test_the_script_tests_the_new_point(capsys):
    state = visit("step=region&probe=4.5,2").state
    run_script(state)
    printed = float(capsys.readouterr().out.rpartition(":")[2])
    assert printed == approx(state.solution.decision_function([[4.5, 2]])[0], abs=1e-4)


@pytest.mark.parametrize("query", ONE_CLASS)
def test_in_the_csv_nu_lies_between_the_two_shares(query):
    state = visit(query).state
    header, *rows = csv.reader(io.StringIO(exported(state, "csv").content.decode("utf-8-sig")))
    *_, f, alpha, slack, novel = np.array(rows, float).T
    assert header[2:] == ["f", "alpha", "slack", "novel"]
    assert f == approx(state.solution.decision_function(state.scene.points.X))
    assert slack == approx(np.maximum(1 - f, 0), abs=1e-6)
    assert novel.tolist() == (f < 1 - 1e-6).tolist()
    assert novel.mean() <= alpha.sum() / state.scene.c <= np.mean(alpha > 0)


@pytest.mark.parametrize("step", ["nu", "two-classes"])
def test_the_slider_reads_the_path_backwards_and_the_bounds_hold_all_along(step):
    path = solve_path(visit(f"step={step}").state.solution.problem, 0.01, 1e4)
    for nu in (0.33, 0.41, 0.58):
        best = path.at(c_along(path, nu))
        assert best.problem.c == approx(visit(f"step={step}&nu={nu}").state.scene.c)
        assert best.alpha.sum() / best.problem.c == approx(nu)
        assert best.norm_w**2 / best.problem.c + best.slack.mean() == approx(nu)
    shares = shares_along(path)
    assert len(shares.nus) > 20
    assert (shares.errors - 1e-12 <= shares.nus).all()
    assert (shares.nus <= shares.support + 1e-12).all()


def test_a_nu_that_is_out_of_reach_shows_the_nearest_one():
    high, low = (visit(f"step=two-classes&nu={nu}").state.solution for nu in (0.9, 0.05))
    assert high.nu == approx(2 * 12 / 40)
    with pytest.raises(ValueError, match="infeasible"):
        NuSVC(nu=0.61).fit(high.problem.X, high.problem.y)
    floor = shares_along(solve_path(low.problem, 0.01, 1e8)).lowest
    assert 0.05 < floor < low.nu < floor + 1e-3


def test_where_the_path_misses_some_nu_each_one_is_solved_instead():
    visitor = visit("step=two-classes&nu=0.7&points=0,2e6,1;1e6,3e6,1;0,-1e6,-1;2e6,0,-1").wait()
    assert visitor.state.solution.nu == approx(0.7)
    assert not visitor.says("interpolate_rows")
    assert visit("step=two-classes").wait().says("interpolate_rows")


def test_nu_stays_as_it_is_when_the_points_or_gamma_change():
    visitor = visit("step=nu&nu=0.37").stroke((4.5, 1)).edit("set", gamma=2)
    assert (len(visitor.scene.points), visitor.state.solution.nu) == (41, approx(0.37))


def test_the_page_says_when_no_line_parts_the_points_from_the_origin():
    assert visit("step=origin&example=blobs").says("surround the origin")
    assert not visit("step=origin&example=penguins").says("surround the origin")
