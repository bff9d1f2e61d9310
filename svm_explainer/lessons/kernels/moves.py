"""What the student changes in the Kernels lesson, and the scenes that show it."""

from dataclasses import replace

import numpy as np

from svm_explainer.figures import space
from svm_explainer.scene import Choice, Field, Flag, Number, Scene, probe

from . import mathematics

OPTIONS: dict[str, Field] = (
    space.OPTIONS
    | probe.OPTIONS
    | {
        "lift": Choice(tuple(mathematics.LIFTS)),
        "height": Number(1.0, 0, 1),
        "rotation": Number(0.0, 0, 360),
        "sigmoid": Flag(True),
    }
)


def rotated(scene: Scene) -> Scene:
    """Turn the points about the origin, in a window that holds every turn of them."""
    if not len(scene.points):
        return scene
    turned = replace(scene.points, X=mathematics.rotated(scene.points.X, scene["rotation"]))
    radius = 1.15 * float(np.hypot(*scene.points.X.T).max()) or 1.0
    return replace(scene, points=turned, window=(-radius, radius, -radius, radius))
