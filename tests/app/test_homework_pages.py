"""Setting, doing and marking homework, as the browser asks for it."""

import json
import secrets
from dataclasses import replace

import pytest

from svm_explainer.exercises import right_answer
from svm_explainer.homework import marking, student
from svm_explainer.homework.deliveries import codes_in
from svm_explainer.homework.hand_in import read_code
from svm_explainer.homework.problem_set import ProblemSet, kind_titles
from svm_explainer.live.elements import descendants
from svm_explainer.live.wire import encode
from svm_explainer.page import attachments
from svm_explainer.scene import SceneError
from svm_explainer.service.answer import file_for
from tests.app.hand_ins import OTHER_WEEK, WEEK, blank, bundled, perfect, rows_of
from tests.app.visitor import Visitor


@pytest.fixture(autouse=True)
def nothing_is_logged(caplog):
    yield
    assert not caplog.get_records("call")


def started(homework=WEEK, name="Ada Byron"):
    return Visitor(f"/homework?{homework.query}").edit("start", value=name)


def give(visitor, answer):
    for index in answer.get("picked", ()):
        visitor.edit("answer", pick=index)
    for index, value in enumerate(answer.get("typed", ())):
        visitor.edit("answer", index=index, value=value)
    return visitor.edit("answer", option=answer["option"]) if "option" in answer else visitor


def saved(visitor, name):
    return file_for(visitor.page, {"scene": visitor.document, "download": name})


def plots(visitor):
    shown = descendants(visitor.page.view(visitor.state))
    return [encode(element["spec"]) for element in shown if element.get("widget") == "plot"]


def answers(visitor):
    return student.work_of(visitor.scene).answers


def test_a_set_is_composed_as_one_link():
    teacher = Visitor("/set_homework").edit("name_set", value="  Week 3:  margins & more ")
    assert all(teacher.says(f"Add: {title}") for title in kind_titles().values())
    for kind in ("solve", "separator", "support", "delete"):
        teacher.edit("add_problem", kind=kind)
    teacher.edit("remove_problem", position=1).edit("move_problem", position=1, to=0)
    assert teacher.says(f"http://class.test/homework?{WEEK.query}")
    assert teacher.says("not exam security")
    assert Visitor(teacher.address).says(WEEK.query)
    for _ in range(18):
        teacher.edit("add_problem", kind="solve")
    assert teacher.says("from 1 to 20 problems")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        (WEEK.query[:-12], "cut short"),
        ("set=2&problems=solve", "format version “2”"),
        ("problems=solve,sing", "Each problem must be one of"),
        ("title=Week", "from 1 to 20 problems"),
    ],
)
def test_a_link_that_cannot_be_read_names_the_cause(query, cause):
    assert Visitor(f"/homework?{query}").says(cause)


def test_a_student_works_through_a_set_and_the_file_holds_their_answers():
    visitor, expected = started(), perfect("Ada Byron")
    for position, answer in enumerate(expected.answers):
        give(visitor, answer).edit("turn", to=position + 1)
        assert visitor.reply["link"] == WEEK.query
    (code,) = codes_in(saved(visitor, "hand_in").content)
    assert visitor.says(code)
    assert read_code(code).answers == expected.answers
    assert saved(visitor, "hand_in").filename == "svm-week-3-margins-more-ada-byron.txt"


def test_each_student_each_position_and_each_set_has_its_own_numbers():
    twice = ProblemSet("A", "graded", ("support", "support"))
    sets = twice, replace(twice, mode="practice"), replace(twice, title="B")
    posed = [h.exercise(k, name).problem for h in sets for k in (0, 1) for name in ("Al", "Bo")]
    assert len(set(posed)) == 12


@pytest.mark.parametrize("kind", kind_titles())
def test_only_in_practice_does_check_say_that_an_answer_is_right(kind):
    homework = ProblemSet("Graded", "graded", (kind,))
    right = right_answer(homework.exercise(0, "Ada Byron"))
    visitor = give(started(homework), right)
    unchecked = plots(visitor)
    visitor.edit("set", _checked=True, _solution=True)
    assert visitor.says("does not say whether it is right")
    assert not visitor.says("Worked solution")
    assert b'"data-right":1' not in visitor.raw
    assert plots(visitor) == unchecked
    practice = replace(homework, mode="practice")
    visitor = give(started(practice), right_answer(practice.exercise(0, "Ada Byron")))
    assert b'"data-right":1' in visitor.edit("set", _checked=True).raw


