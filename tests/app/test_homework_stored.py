"""Sets and hand-ins that a release has written get the same marks in every later one."""

import json
from pathlib import Path

import pytest

from svm_explainer.homework import student
from svm_explainer.homework.deliveries import Search
from svm_explainer.homework.marks import marks_of
from svm_explainer.homework.pile import sort_out
from svm_explainer.homework.problem_set import ProblemSet, kind_titles
from tests.app.visitor import Visitor

STORED = Path(__file__).with_name("stored")
SAMPLES = {
    file.stem: json.loads(file.read_text("utf-8"))
    for file in sorted(STORED.glob("homework-*.json"))
}


@pytest.mark.parametrize("name", SAMPLES)
def test_stored_hand_ins_keep_their_marks_under_their_stored_link(name):
    visitor = Visitor(SAMPLES[name]["link"]).edit("start", value="Sam")
    search = Search()
    search.read_paths([STORED / f"{name}.txt"])
    pile = sort_out(search.found, student.hand_in_of(visitor.scene).homework)
    assert pile.reports == []
    marks = {entry.hand_in.student: " ".join(marks_of(entry.hand_in)) for entry in pile.accepted}
    assert marks == SAMPLES[name]["marks"]


def test_every_kind_is_in_a_sample():
    """A new kind needs a new sample. The earlier ones stay as they are."""
    sets = [ProblemSet.from_link(sample["link"]) for sample in SAMPLES.values()]
    assert {kind for homework in sets for kind in homework.kinds} == set(kind_titles())
