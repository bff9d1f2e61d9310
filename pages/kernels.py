"""Kernels: curved boundaries from inner products alone."""

from dataclasses import replace

import numpy as np

from svm_engine import Problem, solve
from svm_engine.lessons import features
from svm_explainer.figures import kernels as charts
from svm_explainer.figures import space
from svm_explainer.figures.chart import CLEAR, Handles, diamonds, labels
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.multipliers import multipliers
from svm_explainer.figures.optimum import optimum
from svm_explainer.figures.plane import answer, plane, rings, separator
from svm_explainer.figures.unseen import cross_validated, too_few
from svm_explainer.figures.validation import flexibility
from svm_explainer.live import Element, Page, State, Step, Value, edit, el, memo, text, variable
from svm_explainer.moves import kernels as moves
from svm_explainer.scene.examples import EXAMPLES
from svm_explainer.ui.controls import button, choice, equation, row, term
from svm_explainer.ui.layout import blank, card, stage
from svm_explainer.ui.narration import commentary, narration, no_answer
from svm_explainer.ui.slider import c_slider, dial, play_button, slider

from . import derivations

LIFT, SAME, GRAM, SIGMOID, PROBE, FLEX = range(1, 7)
GRAM_POINTS = 120  # more rows than this would be thinner than a pixel or three
UPRIGHT = {"rotation": 0.0}
STEPS = (
    Step(
        "Lift into 3-D",
        "No line separates circles or XOR. Give each point a third coordinate, and a **plane** "
        "can; back in 2-D that plane is a curve. Load one, press play, and drag to turn.",
    ),
    Step(
        "The kernel is a short cut",
        "(γ x·z + 1)ᵖ is the inner product of all monomials up to degree p. Solving with the "
        "[features](primal) or with the [kernel](dual) gives the same f. Raise the degree.",
        {"kernel": "poly"},
    ),
    Step(
        "Only inner products count",
        "The dual sees the points only through their **Gram matrix**. Rotate the data about the "
        "origin: every coordinate changes, but the matrix and the multipliers do not.",
        UPRIGHT,
    ),
    Step(
        "Not every function is a kernel",
        "A Gram matrix never has a negative eigenvalue. The sigmoid tanh(γ x·z − 1) looks like a "
        "kernel, but [some of its eigenvalues](alert) are negative: no feature map gives it.",
    ),
    Step(
        "f, term by term",
        "**f(x) = Σ α y K(xᵢ, x) + b**: each support vector votes by how like x it is. Drag the "
        "[probe](primal), and hover over a support vector to see its bump.",
        {"kernel": "rbf"},
    ),
    Step(
        "From stiff to memorising",
        "A small γ or degree is too stiff to fit. A large one fits every training point and "
        "fails on new ones. Drag the cursor and watch the two errors part.",
        lambda scene: scene.set(kernel="rbf") if scene.kernel == "linear" else scene,
    ),
)


def lift_view(state: State) -> Element:
    scene = state.scene
    best = optimum(state, features.lifted(scene.problem, scene["lift"]))
    fit, track = best.fit, slider("height", scene["height"], 0, 1, "Lift", local=True, seconds=2.5)
    controls = [
        row(
            *(
                button(EXAMPLES[name].title, on=edit("lift_example", name=name))
                for name in ("circles", "xor")
            )
        ),
        choice(scene, "lift", "Height", charts.LIFT_NAMES),
        el("div.player", play_button("height", "the lift"), el("div.track", track)),
    ]
    traces, cards, formula = [], [], None
    words: Value = no_answer(state) if len(set(scene.points.y)) < 2 else None
    if best.solution.proof:
        words = (
            "Even lifted, no plane separates these points. Try the other height, or a soft margin."
        )
    if not words:
        traces = [*separator(scene, fit, charts.lifted_grid(scene, fit)), *rings(fit)]
        cards = [card("Lifted, with the plane f = 0", charts.lift(scene, fit, variable("height")))]
        formula = "f(x) = {a} x₁{b:+} x₂{c:+} ({lift}){d:+}"
        formula = text(
            formula,
            a=fit.w[0],
            b=fit.w[1],
            c=fit.w[2],
            d=fit.b,
            lift=charts.LIFT_NAMES[scene["lift"]],
        )
        said = "A linear SVM in three dimensions. It misclassifies {wrong} of {n}."
        words = text(said, wrong=np.sum(fit.margins <= 0), n=len(scene.points))
    footer = c_slider(scene, best, editable=False), commentary(words, headline=formula)
    return stage(state, plane(scene, fit, traces), cards, *footer, controls=controls, kernels=False)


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
        card("Cost of x·z by [features](primal) and by [kernel](dual)", charts.costs(scene.degree)),
    ]
    return (
        cards,
        "In d dimensions the features multiply with the degree; the kernel's cost barely moves.",
    )


