"""Many classes: the regions agree with the votes, the text's claims hold, and so do the exports."""

import csv
import io
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC

from svm_engine import Linear, solve
from svm_engine.multiclass import one_vs_one, one_vs_rest
from svm_explainer.export import exported
from svm_explainer.lessons.multiclass.examples import IN_A_ROW, PENGUINS, THREE_CLASSES
from svm_explainer.lessons.multiclass.mathematics import Decision
from svm_explainer.lessons.multiclass.training import SCHEMES, parts_of
from svm_explainer.scene import SceneError
from tests.app.visitor import Visitor

FIVE = "points=0,0,1;2,0,-1;0,2,3;2,2,4;4,1,5"
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def decided(scene, scheme, places=None):
    places, parts = scene.points.X if places is None else places, parts_of(scene, scheme)
    return Decision(parts, [solve(part.problem).decision_function(places) for part in parts])


def around(scene):
    left, right, bottom, top = scene.window
    return np.random.default_rng(0).uniform((left, bottom), (right, top), (2000, 2))


def any_parts(scheme, numbers):
    return scheme(np.zeros((len(numbers), 2)), np.array(numbers), 1.0, Linear())


@pytest.mark.parametrize("numbers", [[0, 1], [0, 2, 4], [1, 2, 3, 4], [0, 1, 2, 3, 4]])
def test_the_regions_are_those_of_the_votes_for_every_outcome_of_the_contests(numbers):
    parts = any_parts(one_vs_one, numbers)
    scores = np.array(list(product((-2.0, 0.0, 0.5), repeat=len(parts)))).T
    winners = np.array(
        [np.where(f > 0, p.positive, p.negative) for p, f in zip(parts, scores, strict=True)]
    )
    votes = np.array([np.sum(winners == number, axis=0) for number in numbers])
    ahead = votes == votes.max(axis=0)
    decision = Decision(parts, list(scores))
    assert np.array_equal(np.array(decision.outright_wins) > 0, ahead & (ahead.sum(axis=0) == 1))
    assert np.array_equal(decision.tied > 0, ahead.sum(axis=0) > 1)
    assert np.array_equal(decision.predicted, np.take(numbers, votes.argmax(axis=0)))


def test_the_regions_of_one_vs_rest_are_those_of_the_claims_and_the_highest_score():
    scores = np.random.default_rng(0).normal(-0.5, 1, (5, 500))
    decision, claims = Decision(any_parts(one_vs_rest, range(5)), list(scores)), sum(scores > 0)
    assert np.array_equal(decision.unclaimed > 0, claims == 0)
    assert np.array_equal(decision.claimed_twice > 0, claims > 1)
    assert np.array_equal(np.array(decision.sole_claims) > 0, (scores > 0) & (claims == 1))
    assert np.array_equal(np.array(decision.outright_wins) > 0, scores == scores.max(axis=0))
    assert np.array_equal(decision.predicted, scores.argmax(axis=0))


def test_a_tie_goes_where_svc_sends_it():
    scene = THREE_CLASSES()
    decision = decided(scene, "one-vs-one", around(scene))
    theirs = SVC(C=scene.C, kernel="linear", tol=1e-9).fit(scene.points.X, scene.points.numbers)
    assert np.mean(decision.tied > 0) > 0.05
    assert np.array_equal(decision.predicted, theirs.predict(around(scene)))


def test_the_class_in_the_middle_claims_nothing_until_the_boundary_can_bend():
    scene = IN_A_ROW()
    numbers, straight = scene.points.numbers, decided(scene, "one-vs-rest")
    assert decided(scene, "one-vs-rest", around(scene)).scores[1].max() < 0
    assert set(numbers[straight.predicted != numbers]) == {1}
    assert np.array_equal(decided(scene, "one-vs-one").predicted, numbers)
    for scheme in SCHEMES:
        assert np.array_equal(decided(scene.set(kernel="rbf"), scheme).predicted, numbers)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_cheap_slack_gives_up_the_chinstraps_unless_the_classes_are_balanced(scheme):
    scene = PENGUINS()
    assert (len(scene.points), scene.points.names[0]) == (342, "Chinstrap")
    assert 0 in decided(scene, scheme).predicted
    assert 0 not in decided(scene.set(c=0.1), scheme).predicted
    assert 0 in decided(scene.set(c=0.1, balance_classes=True), scheme).predicted


