"""The Outliers lesson's plane, cards and words."""

import numpy as np

from svm_explainer.figures.chart import Handles, labels, line, markers
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.plane import boundary, plane
from svm_explainer.figures.theme import colour
from svm_explainer.live import Element, Value, el, keep, text
from svm_explainer.page import State
from svm_explainer.scene import Scene
from svm_explainer.ui.layout import card, side_by_side

from . import charts
from . import moves as outlier
from .mathematics import LinearFit
from .moves import Track

Fits = dict[str, tuple[LinearFit, LinearFit]]  # for each loss, without the ★ and with it


def comparison(fits: Fits, place: np.ndarray) -> Element:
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
    if not before.w.any():
        return "Without the ★ these points have w = 0, so there is no boundary for it to move."
    if after.alpha[-1] == 0:
        return "The ★ has y·f ≥ 1 and α = 0, so hinge loss gives the same w as without it."
    if np.hypot(*after.w) <= 1e-9 * np.hypot(*before.w):
        return "One point has ruined the SVM: w = 0, so every point gets the same class."
    if after.w @ before.w <= 0:
        return "One point has ruined the SVM: w now points the wrong way."
    said = "The ★ is a support vector, and has moved the SVM's w by {share:%} of its length."
    return text(said, share=charts.change(before, after))


def with_star(scene: Scene, track: Track, fits: Fits) -> Element:
    """The plane, with each loss's boundary before and after the ★ joins."""
    ends = np.transpose([track.place(-1), track.place(1)])
    traces = [line(ends, "muted", 1, opacity=0.5)]
    for loss, pair in fits.items():
        role = charts.role_of(loss)
        without, now = (Fit.from_weights(scene.problem, fit.w, fit.b) for fit in pair)
        name = "without the ★" if loss == "hinge" else ""
        traces.append(boundary(scene, without, role, "dot", name) | {"opacity": 0.45})
        traces.append(boundary(scene, now, role, name=charts.NAMES[loss]))
    place, (x, y) = track.place(scene["reach"]), outlier.handle(scene)
    beyond = text("really at ({x}, {y})", x=place[0], y=place[1])
    caption = "" if np.allclose(place, [x, y]) else beyond
    up = -1 if y > track.centre[1] else 1  # the caption stands towards the middle
    side = f"{'top' if up > 0 else 'bottom'} {'left' if x > track.centre[0] else 'right'}"
    star = [
        markers(([x], [y]), colour("positive"), 20, symbol="star", edge=colour("ink")),
        labels(([x], [y + 0.045 * up * scene.span]), [caption], "ink", side),
    ]
    return plane(scene, None, traces, star, Handles("drag_star", ([x], [y]), ["the star"]))


def influence(state: State, track: Track, fits: Fits) -> Element:
    problem, title = state.scene.problem, "How far the ★ moves w"
    curves = {loss: state.later(charts.changes_along, problem, track, loss) for loss in fits}
    if any(curve is None for curve in curves.values()):
        return keep("influence", card(title, grow=1.2))
    return card(title, charts.influence(track, curves), key="influence", grow=1.2)


def shapes(scene: Scene, fits: Fits) -> Element:
    cards = (
        card(f"{charts.NAMES[loss].capitalize()} loss", charts.loss_with_outlier(scene, loss, fit))
        for loss, (_, fit) in fits.items()
    )
    return side_by_side(*cards)
