"""The controls above the figure: whose points, which model, and the buttons that open panels."""

from itertools import groupby

from svm_engine import KERNELS

from ..live import Element, edit, el, variable
from ..live.elements import UNDO
from ..page import State
from ..scene import Scene
from ..scene.examples import EXAMPLES
from ..scene.workspace import RECEIVED
from .controls import button, choice, control, group, panel_button, toggle
from .slider import dial
from .table import swatch

BALANCE = "Balance the classes"
FORMULATIONS = {
    "soft on": "Soft margin with bias (Rosenberg)",
    "hard off": "Hard margin, no bias (Hsu)",
    "hard on": "Hard margin with bias",
    "soft off": "Soft margin, no bias",
}


def source_picker(state: State, titles: dict[str, str]) -> Element | None:
    """The switch between the user's points, a step's own, and those of a link or file."""
    workspace = state.workspace
    titles = titles | ({RECEIVED: "Shared points"} if workspace.received else {})
    buttons = (
        button(title, on=edit("show", source=source), pressed=source == workspace.source)
        for source, title in titles.items()
    )
    return control(state.scene, "example", group("Points", *buttons)) if len(titles) > 1 else None


def example_picker(scene: Scene) -> Element:
    groups = (
        el("optgroup", *(el("option", e.title, value=key) for key, e in members), label=name)
        for name, members in groupby(EXAMPLES.items(), lambda item: item[1].group)
    )
    picker = el(
        "select",
        el("option", "Your points", value="", hidden=True),
        *groups,
        value=scene.example if scene.points.origin == "example" else "",
        aria_label="Example",
        on={"change": edit("assign", name="example")},
    )
    return control(scene, "example", picker)


def parameter_dial(scene: Scene, name: str) -> Element:
    if name == "degree":
        return dial(scene, "degree", "degree", 1, 8, whole=True)
    return dial(scene, "gamma", "γ", 0.01, 100, log=True)


def kernel_picker(scene: Scene, gamma: Element | None = None) -> Element:
    """`gamma` stands in for the usual dial of γ."""
    titles = {name: kind.title for name, kind in KERNELS.items()}
    dials = (
        gamma if gamma and name == "gamma" else parameter_dial(scene, name)
        for name in KERNELS[scene.kernel].parameters
    )
    return control(scene, "kernel", choice(scene, "kernel", "Kernel", titles), *dials)


def formulation_picker(scene: Scene, fixed: dict[str, object] | None = None) -> Element:
    """Choose the margin and the bias, but for what the page has `fixed`."""

    def allowed(key: str) -> bool:
        margin, bias = key.split()
        offered = {"margin": margin, "bias": bias == "on"}
        return all((fixed or {}).get(name, value) == value for name, value in offered.items())

    picker = el(
        "select",
        *(el("option", title, value=key) for key, title in FORMULATIONS.items() if allowed(key)),
        value=f"{scene.margin} {'on' if scene.bias else 'off'}",
        aria_label="Formulation",
        on={"change": edit("formulate")},
    )
    return control(scene, "formulation", picker)


def balance_switch(scene: Scene) -> Element | None:
    """A hard margin has no slack to weigh, so it gets none."""
    hint = "Weight the slack so that both classes count equally, however few points one has"
    switch = control(scene, "formulation", toggle(scene, "balance_classes", BALANCE, hint))
    return None if scene.hard else switch


def model_pickers(scene: Scene) -> list[Element]:
    return [example_picker(scene), formulation_picker(scene), kernel_picker(scene)]


def reveal_button(scene: Scene) -> Element | None:
    if not (scene.hides_answer and scene.gives_answers):
        return None
    return button("Reveal", on=edit("set", answer="shown"), kind="primary", title="R")


def tools_button(scene: Scene, title: str) -> Element:
    return panel_button(scene, "tools", title)


def menu(scene: Scene, brief: bool = False) -> Element:
    """A `brief` menu leaves Export to the Share panel, and help to the ? key."""
    explain = panel_button(scene, "help", "?", aria_label="Explain this picture", kind="icon")
    return control(
        scene,
        "menu",
        button("Present", on=edit("set", present=True, panel="none")),
        panel_button(scene, "share", "Share"),
        *([] if brief else [panel_button(scene, "export", "Export"), explain]),
    )


def undo_button() -> Element:
    return button("Undo", on=UNDO, disabled=variable("undo") < 1)


def class_tools(scene: Scene) -> list[Element]:
    """The buttons that choose which class a click adds."""
    negative, positive = scene.points.classes
    return [
        button(
            swatch(label),
            el("span.name", name),
            on=edit("set", tool=tool),
            pressed=scene.tool == tool,
            title="Click on the plane to add a point of this class",
        )
        for tool, label, name in (("positive", 1, positive), ("negative", -1, negative))
    ]