@pytest.mark.parametrize(
    ("link", "library"),
    [
        ("step=one-vs-rest", "sklearn"),
        ("step=compare", "sklearn"),
        ("step=recap&kernel=rbf", "sklearn"),
        ("step=recap&kernel=poly&degree=2", "sklearn"),
        ("step=penguins&balance_classes=on&kernel=rbf", "sklearn"),
        ("step=compare&bias=off&kernel=rbf", "svm_engine"),
        ("step=penguins&kernel=poly&degree=2&c=1000", "svm_engine"),
        ("example=moons", "sklearn"),
    ],
)
def test_the_script_and_the_csv_give_the_predictions_that_are_shown(link, library, capsys):
    state, names = Visitor(f"/multiclass?{link}").state, {}
    scene, source = state.scene, exported(state, "script").content.decode()
    exec(source, names)
    assert f"\nfrom {library}" in source
    rows = list(csv.DictReader(io.StringIO(exported(state, "csv").content.decode("utf-8-sig"))))
    printed, places = capsys.readouterr().out, np.vstack([scene.points.X, around(scene)[:200]])
    for scheme in SCHEMES:
        column, ours = scheme.replace("-", "_"), decided(scene, scheme, places).predicted
        assert np.array_equal(names[column](places), ours + 1)
        at_points = ours[: len(rows)].astype(int)
        assert [row[column].lstrip("'") for row in rows] == [
            scene.points.names[k] for k in at_points
        ]
        assert f"{scheme}: {np.sum(at_points != scene.points.numbers)}\n" in printed


def test_the_csv_has_each_svms_multipliers_for_the_points_that_it_sees():
    state = Visitor("/multiclass?step=one-svm").state
    rows = list(csv.DictReader(io.StringIO(exported(state, "csv").content.decode("utf-8-sig"))))
    a_vs_c = solve(parts_of(state.scene, "one-vs-one")[1].problem)
    assert [row["alpha_1_vs_3"] == "" for row in rows] == [row["class"] == "B" for row in rows]
    assert [float(row["alpha_1_vs_3"]) for row in rows if row["class"] != "B"] == approx(
        a_vs_c.alpha
    )


def test_names_stay_text_in_the_exports():
    state, names = Visitor(f"/multiclass?{FIVE}").state, {}
    odd = ('"""\nraise SystemExit', "=1+1", "</script>{x}")
    state = replace(
        state, scene=replace(state.scene, points=replace(state.scene.points, further_names=odd))
    )
    exec(exported(state, "script").content, names)
    assert tuple(names["classes"].values())[2:] == odd
    assert b'"\'=1+1"' in exported(state, "csv").content
    assert b"</script>{x}" not in exported(state, "html").content


@pytest.mark.parametrize("name", ["csv", "script"])
def test_one_class_has_no_fit_to_export(name):
    with pytest.raises(SceneError, match="at least two classes"):
        exported(Visitor("/multiclass?points=1,1,3").state, name)


def test_a_flip_goes_round_the_classes_in_use():
    visitor = Visitor("/multiclass?points=0,0,1;1,0,1;2,0,-1;3,0,4&tool=flip&step=one-svm")
    assert [visitor.stroke((0, 0)).scene.points.numbers[0] for _ in range(3)] == [1, 3, 0]
    assert visitor.edit("flip", index=2).scene.points.numbers.tolist() == [0, 0, 3, 3]


def test_my_points_keep_their_classes_on_the_way_through_a_two_class_page():
    visitor = Visitor("/?points=0,0,1;2,0,-1").go("/multiclass").edit("show", source="mine")
    visitor.edit("set", tool="fifth").stroke((5, 5)).go("/").stroke((7, 7)).go("/multiclass")
    assert visitor.edit("show", source="mine").scene.points.numbers.tolist() == [0, 1, 4, 0]


@pytest.mark.parametrize("step", ["one-vs-rest", "one-vs-one", "one-svm", "compare", "penguins"])
def test_a_step_draws_degenerate_scenes_of_many_classes(step, caplog):
    for scene in (
        FIVE,
        f"{FIVE}&kernel=rbf&bias=off&margin=hard&balance_classes=on",
        "points=1,1,3;1,1,4;1,1,5",
        "points=0,0,4;1,1,5&svm=1_vs_2",
        "example=three_species&kernel=poly&degree=8",
    ):
        visitor = Visitor(f"/multiclass?step={step}&{scene}").wait()
        assert not visitor.says("could not be opened")
        assert not visitor.says("data-failed")
        assert not caplog.records
