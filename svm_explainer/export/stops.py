"""A slider that needs Python, kept in an exported page by drawing its view at several stops."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np

from ..live import Element
from ..live.elements import descendants
from ..live.wire import encode
from ..page import State
from ..scene import SceneError

INTERVALS = 24  # between the stops of a smooth slider
FEWEST_STOPS = 5  # with fewer, the slider is left out
STOPS_SECONDS = 10.0  # of processor time, after which no further stop is begun
STOPS_BYTES = 20_000_000  # the same for the size of the views


def _sliders(view: Element) -> list[dict[str, Any]]:
    sliders = (part for part in descendants(view) if part.get("widget") == "slider")
    return [slider["spec"] for slider in sliders if not slider["attributes"]["disabled"]]


def slider_needing_python(view: Element) -> dict[str, Any] | None:
    return next((spec for spec in _sliders(view) if not spec["local"]), None)


def _positions(slider: dict[str, Any]) -> list[float]:
    """Return the stops, the coarse ones first, so that any first few of them span the scale."""
    low, high = slider["range"]
    exact = (np.geomspace if slider["log"] else np.linspace)(low, high, INTERVALS + 1)
    tidy = [round(x) if slider["whole"] else float(f"{x:.3g}") for x in exact.tolist()]
    tidy[0], tidy[-1] = low, high
    strides = (INTERVALS, 12, 6, 3, 1)
    return list(dict.fromkeys(value for stride in strides for value in tidy[::stride]))


def views_at_stops(
    state: State, view: Element, slider: dict[str, Any], draw: Callable[[State], Element]
) -> dict[float, Element]:
    """Return the exact view at each stop and at the slider's own value, or none if too costly."""
    page, name = state.page, slider["name"]
    views, size, began = {slider["value"]: view}, 0, time.thread_time()
    for value in _positions(slider):
        if size > STOPS_BYTES or time.thread_time() - began > STOPS_SECONDS:
            break
        if value in views:
            continue
        try:
            moved = page.apply(state.workspace, "assign", {"name": name, "value": value})
            there = draw(State.of(page, moved, patience=state.patience, worker=state.worker))
        except SceneError:
            continue
        if any(spec["name"] == name for spec in _sliders(there)):  # or there is no way back
            views[value] = there
            size += len(encode(there))
    return dict(sorted(views.items())) if len(views) >= FEWEST_STOPS else {}
