"""Support vectors: what complementary slackness says about each point."""

import numpy as np

from svm_engine import Problem, solve
from svm_explainer.analysis.support import restricted
from svm_explainer.common import MAX_POINTS
from svm_explainer.figures.chart import glow, markers, only
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.multipliers import multipliers
from svm_explainer.figures.optimum import optimum
from svm_explainer.figures.plane import answer, boundary, faded, plane, rings, separator
from svm_explainer.figures.theme import colour
from svm_explainer.live import Element, Value, edit, text
from svm_explainer.page import Page, State, Step, memo
from svm_explainer.scene import Choice, Integer, Points, Scene, Stroke
from svm_explainer.scene.edits import borrow
from svm_explainer.scene.stroke import draw
from svm_explainer.ui.changes import after_deleting
from svm_explainer.ui.controls import button, choice, equation, row, term
from svm_explainer.ui.layout import card, stage
from svm_explainer.ui.narration import commentary, narration, no_answer, no_boundary
from svm_explainer.ui.slider import c_slider

from .. import derivations
from . import charts
from .conditions import checklist, condition_table

SHAPE, TABLE, ARROWS, BIAS, DELETE = range(1, 6)
STEPS = (
    Step(
        "One step shape",
        "Plot each α against y·f, and every point lands on the [green line](dual). Drag {hard: a "
        "point | c} and watch them travel along it. Hover over an implication to light the points "
        "it speaks of.",
    ),
    Step(
        "Complementary slackness",
        "{hard: In each row, α or 1 − y·f is 0. So all | In each row both products are 0. So the "
        "free} support vectors lie on the margin, {linear: [equally far](dual) from the boundary "
        "| which in feature space is equally far from the boundary}. Click a column's title to "
        "sort by it.",
    ),
    Step(
        "w is made of the data",
        "Lay the arrows **α·y·x** tip to tail, and they end at [w](primal). So w lies in the span "
        "of the data. That says little in a plane, so try points on one line: w stays on it.",
    ),
    Step(
        "Where b comes from",
        "A free support vector has y·f = 1, so {linear: **b = y − x·w** | **b = y − Σ α y K**}. "
        "{hard: Every support vector gives the same b, and other points need not. | All the free "
        "ones give the same b, and bound ones need not. Lower c until none is free: then b is an "
        "interval.}",
        needs={"bias": True},
    ),
    Step(
        "Delete the rest",
        "Points with α = 0 add nothing to w: delete them and the boundary stays. Then delete one "
        "support vector instead; click to choose which. {hard: | C = c/n is held fixed here.}",
        {"deleted": "none"},
    ),
)
SMALL = [(1, 0, 1), (1, 2, 1), (3, 1, 1), (2, -1.5, 1), (-1, 0, -1), (-3, 1, -1), (-2, -2, -1)]
COLLINEAR = [(2 * t, t, np.sign(t)) for t in (-1.5, -1, -0.5, 0.25, 0.75, 1.25)]


def most_needed(problem: Problem) -> int:
    """Return the one, among the largest multipliers, without which f changes most."""
    old = memo(solve, problem)

    def change(index: int) -> float:
        new = solve(restricted(problem, np.arange(problem.n) != index))
        return float(np.abs(problem.y * new.decision_function(problem.X) - old.margins).max())

    return int(
        max(np.argsort(-old.alpha, kind="stable")[: 12 if problem.n <= 200 else 1], key=change)
    )


def victim(scene: Scene) -> int:
    chosen = scene["victim"]
    return chosen if chosen in range(len(scene.points)) else memo(most_needed, scene.problem)


