"""Whose points a step shows, and that the picture, the link and the exports all agree."""

import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from svm_explainer.course.text import outline, whole_course
from svm_explainer.export import exported
from tests.app.visitor import BY_NAME, Visitor

STEPS = [f"/{lesson.name}?step={step.name}" for lesson, step in whole_course()]
# A lesson with a CSV and a script of its own tests them in tests/lessons/.
WITH_THE_COMMON_EXPORTS = [
    address for address in STEPS if "csv" not in BY_NAME[address[1:].partition("?")[0]].downloads
]
OWN = "/?points=1,2,1;2,0.5,1;3,3,1;-1,-1,-1;-2,0,-1;-1,-3,-1&margin=hard&bias=off&kernel=rbf"
STORED = json.loads((Path(__file__).with_name("stored") / "lesson-links-1.json").read_text("utf-8"))
# The steps of format 1, in the order of their numbers.
NUMBERED = {
    "margin": "primal one-condition rescale weight-plane hinge free-bias hulls",
    "duality_game": "lagrangian adversary optimizer weak-duality saddle dual no-closed-form "
    "balance upper-bound",
    "solvers": "gap smo interior-point pegasos race",
    "support_vectors": "three-cases slackness span bias delete",
    "choosing_c": "path trade-off cross-validation roc grid",
    "kernels": "lift trick gram valid rbf overfitting",
    "outliers": "far-and-right capped lever other-losses",
}


def shown(visitor):
    state = visitor.state
    problem = state.solution.problem
    return (
        state.scene.model(),
        state.scene.window,
        state.scene.options[state.page.name],
        problem.X.tolist(),
    )


@pytest.mark.parametrize("lesson", outline().values(), ids=outline())
def test_no_walk_through_a_lesson_touches_the_users_scene(lesson):
    visitor = Visitor(OWN)
    own = visitor.workspace.own
    assert visitor.go(f"/{lesson.name}").workspace.source == "example"
    for step in lesson.steps:
        visitor.edit("step", to=step.name, source="example").stroke((0.25, 0.5)).edit("clear")
        visitor.edit("set", example="xor", c=3).edit("show", source="mine")
        assert visitor.scene.points == own.points
    assert visitor.go("/").scene == own


@pytest.mark.parametrize("address", STEPS)
def test_a_step_opens_the_same_whatever_came_before(address):
    path, _, name = address.partition("?step=")
    traveller = Visitor(OWN).go(path).stroke((0.25, 0.5)).edit("set", c=0.14, margin="soft")
    assert shown(traveller.edit("step", to=name)) == shown(Visitor(address))


@pytest.mark.parametrize("address", STEPS)
@pytest.mark.parametrize("source", ["example", "mine"])
def test_a_steps_link_opens_the_same_view_in_a_fresh_tab(address, source):
    sender = Visitor(OWN).go(address).edit("show", source=source)
    assert shown(Visitor(sender.address)) == shown(sender)
    sender.edit("add").edit("zoom", factor=1.5).edit("set", c=7)
    receiver = Visitor(sender.address)
    assert shown(receiver) == shown(sender)
    assert receiver.workspace.source == source
    assert not receiver.says("so it is ignored")


@pytest.mark.parametrize("address", WITH_THE_COMMON_EXPORTS)
def test_every_export_holds_the_fit_that_is_shown(address):
    state = Visitor(address).state
    best = state.solution
    header, *rows = csv.reader(io.StringIO(exported(state, "csv").content.decode("utf-8-sig")))
    assert [float(row[header.index("y_times_f")]) for row in rows] == best.margins.tolist()
    names = {}
    exec(exported(state, "script").content, names)
    assert names["X"].tolist() == best.problem.X.tolist()
    if best.b_interval[0] == best.b_interval[1]:  # else SVC may take another optimal b
        assert names["f"] * best.problem.y == approx(best.margins, abs=2e-3, rel=1e-3)


@pytest.mark.parametrize("address", STEPS)
def test_a_steps_scene_file_opens_the_same_view(address):
    state = Visitor(address).state
    reopened = Visitor(address.partition("?")[0])
    reopened.edit("open_file", value=exported(state, "scene").content.decode())
    assert shown(reopened) == shown(Visitor(address))


def test_the_lift_exports_its_circle_and_not_a_line():
    state = Visitor("/kernels?step=1").state
    header, *rows = csv.reader(io.StringIO(exported(state, "csv").content.decode("utf-8-sig")))
    assert header[:3] == ["x₁", "x₂", "x₃"]
    assert min(float(row[header.index("y_times_f")]) for row in rows) > 0


def test_edits_on_my_points_are_the_users_own_but_the_steps_set_up_is_not():
    visitor = Visitor(OWN).go("/margin?step=free-bias").edit("show", source="mine")
    assert (visitor.state.scene.margin, visitor.state.scene.kernel) == ("soft", "linear")
    visitor.stroke((4, 4)).edit("assign", name="slide", value=0.5).go("/")
    assert (visitor.scene.margin, visitor.scene.bias, visitor.scene.kernel) == (
        "hard",
        False,
        "rbf",
    )
    assert visitor.scene.points.rows.tolist() == [
        *Visitor(OWN).scene.points.rows.tolist(),
        [4, 4, 1],
    ]


