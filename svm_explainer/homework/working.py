"""The page on which a student gives their name, works through a set, and gets their hand-in."""

from dataclasses import dataclass
from typing import Any

from .. import exercises
from ..exercises import Answer, Exercise, Verdict, unreadable
from ..exercises.form import verdict_box, working
from ..exercises.picture import with_exercise
from ..live import Element, choose, download, edit, el, go, memory, variable
from ..page import State
from ..scene import Scene, Workspace
from ..ui.controls import button, panel_button, row
from . import student
from .pages import (
    COMPOSING,
    MARKING,
    SET_OPTIONS,
    WORKING,
    SetPage,
    caution,
    columns,
    link_to,
    paper,
    set_of,
    with_set,
)
from .problem_set import GRADED, PRACTICE, ProblemSet, kind_titles
from .progress import Work

INTRODUCTION = "Problems with your own numbers, and one code to hand in. Nobody needs an account."
FOR_STUDENTS = (
    "Open the link that your teacher gave you. If you have started already, open it again in the "
    "same browser, and your work will be there."
)
ABOUT_THE_MODE = {
    GRADED: "This set is graded. Work through it in any order, and then hand in one file or code.",
    PRACTICE: "This set is for practice, so you can check each answer and see a worked solution.",
}
ABOUT_THE_NAME = (
    "Type your name or student number as your course knows it. Your numbers come from it, so "
    "another spelling gives other problems."
)
KEPT = "Your answers are kept in this browser as you go, so you can stop and come back later."
NOT_KEPT = (
    "This browser is not keeping your work, so it will be lost if you close this tab. "
    "If this page is inside another, open its link in a tab of its own."
)
ON_TRUST = "This is not exam security. It relies on you to use your own name and do your own work."
COMPLETE = "Your answer is complete. This set is graded, so Check does not say whether it is right."
NOT_SENT = (
    "Nothing has reached your teacher yet. Upload the file to your course’s system, or paste "
    "the code there. If you change an answer, come back for a new one."
)


def _without_set(state: State) -> Element:
    composing = link_to(state, COMPOSING, None, "Set homework")
    marking = link_to(state, MARKING, None, "Mark hand-ins")
    teachers = [
        el("h2", "For teachers"),
        el("p", composing, ": choose problems, and get one link for the whole class."),
        el("p", marking, ": turn the files or codes that come back into a spreadsheet."),
        caution(),
    ]
    students = [el("h2", "For students"), el("p", FOR_STUDENTS)]
    return paper("Homework", INTRODUCTION, columns(students, teachers))


def _warning() -> Element:
    return el("p.caution", NOT_KEPT, role="status", hidden=variable("forgetful") != 1)


def _problem_list(homework: ProblemSet, *states: Element) -> Element:
    entries = (
        el(
            "li",
            el("span.number", str(k + 1)),
            el("span.what", kind_titles()[kind]),
            *states[k : k + 1],
        )
        for k, kind in enumerate(homework.kinds)
    )
    return el("ol.problems", *entries)


def _for_teachers(state: State) -> Element:
    composing = link_to(state, COMPOSING, None, "set homework")
    marking = link_to(state, MARKING, None, "mark hand-ins")
    return el("p.hint", "Teachers can ", composing, " and ", marking, ".")


def _welcome(state: State, homework: ProblemSet) -> Element:
    returning = []
    if progress := student.progress_of(state.scene):
        last = [*progress.values()][-1]
        onward = edit("start", value=last.student)
        returning = [
            el("h2", "Welcome back"),
            row(button(f"Continue as {last.student}", on=onward, kind="primary")),
            el("p.hint", f"You have answered {last.answered} of {len(last.answers)}."),
        ]
    naming = [
        el("h2", "Someone else?" if returning else "Who are you?"),
        el("p", ABOUT_THE_NAME),
        exercises.name_box("", edit("start")),
        row(button("Start", on=edit("ask_for_name"), kind="" if returning else "primary")),
        el("p.hint", KEPT, hidden=variable("forgetful") == 1),
        _warning(),
    ]
    contents = [el("h2", "The problems"), _problem_list(homework), caution(ON_TRUST)]
    both = columns([*returning, *naming], [*contents, _for_teachers(state)])
    return paper(homework.title, ABOUT_THE_MODE[homework.mode], both)


def _bar(scene: Scene, homework: ProblemSet, work: Work) -> Element:
    numbers = (
        button(
            str(k + 1),
            on=edit("turn", to=k),
            kind="icon",
            pressed=k == work.position,
            aria_label=f"Problem {k + 1}" + (", answered" if answer else ""),
            data_answered=int(bool(answer)),
        )
        for k, answer in enumerate(work.answers)
    )
    last = button("Hand in", on=edit("turn", to=len(work.answers)), pressed=work.is_handing_in)
    export = None if work.is_handing_in else panel_button(scene, "export", "Export")
    return el(
        "div.homework-bar",
        el("strong", homework.title),
        el("nav.row", *numbers, last, aria_label="Problems of this set"),
        el("div.ending", el("bdi", work.student), button("Not you?", on=edit("leave")), export),
    )


