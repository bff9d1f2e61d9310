"""Takes out of a view all that would need Python to answer it."""

from typing import Any

from ..live import Element, el
from ..live.elements import classes_of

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


def with_stops(element: Any, name: str, stops: list[float]) -> Any:
    """Return the element with this slider held to these values, whose views the page has."""
    if not isinstance(element, dict):
        return element
    if element.get("widget") == "slider" and element["spec"]["name"] == name:
        return element | {"widget": "stopping-slider", "spec": element["spec"] | {"stops": stops}}
    return element | {"children": [with_stops(child, name, stops) for child in element["children"]]}


def offline(element: Any) -> Any:
    """Return the element with only those controls that work in the browser alone, or None."""
    if not isinstance(element, dict):
        return element
    if _is_box(element):  # it can still show its value, beside a slider that works
        return el("span.steady", element["attributes"]["value"])
    classes = classes_of(element)
    if _asks_python(element) or (classes & WHOLE_CONTROLS and _has_part_that_asks(element)):
        return None
    if "player" in classes and any(map(_has_part_that_asks, _tracks(element))):
        return None
    if element.get("widget") == "plot":
        return element | {"spec": element["spec"] | STILL, "on": {}}
    if element.get("widget") == "slider":  # it may reach further than the view can follow
        spec = element["spec"]
        low, high = max(spec["range"][0], spec["local"][0]), min(spec["range"][1], spec["local"][1])
        return element | {
            "spec": spec | {"range": [min(low, spec["value"]), max(high, spec["value"])]}
        }
    children = (offline(child) for child in element["children"])
    return element | {"children": [child for child in children if child is not None]}
