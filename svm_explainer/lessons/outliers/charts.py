"""The Outliers lesson's figures: the losses, and how far one point moves w under each."""

import math

import numpy as np

from svm_engine import Problem, Vector
from svm_explainer.figures.annotations import pixel_size
from svm_explainer.figures.chart import (
    Handles,
    axis,
    labels,
    line,
    markers,
    plot,
    round_up,
    under_legend,
)
from svm_explainer.figures.fit import Fit, region
from svm_explainer.figures.plane import boundary, plane, separator, view_of
from svm_explainer.figures.theme import colour
from svm_explainer.live import Element, el, text, variable
from svm_explainer.scene import Scene

from .mathematics import LOSSES, LinearFit, fit_with, with_outlier
from .moves import Track, handle

REACHES = np.linspace(-1, 1, 81)
NAMES = {
    "hinge": "hinge",
    "square": "square",
    "squared_hinge": "squared hinge",
    "logistic": "logistic",
}
SHOWN_MARGINS = (-3.0, 3.5)
OVERLAID = {
    "0–1": (lambda m: np.where(m <= 0, 1.0, 0.0), "muted", "dot"),
    "hinge": (LOSSES["hinge"], "ink", "solid"),
    "logistic": (LOSSES["logistic"], "dual", "dash"),
    "square": (LOSSES["square"], "primal", "solid"),
}
Fits = dict[str, tuple[LinearFit, LinearFit]]  # for each loss, without the star and with it
PAST_THE_JUMP = 1e-9  # a margin just above 0, so that the 0–1 loss drops straight down


def role_of(loss: str) -> str:
    return "ink" if loss == "hinge" else "primal"


def change(before: LinearFit, after: LinearFit) -> float:
    """Return ‖w − w₀‖ as a share of ‖w₀‖."""
    length = np.hypot(*before.w)
    return float(np.hypot(*(after.w - before.w)) / length) if length else math.nan


def changes_along(problem: Problem, track: Track, loss: str) -> Vector:
    before = fit_with(problem, loss)
    fits = (fit_with(with_outlier(problem, track.place(reach)), loss) for reach in REACHES)
    return np.array([change(before, after) for after in fits])


def influence(track: Track, curves: dict[str, Vector]) -> Element:
    traces = [
        line((REACHES, curve), role_of(loss), 2.5, name=NAMES[loss])
        for loss, curve in curves.items()
    ]
    top = round_up(np.nanmax([*np.concatenate([*curves.values()]), 1.0]) * 1.05)
    traces.append(
        labels(([-0.5, 0.5], [top, top]), ["wrong side", "its own side"], at="bottom center")
    )
    unit = 10.0 ** round(math.log10(track.spread))
    distances = unit * np.array([-100, -10, -1, 0, 1, 10, 100])
    names = [f"{distance:g}".replace("-", "−") for distance in distances]
    x = axis(
        "the star’s position (far ones are squeezed together)",
        -1,
        1,
        tickvals=[*map(track.reach, distances)],
        ticktext=names,
    )
    y = axis("", -0.04 * top, top, tickformat=".0%")
    description = "The change in w against the outlier's distance."
    return plot(
        "influence",
        description,
        traces,
        x,
        y,
        margin=under_legend("influence", traces, 42),
        slider="reach",
        cursor=variable("reach"),
    )


def all_losses(margin: float) -> Element:
    """Four losses on one chart, with a dot on each at this functional margin."""
    m = np.union1d(np.linspace(*SHOWN_MARGINS, 140), [0, PAST_THE_JUMP, 1])
    at, traces = np.clip([margin], *SHOWN_MARGINS), []
    for name, (loss, role, dash) in OVERLAID.items():
        traces.append(line((m, loss(m)), role, 2.5, dash=dash, name=name))
        traces.append(
            markers((at, np.minimum(loss(at), 4.4)), colour(role), 10) | {"meta": f"on {name}"}
        )
    axes = axis("functional margin y·f", *SHOWN_MARGINS), axis("loss", -0.2, 4.5)
    description = "Four losses against the functional margin."
    return plot("losses", description, traces, *axes, margin=under_legend("losses", traces, 44))


def weights_table(fits: Fits) -> Element:
    """What each loss makes of the outlier."""
    titles = ("loss", "y·f", "multiplier α")
    rows = [el("tr", *(el("th", title, scope="col") for title in titles))]
    for loss, (_, after) in fits.items():
        alpha = after.alpha[-1]
        cells = [text("{v}", v=v) for v in (after.margins[-1], alpha)]
        name, tint = el("th", NAMES[loss], scope="row"), f"color:var(--{role_of(loss)})"
        rows.append(el("tr", name, *(el("td", cell) for cell in cells), style=tint))
    return el("table", el("tbody", *rows), data_testid="weights-table")


def with_star(scene: Scene, track: Track, fits: Fits) -> Element:
    """The plane, with each loss's boundary once the star has joined."""
    ends = np.transpose([track.place(-1), track.place(1)])
    without = Fit.from_weights(scene.problem, fits["hinge"][0].w, fits["hinge"][0].b)
    # Broad and pale, so that it shows even where the SVM has not moved off it.
    reach = 5 * pixel_size(view_of(scene)) * np.sqrt(without.norm_squared)
    strip = region(without.grid(view_of(scene)), -reach, reach, without.has_boundary)
    before = line(strip, width=0, fill=colour("glow", 0.5), name="the SVM without the ★")
    traces = [line(ends, "muted", 1, opacity=0.5), before]
    for loss, (_, fit) in reversed(fits.items()):
        now = Fit.from_weights(scene.problem, fit.w, fit.b)
        if loss == "hinge":  # the width of its margin shows how long w is
            traces.append(separator(scene, now)[1])
        traces.append(boundary(scene, now, role_of(loss), name=NAMES[loss]))
    place, (x, y) = track.place(scene["reach"]), handle(scene)
    beyond = text("really at ({x}, {y})", x=place[0], y=place[1])
    caption = "" if np.allclose(place, [x, y]) else beyond
    up = -1 if y > track.centre[1] else 1  # the caption stands towards the middle
    side = f"{'top' if up > 0 else 'bottom'} {'left' if x > track.centre[0] else 'right'}"
    star = [
        markers(([x], [y]), colour("positive"), 22, symbol="star", edge=colour("ink"))
        | {"meta": "outlier"},
        labels(([x], [y + 0.045 * up * scene.span]), [caption], "ink", side),
    ]
    return plane(scene, None, traces, star, Handles("drag_star", ([x], [y]), ["the star"]))
