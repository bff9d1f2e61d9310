"""The duality game's cards."""

import math
from dataclasses import replace

import numpy as np

from svm_engine import solve
from svm_explainer.analysis.support import restricted
from svm_explainer.figures import weights
from svm_explainer.figures.chart import CLEAR, labels
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.guess import trial_band
from svm_explainer.figures.multipliers import MOST_STEMS, multipliers
from svm_explainer.figures.plane import classifier, faded, plane, rings, separator
from svm_explainer.live import Element
from svm_explainer.page import State, memo
from svm_explainer.ui.layout import blank, card

from . import charts, moves
from . import mathematics as game
from .payoff import Payoff


def saddle_view(state: State) -> tuple[Element, list[Element], str]:
    scene, solution, fit = state.scene, state.solution, Fit.of(state.solution)
    figure = plane(scene, fit, classifier(scene, fit))
    words = f"min max L = max min L = {solution.primal:.4g}: this is strong duality."
    return figure, [card("The payoff L", charts.saddle(scene, solution))], words


def signs_view(state: State) -> tuple[Element, list[Element], str]:
    scene, problem = state.scene, state.scene.problem
    nearest = np.argsort(np.abs(state.solution.margins - 1))[:12]
    found = game.negative_multiplier(problem, nearest)
    if found is None:
        words = "These points give no negative multiplier. Press Small example for some that do."
        return plane(scene, None), [card("Multipliers", blank(words))], ""
    exact = memo(solve, replace(restricted(problem, found.points), c=math.inf))
    fit, signed = Fit.of(exact), scene["signed"]
    traces = [*separator(scene, fit), *rings(fit)]
    if signed:
        traces += trial_band(scene, Fit.from_weights(problem, found.w, found.b), "closed form")[:2]
    words = "This is the hard margin of these few points alone. One of them has α = 0."
    if signed:
        words = f"The closed form's margin is {1 / np.hypot(*found.w):.3g}, not {exact.margin:.3g}."
    others = faded(scene, ~np.isin(np.arange(problem.n), found.points), "left out")
    numbers = [f"{CLEAR}{index + 1}" for index in found.points]
    names = labels(problem.X[found.points].T, numbers, "ink", "top right", 14)
    figure = plane(scene, None, traces, [others, names])
    return (
        figure,
        [
            card(
                "Multipliers, with a hard margin",
                charts.signed_multipliers(found, exact.alpha, signed),
            )
        ],
        words,
    )


def bowl(state: State, table: moves.Table) -> Element:
    solution = state.solution
    assert solution.w is not None
    radius = weights.reach(state.scene, solution.norm_w) / 1.5
    return card("L over w, for your α", weights.bowl(table.w, solution.w, radius), grow=1.2)


def runaway(state: State, table: moves.Table, by_bias: bool) -> Element:
    """How the Optimizer punishes a broken rule of the dual: by b, or else by slack."""
    problem, primal = state.solution.problem, state.solution.primal
    if by_bias:
        slope, name = -game.imbalance(problem, table.alpha), "b"
        totals = [f"{table.alpha[problem.y == label].sum():.3g}" for label in (1, -1)]
        title = f"Totals of α: [{totals[0]}](positive) against [{totals[1]}](negative)"
    else:
        slope, name = problem.C - table.alpha.max(), "ξ of the tallest stem"
        title = "What slack does to L"
    unit = primal if 0 < primal < math.inf else 1.0
    return card(title, charts.runaway(name, slope, unit, by_bias))


def stems(state: State, payoff: Payoff) -> Element:
    scene, top = state.scene, moves.alpha_scale(state.solution)
    mine = scene["side"] != "optimizer" and len(scene.points) <= MOST_STEMS
    chart = multipliers(scene, payoff.fit, top, "drag_multiplier" if mine else None)
    return card(("Drag the" if mine else "The") + " [Adversary's](dual) α", chart)


def climb(state: State, table: moves.Table) -> Element:
    pair = moves.chosen_pair(state.solution)
    chart = charts.dual_contours(state.solution, pair, table.alpha)
    allowed = "stripe" if state.scene.bias else "shaded box"
    return card(f"The dual. Only the [{allowed}](dual) is allowed.", chart, grow=2)


def bounds(state: State, payoff: Payoff) -> Element:
    optimum = math.inf if state.solution.proof else state.solution.primal
    chart = charts.number_line(*moves.bounds(state.scene), optimum, payoff.total)
    return card("Payoffs; ★ is the optimum", chart, grow=0.55)