def _verdict(homework: ProblemSet, exercise: Exercise, answer: Answer) -> Verdict:
    if not answer:
        return Verdict(False, "You have not answered this problem yet.", understood=False)
    if homework.is_graded:
        return Verdict(False, unreadable(exercise, answer) or COMPLETE, understood=False)
    return exercises.check(exercise, answer)


def _problem(state: State, homework: ProblemSet, work: Work) -> Element:
    scene, position, count = state.scene, work.position, len(work.answers)
    exercise, answer = homework.exercise(position, work.student), work.answers[position]
    verdict = _verdict(homework, exercise, answer) if scene["_checked"] else None
    is_solved = scene["_solution"] and not homework.is_graded
    solution = button("Worked solution", on=edit("set", _solution=not is_solved), pressed=is_solved)
    onward = "Next problem" if position + 1 < count else "Next: hand in"
    # Unlike a bare edit this scrolls to the top, where the next question is.
    turning = go(WORKING, state.address_of(WORKING), edit("turn", to=position + 1))
    actions = el(
        "div.row.actions",
        button("Check", on=edit("set", _checked=True)),
        None if homework.is_graded else solution,
        button(onward, on=turning, kind="primary"),
    )
    heading = el("h1", f"{position + 1}. {kind_titles()[homework.kinds[position]]}")
    form = exercises.answer_form(exercise, answer)
    words = [
        el("section.question", heading, exercises.question(exercise)),
        el("section.reply", *form, actions, verdict_box(verdict)),
        working(exercise) if is_solved else None,
    ]
    lit = verdict.points if verdict else ()
    picture = exercises.answer_figure(scene, exercise, answer, lit, is_solved)
    both = exercises.side_by_side(words, picture)
    both["attributes"]["data-key"] = f"problem {position}"  # so none starts out scrolled
    return el(
        "main.stage.exercise",
        _bar(scene, homework, work),
        _warning(),
        both,
        data_graded=int(homework.is_graded),
    )


def _state_of(homework: ProblemSet, work: Work, position: int) -> Element:
    answer = work.answers[position]
    if answer and not unreadable(homework.exercise(position, work.student), answer):
        return el("span.hint", "Answered")
    return button(
        "Incomplete" if answer else "Not answered", on=edit("turn", to=position), kind="plain"
    )


def _removal(scene: Scene) -> list[Element]:
    if not scene["_removing"]:
        advice = "Once you have handed in, you can remove your name and answers from this browser."
        return [el("p", advice), row(button("Remove my work…", on=edit("set", _removing=True)))]
    # It covers the place of the first button, so that a double click removes nothing.
    keep = button("No, keep my work here", on=edit("set", _removing=False))
    sure = el("p", "Have you saved your file or code? This cannot be undone.", role="status")
    return [sure, row(keep, button("Yes, remove it", on=edit("remove_work")))]


def _handing_in(state: State, homework: ProblemSet, work: Work) -> Element:
    code, count = student.hand_in_of(state.scene).code, len(work.answers)
    copy = button(
        choose(variable("copied") == code, "Copied", "Copy the code"),
        on={"do": "copy", "from": "#svm-code"},
    )
    handing = [
        el("h1", "Hand in your work"),
        el("p", NOT_SENT),
        row(button("Download the file", on=download("hand_in"), kind="primary"), copy),
        el("textarea.code", code, id="svm-code", readonly="", rows=6, aria_label="Your code"),
        _warning(),
    ]
    answers = [
        el("h2", f"You have answered {work.answered} of {count}"),
        _problem_list(homework, *(_state_of(homework, work, k) for k in range(count))),
        el("h2", "On a shared computer?"),
        *_removal(state.scene),
        _for_teachers(state),
    ]
    return el(
        "main.handing-in",
        _bar(state.scene, homework, work),
        el("div.homework", columns(handing, answers)),
    )


def view(state: State) -> Element:
    scene = state.scene
    if not (homework := set_of(scene)):
        return _without_set(state)
    if not (work := student.work_of(scene)):
        screen = _welcome(state, homework)
    else:
        screen = (_handing_in if work.is_handing_in else _problem)(state, homework, work)
    name = f"homework {homework.key}"
    return el("div", screen, memory(name, scene["_progress"], scene["_revision"], edit("recall")))


def _shown(scene: Scene) -> Scene:
    """The problem in hand. Its picture can be exported, but none of the files that hold a fit."""
    homework = set_of(scene)
    work = student.work_of(scene) if homework else None
    if homework and work and not work.is_handing_in:
        scene = with_exercise(scene, homework.exercise(work.position, work.student))
    return scene.set(lock=(*scene.lock, "answer"))


@dataclass(frozen=True)
class StudentPage(SetPage):
    def taking(self, scene: Scene, homework: ProblemSet) -> Scene:
        if set_of(scene) == homework:
            return scene
        return with_set(scene, homework).reset(student.PRIVATE_OPTIONS)

    def bookmark(self, workspace: Workspace) -> dict[str, Any]:
        """Back finds this set again, even if another has been opened since."""
        return {"operation": "open_link", "link": self.link(workspace)[0]}


PAGE = StudentPage(
    WORKING,
    "Homework",
    view,
    options=SET_OPTIONS | student.PRIVATE_OPTIONS,
    edits=student.EDITS,
    shown=_shown,
    offers_files=False,  # a student would take a saved scene for their saved work
    downloads={"hand_in": student.hand_in_file},
)
