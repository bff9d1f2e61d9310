"""The cards that open over a page: the example's settings, the table, export and the keys."""

from ..common import MAX_POINTS
from ..live import Element, download, edit, el
from ..page import State
from .controls import box, button, control, row
from .sharing import share_card
from .slider import dial
from .table import point_editor

SHORTCUTS = {
    "PageDown, PageUp": "next or previous step of a lesson",
    "← →  or  [ ]": "lower or raise c",
    "Space": "play or pause",
    "X": "switch class",
    "Ctrl+Z, Ctrl+Y": "undo, redo",
    "R": "hide or reveal the answer",
    "P, Esc": "start or leave present mode",
    "+ − 0": "zoom in, zoom out, fit",
    "Click or tap": "add a point; drag one to move it",
    "Shift+click": "add a point of the other class",
    "Right-click": "erase",
    "Ctrl+wheel": "zoom at the pointer",
}
ON_THE_PLANE = {
    "Arrows": "move the cursor or the selected point",
    "Enter": "add a point at the cursor",
    "N, Shift+N": "select the next or previous point",
    "F, Delete": "flip or delete the selected point",
    "Tab": "go on to a lesson's diamonds or stems; arrows and N work there too",
}


def _example(state: State) -> list[Element]:
    scene = state.scene
    return [
        control(
            scene,
            "example",
            dial(scene, "n", "points", 2, MAX_POINTS, log=True, whole=True),
            dial(scene, "noise", "noise", 0, 1),
            row(
                el("label.field", el("span.label", "seed"), box("seed", scene.seed, "Seed", 6)),
                button("Next sample", on=edit("set", seed=(scene.seed + 1) % 10**6)),
            ),
            kind="stack",
        )
    ]


def _table(state: State) -> list[Element]:
    add = button("Add a point", on=edit("add"))
    return [control(state.scene, "points", point_editor(state.scene), row(add), kind="stack")]


def _export(state: State) -> list[Element]:
    def picture(format: str) -> Element:
        return button(format.upper(), on={"do": "picture", "plot": "plane", "format": format})

    opener = el("input", type="file", accept=".json", on={"change": edit("open_file")})
    answers = {
        "One page with a working c slider, offline": [button("HTML", on=download("html"))],
        "The points with their multipliers": [button("CSV", on=download("csv"))],
        "A script that reproduces the fit": [button("Python", on=download("script"))],
    }
    offers = {
        "The figure, for slides and papers": [picture("svg"), picture("png")],
        **(answers if state.scene.gives_answers else {}),
        "The scene, to open another day": [
            button("Save", on=download("scene")),
            el("label.button", "Open…", opener),
        ],
    }
    return [el("div.offer", el("span", what), row(*buttons)) for what, buttons in offers.items()]


def _keys(state: State) -> list[Element]:
    def listing(meanings: dict[str, str]) -> Element:
        return el("dl", *(el(t, x) for k, v in meanings.items() for t, x in (("dt", k), ("dd", v))))

    return [listing(SHORTCUTS), el("h3", "With the plane in focus"), listing(ON_THE_PLANE)]


PANELS = {
    "example": ("The example", _example),
    "table": ("The points", _table),
    "share": ("Share this scene", share_card),
    "export": ("Export", _export),
    "keys": ("Keys and gestures", _keys),
}


def open_panel(state: State) -> Element | None:
    name = state.scene.panel
    if name not in PANELS:
        return None
    title, content = PANELS[name]
    close = button("×", on=edit("set", panel="none"), kind="quiet", aria_label="Close")
    heading = el("header", el("h2", title), close)
    return el(f"section.panel.{name}-panel", heading, *content(state), aria_label=title)
