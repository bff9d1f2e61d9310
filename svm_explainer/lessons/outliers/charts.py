"""How far one point moves w, under two losses."""

import math

import numpy as np

from svm_engine import Problem, Vector
from svm_explainer.figures.chart import axis, labels, line, markers, plot, round_up, under_legend
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.margins import HIGH, LOW, loss_curve
from svm_explainer.figures.theme import colour
from svm_explainer.live import Element, Value, constant, variable
from svm_explainer.scene import Scene

from .mathematics import LOSSES, LinearFit, fit_with, with_outlier
from .moves import Track

REACHES = np.linspace(-1, 1, 81)
NAMES = {
    "hinge": "hinge",
    "square": "square",
    "squared_hinge": "squared hinge",
    "logistic": "logistic",
}


def role_of(loss: str) -> str:
    return "ink" if loss == "hinge" else "primal"


def change(before: LinearFit, after: LinearFit) -> float:
    """Return ‖w − w₀‖ as a share of ‖w₀‖."""
    length = np.hypot(*before.w)
    return float(np.hypot(*(after.w - before.w)) / length) if length else math.nan


def changes_along(problem: Problem, track: Track, loss: str) -> Vector:
    before = fit_with(problem, loss)
    fits = (fit_with(with_outlier(problem, track.place(reach)), loss) for reach in REACHES)
    return np.array([change(before, after) for after in fits])


def influence(track: Track, curves: dict[str, Vector]) -> Element:
    traces = [
        line((REACHES, curve), role_of(loss), 2.5, name=NAMES[loss])
        for loss, curve in curves.items()
    ]
    top = round_up(np.nanmax([*np.concatenate([*curves.values()]), 1.0]) * 1.05)
    traces.append(
        labels(([-0.5, 0.5], [top, top]), ["wrong side", "its own side"], at="bottom center")
    )
    unit = 10.0 ** round(math.log10(track.spread))
    distances = unit * np.array([-100, -10, -1, 0, 1, 10, 100])
    names = [f"{distance:g}".replace("-", "−") for distance in distances]
    x = axis(
        "distance from the data's mean",
        -1,
        1,
        tickvals=[*map(track.reach, distances)],
        ticktext=names,
    )
    y = axis("", -0.04 * top, top, tickformat=".0%")
    description = "The change in w against the outlier's distance."
    drag: dict[str, Value] = {"slider": "reach", "cursor": variable("reach")}
    return plot(
        "influence", description, traces, x, y, margin=under_legend("influence", traces, 42), **drag
    )


def loss_with_outlier(scene: Scene, loss: str, fit: LinearFit) -> Element:
    margin = fit.margins[-1:]
    far = 1.1 * float(margin[0])
    limits = -round_up(max(-LOW, -far)), round_up(max(HIGH, far))
    star = markers(
        (margin, LOSSES[loss](margin)), colour("positive"), 16, symbol="star", edge=colour("ink")
    )
    key = "hinge" if loss == "hinge" else "rival"
    others = Fit.from_weights(scene.problem, constant(fit.w), fit.b).margins
    return loss_curve(key, scene, others, LOSSES[loss], role_of(loss), limits, [star])
