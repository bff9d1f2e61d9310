"""The cards of Choosing c. One that returns None is still being computed."""

from dataclasses import replace

import numpy as np

from svm_engine import Path
from svm_explainer.analysis import selection
from svm_explainer.figures import along_c
from svm_explainer.figures.chart import axis, line, markers, only
from svm_explainer.figures.optimum import C, Optimum
from svm_explainer.figures.plane import classifier, dot_size, plane
from svm_explainer.figures.theme import colour
from svm_explainer.live import Element, Value, choose, count, slide, take, text
from svm_explainer.page import State
from svm_explainer.ui.controls import button, row
from svm_explainer.ui.layout import blank, card, side_by_side

from . import charts as validation
from .unseen import ErrorCurves, HeldOut, cross_validated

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
        text(
            "The path has {k}, and elsewhere is linear in c.",
            k=count(len(path.breakpoints), "breakpoint"),
        ),
    )


def trade_off(state: State, path: Path, best: Optimum) -> Cards | None:
    if (profile := state.later(along_c.Profile.of, path)) is None:
        return None
    fit, c, n = best.fit, profile.c, path.problem.n

    def chart(key: str, title: Value, traces: list[Value], y: Value) -> Element:
        return card(title, along_c.against_c(key, f"{key} against c", path, traces, y))

    average = profile.loss_term / c
    terms = [
        line((c, profile.norm_term), "primal"),
        line((c, profile.loss_term), "alert"),
        line((c, average), "ink", dash="dot"),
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
            "[½‖w‖²](primal), [c·loss](alert), loss (dots)",
            terms,
            along_c.log_axis(profile.norm_term, profile.loss_term, average),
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
        "Five-fold error: {now:%} here, {least:%} at c = {c}",
        now=curves.folds.at(C) / path.problem.n,
        least=curves.folds.values.min() / path.problem.n,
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
        text("The red ring is the model on the plane, with γ = {gamma}.", gamma=scene.gamma),
    )


def held_out(split: HeldOut) -> tuple[Element, list[Element], Value]:
    """Return the plane with the held-out points boxed, their charts, and a sentence."""
    scene = split.scene
    places, size = only(split.unseen, *scene.points.X.T), 2 * dot_size(len(scene.points))
    outline: dict[str, Value] = {"symbol": "square", "edge": colour("dual"), "edge_width": 1.5}
    boxes = markers(places, colour("paper", 0), size, name="held out", **outline)
    cards = [
        card("ROC on the held-out points", validation.roc_curve(split.f, split.y)),
        card("Their confusion counts", split.confusion(), grow=0),
    ]
    wrong = np.sum(split.f * split.y <= 0)
    ranked = np.min(np.extract(split.y > 0, split.f)) > np.max(np.extract(split.y < 0, split.f))
    words = text(
        "The fit gets {wrong} of the {n} held-out points wrong.{hint}",
        wrong=wrong,
        n=len(split.y),
        hint=choose(ranked, " Some threshold gets all right; try noisier points.", ""),
    )
    return plane(scene, None, classifier(scene, split.best.fit), [boxes]), cards, words