def test_a_link_with_points_opens_on_them_and_leaves_the_users_alone():
    visitor = Visitor(OWN).go("/margin?example=xor&n=12&step=5")
    assert (visitor.scene.example, len(visitor.scene.points)) == ("xor", 12)
    assert len(visitor.edit("step", to="objective").stroke((9, 9)).scene.points) == 13
    assert visitor.go("/").scene.model() == Visitor(OWN).scene.model()
    assert len(visitor.edit("show", source="received").scene.points) == 13


def test_in_a_fresh_tab_a_links_points_become_the_users():
    assert Visitor("/margin?example=xor&n=12").go("/").scene.example == "xor"


def test_a_link_from_a_linear_lesson_keeps_the_scenes_kernel():
    sender = Visitor(OWN).go("/margin").edit("show", source="mine")
    receiver = Visitor(sender.address)
    assert receiver.state.scene.kernel == "linear"
    assert receiver.go("/").scene.kernel == "rbf"


def test_undo_has_one_list_for_the_users_points_and_one_for_each_example():
    visitor = Visitor(OWN)
    before = visitor.document
    assert (visitor.stroke((4, 4)).reply["history"], visitor.reply["undoable"]) == ("mine", True)
    assert not visitor.go("/margin").reply["undoable"]
    assert visitor.stroke((3, 2.5)).reply["history"] != "mine"
    assert visitor.edit("show", source="mine").reply["history"] == "mine"
    visitor.edit("restore", document=before)
    assert len(visitor.scene.points) == len(visitor.workspace.own.points) == 6


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["title"])
def test_a_lesson_link_of_format_1_opens_its_step_as_it_was(stored):
    visitor = Visitor(stored["link"])
    number = int(dict(pair.split("=") for pair in stored["link"].split("&")[1:]).get("step", 1))
    assert visitor.scene["step"] == NUMBERED[visitor.page.name].split()[number - 1]
    assert visitor.scene.points.rows.tolist() == stored["points"]
    given = {name: value for name, value in stored["values"].items() if value not in (None, "")}
    assert json.loads(json.dumps({name: visitor.scene[name] for name in given})) == given
    assert not visitor.says("so it is ignored")


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("/margin?step=primal&example=blobs", "cannot be shown on these points"),
        ("/duality_game?points=1,1,1&bias=off&step=6", "needs two points"),
        ("/duality_game?step=9&margin=hard", "describes an SVM with a soft margin"),
        ("/solvers?example=penguins&step=4", "does not get close"),
        (
            "/solvers?example=penguins&kernel=poly&degree=8&gamma=100&step=1",
            "before the gap has closed",
        ),
        (
            "/choosing_c?example=blobs&kernel=rbf&gamma=0.01&c=1e12&step=4",
            "not certified",
        ),
        ("/kernels?example=penguins&step=2&degree=5", "disagree|not certified"),
        ("/kernels?example=xor&step=1", "not enough for these points"),
        ("/choosing_c?example=blobs&noise=1&step=2", "gets rid of all slack"),
        ("/choosing_c?example=three_points&step=3", "at least three of each class"),
        (
            "/support_vectors?points=1,0,1;1,2,1;3,1,1;2,-1.5,1;-1,0,-1;-3,1,-1;-2,-2,-1"
            "&margin=soft&c=0.14&step=5&deleted=others",
            "its middle moved",
        ),
    ],
)
def test_the_page_says_when_these_points_do_not_bear_the_text_out(address, words):
    visitor = Visitor(address).wait()
    assert any(map(visitor.says, words.split("|")))
    own_example = Visitor(f"/{visitor.page.name}?step={visitor.scene['step']}").wait()
    assert not any(map(own_example.says, words.split("|")))


def test_zooming_leaves_the_students_line_alone():
    visitor = Visitor("/margin?example=blobs&step=objective")
    assert visitor.scene["guess"] == visitor.edit("zoom", factor=3).scene["guess"]


def test_the_game_never_forgets_its_best_bound():
    visitor = Visitor("/duality_game?step=optimizer")
    (opening,) = visitor.scene["lowers"]
    for height in np.linspace(0, 0.2, 40):
        visitor.stroke((1, 0.3), (1, height), operation="drag_multiplier")
    assert max(visitor.scene["lowers"]) == opening


def test_dragging_the_star_outward_from_the_edge_takes_it_further():
    from svm_explainer.lessons.outliers.moves import handle

    visitor = Visitor("/outliers?step=lever&reach=-0.7")
    start = handle(visitor.scene)
    visitor.stroke(start, start + np.array([-0.2, 1.5]), operation="drag_star")
    assert visitor.scene["reach"] < -0.75
    assert handle(visitor.scene) == approx(start)
