"""What a page declares, and how it takes a visitor, a link and an edit."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from svm_engine import Problem

from ..live import Action, Element
from ..scene import Field, Scene, SceneError, Workspace
from ..scene.document import read_file
from ..scene.edits import EDITS, Edit, check_locks
from ..scene.link import LINK_NAMES, read_link, write_link
from ..scene.scene import MODEL
from ..scene.view import CLASS_TOOLS
from ..scene.workspace import MINE, RECEIVED, differences
from .state import State


@dataclass(frozen=True)
class Download:
    filename: str
    content: bytes


@dataclass(frozen=True)
class Page:
    WORKSPACE_EDITS: ClassVar = ("show", "open_file", "restore")  # the others edit only the scene

    name: str  # its address
    title: str
    view: Callable[[State], Element]
    options: dict[str, Field] = field(default_factory=dict)  # its own settings; links hold them
    edits: dict[str, Edit] = field(default_factory=dict)  # beside the common ones
    # What is shown, and the problem that is solved for it. The picture, the words and the exports
    # all start from these two, and a link holds all that they are computed from.
    shown: Callable[[Scene], Scene] = lambda scene: scene
    problem: Callable[[Scene], Problem] = lambda scene: scene.problem
    fixed: Callable[[Scene], dict[str, Any]] = lambda scene: {}  # settings that `shown` overrides
    shared: Callable[[Scene], Scene] = lambda scene: scene  # less what Share must not pass on
    keys: Callable[[State], dict[str, Action]] = lambda state: {}  # they override the common ones
    exported_view: Callable[[State], Element] | None = None  # for HTML; else the plane and the α
    downloads: dict[str, Callable[[State], Download]] = field(default_factory=dict)
    # False if its words take one upper bound c/n for granted. The scene on the screen is then never
    # balanced, and the user's own stays as it is.
    can_balance: bool = True
    offers_files: bool = True  # False if Export must offer pictures only
    many_classes: bool = False  # whether it tells a third, fourth and fifth class from the second
    ignores_classes: Callable[[Scene], bool] = lambda scene: False  # as a regression does
    legend: str = ""  # if it does, this is how the help panel explains its picture

    @property
    def link_names(self) -> set[str]:
        return {"v", *LINK_NAMES, *self.options}

    def checked(self, scene: Scene) -> Scene:
        """Return the scene on this page, with its options checked and the missing ones added."""
        given = scene.options.get(self.name, {})
        options = {
            name: kind.parse(name, given[name]) if name in given else kind.default
            for name, kind in self.options.items()
        }
        return replace(
            scene,
            page=self.name,
            options=scene.options | {self.name: options},
            balance_classes=scene.balance_classes and self.can_balance,
        )

    def with_usable_tool(self, workspace: Workspace) -> Workspace:
        """A page with two classes must not add points of a third, which it would not show."""
        if self.many_classes or workspace.scene.tool not in CLASS_TOOLS[2:]:
            return workspace
        return replace(workspace, scene=workspace.scene.set(tool=CLASS_TOOLS[0]))

    def spelled_options(self, query: dict[str, str]) -> dict[str, Any]:
        return {name: query[name] for name in self.options if name in query}

    def arrive(self, workspace: Workspace) -> Workspace:
        """Take a visitor who comes from another page."""
        return self.show(workspace, MINE)

    def show(self, workspace: Workspace, source: str) -> Workspace:
        """Put the user's own points on the screen, or those that were received."""
        source = RECEIVED if source == RECEIVED and workspace.received else MINE
        scene = replace(workspace, source=source).origin
        try:
            scene = self.checked(scene)
        except SceneError:  # a scene file's options for another page are first read here
            scene = self.checked(replace(scene, options=scene.options | {self.name: {}}))
        return workspace.showing(scene, source)

    def open_link(self, workspace: Workspace, query: dict[str, str]) -> Workspace:
        options = {self.name: self.spelled_options(query)}
        return Workspace.of(self.checked(replace(read_link(query), options=options)))

    def link(self, workspace: Workspace) -> tuple[str, bool]:
        """Return the query that opens this view, and whether it holds the points."""
        return write_link(workspace.scene, self.options)

    def bookmark(self, workspace: Workspace) -> dict[str, Any]:
        """Return the edit that finds this place again, when Back or Forward leads to this page."""
        return {"operation": "show", "source": workspace.source}

    @staticmethod
    def read_workspace(file: str) -> Workspace:
        scene, own = read_file(file)
        return Workspace(scene, own, scene, RECEIVED) if own else Workspace.of(scene)

    def open_file(self, workspace: Workspace, value: str) -> Workspace:
        opened = self.read_workspace(value)
        return self.show(opened, opened.source)

    def restore(self, workspace: Workspace, document: Any) -> Workspace:
        """Undo or redo: bring back the points and the model, and leave the tools as they are."""
        earlier = Workspace.from_json(document)
        if workspace.source == MINE:  # the edit may have been made on another page
            now, then = workspace.own, earlier.own
        else:
            now, then = workspace.scene, earlier.scene
        changes = differences(now, then, MODEL)
        if "points" in changes:
            changes["window"] = then.window
        scene = self.checked(replace(workspace.scene, selected=None, **changes))
        if workspace.source == MINE:
            return replace(workspace, scene=scene, own=replace(now, **changes))
        return workspace.edited(scene)

    def edited(self, scene: Scene, operation: str, arguments: dict[str, Any]) -> Scene:
        """Return the scene after one of the common edits, or one of this page's own."""
        return check_locks(scene, self.checked((EDITS | self.edits)[operation](scene, **arguments)))

    def apply(self, workspace: Workspace, operation: str, arguments: dict[str, Any]) -> Workspace:
        if operation in self.WORKSPACE_EDITS:
            return getattr(self, operation)(workspace, **arguments)
        return workspace.edited(self.edited(workspace.scene, operation, arguments))

    def weight(self, workspace: Workspace, edit: dict[str, Any]) -> int:
        """Return how many points the page's other work is worth, for a server's choice of lane."""
        return 0

    def history_name(self, workspace: Workspace) -> str:
        """Name the list that Undo works on, so that it never changes points that are not shown."""
        return workspace.source
