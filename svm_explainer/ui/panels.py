"""The panels that open over a page: the tools, the table, sharing, export and help."""

from collections.abc import Callable, Sequence

from ..live import Element, download, edit, el
from ..page import State
from .controls import button, control, row
from .help import about_classes, help_panel
from .picture import picture_form
from .sharing import share_panel
from .table import point_editor
from .tools import tools_panel


def _table(state: State) -> list[Element]:
    add = button("Add a point", on=edit("add"))
    classless = state.page.ignores_classes(state.scene)
    editor = point_editor(state.workspace.scene, state.page.many_classes, classless)
    return [control(state.scene, "points", editor, row(add), kind="stack"), *about_classes(state)]


def _export(state: State) -> list[Element]:
    if not state.page.offers_files:
        return []
    opener = el("input", type="file", accept=".json", on={"change": edit("open_file")})
    answers = {
        "This view as one page that works offline": [button("HTML", on=download("html"))],
        "The points with their multipliers": [button("CSV", on=download("csv"))],
        "A script that reproduces the fit": [button("Python", on=download("script"))],
    }
    offers = {
        **(answers if state.scene.gives_answers else {}),
        "The scene, to open another day": [
            button("Save", on=download("scene")),
            el("label.button", "Open…", opener),
        ],
    }
    return [el("div.offer", el("span", what), row(*buttons)) for what, buttons in offers.items()]


PANELS: dict[str, tuple[str, Callable[[State], Sequence[Element | None]]]] = {
    "tools": ("Points and settings", tools_panel),
    "table": ("The points", _table),
    "share": ("Share this view", share_panel),
    "export": ("Export", _export),
    "help": ("Reading the picture", help_panel),
}


def open_panel(state: State, view: Element) -> Element | None:
    name = state.scene.panel
    if name not in PANELS:
        return None
    title, content = PANELS[name]
    close = button("×", on=edit("set", panel="none"), kind="quiet", aria_label="Close")
    heading = el("header", el("h2", title), close)
    picture = picture_form(state, view) if name == "export" else None
    return el(f"section.panel.{name}-panel", heading, picture, *content(state), aria_label=title)
