"""The edits that every page understands. Each takes a scene and returns the next."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ..common.scaling import standardised
from .document import from_document, read_file
from .examples import EXAMPLES
from .fields import Integer, Number, SceneError
from .link import GENERATOR
from .points import Points
from .scene import CONTROLS, Scene
from .stroke import chosen_label, draw, grid_spacing, placed

Edit = Callable[..., Scene]


def set_values(scene: Scene, **changes: Any) -> Scene:
    """Change settings. Those of the example bring new points with them."""
    changed = scene.set(**changes)
    if changes.keys() & {"margin", "bias", "example"} and "lent" not in changes:
        changed = changed.set(lent=())  # the user has made the formulation their own
    if changed.bias != scene.bias and not changed.bias:
        left, right, bottom, top = scene.window
        if not (left < 0 < right and bottom < 0 < top):
            changed = changed.fitted()  # without a bias the origin is part of the story
    if "example" in changes:
        changed = replace(changed, aside=None)
        return changed.set(**EXAMPLES[changed.example].settings | changes).with_example()
    if changes.keys() & GENERATOR:
        return changed.with_example().set(window=scene.window)
    return changed


def own_formulation(scene: Scene) -> Scene:
    """Take back the soft margin or the bias that a step of a lesson has lent to the scene."""
    without = {"margin": "hard", "bias": False}
    return set_values(scene, **{name: without[name] for name in scene.lent})


def assign(scene: Scene, name: str, value: Any) -> Scene:
    """Take the value of a slider or a box."""
    if name == "C":
        return scene.set(c=Number(1.0, 1e-9, 1e8).parse("C", value) * max(len(scene.points), 1))
    return set_values(scene, **{name: value})


def cycle(scene: Scene, name: str, values: list[Any]) -> Scene:
    """Give a setting the next of these values."""
    following = values.index(scene[name]) + 1 if scene[name] in values else 0
    return set_values(scene, **{name: values[following % len(values)]})


def zoom(scene: Scene, factor: float, about: list[float] | None = None) -> Scene:
    corners = np.reshape(scene.window, (2, 2))
    centre = np.reshape(about or corners.mean(axis=1), (2, 1))
    return scene.set(window=tuple((centre + (corners - centre) / factor).ravel()))


def clear(scene: Scene) -> Scene:
    return replace(scene.starting_over(Points.from_rows([])), window=scene.window, aside=None)


def standardise(scene: Scene) -> Scene:
    points = scene.points
    if not len(points):
        return scene
    X, (across, up) = standardised(points.X, [name[:180] for name in points.axes])
    scaled = replace(points.edited(np.column_stack([X, points.y])), axes=(across, up))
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


def add(scene: Scene) -> Scene:
    """Add a point of the chosen class at the keyboard's cursor."""
    place = placed(scene, _cursor(scene))
    return scene.with_points(scene.points.added([*place, chosen_label(scene)]))


def flip(scene: Scene, index: int | None = None) -> Scene:
    return scene.with_points(scene.points.flipped(_chosen(scene, index)))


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
    return scene.set(selected=index, cursor=tuple(scene.points.X[index]))


def nudge(scene: Scene, by: list[float]) -> Scene:
    """Move the keyboard's cursor, and the selected point with it."""
    step = grid_spacing(scene) * (1 if scene.snap else 0.25)
    place = placed(scene, np.add(_cursor(scene), np.multiply(by, step)))
    if scene.selected is not None:
        scene = scene.with_points(scene.points.moved(_chosen(scene, None), place))
    return scene.set(cursor=tuple(place))


def restore(scene: Scene, document: Any) -> Scene:
    """Undo or redo: bring back the points and the model, and leave the tools as they are."""
    earlier = from_document(document)
    if earlier.points != scene.points:
        scene = scene.set(window=earlier.window, selected=None)
    return replace(scene, **earlier.model())


def open_file(scene: Scene, value: str) -> Scene:
    return replace(read_file(value), page=scene.page)


def load_points(scene: Scene, document: Any) -> Scene:
    return replace(scene.starting_over(from_document(document).points), aside=None)


def share_points(scene: Scene) -> Scene:
    return replace(scene, points=replace(scene.points, origin="drawn"))


def borrow(scene: Scene, points: Points, **settings: Any) -> Scene:
    """Show other points for a while, with the user's own scene set aside."""
    borrowed = replace(scene.starting_over(points), c=scene.c, aside=scene.aside or scene)
    return borrowed.set(**settings).fitted()


def borrow_example(scene: Scene, name: str, **settings: Any) -> Scene:
    return borrow(scene, replace(EXAMPLES[name].points(40, 0.2, 6), origin="drawn"), **settings)


def give_back(scene: Scene) -> Scene:
    """Return to the user's own points."""
    own = scene.aside or scene
    return replace(scene.starting_over(own.points), **own.model(), window=own.window)


def unlock(scene: Scene) -> Scene:
    """An address without a query lifts whatever an earlier link has hidden or locked."""
    return scene.set(hide=(), lock=(), present=False)


def hold_locks(before: Scene, after: Scene) -> Scene:
    """Take back whatever an edit did to the settings that the link has locked."""
    locked = {name for control in before.lock for name in CONTROLS[control]}
    if any(before[name] != after[name] for name in locked & set(GENERATOR)):
        locked |= {"points", "window"}
    return replace(after, **{name: getattr(before, name) for name in locked}) if locked else after


def named_edits(*edits: Edit) -> dict[str, Edit]:
    return {edit.__name__: edit for edit in edits}


EDITS: dict[str, Edit] = {
    "set": set_values,
    "fit": Scene.fitted,
    **named_edits(assign, cycle, zoom, clear, standardise, restore, open_file, load_points),
    **named_edits(unlock, borrow_example),
    **named_edits(draw, type_coordinate, add, flip, delete, select, nudge, give_back, share_points),
}
