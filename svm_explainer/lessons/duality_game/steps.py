"""Duality game: Hsu's Optimizer against the Adversary."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from svm_engine import Problem
from svm_explainer.analysis.support import restricted
from svm_explainer.course import Picture, example, lesson_page, step
from svm_explainer.course.pieces import (
    HARD_WITH_BIAS,
    HSU,
    LINEAR,
    guess_near_optimum,
    linear_optimum,
    recap,
)
from svm_explainer.figures import space
from svm_explainer.figures.chart import Trace
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.guess import grips, trial_separator
from svm_explainer.figures.multipliers import MOST_BARS, multipliers
from svm_explainer.figures.plane import boundary, faded, named_separator, plane, rings, separator
from svm_explainer.figures.point_labels import point_numbers
from svm_explainer.figures.weight_plane import reach
from svm_explainer.live import Element, edit, text
from svm_explainer.page import State, memo
from svm_explainer.scene import Scene
from svm_explainer.ui.controls import button, choice, toggle
from svm_explainer.ui.layout import card

from . import charts, mathematics, moves
from .payoff import Payoff

WINDOW = (-2.2, 3, -2.2, 3)
THREE_POINTS = example([(1, 0), (2, 2)], [(0, -1)], c=6, window=WINDOW)
TWO_POINTS = example([(1, 0.3)], [(-0.2, -1)], c=1, window=(-2.2, 2.2, -2.2, 2.2))
ONE_IDLE = example([(1, 0.5)], [(-3, -0.5)], window=(-3.8, 2.4, -2.8, 2.8))
NO_OPTIMUM = "No line separates these points, so the game has no finite optimum."
CANDIDATES = 12  # points near the margin, among which a negative multiplier is looked for


def _game(turned: float = 0.0, share: float = 1.0, **options: Any) -> dict[str, Any]:
    """The details of a step in which the game is played, from this opening line."""
    opening = guess_near_optimum(turned, share)
    return {
        "requires": LINEAR,
        "options": options,
        "prepare": lambda scene: moves.with_bounds(opening(scene)),
        "needs_boundary": False,
    }


def _played(
    state: State, payoff: Payoff, *more_charts: Element, extra: Sequence[Trace] = (), **parts: Any
) -> Picture:
    """The table: the Optimizer's line on the plane, and the Adversary's multipliers as bars."""
    scene = state.scene
    wanted = moves.handles_of(scene)
    marks, handles = grips(scene, "drag_plane", wanted) if wanted else ([], None)
    traces = [*trial_separator(scene, payoff.fit, None, too_close=bool(wanted)), *extra]
    draggable = scene["side"] != "optimizer" and len(scene.points) <= MOST_BARS
    bars = multipliers(
        scene, payoff.fit, moves.alpha_scale(scene), "drag_multiplier" if draggable else None
    )
    caveat = NO_OPTIMUM if payoff.infeasible else ""
    if scene["side"] != "optimizer" and not draggable:
        caveat = f"With more than {MOST_BARS} points the bars are too thin to drag."
    w = payoff.table.w
    defaults: dict[str, Any] = {
        "charts": [card("The Adversary’s multipliers [α](dual)", bars, grow=1.1), *more_charts],
        "beside": bool(more_charts),
        "caveat": caveat,
    }
    return Picture(
        plane(scene, None, traces, [*point_numbers(scene), *marks], handles, stroke="drag_plane"),
        payoff.sentence(),
        controls=[*parts.pop("controls", ()), payoff.escape()],
        numbers={"half": payoff.norm_term, "sum": payoff.constraint_term, "total": payoff.total}
        | {"w1": w[0], "w2": w[1], "optimum": state.solution.primal},
        **defaults | parts,
    )


def _payoff(state: State) -> Payoff:
    return Payoff(state.scene, state.solution, moves.Board.of(state.scene))


def _bounds_card(state: State, payoff: Payoff) -> Element:
    optimum = math.inf if state.solution.proof else state.solution.primal
    chart = charts.number_line(*moves.bounds(state.scene), optimum, payoff.total)
    return card("Bounds so far; ★ is the optimum", chart, grow=0.7)


def _reaches_optimum(state: State, payoff: Payoff, share: float) -> bool:
    return not payoff.infeasible and payoff.table.payoff > share * state.solution.primal


@step("lagrangian", THREE_POINTS, number=1, assumes=HSU, **_game(0.45, 0.9, side="both"))
def lagrangian(state: State) -> Picture:
    payoff, before = _payoff(state), state.before
    same_table = before["played_on"] == state.scene["played_on"]
    raised = same_table and (payoff.table.alpha > moves.chosen_alpha(before))[payoff.broken].any()
    return _played(state, payoff, done=bool(raised))


@step("adversary", THREE_POINTS, number=2, assumes=HSU, **_game(0, 0.6, side="optimizer"))
def adversary(state: State) -> Picture:
    payoff = _payoff(state)
    return _played(state, payoff, done=bool(payoff.broken.any()))


@step("optimizer", THREE_POINTS, number=3, assumes=HSU, **_game(side="adversary"))
def optimizer(state: State) -> Picture:
    payoff, radius = _payoff(state), reach(state.scene, state.solution.norm_w)
    bowl = card("L over the weight plane", charts.bowl(payoff.table.w, radius), grow=1.1)
    best = max(moves.bounds(state.scene)[1], default=math.nan)
    picture = _played(state, payoff, bowl, done=_reaches_optimum(state, payoff, 0.9))
    said = text("{now} Your best so far is {best}.", now=picture.caption, best=best)
    return replace(picture, caption=said)


@step("weak-duality", THREE_POINTS, number=4, assumes=HSU, **_game(0.2, 0.65, side="both"))
def weak_duality(state: State) -> Picture:
    scene, payoff = state.scene, _payoff(state)
    uppers, lowers = moves.bounds(scene)
    upper, lower = min(uppers, default=math.inf), max(lowers, default=-math.inf)
    sides = {"both": "both", "optimizer": "Optimizer", "adversary": "Adversary"}
    turns = {"first": "first", "second": "second"}
    controls = [
        button("Better", on=edit("improve", share=0.5), title="Go halfway to the best move"),
        button("Perfect", on=edit("improve", share=1), title="Make the best move"),
        choice(scene, "side", "You play", sides),
        choice(scene, "turn", "and move", turns) if scene["side"] != "both" else None,
    ]
    met = math.isfinite(upper) and upper - lower < 0.02 * upper
    picture = _played(state, payoff, _bounds_card(state, payoff), done=bool(met), controls=controls)
    return replace(picture, numbers={"lower": lower, "upper": upper})


def _at_the_foot(scene: Scene) -> Scene:
    """Start the climb with both multipliers low."""
    if moves.current(scene)["alpha"] is None and len(scene.points) > 1:
        best = linear_optimum(scene)
        scene = moves.put_pair(scene, best.alpha[moves.chosen_pair(best)] * [0.1, 0.3])
    return moves.with_bounds(guess_near_optimum()(scene))


@step(
    "dual",
    TWO_POINTS,
    number=6,
    assumes=HSU,
    requires=LINEAR,
    options={"side": "adversary"},
    prepare=_at_the_foot,
)
def dual(state: State) -> Picture:
    scene, best, payoff = state.scene, state.solution, _payoff(state)
    if len(scene.points) < 2:
        return _played(state, payoff, caveat="This chart needs two points. Add another.")
    chart = charts.dual_contours(best, moves.chosen_pair(best), payoff.table.alpha)
    return _played(
        state,
        payoff,
        extra=[boundary(scene, Fit.of(best), "ink", "dot", "optimum")],
        charts=[card("Level curves of the [dual](dual); ★ is the top", chart)],
        beside=True,
        done=_reaches_optimum(state, payoff, 0.98),
    )


@step("saddle", THREE_POINTS, number=5, assumes=HSU, requires=LINEAR)
def saddle(state: State) -> Picture:
    scene, best, fit = state.scene, state.solution, Fit.of(state.solution)
    return Picture(
        plane(scene, fit, [*named_separator(scene, fit), *rings(fit)]),
        text("Whoever moves first, perfect play ends at L = {value}.", value=best.primal),
        done=scene["turned"] != state.before["turned"],
        charts=[card("The payoff L; drag to turn it", charts.saddle(scene, best))],
        beside=True,
        numbers={"value": best.primal},
    )


def _closed_form(scene: Scene) -> mathematics.ClosedForm | None:
    nearest = np.argsort(np.abs(linear_optimum(scene).margins - 1), kind="stable")[:CANDIDATES]
    return memo(mathematics.negative_multiplier, scene.problem, nearest)


def _few_points(scene: Scene) -> Problem:
    """The hard margin on the few points for which the closed form goes wrong, if there are any."""
    found = _closed_form(scene)
    return replace(restricted(scene.problem, found.points), c=math.inf) if found else scene.problem


@step("no-closed-form", ONE_IDLE, number=7, assumes=HSU, requires=LINEAR, problem=_few_points)
def no_closed_form(state: State) -> Picture:
    scene, exact, found = state.scene, state.solution, _closed_form(state.scene)
    fit, signed = Fit.of(exact), scene["signed"]
    if found is None:
        caveat = "No few of these points give a negative multiplier. The lesson’s example does."
        return Picture(plane(scene, fit, separator(scene, fit)), "", caveat=caveat)
    traces = [*separator(scene, fit), *rings(fit)]
    caption = text("With α ≥ 0 the margin is {m}, and one multiplier is 0.", m=exact.margin)
    if signed:
        wrong = Fit.from_weights(scene.problem, found.w, found.b)
        traces += trial_separator(scene, wrong, "without α ≥ 0", too_close=False)
        said = "Without α ≥ 0 the margin is only {wrong}, against the true {m}."
        caption = text(said, wrong=wrong.margin, m=exact.margin)
    left_out = ~np.isin(np.arange(len(scene.points)), found.points)
    over = [
        *([faded(scene, left_out, "left out")] if left_out.any() else []),
        *point_numbers(scene),
    ]
    return Picture(
        plane(scene, None, traces, over),
        caption,
        done=signed,
        charts=[card("The multipliers", charts.signed_multipliers(found, exact.alpha, signed))],
        beside=True,
        controls=[toggle(scene, "signed", "Drop the rule α ≥ 0")],
    )


def _runaway_card(state: State, title: str, name: str, slope: float, both_ways: bool) -> Element:
    unit = state.solution.primal if 0 < state.solution.primal < math.inf else 1.0
    return card(title, charts.runaway(name, slope, unit, both_ways))


@step(
    "balance",
    TWO_POINTS,
    number=8,
    assumes=HARD_WITH_BIAS,
    **_game(side="adversary", balanced=False),
)
def balance(state: State) -> Picture:
    payoff = _payoff(state)
    chart = _runaway_card(state, "What b does to L", "b", -payoff.imbalance, both_ways=True)
    return _played(state, payoff, chart, done=bool(payoff.imbalance))


@step(
    "upper-bound",
    TWO_POINTS,
    number=9,
    assumes={"margin": "soft", "bias": True},
    **_game(side="adversary", capped=False),
)
def upper_bound(state: State) -> Picture:
    payoff, problem = _payoff(state), state.solution.problem
    if problem.hard or not np.isfinite(payoff.table.alpha).all():
        return _played(state, payoff)
    slope = problem.C - payoff.table.alpha.max()
    chart = _runaway_card(state, "What slack does to L", "slack ξ at the tallest bar", slope, False)
    return _played(state, payoff, chart, done=bool(payoff.excess))


def _recap_chart(state: State, fit: Fit) -> list[Element]:
    return [card("The optimal multipliers [α](dual)", multipliers(state.scene, fit))]


PAGE = lesson_page(
    "duality_game",
    [
        lagrangian,
        adversary,
        optimizer,
        weak_duality,
        dual,
        saddle,
        no_closed_form,
        balance,
        upper_bound,
        recap(THREE_POINTS, _recap_chart),
    ],
    options=moves.OPTIONS | space.OPTIONS,
    edits=moves.EDITS | {"turn": space.turn},
)
