"""The Playground: place points, drag c, and watch the primal meet the dual."""

import numpy as np

from svm_engine import History, Status
from svm_explainer.figures.convergence import gap, objectives, recorded
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.multipliers import multipliers
from svm_explainer.figures.optimum import optimum
from svm_explainer.figures.plane import answer, boundary, plane
from svm_explainer.live import Element, Value, el, keep, take, text, variable
from svm_explainer.page import Page, State
from svm_explainer.scene import Number
from svm_explainer.ui.controls import prose
from svm_explainer.ui.layout import blank, card, stage
from svm_explainer.ui.narration import narration, no_answer
from svm_explainer.ui.slider import c_slider, play_button, slider

REPLAY = variable("replay")  # from 0 to 1


def convergence(state: State, history: History, frame: Value) -> Element:
    scene = state.scene
    method = "SMO" if scene.bias else "Coordinate ascent"
    where = "" if scene.hard else text(" at c = {c:4g}", c=scene.c)
    ending = ", stopped at its cap" if history.capped else ""
    progress = text("step {now} of {last}", now=take(history.steps, frame), last=history.steps[-1])
    # The run's boundaries are sent only once the replay has begun.
    track = slider("replay", scene["replay"], 0, 1, "Replay", local=scene["replay"] < 1, seconds=6)
    title = text("{method}{where}{ending}: ", method=method, where=where, ending=ending)
    return card(
        el("span", title, *prose("the best [primal](primal) meets the [dual](dual)")),
        el("div.pair", objectives(history, frame, state.solution.primal), gap(history, frame)),
        el("div.player", play_button("replay", "the run"), el("div.track", track), progress),
        grow=1.6,
        key="convergence",
    )


def view(state: State) -> Element:
    scene, best = state.scene, optimum(state)
    traces = answer(scene, best)
    stems = multipliers(scene, best.fit)
    if no_answer(state):
        unbounded = best.solution.status == Status.INFEASIBLE
        why = (
            "The dual grows without limit, so nothing meets." if unbounded else "Nothing to solve."
        )
        stems = blank("No α is best: some can always be raised.") if unbounded else stems
        run = card("Primal and dual", blank(why), grow=1.6, key="convergence")
    elif history := state.later(recorded, scene.problem, "smo"):
        frame = np.rint(REPLAY * (len(history.steps) - 1))
        run = convergence(state, history, frame)
        if scene["replay"] < 1:
            alpha, b = take(history.alpha, frame), take(history.b, frame)
            iterate = Fit.from_multipliers(scene.problem, alpha, b)
            traces.append(boundary(scene, iterate, "dual", name="at this step"))
    else:
        run = keep("convergence", card("Primal and dual", grow=1.6))
    return stage(
        state,
        plane(scene, best.fit, traces),
        [card("Multipliers α, one for each point", stems), run],
        c_slider(scene, best),
        narration(state, best),
    )


PAGE = Page("playground", "Playground", view, options={"replay": Number(1.0, 0, 1)})