def deletion(state: State) -> Element:
    """Solve again without some points. The scene keeps them all."""
    scene, old = state.scene, state.solution
    others = scene["deleted"] == "others"
    kept = old.alpha > 0 if others else np.arange(len(old.alpha)) != victim(scene)
    new = memo(solve, restricted(scene.problem, kept))
    fit = Fit.of(new)
    traces = [
        *separator(scene, fit),
        *rings(fit),
        boundary(scene, Fit.of(old), "primal", "dot", "before"),
    ]
    cross = markers(scene.points.X[~kept].T, colour("alert"), 17, symbol="x", name="deleted")
    headline = text(
        "{left} of {n} points left · margin {old} before, {new} after",
        left=int(kept.sum()),
        n=len(kept),
        old=old.margin,
        new=new.margin,
    )
    chart = card("Multipliers, before deleting", multipliers(scene, Fit.of(old)))
    footer = (
        c_slider(scene, None, editable=False),
        commentary(after_deleting(old, new, bool(old.alpha[~kept].any())), headline=headline),
    )
    figure = plane(
        scene,
        None,
        traces,
        [faded(scene, ~kept, "deleted") if others else cross],
        stroke="choose_victim",
        facts={"points": len(kept), "support": len(new.support)},
    )
    return stage(state, figure, [chart], *footer, controls=controls(scene))


def controls(scene: Scene) -> list[Element]:
    if scene["step"] == ARROWS:
        return [row(button("Points on one line", on=edit("collinear")))]
    deletions = {"none": "none", "others": "all but SVs", "one": "one"}
    return [choice(scene, "deleted", "Delete", deletions)] if scene["step"] == DELETE else []


def view(state: State) -> Element:
    scene, step = state.scene, state.scene["step"]
    if step == DELETE and scene["deleted"] != "none" and not no_boundary(state):
        return deletion(state)
    best = optimum(state)
    fit, traces, formula = best.fit, answer(scene, best), None
    cards: list[Element] = []
    if no_answer(state):
        pass
    elif step == SHAPE:
        claims, lit = checklist(fit)
        traces.append(glow(only(lit, *scene.points.X.T), 22))
        cards = [
            card("α against y·f", charts.step_shape(scene, fit, lit)),
            card(
                "The implications" if scene.hard else "Rosenberg's six implications", claims, grow=0
            ),
        ]
    elif step == TABLE:
        traces += [] if fit.w is None else [charts.distance_ticks(scene, fit)]
        cards = [card("Every point", condition_table(scene, fit))]
    elif step == ARROWS:
        cards = [card("The arrows α·y·x, scaled to fit", charts.chain(scene, fit))]
        sums: list[Value] = [np.sum(fit.alpha * scene.points.y * x) for x in scene.points.X.T]
        formula = equation(
            *(
                term(f"w{k} = Σ α y x{k}", total, role="primal")
                for k, total in zip("₁₂", sums, strict=True)
            )
        )
    elif step == BIAS:
        title = (
            text("What each point gives; b = {b:5g}", b=fit.b)
            if scene.bias
            else "Without a bias, b = 0"
        )
        cards = [card(title, charts.bias_votes(scene, fit))]
    else:
        cards = [card("Multipliers", multipliers(scene, fit))]
    footer = formula, c_slider(scene, best, editable=False), narration(state, best)
    figure = plane(scene, fit, traces, stroke="choose_victim" if step == DELETE else "draw")
    return stage(state, figure, cards, *footer, controls=controls(scene), kernels=step != ARROWS)


def choose_victim(scene: Scene, stroke: Stroke) -> Scene:
    clicked = None if stroke.moved else stroke.grabbed(scene.points.X)
    return draw(scene, stroke) if clicked is None else scene.set(deleted="one", victim=clicked)


PAGE = Page(
    "support_vectors",
    "Support vectors",
    view,
    options={"deleted": Choice(("none", "others", "one")), "victim": Integer(None, 0, MAX_POINTS)},
    edits={
        "choose_victim": choose_victim,
        "collinear": lambda scene: borrow(scene, Points.from_rows(COLLINEAR)),
    },
    steps=STEPS,
    small_example=lambda scene: (SMALL, {"c": 2, "kernel": "linear"}),
    derivation=derivations.support_vectors,
    shown=lambda scene: scene.linear() if scene["step"] == ARROWS else scene,
)
