"""The words under the figure: the numbers of the fit, what has just changed, and why."""

import numpy as np

from svm_engine import PointClass, Status

from ..common.scaling import unevenly_scaled
from ..figures.fit import Fit
from ..figures.optimum import C, Optimum
from ..live import Child, Element, Text, Value, choose, count, edit, el, take, text
from ..page import State
from ..scene.remedy import balancing_helps, ignores_smaller_class, remedy
from ..scene.scene import MODEL
from ..scene.workspace import differences
from .changes import TRANSITIONS, what_changed, with_bound
from .controls import button, control
from .toolbar import BALANCE

GUESS = "Where will the boundary go, and which points will hold it? Make your guess first."
WELCOME = "The marked points are the support vectors. They alone decide where the boundary goes."
NO_BOUNDARY = (
    "Here w = 0: the two classes cancel out, so the score is the same everywhere and there is no "
    "boundary."
)
ESTIMATED = "This is not the optimum: the solver has not reached it."
UNCERTIFIED = (
    "This is the best answer found, but it is not certified: the numbers are too extreme for "
    "64-bit arithmetic."
)
VERTICAL = 1e-12  # a w₂ this small beside w₁ is a rounded zero


def no_points(state: State) -> str | None:
    if len(state.scene.points):
        return None
    which = "some" if state.page.ignores_classes(state.scene) else "some of each class"
    return f"There are no points yet. Click on the plane to place {which}."


def no_answer(state: State) -> str | None:
    """Say why there is no classifier to look at, if that is so."""
    scene, solution = state.scene, state.solution
    labels = set(solution.problem.y)
    if solution.status == Status.INFEASIBLE:
        if solution.w is None or len(solution.w) != 2:
            why = "No boundary of this kind separates the two classes"
        elif scene.bias:
            why = "No line separates the two classes: the ✕ lies among the points of both"
        else:
            why = "No line through the origin separates the two classes"
        return f"{why}. So a hard margin is impossible."
    if len(labels) == 1 and scene.bias:
        negative, positive = scene.points.classes
        other = positive if labels == {-1} else negative
        return f"With one class there is nothing to separate. Add a point of class {other}."
    return no_points(state)


def way_out(state: State) -> Element | None:
    """Offer what mends an infeasible hard margin, since present mode hides the bars."""
    if state.solution.status != Status.INFEASIBLE:
        return None
    soften = button("Use a soft margin", on=edit("set", margin="soft"), kind="chip")
    return control(state.scene, "formulation", soften, kind="inline")


def why_uncertified(state: State) -> str:
    return ESTIMATED if state.estimated else UNCERTIFIED


def remedy_button(state: State) -> Element | None:
    """Offer the one click after which the answer is certified."""
    scene = state.scene
    if not (found := state.later(remedy, scene)):
        return None
    title, nearby = found
    changes = differences(scene, nearby, MODEL)
    action = edit("standardise") if "points" in changes else edit("set", **changes)
    return el("span.inline", button(title, on=action, kind="chip"))


def no_boundary(state: State) -> str | None:
    """Say why there is no boundary to look at, if that is so."""
    return no_answer(state) or (None if state.solution.norm_w else NO_BOUNDARY)


def support_counts(fit: Fit) -> Text:
    supports = count(np.sum(fit.support), "support vector")
    if fit.problem.hard:
        return supports
    kinds = "{supports}: {edge} on the edge of the margin, {inside} with slack"
    inside = np.sum(fit.slack > 0)
    return text(kinds, supports=supports, edge=np.sum(fit.support) - inside, inside=inside)


def summary(fit: Fit) -> Text:
    errors = count(np.sum(fit.margins <= 0), "error")
    shape = text(" · margin {margin} · {errors}", margin=fit.margin, errors=errors)
    weights = "" if fit.w is None else text(" · w = ({w1}, {w2})", w1=fit.w[0], w2=fit.w[1])
    return text(
        "{supports}{shape}{weights}{bias}",
        supports=support_counts(fit),
        shape=choose(fit.has_boundary, shape, "" if fit.w is not None else " · w = 0"),
        weights=weights,
        bias=text(" · b = {b}", b=fit.b) if fit.problem.bias else "",
    )


def last_event(best: Optimum, start: Value, end: Value) -> Text:
    """Name the last change of a point's class on the way from one c to another."""
    assert best.path
    events = best.path.events
    rising = end > start
    passed = [np.searchsorted(events.c, c, "right") for c in (start, end)]
    index = passed[1] - rising
    old, new = take(events.before, index), take(events.after, index)
    kind = choose(rising, 3 * old + new, 3 * new + old)
    problem = best.solution.problem
    phrases = [
        with_bound(TRANSITIONS.get((a, b), ""), problem) for a in PointClass for b in PointClass
    ]
    sentence = text(
        "Point {n} {phrase}.", n=take(events.point, index) + 1, phrase=take(phrases, kind)
    )
    unchanged = "The same points hold the boundary: only their multipliers change with c."
    return choose(passed[0] == passed[1], unchanged, sentence)


