"""Small pieces that steps of several lessons are made of."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from svm_engine import Solution, Status, solve

from ..figures.chart import CLEAR, Handles, Trace, diamonds, labels
from ..figures.fit import Fit
from ..figures.optimum import C, Optimum, optimum
from ..figures.plane import plane, point_tip, rings, separator, slacks
from ..live import Condition, Element, Text
from ..page import State, memo
from ..scene import Scene
from ..scene.examples import EXAMPLES
from ..scene.guess import Guess, pinned
from ..ui.narration import support_counts
from ..ui.slider import c_slider
from .step import Picture, Step, example

LINEAR = {"kernel": "linear"}
HARD_WITH_BIAS = {"margin": "hard", "bias": True}
HSU = {"margin": "hard", "bias": False}
ROSENBERG = {"margin": "soft", "bias": True}
NOT_EDITABLE: dict[str, Any] = {"stroke": None, "keyboard": None, "grips": None, "zoom": None}


def noisy_moons(**settings: Any) -> Callable[[], Scene]:
    """Points on which an SVM can underfit, since one class is rarer, and can also overfit."""
    moons = EXAMPLES["moons"].points(100, 0.45, 10)
    blue, orange = moons.X[moons.y > 0], moons.X[moons.y < 0][:32]
    return example(blue.tolist(), orange.tolist(), kernel="rbf", **settings)


def plain_plane(scene: Scene, fit: Fit | None, *layers: Any, **more: Any) -> Element:
    """The plane for steps that come before the multipliers: its tips name only the place."""
    more["tip"] = point_tip(scene, None)
    return plane(scene, fit, *layers, **more)


def probe_marks(scene: Scene, name: Text, label: str) -> tuple[list[Trace], Handles]:
    place = [[value] for value in scene["probe"]]
    marks = [diamonds(place), labels(place, [name], "primal", "middle right", 14)]
    return marks, Handles("drag_probe", place, [label])


def beside(name: str) -> str:
    """Keep a label clear of the marker that it stands to the right of."""
    return CLEAR + name


def c_control(scene: Scene, best: Optimum | None) -> Element | None:
    return None if scene.hard else c_slider(scene, best, editable=False)


def c_lowered(state: State) -> Condition:
    """Whether the gesture that is under way, or has just ended, has lowered c."""
    return np.less(C, state.before.c)


def c_raised(state: State) -> Condition:
    return np.greater(C, state.before.c)


def moved_point(state: State) -> int | None:
    """Return the point that the latest gesture has moved, if it moved just one."""
    before, after = state.before.points.X, state.scene.points.X
    if before.shape != after.shape:
        return None
    moved = np.flatnonzero((before != after).any(axis=1))
    return int(moved[0]) if len(moved) == 1 else None


def linear_optimum(scene: Scene) -> Solution:
    return memo(solve, scene.linear().problem)


def guess_near_optimum(turned: float = 0.0, share: float = 1.0) -> Callable[[Scene], Scene]:
    """Start the student's line at the optimum, but turned, and with a share of its margin."""

    def prepare(scene: Scene) -> Scene:
        best = None if scene["guess"] else linear_optimum(scene)
        if best is None or best.w is None or best.status != Status.OPTIMAL or not best.norm_w:
            return pinned(scene)
        exact = Guess.of(scene).with_weights(best.w, best.b)
        angle = math.atan2(best.w[1], best.w[0]) + turned
        return Guess(exact.pivot, angle, share * best.margin).stored(scene)

    return prepare


def recap(
    points: Callable[[], Scene], extra: Callable[[State, Fit], Sequence[Element]] | None = None
) -> Step:
    """The last step of a lesson: one optimum to play with, beside the closing question."""

    def view(state: State) -> Picture:
        scene, best = state.scene, optimum(state)
        fit = best.fit
        traces = [
            *separator(scene, fit),
            *rings(fit),
            *([] if fit.w is None else slacks(scene, fit)),
        ]
        return Picture(
            plain_plane(scene, fit, traces),
            support_counts(fit),
            charts=extra(state, fit) if extra else (),
            controls=[c_control(scene, best)],
        )

    return Step("recap", view, points)
