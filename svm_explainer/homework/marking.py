"""The page on which a teacher marks a pile of hand-ins."""

from dataclasses import dataclass
from typing import Any

from ..common import counted
from ..data.limits import MAX_BYTES
from ..exercises import Mark
from ..export import csv_file
from ..live import Element, bundling, download, edit, el
from ..page import Download, State, memo
from ..page.attachments import content_of, derived
from ..page.budget import LARGE_SCENE
from ..page.cache import MISSING, fingerprint, recall
from ..scene import Integer, Scene, SceneError, Text, Workspace
from ..scene.edits import named_edits
from ..ui.controls import button, row
from .deliveries import MOST_CODES, MOST_FILES, Search, check_amount, unbundled
from .marks import Marks, marks_csv, marks_of
from .pages import (
    COMPOSING,
    MARKING,
    SET_OPTIONS,
    SetPage,
    caution,
    link_to,
    paper,
    set_of,
    with_set,
)
from .pile import Complaint, Pile, sort_out
from .problem_set import ProblemSet, kind_titles

INTRODUCTION = (
    "Bring the hand-ins just as your course’s system delivers them. "
    "Each is marked afresh from its answers."
)
FORMATS = (
    "Text, HTML, Word files and zips all work. "
    f"A pile holds up to {MOST_CODES:,} hand-ins, {MOST_FILES:,} files and {MAX_BYTES // 2**20} MB."
)
SIGNS = {Mark.RIGHT: "✓", Mark.WRONG: "✗", Mark.BLANK: "–"}
FIRST_BATCH, LATER_BATCH = 0.1, 0.7  # seconds of marking between two pictures of its progress
MOST_ROWS_SHOWN = 500
MOST_SETS_OFFERED = 5


def _read_pile(key: str, wanted: ProblemSet | None) -> Pile:
    search = Search()
    search.read_contents(unbundled(content_of(key)))
    return sort_out(search.found, wanted)


def pile_of(scene: Scene) -> Pile | None:
    return derived(_read_pile, scene["_files"], set_of(scene)) if scene["_files"] else None


def add_files(scene: Scene, file: str, size: int, count: int) -> Scene:
    check_amount(count, size)
    larger = scene.set(_files=file)
    pile_of(larger)  # Past a limit this raises, and the pile stays as it was.
    return larger


def choose_set(scene: Scene, value: str) -> Scene:
    return with_set(scene, ProblemSet.from_link(value) if value.strip() else None)


def _marked_so_far(state: State, pile: Pile) -> list[Marks]:
    """Mark for a moment. The browser asks again until all are done, however long that takes."""
    deadline = state.worker.now() + (LATER_BATCH if state.patience else FIRST_BATCH)
    marks, has_worked = [], False
    for entry in pile.accepted:
        if recall(fingerprint(marks_of, entry.hand_in)) is MISSING:
            if has_worked and state.worker.now() > deadline:
                state.waiting += 1
                break
            has_worked = True
        marks.append(memo(marks_of, entry.hand_in))
    return marks


def _csv(state: State) -> Download:
    pile = pile_of(state.scene)
    if not (pile and pile.homework and pile.accepted):
        raise SceneError("There are no hand-ins to mark yet.")
    marks = [memo(marks_of, entry.hand_in) for entry in pile.accepted]
    return csv_file("svm-marks.csv", marks_csv(pile.homework, pile.accepted, marks))


def _sources(scene: Scene) -> list[Element | None]:
    def adding(element: Element, pasted: dict[str, str] | None = None) -> Element:
        limits = MAX_BYTES, MOST_FILES
        return bundling(element, edit("add_files"), scene["_files"], *limits, pasted)

    def picker(tag: str, title: str, **attributes: str) -> Element:
        field = el("input", on=None, type="file", aria_label=title.rstrip("…"), **attributes)
        return el(tag, title, adding(field))

    box = el(
        "textarea",
        id="svm-codes",
        rows=4,
        spellcheck="false",
        aria_label="Codes",
        placeholder="Or paste codes here. Other text between them does no harm.",
    )
    pasted = {"from": "#svm-codes", "name": "Pasted text", "label": "Mark these codes"}
    wanted = set_of(scene)
    link = el(
        "input.link",
        value=wanted.query if wanted else "",
        placeholder="Optional",
        aria_label="The set’s link",
        autocomplete="off",
        on={"change": edit("choose_set")},
    )
    which = "Without it, the set that most students answered is marked."
    if wanted:
        which = f"Only hand-ins for “{wanted.title}” ({wanted.summary}) are marked."
    return [
        row(picker("label.button.picker.drop", "Choose or drop files…", multiple="")),
        row(picker("label.button", "Choose a folder…", webkitdirectory="")),
        el("p.hint", FORMATS),
        box,
        row(adding(el("button", type="button"), pasted)),
        el("label.row", el("span.label", "The set’s link"), link),
        el("p.hint", which),
    ]


