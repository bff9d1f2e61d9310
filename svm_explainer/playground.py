"""The Playground: place points, drag c, and watch the primal meet the dual."""

import numpy as np

from svm_engine import History, Status

from .course.navigation import page_link
from .course.text import outline
from .figures.convergence import gap, objectives, recorded
from .figures.fit import Fit
from .figures.multipliers import multipliers
from .figures.optimum import Optimum, optimum_or_sketch
from .figures.plane import answer, boundary, plane
from .live import Child, Element, Value, choose, el, keep, take, text, variable
from .page import HOME, Page, State
from .scene import Number
from .scene.workspace import MINE
from .ui import toolbar
from .ui.controls import control, group, prose
from .ui.layout import blank, card, stage
from .ui.narration import narration, no_answer
from .ui.slider import c_slider, play_button, slider

REPLAY = variable("replay")  # from 0 to 1
RUN_TITLE = "Primal and dual objectives"
HEADING = "A support vector machine, live"
INVITATION = "Click to add a point, drag one to move it, and watch the boundary follow."


def _run_title(history: History) -> list[Child]:
    """Claim that the two curves meet only where this run gets that far."""
    if history.converged:
        return prose("The [primal](primal) falls and the [dual](dual) rises until they meet")
    stop = f"{history.steps[-1]:,} steps of a simple solver"
    return prose(f"The [primal](primal) and the [dual](dual) are still apart after {stop}")


def _run(state: State, history: History, frame: Value) -> Element:
    scene = state.scene
    where = "" if scene.hard else text(", at c = {c:4g}", c=scene.c)
    progress = text("step {now} of {last}", now=take(history.steps, frame), last=history.steps[-1])
    # The run's boundaries are sent only once the replay has begun.
    track = slider("replay", scene["replay"], 0, 1, "Replay", local=scene["replay"] < 1, seconds=6)
    return card(
        el("span", *_run_title(history), where),
        el("div.pair", objectives(history, frame, state.solution.primal), gap(history, frame)),
        el("div.player", play_button("replay", "the run"), el("div.track", track), progress),
        grow=1.7,
        key="convergence",
    )


def _certificate(best: Optimum) -> Element:
    """The optimum's own two objectives, which follow the slider."""
    fit, certified = best.fit, best.solution.status == Status.OPTIMAL
    words = text(
        "{kind}: primal {primal:5g}, dual {dual:5g}, relative gap {gap:e}",
        kind=choose(best.estimated, "An estimate", "Certified optimal"),
        primal=fit.primal,
        dual=fit.dual,
        gap=fit.relative_gap,
    )
    return el("p.hint.spoiler", words if certified else "Not certified", data_testid="certificate")


def _bars(state: State) -> list[Element]:
    scene = state.scene
    first = next(iter(outline().values()))
    start = page_link(state.address, first.name, f"New to SVMs? {first.title}")
    heading = el(
        "div.bar.heading",
        el("h1", HEADING),
        el("p", INVITATION, " ", None if "navigation" in scene.hide else start),
        el("div.ending", toolbar.reveal_button(scene), toolbar.menu(scene)),
    )
    drawing = el(
        "div.ending.drawing",
        control(scene, "points", group("Class to add", *toolbar.class_tools(scene))),
        control(scene, "points", toolbar.undo_button()),
        toolbar.tools_button(scene, "More tools"),
    )
    received = toolbar.source_picker(state, {MINE: "My points"})
    return [heading, el("div.bar.settings", received, *toolbar.model_pickers(scene), drawing)]


def view(state: State) -> Element:
    scene, best = state.scene, optimum_or_sketch(state)
    traces, bars = answer(scene, best), multipliers(scene, best.fit)
    certificate = None if no_answer(state) else _certificate(best)
    if best.solution.status == Status.INFEASIBLE:
        bars = blank("No multipliers are best: some can always be raised.")
        why = blank("The dual grows without limit, so nothing meets.")
        run = card(RUN_TITLE, why, grow=1.7, key="convergence")
    elif no_answer(state):
        run = card(RUN_TITLE, blank("There is nothing to solve yet."), grow=1.7, key="convergence")
    elif best.solution.status == Status.IMPRECISE:
        why = blank("The optimum is not certified, so there is no known level for them to meet at.")
        run = card(RUN_TITLE, why, grow=1.7, key="convergence")
    elif history := state.later(recorded, scene.problem, "smo"):
        frame = np.rint(REPLAY * (len(history.steps) - 1))
        run = _run(state, history, frame)
        if scene["replay"] < 1:
            alpha, b = take(history.alpha, frame), take(history.b, frame)
            iterate = Fit.from_multipliers(scene.problem, alpha, b)
            traces.append(boundary(scene, iterate, "dual", name="at this step"))
    else:
        run = keep("convergence", card(RUN_TITLE, grow=1.7))
    return stage(
        state,
        plane(scene, best.fit, traces),
        [card("Lagrange multipliers α, one for each point", bars), run, certificate],
        el("div.player", el("div.track", c_slider(scene, best)), toolbar.balance_switch(scene)),
        narration(state, best),
        bars=_bars(state),
    )


PAGE = Page(HOME, "Playground", view, options={"replay": Number(1.0, 0, 1)})
