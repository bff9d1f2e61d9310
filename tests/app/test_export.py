import csv
import io
from dataclasses import replace

import pytest

from svm_engine import solve
from svm_explainer.export.script import script
from svm_explainer.export.spreadsheet import spreadsheet
from tests.app.visitor import Visitor

AXES, CLASSES = ('"""\nraise SystemExit', "=1+1"), ("@SUM(1)", "<b>x</b>;=2")


def named(link):
    scene = Visitor(f"/?{link}").scene
    return replace(scene, points=replace(scene.points, axes=AXES, classes=CLASSES))


@pytest.mark.parametrize(
    ("link", "library"),
    [
        ("c=10", "sklearn"),
        ("example=moons&kernel=rbf&gamma=2&c=100", "sklearn"),
        ("example=xor&kernel=poly&degree=2&gamma=0.5", "sklearn"),
        ("example=separable&margin=hard", "sklearn"),
        ("example=iris", "sklearn"),
        ("bias=off&kernel=rbf", "svm_engine"),
        ("example=xor&margin=hard", "svm_engine"),
        ("points=1,1,1", "svm_engine"),
        ("points=22,21000,-1;25,83000,-1;33,118000,1;49,47000,1", "svm_engine"),
    ],
)
def test_the_script_reproduces_the_fit(link, library, capsys):
    scene, names = named(link), {}
    source = script(scene)
    exec(source, names)
    assert f"from {library}" in source
    assert names["f"] == pytest.approx(
        solve(scene.problem).decision_function(scene.points.X), abs=1e-3
    )
    assert (names["features"], names["classes"]) == (AXES, CLASSES)
    assert "support vectors" in capsys.readouterr().out


def test_the_csv_holds_exact_numbers_and_no_formulas():
    scene = named("c=10")
    header, *rows = csv.reader(io.StringIO(spreadsheet(scene)))
    assert header[:5] == [AXES[0], "'=1+1", "y", "class", "alpha"]
    assert {row[3] for row in rows} == {"'@SUM(1)", CLASSES[1]}
    assert [float(row[4]) for row in rows] == solve(scene.problem).alpha.tolist()
    assert [[float(cell) for cell in row[:3]] for row in rows] == scene.points.rows.tolist()
