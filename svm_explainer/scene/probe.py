"""A place on the plane that the student drags, to ask the classifier about it."""

import numpy as np

from .fields import Field, Numbers
from .scene import Scene
from .stroke import Stroke, draw

OPTIONS: dict[str, Field] = {"probe": Numbers(None, 2)}


def placed(scene: Scene, share: float, aside: float = 0.25) -> Scene:
    """Start the probe this share of the way from class −1 to class +1, and a little to one side."""
    if scene["probe"]:
        return scene
    X, y = scene.points.X, scene.points.y
    if len(set(y)) < 2:
        return scene.set(probe=tuple(np.reshape(scene.window, (2, 2)).mean(axis=1)))
    start = X[y < 0].mean(axis=0)
    way = X[y > 0].mean(axis=0) - start
    angle = np.arctan2(way[1], way[0])
    sideways = aside * scene.fitted().span * np.array([-np.sin(angle), np.cos(angle)])
    return scene.set(probe=tuple(start + share * way + sideways))


def drag(scene: Scene, stroke: Stroke) -> Scene:
    """Move the probe, or else use the tool."""
    if stroke.grabbed(np.vstack([scene["probe"], scene.points.X])) == 0:
        return scene.set(probe=tuple(scene["probe"] + stroke.end - stroke.start))
    return draw(scene, stroke)
