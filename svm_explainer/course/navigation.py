"""The way through the course: the bar on top, Back and Next, and the student's progress."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from ..live import (
    Action,
    Child,
    Condition,
    Element,
    Sendable,
    choose,
    edit,
    el,
    go,
    text,
    variable,
)
from ..page import HOME, State
from ..ui.controls import button, control
from .text import LessonText, StepText, outline, whole_course

OTHER_PAGES = {
    HOME: "Playground",
    "exercises": "Exercises",
    "homework": "Homework",
    "data": "Your data",
    "glossary": "Glossary",
}
TEACHERS_PAGES = ("set_homework", "marking")  # the Homework page leads to them


@dataclass(frozen=True)
class Neighbour:
    title: str
    action: Action


def progress_name(lesson: str, step: str) -> str:
    return f"done {lesson} {step}"


def _is_done(lesson: str, step: str) -> Condition:
    return variable(progress_name(lesson, step)) == 1


def to_step(state: State, lesson: LessonText, step: StepText) -> Action:
    return go(lesson.name, state.address_of(lesson.name), edit("step", to=step.name))


def page_link(home: str, page: str, *content: Child, **attributes: Sendable) -> Element:
    address = home + ("" if page == HOME else page)
    return el("a", *content, href=address, on={"click": go(page, address)}, **attributes)


def neighbours(state: State) -> tuple[Neighbour | None, Neighbour | None]:
    """Return the steps before and after this one. After the very last comes the Playground."""
    course = whole_course()
    here = [(lesson.name, step.name) for lesson, step in course].index(
        (state.page.name, state.scene["step"])
    )

    def neighbour(lesson: LessonText, step: StepText) -> Neighbour:
        inside = lesson.name == state.page.name
        return Neighbour(step.title if inside else lesson.title, to_step(state, lesson, step))

    playground = Neighbour("The Playground", go(HOME, state.address_of(HOME)))
    before = neighbour(*course[here - 1]) if here else None
    after = neighbour(*course[here + 1]) if here + 1 < len(course) else playground
    if "navigation" in state.scene.hide:  # the link keeps its readers in this lesson
        inside = (n if n and n.action["page"] == state.page.name else None for n in (before, after))
        return next(inside), next(inside)
    return before, after


def back_and_next(state: State) -> Element:
    before, after = neighbours(state)
    back = button("Back", on=before.action) if before else None
    onward = None
    if after:
        title = "Next" if state.scene.present else f"Next: {after.title}"
        onward = button(el("span", title), on=after.action, kind="primary")
    return control(state.scene, "steps", back, onward, kind="onward")


def step_dots(state: State) -> Element:
    """The lesson's name, and a dot for each step that fills in when its task is done."""
    lesson = outline()[state.page.name]
    here = [step.name for step in lesson.steps].index(state.scene["step"])
    dots = (
        button(
            on=to_step(state, lesson, step),
            kind="dot",
            title=step.title,
            aria_label=f"Step {index + 1}: {step.title}",
            aria_current="step" if index == here else None,
            data_done=_is_done(lesson.name, step.name),
        )
        for index, step in enumerate(lesson.steps)
    )
    number = list(outline()).index(lesson.name) + 1
    return el(
        "nav.whereabouts",
        el("span", f"{number} · {lesson.title}"),
        el("span.dots", *dots, inert="steps" in state.scene.lock),
        el("span", f"{here + 1} of {len(lesson.steps)}"),
        aria_label="Steps of this lesson",
    )


def exercises_link(state: State) -> Element:
    address, query = state.address_of("exercises"), f"kind={outline()[state.page.name].exercises}"
    action = go("exercises", address, edit("open_link", link=query))
    return el("a", "Practise with an exercise", href=f"{address}?{query}", on={"click": action})


def _lesson_entry(home: str, lesson: LessonText, current: str) -> Element:
    done = sum(1 * _is_done(lesson.name, step.name) for step in lesson.steps)
    total = len(lesson.steps)
    progress = choose(done == total, "✓ done", text("{done} of {total}", done=done, total=total))
    here = "page" if lesson.name == current else None
    return el(
        "li",
        page_link(home, lesson.name, lesson.title, aria_current=here),
        el("span.hint", progress, data_testid=f"progress {lesson.name}"),
    )


@lru_cache(maxsize=64)
def navigation_bar(home: str, current: str) -> Element:
    marked = {"homework": "true"} if current in TEACHERS_PAGES else {current: "page"}
    others = [
        page_link(home, page, title, aria_current=marked.get(page))
        for page, title in OTHER_PAGES.items()
    ]
    parts = (
        el("section", el("h2", part), el("ol", *(_lesson_entry(home, x, current) for x in lessons)))
        for part, lessons in groupby(outline().values(), lambda lesson: lesson.part)
    )
    menu = el(
        "div.course",
        el("section.elsewhere", *others),  # first, or a phone would hide them below the lessons
        *parts,
        id="svm-course",
        popover="auto",
        data_key=f"course {current}",  # a new page gets a new, closed menu
    )
    learn = el(
        "button.learn",
        el("span.wide", "Learn"),
        el("span.narrow", "Menu"),
        type="button",
        popovertarget="svm-course",
        data_current=int(current in outline()),
    )
    brand = el("span.brand", "SVM Explainer")
    return el("nav.site", brand, learn, menu, el("span.pages", *others), aria_label="Pages")
