"""Solvers: real iterations, one at a time."""

import numpy as np

from svm_engine import History
from svm_engine.lessons.game import slater_point
from svm_explainer.figures import solvers as charts
from svm_explainer.figures.chart import glow
from svm_explainer.figures.convergence import gap, objectives, recorded
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.multipliers import multipliers
from svm_explainer.figures.optimum import Optimum, optimum
from svm_explainer.figures.plane import answer, boundary, plane, rings, separator
from svm_explainer.live import (
    Element,
    Page,
    State,
    Step,
    Value,
    choose,
    el,
    keep,
    take,
    text,
    variable,
)
from svm_explainer.scene import Integer, Scene
from svm_explainer.ui.layout import blank, card, side_by_side, stage, working
from svm_explainer.ui.narration import commentary, no_answer, way_out
from svm_explainer.ui.slider import c_slider, player

from . import derivations

SLATER, SMO, INTERIOR, PEGASOS, RACE = range(1, 6)
METHODS = {SLATER: "smo", SMO: "smo", INTERIOR: "interior_point", PEGASOS: "subgradient"}
END, RACE_FRAMES = 999, 200
FRAME = variable("frame")
STEPS = (
    Step(
        "The gap closes",
        "{hard: Twice the optimal w meets every constraint with room to spare. | With w = 0 and "
        "every slack at 2, each constraint has room to spare.} That is **Slater's condition**, "
        "and it promises that [primal](primal) and [dual](dual) meet. Press play: their gap falls "
        "to rounding error.",
        {"frame": END},
    ),
    Step(
        "SMO: two at a time",
        "{bias: SMO moves two multipliers along the line that keeps Σαy = 0, | Without a bias SMO "
        "is coordinate ascent: one multiplier moves alone,} to the dual's peak there, and clips "
        "the step to the box. Step forward with › or →. The dual never falls, but the primal may "
        "rise.",
        {"frame": 0},
    ),
    Step(
        "Interior point",
        "Keep every α strictly inside its box, with each product α × room near μ, and drive μ to "
        "0. The iterates follow this **central path**, and only at its end do most α vanish.",
        {"frame": 0},
    ),
    Step(
        "Pegasos: no dual",
        "Pegasos takes noisy downhill steps on the soft-margin primal. It gets close, but with no "
        "lower bound it **cannot tell** how close, so it runs until it is stopped.",
        {"frame": 0},
        needs={"margin": "soft"},
    ),
    Step(
        "The race",
        "The solvers on one chart. Interior point takes a dozen or two steps on almost any "
        "problem, but each solves a linear system. SMO's steps are cheap, but it may need many. "
        "{hard: Add points near the margin, | Raise c,} and race again.",
        {"frame": END},
    ),
)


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
        "Next: point {first} breaks its KKT condition most"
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
    state: State, best: Optimum, history: History
) -> tuple[Element, list[Element], list[Value]]:
    scene, step, least = state.scene, state.scene["step"], state.solution.primal
    fit = iterate(scene, history, FRAME).unless(best.moved, best.fit)
    traces = [*separator(scene, fit), *(rings(fit) if step != PEGASOS else ())]
    second, words = gap(history, FRAME), ""
    if step == SLATER:
        scale, slack = slater_point(state.solution)
        detail = card(
            f"Room at w = {f'{scale:g}w*' if scale else 0}, ξ = {slack:g}",
            charts.room_to_spare(scene, state.solution),
        )
    elif step == SMO:
        assert history.pair is not None
        detail = card(
            "Now, [clipped step](dual), [free step](alert)",
            charts.smo_step(history, FRAME, scene.problem.C, scene.bias),
            grow=1.3,
        )
        traces.append(glow(take(column, take(history.pair, FRAME)) for column in scene.points.X.T))
        words = smo_choice(scene, history)
    elif step == INTERIOR:
        detail = card("The central path", charts.central_path(scene, history, FRAME), grow=1.3)
        words = text(
            "μ = {mu:e}. Every point has a ring, since no α is ever exactly 0.",
            mu=take(history.mu, FRAME),
        )
    else:
        detail, second = None, charts.blind_descent(history, FRAME, least)
        words = "The dotted line is the optimum. We know it from the dual; Pegasos does not."
    stems = card("Multipliers" if detail else "Each point's weight in w", multipliers(scene, fit))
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
        f"{charts.NAMES[r.method]} {'hit its cap' if r.capped else 'ended'} at step {r.steps[-1]:,}"
        for r in runs
    )
    missing = " Pegasos needs a soft margin." if scene.hard else ""
    chart = card("The race", charts.race(runs, clock, state.solution.primal))
    return (
        plane(scene, None, lines),
        [chart],
        [f"{'; '.join(ends)}.{missing}", text("Step {step}", step=step)],
    )


def view(state: State) -> Element:
    scene, step, best = state.scene, state.scene["step"], optimum(state)
    slider, reason = c_slider(scene, best, editable=False), no_answer(state)
    if step == PEGASOS and scene.hard:
        reason = "Pegasos descends on the hinge loss, which a hard margin lacks. Choose Rosenberg."
    figure = plane(scene, best.fit, answer(scene, best))
    if reason:
        return stage(
            state,
            figure,
            [card("Solvers", blank("Nothing to run."))],
            slider,
            commentary(reason, way_out(state)),
        )
    methods = list(charts.NAMES)[: 3 - scene.hard] if step == RACE else [METHODS[step]]
    runs = [state.later(recorded, scene.problem, method) for method in methods]
    if None in runs:
        waiting = commentary("The solver is running.", headline="The optimum")
        footer = keep("player", player("frame", 0, 1, "step", 1)), slider, waiting
        return stage(state, figure, [keep(f"run {step}", working())], *footer)
    figure, cards, (words, headline) = (
        all_solvers(state, runs) if step == RACE else one_solver(state, best, runs[0])
    )
    last = RACE_FRAMES if step == RACE else len(runs[0].steps) - 1
    transport = player("frame", scene["frame"], last, "step", float(np.clip(last / 4, 4, 14)))
    words = choose(
        best.moved, "This is the optimum at the new c. Let go to run the solver there.", words
    )
    column = el("div.column", *cards, data_key=f"run {step}")
    return stage(state, figure, [column], transport, slider, commentary(words, headline=headline))


ROWS = [(1, 1, 1), (2, 2.5, 1), (3, 0.5, 1), (-1, -0.5, -1), (0, -2, -1), (-2.5, 0.5, -1)]

PAGE = Page(
    "solvers",
    "Solvers",
    view,
    options={"frame": Integer(END, 0, END)},
    steps=STEPS,
    small_example=lambda scene: (ROWS, {"c": 2}),
    derivation=derivations.solvers,
    main_slider=lambda scene: "frame",
)
