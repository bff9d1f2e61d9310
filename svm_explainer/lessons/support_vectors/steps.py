"""Support vectors: what complementary slackness says about each point."""

from dataclasses import replace

import numpy as np

from svm_engine import Problem, solve
from svm_engine.arrays import Mask
from svm_explainer.analysis.support import restricted
from svm_explainer.common import MAX_POINTS
from svm_explainer.course import Picture, example, lesson_page, step
from svm_explainer.course.pieces import (
    HSU,
    LINEAR,
    NOT_EDITABLE,
    ROSENBERG,
    c_control,
    c_lowered,
    linear_optimum,
    moved_point,
    recap,
)
from svm_explainer.figures.annotations import weight_direction
from svm_explainer.figures.chart import glow, markers, only
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.multipliers import multipliers
from svm_explainer.figures.optimum import optimum
from svm_explainer.figures.plane import (
    boundary,
    faded,
    other_boundaries,
    plane,
    rings,
    separator,
    view_of,
)
from svm_explainer.figures.point_labels import point_numbers
from svm_explainer.figures.theme import colour
from svm_explainer.live import Element, Text, choose, count, text
from svm_explainer.page import State, memo
from svm_explainer.scene import Choice, Flag, Integer, Scene, Stroke
from svm_explainer.scene.stroke import draw
from svm_explainer.ui.controls import choice, toggle
from svm_explainer.ui.layout import card
from svm_explainer.ui.narration import support_counts

from . import charts, mathematics
from .conditions import checklist, condition_table

FOUR_POINTS = example([(1.2, 0.2), (2.4, 1.8)], [(-0.2, -1.2), (-2.2, -1.2)], window=(-3, 3, -3, 3))
BLUE, ORANGE = (
    [(1, -0.4), (0.6, 2), (3, 1), (2.8, -1.6)],
    [(-1, 0), (-3, 1.2), (-2, -2), (-3.4, -0.6)],
)
WINDOW = (-4, 3.8, -3, 3)
EIGHT_POINTS = example(BLUE, ORANGE, c=5, window=WINDOW)
OFF_THE_NORMAL = 0.45  # radians between w and the line onto which the points are projected
EFFECTS = {
    "same": "The boundary has not moved, and neither has the margin.",
    "bias": "w is the same, but b is not.",
    "width": "The boundary is where it was, but the margin has changed.",
    "moved": "The boundary has moved: that point was holding it.",
}
B_MOVED = (
    "Here a whole interval of b is optimal. The deleted points limited it, so its middle moved."
)


def _on_one_line(scene: Scene) -> Scene:
    """Drop every point onto one line through the origin, which w does not follow to begin with."""
    w = linear_optimum(scene).w if scene["collinear"] else None
    if w is None:
        return scene
    angle = np.arctan2(w[1], w[0]) - OFF_THE_NORMAL
    along = np.array([np.cos(angle), np.sin(angle)])
    return replace(scene, points=replace(scene.points, X=np.outer(scene.points.X @ along, along)))


@step("span", FOUR_POINTS, number=3, assumes=HSU, requires=LINEAR, shown=_on_one_line)
def span(state: State) -> Picture:
    scene, fit = state.scene, Fit.of(state.solution)
    traces = [*separator(scene, fit), *rings(fit), *weight_direction(scene, fit, view_of(scene))]
    numbers = {"w1": fit.explicit_w[0], "w2": fit.explicit_w[1]}
    return Picture(
        plane(scene, fit, traces, **NOT_EDITABLE if scene["collinear"] else {}),
        text(
            "With {k}, the sum ends at w = ({w1}, {w2}).",
            k=count(len(state.solution.support), "arrow"),
            **numbers,
        ),
        done=scene["collinear"],
        charts=[card("The arrows α·y·x, tip to tail, enlarged", charts.chain(scene, fit))],
        beside=True,
        controls=[toggle(scene, "collinear", "Put the points on one line")],
        numbers=numbers,
    )


def _kept(scene: Scene) -> Mask:
    n = len(scene.points)
    if scene["deleted"] == "none" or not n:
        return np.ones(n, dtype=bool)
    whole = memo(solve, scene.problem)
    if scene["deleted"] == "others":
        return whole.alpha > 0
    chosen = scene["victim"]
    return np.arange(n) != (chosen if chosen in range(n) else mathematics.most_needed(whole))


def _without_deleted(scene: Scene) -> Problem:
    """The scene keeps all its points. Only the problem that is solved loses some."""
    kept = _kept(scene)
    return scene.problem if kept.all() else restricted(scene.problem, kept)


def choose_victim(scene: Scene, stroke: Stroke) -> Scene:
    clicked = None if stroke.moved else stroke.grabbed(scene.points.X)
    return draw(scene, stroke) if clicked is None else scene.set(deleted="one", victim=clicked)


