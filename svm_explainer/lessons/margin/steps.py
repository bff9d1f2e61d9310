"""Margin: what the primal problem asks for."""

import numpy as np

from svm_engine.objectives import hinge
from svm_explainer.analysis.geometry import hull_sets, shortest_connection
from svm_explainer.figures import weights
from svm_explainer.figures.chart import legend_entry, line, markers
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.guess import grips, trial_band
from svm_explainer.figures.margins import folded, loss_curve
from svm_explainer.figures.optimum import C, optimum
from svm_explainer.figures.plane import hulls, obstacle, plane, rings, separator, tags
from svm_explainer.figures.theme import colour
from svm_explainer.live import Element, Value, edit, el, text
from svm_explainer.page import Page, State, Step
from svm_explainer.scene import Flag, Scene, guess
from svm_explainer.scene.guess import Guess
from svm_explainer.ui.controls import button, row, toggle
from svm_explainer.ui.layout import blank, card, stage
from svm_explainer.ui.narration import commentary, no_boundary, way_out
from svm_explainer.ui.slider import c_slider

from .. import derivations
from .score import score

BEAT, MERGE, RESCALE, WEIGHTS, HINGE, TERMS, HULLS = range(1, 8)
STEPS = (
    Step(
        "Beat the optimum",
        "Your line is where {bias: f(x) = w·x + b | f(x) = w·x} is 0; in its band f is within ±1. "
        "Drag the [diamonds](primal). {hard: Get the line as far from its nearest point as you "
        "can. | A wide band makes [½‖w‖²](primal) small, but each point in it adds a "
        "[loss](alert).} Then reveal the optimum.",
        {"reveal": False},
    ),
    Step(
        "One condition for both classes",
        "Class +1 wants f ≥ 1 and class −1 wants f ≤ −1. Multiplied by the label y, both read "
        "**y·f ≥ 1**. Drag a point across your band and watch the y·f under it.",
    ),
    Step(
        "Rescale w",
        "Scaling {bias: w and b together | w} leaves the line where it is, but the band's "
        "half-width is **1/‖w‖**. The shortest w with every y·f ≥ 1 is the one whose band just "
        "touches a point.",
    ),
    Step(
        "The weight plane",
        "Here your classifier is one point, w, and each data point rules out a half-plane. {hard: "
        "The best w is where the smallest circle touches the [feasible set](dual). | A soft "
        "margin may cross these lines at a price; [green](dual) beats your w.} Drag w, and hover "
        "over a point.",
    ),
    Step(
        "Hinge loss",
        "Rosenberg's soft margin charges each point **max(0, 1 − y·f)**: nothing beyond the "
        "band, then more the deeper it goes. Drag a point and watch it slide along the curve.",
        needs={"margin": "soft"},
    ),
    Step(
        "Two terms, and a free b",
        "The objective adds the [norm](primal) and the [losses](alert). The bias is not in "
        "the norm, so move all the data: the optimum's b follows, and its w stays.",
        {"reveal": True},
        needs={"margin": "soft", "bias": True},
    ),
    Step(
        "Convex hulls",
        "{bias: w is parallel to the [shortest connection](dual) between the classes' hulls. | "
        "Without a bias, w points to the [nearest point](dual) of the hull of the y·x, in which "
        "class −1 is mirrored.} {hard: Drag a point. | A soft margin first shrinks the hulls: "
        "lower c to shrink them more.}",
        lambda scene: scene if scene.bias else guess.with_mirrored_in_view(scene),
    ),
)


def controls(scene: Scene) -> list[Element]:
    step, reveal = scene["step"], toggle(scene, "reveal", "Reveal the optimum")
    if step == RESCALE:
        scale = (button(f"w × {k:g}", on=edit("rescale", factor=k)) for k in (0.8, 1.25))
        separates = Guess.of(scene).separates(scene)
        touch = button("Touch", on=edit("widen"), disabled=not separates)
        hint = el("p.hint", "Touch needs a line that separates the classes; try the small example.")
        return [row(*scale, touch), *([] if separates else [hint])]
    if step == TERMS:
        moves = {"← Move all": -0.1, "Move all →": 0.1}
        return [row(*(button(title, on=edit("move_all", by=by)) for title, by in moves.items()))]
    return [] if step == HULLS else [row(reveal, button("Reset", on=edit("set", guess=None)))]