def test_exports_and_other_pages_hold_neither_the_fit_nor_the_student():
    visitor, stranger = give(started(), {"picked": [0]}), Visitor("/homework")
    assert visitor.edit("set", panel="export").says("SVG")
    assert not visitor.says("to open another day")
    for name in ("csv", "script", "html"):
        with pytest.raises(SceneError, match="hides the answer"):
            saved(visitor.edit("unlock"), name)
    assert visitor.scene.points == stranger.scene.points
    assert b"Byron" not in saved(visitor.go("/"), "scene").content
    assert "Byron" not in visitor.address


def test_work_is_there_after_other_pages_and_a_second_student_starts_afresh():
    visitor = give(started(), {"picked": [1]}).go("/margin").go("/exercises").go("/homework")
    assert answers(visitor)[0] == {"picked": [1]}
    assert visitor.edit("leave").says("Continue as Ada Byron")
    assert visitor.edit("start", value=" ").says("Please type your name")
    assert answers(visitor.edit("start", value="Bo")) == ({}, {}, {})
    assert answers(visitor.edit("start", value="ada  BYRON"))[0] == {"picked": [1]}
    assert not visitor.edit("remove_work").says("BYRON")
    assert visitor.says("Continue as Bo")
    assert not visitor.go(f"/homework?{OTHER_WEEK.query}").says("Continue as")


def test_a_new_tab_takes_what_the_browser_kept_and_its_last_edits():
    kept = give(started(), {"picked": [1]}).scene
    last = [{"operation": "answer", "pick": 2}, {"operation": "remove_work"}]
    visitor = Visitor(f"/homework?{WEEK.query}")
    visitor.edit("recall", value=kept["_progress"], revision=kept["_revision"], unanswered=last)
    assert visitor.says("Continue as Ada Byron")
    assert visitor.scene["_revision"] > kept["_revision"]
    assert answers(visitor.edit("start", value="Ada Byron"))[0] == {"picked": [1, 2]}


@pytest.mark.parametrize("value", ["{", "3", json.dumps([1, {"student": "A", "answers": [7]}])])
def test_damaged_progress_does_not_keep_a_student_from_starting(value):
    visitor = Visitor(f"/homework?{WEEK.query}")
    visitor.edit("recall", value=value, revision=9, unanswered=[]).edit("start", value="A")
    assert (answers(visitor), visitor.scene["_revision"]) == (({}, {}, {}), 10)


def bring(teacher, files):
    key = secrets.token_hex(22)
    teacher.files[key] = content = bundled({name: text.encode() for name, text in files.items()})
    return teacher.edit("add_files", file=key, size=len(content), count=len(files))


def test_a_class_is_marked_a_little_at_a_time(monkeypatch):
    monkeypatch.setattr(marking, "FIRST_BATCH", -1)
    files = {f"{k}.txt": perfect(f"Pupil {k}").code for k in range(4)}
    teacher = bring(Visitor("/marking"), files | {"old": blank("Al", OTHER_WEEK).code})
    assert teacher.says("Marking…")
    assert teacher.wait().says("4 hand-ins marked, and 1 reported")
    assert [row["total"] for row in rows_of(saved(teacher, "marks").content.decode())] == ["3"] * 4
    assert "Pupil" not in teacher.address
    assert teacher.edit("choose_set", value=OTHER_WEEK.query).wait().says("1 hand-in marked")


def test_a_pile_survives_a_refusal_and_a_lost_one_leaves_a_working_page():
    teacher = bring(Visitor("/marking"), {"a": blank("Al").code})
    assert teacher.edit("add_files", file="0" * 44, size=10**9, count=1).says("limit of 50 MB")
    assert teacher.wait().says("1 hand-in marked")
    teacher.files.clear()
    attachments._kept.clear()
    assert teacher.send(None).says("The marks will appear here.")
    with pytest.raises(SceneError, match="no hand-ins"):
        saved(teacher, "marks")
