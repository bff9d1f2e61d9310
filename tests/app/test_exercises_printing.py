"""Sheets and keys for a list of names."""

import re
import unicodedata

import pytest

from svm_explainer.exercises import make_exercise
from svm_explainer.exercises.latex_names import can_print, latex_name
from svm_explainer.exercises.roster import MOST_NAMES, read_roster
from svm_explainer.export import exported
from svm_explainer.scene import SceneError
from tests.app.visitor import Visitor

LIST = f"José García\r\n\n  \nAnn\tLee\n{unicodedata.normalize('NFD', 'JOSÉ garcía')}\n李明\n"


def teacher_with(names, link="kind=score&problem=12"):
    teacher = Visitor(f"/exercises?{link}").edit("set", printing=True)
    return teacher.edit("assign", name="roster", value=names)


def text_of(visitor, name):
    return exported(visitor.state, name).content.decode()


def test_blank_lines_and_repeats_are_passed_over():
    roster = read_roster(LIST)
    assert roster.names == ("José García", "Ann Lee", "李明")
    assert roster.repeated == ("José García",)
    teacher = teacher_with(LIST)
    assert all(map(teacher.says, ("3 students", "listed more than once", "lacks these letters")))


@pytest.mark.parametrize("name", ["sheet", "key"])
def test_each_student_gets_the_problems_that_their_name_gives_on_the_page(name):
    document = text_of(teacher_with(LIST).edit("print_kind", kind="kkt"), name)
    *papers, _ = document.split(r"\clearpage")
    printed = [r"Jos\'{e} Garc\'{\i}a", "Ann Lee", "Number 3 on the list: {?}{?}"]
    for paper, student, heading in zip(papers, read_roster(LIST).names, printed, strict=True):
        assert heading in paper
        (number,) = re.findall(r"Problem (\d+)", paper)
        for kind in "kkt", "score":
            assert make_exercise(kind, int(number), student).question in paper
        assert ("Answer." in paper) == (name == "key")
    assert document.isascii()
    assert "seed" not in document


def test_one_students_sheet_bears_their_name_and_needs_one():
    student = Visitor("/exercises?kind=gram&problem=7&personal=on")
    with pytest.raises(SceneError, match="needs a name"):
        text_of(student, "sheet")
    sheet = text_of(student.edit("pose", name="student", value="Zoë"), "sheet")
    assert r"Zo\"{e}" in sheet
    assert "Problem 7, with One each" in sheet


def test_a_name_is_never_a_command():
    written = latex_name(r"\bye{x} $%#&_^~" + "\uff3c\uff05")  # the last two decompose to \ and %
    assert set(re.findall(r"\\[a-z]*", written)) == {r"\texttt", r"\char"}
    assert not set(written) & set("$%#&_^~")
    assert all(map(can_print, ("Nguyễn Thị Phương Thảo", "Wałęsa", "Þórður", "Ștefan", "O’Neill")))
    assert not any(map(can_print, ("Иван", "Νίκος", "محمد", "李明")))


def test_the_list_is_in_no_link_and_no_file():
    teacher = teacher_with("Zebedee")
    assert "Zebedee" not in teacher.address + text_of(teacher, "scene") + text_of(teacher, "html")
    assert "Zebedee" not in text_of(teacher.go("/"), "scene")


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("Ann\n" + "x" * 81, "Line 2 of the list is too long"),
        ("\n".join(map(str, range(MOST_NAMES + 1))), "at most 500 names"),
    ],
    ids=["a long line", "too many"],
)
def test_a_list_that_cannot_be_used_is_told_why(names, cause):
    teacher = teacher_with(names)
    assert teacher.says(cause)
    with pytest.raises(SceneError, match=cause):
        text_of(teacher, "sheet")
