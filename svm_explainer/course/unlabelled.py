"""A lesson that ignores the classes. The points keep theirs, and nothing offers to set one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from ..figures.chart import MOST_OUTLINED, Trace, markers
from ..figures.plane import dot_size
from ..figures.theme import colour
from ..live import Element, el
from ..page import State
from ..scene import Scene, SceneError, Workspace
from ..ui.narration import no_points
from .lesson import Lesson

CLASSLESS_TOOLS = ("positive", "erase", "pan")  # the first adds points
NO_POINTS = "There are no points yet. Click on the plane to place some."
NO_CLASSES = "This step ignores the classes, so it leaves them as they are."
HOW_TO_EDIT = (
    "This step ignores the classes, and your points keep theirs. "
    "On other pages, a point that you add here has the class {name}."
)
KEYS_ON_THE_PLANE = (
    "Arrow keys move a cursor, Enter adds a point, N selects the next point and Delete removes it."
)


def plain_dots(scene: Scene) -> list[Trace]:
    """The same marker for every point."""
    n = len(scene.points)
    edge = colour("paper") if n <= MOST_OUTLINED else None
    return [markers(scene.points.X.T, colour("positive"), dot_size(n), edge=edge, edge_width=0.8)]


def _rewritten(part: Any, change: Callable[[Any], Any]) -> Any:
    """Return a view with `change` applied to each element and text. None leaves a part out."""
    part = change(part)
    if not isinstance(part, dict):
        return part
    children = (_rewritten(child, change) for child in part["children"])
    return part | {"children": [child for child in children if child is not None]}


def _click(part: Any) -> dict[str, Any]:
    """Return the edit that a click on an element sends, if any."""
    return part["on"].get("click", {}).get("edit", {}) if isinstance(part, dict) else {}


def _without_classes(scene: Scene, part: Any) -> Any:
    """Drop a part of a panel that is about classes or the kind of margin."""
    if not isinstance(part, dict):
        return part
    if part["attributes"].get("data-control") == "formulation":
        return None
    tool = _click(part).get("tool")
    if tool == CLASSLESS_TOOLS[0]:
        pressed = "false" if scene.tool in CLASSLESS_TOOLS[1:] else "true"
        details = {"title": "Click on the plane to add a point", "aria-pressed": pressed}
        return part | {"children": ["Add"], "attributes": part["attributes"] | details}
    if tool and tool not in CLASSLESS_TOOLS:
        return None
    if part["tag"] == "tr" and part["children"]:
        number, across, up, _class, delete = part["children"]
        return part | {"children": [number, across, up, delete]}
    return part


@dataclass(frozen=True)
class UnlabelledLesson(Lesson):
    with_classes: tuple[str, ...] = ()  # the steps that do use them
    legend: str = ""  # stands in for the help panel's account of a classifier's picture

    def edited(self, scene: Scene, operation: str, arguments: dict[str, Any]) -> Scene:
        if scene["step"] in self.with_classes:
            return super().edited(scene, operation, arguments)
        if stroke := arguments.get("stroke"):
            # The tool comes along from other pages, where it may have been choosing a class.
            tool = scene.tool if scene.tool in CLASSLESS_TOOLS else CLASSLESS_TOOLS[0]
            arguments = arguments | {"stroke": replace(stroke, shift=False)}
        else:
            tool = CLASSLESS_TOOLS[0] if operation == "add" else scene.tool
        after = super().edited(replace(scene, tool=tool), operation, arguments)
        old, new = scene.points, after.points
        if np.array_equal(old.X, new.X) and not np.array_equal(old.numbers, new.numbers):
            raise SceneError(NO_CLASSES)
        return after if tool == scene.tool else replace(after, tool=scene.tool)

    def restore(self, workspace: Workspace, document: Any) -> Workspace:
        """Undo brings back the window of the user's own scene, which the step may have replaced."""
        restored = super().restore(workspace, document)
        now, then = workspace.scene, restored.scene
        left, right, bottom, top = now.window
        in_view = ((left, bottom) <= then.points.X) & ((right, top) >= then.points.X)
        if in_view.all() and now.points.axes == then.points.axes:
            return replace(restored, scene=replace(then, window=now.window))
        if then.window == now.window:
            return restored
        return replace(restored, scene=self.steps[then["step"]].prepare(then.fitted()))

    def panel(self, scene: Scene, parts: Sequence[Element | None]) -> Sequence[Element | None]:
        if scene["step"] in self.with_classes or scene.panel not in ("tools", "table", "help"):
            return parts
        note = el("p", HOW_TO_EDIT.format(name=scene.points.classes[1]))
        if scene.panel == "help":
            return [el("p", self.legend), note, *parts[1:]]
        return [*(_rewritten(p, lambda part: _without_classes(scene, part)) for p in parts), note]


def ignoring_classes(lesson: Lesson, legend: str, with_classes: tuple[str, ...] = ()) -> Lesson:
    def view(state: State) -> Element:
        usual, invitation = lesson.view(state), no_points(state)
        if not invitation or state.scene["step"] in with_classes:
            return usual
        return _rewritten(
            usual, lambda p: NO_POINTS if isinstance(p, str) and p == invitation else p
        )

    given = {field.name: getattr(lesson, field.name) for field in fields(lesson)}
    return replace(UnlabelledLesson(**given), view=view, with_classes=with_classes, legend=legend)
