"""The panel with every tool for the points, and every setting of the model."""

from collections.abc import Iterable

from ..common import MAX_POINTS
from ..figures.optimum import C
from ..live import Element, edit, el, variable
from ..live.elements import REDO
from ..page import HOME, State
from ..scene import Scene
from ..scene.examples import EXAMPLES
from ..scene.points import LABELS
from ..scene.view import CLASS_TOOLS
from . import toolbar
from .controls import box, button, choice, control, group, panel_button, row, toggle
from .help import about_classes
from .slider import dial
from .table import swatch

OTHER_TOOLS = {
    "flip": ("Flip", "Click a point to change its class"),
    "erase": ("Erase", "Click a point, or sweep over many"),
    "pan": ("Pan", "Drag the view"),
}


def class_buttons(scene: Scene, numbers: Iterable[int]) -> Element:
    """The buttons that choose which of many classes a click adds."""
    buttons = [
        button(
            swatch(LABELS[number]),
            el("span.name", scene.points.names[number]),
            on=edit("set", tool=CLASS_TOOLS[number]),
            pressed=scene.tool == CLASS_TOOLS[number],
            title=f"Click on the plane to add a point of this class (key {number + 1})",
        )
        for number in numbers
    ]
    return el("div.group.classes", *buttons, role="group", aria_label="Class to add")


def _tool_groups(state: State) -> list[Element]:
    scene, classless = state.scene, state.page.ignores_classes(state.scene)
    others = (
        button(title, on=edit("set", tool=tool), pressed=scene.tool == tool, title=hint)
        for tool, (title, hint) in OTHER_TOOLS.items()
        if tool != "flip" or not classless
    )
    if classless:
        adding, hint = scene.tool not in ("erase", "pan"), "Click on the plane to add a point"
        add = button("Add", on=edit("set", tool=CLASS_TOOLS[0]), pressed=adding, title=hint)
        return [group("Tool", add, *others)]
    if not state.page.many_classes:
        return [group("Tool", *toolbar.class_tools(scene), *others)]
    return [class_buttons(scene, range(len(LABELS))), group("Tool", *others)]


def _drawing(state: State) -> list[Element]:
    scene = state.scene
    redo = button("Redo", on=REDO, disabled=variable("redo") < 1)
    editing = control(
        scene,
        "points",
        *_tool_groups(state),
        toggle(scene, "brush", "Brush", "Spray points of the chosen class"),
        toggle(scene, "snap", "Snap", "Put points on the grid"),
        group("History", toolbar.undo_button(), redo, button("Clear", on=edit("clear"))),
        panel_button(scene, "table", "Table"),
        button(
            "Standardise", on=edit("standardise"), title="Give each feature mean 0 and spread 1"
        ),
    )
    zoom = group(
        "Zoom",
        button("−", on=edit("zoom", factor=1 / 1.5), kind="icon", aria_label="Zoom out"),
        button("+", on=edit("zoom", factor=1.5), kind="icon", aria_label="Zoom in"),
        button("Fit", on=edit("fit"), title="Show all the points"),
    )
    hidden = edit("cycle", name="answer", values=["shown", "hidden"])
    hide = button("Hide the answer", on=hidden, pressed=scene.hides_answer, title="R")
    return [editing, row(control(scene, "zoom", zoom), control(scene, "answer", hide))]


def _generator(scene: Scene) -> Element | None:
    """Size, noise and seed make new points, so they are offered only for a generated example."""
    if scene.points.origin != "example" or EXAMPLES[scene.example].shape is None:
        return None
    seed = el("label.field", el("span.label", "seed"), box("seed", scene.seed, "Seed", 6))
    return control(
        scene,
        "example",
        dial(scene, "n", "points", 2, MAX_POINTS, log=True, whole=True),
        dial(scene, "noise", "noise", 0, 1),
        row(seed, button("Another sample", on=edit("set", seed=(scene.seed + 1) % 10**6))),
        kind="stack",
    )


def _values_of_c(scene: Scene) -> Element:
    return control(
        scene,
        "c",
        el("label.field", "C = c/n =", box("C", C / max(len(scene.points), 1), "Value of C = c/n")),
        choice(scene, "hold", "When a point is added, keep", {"c": "c", "ceiling": "C"}),
    )


def tools_panel(state: State) -> list[Element | None]:
    scene, fixed = state.scene, state.page.fixed(state.scene)
    in_bar = state.page.name == HOME  # the Playground has the model's main controls in its bar
    settings = [
        None if in_bar else toolbar.example_picker(scene),
        _generator(scene),
        None
        if in_bar or state.page.ignores_classes(scene)
        else toolbar.formulation_picker(scene, fixed),
        toolbar.balance_switch(scene) if state.page.many_classes else None,
        None if in_bar or "kernel" in fixed else toolbar.kernel_picker(scene),
        _values_of_c(scene) if in_bar and not scene.hard else None,
    ]
    return [*_drawing(state), *settings, *about_classes(state)]
