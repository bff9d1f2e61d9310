"""A lesson as a page: which step is shown, and on whose points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..common import quote
from ..page import Download, Page, State
from ..scene import Choice, Field, Flag, Integer, Scene, SceneError, Workspace
from ..scene.edits import Edit, set_values
from ..scene.fields import to_text
from ..scene.link import BRINGING_POINTS, read_link, with_settings, write_changes, write_link
from ..scene.scene import PREFERENCES
from ..scene.workspace import EXAMPLE, MINE, RECEIVED, SOURCES
from .layout import exported_view, step_keys, step_view
from .step import Step
from .text import outline

COMMON_OPTIONS: dict[str, Field] = {
    "reveal": Flag(),  # the conclusion in present mode, and an optimum that the step holds back
    "reply": Integer(None, 0, 9),  # to the closing question
}


@dataclass(frozen=True)
class StepName:
    """The option that names a step. A number means the step that had it in format 1."""

    steps: tuple[Step, ...]

    @property
    def default(self) -> str:
        return self.steps[0].name

    def parse(self, name: str, raw: Any) -> str:
        for step in self.steps:
            if str(raw).strip().lower() in (step.name, str(step.number or step.name)):
                return step.name
        known = ", ".join(step.name for step in self.steps)
        raise SceneError(f"This lesson has no step {quote(raw)}. Its steps are {known}.")


@dataclass(frozen=True)
class Lesson(Page):
    steps: dict[str, Step] = field(default_factory=dict)

    @property
    def link_names(self) -> set[str]:
        return super().link_names | {"on"}

    def step_named(self, raw: Any) -> Step:
        return self.steps[self.options["step"].parse("step", raw)]

    def set_up(self, step: Step, scene: Scene, options: dict[str, Any]) -> Scene:
        """Return the step on a scene's points. It depends on no earlier step."""
        options = {self.name: options | {"step": step.name}}
        return set_values(self.checked(replace(scene, options=options)), **step.assumes)

    def opening(self, workspace: Workspace, step: Step, source: str) -> Scene:
        stored = step.example() if source == EXAMPLE else replace(workspace, source=source).origin
        return step.prepare(self.set_up(step, stored, step.options))

    def is_untouched(self, workspace: Workspace) -> bool:
        """Say whether the step still looks as it did when it opened."""
        scene = workspace.scene
        fresh = self.opening(workspace, self.steps[scene["step"]], workspace.source)
        return (scene.model(), scene.window, scene.options) == (
            fresh.model(),
            fresh.window,
            fresh.options,
        )

    def go_to(self, workspace: Workspace, to: Any, source: str | None = None) -> Workspace:
        source = Choice(SOURCES).parse("source", source or workspace.source)
        return workspace.showing(self.opening(workspace, self.step_named(to), source), source)

    def show(self, workspace: Workspace, source: str) -> Workspace:
        return self.go_to(workspace, workspace.scene["step"], source)

    def arrive(self, workspace: Workspace) -> Workspace:
        """Open on the first step's example, unless a scene file was saved in this lesson."""
        source = RECEIVED if workspace.source == RECEIVED else MINE
        stored = replace(workspace, source=source).origin
        try:
            options = self.checked(stored).options[self.name]
        except SceneError:
            options = None
        if self.name not in stored.options or options is None:
            return self.go_to(workspace, next(iter(self.steps)), EXAMPLE)
        step = self.steps[options["step"]]
        others = {page: values for page, values in stored.options.items() if page != self.name}
        rest = replace(stored, options=others)  # the file's place is used once
        workspace = (
            replace(workspace, own=rest) if source == MINE else replace(workspace, received=rest)
        )
        scene = self.checked(replace(stored, options={self.name: options}))
        return workspace.showing(step.prepare(scene), source)

    def open_file(self, workspace: Workspace, value: str) -> Workspace:
        opened = self.read_workspace(value)
        if self.name in opened.scene.options:
            return self.arrive(opened)
        return self.go_to(opened, workspace.scene["step"])

    def open_link(self, workspace: Workspace, query: dict[str, str]) -> Workspace:
        """Open a link's step. The user's own scene stays as it is, if they have made one."""
        format_1 = query.get("v") == "1"  # such a link spells out all that differs from a default
        step = self.step_named(query.get("step", 1 if format_1 else next(iter(self.steps))))
        brings_points = bool(query.keys() & BRINGING_POINTS)
        stored = read_link(query) if brings_points else step.example()
        options = ({} if format_1 else step.options) | self.spelled_options(query)
        scene = step.prepare(self.checked(with_settings(self.set_up(step, stored, options), query)))
        if not brings_points or query.get("on") == EXAMPLE:
            return replace(workspace, scene=scene, source=EXAMPLE)
        if workspace.own.model() in (Scene.opening().model(), stored.model()):
            return Workspace(scene, stored)
        return replace(workspace, scene=scene, received=stored, source=RECEIVED)

    def link(self, workspace: Workspace) -> tuple[str, bool]:
        scene = workspace.scene
        step = self.steps[scene["step"]]
        if workspace.source == EXAMPLE and self.is_untouched(workspace):
            return write_changes(scene, step.example(), PREFERENCES, step=step.name), True
        # These would otherwise be left out where they equal the lesson's default, not the step's.
        always = {
            name: to_text(scene[name])
            for name in ("step", *step.options, *step.assumes)
            if not isinstance(scene[name], tuple)
        }
        on = {"on": EXAMPLE} if workspace.source == EXAMPLE else {}
        return write_link(scene, self.options, always | on)

    def bookmark(self, workspace: Workspace) -> dict[str, Any]:
        return {"operation": "step", "to": workspace.scene["step"], "source": workspace.source}

    def apply(self, workspace: Workspace, operation: str, arguments: dict[str, Any]) -> Workspace:
        if operation == "step":
            return self.go_to(workspace, **arguments)
        if operation in self.WORKSPACE_EDITS:
            return super().apply(workspace, operation, arguments)
        before, stroke = workspace.scene, arguments.get("stroke")
        after = self.steps[before["step"]].prepare(self.edited(before, operation, arguments))
        if stroke and stroke.moved and len(after.points) > len(before.points) and not before.brush:
            return workspace  # a drag that just missed its handle should not leave a point behind
        return workspace.edited(after, with_options=False)

    def history_name(self, workspace: Workspace) -> str:
        if workspace.source == MINE:
            return MINE
        return f"{self.name} {workspace.scene['step']} {workspace.source}"