def gram(state: State, best_fit: Fit) -> tuple[list[Element], Value]:
    scene, step = state.scene, state.scene["step"]
    order = np.argsort(-scene.points.y, kind="stable")
    rows = order[np.unique(np.linspace(0, len(order) - 1, GRAM_POINTS).astype(int))]
    X = scene.points.X[rows]
    matrix = features.sigmoid(X, scene.gamma) if step == SIGMOID else scene.problem.kernel(X, X)
    title = "tanh(γ x·z − 1)" if step == SIGMOID else "Gram matrix K(x, z)"
    title += f", on {len(rows)} of the points" if len(rows) < len(order) else ""
    values = features.eigenvalues(matrix)
    negative = f"[{np.sum(values < 0)} negative](alert)" if values[-1] < 0 else "none negative"
    eigenvalues = card(f"Eigenvalues: {negative}", charts.spectrum(values))
    below = el(
        "div.pair",
        eigenvalues,
        card("Multipliers", multipliers(scene, best_fit)) if step == GRAM else None,
    )
    words = (
        "The picture on the left still uses a true kernel."
        if step == SIGMOID
        else "Hover over a point to find its row and column."
    )
    return [card(title, charts.gram_matrix(matrix, rows), grow=1.3), below], words


def training_error(problem: Problem) -> float:
    return float(np.mean(solve(problem).margins <= 0))


def flex(state: State) -> tuple[list[Element], Value]:
    scene = replace(state.scene, margin="soft")
    if reason := too_few(scene) or (scene.kernel == "linear" and "Choose the poly or RBF kernel."):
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


def view(state: State) -> Element:
    scene, step = state.scene, state.scene["step"]
    if step == LIFT:
        return lift_view(state)
    best = optimum(state)
    fit, traces, over, grip, formula = best.fit, answer(scene, best), [], None, None
    cards: list[Element] = []
    words: Value = ""
    if no_answer(state):
        pass
    elif step == PROBE:
        place = tuple([value] for value in moves.probe_place(scene))
        grip = Handles("drag_probe", place, ["probe"])
        terms = (
            fit.alpha
            * scene.points.y
            * scene.problem.kernel(scene.points.X, [moves.probe_place(scene)])[:, 0]
        )
        traces, over = (
            [*separator(scene, fit), *charts.bump(scene, fit), *rings(fit)],
            [diamonds(place), labels(place, [f"{CLEAR}probe"], "primal", "middle right", 13)],
        )
        cards = [card("f at the probe", charts.assembly(scene, fit, terms))]
        votes = [np.sum(terms * (scene.points.y == label)) for label in (1, -1)]
        formula = equation(
            term("f", fit.b + np.sum(terms), "at the probe"),
            "=",
            term("b", fit.b, "the bias", "primal"),
            "+",
            term("Σ α K", votes[0], "votes of class +1", "positive"),
            "−",
            term("Σ α K", -votes[1], "votes of class −1", "negative"),
        )
    else:
        cards, words = (
            same_numbers(state)
            if step == SAME
            else flex(state)
            if step == FLEX
            else gram(state, fit)
        )
    controls = {GRAM: dial(scene, "rotation", "rotate", 0, 360)}.get(step)
    interaction: dict[str, Value] = {}
    if step == GRAM and scene["rotation"]:  # the turned points are not the scene's own
        interaction = {"stroke": None, "keyboard": None}
    footer = formula, c_slider(scene, best, editable=False), narration(state, best, words)
    return stage(
        state,
        plane(scene, fit, traces, over, grip, **interaction),
        cards,
        *footer,
        controls=[controls],
    )


XOR = [(-1, 1, 1), (1, -1, 1), (-1, -1, -1), (1, 1, -1)]

PAGE = Page(
    "kernels",
    "Kernels",
    view,
    options=space.OPTIONS | moves.OPTIONS,
    edits={"drag_probe": moves.drag_probe, "turn": space.turn, "lift_example": moves.lift_example},
    steps=STEPS,
    small_example=lambda scene: (
        XOR,
        {"kernel": "poly", "degree": 2, "gamma": 1, "c": 10, "lift": "product"},
    ),
    derivation=derivations.kernels,
    shown=lambda scene: moves.rotated(scene) if scene["step"] == GRAM else scene,
    main_slider=lambda scene: "height" if scene["step"] == LIFT else "c",
)
