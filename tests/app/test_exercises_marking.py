"""Every kind of problem is made, answered and marked in the same way."""

import hashlib
import json
import unicodedata

import orjson
import pytest

from svm_explainer.exercises import (
    TITLES,
    Kind,
    Mark,
    clean_name,
    generate,
    make_exercise,
    mark,
    read_answer,
    respond,
    right_answer,
    unreadable,
)
from svm_explainer.scene import SceneError
from tests.app.visitor import Visitor


def edits_for(answer):
    yield from ({"pick": index} for index in answer.get("picked", ()))
    yield from ({"index": k, "value": text} for k, text in enumerate(answer.get("typed", ())))
    if "option" in answer:
        yield {"option": answer["option"]}


def test_every_kind_has_a_title():
    assert set(TITLES) == set(Kind)


@pytest.mark.parametrize("kind", Kind)
def test_an_answer_is_collected_kept_as_json_and_marked(kind):
    exercise, answer = make_exercise(kind, 3, "Ada"), {}
    assert mark(exercise, answer) == mark(exercise, {"typed": [" ", ""]}) == Mark.BLANK
    student = Visitor(f"/exercises?kind={kind}&problem=3&personal=on&student=Ada")
    for change in edits_for(right_answer(exercise)):
        answer = respond(exercise, answer, **change)
        student.edit("answer", **change)
    assert mark(exercise, json.loads(json.dumps(answer))) == Mark.RIGHT
    assert unreadable(exercise, answer) == ""
    assert student.edit("set", checked=True).says("✓ Right")
    others = [mark(make_exercise(kind, 3, f"Student {k}"), answer) for k in range(6)]
    assert Mark.WRONG in others


@pytest.mark.parametrize(
    "raw",
    [
        None,
        [],
        {"x": 1},
        {"picked": [-1]},
        {"picked": 3},
        {"typed": "1"},
        {"typed": [1]},
        {"typed": ["1" * 99]},
        {"typed": [""] * 99},
        {"option": True},
        {"option": "1"},
    ],
    ids=lambda raw: str(raw)[:20],
)
def test_a_damaged_answer_is_refused(raw):
    with pytest.raises(SceneError, match="damaged"):
        read_answer(raw)


@pytest.mark.parametrize("name", ["ann", "Ann  Lee ", "O'Brien-Smith", "s1234567", "José"])
def test_a_name_keeps_the_problem_that_released_links_gave_it(name):
    released = f"7 {' '.join(name.casefold().split())}"
    seed = int.from_bytes(hashlib.sha256(released.encode()).digest()[:3])
    assert make_exercise("solve", 7, name) == generate("solve", seed)
    assert make_exercise("solve", 7) == generate("solve", 7)


def test_a_name_gives_one_problem_however_it_is_typed():
    name = "José O'Neill"
    spellings = [
        unicodedata.normalize("NFD", name),
        "JOSÉ\u00a0 O’NEILL",
        "\ufeffＪosé O'Neill\u200b",
    ]
    assert {make_exercise("solve", 1, s) for s in spellings} == {make_exercise("solve", 1, name)}
    assert clean_name(spellings[0]) == name


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "\u3164", "\u0301", "--"], ids=ascii)
def test_a_blank_name_is_refused(name):
    with pytest.raises(SceneError, match="type your name"):
        make_exercise("solve", 1, name)
    student = Visitor("/exercises?personal=on").edit("pose", name="student", value=name)
    assert student.says("needs a letter or a digit")
    assert b'"Check"' not in orjson.dumps(student.reply["view"])
