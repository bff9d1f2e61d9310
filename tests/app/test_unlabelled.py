"""The lessons that ignore the classes leave them alone, and offer no way to choose one."""

import orjson
import pytest

from svm_explainer.course.text import outline
from svm_explainer.export import exported
from svm_explainer.scene import SceneError
from tests.app.visitor import Visitor

OWN = "/?points=1,2,1;2,0.5,1;3,3,3;-1,-1,-1;-2,0,-1;-1,-3,4&margin=hard"
STEPS = [
    f"/{lesson}?step={step.name}"
    for lesson in ("regression", "novelty")
    for step in outline()[lesson].steps
    if step.name != "two-classes"
]
FIRST_STEPS = pytest.mark.parametrize("address", ["/regression?step=tube", "/novelty?step=origin"])


def on_my_points(address, own=OWN):
    return Visitor(own).go(address).edit("show", source="mine")


@pytest.mark.parametrize("address", STEPS)
def test_no_edit_changes_a_label_of_the_users_points(address):
    visitor = on_my_points(address).edit("set", selected=0)
    assert visitor.edit("flip").says("leaves them as they are")
    assert visitor.edit("set_class", index=2, value=1).says("leaves them as they are")
    visitor.edit("set", tool="flip").stroke((-2, 0), (-2.5, 0.5))
    visitor.edit("set", tool="negative").stroke((0.5, -2))
    visitor.edit("set", tool="positive").stroke((1.5, -2), shift=True)
    own = visitor.go("/").scene
    assert own.points.rows[:, 2].tolist() == [1, 1, 3, -1, -1, 4, 1, 1]
    assert own.points.X[4].tolist() == [-2.5, 0.5]
    assert own.values("margin", "bias", "kernel", "c") == Visitor(OWN).scene.values(
        "margin", "bias", "kernel", "c"
    )


@pytest.mark.parametrize(
    ("panel", "words"),
    [
        ("tools", "Flip"),
        ("tools", "of this class"),
        ("tools", "Formulation"),
        ("table", "Class of"),
    ],
)
def test_only_a_step_with_classes_has_controls_for_them(panel, words):
    assert on_my_points("/novelty?step=two-classes").edit("set", panel=panel).says(words)
    for address in ("/novelty?step=nu", "/regression?step=kernels"):
        visitor = on_my_points(address).edit("set", panel=panel)
        assert visitor.says("Undo" if panel == "tools" else "Delete point")
        assert not visitor.says(words)


@FIRST_STEPS
def test_an_empty_plane_asks_for_points_of_no_class(address):
    visitor = Visitor(address).edit("clear")
    assert visitor.says("place some.")
    assert not visitor.says("of each class")
    assert len(exported(visitor.state, "csv").content.splitlines()) == 1
    with pytest.raises(SceneError, match="no points"):
        exported(visitor.state, "script")


@pytest.mark.parametrize("address", STEPS)
def test_the_html_holds_the_points_and_a_slider_that_needs_no_python(address):
    html = exported(on_my_points(address).state, "html").content.decode()
    view = html.partition('id="view">')[2].partition("</script>")[0]
    assert orjson.loads(view)
    assert '"points":6' in view
    assert '"widget":"slider"' in view


@FIRST_STEPS
def test_undo_keeps_the_window(address):
    visitor = on_my_points(address, "/?example=penguins")
    before, window = visitor.document, visitor.scene.window
    visitor.stroke((45, 15.2)).edit("restore", document=before)
    assert (len(visitor.scene.points), visitor.scene.window) == (219, window)
