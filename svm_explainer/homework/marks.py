"""Marks, worked out afresh from the answers, and their table as CSV."""

import re
import unicodedata
from collections.abc import Sequence

from ..exercises import Mark, mark
from ..export.spreadsheet import csv_text, inert
from .hand_in import HandIn
from .pile import Accepted
from .problem_set import ProblemSet

Marks = tuple[Mark, ...]

CELLS: dict[Mark, object] = {Mark.RIGHT: 1, Mark.WRONG: 0, Mark.BLANK: ""}
LIKE_A_NUMBER = re.compile(r"[\d.(][\d.,:/ eE%()+-]*")
SURVIVES_AS_A_NUMBER = re.compile(r"[1-9][0-9]{0,10}")


def marks_of(hand_in: HandIn) -> Marks:
    return tuple(
        mark(hand_in.homework.exercise(position, hand_in.student), answer) if answer else Mark.BLANK
        for position, answer in enumerate(hand_in.answers)
    )


def as_text(name: str) -> str:
    """Keep a spreadsheet from running a name, and from turning 007 into 7 or 3-4 into a date."""
    plain = unicodedata.normalize("NFKC", name)
    altered = LIKE_A_NUMBER.fullmatch(plain) and not SURVIVES_AS_A_NUMBER.fullmatch(name)
    return f"'{name}" if altered or inert(plain) != plain else name


def marks_csv(homework: ProblemSet, accepted: Sequence[Accepted], marks: Sequence[Marks]) -> str:
    columns: dict[str, list[object]] = {
        "student": [as_text(entry.hand_in.student) for entry in accepted]
    }
    for position, kind in enumerate(homework.kinds):
        columns[f"problem_{position + 1}_{kind}"] = [CELLS[row[position]] for row in marks]
    columns["total"] = [row.count(Mark.RIGHT) for row in marks]
    columns["out_of"] = [len(row) for row in marks]
    columns["file"] = [as_text(entry.source) for entry in accepted]
    columns["note"] = [entry.note for entry in accepted]
    return csv_text([], columns)
