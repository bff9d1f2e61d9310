"""The Exercises page: what its links hold, and how it keeps the user's own points safe."""

from dataclasses import replace
from functools import partial
from typing import Any

from ..export import FILES
from ..page import Download, Page, State
from ..scene import Scene, SceneError, Workspace
from ..scene.link import BRINGING_POINTS, read_link, write_changes
from ..scene.scene import PREFERENCES
from ..scene.workspace import MINE, RECEIVED
from . import answering, printing
from .answering import OWN, is_seeded
from .calculations import BUILDERS
from .view import exported_view, view

RESTRICTIONS = ("answer", "present", "hide", "lock")


def shared(scene: Scene) -> Scene:
    """Return the bare problem: no name, no answer, and no points that are not part of it."""
    scene = answering.without_printing(answering.unanswered(scene)).set(student="", received=False)
    if is_seeded(scene):
        return replace(scene, **Scene.opening().model())
    return scene.set(personal=False)  # one scene is the same for everybody


def _scene_file(state: State) -> Download:
    scene = answering.without_printing(state.workspace.scene)
    return FILES["scene"](replace(state, workspace=replace(state.workspace, scene=scene)))


def _fit_file(name: str, state: State) -> Download:
    if state.scene["kind"] in BUILDERS:
        raise SceneError("This problem shows no fitted SVM, so there is none to export.")
    return FILES[name](state)


class Exercises(Page):
    """The exercise in hand is kept with the user's scene, so it is still there after a lesson."""

    def _with_exercise(self, workspace: Workspace, options: dict[str, Any]) -> Workspace:
        options = options | {"received": workspace.source == RECEIVED}
        scene, own = workspace.scene, workspace.own
        scene = self.checked(replace(scene, options=scene.options | {self.name: options}))
        kept = answering.without_printing(scene).options[self.name]
        own = replace(own, options=own.options | {self.name: kept})
        return replace(workspace, scene=scene, own=own)

    def _in_hand(self, workspace: Workspace) -> dict[str, Any]:
        return super().show(workspace, MINE).scene.options[self.name]

    def _receive(self, workspace: Workspace, scene: Scene, options: dict[str, Any]) -> Workspace:
        """Take the points of a link or a file. The user's own stay as they are, beside them."""
        if scene.model() == workspace.own.model():
            return self._with_exercise(self.show(workspace, MINE), options)
        return self._with_exercise(self.show(replace(workspace, received=scene), RECEIVED), options)

    def arrive(self, workspace: Workspace) -> Workspace:
        return self.show(workspace, RECEIVED if self._in_hand(workspace)["received"] else MINE)

    def show(self, workspace: Workspace, source: str) -> Workspace:
        return self._with_exercise(super().show(workspace, source), self._in_hand(workspace))

    def open_link(self, workspace: Workspace, query: dict[str, str]) -> Workspace:
        options = self.spelled_options(query)
        if query.keys() & BRINGING_POINTS:
            workspace = self._receive(workspace, read_link(query), options)
        else:
            workspace = self._with_exercise(self.show(workspace, MINE), options)
        # A shared link states all its restrictions. A lesson's short one must not lift any.
        lifted = Scene.opening().values(*RESTRICTIONS) if "v" in query else {}
        given = {name: query[name] for name in PREFERENCES if name in query}
        scene = workspace.scene.set(**lifted | given, panel="none")
        if "answer" in scene.lock:  # older links only lock it, and the other pages would show it
            scene = scene.set(hide=(*scene.hide, "answer"))
        return replace(workspace, scene=scene)

    def open_file(self, workspace: Workspace, value: str) -> Workspace:
        scene = self.read_workspace(value).scene
        return self._receive(workspace, scene, scene.options.get(self.name, {"kind": OWN}))

    def open_example(self, workspace: Workspace, name: str) -> Workspace:
        options = answering.unanswered(workspace.scene).options[self.name]
        return self._receive(workspace, read_link({"example": name}), options)

    def link(self, workspace: Workspace) -> tuple[str, bool]:
        """The address bar gets copied too, so it holds no more than Share passes on."""
        scene = self.shared(workspace.scene)
        if not is_seeded(scene):
            return super().link(replace(workspace, scene=scene))
        always = {name: str(scene[name]) for name in ("kind", "problem")}
        names = ("personal", *RESTRICTIONS)
        return write_changes(scene, self.checked(Scene.opening()), names, **always), True

    def apply(self, workspace: Workspace, operation: str, arguments: dict[str, Any]) -> Workspace:
        if operation == "open_example":
            return self.open_example(workspace, **arguments)
        if operation in ("zoom", "fit") and is_seeded(workspace.scene):
            return workspace  # it would move the window of points that are not on the screen
        after = super().apply(workspace, operation, arguments)
        return self._with_exercise(after, after.scene.options[self.name])

    def history_name(self, workspace: Workspace) -> str:
        return self.name if is_seeded(workspace.scene) else workspace.source


PAGE = Exercises(
    "exercises",
    "Exercises",
    view,
    options=answering.OPTIONS,
    edits=answering.EDITS | {"print_kind": printing.print_kind},
    shown=answering.posed,
    shared=shared,
    exported_view=exported_view,
    downloads={
        "sheet": printing.sheet_file,
        "key": printing.key_file,
        "scene": _scene_file,
        **{name: partial(_fit_file, name) for name in ("csv", "script")},
    },
    can_balance=False,
)
