"""Margin: what the primal problem asks for."""

from dataclasses import replace
from functools import partial

import numpy as np

from svm_engine.objectives import hinge
from svm_explainer.analysis.geometry import hull_sets
from svm_explainer.course import Picture, Step, example, lesson_page, step
from svm_explainer.course.pieces import (
    HSU,
    LINEAR,
    NOT_EDITABLE,
    ROSENBERG,
    c_control,
    c_lowered,
    guess_near_optimum,
    moved_point,
    plain_plane,
    recap,
)
from svm_explainer.figures.chart import Trace, legend_entry, line, markers
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.guess import grips, trial_separator
from svm_explainer.figures.margins import loss_curve
from svm_explainer.figures.optimum import optimum
from svm_explainer.figures.plane import CROWDED, hulls, named_separator, separator, slacks
from svm_explainer.figures.point_labels import point_numbers, tags
from svm_explainer.figures.theme import colour
from svm_explainer.figures.weight_plane import reach
from svm_explainer.live import Text, Value, choose, count, known, text, variable
from svm_explainer.page import State
from svm_explainer.scene import Scene, guess
from svm_explainer.scene.guess import Guess
from svm_explainer.ui.controls import toggle
from svm_explainer.ui.layout import card
from svm_explainer.ui.slider import dial

from . import charts, moves
from .mathematics import shortest_connection, shrunken_hull

BLUE, ORANGE = [(1, 1.8), (2.2, 0.3), (3.2, 2)], [(-1, -0.9), (-3, 0.3), (-1.4, -2.2)]
WINDOW = (-4, 4.2, -3, 2.8)
SIX_POINTS = example(BLUE, ORANGE, c=6, window=WINDOW)
THREE_POINTS = example([(1, 0), (2, 2)], [(0, -1)], window=(-2.2, 3, -2.2, 3))
OVERLAPPING = example([*BLUE, (-0.4, 0.1)], [*ORANGE, (0.7, 0.6)], c=4, window=WINDOW)
CLOUDS = example(
    [(0.9, 1), (2, -0.6), (3.6, 0.6), (3, 2.4), (1.4, 2.4)],
    [(-0.6, -0.6), (-1.4, 1.2), (-3.3, 0.4), (-3, -2), (-0.9, -2.3)],
    c=100,
    window=WINDOW,
)
HARD, SOFT = {"margin": "hard"}, {"margin": "soft"}
CLOSE_ENOUGH = 0.05  # share of the optimum within which a hand-made answer counts as a match
ONLY_THE_MEAN = 1 + 1e-9  # caps that add up to 1, but for rounding, allow just one mixture
STILL_WHOLE = 1 - 1e-9  # a cap that is 1, but for rounding, shrinks nothing


def _mine(scene: Scene) -> Fit:
    chosen = Guess.of(scene)
    return Fit.from_weights(scene.problem, chosen.w, chosen.b)


def _margin_tags(state: State, fit: Fit) -> Trace:
    return tags(state.scene, text("y·f = {m:1f}", m=fit.margins), state.before)


def _revealed(state: State) -> list[Trace]:
    if not state.scene["reveal"]:
        return []
    _, edges, firm = separator(state.scene, Fit.of(state.solution))
    return [edges, firm | legend_entry("optimum")]


FIXED_LINE = {"requires": LINEAR, "prepare": guess_near_optimum(share=0.7), "needs_boundary": False}


@step("one-condition", SIX_POINTS, number=2, **FIXED_LINE)
def one_condition(state: State) -> Picture:
    scene, mine, moved = state.scene, _mine(state.scene), moved_point(state)
    failing = np.sum(mine.slack > 0)
    return Picture(
        plain_plane(scene, None, separator(scene, mine), [_margin_tags(state, mine)]),
        text("Points with y·f below 1: {k}.", k=failing) if failing else "Every point has y·f ≥ 1.",
        done=moved is not None and bool(mine.margins[moved] < 0),
        charts=[card(None, charts.folded(scene, mine))],
    )


