"""A lesson that ignores the classes. The points keep theirs, and nothing offers to set one."""

from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from ..figures.chart import MOST_OUTLINED, Trace, markers
from ..figures.plane import dot_size
from ..figures.theme import colour
from ..scene import Scene, SceneError, Workspace
from .lesson import Lesson

CLASSLESS_TOOLS = ("positive", "erase", "pan")  # the first adds points
NO_CLASSES = "This step ignores the classes, so it leaves them as they are."
KEYS_ON_THE_PLANE = (
    "Arrow keys move a cursor, Enter adds a point, N selects the next point and Delete removes it."
)


def plain_dots(scene: Scene) -> list[Trace]:
    """The same marker for every point."""
    n = len(scene.points)
    edge = colour("paper") if n <= MOST_OUTLINED else None
    return [markers(scene.points.X.T, colour("positive"), dot_size(n), edge=edge, edge_width=0.8)]


@dataclass(frozen=True)
class UnlabelledLesson(Lesson):
    def edited(self, scene: Scene, operation: str, arguments: dict[str, Any]) -> Scene:
        if not self.ignores_classes(scene):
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


def ignoring_classes(
    lesson: Lesson, legend: str, with_classes: tuple[str, ...] = ()
) -> UnlabelledLesson:
    """`with_classes` names the steps that do use them."""
    given = {field.name: getattr(lesson, field.name) for field in fields(lesson)}
    given |= {"legend": legend, "ignores_classes": lambda scene: scene["step"] not in with_classes}
    return UnlabelledLesson(**given)
