"""How the student's separator compares with the optimum."""

import numpy as np

from svm_explainer.figures.fit import Fit
from svm_explainer.figures.margins import score_bars
from svm_explainer.figures.optimum import Optimum
from svm_explainer.live import Element, Value, choose, count, text
from svm_explainer.scene import Scene
from svm_explainer.scene.guess import Guess
from svm_explainer.ui.controls import equation, term
from svm_explainer.ui.layout import card


def score(scene: Scene, mine: Fit, loss: Value, best: Optimum) -> tuple[Element, Element, Value]:
    """Return the student's score as a chart, as an equation and as a sentence."""
    ideal = best.fit
    if not scene.hard:
        half, ideal_half = mine.norm_squared / 2, ideal.norm_squared / 2
        rows = {"your J": (half, loss), "the least J": (ideal_half, ideal.primal - ideal_half)}
        over = (half + loss) / ideal.primal - 1
        said = choose(
            over < 1,
            text("Your objective is {over:%} above the least possible.", over=over),
            text("Your objective is {times} times the least possible.", times=1 + over),
        )
        return (
            card(
                "Objective: [norm](primal) + [losses](alert)",
                score_bars(rows, ideal.primal, "Your objective and the least one."),
                grow=0.6,
            ),
            equation(
                term("J", half + loss, "your objective"),
                "=",
                term("½‖w‖²", half, "small for a wide band", "primal"),
                "+",
                term("(c/n) Σ hinge", loss, "the price of the slack", "alert"),
            ),
            choose(over < 5e-3, "You have all but matched the optimum. Nothing can beat it.", said),
        )
    worst, inside = Guess.of(scene).worst_margin(scene), int(np.sum(mine.slack > 0))
    rows = {"your nearest point": (worst,), "the optimum's": (ideal.margin,)}
    said = text(
        "Your nearest point is {share:%} as far away as it could be. ", share=worst / ideal.margin
    )
    band = text("The band holds {k}, so this w is infeasible.", k=count(inside, "point"))
    return (
        card(
            "Distance from the line",
            score_bars(rows, ideal.margin, "Your margin and the widest."),
            grow=0.6,
        ),
        equation(
            term("min y·f", mine.margins.min(), "must be at least 1", "alert" if inside else "ink"),
            "÷",
            term("‖w‖", np.hypot(*mine.w), "to be made small", "primal"),
            "=",
            term("distance", worst, "to the nearest point"),
        ),
        text("{a}{b}", a=said, b=band if inside else "")
        if worst > 0
        else "Some point is on the wrong side of your line.",
    )
