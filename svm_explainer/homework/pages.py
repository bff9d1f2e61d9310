"""What the three pages share: each holds one set, and leaves the user's points alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..course.navigation import page_link
from ..live import Child, Element, Sendable, edit, el, go
from ..page import Page, State
from ..scene import Choice, Field, Integer, Scene, Text, Workspace
from ..scene.link import write_changes
from ..scene.scene import PREFERENCES
from .problem_set import LONGEST_TITLE, MODES, SET_VERSION, ProblemSet

COMPOSING, WORKING, MARKING = "set_homework", "homework", "marking"  # the pages' addresses
SET_OPTIONS: dict[str, Field] = {
    "set": Integer(SET_VERSION, 1, SET_VERSION),
    "title": Text("", LONGEST_TITLE),
    "mode": Choice(MODES),
    "problems": Text("", 1000),
}
NOT_AN_EXAM = (
    "This is not exam security. Anyone can type any name, students can help each other, and the "
    "marking page will mark a student’s trial hand-in just as it marks yours."
)


def set_of(scene: Scene) -> ProblemSet | None:
    if not scene["problems"]:
        return None
    return ProblemSet.from_query({name: scene[name] for name in SET_OPTIONS})


def with_set(scene: Scene, homework: ProblemSet | None) -> Scene:
    if homework is None:
        return scene.reset(SET_OPTIONS)
    problems = ",".join(homework.kinds)
    return scene.set(
        set=homework.version, title=homework.title, mode=homework.mode, problems=problems
    )


@dataclass(frozen=True)
class SetPage(Page):
    """Its link holds the set and nothing else: no points, no name and no answers."""

    @property
    def link_names(self) -> set[str]:
        return {*super().link_names, "for"}

    def taking(self, scene: Scene, homework: ProblemSet) -> Scene:
        """Return the scene after a link has brought this set."""
        return with_set(scene, homework)

    def open_link(self, workspace: Workspace, query: dict[str, str]) -> Workspace:
        scene = workspace.scene.set(**{name: query[name] for name in PREFERENCES if name in query})
        if query.keys() & SET_OPTIONS.keys():
            scene = self.taking(scene, ProblemSet.from_query(query))
        return workspace.edited(scene)

    def link(self, workspace: Workspace) -> tuple[str, bool]:
        if homework := set_of(workspace.scene):
            # A tab does not open the query that it already shows, so a teacher's page must not
            # have the students' own.
            return homework.query + ("" if self.name == WORKING else f"&for={self.name}"), True
        return write_changes(workspace.scene, Scene.opening(), ("hide", "lock")), True

    def apply(self, workspace: Workspace, operation: str, arguments: dict[str, Any]) -> Workspace:
        if operation in ("zoom", "fit"):
            return workspace  # it would move the window of points that are not on the screen
        return super().apply(workspace, operation, arguments)

    def history_name(self, workspace: Workspace) -> str:
        return self.name


def link_to(
    state: State, page: str, homework: ProblemSet | None, *content: Child, **attributes: Sendable
) -> Element:
    """A link to another of the three pages, which takes the set along."""
    if homework is None:
        return page_link(state.address, page, *content, **attributes)
    address = state.address_of(page)
    on = {"click": go(page, address, edit("open_link", link=homework.query))}
    return el("a", *content, href=f"{address}?{homework.query}", on=on, **attributes)


def caution(words: str = NOT_AN_EXAM) -> Element:
    first, _, rest = words.partition(". ")
    return el("p.caution", el("strong", f"{first}. "), rest)


def paper(title: str, introduction: str, *content: Element | None) -> Element:
    """A page of words and forms, which scrolls."""
    return el("main.homework", el("header", el("h1", title), el("p", introduction)), *content)


def columns(*each: Sequence[Element | None]) -> Element:
    return el("div.columns", *(el("section", *parts) for parts in each))