@step(
    "rescale",
    SIX_POINTS,
    number=3,
    assumes=HARD,
    requires=LINEAR,
    main_slider="scale",
    prepare=guess_near_optimum(share=0.4),
)
def rescale(state: State) -> Picture:
    scene, chosen, scale = state.scene, Guess.of(state.scene), variable("scale")
    mine = Fit.from_weights(scene.problem, scale * chosen.w, scale * chosen.b)
    least, possible = np.min(mine.margins), chosen.separates(scene)
    touching = chosen.width / chosen.worst_margin(scene) if possible else 1.0
    ends = min(touching / 2, 0.5), max(2 * touching, 1.5)
    said = "The smallest y·f is {least:2f}, and the dashed lines are {margin:2f} from the boundary."
    return Picture(
        plain_plane(
            scene, None, trial_separator(scene, mine, "boundary"), [_margin_tags(state, mine)]
        ),
        text(said, least=least, margin=mine.margin),
        done=abs(least - 1) < CLOSE_ENOUGH,
        controls=[dial(scene, "scale", "Multiply w and b by", *ends, log=True, local=True)],
        numbers={"least": least, "length": np.sqrt(mine.norm_squared)},
        caveat="" if possible else "This line does not separate the classes, so no scale will do.",
    )


def _widest_margin(state: State) -> Picture:
    scene, chosen, best = state.scene, Guess.of(state.scene), state.solution
    worst = chosen.worst_margin(scene)
    widened = replace(chosen, width=worst if worst > 0 else scene.span / 1000)
    mine = Fit.from_weights(scene.problem, widened.w, widened.b)
    marks, handles = grips(scene, "aim", moves.AIMING)
    rows = {"your margin": (max(worst, 0),), "the widest margin": (best.margin,)}
    caption = text("Your margin is {share:%} of the widest.", share=worst / best.margin)
    return Picture(
        plain_plane(
            scene, None, [*trial_separator(scene, mine), *_revealed(state)], marks, handles
        ),
        caption if worst > 0 else "A point is on the wrong side, so this line is not feasible.",
        done=worst / best.margin > 1 - CLOSE_ENOUGH,
        charts=[
            card(
                None, charts.score_bars(rows, best.margin, "Your margin and the widest."), grow=0.5
            )
        ],
        controls=[toggle(scene, "reveal", "Show the optimum")],
    )


def _least_objective(state: State) -> Picture:
    scene, mine, best = state.scene, _mine(state.scene), state.solution
    half, best_half = mine.norm_squared / 2, best.norm_w**2 / 2
    loss = scene.C * np.sum(mine.slack)
    rows = {"your J": (half, loss), "the least J": (best_half, best.primal - best_half)}
    over = (half + loss) / best.primal - 1
    marks, handles = grips(scene, "drag_line")
    traces = [
        *trial_separator(scene, mine, too_close=False),
        *slacks(scene, mine),
        *_revealed(state),
    ]
    bars = charts.score_bars(rows, best.primal, "Your objective and the least one.")
    return Picture(
        plain_plane(scene, None, traces, marks, handles),
        text("Your objective is {over:%} above the least possible.", over=max(over, 0)),
        done=bool(over < CLOSE_ENOUGH),
        charts=[card("[Short w](primal) plus [little slack](alert)", bars, grow=0.65)],
        controls=[toggle(scene, "reveal", "Show the optimum")],
        numbers={"half": half, "loss": loss, "total": half + loss, "c": scene.c},
    )


def _beat_the_optimum(state: State) -> Picture:
    return _widest_margin(state) if state.scene.hard else _least_objective(state)


primal = Step(
    "primal",
    _beat_the_optimum,
    SIX_POINTS,
    number=1,
    options={"reveal": False},
    assumes=HARD,
    requires=LINEAR,
    prepare=guess_near_optimum(turned=0.55),
)
objective = replace(
    primal,
    name="objective",
    example=OVERLAPPING,
    number=None,
    assumes=SOFT,
    prepare=guess_near_optimum(turned=0.6, share=0.5),
)


@step(
    "weight-plane",
    THREE_POINTS,
    number=4,
    assumes=HSU,
    requires=LINEAR,
    prepare=guess_near_optimum(turned=0.15, share=0.5),
)
def weight_plane(state: State) -> Picture:
    scene, mine, best = state.scene, _mine(state.scene), state.solution
    shown = Fit.of(best) if scene["reveal"] else None
    chart = charts.constraints(scene, mine, shown, scene.C, reach(scene, best.norm_w))
    broken = np.sum(mine.slack > 0)
    caption: Text = text(
        "Your w is feasible, and its length is {w}.", w=np.hypot(*known(mine.explicit_w))
    )
    if broken:
        caption = text("Your w breaks {k}.", k=count(broken, "constraint"))
    title = text("The weight plane, at b = {b}", b=mine.b) if scene.bias else "The weight plane"
    return Picture(
        plain_plane(scene, None, trial_separator(scene, mine, None), point_numbers(scene)),
        caption,
        done=not (broken and scene.hard) and bool(mine.primal < 1.1 * best.primal),
        charts=[card(title, chart)],
        beside=True,
    )


