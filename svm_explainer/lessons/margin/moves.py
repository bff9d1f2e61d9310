"""What the student moves in the Margin lesson, beside the handles of the line."""

from dataclasses import replace

import numpy as np

from svm_explainer.course.pieces import linear_optimum
from svm_explainer.scene import Field, Number, Scene, Stroke, guess
from svm_explainer.scene.guess import Guess

OPTIONS: dict[str, Field] = guess.OPTIONS | {
    "scale": Number(1.0, 1e-6, 1e6),  # of w and b together
    "slide": Number(0.0, -1, 1),  # of all the points, as a share of the window
}
AIMING = ("turn", "shift")  # the handles of a line whose margin widens by itself
SNAP = 8  # pixels within which w jumps to the optimum, which no hand hits exactly


def aim(scene: Scene, stroke: Stroke) -> Scene:
    return guess.drag(scene, stroke, AIMING)


def drag_weights(scene: Scene, stroke: Stroke) -> Scene:
    """Put w where the pointer is in the weight plane, and keep b."""
    mine, w, best = Guess.of(scene), stroke.end, linear_optimum(scene).w
    if best is not None and not scene.bias and np.hypot(*((w - best) / stroke.pixel)) < SNAP:
        w = best
    return mine.with_weights(w, mine.b).stored(scene)


def slid(scene: Scene) -> Scene:
    """Move all the points sideways, in a window that has room for the whole journey."""
    left, right, bottom, top = scene.window
    reach = 0.3 * (right - left)
    points = replace(scene.points, X=scene.points.X + np.array([scene["slide"] * reach, 0]))
    return replace(scene, points=points, window=(left - reach / 2, right + reach / 2, bottom, top))


def with_mirrored_in_view(scene: Scene) -> Scene:
    """Widen the window to the y·x, whose hull decides the margin when there is no bias."""
    if scene.bias or scene.window != scene.fitted().window:
        return scene
    X, y = scene.points.X, scene.points.y
    both = replace(scene.points, X=np.vstack([X, y[:, None] * X]), y=np.tile(y, 2))
    return scene.set(window=both.window(with_origin=True))
