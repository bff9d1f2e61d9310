"""Links and scene files: they give back what went in, and old ones keep opening."""

import base64
import json
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from svm_explainer.scene import Points, Scene, SceneError
from svm_explainer.scene.document import read_file, to_document, write_file
from svm_explainer.scene.link import MAX_LINK_LENGTH, write_link
from tests.app.visitor import Visitor

STORED = Path(__file__).with_name("stored")
SETTINGS = {"kernel": "poly", "degree": 4, "gamma": 0.1 + 0.2, "c": 1e-7, "bias": False}
SETTINGS |= {"hold": "ceiling", "hide": ("menu",), "lock": ("c", "zoom"), "snap": True}


def drawn(n, **names):
    random = np.random.default_rng(n)
    rows = np.column_stack([random.standard_normal((n, 2)), random.choice([-1, 1], n)])
    return Scene(Points.from_rows(rows, **names)).set(**SETTINGS).set(window=(-9, 9.5, -1 / 3, 7))


@pytest.mark.parametrize("n", [0, 1, 4, 500])
def test_a_link_holds_points_names_and_settings_exactly(n):
    scene = drawn(n, axes=("a&b=c", "<b>é</b>"), classes=("=1+1", "$a$"))
    link, whole = write_link(scene, {})
    assert whole
    assert replace(Visitor(f"/?{link}").scene, options={}) == replace(scene, options={})


def test_a_link_holds_a_lessons_step_and_what_the_student_moved():
    visitor = Visitor("/margin?step=4").stroke((1, 2), operation="drag_weights")
    assert visitor.scene["guess"]
    assert Visitor(f"/margin?{visitor.reply['link']}").scene == visitor.scene


def test_a_typed_link_gets_its_steps_set_up_unless_it_says_otherwise():
    assert Visitor("/kernels?step=2").scene.kernel == "poly"
    assert Visitor("/kernels?step=2&kernel=RBF&utm_source=mail").scene.kernel == "rbf"


def test_uploaded_points_enter_the_link_only_on_request():
    upload = to_document(drawn(3, axes=("salary", "age"), origin="upload"))
    visitor = (
        Visitor("/margin")
        .edit("load_points", document=upload)
        .stroke((50, 50), operation="drag_line")
    )
    assert visitor.scene["guess"]
    for secret in ("salary", "window", "guess", "packed", "50"):
        assert secret not in visitor.reply["link"]
    assert Visitor(f"/?{visitor.reply['link']}").says("stayed in the sender's browser tab")
    shared = visitor.edit("share_points").reply["link"]
    assert Visitor(f"/?{shared}").scene.points == visitor.scene.points


def test_a_scene_too_large_for_a_link_fits_a_file():
    scene = replace(drawn(5000), aside=drawn(5000))
    assert not write_link(scene, {})[1]
    assert read_file(write_file(scene).decode()) == scene


BOMB = base64.urlsafe_b64encode(zlib.compress(b"1,1,1;" * 10**6)).decode()


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("c=-1", "c must be a number from"),
        ("c=nan", "c must be a number from"),
        ("n=1e9", "n must be a number from 2 to 5000"),
        ("n=2.5", "whole number"),
        ("kernel=<b>", "kernel must be one of linear, poly, rbf"),
        ("v=2", "format version “2”"),
        ("points=1,2", "three numbers"),
        ("points=1,2,3", "label must be"),
        ("points=inf,2,1", "Coordinates must be numbers"),
        ("window=0,0,0,1", "well apart"),
        ("replay=7", "replay must be a number"),
        (write_link(drawn(99), {})[0][:900], "cut short"),
        (f"packed={BOMB}", "too many"),
        ("x=" + "a" * 2 * MAX_LINK_LENGTH, "longer than 16,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_link_gets_a_message_and_a_working_page(link, cause):
    visitor = Visitor(f"/?{link}")
    assert visitor.says(cause)
    assert visitor.scene.points == Scene.opening().points


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "not a scene"),
        ({"version": 2}, "format version “2”"),
        ({"points": [[1, None, 1]]}, "Coordinates must be numbers"),
        ({"points": [[0, 0, 1]] * 5001}, "at most 5,000"),
        ({"settings": {"colour": 1}}, "no setting called “colour”"),
        ({"settings": []}, "settings must be a JSON object"),
        ({"axes": [1, 2]}, "axes must be text"),
    ],
)
def test_a_damaged_file_names_the_cause_and_leaves_the_scene(change, cause):
    visitor = Visitor("/?example=xor")
    before = visitor.scene
    visitor.edit("open_file", value=json.dumps(to_document(drawn(3)) | change))
    assert visitor.says(cause)
    assert visitor.scene == before


def test_text_that_is_no_json_is_refused():
    with pytest.raises(SceneError, match="not valid JSON"):
        read_file("{")


def test_the_stored_version_1_file_opens_whole():
    text = (STORED / "scene-1.json").read_text("utf-8")
    assert json.loads(write_file(read_file(text))) == json.loads(text)


@pytest.mark.parametrize("stored", json.loads((STORED / "links-1.json").read_text("utf-8")))
def test_stored_version_1_links_give_the_same_scene(stored):
    scene = Visitor(stored["link"]).scene
    assert scene.points.rows.tolist() == stored["points"]
    assert (
        json.loads(json.dumps({name: scene[name] for name in stored["values"]})) == stored["values"]
    )
