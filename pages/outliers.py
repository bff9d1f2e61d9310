"""Outliers: the question that ends Rosenberg's note."""

from dataclasses import replace

import numpy as np

from svm_engine.lessons.losses import LinearFit, fit_with, with_outlier
from svm_explainer.figures import outliers as charts
from svm_explainer.figures.chart import Handles, labels, line, markers
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.plane import boundary, plane
from svm_explainer.figures.theme import colour
from svm_explainer.live import Element, Page, State, Step, Value, edit, el, keep, memo, text
from svm_explainer.moves import outlier
from svm_explainer.moves.outlier import Track
from svm_explainer.scene import Scene
from svm_explainer.ui.controls import choice
from svm_explainer.ui.layout import card, side_by_side, stage
from svm_explainer.ui.narration import commentary
from svm_explainer.ui.slider import c_slider, play_button, slider

from . import derivations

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
        {"reach": -0.22},
    ),
    Step(
        "But an unlimited pull",
        "w gets **α·y·x** from each point, and nothing caps x. Send the ★ far out on the "
        "wrong side: one mislabelled point can ruin the SVM too. Hinge loss is not outlier-proof.",
        {"reach": -0.7},
    ),
    Step(
        "Other losses",
        "Squared hinge and logistic loss also let a far, correct point go. On the wrong side "
        "logistic loss grows linearly, like the hinge; squared hinge grows faster.",
        {"reach": 0.7, "rival": "logistic"},
    ),
)


def comparison(fits: dict[str, tuple[LinearFit, LinearFit]], place: np.ndarray) -> Element:
    heading = el(
        "tr",
        *(
            el("th", title, scope="col")
            for title in ("loss", "y·f", "weight α", "pull |α|‖x‖", "w moved")
        ),
    )
    rows = []
    for loss, (before, after) in fits.items():
        alpha = after.alpha[-1]
        cells = [
            text("{v}", v=v) for v in (after.margins[-1], alpha, abs(alpha) * np.hypot(*place))
        ]
        cells.append(text("{v:%}", v=charts.change(before, after)))
        tint = f"color:var(--{charts.role_of(loss)})"
        rows.append(
            el(
                "tr",
                el("th", charts.NAMES[loss], scope="row"),
                *(el("td", c) for c in cells),
                style=tint,
            )
        )
    return el("table", el("tbody", heading, *rows))


def finding(before: LinearFit, after: LinearFit) -> Value:
    if after.alpha[-1] == 0:
        return "The ★ has y·f ≥ 1 and α = 0, so hinge loss gives the same w as without it."
    if after.w @ before.w <= 1e-9 * (before.w @ before.w):
        return "One point has ruined the SVM: w has vanished, or points the wrong way."
    said = "The ★ is a support vector, and has moved the SVM's w by {share:%} of its length."
    return text(said, share=charts.change(before, after))


def view(state: State) -> Element:
    scene, problem = state.scene, state.scene.problem
    tools: dict[str, Value] = {"kernels": False, "formulations": False}
    if len(set(problem.y)) < 2:
        advice = commentary("Place points of both classes first, or load the small example.")
        return stage(state, plane(scene, None), [], advice, **tools)
    track, losses = Track.of(scene), ("hinge", scene["rival"])
    place = track.place(scene["reach"])
    fits = {
        loss: (memo(fit_with, problem, loss), memo(fit_with, with_outlier(problem, place), loss))
        for loss in losses
    }

    ends = np.transpose([track.place(-1), track.place(1)])
    traces = [line(ends, "muted", 1, opacity=0.5)]
    for loss, (before, after) in fits.items():
        role = charts.role_of(loss)
        without, now = (Fit.from_weights(problem, fit.w, fit.b) for fit in (before, after))
        name = "without the ★" if loss == "hinge" else ""
        traces += [
            boundary(scene, without, role, "dot", name) | {"opacity": 0.45},
            boundary(scene, now, role, name=charts.NAMES[loss]),
        ]
    x, y = ([value] for value in outlier.handle(scene))
    beyond = (
        "" if np.allclose(place, [*x, *y]) else text("really at ({x}, {y})", x=place[0], y=place[1])
    )
    star = markers((x, y), colour("positive"), 20, symbol="star", edge=colour("ink"))
    side = "top left" if x[0] > track.centre[0] else "top right"
    figure = plane(
        scene,
        None,
        traces,
        [star, labels((x, [y[0] + 0.025 * scene.span]), [beyond], "ink", side)],
        Handles("drag_star", (x, y), ["the star"]),
    )

    curves = {loss: state.later(charts.changes_along, problem, track, loss) for loss in losses}
    influence = card("How far the ★ moves w", key="influence", grow=1.2)
    if any(curve is None for curve in curves.values()):
        influence = keep("influence", influence)
    else:
        influence["children"].append(charts.influence(track, curves))
    shapes = (
        card(
            f"{charts.NAMES[loss].capitalize()} loss",
            charts.loss_with_outlier(scene, loss, fits[loss][1]),
        )
        for loss in losses
    )
    distance = el(
        "input.box",
        value=text("{d:4g}", d=track.distance(scene["reach"])),
        aria_label="Distance",
        on={"change": edit("send")},
    )
    mover = el(
        "div.player",
        play_button("reach", "the outlier's journey"),
        el("div.track", slider("reach", scene["reach"], -1, 1, "Outlier")),
        el("label.field", "distance of the ★", distance),
    )
    rivals = choice(
        scene,
        "rival",
        "Compare with",
        {"square": "square", "squared_hinge": "sq. hinge", "logistic": "logistic"},
        labelled=False,
    )
    settled = all(fit.converged for pair in fits.values() for fit in pair)
    words = finding(*fits["hinge"]) if settled else "At this c a fit cannot be certified. Lower c."
    return stage(
        state,
        figure,
        [influence, side_by_side(*shapes), card(None, comparison(fits, place), grow=0)],
        mover,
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