def _reveal(scene: Scene) -> Scene:
    hidden = scene.hides_answer and scene.gives_answers
    return scene.set(reveal=hidden or not scene["reveal"], **{"answer": "shown"} if hidden else {})


def lesson_page(
    name: str,
    steps: Sequence[Step],
    options: dict[str, Field] | None = None,
    edits: dict[str, Edit] | None = None,
    downloads: dict[str, Callable[[State], Download]] | None = None,
    can_balance: bool = False,
) -> Lesson:
    """Return the page of the lesson in this folder. Its lesson.md gives the steps' order."""
    text, given = outline()[name], {step.name: step for step in steps}
    if given.keys() != {words.name for words in text.steps}:
        raise ValueError(f"lesson.md and steps.py of {name} do not name the same steps.")
    by_name = {words.name: given[words.name] for words in text.steps}

    def shown(scene: Scene) -> Scene:
        step = by_name[scene["step"]]
        return step.shown(replace(scene, **step.requires))

    lesson: Lesson = Lesson(
        name,
        text.title,
        lambda state: step_view(
            state, by_name[state.scene["step"]], lesson.is_untouched(state.workspace)
        ),
        options={"step": StepName(tuple(by_name.values()))} | COMMON_OPTIONS | (options or {}),
        edits={"reveal": _reveal} | (edits or {}),
        shown=shown,
        problem=lambda scene: by_name[scene["step"]].problem(scene),
        keys=lambda state: step_keys(state, by_name[state.scene["step"]]),
        fixed=lambda scene: by_name[scene["step"]].requires,
        exported_view=lambda state: exported_view(state, by_name[state.scene["step"]]),
        downloads=downloads or {},
        can_balance=can_balance,
        steps=by_name,
    )
    return lesson
