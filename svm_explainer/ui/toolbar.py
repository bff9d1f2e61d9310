"""The bars above the figure: the model's settings, and the tools for drawing."""

from itertools import groupby

from ..live import Element, edit, el, variable
from ..live.elements import REDO, UNDO
from ..scene import Scene
from ..scene.examples import EXAMPLES
from .controls import button, choice, control, group, panel_button, toggle
from .slider import dial
from .table import swatch


def example_picker(scene: Scene) -> Element:
    groups = (
        el("optgroup", *(el("option", e.title, value=key) for key, e in members), label=name)
        for name, members in groupby(EXAMPLES.items(), lambda item: item[1].group)
    )
    own = el("option", "Lesson's example" if scene.aside else "Your points", value="", hidden=True)
    picker = el(
        "select",
        own,
        *groups,
        value=scene.example if scene.points.origin == "example" else "",
        aria_label="Example",
        on={"change": edit("assign", name="example")},
    )
    generated = EXAMPLES[scene.example].shape is not None and scene.points.origin != "upload"
    settings = panel_button(scene, "example", "Size, noise…", disabled=not generated)
    back = button("Back to my points", on=edit("give_back"), kind="primary")
    return control(scene, "example", picker, back if scene.aside else settings)


def kernel_picker(scene: Scene) -> Element:
    titles = {"linear": "linear", "poly": "poly", "rbf": "RBF"}
    return control(
        scene,
        "kernel",
        choice(scene, "kernel", "Kernel", titles),
        dial(scene, "degree", "degree", 1, 8, whole=True) if scene.kernel == "poly" else None,
        dial(scene, "gamma", "γ", 0.01, 100, log=True) if scene.kernel != "linear" else None,
    )


def _bias(scene: Scene) -> Element:
    return toggle(scene, "bias", "bias", "Without a bias, f(x) = w·x")


def bias_picker(scene: Scene) -> Element:
    """For a lesson about c, which only the soft margin has."""
    return control(scene, "formulation", el("span.label", "Soft margin"), _bias(scene))


def margin_picker(scene: Scene) -> Element:
    margin = choice(scene, "margin", "Margin", {"soft": "soft", "hard": "hard"})
    return control(scene, "formulation", margin, _bias(scene))


def formulation_picker(scene: Scene) -> Element:
    """One switch between the problems of the two lecture notes."""
    notes = {
        "Hsu": ("hard", False, "Hard margin, no bias"),
        "Rosenberg": ("soft", True, "Soft margin, with a bias"),
    }
    buttons = (
        button(
            author,
            on=edit("set", margin=margin, bias=bias),
            pressed=(scene.margin, scene.bias) == (margin, bias),
            title=hint,
        )
        for author, (margin, bias, hint) in notes.items()
    )
    now = el("span.label", f"{scene.margin} margin, {'bias' if scene.bias else 'no bias'}")
    return control(scene, "formulation", group("Formulation", *buttons), now)


def answer_button(scene: Scene) -> Element:
    hidden = scene.answer == "hidden"
    action = edit("cycle", name="answer", values=["shown", "hidden"])
    title, kind = ("Reveal", "primary") if hidden else ("Hide answer", "")
    return control(scene, "answer", button(title, on=action, kind=kind))


def menu(scene: Scene) -> Element:
    return control(
        scene,
        "menu",
        panel_button(scene, "share", "Share"),
        panel_button(scene, "export", "Export"),
        button("Present", on=edit("set", present=True, panel="none")),
        panel_button(scene, "keys", "?", aria_label="Keys and gestures", kind="icon"),
    )


def history(*more: Element) -> Element:
    undo = button("Undo", on=UNDO, disabled=variable("undo") < 1)
    return group("History", undo, button("Redo", on=REDO, disabled=variable("redo") < 1), *more)


def drawing_tools(scene: Scene) -> list[Element]:
    negative, positive = scene.points.classes
    tools = {
        "positive": ((swatch(1), el("span.name", positive)), "Click to add, drag to move"),
        "negative": ((swatch(-1), el("span.name", negative)), "Click to add, drag to move"),
        "flip": (("Flip",), "Click a point to change its class"),
        "erase": (("Erase",), "Click a point, or sweep over many"),
        "pan": (("Pan",), "Drag the view"),
    }
    buttons = (
        button(*content, on=edit("set", tool=tool), pressed=scene.tool == tool, title=hint)
        for tool, (content, hint) in tools.items()
    )
    editing = control(
        scene,
        "points",
        group("Tool", *buttons),
        toggle(scene, "brush", "Brush", "Spray points of the chosen class"),
        toggle(scene, "snap", "Snap", "Put points on the grid"),
        history(button("Clear", on=edit("clear"))),
        panel_button(scene, "table", "Table"),
    )
    zoom = group(
        "Zoom",
        button("−", on=edit("zoom", factor=1 / 1.5), kind="icon", aria_label="Zoom out"),
        button("+", on=edit("zoom", factor=1.5), kind="icon", aria_label="Zoom in"),
        button("Fit", on=edit("fit"), title="Show all the points"),
    )
    return [editing, control(scene, "zoom", zoom)]
