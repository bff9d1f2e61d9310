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
from tests.app.visitor import BY_NAME, Visitor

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
    assert Visitor("/kernels?step=5").scene.kernel == "rbf"
    assert Visitor("/kernels?step=5&kernel=POLY&utm_source=mail").scene.kernel == "poly"


def test_uploaded_points_enter_the_link_only_on_request():
    visitor = Visitor("/data").upload(b"salary,age,kind\n1,2,a\n2,4,a\n5,3,b")
    visitor.go("/margin?step=objective").edit("show", source="mine")
    visitor.stroke((50, 50), operation="drag_line")
    assert visitor.scene["guess"]
    for secret in ("salary", "window", "guess", "packed", "50"):
        assert secret not in visitor.reply["link"]
    assert Visitor(f"/?{visitor.reply['link']}").says("stayed in the sender's browser tab")
    shared = visitor.edit("share_points").reply["link"]
    assert Visitor(f"/?{shared}").scene.points == visitor.scene.points


def test_a_scene_too_large_for_a_link_fits_a_file():
    scene = drawn(5000)
    assert not write_link(scene, {})[1]
    assert read_file(write_file(scene).decode()) == (scene, None)


BOMB = base64.urlsafe_b64encode(zlib.compress(b"1,1,1;" * 10**6)).decode()


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("c=-1", "c must be a number from"),
        ("c=nan", "c must be a number from"),
        ("n=1e9", "n must be a number from 2 to 5000"),
        ("n=2.5", "whole number"),
        ("kernel=<b>", "kernel must be one of linear, poly, rbf"),
        ("v=3", "format version “3”"),
        ("points=1,2", "three numbers"),
        ("points=1,2,6", "label must be"),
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
    stored = json.loads(text)
    parts = [stored, stored.pop("aside")]
    assert parts[1].pop("aside") is None
    for part in parts:
        part["settings"]["balance_classes"] = False  # the file has none, so it gets the default
    assert [json.loads(write_file(scene)) for scene in read_file(text)] == parts


@pytest.mark.parametrize("page", ["/", "/margin"])
def test_the_stored_version_1_file_shows_its_points_and_keeps_those_set_aside(page):
    text = (STORED / "scene-1.json").read_text("utf-8")
    stored, visitor = json.loads(text), Visitor(page).edit("open_file", value=text)
    assert visitor.scene.points.rows.tolist() == stored["points"]
    assert visitor.go("/margin").scene["step"] == "weight-plane"
    assert list(visitor.scene["guess"]) == stored["options"]["margin"]["guess"]
    assert (
        visitor.edit("show", source="mine").scene.points.rows.tolist() == stored["aside"]["points"]
    )


@pytest.mark.parametrize("stored", json.loads((STORED / "links-1.json").read_text("utf-8")))
def test_stored_version_1_links_give_the_same_scene(stored):
    scene = Visitor(stored["link"]).scene
    assert scene.points.rows.tolist() == stored["points"]
    values = json.loads(json.dumps({name: scene[name] for name in stored["values"]}))
    if "step" in values:
        values["step"] = BY_NAME[scene.page].steps[values["step"]].number
    assert values == stored["values"]


CLEAN = "example=moons&n=10&c=5&window=-3,3,-2,2&hide=answer"


@pytest.mark.parametrize(
    "mangled",
    [
        CLEAN.replace("&", "&amp;"),
        CLEAN.replace("&", "&amp;amp;"),
        *(CLEAN + ending for ending in (")", ".", ").", ",", "%29")),
        CLEAN.replace("example", "Example").replace("hide=answer", "HIDE=Answer"),
        CLEAN.replace("c=5", "C=0.5"),
        CLEAN.replace("c=5", "c=0.5e+1"),
        CLEAN.replace("c=5", "c=5,0"),
        CLEAN.replace("-", "−"),
        CLEAN.replace("-", "%E2%88%92"),
        CLEAN + "&utm_source=mail&fbclid=x",
    ],
)
def test_a_link_as_people_pass_it_on_opens_the_same_scene(mangled):
    visitor = Visitor(f"/?{mangled}")
    assert visitor.scene == Visitor(f"/?{CLEAN}").scene
    assert not visitor.says("so it is ignored")


def test_points_may_have_the_minus_that_we_print_and_a_plus_in_an_exponent():
    rows = Visitor("/?points=−1,1e+3,−1;2,0,+1").scene.points.rows
    assert rows.tolist() == [[-1, 1000, -1], [2, 0, 1]]


def test_a_name_that_is_ignored_gets_a_notice():
    visitor = Visitor("/?exmaple=moons&c=3")
    assert visitor.says("no setting called “exmaple”")
    assert visitor.scene.c == 3


@pytest.mark.parametrize("n", [5, 60])
def test_every_cut_of_a_link_that_we_wrote_is_refused_or_has_lost_nothing(n):
    link = write_link(drawn(n), {})[0]
    whole = Visitor(f"/?{link}").scene
    for length in range(1, len(link), 1 + len(link) // 300):
        visitor = Visitor(f"/?{link[:length]}")
        assert visitor.says("cut short") or visitor.scene == whole, link[:length]
