"""Kernels: curved boundaries from inner products alone."""

from svm_explainer.figures import space
from svm_explainer.figures.optimum import optimum
from svm_explainer.figures.plane import answer, plane
from svm_explainer.live import Element, Value, edit, el
from svm_explainer.page import Page, State, Step
from svm_explainer.scene import Scene
from svm_explainer.scene.examples import EXAMPLES, noisy_moons
from svm_explainer.ui.controls import button, choice, row
from svm_explainer.ui.layout import stage
from svm_explainer.ui.narration import narration, no_answer
from svm_explainer.ui.slider import c_slider, dial, play_button, slider

from .. import derivations
from . import cards as lesson
from . import charts, moves
from . import mathematics as features

LIFT, SAME, GRAM, SIGMOID, PROBE, FLEX = range(1, 7)
STEPS = (
    Step(
        "Lift into 3-D",
        "No line separates circles or XOR. Give each point a third coordinate, and a **plane** "
        "can; back in 2-D that plane is a curve. Load one, press play, and drag to turn.",
        needs={"bias": True},
    ),
    Step(
        "The kernel is a short cut",
        "(γ x·z + 1)ᵖ is the inner product of scaled monomials up to degree p. Solving with the "
        "[features](primal) or with the [kernel](dual) gives the same f. Raise the degree.",
        {"kernel": "poly"},
    ),
    Step(
        "Only inner products count",
        "The dual sees the points only through their **Gram matrix**. Rotate the data about the "
        "origin: every coordinate changes, but the matrix and the multipliers do not.",
        {"rotation": 0.0},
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
        "fails on new ones. Drag the cursor and watch the two errors part; the small example shows "
        "both ends.",
        lambda scene: scene.set(kernel="rbf") if scene.kernel == "linear" else scene,
        needs={"margin": "soft"},
    ),
)


def lift_controls(scene: Scene) -> list[Element]:
    examples = (
        button(EXAMPLES[name].title, on=edit("lift_example", name=name))
        for name in ("circles", "xor")
    )
    track = slider("height", scene["height"], 0, 1, "Lift", local=True, seconds=2.5)
    return [
        row(*examples),
        choice(scene, "lift", "Height", charts.LIFT_NAMES),
        el("div.player", play_button("height", "the lift"), el("div.track", track)),
    ]


def lift_view(state: State) -> Element:
    scene = state.scene
    best = optimum(state, features.lifted(scene.problem, scene["lift"]))
    figure, cards, words = lesson.lifted(state, best)
    footer = c_slider(scene, best, editable=False), words
    return stage(state, figure, cards, *footer, controls=lift_controls(scene), kernels=False)


def view(state: State) -> Element:
    scene, step = state.scene, state.scene["step"]
    if step == LIFT:
        return lift_view(state)
    best, formula = optimum(state), None
    # The turned points are not the scene's own, so they cannot be edited.
    still: dict[str, Value] = {"stroke": None, "keyboard": None}
    turned = step == GRAM and scene["rotation"]
    figure = plane(scene, best.fit, answer(scene, best), **still if turned else {})
    cards: list[Element] = []
    words: Value = ""
    if no_answer(state):
        pass
    elif step == PROBE:
        figure, cards, formula = lesson.probe(scene, best.fit)
    elif step in (GRAM, SIGMOID):
        cards, words = lesson.gram(state, best.fit, sigmoid=step == SIGMOID)
    else:
        cards, words = lesson.same_numbers(state) if step == SAME else lesson.flex(state)
    controls = [dial(scene, "rotation", "rotate", 0, 360)] if step == GRAM else []
    footer = formula, c_slider(scene, best, editable=False), narration(state, best, words)
    return stage(state, figure, cards, *footer, controls=controls)


def small_example(scene: Scene) -> tuple[Value, dict[str, Value]]:
    if scene["step"] == FLEX:
        return noisy_moons(), {"kernel": "rbf", "gamma": 1, "c": 300}
    xor = [(-1, 1, 1), (1, -1, 1), (-1, -1, -1), (1, 1, -1)]
    return xor, {"kernel": "poly", "degree": 2, "gamma": 1, "c": 10, "lift": "product"}


PAGE = Page(
    "kernels",
    "Kernels",
    view,
    options=space.OPTIONS | moves.OPTIONS,
    edits={"drag_probe": moves.drag_probe, "turn": space.turn, "lift_example": moves.lift_example},
    steps=STEPS,
    small_example=small_example,
    derivation=derivations.kernels,
    shown=lambda scene: moves.rotated(scene) if scene["step"] == GRAM else scene,
    main_slider=lambda scene: "height" if scene["step"] == LIFT else "c",
)
