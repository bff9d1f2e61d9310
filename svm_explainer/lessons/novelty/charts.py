"""The Novelty lesson's figures: the normal region, and the two shares that ν lies between."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svm_explainer.course.unlabelled import KEYS_ON_THE_PLANE, plain_dots
from svm_explainer.figures.annotations import Ruler, weight_direction
from svm_explainer.figures.chart import (
    Handles,
    Trace,
    axis,
    labels,
    line,
    markers,
    plot,
    under_legend,
)
from svm_explainer.figures.fit import Fit, region
from svm_explainer.figures.plane import plane, point_tip, rings, slacks, view_of
from svm_explainer.figures.theme import colour
from svm_explainer.live import HOVER, Element, Value, take, text
from svm_explainer.scene import Scene

from .mathematics import Shares

DESCRIPTION = f"The points and the region that counts as normal. {KEYS_ON_THE_PLANE}"
LOWER_SCORES = (0.25, 0.5, 0.75)


def _half_plane_marks(scene: Scene, fit: Fit) -> list[Trace]:
    """Hsu's boundary through the origin, the names of both lines, and the slack."""
    view = view_of(scene)
    ruler, through_origin = Ruler(fit, view), region(fit.grid(view), 0, shown=fit.has_boundary)
    x, y = map(list, zip(ruler.place(0, -0.85, -26), ruler.place(1, -0.85, 26), strict=True))
    return [
        line(through_origin, "muted", 1.2, dash="dash", meta="through-origin"),
        labels((x, y), ["f = 0", "f = 1"], "ink", "middle center", 13),
        *slacks(scene, fit),
        *weight_direction(scene, fit, view),
    ]


def normal_region(
    scene: Scene, fit: Fit, over: Sequence[Trace] = (), handles: Handles | None = None
) -> Element:
    """The plane of a one-class SVM, which accepts the places where f is at least 1."""
    grid, tint = fit.grid(view_of(scene)), colour("positive", 0.12)
    outline = region(grid, 1, shown=fit.has_boundary)
    traces = [line(outline, "ink", 2.5, fill=tint, name="normal: f ≥ 1", meta="boundary")]
    if fit.w is None:
        lower = (line(region(grid, score), "muted", 1, opacity=0.3) for score in LOWER_SCORES)
        traces = [*lower, *traces]
    else:
        traces += _half_plane_marks(scene, fit)
    tip = point_tip(scene, None)
    if not scene.hides_answer:
        alpha, f = take(fit.alpha, HOVER), take(fit.margins, HOVER)
        tip = text("{place}\nα = {alpha} · f = {f:3f}", place=tip, alpha=alpha, f=f)
    # With a kernel, the origin that matters lies in feature space, so the plane's is not marked.
    scene = replace(scene, bias=fit.w is None)
    return plane(
        scene, fit, [*traces, *rings(fit)], over, handles, DESCRIPTION, tip, plain_dots(scene)
    )


def _out_of_reach(low: float, high: float) -> list[Trace]:
    if high <= low:
        return []
    box = [low, high, high, low, low], [-1, -1, 2, 2, -1]
    clear_of_diagonal = 0.86 if low == 0 else 0.14
    name = labels(
        ([(low + high) / 2], [clear_of_diagonal]), ["out of<br>reach"], at="middle center"
    )
    shade = line(box, width=0, fill=colour("muted", 0.16), meta="out-of-reach")
    return [shade, name] if high - low > 0.15 else [shade]


def shares_chart(shares: Shares, highest: float, fit: Fit, nu: Value) -> Element:
    """Both shares against ν, on either side of the diagonal. The dots are the fit on the plane."""
    n, reached = fit.problem.n, np.sum(fit.alpha) / fit.c
    curves = (
        ("support vectors", "dual", shares.support, np.sum(fit.support) / n),
        ("margin errors", "alert", shares.errors, np.sum(fit.slack > 0) / n),
    )
    traces = [*_out_of_reach(0, shares.lowest), *_out_of_reach(highest, 1)]
    traces.append(line(([0, 1], [0, 1]), "ink", 1.2, dash="dash", name="ν"))
    for name, role, along, now in curves:
        traces.append(line((shares.nus, along), role, 2.5, name=name))
        traces.append(markers(([reached], [now]), colour(role), 10) | {"meta": f"{name} now"})
    return plot(
        "shares",
        "The share of margin errors stays below ν, and that of support vectors above it.",
        traces,
        axis("ν", 0, 1),
        axis("", -0.03, 1.03, tickformat=".0%"),
        margin=under_legend("shares", traces, 42),
        slider="nu",
        cursor=nu,
    )
