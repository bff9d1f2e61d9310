"""A solver's run at the chosen frame: the plane, the cards and the words."""

from dataclasses import replace

import numpy as np

from svm_engine import History
from svm_explainer.figures.chart import glow
from svm_explainer.figures.convergence import gap, objectives
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.multipliers import multipliers
from svm_explainer.figures.optimum import Optimum
from svm_explainer.figures.plane import boundary, plane, rings, separator
from svm_explainer.live import Element, Value, choose, el, take, text, variable
from svm_explainer.page import State
from svm_explainer.scene import Scene
from svm_explainer.ui.layout import card, side_by_side

from ..duality_game.mathematics import slater_point
from . import charts

RACE_FRAMES = 200
FRAME = variable("frame")


def iterate(scene: Scene, history: History, frame: Value) -> Fit:
    return Fit.from_multipliers(scene.problem, take(history.alpha, frame), take(history.b, frame))


def status(history: History) -> Value:
    """The numbers at this frame, and how the run ended."""
    ending = "converges" if history.converged else "hits its cap" if history.capped else "stalls"
    thinned = " Later steps are thinned." if len(history.steps) <= history.steps[-1] else ""
    bounds = "primal {primal:6g}" + ("" if history.method == "subgradient" else ", dual {dual:6g}")
    return text(
        f"Step {{step}}: {bounds}. The run {ending} at step {{last}}.{thinned}",
        step=take(history.steps, FRAME),
        last=history.steps[-1],
        primal=take(history.primal, FRAME),
        dual=take(history.dual, FRAME),
    )


def smo_choice(scene: Scene, history: History) -> Value:
    assert history.pair is not None
    assert history.unclipped is not None
    assert history.clipped is not None
    first, second = (take(column, FRAME) + 1 for column in history.pair.T)
    clipped = take(np.not_equal(history.unclipped, history.clipped)[:, 0], FRAME)
    said = text(
        "Next: point {first} breaks its optimality condition most"
        + (", and point {second} is the partner that gains most" if scene.bias else "")
        + " (violation {by}). {fate}",
        first=first,
        second=second,
        by=take(history.violation, FRAME),
        fate=choose(
            clipped, "The step leaves the box, and is clipped.", "The step fits in the box."
        ),
    )
    return choose(first > 0, said, "This is the last step.")


def one_solver(
    state: State, best: Optimum, history: History, slater: bool
) -> tuple[Element, list[Element], list[Value]]:
    scene, method, least = state.scene, history.method, state.solution.primal
    fit = iterate(scene, history, FRAME).unless(best.moved, best.fit)
    traces = [*separator(scene, fit), *(rings(fit) if method != "subgradient" else ())]
    if not slater:
        traces.insert(0, boundary(scene, best.fit, "muted", "dot", "optimum"))
    second, words = gap(history, FRAME), ""
    if slater:
        scale, slack = slater_point(state.solution)
        detail = card(
            f"Room at w = {scale:g}w*" if scale else f"Room at w = 0, ξ = {slack:g}",
            charts.room_to_spare(scene, state.solution),
        )
    elif method == "smo":
        assert history.pair is not None
        detail = card(
            "Now, [clipped step](dual), [free step](alert)",
            charts.smo_step(history, FRAME, scene.problem.C, scene.bias),
            grow=1.3,
        )
        traces.append(glow(take(column, take(history.pair, FRAME)) for column in scene.points.X.T))
        words = smo_choice(scene, history)
    elif method == "interior_point":
        detail = card("The central path", charts.central_path(scene, history, FRAME), grow=1.3)
        said = "μ = {mu:2g}. No α is ever exactly 0, so no point loses its mark."
        words = text(said, mu=take(history.mu, FRAME))
    else:
        detail, second = None, charts.blind_descent(history, FRAME, least)
        words = "We know the dotted optimum from the dual; Pegasos does not."
    if detail:
        stems = card("Multipliers", multipliers(scene, fit))
    else:  # Pegasos keeps to no ceiling
        stems = card("Each point's weight in w", multipliers(scene, replace(fit, c=np.inf)))
    progress = card(
        "The best [primal](primal), the [dual](dual), and their gap"
        if detail
        else "The best [primal](primal), and its error",
        el("div.pair", objectives(history, FRAME, least), second),
    )
    return (
        plane(scene, fit, traces),
        [side_by_side(stems, detail), progress],
        [words, status(history)],
    )


def all_solvers(state: State, runs: list[History]) -> tuple[Element, list[Element], list[Value]]:
    scene, last = state.scene, max(run.steps[-1] for run in runs)
    clock = (last + 1.5) ** (FRAME / RACE_FRAMES) - 1  # in steps, evenly along the log axis
    step = np.floor(clock)
    lines = [
        boundary(
            scene,
            iterate(scene, run, charts.frame_at(run, step)),
            charts.RACE_ROLES[run.method],
            name=charts.NAMES[run.method],
        )
        for run in runs
    ]
    ends = (
        f"{charts.NAMES[r.method]} {'hit its cap' if r.capped else 'ended'} at step {r.steps[-1]}"
        for r in runs
    )
    missing = " Pegasos needs a soft margin." if scene.hard else ""
    chart = card("The race", charts.race(runs, clock, state.solution.primal))
    return (
        plane(scene, None, lines),
        [chart],
        [f"{'; '.join(ends)}.{missing}", text("Step {step}", step=step)],
    )
