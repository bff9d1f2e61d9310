"""The work on one set that a browser keeps, for each student who has used it."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Any

from ..exercises import Answer, clean_name, name_key, read_answer
from ..scene import Integer

MOST_STUDENTS = 60  # at one computer; after that, the one who was here longest ago gives way


@dataclass(frozen=True)
class Work:
    student: str
    answers: tuple[Answer, ...]
    position: int = 0  # of the problem in hand; after the last one comes the hand-in

    @property
    def answered(self) -> int:
        return sum(map(bool, self.answers))

    @property
    def is_handing_in(self) -> bool:
        return self.position == len(self.answers)

    def with_answer(self, answer: Answer) -> "Work":
        answers = list(self.answers)
        answers[self.position] = answer
        return replace(self, answers=tuple(answers))

    def turned_to(self, position: Any) -> "Work":
        return replace(self, position=Integer(0, 0, len(self.answers)).parse("Problem", position))


Progress = dict[str, Work]  # by the key of the student's name, with the latest last


def read_progress(text: str, problems: int) -> Progress:
    """What is damaged is left out, so that the student can at least start again."""
    try:
        entries = list(json.loads(text))
    except (ValueError, TypeError, RecursionError):
        return {}
    progress = {}
    for entry in entries:
        try:
            work = Work(clean_name(entry["student"]), tuple(map(read_answer, entry["answers"])))
            if len(work.answers) == problems:
                progress[name_key(work.student)] = work.turned_to(entry["position"])
        except (ValueError, TypeError, KeyError):
            continue
    return progress


def write_progress(progress: Progress) -> str:
    latest = list(progress.values())[-MOST_STUDENTS:]
    return json.dumps([asdict(work) for work in latest], separators=(",", ":"))


def without(progress: Progress, student: str) -> Progress:
    return {key: work for key, work in progress.items() if key != name_key(student)}


def with_work(progress: Progress, work: Work) -> Progress:
    return without(progress, work.student) | {name_key(work.student): work}
