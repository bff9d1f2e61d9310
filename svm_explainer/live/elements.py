"""What a view is made of: elements, and the actions that their events set off.

Children that are not elements are always set as text, so nothing that a user wrote becomes markup.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from .expression import Condition, Sendable, Text, Value

Element = dict[str, Any]
Action = dict[str, Any]
Child = Element | Text | None  # what an element may hold


def el(
    tag: str, *children: Child, on: dict[str, Any] | None = None, **attributes: Sendable
) -> Element:
    """Return an element, as in el("div.row.wide", ..., aria_label="…", on={"click": action}).

    Children that are None are left out. Attributes and text may be live. Events are click, change,
    keydown (a `keys` action), and hover and focuswithin (`remember` actions, taken back when the
    pointer or the focus leaves). Among its siblings an element is known by its `data_key`.
    """
    tag, *classes = tag.split(".")
    named = {key.replace("_", "-"): value for key, value in attributes.items() if value is not None}
    if classes:
        named["class"] = " ".join(classes)
    shown = [child for child in children if child is not None]
    return {"tag": tag, "attributes": named, "children": shown, "on": on or {}}


def descendants(element: Element) -> Iterator[Element]:
    """Yield an element and all that are inside it, in the page's order."""
    yield element
    for child in element["children"]:
        if isinstance(child, dict):
            yield from descendants(child)


def classes_of(element: Element) -> set[str]:
    return set(element["attributes"].get("class", "").split())


def keep(key: str, placeholder: Element) -> Element:
    """Leave the element with this `data_key` as it is, while its next content is being computed."""
    return placeholder | {"keep": True, "attributes": placeholder["attributes"] | {"data-key": key}}


def without_kept(element: Element) -> Element:
    """Undo every `keep`, for when the next content will never come."""
    children = [
        without_kept(child) if isinstance(child, dict) else child for child in element["children"]
    ]
    return element | {"keep": False, "children": children}


def timer(name: str, seconds: float) -> Element:
    """Run the variable of this name from 0 to 1, once, when this element appears."""
    return el("span", data_key=name, hidden=True) | {
        "widget": "timer",
        "spec": {"name": name, "seconds": seconds},
    }


def latch(name: str, when: Condition, lasting: bool = False) -> Element:
    """Set a variable to 1 as soon as a condition holds. A lasting one is kept between visits."""
    spec = {"name": name, "when": when, "lasting": lasting}
    return el("span", data_key=f"latch {name}", hidden=True) | {"widget": "latch", "spec": spec}


def markup(
    tag: str, html: str, slots: Mapping[str, Sendable] | None = None, **more: Sendable
) -> Element:
    """Show HTML of our own, never a user's text. Each `data-slot` in it gets a value as text."""
    return el(tag, on=None, **more) | {
        "widget": "markup",
        "spec": {"html": html, "slots": slots or {}},
    }


def go(page: str, address: str, first_edit: Action | None = None) -> Action:
    """Go to another page, perhaps with an edit to apply there."""
    return {"do": "go", "page": page, "address": address, "edit": first_edit and first_edit["edit"]}


def edit(operation: str, /, **arguments: Sendable) -> Action:
    """Send an edit to Python. A change event adds its control's `value` to the arguments."""
    return {"do": "edit", "edit": {"operation": operation, **arguments}}


def attach(action: Action, most_bytes: int) -> Action:
    """Keep a file in the tab, and send an edit with its key as `file`, its `name` and its `size`.

    It is the file chosen in this input or, with "from", the text in that box. One that is larger
    than `most_bytes` is not kept, so the edit must refuse it.
    """
    return {"do": "attach", "edit": action["edit"], "mostBytes": most_bytes}


def renumbering(action: Action) -> Action:
    """Mark an edit after which the numbers in the view mean other things, such as a deletion.

    A double click sends it once. Until it is answered, the variable "renumbering" is 1.
    """
    return action | {"renumbers": True}


def remember(name: str, value: Sendable) -> Action:
    """Set a variable in the browser: with None, to a menu's choice or to how far a box scrolled."""
    return {"do": "remember", "name": name, "value": value}


def slide(name: str, *, by: float | None = None, to: Value | None = None) -> Action:
    """Move a slider: by so many steps, or to a value."""
    return {"do": "slide", "name": name, "by": by, "to": to}


def play(name: str) -> Action:
    """Start or pause a slider's sweep."""
    return {"do": "play", "name": name}


def download(name: str) -> Action:
    """Save one of the files that the page offers."""
    return {"do": "download", "name": name}


def keys(bindings: dict[str, Action]) -> Action:
    """Map keys, named as in "Delete", "z", "Control+z" or "Shift+ArrowUp", to actions."""
    return {"do": "keys", "bindings": bindings}


UNDO: Action = {"do": "undo"}
REDO: Action = {"do": "redo"}
