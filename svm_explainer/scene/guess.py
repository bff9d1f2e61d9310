"""A separator that the student turns, shifts and widens by its handles."""

import math
from dataclasses import dataclass, replace

import numpy as np

from svm_engine import Matrix, Vector

from . import Field, Numbers, Scene, SceneError, Stroke
from .stroke import draw

OPTIONS: dict[str, Field] = {"guess": Numbers(None, 4)}  # pivot, angle of w, half width
OPENING_ERROR = 0.4  # radians; the first guess leaves something to improve


@dataclass(frozen=True)
class Guess:
    pivot: Vector
    angle: float
    width: float  # from the boundary to either side of the band: 1/‖w‖

    @classmethod
    def of(cls, scene: Scene) -> "Guess":
        x1, x2, angle, width = scene["guess"] or _opening(scene)
        return cls(np.array([x1, x2]) * scene.bias, angle, max(width, 1e-9 * scene.span))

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

    def handles(self, scene: Scene) -> Matrix:
        """Return the places that turn, widen and (with a bias) shift the separator."""
        along = 0.33 * scene.span * np.array([-self.normal[1], self.normal[0]])
        offsets = np.array([along, self.width * self.normal - 0.45 * along, [0, 0]])
        return self.pivot + offsets[: 2 + scene.bias]

    def with_weights(self, w: Vector, b: float) -> "Guess":
        length = float(np.hypot(*w))
        if length * self.width < 1e-6:  # w = 0 has no direction and no band to hold on to
            return self
        pivot = self.pivot - (w @ self.pivot + b) * w / length**2
        return Guess(pivot, math.atan2(w[1], w[0]), 1 / length)

    def stored(self, scene: Scene) -> Scene:
        return scene.set(guess=(*self.pivot, self.angle, self.width))


def _opening(scene: Scene) -> tuple[float, ...]:
    X, y = scene.points.X, scene.points.y
    centre, apart = np.reshape(scene.window, (2, 2)).mean(axis=1), np.ones(2)
    if len(set(y)) == 2:
        positive, negative = X[y > 0].mean(axis=0), X[y < 0].mean(axis=0)
        centre, apart = (positive + negative) / 2, positive - negative
    return (*centre, math.atan2(apart[1], apart[0]) + OPENING_ERROR, scene.span / 10)


def by_handle(scene: Scene, stroke: Stroke) -> Scene | None:
    """Return the scene with the separator moved, or None if the stroke missed its handles."""
    guess = Guess.of(scene)
    handles, shift = guess.handles(scene), stroke.end - stroke.start
    handle = stroke.grabbed(np.vstack([handles, scene.points.X]))
    if handle is None or handle >= len(handles):  # a point that is nearer wins
        return None
    if handle == 0:
        x1, x2 = guess.handles(scene)[0] + shift - guess.pivot
        guess = replace(guess, angle=math.atan2(-x1, x2))
    elif handle == 1:
        guess = replace(
            guess, width=max(guess.width + float(shift @ guess.normal), scene.span / 300)
        )
    else:
        guess = replace(guess, pivot=guess.pivot + shift)
    return guess.stored(scene)


def drag(scene: Scene, stroke: Stroke) -> Scene:
    """Move a handle, or else use the tool, with the separator pinned where it is."""
    return by_handle(scene, stroke) or draw(Guess.of(scene).stored(scene), stroke)


def drag_weights(scene: Scene, stroke: Stroke) -> Scene:
    """Put w where the pointer is in the weight plane, and keep b."""
    guess = Guess.of(scene)
    return guess.with_weights(stroke.end, guess.b).stored(scene)


def rescale(scene: Scene, factor: float) -> Scene:
    guess = Guess.of(scene)
    return replace(guess, width=guess.width / factor).stored(scene)


def widen_until_touching(scene: Scene) -> Scene:
    guess = Guess.of(scene)
    if not guess.separates(scene):
        raise SceneError("First turn and shift the line until it separates the classes.")
    return replace(guess, width=guess.worst_margin(scene)).stored(scene)


def move_everything(scene: Scene, by: float) -> Scene:
    """Slide the points and the separator sideways together."""
    guess, shift = Guess.of(scene), round(by * scene.span, 2 - int(math.log10(scene.span)))
    moved = scene.with_points(scene.points.edited(scene.points.rows + np.array([shift, 0, 0])))
    return replace(guess, pivot=guess.pivot + np.array([shift, 0])).stored(moved)


def with_mirrored_in_view(scene: Scene) -> Scene:
    """Widen the window to the y·x, whose hull decides the margin when there is no bias."""
    X, y = scene.points.X, scene.points.y
    both = replace(scene.points, X=np.vstack([X, y[:, None] * X]), y=np.tile(y, 2))
    return scene.set(window=both.window(with_origin=True))
