"""The lesson's own edits and keys, and where its new point starts."""

from typing import Any

import numpy as np

from svm_explainer.live import Action, edit
from svm_explainer.scene import Scene
from svm_explainer.scene.edits import Edit
from svm_explainer.scene.view import CLASS_TOOLS


def probe_in_first_class(scene: Scene) -> Scene:
    """Start the new point beside the first class, on the side away from the others."""
    if scene["probe"]:
        return scene
    X, numbers = scene.points.X, scene.points.numbers
    low, high = np.reshape(scene.window, (2, 2)).T
    if len(scene.points.present) < 2:
        return scene.set(probe=tuple(low + 0.7 * (high - low)))
    middle = X[numbers == numbers.min()].mean(axis=0)
    place, inset = middle + 0.4 * (middle - X.mean(axis=0)), 0.1 * (high - low)
    return scene.set(probe=tuple(np.clip(place, low + inset, high - inset)))


def offered_classes(scene: Scene) -> list[int]:
    """Return the classes that have points or are chosen, and one more to start a new class with."""
    used = {0, 1, *scene.points.present}
    unused = [number for number in range(len(CLASS_TOOLS)) if number not in used]
    chosen = [number for number, tool in enumerate(CLASS_TOOLS) if tool == scene.tool]
    return sorted({*used, *chosen, *unused[:1]})


def class_keys(scene: Scene) -> dict[str, Action]:
    keys = {str(number + 1): edit("set", tool=tool) for number, tool in enumerate(CLASS_TOOLS)}
    offered = [CLASS_TOOLS[number] for number in offered_classes(scene)]
    return keys | {"x": edit("cycle", name="tool", values=offered)}


def with_flips_going_round(usual: Edit) -> Edit:
    """Where an edit would flip a point between two classes, give it the next class in use."""

    def edited(scene: Scene, **arguments: Any) -> Scene:
        points, after = scene.points, usual(scene, **arguments)
        if len(after.points) != len(points) or not (flipped := after.points.y != points.y).any():
            return after
        used = np.union1d(points.present, [0, 1])
        following = np.searchsorted(used, points.numbers[flipped], "right") % len(used)
        return after.with_points(points.reclassed(flipped, used[following]))

    return edited
