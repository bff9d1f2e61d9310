"""Choosing c: the whole path, and errors on points that the fit has not seen."""

from dataclasses import replace

import numpy as np

from svm_engine import Path
from svm_engine.lessons import selection
from svm_explainer.figures import along_c, validation
from svm_explainer.figures.chart import axis, line, markers, only
from svm_explainer.figures.optimum import C, Optimum, optimum
from svm_explainer.figures.plane import answer, classifier, dot_size, plane
from svm_explainer.figures.theme import colour
from svm_explainer.figures.unseen import ErrorCurves, HeldOut, cross_validated, too_few
from svm_explainer.live import Element, Page, State, Step, Value, el, keep, slide, take, text
from svm_explainer.scene import Scene, Stroke
from svm_explainer.ui.controls import button, row
from svm_explainer.ui.layout import blank, card, side_by_side, stage, working
from svm_explainer.ui.narration import commentary, narration, no_answer
from svm_explainer.ui.slider import c_slider

from . import derivations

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
        "A larger c makes slack dearer, so the fit buys less of it with a longer w: the margin "
        "narrows. If the points are separable, it ends at the hard margin and c stops mattering.",
    ),
    Step(
        "Errors on unseen points",
        "[Training error](primal) flatters. [Five-fold error](dual) tests each fifth on a fit "
        "to the rest, with the same C. Leave-one-out error is at most "
        "the share of support vectors.",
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
TOO_LARGE = "The path is too large to chart. Use fewer points, or a smaller γ."
JUST_PAST = 1 + 1e-7
Cards = tuple[list[Element], list[Element], Value]  # charts, controls, and a resting sentence


def whole_path(state: State, path: Path) -> Cards | None:
    if (curves := state.later(along_c.curves_of, path)) is None:
        return None
    passed = np.searchsorted(path.breakpoints, C, "right")
    steps = row(
        button(
            "‹ Previous event", on=slide("c", to=take(path.breakpoints, passed - 1) / JUST_PAST)
        ),
        button("Next ›", on=slide("c", to=take(path.breakpoints, passed) * JUST_PAST)),
    )
    chart = card("Every multiplier against c", along_c.all_multipliers(state.scene, path, curves))
    return (
        [chart],
        [steps],
        f"The path has {len(path.breakpoints)} breakpoints, and is linear in c between them.",
    )


def trade_off(state: State, path: Path, best: Optimum) -> Cards | None:
    if (profile := state.later(along_c.Profile.of, path)) is None:
        return None
    fit, c, n = best.fit, profile.c, path.problem.n

    def chart(key: str, title: Value, traces: list[Value], y: Value) -> Element:
        return card(title, along_c.against_c(key, f"{key} against c", path, traces, y))

    terms = [
        line((c, profile.norm_term), "primal", name="½‖w‖²"),
        line((c, profile.loss_term), "alert", name="loss"),
    ]
    nu = selection.equivalent_nu(fit.alpha, fit.c)
    cards = [
        chart(
            "margin",
            text("Margin {m}", m=fit.margin),
            [line((c, profile.margin))],
            along_c.log_axis(profile.margin),
        ),
        chart(
            "count",
            text("Support vectors: {k}", k=np.sum(fit.support)),
            [along_c.staircase(selection.support_count(path), 1, "ink")],
            axis("", 0, 1.05 * n),
        ),
        chart(
            "terms",
            "[½‖w‖²](primal) and [loss](alert)",
            [trace | {"showlegend": False} for trace in terms],
            along_c.log_axis(profile.norm_term, profile.loss_term),
        ),
        chart(
            "nu",
            text("ν = Σα / c = {nu}", nu=nu),
            [line((c, profile.nu), "dual")],
            axis("", 0, 1.05),
        ),
    ]
    hard_from = selection.hard_margin_from(path)
    words = (
        text("From c = {c} on, this is the hard margin.", c=hard_from)
        if hard_from
        else "Some point stays at the bound over this whole range: no hard margin is reached."
    )
    return [side_by_side(*cards[:2]), side_by_side(*cards[2:])], [], words


def errors(state: State, path: Path) -> Cards | None:
    if (curves := state.later(ErrorCurves.of, path)) is None:
        return None
    if curves.folds is None:
        return [card("Errors", blank(TOO_LARGE))], [], ""
    best_c = curves.folds.best()
    jump = row(button("Jump to the best c", on=slide("c", to=best_c)))
    title = text(
        "Five-fold error {now:%}; least at c = {c}",
        now=curves.folds.at(C) / path.problem.n,
        c=best_c,
    )
    return (
        [card(title, curves.chart(path))],
        [jump],
        "The curves are exact: each step is one point crossing a boundary.",
    )


def c_and_gamma(state: State) -> Cards:
    scene = state.scene
    cells = [
        [cross_validated(state, replace(scene, c=c, gamma=gamma)) for c in validation.MAP_C]
        for gamma in validation.MAP_GAMMA
    ]
    share = 1 - np.isnan(cells).mean()
    title = "Five-fold error" + (f": {share:.0%} done" if share < 1 else "")
    return (
        [card(title, validation.error_map(np.array(cells), scene.gamma))],
        [],
        text("The red ring is the model on the left, with γ = {gamma}.", gamma=scene.gamma),
    )


def roc_view(state: State) -> Element:
    scene, split = state.scene, HeldOut(state)
    size = 2 * dot_size(len(scene.points))
    boxes = markers(
        only(split.unseen, *scene.points.X.T),
        colour("paper", 0),
        size,
        symbol="square",
        edge=colour("dual"),
        edge_width=1.5,
        name="held out",
    )
    cards = [
        card("ROC on the held-out points", validation.roc_curve(split.f, split.y)),
        card("Their confusion counts", split.confusion(), grow=0),
    ]
    words = text(
        "{wrong} of the {n} held-out points are misclassified.",
        wrong=np.sum(split.f * split.y <= 0),
        n=len(split.y),
    )
    figure = plane(scene, None, classifier(scene, split.best.fit), [boxes])
    return stage(
        state,
        figure,
        cards,
        c_slider(scene, split.best, editable=False),
        commentary(words),
        formulations=False,
    )


def view(state: State) -> Element:
    scene, step = state.scene, state.scene["step"]
    obstacle = no_answer(state) or (too_few(scene) if step >= ERRORS else None)
    if step == ROC and not obstacle:
        return roc_view(state)
    best = optimum(state)
    content: Cards | None = None
    if obstacle or (step != MAP and best.sweep and not best.path):
        content = [card("Against c", blank(obstacle or TOO_LARGE))], [], ""
    elif step == MAP:
        content = c_and_gamma(state)
    elif best.path and step == TRADE:
        content = trade_off(state, best.path, best)
    elif best.path:
        content = (whole_path if step == PATH else errors)(state, best.path)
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


ROWS = [
    (0.5, 0, 1),
    (2, 1, 1),
    (2.5, -1, 1),
    (3, 2, 1),
    (1.5, -2, 1),
    (-0.3, 0.8, -1),
    (-2, 0, -1),
    (-2.5, -1.5, -1),
    (-3, 1.5, -1),
    (-1.5, 2.2, -1),
]

PAGE = Page(
    "choosing_c",
    "Choosing c",
    view,
    edits={"load_model": load_model},
    steps=STEPS,
    small_example=lambda scene: (ROWS, {"c": 1, "kernel": "linear"}),
    derivation=derivations.choosing_c,
    shown=shown,
)
