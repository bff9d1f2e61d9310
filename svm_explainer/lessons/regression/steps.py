"""Regression: an SVM that predicts a number."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.random import RandomState

from svm_engine import Solution, solve
from svm_explainer.course import Picture, Step, example, lesson_page, step
from svm_explainer.course.pieces import LINEAR, ROSENBERG, moved_point
from svm_explainer.course.unlabelled import ignoring_classes
from svm_explainer.figures.chart import round_up
from svm_explainer.figures.convergence import objectives, recorded
from svm_explainer.figures.optimum import PATH_ENTRIES, C, sweep_later
from svm_explainer.live import Element, Text, choose, count, keep, take, text, variable
from svm_explainer.page import State, memo
from svm_explainer.scene import Scene
from svm_explainer.ui.layout import card
from svm_explainer.ui.slider import c_slider, c_slider_over, dial, player, support_changes
from svm_explainer.ui.toolbar import kernel_picker

from . import charts, downloads, moves
from .mathematics import Tube, Units, least_squares, regression

FRAME = variable("frame")
C_EFFECTS = ("a flatter f", "a closer fit")
LEGEND = (
    "The solid line is the prediction f, and the dashed lines at f ± ε are the edges of the tube. "
    "Drag an edge to change ε. A red stroke shows a point’s slack. Support vectors on an edge wear "
    "a ring, and those outside the tube a grey disc."
)
RISING = [
    *((0.5, 1.5), (1.2, 1.1), (2, 2.1), (2.7, 2.9), (3.4, 2.4), (4.1, 3.1)),
    *((4.9, 2.6), (5.6, 3.9), (6.3, 3.8), (7, 4.9), (7.7, 4.4), (8.5, 5.1)),
]
NEARLY_STRAIGHT = [
    *((0.5, 1.4), (1.3, 1.3), (2.1, 2.2), (2.9, 2.1), (3.7, 2.9), (4.5, 2.7)),
    *((5.3, 3.5), (6.1, 3.3), (6.9, 4.1), (7.7, 6), (8.5, 4.4)),
]


def _wave(**settings: Any) -> Callable[[], Scene]:
    x = np.linspace(-3.4, 3.4, 24)
    y = 1.2 * np.sin(1.5 * x) + 0.2 * x + 0.16 * RandomState(2).standard_normal(len(x))
    points = np.column_stack([x, y]).round(2).tolist()
    return example(points, window=(-4, 4.2, -2.6, 2.6), **settings)


def _step(
    name: str, points: Callable[[], Scene], epsilon: float, linear: bool = False, **details: Any
) -> Callable[[Callable[[State], Picture]], Step]:
    return step(
        name,
        points,
        options={"epsilon": epsilon},
        requires=ROSENBERG | (LINEAR if linear else {}),
        problem=regression,
        needs_boundary=False,
        prepare=moves.with_own_window,
        **details,
    )


def _following_c(state: State) -> tuple[Tube, list[Element]]:
    """Return the tube at the slider's c, and the sliders for ε and c."""
    scene, solution, problem = state.scene, state.solution, regression(state.scene)
    sweep, tube = sweep_later(state, 1.0, PATH_ENTRIES), Tube.of(problem, solution)
    changes = None
    if sweep and sweep.path:
        tube = tube.unless(scene.c != C, Tube.along(problem, sweep.path, C))
        changes = support_changes(sweep.path)
    return tube, [
        c_slider_over(scene, sweep, changes, awaited=not sweep, editable=False, effects=C_EFFECTS),
        dial(scene, "epsilon", "ε", 0, moves.WIDEST_TUBE),
    ]


def _with_units(scene: Scene, caption: Text) -> Text:
    units = Units.of(scene)
    if not units.standardised:
        return caption
    said = "{caption} We fit these points in standardised units, so ε is {size} on the plane."
    return text(said, caption=caption, size=scene["epsilon"] * units.size[1])


def _support_counts(tube: Tube) -> Text:
    support, outside = np.sum(tube.support), np.sum(tube.outside)
    said = "{support} among {points}: {edge} on the edge of the tube, and {outside} outside it."
    return text(
        said,
        support=count(support, "support vector"),
        points=count(tube.problem.n, "point"),
        edge=support - outside,
        outside=outside,
    )


def _loss_card(state: State, tube: Tube, with_square: bool = False) -> Element:
    solution = state.solution
    residuals = solution.problem.y - solution.decision_function(solution.problem.X)
    reach = round_up(max(1.1 * np.abs(residuals).max(), 1.2 * state.scene["epsilon"], 1.5))
    return card(None, charts.loss_chart(state.scene, tube, reach, with_square))


@_step("tube", example(RISING, c=20, window=(-0.3, 9.6, -0.2, 6.6)), 0.25, linear=True)
def tube_width(state: State) -> Picture:
    scene, (tube, sliders) = state.scene, _following_c(state)
    outside = np.sum(tube.outside)
    said = "{outside} of {points} {lie} outside the tube."
    caption = text(
        said,
        outside=outside,
        points=count(len(scene.points), "point"),
        lie=choose(outside == 1, "lies", "lie"),
    )
    return Picture(
        charts.tube_plane(scene, tube, state.solution),
        _with_units(scene, choose(outside == 0, "No point lies outside the tube.", caption)),
        done=(outside == 0) & (scene["epsilon"] > state.before["epsilon"]),
        charts=[_loss_card(state, tube)],
        controls=sliders,
    )


def _betas_of_moved_point(state: State) -> tuple[float, float] | None:
    """Return its β before the latest gesture, and now."""
    index = moved_point(state)
    if index is None or state.estimated:
        return None
    return float(_solution_of(state.before).beta[index]), float(state.solution.beta[index])


