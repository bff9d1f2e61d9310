"""Outliers: the question that ends Rosenberg's note."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from svm_engine import Problem
from svm_explainer.course import Picture, Step, example, lesson_page, step
from svm_explainer.course.pieces import LINEAR, beside, probe_marks, recap
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.plane import named_separator, plane
from svm_explainer.live import Condition, Element, Text, el, keep, text
from svm_explainer.page import State, memo
from svm_explainer.scene import Scene, probe
from svm_explainer.ui.controls import choice
from svm_explainer.ui.layout import card
from svm_explainer.ui.slider import slider

from . import charts, moves
from .charts import Fits
from .mathematics import LinearFit, fit_with, with_outlier
from .moves import Track

BLUE = [(1, 0), (2, 1), (2, -1), (3, 0)]
ORANGE = [(-x1, x2) for x1, x2 in BLUE]
MIRRORED = example(BLUE, ORANGE, c=8, window=(-7, 7, -3, 3))
SOFT_AND_LINEAR = LINEAR | {"margin": "soft"}
RIVALS = {"square": "square", "squared_hinge": "squared hinge", "logistic": "logistic"}
NO_W_LEFT = 1e-9  # this share of the w without the outlier is a rounded zero


@step(
    "losses",
    example(BLUE, ORANGE, c=8),
    requires=SOFT_AND_LINEAR,
    prepare=partial(probe.placed, share=0.9, aside=0.4),
)
def losses(state: State) -> Picture:
    scene, fit = state.scene, Fit.of(state.solution)
    margin = state.solution.decision_function([scene["probe"]])
    costs = {
        key: loss(margin)[0]
        for key, (loss, *_) in zip("zhls", charts.OVERLAID.values(), strict=True)
    }
    said = (
        "At y·f = {m:2f}: hinge {h:2f}, logistic {l:2f}, square {s:2f}, and the 0–1 loss is {z:0f}."
    )
    marks = probe_marks(scene, beside("a blue point"), "the blue point")
    return Picture(
        plane(scene, fit, named_separator(scene, fit), *marks),
        text(said, m=margin[0], **costs),
        done=bool(margin[0] < -1),
        charts=[card(None, charts.all_losses(float(margin[0])), grow=1.3)],
    )


def _with_star(scene: Scene) -> Problem:
    if len(set(scene.points.y)) < 2:
        return scene.problem
    return with_outlier(scene.problem, Track.of(scene).place(scene["reach"]))


def _ruined(before: LinearFit, after: LinearFit) -> bool:
    """Whether w has vanished, or turned round."""
    return bool(after.w @ before.w <= NO_W_LEFT * (before.w @ before.w))


def _finding(before: LinearFit, after: LinearFit) -> Text:
    if after.alpha[-1] == 0:
        return "The star has α = 0, so the SVM is the same as without it."
    if np.hypot(*after.w) <= NO_W_LEFT * np.hypot(*before.w):
        return "One point has ruined the SVM: w = 0, so every point gets the same class."
    if _ruined(before, after):
        return "One point has ruined the SVM: w now points the wrong way."
    said = "The star is a support vector, and has moved the SVM’s w by {share:%} of its length."
    return text(said, share=charts.change(before, after))


def _influence(state: State, track: Track, fits: Fits) -> Element:
    problem, title = state.scene.problem, "How far the star moves w"
    curves = {loss: state.later(charts.changes_along, problem, track, loss) for loss in fits}
    if any(curve is None for curve in curves.values()):
        return keep("influence", card(title, grow=1.3))
    return card(title, charts.influence(track, curves), key="influence", grow=1.3)


def _star_step(
    name: str,
    judge: Callable[[State, Fits], tuple[Condition, str]],
    table: bool = False,
    **details: Any,
) -> Step:
    """A step about the star. `judge` says whether its task is done, and gives any caveat."""

    def view(state: State) -> Picture:
        scene = state.scene
        if len(set(scene.points.y)) < 2:
            return Picture(plane(scene, None), "", caveat="This step needs points of both classes.")
        track, problems = Track.of(scene), (scene.problem, state.solution.problem)
        fits: Fits = {
            loss: (memo(fit_with, problems[0], loss), memo(fit_with, problems[1], loss))
            for loss in ("hinge", scene["rival"])
        }
        done, caveat = judge(state, fits)
        if not fits["hinge"][0].w.any():
            done, caveat = False, "Even without the star these points have w = 0."
        elif not all(fit.converged for pair in fits.values() for fit in pair):
            caveat = "At this c one of the fits is not certified."
        if table:
            chart = card(None, charts.weights_table(fits), grow=0)
        else:
            chart = _influence(state, track, fits)
        distance = text("{d}", d=track.distance(scene["reach"]))
        mover = slider("reach", scene["reach"], -1, 1, "The star’s position")
        return Picture(
            charts.with_star(scene, track, fits),
            _finding(*fits["hinge"]),
            done=done,
            charts=[chart],
            controls=[
                el(
                    "div.field.dial",
                    el("span.label", "The star’s position"),
                    mover,
                    el("span.value", distance),
                ),
                choice(scene, "rival", "Compare with", RIVALS) if name == "other-losses" else None,
            ],
            numbers={"C": scene.C},
            caveat=caveat,
        )

    return Step(
        name,
        view,
        MIRRORED,
        requires=SOFT_AND_LINEAR,
        needs_boundary=False,
        prepare=moves.pinned,
        problem=_with_star,
        main_slider="reach",
        **details,
    )


def _star_at(scene: Scene, reach: float) -> tuple[LinearFit, LinearFit]:
    """Return the SVM without the star, and with it at this reach."""
    joined = _with_star(scene.set(reach=reach))
    return memo(fit_with, scene.problem, "hinge"), memo(fit_with, joined, "hinge")


def _is_ignored(state: State, fits: Fits) -> tuple[Condition, str]:
    ignored = fits["hinge"][1].alpha[-1] == 0
    possible = _star_at(state.scene, 1.0)[1].alpha[-1] == 0
    caveat = "" if possible else "On these points that end of the track is not the star’s own side."
    return bool(ignored and state.scene["reach"] > 0.55), caveat


def _is_capped(state: State, fits: Fits) -> tuple[Condition, str]:
    capped = np.isclose(fits["hinge"][1].alpha[-1], state.scene.C)
    return bool(capped and state.scene["reach"] < min(-0.25, state.before["reach"])), ""


def _has_ruined(state: State, fits: Fits) -> tuple[Condition, str]:
    caveat = "These points are too many for the star to ruin within its track, though it moves w."
    return _ruined(*fits["hinge"]), "" if _ruined(*_star_at(state.scene, -1.0)) else caveat


def _has_compared(state: State, fits: Fits) -> tuple[Condition, str]:
    return state.scene["rival"] != state.before["rival"], ""


PAGE = lesson_page(
    "outliers",
    [
        losses,
        _star_step("far-and-right", _is_ignored, number=1, options={"reach": 0.3}),
        _star_step("capped", _is_capped, table=True, number=2, options={"reach": -0.13}),
        _star_step("lever", _has_ruined, number=3, options={"reach": -0.3}),
        _star_step("other-losses", _has_compared, number=4, options={"reach": 0.7}),
        recap(example([*BLUE, (-5, 0)], ORANGE, c=9)),
    ],
    options=moves.OPTIONS | probe.OPTIONS,
    edits={"drag_star": moves.drag, "drag_probe": probe.drag},
)