@step("hinge", SIX_POINTS, number=5, assumes=SOFT, **FIXED_LINE)
def hinge_loss(state: State) -> Picture:
    scene, mine, moved = state.scene, _mine(state.scene), moved_point(state)
    watched = int(np.argmin(mine.margins)) if moved is None else moved
    said = "{which} has y·f = {m:2f}, so its hinge loss is {loss:2f}."
    traces = [*separator(scene, mine), *slacks(scene, mine)]
    return Picture(
        plain_plane(scene, None, traces, [_margin_tags(state, mine)]),
        text(
            said,
            which="The worst-placed point" if moved is None else "Your point",
            m=mine.margins[watched],
            loss=mine.slack[watched],
        ),
        done=moved is not None and bool(mine.slack[moved] > 1),
        charts=[card(None, loss_curve("hinge", scene, known(mine.margins), hinge, "alert"))],
    )


@step(
    "free-bias",
    OVERLAPPING,
    number=6,
    assumes=ROSENBERG,
    requires=LINEAR,
    shown=moves.slid,
    main_slider="slide",
)
def free_bias(state: State) -> Picture:
    scene, fit = state.scene, Fit.of(state.solution)
    numbers = {"w1": fit.explicit_w[0], "w2": fit.explicit_w[1], "b": fit.b}
    traces = [*named_separator(scene, fit), *slacks(scene, fit)]
    return Picture(
        plain_plane(scene, fit, traces, **NOT_EDITABLE if scene["slide"] else {}),
        text("The optimum has w = ({w1}, {w2}) and b = {b}.", **numbers),
        done=abs(scene["slide"]) > 0.3,
        controls=[dial(scene, "slide", "Slide all the points", -1, 1)],
        numbers=numbers,
    )


def _connection_words(scene: Scene, length: Value, cap: Value) -> Text:
    times = "twice the margin" if scene.bias else "equal to the margin"
    whole = "The hulls are whole, and the shortest connection is {length} long"
    whole = f"{whole}: {times}." if scene.hard else f"{whole}."
    first, second = hull_sets(scene.problem)
    fewest = min(len(first), len(second)) if scene.bias else len(first)
    shrunk = "The hulls have shrunk: no point may make up more than {cap:%} of a mixture.{mean}"
    mean = choose(cap * fewest <= ONLY_THE_MEAN, " That leaves just the mean.", "")
    return choose(cap >= STILL_WHOLE, text(whole, length=length), text(shrunk, cap=cap, mean=mean))


@step(
    "hulls",
    CLOUDS,
    number=7,
    assumes=ROSENBERG,
    requires=LINEAR,
    prepare=moves.with_mirrored_in_view,
)
def convex_hulls(state: State) -> Picture:
    scene, solution = state.scene, state.solution
    # For a crowd the browser would need too large a table to shrink the hulls by itself.
    best = optimum(state) if len(scene.points) <= CROWDED else None
    fit = best.fit if best else Fit.of(solution)
    p, q, cap = shortest_connection(
        fit.problem, fit.alpha if best and best.path else solution.alpha, fit.C
    )
    ends = [[p[k], q[k]] for k in (0, 1)]
    traces = [
        *separator(scene, fit, margin=False),
        *hulls(fit.problem, opacity=0.06),
        *hulls(fit.problem, partial(shrunken_hull, cap=cap), 0.25),
        line(ends, "dual", 4, name="shortest connection"),
        markers(ends, colour("dual"), 9),
    ]
    if not scene.bias:
        mirrored = -scene.points.X[scene.points.y < 0].T
        traces.append(markers(mirrored, colour("negative"), 8, symbol="square-open", name="y·x"))
    return Picture(
        plain_plane(scene, fit, traces),
        _connection_words(scene, np.hypot(p[0] - q[0], p[1] - q[1]), cap),
        done=c_lowered(state) & (cap < 0.7),
        controls=[c_control(scene, best)],
    )


PAGE = lesson_page(
    "margin",
    [
        one_condition,
        rescale,
        primal,
        weight_plane,
        hinge_loss,
        objective,
        free_bias,
        convex_hulls,
        recap(OVERLAPPING),
    ],
    options=moves.OPTIONS,
    edits={"drag_line": guess.drag, "aim": moves.aim, "drag_weights": moves.drag_weights},
)
