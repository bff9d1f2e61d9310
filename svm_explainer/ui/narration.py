"""The words under the figure: the numbers of the fit, what has just changed, and why."""

import numpy as np

from svm_engine import PointClass, Solution, Status

from ..common.scaling import unevenly_scaled
from ..figures.fit import Fit
from ..figures.optimum import C, Optimum
from ..live import Element, Value, choose, count, edit, el, take, text
from ..page import State
from .changes import TRANSITIONS, what_changed
from .controls import button, control

GUESS = "Where will the boundary go, and which points will hold it? Guess, then reveal."
WELCOME = "Click to add a point, or drag one, and watch the rings change."
DRAG_C = "Drag c, click to add a point, or drag one, and watch the rings change."
NO_BOUNDARY = (
    "Here w = 0: the classes' pulls cancel, so f is the same everywhere and there is no boundary. "
    "Move a point."
)


def no_answer(state: State) -> str | None:
    """Say why there is no classifier to look at, if that is so."""
    scene, solution = state.scene, state.solution
    labels = set(scene.points.y)
    if not labels:
        return "No points yet. Click on the plane to place some of each class."
    if solution.status == Status.INFEASIBLE:
        if scene.kernel != "linear":
            why = "No boundary of this kernel separates the marked points"
        elif scene.bias:
            why = "No line separates the classes: the ✕ lies in both of their convex hulls"
        else:
            why = "No line through the origin separates the classes: the y·x surround the origin"
        verdict = "The hard margin is infeasible, and its dual unbounded."
        return f"{why}. {verdict}"
    if len(labels) == 1 and scene.bias:
        other = scene.points.classes[labels == {-1}]
        return f"With one class, w = 0 and b alone fits every point. Add a point of class {other}."
    return None


def way_out(state: State, solution: Solution | None = None) -> Element | None:
    """Offer what mends an infeasible hard margin, since present mode hides the bars."""
    if (solution or state.solution).status != Status.INFEASIBLE:
        return None
    soften = button("Use a soft margin", on=edit("set", margin="soft"), kind="chip")
    separable = button(
        "Try separable points", on=edit("borrow_example", name="separable"), kind="chip"
    )
    offers = (
        control(state.scene, name, offer, kind="inline")
        for name, offer in (("formulation", soften), ("points", separable))
    )
    return el("span", *offers)


def no_boundary(state: State) -> str | None:
    """Say why there is no boundary to look at, if that is so."""
    return no_answer(state) or (None if state.solution.norm_w else NO_BOUNDARY)


def summary(fit: Fit) -> Value:
    supports = count(np.sum(fit.support), "support vector")
    if not fit.problem.hard:
        kinds = "{supports}: {free} free, {bound} at the bound"
        supports = text(kinds, supports=supports, free=np.sum(fit.free), bound=np.sum(fit.bound))
    errors = count(np.sum(fit.margins <= 0), "error")
    shape = text(" · margin 1/‖w‖ = {margin} · {errors}", margin=fit.margin, errors=errors)
    return text(
        "{supports}{shape} · primal {primal:5g}, dual {dual:5g}, gap {gap:e}",
        supports=supports,
        shape=choose(fit.has_boundary, shape, " · w = 0"),
        primal=fit.primal,
        dual=fit.dual,
        gap=fit.relative_gap,
    )


def last_event(best: Optimum, start: Value, end: Value) -> Value:
    """Name the last change of a point's class on the way from one c to another."""
    assert best.path
    events = best.path.events
    rising = end > start
    passed = [np.searchsorted(events.c, c, "right") for c in (start, end)]
    index = passed[1] - rising
    old, new = take(events.before, index), take(events.after, index)
    kind = choose(rising, 3 * old + new, 3 * new + old)
    phrases = [TRANSITIONS.get((a, b), "") for a in PointClass for b in PointClass]
    sentence = text(
        "Point {n} {phrase}.", n=take(events.point, index) + 1, phrase=take(phrases, kind)
    )
    unchanged = "The same points hold the boundary: only their multipliers change with c."
    return choose(passed[0] == passed[1], unchanged, sentence)


