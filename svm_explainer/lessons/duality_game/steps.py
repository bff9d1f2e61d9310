"""Duality game: Hsu's Optimizer against the Adversary."""

import numpy as np

from svm_explainer.figures import space
from svm_explainer.figures.chart import glow
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.guess import grips, trial_band
from svm_explainer.figures.plane import boundary, obstacle, plane
from svm_explainer.live import Element, edit
from svm_explainer.page import Page, State, Step
from svm_explainer.scene import Scene
from svm_explainer.ui.controls import button, choice, row, toggle
from svm_explainer.ui.layout import side_by_side, stage
from svm_explainer.ui.narration import commentary, no_boundary, way_out
from svm_explainer.ui.slider import c_slider

from .. import derivations
from . import cards as lesson
from . import moves
from .payoff import Payoff

PLAY, PUNISH, BOWL, ORDER, SADDLE, CLIMB, SIGNS, BALANCE, CEILING = range(1, 10)
FAIR = {"turn": "first", "balanced": True, "capped": True}
ADVERSARY = FAIR | {"side": "adversary"}
STEPS = (
    Step(
        "A game for two",
        "The [Optimizer](primal) picks w and pays L to the [Adversary](dual), who picks an α ≥ 0 "
        "for each point (Hsu writes λ). Play both: drag the line's diamonds, and drag the stems.",
        FAIR | {"side": "both"},
    ),
    Step(
        "The Adversary's reply",
        "You move w, then the Adversary answers. A constraint with room to spare gets α = 0, and "
        "a tight one earns nothing either way. {hard: Let the band swallow a point, and L runs "
        "off to infinity. | A broken one gets all that c/n allows; with Hsu's rules there is no "
        "limit.}",
        FAIR | {"side": "optimizer"},
    ),
    Step(
        "The Optimizer's reply",
        "Now you move first, as the Adversary. For fixed α the payoff is a bowl over w, and the "
        "Optimizer takes its bottom, **w = Σ α y x**. Drag a stem and watch the bowl follow.",
        ADVERSARY,
    ),
    Step(
        "Moving second helps",
        "Each w proves an [upper bound](primal) on the optimum, and each α a [lower one](dual). "
        "Play both sides, in both orders: the bounds close in but never cross.",
        FAIR | {"side": "both"},
    ),
    Step(
        "The saddle",
        "Let each player scale their best move. Along [w](primal) the star is the lowest point; "
        "along [α](dual) nothing is higher. So neither gains by moving second. Drag to turn it.",
    ),
    Step(
        "Climb the dual",
        "With the Optimizer's reply put in, L depends on α alone: this is the **dual**. Climb its "
        "contours over two multipliers; the others are at their best. At the top, the reply is the "
        "optimal w.",
        lambda scene: moves.put_pair(scene.set(**ADVERSARY), np.zeros(2)),
    ),
    Step(
        "No closed form",
        "Why not set the dual's gradient to 0 and solve? That forces every point onto the margin. "
        "Try it on these few points: a multiplier turns negative, and the answer is wrong.",
        {"signed": False},
    ),
    Step(
        "Why Σ α y = 0",
        "With a bias, L contains **−b·Σαy**, and b is free. Drag one stem, so that the classes' "
        "totals differ: the Optimizer sends b away, and L falls without limit.",
        ADVERSARY | {"balanced": False},
        needs={"bias": True},
    ),
    Step(
        "Why α ≤ c/n",
        "With slack, L contains **(c/n − α)·ξ**, and ξ ≥ 0 is the Optimizer's. Drag a stem above "
        "the ceiling: now slack pays, and L falls without limit.",
        ADVERSARY | {"capped": False},
        needs={"margin": "soft"},
    ),
)


def controls(scene: Scene) -> list[Element | None]:
    if scene["step"] == SIGNS:
        return [row(toggle(scene, "signed", "Drop the limits on α"))]
    if scene["step"] == SADDLE:
        return []
    sides = {"both": "both", "optimizer": "Optimizer", "adversary": "Adversary"}
    turns = {"first": "first", "second": "second"}
    free = scene["step"] <= ORDER
    return [
        choice(scene, "side", "Your side", sides, labelled=False) if free else None,
        choice(scene, "turn", "You move", turns) if free and scene["side"] != "both" else None,
        row(
            button("Better", on=edit("improve", share=0.5), title="Go halfway to the best move"),
            button("Perfect", on=edit("improve", share=1), title="Make the best move"),
            button("Reset", on=edit("start_again")),
        ),
    ]


def view(state: State) -> Element:
    scene, solution, step = state.scene, state.solution, state.scene["step"]
    slider, reason = c_slider(scene, None, editable=False), no_boundary(state)
    needs_optimum = step in (SADDLE, CLIMB, SIGNS)
    if not len(scene.points) or (reason and needs_optimum):
        figure = plane(scene, None, obstacle(solution))
        return stage(state, figure, [], slider, commentary(reason, way_out(state)), kernels=False)
    if step in (SADDLE, SIGNS):
        figure, cards, words = (lesson.saddle_view if step == SADDLE else lesson.signs_view)(state)
        footer = slider if step == SADDLE else None, commentary(words)  # SIGNS has no c
        return stage(state, figure, cards, *footer, controls=controls(scene), kernels=False)

    table = moves.Table.of(scene)
    payoff = Payoff(scene, solution, table)
    marks, handles = grips(scene, "drag_plane") if scene["side"] != "adversary" else ([], None)
    traces = trial_band(scene, payoff.fit, "the Optimizer's w")
    if step == CLIMB:
        traces.append(boundary(scene, Fit.of(solution), "ink", "dot", "optimum"))
        traces.append(glow(scene.points.X[moves.chosen_pair(solution)].T))
    first = (
        lesson.climb(state, table)
        if step == CLIMB and len(scene.points) > 1
        else lesson.stems(state, payoff)
    )
    if step == BOWL:
        cards = [side_by_side(first, lesson.bowl(state, table)), lesson.bounds(state, payoff)]
    elif step >= BALANCE and STEPS[step - 1].fits(scene) and np.isfinite(table.alpha).all():
        cards = [first, lesson.runaway(state, table, by_bias=step == BALANCE)]
    else:
        cards = [first, lesson.bounds(state, payoff)]
    return stage(
        state,
        plane(scene, None, traces, marks, handles, stroke="drag_plane"),
        cards,
        payoff.equation(),
        slider,
        commentary(payoff.sentence(), reason or "", way_out(state)),
        controls=controls(scene),
        kernels=False,
    )


def small_example(scene: Scene) -> tuple[list[tuple[float, ...]], dict[str, float]]:
    if scene["step"] == SIGNS:
        return [(1, 0.5, 1), (3, 1, 1), (-1, -2, -1)], {"c": 30}
    return [(2, 0.5, 1), (-0.5, -1.5, -1)], {"c": 2}


PAGE = Page(
    "duality_game",
    "Duality game",
    view,
    options=moves.OPTIONS | space.OPTIONS,
    edits=moves.EDITS | {"turn": space.turn},
    steps=STEPS,
    small_example=small_example,
    derivation=derivations.duality_game,
    shown=lambda scene: moves.current(scene.linear()),
)
