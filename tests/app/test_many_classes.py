"""Scenes with up to five classes: what two-class pages make of them, and that nothing is lost."""

import csv
import hashlib
import io
import json

import numpy as np
import pytest

from svm_explainer.export import exported
from svm_explainer.scene import Points, Scene
from svm_explainer.scene.document import read_file, write_file
from svm_explainer.scene.examples import EXAMPLES
from tests.app.visitor import Visitor

NAMED = "positive=oak&negative=elm&third=fir&fourth=%3Cb%3E&fifth=%3D1."
FIVE = f"/?points=0,0,1;2,0,-1;0,2,3;2,2,4;4,1,5&{NAMED}"
NAMES = ("oak", "elm", "fir", "<b>", "=1.")


def labels(visitor):
    return visitor.scene.points.rows[:, 2].tolist()


def test_a_two_class_page_sets_the_first_class_against_the_rest():
    visitor = Visitor(FIVE)
    points = visitor.scene.points
    assert (points.classes, points.names) == (("the rest", "oak"), NAMES)
    assert visitor.state.solution.problem.y.tolist() == [1, -1, -1, -1, -1]
    assert visitor.says("the rest")
    assert not visitor.says("so it is ignored")


def test_links_and_files_hold_every_class():
    visitor = Visitor(FIVE)
    points = visitor.scene.points
    assert Visitor(visitor.address).scene.points == points
    assert read_file(write_file(visitor.scene).decode())[0].points == points
    assert points != points.reclassed(2, 3)


def test_a_scene_with_two_classes_is_written_as_before():
    visitor = Visitor("/?points=0,0,1;2,0,-1&positive=oak")
    assert "third" not in visitor.address
    assert json.loads(write_file(visitor.scene))["classes"] == ["−1", "oak"]


def test_edits_on_a_two_class_page_keep_the_other_points_classes():
    visitor = Visitor(FIVE).stroke((0, 2), (0, 3)).stroke((5, 5)).edit("standardise")
    visitor.edit("type_coordinate", index=3, axis=0, value="7").edit("delete", index=0)
    assert labels(visitor) == [-1, 3, 4, 5, 1]
    assert visitor.scene.points.names == NAMES


def test_a_flip_changes_sides_and_undo_brings_the_class_back():
    visitor = Visitor(FIVE)
    before = visitor.document
    assert labels(visitor.edit("flip", index=0).edit("flip", index=3)) == [-1, -1, 3, 1, 5]
    assert labels(visitor.edit("restore", document=before)) == [1, -1, 3, 4, 5]


def test_the_names_outlast_the_points_of_the_further_classes():
    visitor = Visitor(FIVE)
    for index in (2, 3, 4):
        assert visitor.edit("set_class", index=index, value="1").reply["undoable"]
    assert visitor.scene.points.classes == ("elm", "oak")
    assert Visitor(visitor.address).scene.points.names == NAMES


def test_a_two_class_page_does_not_add_points_of_a_third():
    visitor = Visitor("/?points=0,0,-1&tool=third")
    assert labels(visitor.stroke((1, 1))) == [-1, 1]


def test_the_label_2_means_the_second_class():
    assert labels(Visitor("/?points=0,0,1;1,0,2;2,0,3")) == [1, -1, 3]


@pytest.mark.parametrize("classes", [["a"], list("abcdef")])
def test_a_file_names_two_to_five_classes(classes):
    document = json.loads(write_file(Scene(Points.from_rows([])))) | {"classes": classes}
    assert Visitor().edit("open_file", value=json.dumps(document)).says("two to five names")


def test_the_csv_of_a_two_class_page_names_each_points_own_class():
    text = exported(Visitor(FIVE).state, "csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["class"] for row in rows] == [*NAMES[:4], "'=1."]
    assert [row["y"] for row in rows] == ["1", "-1", "-1", "-1", "-1"]


def test_the_three_species_are_the_two_with_the_gentoos():
    two, three = (EXAMPLES[name].fixed() for name in ("penguins", "three_species"))
    assert (
        hashlib.sha256(repr(two.rows.tolist()).encode()).hexdigest().startswith("b7932a487084d684")
    )
    assert np.array_equal(three.rows[: len(two)], two.rows)
    assert three.names[:3] == ("Chinstrap", "Adélie", "Gentoo")
    assert np.bincount(three.numbers).tolist() == [68, 151, 123]
