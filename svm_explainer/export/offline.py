"""Takes out of a view all that would need Python to answer it."""

from typing import Any

from ..live import Element, el

ASKING_PYTHON = ("edit", "attach", "undo", "redo", "download", "go")
WHOLE_CONTROLS = {"dial", "group", "field"}  # of no use once a part of them is gone
STILL = dict.fromkeys(("stroke", "grips", "handles", "zoom"))


def _asks_python(element: Element) -> bool:
    if element.get("widget") == "slider":
        return not element["spec"]["local"]
    return any(action["do"] in ASKING_PYTHON for action in element["on"].values())


def _is_box(element: Element) -> bool:
    return element["tag"] == "input" and "value" in element["attributes"]


def _has_part_that_asks(element: Any) -> bool:
    if not isinstance(element, dict) or _is_box(element):
        return False
    return _asks_python(element) or any(map(_has_part_that_asks, element["children"]))


def _tracks(player: Element) -> list[Element]:
    return [part for part in player["children"] if part["attributes"].get("class") == "track"]


def offline(element: Any) -> Any:
    """Return the element with only those controls that work in the browser alone, or None."""
    if not isinstance(element, dict):
        return element
    if _is_box(element):  # it can still show its value, beside a slider that works
        return el("span.steady", element["attributes"]["value"])
    classes = set(element["attributes"].get("class", "").split())
    if _asks_python(element) or (classes & WHOLE_CONTROLS and _has_part_that_asks(element)):
        return None
    if "player" in classes and any(map(_has_part_that_asks, _tracks(element))):
        return None
    if element.get("widget") == "plot":
        return element | {"spec": element["spec"] | STILL, "on": {}}
    children = (offline(child) for child in element["children"])
    return element | {"children": [child for child in children if child is not None]}
