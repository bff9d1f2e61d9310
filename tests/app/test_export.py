import csv
import io
import re
from dataclasses import replace

import pytest

from svm_engine import solve
from svm_explainer.export import exported
from svm_explainer.export.script import script
from svm_explainer.export.spreadsheet import spreadsheet
from svm_explainer.export.standalone import standalone
from svm_explainer.page import State
from svm_explainer.scene import SceneError, Workspace
from tests.app.visitor import BY_NAME, Visitor

AXES, CLASSES = ('"""\nraise SystemExit', "=1+1"), ("@SUM(1)", "<b>x</b>;=2")


def named(link):
    scene = Visitor(f"/?{link}").scene
    scene = replace(scene, points=replace(scene.points, axes=AXES, classes=CLASSES))
    return State.of(BY_NAME["playground"], Workspace.of(scene))


@pytest.mark.parametrize(
    ("link", "library"),
    [
        ("c=10", "sklearn"),
        ("example=moons&kernel=rbf&gamma=2&c=100", "sklearn"),
        ("example=xor&kernel=poly&degree=2&gamma=0.5", "sklearn"),
        ("example=separable&margin=hard", "sklearn"),
        ("example=iris", "sklearn"),
        ("bias=off&kernel=rbf", "sklearn"),
        ("bias=off", "sklearn"),
        ("bias=off&example=separable&margin=hard", "sklearn"),
        ("bias=off&example=xor&kernel=poly&degree=2", "sklearn"),
        ("bias=off&points=1,1,1", "sklearn"),
        ("example=penguins&balance_classes=on", "sklearn"),
        ("example=penguins&balance_classes=on&c=0.001", "svm_engine"),
        ("n=9&noise=1&bias=off&balance_classes=on", "sklearn"),
        ("points=22,21000,-1;25,83000,-1;33,18000,-1;24,47000,1&balance_classes=on", "svm_engine"),
        ("example=xor&margin=hard", "svm_engine"),
        ("points=1,1,1", "svm_engine"),
        ("points=22,21000,-1;25,83000,-1;33,118000,1;49,47000,1", "svm_engine"),
    ],
)
def test_the_script_reproduces_the_fit(link, library, capsys):
    state, names = named(link), {}
    scene, source = state.scene, script(state)
    exec(source, names)
    header = source.split('"""')[1]
    assert {*re.findall(r"^from (\w+)", source, re.MULTILINE)} == {library}
    assert library.replace("sklearn", "scikit-learn") in header
    assert names["f"] == pytest.approx(
        solve(scene.problem).decision_function(scene.points.X), abs=1e-3
    )
    assert (names["features"], names["classes"]) == (AXES, CLASSES)
    assert "support vectors" in capsys.readouterr().out


def test_the_csv_holds_exact_numbers_and_no_formulas():
    state = named("c=10")
    scene = state.scene
    header, *rows = csv.reader(io.StringIO(spreadsheet(state)))
    assert header[:5] == [AXES[0], "'=1+1", "y", "class", "alpha"]
    assert {row[3] for row in rows} == {"'@SUM(1)", CLASSES[1]}
    assert [float(row[4]) for row in rows] == solve(scene.problem).alpha.tolist()
    assert [[float(cell) for cell in row[:3]] for row in rows] == scene.points.rows.tolist()


def test_the_html_invites_a_drag_of_c_only_where_it_has_that_slider():
    assert "Drag c and watch" in standalone(named("c=10"))
    assert "Drag c and watch" not in standalone(named("example=separable&margin=hard"))


@pytest.mark.parametrize("name", ["html", "csv", "script"])
@pytest.mark.parametrize("address", ["/?hide=answer", "/margin?lock=answer"])
def test_a_link_that_withholds_the_answer_withholds_its_exports(address, name):
    with pytest.raises(SceneError, match="hides the answer"):
        exported(Visitor(address).state, name)
