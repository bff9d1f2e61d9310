"""The edits that every page understands. Each takes a scene and returns the next."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ..common.scaling import standardised
from .examples import EXAMPLES
from .fields import Integer, Number, SceneError
from .link import GENERATOR, with_upper_bound
from .points import LABELS, Points
from .scene import SETTINGS, Scene
from .stroke import chosen_label, draw, grid_spacing, placed
from .view import CONTROLS

Edit = Callable[..., Scene]
LOCKED = {name: name for name in CONTROLS} | {"c": "value of c", "formulation": "kind of margin"}


def set_values(scene: Scene, **changes: Any) -> Scene:
    """Change settings. Those of the example bring new points with them."""
    changed = scene.set(**changes)
    if changed.bias != scene.bias and not changed.bias:
        left, right, bottom, top = scene.window
        if not (left < 0 < right and bottom < 0 < top):
            changed = changed.fitted()  # without a bias the origin is part of the story
    if "example" in changes:
        settings = _settings_to_undo(scene) | EXAMPLES[changed.example].settings
        return changed.set(**settings | changes).with_example()
    if changes.keys() & GENERATOR:
        if scene.points.origin != "example":
            raise SceneError("Size, noise and seed belong to the examples. Choose one first.")
        return changed.with_example().set(window=scene.window)
    return changed


def _settings_to_undo(scene: Scene) -> dict[str, Any]:
    """Return the default for each setting that the scene's example brought along with it."""
    brought = EXAMPLES[scene.example].settings
    return {name: SETTINGS[name].default for name in brought if scene[name] == brought[name]}


def assign(scene: Scene, name: str, value: Any) -> Scene:
    """Take the value of a slider or a box."""
    if name == "C":
        return with_upper_bound(scene, value)
    return set_values(scene, **{name: value})


def formulate(scene: Scene, value: str) -> Scene:
    """Choose the margin and the bias together, as in "soft on"."""
    margin, _, bias = value.partition(" ")
    return set_values(scene, margin=margin, bias=bias)


def cycle(scene: Scene, name: str, values: list[Any]) -> Scene:
    """Give a setting the next of these values."""
    following = values.index(scene[name]) + 1 if scene[name] in values else 0
    return set_values(scene, **{name: values[following % len(values)]})


def zoom(scene: Scene, factor: float, about: list[float] | None = None) -> Scene:
    corners = np.reshape(scene.window, (2, 2))
    centre = np.reshape(about or corners.mean(axis=1), (2, 1))
    return scene.set(window=tuple((centre + (corners - centre) / factor).ravel()))


def clear(scene: Scene) -> Scene:
    return replace(scene.starting_over(Points.from_rows([])), window=scene.window)


def standardise(scene: Scene) -> Scene:
    points = scene.points
    if not len(points):
        return scene
    X, (across, up) = standardised(points.X, [name[:180] for name in points.axes])
    scaled = replace(points.edited(np.column_stack([X, points.rows[:, 2]])), axes=(across, up))
    return scene.starting_over(scaled)


def _row(scene: Scene, index: Any) -> int:
    return int(Integer(0, 0, len(scene.points) - 1).parse("The row", index))


def type_coordinate(scene: Scene, index: int, axis: int, value: str) -> Scene:
    index = _row(scene, index)
    place = scene.points.X[index].copy()
    place[axis] = Number(0.0).parse("A coordinate", value)
    moved = scene.with_points(scene.points.moved(index, place))
    left, right, bottom, top = scene.window
    return moved if left <= place[0] <= right and bottom <= place[1] <= top else moved.fitted()


def _cursor(scene: Scene) -> tuple[float, float]:
    left, right, bottom, top = scene.window
    return scene.cursor or ((left + right) / 2, (bottom + top) / 2)


def _with_cursor(scene: Scene, place: np.ndarray) -> Scene:
    """Put the keyboard's cursor somewhere, and pan just enough to keep it in sight."""
    low, high = np.reshape(scene.window, (2, 2)).T
    inset = 0.03 * (high - low)
    shift = place - np.clip(place, low + inset, high - inset)
    return scene.set(cursor=tuple(place), window=tuple(scene.window + np.repeat(shift, 2)))


def add(scene: Scene) -> Scene:
    """Add a point of the chosen class at the keyboard's cursor."""
    place = placed(scene, _cursor(scene))
    return scene.with_points(scene.points.added([*place, chosen_label(scene)]))


def flip(scene: Scene, index: int | None = None) -> Scene:
    return scene.with_points(scene.points.flipped(_chosen(scene, index)))


def set_class(scene: Scene, index: int, value: Any) -> Scene:
    number = Integer(0, 0, len(LABELS) - 1).parse("The class", value)
    return scene.with_points(scene.points.reclassed(_row(scene, index), number))


def delete(scene: Scene, index: int | None = None) -> Scene:
    return scene.with_points(scene.points.without(_chosen(scene, index)))


def _chosen(scene: Scene, index: int | None) -> int:
    if index is None and scene.selected is None:
        raise SceneError("Select a point first: N takes the next one.")
    return _row(scene, scene.selected if index is None else index)


def select(scene: Scene, by: int) -> Scene:
    if not len(scene.points):
        return scene
    first = 0 if by > 0 else -1
    index = (first if scene.selected is None else scene.selected + by) % len(scene.points)
    return _with_cursor(scene.set(selected=index), scene.points.X[index])


def nudge(scene: Scene, by: list[float]) -> Scene:
    """Move the keyboard's cursor, and the selected point with it."""
    step = grid_spacing(scene) * (1 if scene.snap else 0.25)
    place = placed(scene, np.add(_cursor(scene), np.multiply(by, step)))
    left, right, bottom, top = scene.window
    if "zoom" in scene.lock and not (left <= place[0] <= right and bottom <= place[1] <= top):
        raise SceneError("That is the edge of the view, and the link has locked the zoom.")
    if scene.selected is not None:
        scene = scene.with_points(scene.points.moved(_chosen(scene, None), place))
    return _with_cursor(scene, place)


def share_points(scene: Scene) -> Scene:
    return replace(scene, points=replace(scene.points, origin="drawn"))


def unlock(scene: Scene) -> Scene:
    """An address without a query lifts whatever an earlier link has hidden or locked."""
    return scene.set(hide=(), lock=(), present=False)


def check_locks(before: Scene, after: Scene) -> Scene:
    """Refuse an edit that changes what the link has locked. A locked window just stays put."""
    for control in before.lock:
        if control == "zoom":
            after = replace(after, window=before.window)
        elif control == "c" and len(after.points) != len(before.points):
            after = replace(after, c=before.c)
        elif before.values(*CONTROLS[control]) != after.values(*CONTROLS[control]):
            raise SceneError(f"The link that you opened has locked the {LOCKED[control]}.")
    return after


def named_edits(*edits: Edit) -> dict[str, Edit]:
    return {edit.__name__: edit for edit in edits}


EDITS: dict[str, Edit] = {
    "set": set_values,
    "fit": Scene.fitted,
    **named_edits(assign, formulate, cycle, zoom, clear, standardise, unlock, share_points),
    **named_edits(draw, type_coordinate, set_class, add, flip, delete, select, nudge),
}
