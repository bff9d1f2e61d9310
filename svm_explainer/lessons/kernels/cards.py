"""The cards of the Kernels lesson."""

import numpy as np

from svm_engine import Problem, solve
from svm_explainer.common.scaling import standardised
from svm_explainer.figures.chart import CLEAR, Handles, diamonds, labels
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.multipliers import multipliers
from svm_explainer.figures.optimum import Optimum
from svm_explainer.figures.plane import plane, rings, separator
from svm_explainer.live import Element, Value, el, text, variable
from svm_explainer.page import State, memo
from svm_explainer.scene import Scene
from svm_explainer.ui.controls import equation, term
from svm_explainer.ui.layout import blank, card
from svm_explainer.ui.narration import NO_BOUNDARY, commentary, no_answer, way_out

from ..choosing_c.charts import flexibility
from ..choosing_c.unseen import cross_validated, too_few
from . import charts, moves
from . import mathematics as features

GRAM_POINTS = 120  # more rows than this would be thinner than a pixel or three


def lifted(state: State, best: Optimum) -> tuple[Element, list[Element], Element]:
    """Return the plane, the card and the commentary for the optimum of the lifted points."""
    scene, fit = state.scene, best.fit
    reason = no_answer(state) if len(set(scene.points.y)) < 2 else None
    if best.solution.proof:
        which = "plane" if scene.bias else "plane through the origin"
        reason = f"Even lifted, no {which} separates these points. Try the other height."
    elif not reason and not best.solution.norm_w:
        reason = NO_BOUNDARY
    if reason:
        return plane(scene, fit), [], commentary(reason, way_out(state, best.solution))
    traces = [*separator(scene, fit, charts.lifted_grid(scene, fit)), *rings(fit)]
    chart = card("Lifted, with the plane f = 0", charts.lift(scene, fit, variable("height")))
    weights = {"w1": fit.w[0], "w2": fit.w[1], "w3": fit.w[2], "b": fit.b}
    formula = f"f(x) = {{w1}} x₁{{w2:+}} x₂{{w3:+}} ({charts.LIFT_NAMES[scene['lift']]}){{b:+}}"
    said = "A linear SVM in three dimensions. It misclassifies {wrong} of {n}."
    words = text(said, wrong=np.sum(fit.margins <= 0), n=len(scene.points))
    return plane(scene, fit, traces), [chart], commentary(words, headline=text(formula, **weights))


def probe(scene: Scene, fit: Fit) -> tuple[Element, list[Element], Element]:
    """Return the plane with the probe, the card, and the equation for f there."""
    y, place = scene.points.y, moves.probe_place(scene)
    terms = fit.alpha * y * scene.problem.kernel(scene.points.X, [place])[:, 0]
    at = [place[0]], [place[1]]
    under = [*separator(scene, fit), *charts.bump(scene, fit), *rings(fit)]
    over = [diamonds(at), labels(at, [f"{CLEAR}probe"], "primal", "middle right", 13)]
    formula = equation(
        term("f", fit.b + np.sum(terms), "at the probe"),
        "=",
        term("b", fit.b, "the bias", "primal"),
        "+",
        term("Σ α K", np.sum(terms * (y > 0)), "votes of class +1", "positive"),
        "−",
        term("Σ α K", -np.sum(terms * (y < 0)), "votes of class −1", "negative"),
    )
    figure = plane(scene, fit, under, over, Handles("drag_probe", at, ["probe"]))
    return figure, [card("f at the probe", charts.assembly(scene, fit, terms))], formula


def same_numbers(state: State) -> tuple[list[Element], Value]:
    scene, y = state.scene, state.scene.points.y
    if scene.kernel != "poly":
        return [
            card("Features", blank("Choose the poly kernel: its features can be written out."))
        ], ""
    explicit = memo(solve, features.explicit(scene.problem))
    by_kernel = features.kernel_sum(state.solution)
    by_features = y * explicit.margins
    title = text(
        "{k} features; largest difference {gap:e}",
        k=explicit.problem.X.shape[1],
        gap=np.abs(by_kernel - by_features).max(),
    )
    cards = [
        card(title, charts.agreement(scene, by_kernel, by_features)),
        card(
            "Cost of K(x, z) by [features](primal) and by [kernel](dual)",
            charts.costs(scene.degree),
        ),
    ]
    return (
        cards,
        "In d dimensions the features multiply with the degree; the kernel's cost barely moves.",
    )


def gram(state: State, best_fit: Fit, sigmoid: bool) -> tuple[list[Element], Value]:
    scene = state.scene
    order = np.argsort(-scene.points.y, kind="stable")
    rows = order[np.unique(np.linspace(0, len(order) - 1, GRAM_POINTS).astype(int))]
    X = scene.points.X[rows]
    if sigmoid:  # far from the origin, tanh would be 1 for every pair
        matrix = features.sigmoid(standardised(X, ())[0], scene.gamma)
        title = "tanh(γ x·z − 1), standardised"
    else:
        matrix, title = scene.problem.kernel(X, X), "Gram matrix K(x, z)"
    title += f", on {len(rows)} of the points" if len(rows) < len(order) else ""
    values = features.eigenvalues(matrix)
    negative = f"[{np.sum(values < 0)} negative](alert)" if values[-1] < 0 else "none negative"
    eigenvalues = card(f"Eigenvalues: {negative}", charts.spectrum(values))
    below = el(
        "div.pair",
        eigenvalues,
        None if sigmoid else card("Multipliers", multipliers(scene, best_fit)),
    )
    words = (
        "The plane still uses a true kernel."
        if sigmoid
        else "Hover over a point to find its row and column."
    )
    return [card(title, charts.gram_matrix(matrix, rows), grow=1.3), below], words


def training_error(problem: Problem) -> float:
    return float(np.mean(solve(problem).margins <= 0))


def flex(state: State) -> tuple[list[Element], Value]:
    scene = state.scene
    unfit = "Choose a soft margin, and the poly or RBF kernel."
    if reason := too_few(scene) or ((scene.hard or scene.kernel == "linear") and unfit):
        return [card("Errors", blank(reason))], ""
    name, values = (
        ("gamma", np.geomspace(0.01, 100, 17))
        if scene.kernel == "rbf"
        else ("degree", np.arange(1.0, 9))
    )
    models = [scene.set(**{name: value}) for value in values]
    training = np.array(
        [state.later(training_error, model.problem) for model in models], dtype=float
    )
    unseen = np.array([cross_validated(state, model) for model in models])
    return [
        card(text("Errors at c = {c}", c=scene.c), flexibility(name, values, training, unseen))
    ], "Raise c as well, to let it memorise."
