"""Outliers: the question that ends Rosenberg's note."""

from dataclasses import replace

from svm_explainer.figures.plane import plane
from svm_explainer.live import Element, Value, edit, el, text
from svm_explainer.page import Page, State, Step, memo
from svm_explainer.scene import Scene
from svm_explainer.ui.controls import choice
from svm_explainer.ui.layout import card, stage
from svm_explainer.ui.narration import commentary
from svm_explainer.ui.slider import c_slider, play_button, slider

from .. import derivations
from . import cards as lesson
from . import moves as outlier
from .mathematics import fit_with, with_outlier
from .moves import Track

STEPS = (
    Step(
        "Far away, on its own side",
        "Drag the ★, an extra point of class +1, far out on its own side. Hinge loss is 0 "
        "there, so the SVM ignores it. [Square loss](primal) punishes it for being too right.",
        {"reach": 0.3, "rival": "square"},
    ),
    Step(
        "A capped weight",
        "Now the ★ is on the wrong side. Under hinge loss its weight α stops at c/n, however wrong "
        "it is. Compare the α that [square loss](primal) gives it.",
        {"reach": -0.45},
    ),
    Step(
        "But a long lever",
        "w gets **α·y·x** from each point, and nothing caps x. Send the ★ far out on the "
        "wrong side: one mislabelled point can ruin the SVM too. Hinge loss is not outlier-proof.",
        {"reach": -0.8},
    ),
    Step(
        "Other losses",
        "Squared hinge and logistic loss also let a far, correct point go. On the wrong side "
        "logistic loss grows linearly, like the hinge; squared hinge grows faster.",
        {"reach": 0.7, "rival": "logistic"},
    ),
)


def mover(scene: Scene, track: Track) -> Element:
    shown = text("{d:4g}", d=track.distance(scene["reach"]))
    distance = el("input.box", value=shown, aria_label="Distance", on={"change": edit("send")})
    return el(
        "div.player",
        play_button("reach", "the outlier's journey"),
        el("div.track", slider("reach", scene["reach"], -1, 1, "Outlier")),
        el("label.field", "distance of the ★", distance),
    )


def view(state: State) -> Element:
    scene, problem = state.scene, state.scene.problem
    tools: dict[str, Value] = {"kernels": False, "formulations": False}
    if len(set(problem.y)) < 2:
        advice = commentary("Place points of both classes first, or load the small example.")
        return stage(state, plane(scene, None), [], advice, **tools)
    track = Track.of(scene)
    place = track.place(scene["reach"])
    joined = with_outlier(problem, place)
    fits = {
        loss: (memo(fit_with, problem, loss), memo(fit_with, joined, loss))
        for loss in ("hinge", scene["rival"])
    }
    table = card(None, lesson.comparison(fits, place), grow=0)
    rivals = choice(
        scene,
        "rival",
        "Compare with",
        {"square": "square", "squared_hinge": "sq. hinge", "logistic": "logistic"},
        labelled=False,
    )
    settled = all(fit.converged for pair in fits.values() for fit in pair)
    words = (
        lesson.finding(*fits["hinge"])
        if settled
        else "At this c a fit cannot be certified. Lower c."
    )
    return stage(
        state,
        lesson.with_star(scene, track, fits),
        [lesson.influence(state, track, fits), lesson.shapes(scene, fits), table],
        mover(scene, track),
        c_slider(scene, None, editable=False),
        commentary(words, "C = c/n is held fixed as the ★ joins."),
        controls=[rivals],
        **tools,
    )


MIRRORED = [
    (side * x1, x2, side) for side in (-1, 1) for x1, x2 in ((1, 0), (2, 1), (2, -1), (3, 0))
]


def shown(scene: Scene) -> Scene:
    return replace(scene, kernel="linear", margin="soft")


PAGE = Page(
    "outliers",
    "Outliers",
    view,
    options=outlier.OPTIONS,
    edits={"drag_star": outlier.drag, "send": outlier.send},
    steps=STEPS,
    small_example=lambda scene: (MIRRORED, {"c": 8, "bias": True}),
    derivation=derivations.outliers,
    shown=shown,
    main_slider=lambda scene: "reach",
)