@_step("multipliers", example(RISING, c=6, window=(-0.3, 9.6, -0.2, 6.6)), 0.5, linear=True)
def multipliers(state: State) -> Picture:
    scene, (tube, sliders) = state.scene, _following_c(state)
    betas = _betas_of_moved_point(state)
    none_inside = len(state.solution.support) == len(scene.points)
    return Picture(
        charts.tube_plane(scene, tube, state.solution, charts.support_marks(scene, tube)),
        _with_units(scene, _support_counts(tube)),
        done=betas is not None and betas[0] == 0 and bool(np.isclose(abs(betas[1]), scene.C)),
        charts=[card(None, charts.multiplier_chart(scene, tube), grow=0.7)],
        controls=sliders,
        caveat="No point lies inside this tube. Widen it, or add one."
        * (none_inside and not betas),
    )


def _with_support_vectors(state: State) -> tuple[Tube, Picture]:
    scene, (tube, sliders) = state.scene, _following_c(state)
    return tube, Picture(
        charts.tube_plane(scene, tube, state.solution, charts.support_marks(scene, tube)),
        _with_units(scene, _support_counts(tube)),
        controls=sliders,
    )


@_step("kernels", _wave(c=5), 0.3)
def kernels(state: State) -> Picture:
    scene, (tube, picture) = state.scene, _with_support_vectors(state)
    changed = (state.before.c != C) | (scene.model() != state.before.model())
    widened = scene["epsilon"] > state.before["epsilon"]
    done = (changed | widened) & (scene.kernel != "linear") & (np.sum(tube.outside) == 0)
    sweep = sweep_later(state, 1.0, PATH_ENTRIES) if scene.kernel == "rbf" else None
    too_narrow = bool(sweep and sweep.path and sweep.path.at(sweep.path.c_max).slack.any())
    return replace(
        picture,
        done=done,
        controls=[*picture.controls, kernel_picker(scene)],
        caveat="No c on the slider gets every point into this tube, so widen it too." * too_narrow,
    )


@_step("outlier", example(NEARLY_STRAIGHT, c=20, window=(-0.3, 10.2, 0, 12)), 0.3, linear=True)
def outlier(state: State) -> Picture:
    scene, (tube, sliders) = state.scene, _following_c(state)
    units, ends = Units.of(scene), tube.at(np.array([[0.0], [1.0]]))
    slope = (ends[1] - ends[0]) * units.size[1] / units.size[0]
    said = "The SVM’s line has the slope {ours:3g}, and that of least squares {theirs:3g}."
    caption = text(said, ours=slope, theirs=least_squares(*scene.points.X.T)[0])
    done = False
    if betas := _betas_of_moved_point(state):
        rise = (scene.points.X - state.before.points.X)[:, 1].sum() / units.size[1]
        done = bool(np.allclose(betas, np.sign(rise) * scene.C) and abs(rise) > 1.5)
    return Picture(
        charts.tube_plane(scene, tube, state.solution, [charts.least_squares_line(scene)]),
        _with_units(scene, caption),
        done=done,
        charts=[_loss_card(state, tube, with_square=True)],
        beside=True,
        controls=sliders,
        caveat="" if state.solution.slack.any() else "No point has slack yet. Drag one out.",
    )


@_step("dual", _wave(kernel="rbf", gamma=0.7, c=16), 0.3, main_slider="frame")
def primal_meets_dual(state: State) -> Picture:
    scene, solution, problem = state.scene, state.solution, regression(state.scene)
    title = "The best [primal](primal) value and the [dual](dual)"
    c_control = c_slider(scene, None, editable=False, effects=C_EFFECTS)
    history = state.later(recorded, problem, "smo")
    if history is None:
        return Picture(
            charts.tube_plane(scene, Tube.of(problem, solution), None),
            "The solver is running.",
            charts=[keep("run", card(title))],
            controls=[keep("player", player("frame", 0, 1, "step", 1)), c_control],
            numbers={"primal": solution.primal, "dual": solution.dual},
        )
    last, tube = len(history.steps) - 1, Tube.at_frame(problem, history, FRAME)
    upper, lower = take(history.best_primal, FRAME), take(history.dual, FRAME)
    said = "Step {step}. The optimum lies between {lower:6g} and {upper:6g}."
    caption = text(said, step=take(history.steps, FRAME), lower=lower, upper=upper)
    caveat = "" if last else "The tube holds every point from the start, so there is nothing to do."
    if not history.converged:
        caveat = f"This run stops at step {history.steps[-1]:,}, before the gap has closed."
    return Picture(
        charts.tube_plane(scene, tube, None),
        _with_units(scene, caption),
        done=np.greater_equal(FRAME, last) & (caveat == ""),
        charts=[card(title, objectives(history, FRAME, solution.primal), key="run")],
        controls=[player("frame", scene["frame"], last, "step", 7), c_control],
        numbers={"primal": upper, "dual": lower},
        caveat=caveat,
    )


@_step("recap", _wave(kernel="rbf", gamma=0.7, c=40), 0.25)
def recap(state: State) -> Picture:
    return _with_support_vectors(state)[1]


def _solution_of(scene: Scene) -> Solution:
    return memo(solve, regression(PAGE.shown(scene)))


PAGE = ignoring_classes(
    lesson_page(
        "regression",
        [tube_width, multipliers, kernels, outlier, primal_meets_dual, recap],
        options=moves.OPTIONS,
        edits={
            "drag_edge": partial(moves.drag_edge, _solution_of),
            "draw": moves.draw_on_own_axes,
        },
        downloads={"csv": downloads.spreadsheet, "script": downloads.script},
    ),
    LEGEND,
)
