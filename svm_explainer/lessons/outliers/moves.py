"""One more point of class +1, which the student sends far away along a line."""

import math
from dataclasses import dataclass

import numpy as np

from svm_engine import Vector
from svm_explainer.scene import Choice, Field, Number, Numbers, Scene, Stroke
from svm_explainer.scene.stroke import draw

FARTHEST = 60  # in spreads of the data
OUT_OF_VIEW_TRAVEL = 0.25  # spans of the window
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


def _in_view(scene: Scene, track: Track, reach: float) -> float:
    """Return the distance at this reach, or that at which the track leaves the window."""
    offset = track.place(reach) - track.centre
    edges = np.reshape(scene.window, (2, 2)) + 0.06 * scene.span * np.array([1, -1])
    with np.errstate(divide="ignore", invalid="ignore"):
        shares = np.nanmax((edges - track.centre[:, None]) / offset[:, None], axis=1, initial=0)
    return float(min(1.0, *shares[offset != 0], 1.0) * track.distance(reach))


def handle(scene: Scene) -> Vector:
    """Return where the outlier is drawn: at its place, or at the window's edge."""
    track = Track.of(scene)
    return track.centre + _in_view(scene, track, scene["reach"]) * track.direction


def pinned(scene: Scene) -> Scene:
    """Store the track's direction, so that it stays put when the points change."""
    if scene["heading"] or len(set(scene.points.y)) < 2:
        return scene
    x, y = Track.of(scene).direction
    return scene.set(heading=(math.atan2(y, x),))


def drag(scene: Scene, stroke: Stroke) -> Scene:
    """Move the outlier along its track, or else use the tool.

    Inside the window it follows the pointer. Beyond, the same movement takes it much further.
    """
    if not len(scene.points) or stroke.grabbed(handle(scene)) is None:
        return draw(scene, stroke)
    track = Track.of(scene)
    low, high = (_in_view(scene, track, reach) for reach in (-1, 1))
    gearing = OUT_OF_VIEW_TRAVEL * scene.span  # of the pointer, for one unit of reach

    def pointer_for(reach: float) -> float:
        visible = float(np.clip(track.distance(reach), low, high))
        return visible + gearing * (reach - track.reach(visible))

    wanted = pointer_for(scene["reach"]) + float((stroke.end - stroke.start) @ track.direction)
    visible = float(np.clip(wanted, low, high))
    return scene.set(
        reach=float(np.clip(track.reach(visible) + (wanted - visible) / gearing, -1, 1))
    )
