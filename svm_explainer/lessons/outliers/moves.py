"""One more point of class +1, which the student sends far away along a line."""

import math
from dataclasses import dataclass

import numpy as np

from svm_engine import Vector
from svm_explainer.scene import Choice, Field, Number, Numbers, Scene, Stroke
from svm_explainer.scene.stroke import draw

FARTHEST = 60  # in spreads of the data
OPTIONS: dict[str, Field] = {
    "reach": Number(0.3, -1, 1),  # −1 and 1 are farthest, on the wrong side and on its own
    "heading": Numbers(None, 1),
    "rival": Choice(("square", "squared_hinge", "logistic")),
}


@dataclass(frozen=True)
class Track:
    """The line that the outlier runs on. Distances are from the data's mean."""

    centre: Vector
    direction: Vector  # towards class +1
    spread: float

    @classmethod
    def of(cls, scene: Scene) -> "Track":
        X, y = scene.points.X, scene.points.y
        pull = y @ (X - X.mean(axis=0)) if scene.bias else y @ X
        (angle,) = scene["heading"] or (math.atan2(pull[1], pull[0]),)
        spread = float(np.hypot(*X.std(axis=0))) or 1.0
        return cls(X.mean(axis=0), np.array([math.cos(angle), math.sin(angle)]), spread)

    def distance(self, reach: float) -> float:
        """Reach is linear near the data and logarithmic far from it."""
        return self.spread * math.sinh(reach * math.asinh(FARTHEST))

    def reach(self, distance: float) -> float:
        return math.asinh(distance / self.spread) / math.asinh(FARTHEST)

    def place(self, reach: float) -> Vector:
        return self.centre + self.distance(reach) * self.direction


def handle(scene: Scene) -> Vector:
    """Return where the outlier is drawn: at its place, or where its track leaves the window."""
    track = Track.of(scene)
    offset = track.place(scene["reach"]) - track.centre
    edges = np.reshape(scene.window, (2, 2)) + 0.04 * scene.span * np.array([1, -1])
    with np.errstate(divide="ignore", invalid="ignore"):
        shares = np.nanmax((edges - track.centre[:, None]) / offset[:, None], axis=1, initial=0)
    return track.centre + min(1.0, *shares[offset != 0], 1.0) * offset


def drag(scene: Scene, stroke: Stroke) -> Scene:
    if not len(scene.points) or stroke.grabbed(handle(scene)) is None:
        return draw(scene, stroke)
    if not stroke.moved:
        return scene
    track, own = Track.of(scene), Track.of(scene.set(heading=None))
    offset = stroke.end - track.centre
    side = math.copysign(1, offset @ own.direction)
    reach = np.clip(track.reach(side * float(np.hypot(*offset))), -1, 1)
    return scene.set(reach=reach, heading=(math.atan2(side * offset[1], side * offset[0]),))


def send(scene: Scene, value: str) -> Scene:
    """Put the outlier at a typed distance."""
    track = Track.of(scene)
    distance = Number(0.0, track.distance(-1), track.distance(1)).parse("The distance", value)
    return scene.set(reach=np.clip(track.reach(distance), -1, 1))
