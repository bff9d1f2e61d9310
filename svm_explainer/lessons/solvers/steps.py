"""Solvers: real iterations, one at a time."""

import numpy as np

from svm_explainer.figures.convergence import recorded
from svm_explainer.figures.optimum import optimum
from svm_explainer.figures.plane import answer, plane
from svm_explainer.live import Element, choose, el, keep
from svm_explainer.page import Page, State, Step
from svm_explainer.scene import Integer
from svm_explainer.ui.layout import blank, card, stage, working
from svm_explainer.ui.narration import commentary, no_answer, way_out
from svm_explainer.ui.slider import c_slider, player

from .. import derivations
from . import cards as lesson
from . import charts

SLATER, SMO, INTERIOR, PEGASOS, RACE = range(1, 6)
METHODS = {SLATER: "smo", SMO: "smo", INTERIOR: "interior_point", PEGASOS: "subgradient"}
END = 999  # past the last frame of any run
STEPS = (
    Step(
        "The gap closes",
        "{hard: If the classes separate, twice the optimal w meets every constraint with room to "
        "spare. | With w = 0 and every slack at 2, each constraint has room to spare.} That is "
        "**Slater's condition**, and it promises that [primal](primal) and [dual](dual) meet. "
        "Press play: their gap falls to rounding error.",
        {"frame": END},
    ),
    Step(
        "SMO, step by step",
        "{bias: SMO moves two multipliers along the line that keeps Σαy = 0, | Without a bias SMO "
        "is coordinate ascent: one multiplier moves alone,} to the dual's peak there, and clips "
        "the step to the box. Step forward with › or →. The dual never falls, but the primal may "
        "rise.",
        {"frame": 0},
    ),
    Step(
        "Interior point",
        "Keep every α strictly inside its box, with each product α × room near μ, and drive μ to "
        "0. Press play: the iterates follow this **central path**, and only at its end do most α "
        "vanish.",
        {"frame": 0},
    ),
    Step(
        "Pegasos: no dual",
        "Pegasos takes noisy downhill steps on the soft-margin primal. Press play. It gets close, "
        "but with no lower bound it **cannot tell** how close, so it runs until it is stopped.",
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
        lesson.all_solvers(state, runs)
        if step == RACE
        else lesson.one_solver(state, best, runs[0], step == SLATER)
    )
    last = lesson.RACE_FRAMES if step == RACE else len(runs[0].steps) - 1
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