@step(
    "delete",
    example(BLUE, ORANGE, margin="hard", window=WINDOW),
    number=5,
    problem=_without_deleted,
)
def delete(state: State) -> Picture:
    scene, new, old = state.scene, state.solution, memo(solve, state.scene.problem)
    fit, kept = Fit.of(new), _kept(scene)
    traces, over, effect = [*separator(scene, fit), *rings(fit)], [], ""
    caption: Text = text("{k} of {n} points are support vectors.", k=len(old.support), n=len(kept))
    if not kept.all() and old.norm_w:
        effect = mathematics.after_deleting(old, new)
        caption = f"{kept.sum()} of {len(kept)} points are left. {EFFECTS[effect]}"
        traces.append(boundary(scene, Fit.of(old), "primal", "dot", "before"))
        cross = markers(scene.points.X[~kept].T, colour("alert"), 17, symbol="x", name="deleted")
        over = [faded(scene, ~kept, "deleted") if scene["deleted"] == "others" else cross]
    deletions = {"none": "nothing", "others": "all with α = 0", "one": "one support vector"}
    facts = {"points": len(kept), "support": len(new.support)}
    return Picture(
        plane(
            scene, None, traces, [*over, *point_numbers(scene)], stroke="choose_victim", facts=facts
        ),
        caption,
        done=scene["deleted"] == "others" and effect in ("same", ""),
        charts=[
            card("The multipliers, with all the points", multipliers(scene, Fit.of(old)), grow=0.8)
        ],
        controls=[choice(scene, "deleted", "Delete", deletions)],
        caveat=B_MOVED if effect == "bias" else "",
    )


@step("slackness", FOUR_POINTS, number=2, assumes=HSU)
def slackness(state: State) -> Picture:
    scene, best, fit = state.scene, state.solution, Fit.of(state.solution)
    moved, earlier = moved_point(state), state.earlier
    traces = [*separator(scene, fit), *rings(fit)]
    traces += [] if fit.w is None else [charts.distance_ticks(scene, fit)]
    said = "Each ringed point is {margin} from the boundary, and every product is 0."
    joined = (
        moved is not None and earlier is not None and earlier.alpha[moved] == 0 < best.alpha[moved]
    )
    return Picture(
        plane(scene, fit, traces, point_numbers(scene)),
        text(said, margin=best.margin),
        done=bool(joined),
        charts=[card("One row for each point", condition_table(scene, fit))],
    )


@step("three-cases", EIGHT_POINTS, number=1, assumes={"margin": "soft"})
def three_cases(state: State) -> Picture:
    scene, best = state.scene, optimum(state)
    fit = best.fit
    claims, lit = checklist(fit)
    traces = [*separator(scene, fit), *rings(fit), glow(only(lit, *scene.points.X.T), 26)]
    return Picture(
        plane(scene, fit, traces),
        support_counts(fit),
        done=c_lowered(state) & (np.sum(fit.bound) > 0),
        charts=[
            card("α against y·f", charts.step_shape(scene, fit, lit)),
            card("Checked on every point", claims, grow=0),
        ],
        beside=True,
        controls=[c_control(scene, best)],
    )


@step("bias", EIGHT_POINTS, number=4, assumes=ROSENBERG)
def bias(state: State) -> Picture:
    scene, best = state.scene, optimum(state)
    fit = best.fit
    interval = text(
        "No support vector is free, so any b from {low} to {high} is optimal. We draw the middle.",
        low=fit.b - fit.b_play,
        high=fit.b + fit.b_play,
    )
    possible = not best.path or state.later(mathematics.ever_without_free, best.path) is not False
    return Picture(
        plane(scene, fit, [*separator(scene, fit), other_boundaries(scene, fit), *rings(fit)]),
        choose(fit.b_play > 0, interval, text("The ringed points all give b = {b}.", b=fit.b)),
        done=c_lowered(state) & (fit.b_play > 0),
        charts=[card("What the formula gives at each point", charts.bias_votes(scene, fit))],
        controls=[c_control(scene, best)],
        caveat="" if possible else "On these points some support vector is free at every c.",
    )


def _recap_chart(state: State, fit: Fit) -> list[Element]:
    return [card("The multipliers", multipliers(state.scene, fit), grow=0.8)]


PAGE = lesson_page(
    "support_vectors",
    [span, delete, slackness, three_cases, bias, recap(EIGHT_POINTS, _recap_chart)],
    options={
        "deleted": Choice(("none", "others", "one")),
        "victim": Integer(None, 0, MAX_POINTS),
        "collinear": Flag(),
    },
    edits={"choose_victim": choose_victim},
)
