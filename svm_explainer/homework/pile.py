"""Sort a pile of codes into those to mark, and those to report."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..exercises import name_key
from ..scene import SceneError
from .deliveries import Found
from .hand_in import HandIn, read_code
from .problem_set import ProblemSet

UNREADABLE, DAMAGED, DUPLICATE, CONFLICT, OTHER_SET = (
    "No hand-in",
    "Damaged",
    "Duplicate",
    "Duplicate name",
    "Another set",
)
BYTES_PER_ENTRY = 20_000  # in memory, on the generous side


class Complaint(NamedTuple):
    trouble: str
    source: str
    explanation: str


class Accepted(NamedTuple):
    hand_in: HandIn
    source: str
    note: str


@dataclass(frozen=True)
class Pile:
    homework: ProblemSet | None  # the set that is marked
    accepted: list[Accepted]  # in the order of the names
    reports: list[Complaint]
    other_sets: dict[ProblemSet, int]  # with the number of hand-ins for each

    @property
    def nbytes(self) -> int:
        return BYTES_PER_ENTRY * (len(self.accepted) + len(self.reports))


def _opened(found: Sequence[Found], reports: list[Complaint]) -> list[tuple[str, HandIn]]:
    whole = []
    for source, code, fault in found:
        if fault:
            reports.append(Complaint(UNREADABLE, source, fault))
            continue
        try:
            whole.append((source, read_code(code)))
        except SceneError as error:
            reports.append(Complaint(DAMAGED, source, str(error)))
    return whole


def _of_one_student(given: list[tuple[str, HandIn]], reports: list[Complaint]) -> list[Accepted]:
    """A copy counts once. Nothing says which of two different hand-ins is meant, so both stay."""
    versions: dict[str, list[tuple[str, HandIn]]] = {}
    for source, hand_in in given:
        versions.setdefault(repr(hand_in.answers), []).append((source, hand_in))
    accepted = []
    for number, ((source, hand_in), *copies) in enumerate(versions.values(), start=1):
        notes = []
        if len(versions) > 1:
            notes.append(f"Hand-in {number} of {len(versions)} different ones under this name.")
            choice = "Each has a row, so choose which counts."
            said = f"{hand_in.student} has {len(versions)} hand-ins with different answers."
            reports.append(Complaint(CONFLICT, source, f"{said} {choice}"))
        if copies:
            notes.append(f"Handed in {len(copies) + 1} times.")
        for copy, _ in copies:
            said = f"It repeats the hand-in of {hand_in.student} in {source}, and counts once."
            reports.append(Complaint(DUPLICATE, copy, said))
        accepted.append(Accepted(hand_in, source, " ".join(notes)))
    return accepted


def _difference(other: ProblemSet, homework: ProblemSet) -> str:
    alike = (other.title, other.summary) == (homework.title, homework.summary)
    return f"“{other.title}” ({'with other problems' if alike else other.summary})"


def sort_out(found: Sequence[Found], wanted: ProblemSet | None = None) -> Pile:
    """Keep the hand-ins for the wanted set or, with none, for the one that most students did."""
    reports: list[Complaint] = []
    whole = _opened(found, reports)
    students = dict.fromkeys((h.homework, name_key(h.student)) for _, h in whole)
    popular = Counter(homework for homework, _ in students).most_common(1)
    homework = wanted or (popular[0][0] if popular else None)
    by_student: dict[str, list[tuple[str, HandIn]]] = {}
    others: Counter[ProblemSet] = Counter()
    for source, hand_in in whole:
        if homework and hand_in.homework != homework:
            others[hand_in.homework] += 1
            which = _difference(hand_in.homework, homework)
            said = f"{hand_in.student} answered {which}, so this is not marked."
            reports.append(Complaint(OTHER_SET, source, said))
        else:
            by_student.setdefault(name_key(hand_in.student), []).append((source, hand_in))
    accepted = [
        entry for name in sorted(by_student) for entry in _of_one_student(by_student[name], reports)
    ]
    return Pile(homework, accepted, reports, dict(others.most_common()))