def _table(homework: ProblemSet, pile: Pile, marks: list[Marks]) -> Element:
    problems = (
        el("th", str(k + 1), title=kind_titles()[kind]) for k, kind in enumerate(homework.kinds)
    )
    head = el("tr", el("th", "Student"), *problems, el("th", "Total"))
    rows = (
        el(
            "tr",
            el("td", el("bdi", entry.hand_in.student), el("small", entry.note), title=entry.source),
            *(el("td", SIGNS[m], data_mark=m.value, aria_label=m.value) for m in theirs),
            el("td", f"{theirs.count(Mark.RIGHT)} of {len(theirs)}"),
        )
        for entry, theirs in zip(pile.accepted, marks[:MOST_ROWS_SHOWN], strict=False)
    )
    table = el("table", el("thead", head), el("tbody", *rows))
    return el("div.marks", table, tabindex=0, role="region", aria_label="Marks")


def _reports(reports: list[Complaint]) -> list[Element | None]:
    if not reports:
        return []
    entries = (
        el("li", el("strong", f"{trouble}: "), el("bdi", source), el("small", explanation))
        for trouble, source, explanation in reports
    )
    listed = el("ul.reports", *entries, tabindex=0, aria_label="Reports")
    return [el("h2", "What needs a look"), listed]


def _other_sets(pile: Pile) -> Element | None:
    offers = [
        button(
            f"Mark “{other.title}” instead ({other.summary}; {counted(count, 'hand-in')})",
            on=edit("choose_set", value=other.query),
        )
        for other, count in list(pile.other_sets.items())[:MOST_SETS_OFFERED]
    ]
    return row(*offers) if offers else None


def _results(state: State) -> list[Element | None]:
    if not (pile := pile_of(state.scene)):
        return [el("p.blank", "The marks will appear here.")]
    clear = button("Clear", on=edit("set", _files=""), aria_label="Clear the pile")
    troubles = [*_reports(pile.reports), _other_sets(pile)]
    if not (pile.homework and pile.accepted):
        return [el("h2", "There is nothing to mark"), row(clear), *troubles]
    marks, total = _marked_so_far(state, pile), len(pile.accepted)
    is_done = len(marks) == total
    reported = f", and {len(pile.reports):,} reported below" if pile.reports else ""
    status = f"{counted(total, 'hand-in')} marked{reported}." if is_done else "Marking…"
    count = None if is_done else el("span.hint", f"{len(marks):,} of {total:,}")
    save = button("Download CSV", on=download("marks"), kind="primary", disabled=not is_done)
    key = "✓ is right, ✗ is wrong, and – was not answered."
    if total > MOST_ROWS_SHOWN:
        key += f" These are the first {MOST_ROWS_SHOWN} rows, and the CSV has them all."
    return [
        el("h2", f"{pile.homework.title} ({pile.homework.summary})"),
        row(el("span", status, role="status"), count, el("div.ending", save, clear)),
        _table(pile.homework, pile, marks),
        el("p.hint", key),
        *troubles,
    ]


def view(state: State) -> Element:
    composing = el("p", link_to(state, COMPOSING, None, "Set homework"))
    sections = (
        el("section", *_sources(state.scene)),
        el("section.results", *_results(state)),
        el("section", caution(), composing),
    )
    return paper("Mark hand-ins", INTRODUCTION, el("div.columns.marking", *sections))


@dataclass(frozen=True)
class MarkingPage(SetPage):
    def weight(self, workspace: Workspace, edit: dict[str, Any]) -> int:
        """Marking a class must not hold up other visitors' clicks."""
        size = Integer(0).parse("size", edit.get("size", 0))
        return LARGE_SCENE + 1 if size or workspace.scene["_files"] else 0


PAGE = MarkingPage(
    MARKING,
    "Mark hand-ins",
    view,
    options=SET_OPTIONS | {"_files": Text()},  # the key of the bundle that the tab keeps
    edits=named_edits(add_files, choose_set),
    downloads={"marks": _csv},
)