def _sentence(state: State, best: Optimum, resting: Value) -> Value:
    scene, before = state.scene, state.before
    if best.solution.status != Status.OPTIMAL:
        return (
            "This is the best answer found, but 64-bit arithmetic cannot certify it. "
            "Lower c, γ or the degree, or standardise the points."
        )
    if best.path and before.c != scene.c and before.set(c=scene.c).model() == scene.model():
        sentence = last_event(best, before.c, scene.c)
    else:
        change = what_changed(state)
        sentence = resting if change is None else change
    if best.path:
        sentence = choose(best.moved, last_event(best, scene.c, C), sentence)
    return choose(best.fit.has_boundary, sentence, NO_BOUNDARY)


def _remarks(state: State, best: Optimum, on_alpha: bool) -> list[Value]:
    """What is special about this optimum."""
    fit, points = best.fit, state.scene.points
    interval = text(
        "No multiplier is free, so any b from {low} to {high} is optimal; the midpoint is used. ",
        low=fit.b - fit.b_play,
        high=fit.b + fit.b_play,
    )
    remarks = [choose(fit.b_play > 0, interval, "")]
    f = fit.margins * points.y
    one_sided = fit.has_boundary & ((np.min(f) > 0) | (np.max(f) < 0)) & (len(set(points.y)) == 2)
    remarks.append(
        choose(one_sided, "This fit puts every point in the same class; try a larger c. ", "")
    )
    if on_alpha and not best.solution.alpha_unique:
        tie = "Other multipliers give the same w; these are the ones of least norm. "
        remarks.append(choose(best.moved, "", tie))
    stacked = len(np.unique(points.X @ [1, 1j])) < len(points)
    if fit.w is not None and not stacked:
        remarks.append(choose(fit.has_boundary, "", "Or try a curved kernel. "))
    if on_alpha and stacked:
        remarks.append("Some points are stacked; those of one class share their α equally. ")
    if fit.w is not None:
        vertical = fit.has_boundary & (abs(fit.w[1]) <= 1e-12 * abs(fit.w[0]))
        remarks.append(choose(vertical, "The boundary is vertical, since w₂ = 0. ", ""))
    return remarks


def commentary(sentence: Value, *remarks: Value, headline: Value = None) -> Element:
    """A live region, so that screen readers follow the picture."""
    return el(
        "div.commentary",
        None if headline is None else el("p.summary", headline),
        el("p.sentence", el("span", sentence), " ", el("span.remarks", *remarks)),
        role="status",
    )


def narration(state: State, best: Optimum, resting: Value = None) -> Element:
    """`resting` is said while nothing has changed. A page with its own gets no remarks on α."""
    scene = state.scene
    points = count(len(scene.points), "point")
    if reason := no_answer(state):
        return commentary(reason, way_out(state), headline=points)
    remarks = _remarks(state, best, on_alpha=resting is None)
    uneven = unevenly_scaled(scene.points.X)
    if uneven or best.solution.status == Status.IMPRECISE:
        standardise = button("Standardise", on=edit("standardise"), kind="chip")
        remarks.append("One feature's scale dwarfs the other's. " if uneven else "")
        remarks.append(control(scene, "points", standardise, kind="inline"))
    invitation = WELCOME if scene.hard else DRAG_C
    sentence = _sentence(state, best, invitation if resting is None else resting)
    if scene.selected is not None and scene.cursor:
        chosen = "Point {n} is selected, at ({x:4g}, {y:4g}). "
        remarks.insert(0, text(chosen, n=scene.selected + 1, x=scene.cursor[0], y=scene.cursor[1]))
    return commentary(sentence, *remarks, headline=summary(best.fit))
