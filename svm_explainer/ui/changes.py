"""One sentence on what an edit did to the optimum, and why."""

import numpy as np

from svm_engine import KERNELS, PointClass, Problem, Solution, Status
from svm_engine.certificate import GAP_TOLERANCE

from ..live import Text, count, text
from ..page import State
from ..scene import Scene

OUTSIDE, FREE, BOUND = PointClass
TRANSITIONS = {
    (OUTSIDE, FREE): "became a support vector: the edge of the margin reached it",
    (OUTSIDE, BOUND): "became a support vector: it is no longer clear of the margin",
    (FREE, OUTSIDE): "is no longer a support vector: its α fell to 0",
    (FREE, BOUND): "reached the upper bound α = {bound}, so it may now enter the margin",
    (BOUND, FREE): "is now on the edge of the margin, so its α fell below {bound}",
    (BOUND, OUTSIDE): "is no longer a support vector: it has cleared the margin",
}
STANDING = {
    OUTSIDE: "is clear of the margin, so its α is 0",
    FREE: "is a support vector on the edge of the margin",
    BOUND: "is not clear of the margin, so its α is at the upper bound {bound}",
}


def with_bound(phrase: str, problem: Problem) -> str:
    """Fill in the formula for a multiplier's upper bound."""
    return phrase.format(bound="c/n" if problem.weights is None else "weight × c/n")


def _standing(solution: Solution, index: int) -> str:
    if solution.classes[index] == OUTSIDE and solution.on_margin[index]:
        return "is on the margin, yet its α is 0: it is no support vector"
    return with_bound(STANDING[solution.classes[index]], solution.problem)


def _same_boundary(old: Solution, new: Solution) -> bool:
    return bool(np.allclose([old.primal, old.b], [new.primal, new.b], GAP_TOLERANCE, GAP_TOLERANCE))


def _effect(old: Solution, new: Solution, was_idle: bool) -> str:
    """What an edit of one point did. `was_idle`: the point had α = 0 before and after."""
    if not was_idle:
        return ""
    if _same_boundary(old, new):
        return " The boundary stays where it was."
    weighted = old.problem.weights is not None or new.problem.weights is not None
    if weighted and not np.array_equal(old.problem.y, new.problem.y):
        return " The fit still changed, because the weights follow the sizes of the classes."
    if old.problem.C != new.problem.C:
        return " The fit still changed, because the upper bound c/n changed with n."
    return " The best b changed, since it is the middle of an interval that this point limits."


def _of_points(state: State, old: Solution, new: Solution) -> Text | None:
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


def _of_balancing(scene: Scene) -> str:
    weights = scene.problem.weights
    if not scene.balance_classes:
        return "Slack now costs the same at every point."
    if weights is None:
        why = "A hard margin has no slack to weigh" if scene.hard else "Neither class is the rarer"
        return f"{why}, so balancing changes nothing."
    ratio = weights.max() / weights.min()
    return f"Slack now costs {ratio:.4g} times as much in the smaller class as in the larger."


def _cause(state: State) -> str | None:
    old, new = state.before, state.scene
    if old.kernel != new.kernel:
        return KERNELS[new.kernel].summary
    if old.margin != new.margin:
        if new.hard:
            return "A hard margin keeps every point out of the margin, whatever it costs."
        cost = "A soft margin lets points into the margin, at {bound} for each unit of slack."
        return with_bound(cost, new.problem)
    if old.balance_classes != new.balance_classes:
        return _of_balancing(new)
    if old.bias != new.bias:
        if new.bias:
            return "With a bias the boundary can shift freely, and the classes' α must balance."
        return "Without a bias f(x) = w·x, so the classes' α need not balance."
    for name, effect in KERNELS[new.kernel].effects.items():
        if old[name] != new[name]:
            return effect
    if old.c != new.c:
        return (
            "A larger c makes slack cost more."
            if new.c > old.c
            else "A smaller c makes slack cost less."
        )
    return None


def what_changed(state: State) -> Text | None:
    """Return the sentence, or None if the last edit has nothing to explain."""
    old, new = state.earlier, state.solution
    if old is None or old is new or old.status != Status.OPTIMAL:
        return None
    if state.before.points != state.scene.points:
        return _of_points(state, old, new)
    cause = _cause(state)
    return cause and f"{cause} {_tally(old, new)}"
