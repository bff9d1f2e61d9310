"""What students move in the Kernels lesson: the lift, the rotation and the probe."""

from dataclasses import replace

import numpy as np

from svm_explainer.scene import Choice, Field, Number, Numbers, Scene, Stroke
from svm_explainer.scene.edits import borrow_example
from svm_explainer.scene.stroke import draw

from . import mathematics as features

OPTIONS: dict[str, Field] = {
    "lift": Choice(tuple(features.LIFTS)),
    "height": Number(1.0, 0, 1),
    "rotation": Number(0.0, 0, 360),
    "probe": Numbers(None, 2),
}


def probe_place(scene: Scene) -> tuple[float, float]:
    left, right, bottom, top = scene.window
    return scene["probe"] or (0.3 * left + 0.7 * right, 0.25 * bottom + 0.75 * top)


def drag_probe(scene: Scene, stroke: Stroke) -> Scene:
    if stroke.grabbed(probe_place(scene)) is not None:
        return scene.set(probe=tuple(stroke.end))
    return draw(scene, stroke)


def lift_example(scene: Scene, name: str) -> Scene:
    lift = "radius" if name == "circles" else "product"
    return borrow_example(scene, name, lift=lift, height=0.0, c=100)


def rotated(scene: Scene) -> Scene:
    """Turn the points for the rotation experiment, in a window that holds every turn of them."""
    if not len(scene.points):
        return scene
    turned = replace(scene.points, X=features.rotated(scene.points.X, scene["rotation"]))
    radius = 1.1 * np.hypot(*scene.points.X.T).max() or 1.0
    return replace(scene, points=turned, window=(-radius, radius, -radius, radius))
