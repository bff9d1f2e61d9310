"""Buttons, switches and boxes. Each names the setting that it shows and changes."""

import re
from collections.abc import Mapping
from typing import Any

from ..live import Action, Child, Condition, Element, Sendable, Text, Value, choose, edit, el, text
from ..scene import Scene


def button(
    *content: Child,
    on: Action,
    pressed: Condition | None = None,
    kind: str = "",
    **attributes: Sendable,
) -> Element:
    """`kind` is a class of the style sheet: "primary", "quiet" or "icon"."""
    state = None if pressed is None else choose(pressed, "true", "false")
    tag = f"button.{kind}" if kind else "button"
    return el(tag, *content, type="button", aria_pressed=state, on={"click": on}, **attributes)


def group(label: str, *buttons: Element | None, labelled: bool = False) -> Element:
    """Buttons joined into one bar."""
    bar = el("div.group", *buttons, role="group", aria_label=label)
    return el("div.field", el("span.label", label), bar) if labelled else bar


def choice(
    scene: Scene, name: str, label: str, titles: Mapping[Any, Child], labelled: bool = True
) -> Element:
    buttons = (
        button(title, on=edit("set", **{name: value}), pressed=scene[name] == value)
        for value, title in titles.items()
    )
    return group(label, *buttons, labelled=labelled)


def toggle(scene: Scene, name: str, title: str, hint: str | None = None) -> Element:
    flip = edit("cycle", name=name, values=[False, True])
    return button(el("span.tick"), title, on=flip, pressed=scene[name], kind="switch", title=hint)


def box(
    name: str, value: Value | Text, label: str, digits: int = 4, **attributes: Sendable
) -> Element:
    """A box for a typed number (or, if `value` is a string, text). Python checks the entry."""
    shown = text(f"{{value:{digits}g}}", value=value)
    on = {"change": edit("assign", name=name)}
    return el("input.box", value=shown, aria_label=label, autocomplete="off", on=on, **attributes)


def panel_button(
    scene: Scene, panel: str, title: str, kind: str = "", **attributes: Sendable
) -> Element:
    opened = scene.panel == panel
    action = edit("set", panel="none" if opened else panel)
    return button(
        title, on=action, pressed=None, kind=kind, aria_expanded=str(opened).lower(), **attributes
    )


def control(scene: Scene, name: str, *children: Element | None, kind: str = "cluster") -> Element:
    """Controls that a link can hide or lock under this name."""
    hidden, locked = name in scene.hide, name in scene.lock
    return el(f"div.{kind}", *children, data_control=name, hidden=hidden, inert=locked)


def row(*children: Child) -> Element:
    return el("div.row", *children)


def tinted(role: str, *content: Child) -> Element:
    """Text in a colour of the figures."""
    return el("span", *content, style=f"color:var(--{role})")


def prose(source: str) -> list[Child]:
    """Our own text, in which **this** is bold and [this](primal) takes a colour of the figures."""
    pieces = re.split(r"\*\*(.+?)\*\*|\[([^\[\]]+)\]\((\w+)\)", source)
    parts: list[Child] = [pieces[0]]
    for bold, coloured, role, after in zip(*(pieces[k::4] for k in (1, 2, 3, 4)), strict=True):
        parts += [el("strong", bold) if bold else tinted(role, coloured), after]
    return parts
