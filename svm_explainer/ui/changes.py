"""One sentence on what an edit did to the optimum, and why."""

import numpy as np

from svm_engine import PointClass, Solution, Status
from svm_engine.certificate import MARGIN_TOLERANCE

from ..live import Value, count, text
from ..page import State

OUTSIDE, FREE, BOUND = PointClass
TRANSITIONS = {
    (OUTSIDE, FREE): "became a support vector: the margin reached it",
    (OUTSIDE, BOUND): "became a support vector at the bound: its y·f is no longer above 1",
    (FREE, OUTSIDE): "is no longer a support vector: its α fell to 0",
    (FREE, BOUND): "is now at the bound: its α hit the ceiling c/n, so it may enter the band",
    (BOUND, FREE): "is now free: its y·f rose to 1, so its α left the ceiling",
    (BOUND, OUTSIDE): "is no longer a support vector: it has cleared the margin",
}
STANDING = {
    OUTSIDE: "is clear of the margin, so its α is 0",
    FREE: "is on the margin and holds the boundary, as a free support vector",
    BOUND: "is not clear of the margin, and its α is at the ceiling c/n",
}
SAME_FIT = 1e-9  # the certificate's own tolerance


def _standing(solution: Solution, index: int) -> str:
    if solution.classes[index] == OUTSIDE and solution.on_margin[index]:
        return "is on the margin, yet its α is 0: it is no support vector"
    return STANDING[solution.classes[index]]


def _same_boundary(old: Solution, new: Solution) -> bool:
    return bool(np.allclose([old.primal, old.b], [new.primal, new.b], SAME_FIT, SAME_FIT))


def _effect(old: Solution, new: Solution, was_idle: bool) -> str:
    """What an edit of one point did. `was_idle`: the point had α = 0 before and after."""
    if not was_idle:
        return ""
    if _same_boundary(old, new):
        return " The boundary stays where it was."
    if old.problem.C != new.problem.C:
        return " The fit still changed, because the ceiling c/n changed with n."
    return " The best b changed, since it is the middle of an interval that this point limits."


def _of_points(state: State, old: Solution, new: Solution) -> Value:
    before, after = state.before.points.rows, state.scene.points.rows
    shared = min(len(before), len(after))
    differing = np.flatnonzero((before[:shared] != after[:shared]).any(axis=1))
    index = differing[0] if len(differing) else shared
    number = index + 1
    if len(after) == len(before) + 1 and index == shared:
        kind = new.classes[index]
        return (
            f"The new point {number} {_standing(new, index)}.{_effect(old, new, kind == OUTSIDE)}"
        )
    if len(after) == len(before) - 1 and np.array_equal(np.delete(before, index, 0), after):
        if old.classes[index] != OUTSIDE:
            return f"The deleted point was a support vector. {_tally(old, new)}"
        return f"The deleted point had α = 0.{_effect(old, new, True)}"
    if len(after) == len(before) and len(differing) == 1:
        kind = new.classes[index]
        idle = old.classes[index] == kind == OUTSIDE
        return f"Point {number} {_standing(new, index)}.{_effect(old, new, idle)}"
    if len(after) != len(before) and state.scene.points.origin != "example":
        return text(
            "Now {points}. {tally}", points=count(len(after), "point"), tally=_tally(old, new)
        )
    return None


def _tally(old: Solution, new: Solution) -> str:
    was, now = len(old.support), len(new.support)
    if was == now:
        return f"The number of support vectors is still {now}."
    return f"The number of support vectors went from {was} to {now}."


def _cause(state: State) -> str | None:
    old, new = state.before, state.scene
    if old.kernel != new.kernel:
        return {
            "linear": "The linear kernel allows only straight boundaries.",
            "poly": f"The polynomial kernel allows curves of degree {new.degree}.",
            "rbf": "The RBF kernel builds f from one bump on each support vector.",
        }[new.kernel]
    if old.margin != new.margin:
        if new.hard:
            return "A hard margin keeps every point out of the band, whatever it costs."
        return "A soft margin lets points into the band, at c/n for each unit of slack."
    if old.bias != new.bias:
        if new.bias:
            return "With a bias the boundary can shift freely, and the classes' α must balance."
        return "Without a bias f(x) = w·x, so the classes' α need not balance."
    if old.gamma != new.gamma and old.c != new.c:
        return f"Now γ = {new.gamma:.3g} and c = {new.c:.3g}."
    if old.gamma != new.gamma:
        size = "larger" if new.gamma > old.gamma else "smaller"
        if new.kernel == "poly":
            return f"A {size} γ gives the higher powers a {size} say."
        return f"A {size} γ makes each bump {'narrower' if size == 'larger' else 'wider'}."
    if old.degree != new.degree:
        return f"The boundary is now a curve of degree {new.degree}."
    if old.c != new.c:
        return (
            "A larger c makes slack dearer."
            if new.c > old.c
            else "A smaller c makes slack cheaper."
        )
    return None


def what_changed(state: State) -> Value:
    """Return the sentence, or None if the last edit has nothing to explain."""
    old, new = state.earlier, state.solution
    if old is None or old is new or old.status != Status.OPTIMAL:
        return None
    if state.before.points != state.scene.points:
        return _of_points(state, old, new)
    cause = _cause(state)
    return cause and f"{cause} {_tally(old, new)}"


def after_deleting(old: Solution, new: Solution, lost_support: bool) -> str:
    """Compare two fits by f at all of the old points."""
    before, after = (solution.decision_function(old.problem.X) for solution in (old, new))
    rounding = MARGIN_TOLERANCE * max(np.abs(after).max(), 1.0)
    if not new.norm_w:
        return "What is left has w = 0, and no boundary at all."
    if np.abs(after - before).max() <= rounding:
        others = " Other points on the margin have taken over its α." if lost_support else ""
        return f"The boundary has not moved, and neither has the band.{others}"
    if np.ptp(after - before) <= rounding:
        return "w is the same. Only b's interval has changed, and its midpoint with it."
    if np.abs(after - before * new.norm_w / old.norm_w).max() <= rounding:
        return "The boundary is where it was, but the band's width has changed."
    return "The boundary has moved: that point was holding it."
