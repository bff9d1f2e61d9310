"""Choosing c: the whole path, and errors on points that the fit has not seen."""

from dataclasses import replace

import numpy as np

from svm_explainer.figures.optimum import optimum
from svm_explainer.figures.plane import answer, plane
from svm_explainer.live import Element, Value, el, keep
from svm_explainer.page import Page, State, Step
from svm_explainer.scene import Scene, Stroke
from svm_explainer.scene.examples import noisy_moons
from svm_explainer.ui.layout import blank, card, stage, working
from svm_explainer.ui.narration import commentary, narration, no_answer
from svm_explainer.ui.slider import c_slider

from .. import derivations
from . import cards as lesson
from . import charts as validation
from .unseen import HeldOut, too_few

PATH, TRADE, ERRORS, ROC, MAP = range(1, 6)
STEPS = (
    Step(
        "The whole path",
        "Each curve is one multiplier. It rides the [ceiling](dual) while its point is in the "
        "band, and dives to 0 when the point gets clear. Drag the cursor, "
        "or go from event to event.",
    ),
    Step(
        "Fit against simplicity",
        "A larger c makes slack dearer, so the fit buys a smaller average loss with a longer w: "
        "the margin narrows. If the points are separable, it ends at the hard margin. ν is the "
        "mean α as a share of its ceiling.",
    ),
    Step(
        "Errors on unseen points",
        "[Training error](primal) flatters. Test instead on a [held-out third](alert), or on "
        "[each fifth in turn](dual), after a fit to the rest with the same C. Leave-one-out error "
        "is at most the share of support vectors.",
    ),
    Step(
        "ROC and confusion",
        "This fit has not seen the boxed third of the points. Moving the threshold on f away from "
        "0 trades one kind of error for the other, and traces the curve. Drag c.",
    ),
    Step(
        "c and γ together",
        "With the RBF kernel, c and γ must be chosen together. Each cell is a five-fold error, and "
        "stars mark the least. Click a cell to load its model.",
    ),
)


def view(state: State) -> Element:
    scene, step = state.scene, state.scene["step"]
    obstacle = no_answer(state) or (too_few(scene) if step >= ERRORS else None)
    if step == ROC and not obstacle:
        split = HeldOut(state)
        figure, cards, words = lesson.held_out(split)
        slider = c_slider(scene, split.best, editable=False)
        return stage(state, figure, cards, slider, commentary(words), formulations=False)
    best = optimum(state)
    content: lesson.Cards | None = None
    if obstacle or (step != MAP and best.sweep and not best.path):
        content = [card("Against c", blank(obstacle or lesson.TOO_LARGE))], [], ""
    elif step == MAP:
        content = lesson.c_and_gamma(state)
    elif best.path and step == TRADE:
        content = lesson.trade_off(state, best.path, best)
    elif best.path:
        content = (lesson.whole_path if step == PATH else lesson.errors)(state, best.path)
    cards, controls, words = content or ([], [], "")
    column = el("div.column", *cards, data_key=f"curves {step}")
    buttons = el("div", *controls, data_key=f"buttons {step}")
    if content is None:
        column, buttons = keep(f"curves {step}", working()), keep(f"buttons {step}", buttons)
    footer = c_slider(scene, best, editable=False), narration(state, best, words)
    return stage(
        state,
        plane(scene, best.fit, answer(scene, best)),
        [column],
        *footer,
        controls=[buttons],
        kernels=step != MAP,
        formulations=False,
    )


def load_model(scene: Scene, stroke: Stroke) -> Scene:
    grids = validation.MAP_C, validation.MAP_GAMMA
    c, gamma = (
        grid[np.abs(np.log10(grid) - at).argmin()]
        for grid, at in zip(grids, stroke.end, strict=True)
    )
    return scene.set(c=c, gamma=gamma, kernel="rbf", margin="soft")


def shown(scene: Scene) -> Scene:
    return replace(scene, margin="soft", kernel="rbf" if scene["step"] == MAP else scene.kernel)


POSITIVE = [(0.5, 0), (2, 1), (2.5, -1), (3, 2), (1.5, -2)]
NEGATIVE = [(-0.3, 0.8), (-2, 0), (-2.5, -1.5), (-3, 1.5), (-1.5, 2.2)]
ROWS = [(*x, 1) for x in POSITIVE] + [(*x, -1) for x in NEGATIVE]


def small_example(scene: Scene) -> tuple[Value, dict[str, Value]]:
    if scene["step"] >= ERRORS:
        return noisy_moons(), {"kernel": "rbf", "gamma": 1, "c": 100}
    return ROWS, {"c": 1, "kernel": "linear"}


PAGE = Page(
    "choosing_c",
    "Choosing c",
    view,
    edits={"load_model": load_model},
    steps=STEPS,
    small_example=small_example,
    derivation=derivations.choosing_c,
    shown=shown,
)
