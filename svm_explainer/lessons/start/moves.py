"""Dragging the tip of the arrow w."""

import math
from dataclasses import replace

import numpy as np

from svm_engine import Vector
from svm_explainer.scene import Scene, Stroke
from svm_explainer.scene.guess import Guess
from svm_explainer.scene.stroke import draw

TIP_SNAP = 7  # pixels within which the tip jumps to the widest margin, which no hand hits exactly
USUAL_SPAN = 7  # in a window of about this size, w is drawn at its true length


def arrow_scale(scene: Scene) -> float:
    """Return the power of ten that keeps the arrow visible: w shrinks as the data grow."""
    return float(10 ** round(2 * math.log10(scene.fitted().span / USUAL_SPAN)))


def tip(scene: Scene) -> Vector:
    guess = Guess.of(scene)
    return guess.pivot + arrow_scale(scene) * guess.w


def _dragged_arrow(scene: Scene, stroke: Stroke) -> Vector | None:
    if stroke.grabbed(np.vstack([tip(scene), scene.points.X])) != 0:
        return None
    return tip(scene) + stroke.end - stroke.start - Guess.of(scene).pivot


def turn_w(scene: Scene, stroke: Stroke) -> Scene:
    """Put the tip anywhere. The boundary turns about the arrow's foot."""
    if (arrow := _dragged_arrow(scene, stroke)) is None:
        return draw(scene, stroke)
    length = max(float(np.hypot(*arrow)), scene.span / 50)
    angle = math.atan2(arrow[1], arrow[0])
    return replace(Guess.of(scene), angle=angle, width=arrow_scale(scene) / length).stored(scene)


def stretch_w(scene: Scene, stroke: Stroke) -> Scene:
    """Change only the length of w, so that the boundary stays where it is."""
    if (arrow := _dragged_arrow(scene, stroke)) is None:
        return draw(scene, stroke)
    guess, scale = Guess.of(scene), arrow_scale(scene)
    length = max(float(arrow @ guess.normal), scene.span / 50)
    touching = guess.worst_margin(scene)
    if touching > 0 and abs(length - scale / touching) < TIP_SNAP * stroke.pixel[0]:
        length = scale / touching
    return replace(guess, width=scale / length).stored(scene)