def connection_words(scene: Scene, cap: float) -> str:
    length = "The shortest connection is {length} long"
    if scene.hard and not scene.bias:
        return "The nearest point is {length} from the origin: exactly the margin 1/‖w‖."
    if scene.hard:
        return length + ": twice the margin 1/‖w‖."
    if cap >= 1:
        return length + ". At this c no hull has shrunk."
    words = length + ". In the shrunken hulls no point has over {cap:%} of the weight."
    fewest = min(map(len, hull_sets(scene.problem)[: 1 + scene.bias]))
    return words + (" That leaves just a mean." if cap * fewest <= 1 + 1e-9 else "")


def hull_view(state: State) -> Element:
    scene, solution = state.scene, state.solution
    fit, traces, reason = Fit.of(solution), obstacle(solution), no_boundary(state)
    words: Value = reason
    if not reason:
        p, q, cap = shortest_connection(solution)
        traces = [*separator(scene, fit), *hulls(fit.problem, opacity=0.06), *rings(fit)]
        traces += hulls(fit.problem, cap, 0.25) if cap < 1 else []
        ends = np.transpose([p, q])
        traces += [line(ends, "dual", 4), markers(ends, colour("dual"), 9)]
        if not scene.bias:
            mirrored = -scene.points.X[scene.points.y < 0].T
            traces.append(
                markers(mirrored, colour("negative"), 8, symbol="square-open", name="y·x")
            )
        words = text(connection_words(scene, cap), length=np.hypot(*(p - q)), cap=cap)
    footer = c_slider(scene, None, editable=False), commentary(words, way_out(state))
    return stage(state, plane(scene, fit, traces), [], *footer, kernels=False)


def view(state: State) -> Element:
    scene, step = state.scene, state.scene["step"]
    if step == HULLS:
        return hull_view(state)
    best, chosen, reason = optimum(state), Guess.of(scene), no_boundary(state)
    mine = Fit.from_weights(scene.problem, chosen.w, chosen.b)
    ceiling = C / max(len(scene.points), 1)
    revealed = scene["reveal"] and not reason and scene.answer == "shown"
    ideal = obstacle(best.solution)
    if revealed:
        _, band, firm = separator(scene, best.fit)
        ideal = [band, firm | legend_entry("optimum"), *rings(best.fit)]
    marks, handles = grips(scene, "drag_line")
    if step in (MERGE, RESCALE, HINGE):
        marks += tags(scene, text("{m:1f}", m=mine.margins), mine.margins, handles)
    figure = plane(scene, None, [*trial_band(scene, mine), *ideal], marks, handles)

    bars, formula, words = (
        card("Your score", blank("There is no optimum to beat."), grow=0.6),
        None,
        reason,
    )
    if not reason:
        bars, formula, words = score(scene, mine, ceiling * np.sum(mine.slack), best)
    if revealed and step == TERMS:
        said = "The optimum has w = ({w1:4g}, {w2:4g}) and b = {b:4g}."
        words = text(said, w1=best.fit.w[0], w2=best.fit.w[1], b=best.fit.b)
    if not len(scene.points):
        chart = None
    elif step == WEIGHTS:
        radius = weights.reach(scene, best.solution.norm_w)
        shown = weights.constraints(scene, mine, best.fit if revealed else None, ceiling, radius)
        chart = card(text("Weights, at b = {b}", b=mine.b) if scene.bias else "Weights", shown)
    elif step in (MERGE, RESCALE) or (scene.hard and step == BEAT):
        chart = card("Your f, and your y·f", folded(scene, mine))
    else:
        chart = card(
            "Hinge loss of each point", loss_curve("hinge", scene, mine.margins, hinge, "alert")
        )
    charts = [chart] if step == WEIGHTS else [bars, chart]
    footer = formula, c_slider(scene, best, editable=False), commentary(words, way_out(state))
    return stage(state, figure, charts, *footer, controls=controls(scene), kernels=False)


ROWS = [(1, 2, 1), (2, 0.5, 1), (3, 2, 1), (-1, -1, -1), (-2.5, 0, -1), (-1, -2.5, -1)]

PAGE = Page(
    "margin",
    "Margin",
    view,
    options=guess.OPTIONS | {"reveal": Flag()},
    edits={
        "drag_line": guess.drag,
        "drag_weights": guess.drag_weights,
        "rescale": guess.rescale,
        "reveal": lambda scene: scene.set(reveal=not scene["reveal"], answer="shown"),
        "widen": guess.widen_until_touching,
        "move_all": guess.move_everything,
    },
    keys={"r": edit("reveal")},
    steps=STEPS,
    small_example=lambda scene: (ROWS, {}),
    derivation=derivations.margin,
    shown=Scene.linear,
)
