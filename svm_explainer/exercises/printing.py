"""Sheets and keys for a class: which problems, for whom, and the files."""

from collections.abc import Callable, Sequence

from svm_engine import PastLimit

from ..common import counted
from ..live import Element, download, edit, el
from ..page import Download, State
from ..scene import Scene, SceneError
from ..ui.controls import button, row
from ..ui.layout import blank
from . import answering
from .catalogue import TITLES, TOPICS, make_exercise
from .exercise import Kind
from .latex import Paper, answer_key, problem_sheet
from .latex_names import can_print
from .rational import NoExactSolutionError
from .roster import read_roster

TOO_MANY = (
    "That is too much to work out in one go. Take fewer names or fewer kinds at a time: "
    "a student's problems do not depend on who else is on the list."
)


def chosen_kinds(scene: Scene) -> list[Kind]:
    """Until others are chosen, a sheet holds the kind that is on the screen."""
    chosen = (scene["printing"] and scene["printed"]) or [scene["kind"]]
    return [kind for kind in TITLES if kind in chosen]


def _names(scene: Scene) -> Sequence[str | None]:
    """Without a list there is one sheet: that of the name on the screen, or everybody's."""
    if scene["printing"] and (names := read_roster(scene["roster"]).names):
        return names
    if answering.needs_name(scene):
        raise SceneError("With One each, every sheet needs a name. Type one, or a list of them.")
    return [scene["student"] if scene["personal"] else None]


def _papers(scene: Scene) -> list[Paper]:
    if not answering.is_seeded(scene):
        return [Paper([answering.exercise_of(scene)])]
    number, kinds = scene["problem"], chosen_kinds(scene)
    return [
        Paper([make_exercise(kind, number, name) for kind in kinds], number, name)
        for name in _names(scene)
    ]


def _latex(write_document: Callable[[list[Paper]], str], filename: str, scene: Scene) -> Download:
    try:
        return Download(filename, write_document(_papers(scene)).encode())
    except NoExactSolutionError as error:
        raise SceneError(str(error)) from error
    except PastLimit as error:
        raise SceneError(TOO_MANY) from error


def sheet_file(state: State) -> Download:
    return _latex(problem_sheet, "svm-problems.tex", state.scene)


def key_file(state: State) -> Download:
    answering.refuse_if_withheld(state.scene)
    return _latex(answer_key, "svm-answers.tex", state.scene)


def _kind_chips(scene: Scene) -> Element:
    chosen = chosen_kinds(scene)

    def chip(kind: Kind) -> Element:
        return button(
            TITLES[kind], on=edit("print_kind", kind=kind), pressed=kind in chosen, kind="chip"
        )

    topics = (
        el("div.row", *map(chip, kinds), role="group", aria_label=topic)
        for topic, kinds in TOPICS.items()
    )
    return el("div.kinds", *topics)


def print_kind(scene: Scene, kind: str) -> Scene:
    chosen = {*map(str, chosen_kinds(scene))} ^ {kind}
    if not chosen:
        raise SceneError("A sheet needs a problem. Choose another kind before you drop this one.")
    return scene.set(printed=tuple(chosen))


def choices(scene: Scene) -> Element:
    names = el(
        "textarea",
        scene["roster"],
        rows=5,
        spellcheck="false",
        aria_label="List of names",
        placeholder="Paste a column of names or student numbers, one to a line.",
        on={"change": edit("assign", name="roster")},
    )
    files = row(
        button("Download sheets", on=download("sheet"), kind="primary"),
        button("Download keys", on=download("key")) if scene.gives_answers else None,
        button("Check the list", on=edit("set")),  # leaving the box sends it
    )
    return el(
        "section.question.printing",
        el("h1", "Sheets for a class"),
        el("p", f"Each name gets its own numbers for problem {scene['problem']} of these kinds."),
        _kind_chips(scene),
        names,
        files,
        el("p.hint", "Each is one LaTeX file, with a new page for every student."),
    )


def _entry(name: str, repeated: bool) -> Element:
    notes = []
    if repeated:
        notes.append("This name is listed more than once, and gets one sheet.")
    if not can_print(name):
        notes.append(
            "LaTeX lacks these letters, so the sheet has this number, and a line to write on."
        )
    return el("li", el("bdi", name), el("span.remark", " ".join(notes)) if notes else None)


def class_list(scene: Scene) -> Element:
    """Show who gets a sheet, before anything is printed."""
    try:
        roster = read_roster(scene["roster"])
    except SceneError as error:
        return blank(str(error))
    if not roster.names:
        return blank("The names will be listed here. No link and no scene file holds them.")
    advice = "Two students who share a name need something to tell them apart, such as a number."
    return el(
        "section.roster",
        el("h2", counted(len(roster.names), "student"), role="status"),
        el("p.hint", advice) if roster.repeated else None,
        el("ol", *(_entry(name, name in roster.repeated) for name in roster.names)),
        tabindex=0,
        aria_label="Who gets a sheet",
    )
