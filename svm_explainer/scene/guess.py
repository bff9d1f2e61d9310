"""A separator that the student turns, shifts and widens by its handles."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from svm_engine import Vector

from . import Field, Numbers, Scene, Stroke
from .stroke import draw

OPTIONS: dict[str, Field] = {"guess": Numbers(None, 4)}  # pivot, angle of w, half width
HANDLES = ("turn", "widen", "shift")
OPENING_ERROR = 0.4  # radians; the first guess leaves something to improve
LEAST_WIDTH = 1e-15  # ‖w‖ is 1/width, which must stay finite
VANISHED_W = 1e-6  # of its length before; w = 0 has no direction and no margin to hold on to


@dataclass(frozen=True)
class Guess:
    pivot: Vector
    angle: float
    width: float  # from the boundary to either edge of the margin: 1/‖w‖

    @classmethod
    def of(cls, scene: Scene) -> "Guess":
        x1, x2, angle, width = scene["guess"] or _opening(scene)
        return cls(np.array([x1, x2]) * scene.bias, angle, max(width, LEAST_WIDTH))

    @property
    def normal(self) -> Vector:
        return np.array([math.cos(self.angle), math.sin(self.angle)])

    @property
    def w(self) -> Vector:
        return self.normal / self.width

    @property
    def b(self) -> float:
        return -float(self.w @ self.pivot)

    def worst_margin(self, scene: Scene) -> float:
        """Return the distance to the nearest point, negative if some point is on the wrong side."""
        points = scene.points
        return float(min(points.y * ((points.X - self.pivot) @ self.normal), default=math.inf))

    def separates(self, scene: Scene) -> bool:
        return 0 < self.worst_margin(scene) < math.inf

    def handles(self, scene: Scene) -> dict[str, Vector]:
        """Return the places that turn, widen and (with a bias) shift the separator."""
        along = 0.36 * scene.span * np.array([-self.normal[1], self.normal[0]])
        places = {
            "turn": self.pivot + along,
            "widen": self.pivot + self.width * self.normal - 0.8 * along,
        }
        return places | {"shift": self.pivot} if scene.bias else places

    def with_weights(self, w: Vector, b: float) -> "Guess":
        length = float(np.hypot(*w))
        if length * self.width < VANISHED_W:
            return self
        pivot = self.pivot - (w @ self.pivot + b) * w / length**2
        return Guess(pivot, math.atan2(w[1], w[0]), 1 / length)

    def stored(self, scene: Scene) -> Scene:
        return scene.set(guess=(*self.pivot, self.angle, self.width))


def _opening(scene: Scene) -> tuple[float, ...]:
    """A first guess that depends on the points alone, and not on how far one has zoomed in."""
    X, y = scene.points.X, scene.points.y
    whole = scene.fitted()
    centre, apart = np.reshape(whole.window, (2, 2)).mean(axis=1), np.ones(2)
    if len(set(y)) == 2:
        positive, negative = X[y > 0].mean(axis=0), X[y < 0].mean(axis=0)
        centre, apart = (positive + negative) / 2, positive - negative
    return (*centre, math.atan2(apart[1], apart[0]) + OPENING_ERROR, whole.span / 12)


def pinned(scene: Scene) -> Scene:
    """Store the opening guess, so that it stays where it is when the points change."""
    return scene if scene["guess"] else scene.set(guess=tuple(map(float, _opening(scene))))


def by_handle(scene: Scene, stroke: Stroke, wanted: Sequence[str] = HANDLES) -> Scene | None:
    """Return the scene with the separator moved, or None if the stroke missed its handles."""
    guess, shift = Guess.of(scene), stroke.end - stroke.start
    handles = {name: place for name, place in guess.handles(scene).items() if name in wanted}
    nearest = stroke.grabbed(np.vstack([*handles.values(), scene.points.X]))
    if nearest is None or nearest >= len(handles):  # a point that is nearer wins
        return None
    match [*handles][nearest]:
        case "turn":
            x1, x2 = handles["turn"] + shift - guess.pivot
            guess = replace(guess, angle=math.atan2(-x1, x2))
        case "widen":
            width = guess.width + float(shift @ guess.normal)
            guess = replace(guess, width=max(width, scene.span / 300))
        case "shift":
            guess = replace(guess, pivot=guess.pivot + shift)
    return guess.stored(scene)


def drag(scene: Scene, stroke: Stroke, wanted: Sequence[str] = HANDLES) -> Scene:
    """Move one of the `wanted` handles, or else use the tool."""
    return by_handle(scene, stroke, wanted) or draw(scene, stroke)