def _sentence(state: State, best: Optimum, resting: Text) -> Text:
    scene, before = state.scene, state.before
    if best.path and before.c != scene.c and before.set(c=scene.c).model() == scene.model():
        sentence = last_event(best, before.c, scene.c)
    else:
        change = what_changed(state)
        sentence = resting if change is None else change
    if best.path:
        sentence = choose(best.moved, last_event(best, scene.c, C), sentence)
    return choose(best.fit.has_boundary, sentence, NO_BOUNDARY)


def _in_one_class(state: State, fit: Fit, can_move: bool) -> list[Child]:
    """Say what to do about a fit that gives every point the same class."""
    scene, solution = state.scene, state.solution
    y = scene.points.y
    f = fit.margins * y
    one_sided = fit.has_boundary & ((np.min(f) > 0) | (np.max(f) < 0)) & (len(set(y)) == 2)
    helps = ignores_smaller_class(solution) and state.later(balancing_helps, solution.problem)
    if helps is None:  # it is still being worked out
        return []
    if not helps:
        advice = "Move a point, or try a curved kernel. " if can_move else ""
        return [
            choose(one_sided, "This fit puts every point in the same class; try a larger c. ", ""),
            choose(fit.has_boundary, "", advice),
        ]
    fewer, more = sorted(int(np.sum(y == label)) for label in (1, -1))
    why = f"With {more:,} points against {fewer:,}, it is cheapest to ignore the smaller class. "
    balance = button(BALANCE, on=edit("set", balance_classes=True), kind="chip")
    offer = control(scene, "formulation", balance, kind="inline")
    return [
        el("span", why, offer, " ", hidden=choose(one_sided, 0, choose(fit.has_boundary, 1, 0)))
    ]


def _remarks(state: State, best: Optimum, on_alpha: bool) -> list[Child]:
    """What is special about this optimum."""
    fit, points = best.fit, state.scene.points
    interval = text(
        "Any b from {low} to {high} is optimal here, and we draw the middle one. ",
        low=fit.b - fit.b_play,
        high=fit.b + fit.b_play,
    )
    remarks: list[Child] = [choose(fit.b_play > 0, interval, "")]
    stacked = len(np.unique(points.X @ [1, 1j])) < len(points)
    if on_alpha and not best.solution.alpha_unique:
        tie = "Other multipliers give the same w; these are the ones of least norm. "
        remarks.append(choose(best.moved, "", tie))
    remarks += _in_one_class(state, fit, can_move=fit.w is not None and not stacked)
    if on_alpha and stacked:
        remarks.append("Some points are stacked; those of one class share their α equally. ")
    if fit.w is not None:
        vertical = fit.has_boundary & (np.abs(fit.w[1]) <= VERTICAL * np.abs(fit.w[0]))
        remarks.append(choose(vertical, "The boundary is vertical, since w₂ = 0. ", ""))
    return remarks


def commentary(sentence: Text, *remarks: Child, headline: Text | None = None) -> Element:
    """A live region, so that screen readers follow the picture."""
    return el(
        "div.commentary",
        None if headline is None else el("p.summary", headline),
        el("p.sentence", el("span", sentence), " ", el("span.remarks", *remarks)),
        role="status",
    )


def narration(state: State, best: Optimum, resting: Text | None = None) -> Element:
    """`resting` is said while nothing has changed. A page with its own gets no remarks on α."""
    scene = state.scene
    points = count(len(scene.points), "point")
    if reason := no_answer(state):
        return commentary(reason, way_out(state), headline=points)
    if scene.hides_answer:
        return commentary(GUESS, headline=points)
    if best.solution.status == Status.IMPRECISE:
        return commentary(why_uncertified(state), remedy_button(state), headline=summary(best.fit))
    remarks = _remarks(state, best, on_alpha=resting is None)
    if unevenly_scaled(scene.points.X):
        standardise = button("Standardise", on=edit("standardise"), kind="chip")
        remarks.append("One feature's scale dwarfs the other's. ")
        remarks.append(control(scene, "points", standardise, kind="inline"))
    sentence = _sentence(state, best, WELCOME if resting is None else resting)
    if scene.selected is not None and scene.cursor:
        chosen = "Point {n} is selected, at ({x:4g}, {y:4g}). "
        remarks.insert(0, text(chosen, n=scene.selected + 1, x=scene.cursor[0], y=scene.cursor[1]))
    headline = choose(best.estimated, "This is an estimate, until you let go.", summary(best.fit))
    return commentary(sentence, *remarks, headline=headline)
