"""The Glossary page, and where the course defines each term."""

import re
from dataclasses import replace
from functools import cache

from ..live import Element, el, markup
from ..page import Page, State
from ..scene import Scene, Workspace
from ..scene.link import write_changes
from ..scene.scene import PREFERENCES
from ..writing import mathml
from ..writing.glossary import Term, by_form, terms
from .navigation import to_step
from .text import LessonText, StepText, whole_course

INTRODUCTION = (
    "Every term and symbol of the course. In a lesson, point at an underlined term or at a symbol "
    "to see its definition, and to light its mark in the figure."
)


@cache
def definitions() -> dict[Term, tuple[LessonText, StepText]]:
    """Return the step that defines each term: the first whose text sets it in bold."""
    found: dict[Term, tuple[LessonText, StepText]] = {}
    for lesson, step in whole_course():
        for bold in re.findall(r"\*\*(.+?)\*\*", step.body, re.DOTALL):
            if term := by_form().get(" ".join(bold.lower().split())):
                found.setdefault(term, (lesson, step))
    return found


def _entry(state: State, term: Term) -> Element:
    symbol = markup("span", mathml.inline(term.symbol)) if term.symbol else None
    formula = markup("div.prose", mathml.displayed(term.formula)) if term.formula else None
    link = None
    if term in definitions():
        lesson, step = definitions()[term]
        address = f"{state.address_of(lesson.name)}?step={step.name}"
        on = {"click": to_step(state, lesson, step)}
        link = el("a", f"{lesson.title}: {step.title}", href=address, on=on)
    name = el("dt", term.name[0].upper() + term.name[1:], " ", symbol)
    return el("div.entry", name, el("dd", el("p", term.definition), formula, link))


def view(state: State) -> Element:
    entries = (_entry(state, term) for term in sorted(terms(), key=lambda term: term.name.lower()))
    return el("main.glossary", el("h1", "Glossary"), el("p", INTRODUCTION), el("dl", *entries))


class Glossary(Page):
    """It shows no points, so its link neither holds any nor replaces the user's."""

    def open_link(self, workspace: Workspace, query: dict[str, str]) -> Workspace:
        given = {name: query[name] for name in PREFERENCES if name in query}
        return replace(workspace, scene=workspace.scene.set(**given))

    def link(self, workspace: Workspace) -> tuple[str, bool]:
        return write_changes(workspace.scene, Scene.opening(), ("hide", "lock")), True


PAGE = Glossary("glossary", "Glossary", view)
