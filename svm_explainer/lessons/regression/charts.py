"""The Regression lesson's figures: the tube, its loss and its multipliers."""

from collections.abc import Sequence

import numpy as np

from svm_engine import Solution
from svm_explainer.analysis.support import ZERO_GUARD
from svm_explainer.course.unlabelled import KEYS_ON_THE_PLANE, plain_dots
from svm_explainer.figures.chart import (
    CLEAR,
    Handles,
    Trace,
    axis,
    diamonds,
    hovered,
    labels,
    line,
    markers,
    plain,
    plot,
    strokes,
    under_legend,
)
from svm_explainer.figures.multipliers import HEADROOM
from svm_explainer.figures.plane import PLANE_MARGIN, plane, point_tip
from svm_explainer.figures.theme import colour
from svm_explainer.figures.tube import drawable, slack_strokes, support_rings, tube_lines
from svm_explainer.live import HOVER, Element, Text, choose, take, text
from svm_explainer.scene import Points, Scene

from .mathematics import Tube, Units, least_squares
from .moves import HANDLE_SAMPLES, SIDES, curve_places

DESCRIPTION = f"The points, the prediction and the tube around it. {KEYS_ON_THE_PLANE}"


def axis_names(scene: Scene) -> tuple[str, str]:
    return ("x", "y") if scene.points.axes == Points.axes else scene.points.axes


def _tip(scene: Scene, tube: Tube) -> Text:
    place = point_tip(scene, None)
    if scene.hides_answer:
        return place
    residual, beta = take(tube.residuals, HOVER) * Units.of(scene).size[1], take(tube.beta, HOVER)
    return text("{place}\nresidual {r:3g} · β = {beta}", place=place, r=residual, beta=beta)


def support_marks(scene: Scene, tube: Tube) -> list[Trace]:
    x, y = scene.points.X.T
    return support_rings((x, y), tube.support & ~tube.outside, tube.support & tube.outside)


def least_squares_line(scene: Scene) -> Trace:
    (slope, intercept), ends = least_squares(*scene.points.X.T), np.array(scene.window[:2])
    return line((ends, slope * ends + intercept), "primal", 2.5, name="least squares")


def tube_plane(
    scene: Scene, tube: Tube, solution: Solution | None, marks: Sequence[Trace] = ()
) -> Element:
    """The plane with the tube. Its edges can be dragged if it is that of a `solution`."""
    units, x, epsilon = Units.of(scene), curve_places(scene), tube.problem.epsilon
    left, right, bottom, top = scene.window
    f = drawable(units.height(tube.at(units.inputs(x))), bottom, top)
    upper, lower = (f + side * epsilon * units.size[1] for side in SIDES)
    nearer_edge = units.height(tube.fitted + np.sign(tube.residuals) * epsilon)
    slack = slack_strokes(scene.points.X[:, 0], scene.points.X[:, 1], nearer_edge, tube.outside)
    traces = [*tube_lines(x, f, upper, lower), *slack, *marks]
    handles = None
    if solution and not scene.hides_answer:
        grip_x = x[HANDLE_SAMPLES]
        grips = grip_x, [take(upper, HANDLE_SAMPLES[0]), take(lower, HANDLE_SAMPLES[1])]
        name = labels((grip_x[:1], grips[1][:1]), ["ε" + CLEAR], "primal", "top left", 16)
        traces += [diamonds(grips), name]
        at_rest = units.height(solution.decision_function(units.inputs(grip_x)) + SIDES * epsilon)
        handles = Handles("drag_edge", (grip_x, at_rest), ["the upper edge", "the lower edge"])
    figure = plane(
        scene,
        None,
        traces,
        handles=handles,
        description=DESCRIPTION,
        tip=_tip(scene, tube),
        dots=plain_dots(scene),
        facts={"points": len(scene.points), "support": np.sum(tube.support), "c": tube.c},
    )
    # A classifier's plane has equal scales, for its right angles. Here each axis has its own.
    across, up = map(plain, axis_names(scene))
    figure["spec"]["figure"]["layout"] |= {
        "xaxis": axis(across, left, right, exponentformat="SI"),
        "yaxis": axis(up, bottom, top, exponentformat="SI"),
    }
    return figure


def loss_chart(scene: Scene, tube: Tube, reach: float, with_square: bool = False) -> Element:
    """The loss against the residual, with a dot for each point."""
    epsilon = tube.problem.epsilon
    corners = np.array([-reach - epsilon, -epsilon, epsilon, reach + epsilon])
    at = tube.residuals, np.maximum(np.abs(tube.residuals) - epsilon, 0)
    traces = [
        line((corners, [reach, 0, 0, reach]), "ink", 2.5, name="ε-insensitive loss", meta="loss"),
        markers(at, colour("positive"), 8) | {"meta": "on the loss"},
        hovered(at, 16),
    ]
    if with_square:
        r = np.linspace(-reach, reach, 81)
        traces.insert(0, line((r, r**2), "primal", 2.5, name="square loss"))
    name = "residual y − f(x)" + (", standardised" if Units.of(scene).standardised else "")
    return plot(
        "loss",
        "The loss is zero for residuals within ε, and grows steadily beyond.",
        traces,
        axis(name, -reach, reach),
        axis("", -0.1 * reach, reach),
        margin=under_legend("loss", traces, PLANE_MARGIN[0]),
        points=at,
        tip=_tip(scene, tube),
    )


def multiplier_chart(scene: Scene, tube: Tube) -> Element:
    """Each point's β as a bar right below it. Heights are shares, so the axes hold still."""
    x, (left, right, *_) = scene.points.X[:, 0], scene.window
    C, tallest = tube.c / tube.problem.n, np.max(np.abs(tube.beta))
    top = np.minimum(C, choose(tallest > 0, HEADROOM * tallest, C))
    height, level = tube.beta / np.maximum(top, ZERO_GUARD), C / top
    arrows = [choose(level > 1, arrow, "") for arrow in (" ↑", " ↓")]
    names = [
        text("c/n = {C}{arrow}", C=C, arrow=arrows[0]),
        text("−c/n{arrow}", arrow=arrows[1]),
    ]
    bounds = strokes(left, SIDES * level, right, SIDES * level)
    traces = [
        line(bounds, "dual", 1.2, dash="dash", meta="upper-bound"),
        markers((x, 0 * x), colour("muted", 0.6), 5),
        line(strokes(x, 0, x, height), "dual", 6 if len(x) <= 40 else 1.5, meta="alpha"),
        labels(([right, right], [1.25, -1.25]), names, "dual", "middle left"),
        hovered((x, height), 14),
    ]
    return plot(
        "multipliers",
        "Each point's multiplier β as a bar: upward above the tube, and downward below it.",
        traces,
        axis("", left, right, showticklabels=False, showgrid=False, zeroline=False),
        axis("β", -1.5, 1.5, tickvals=[0], showgrid=False),
        margin=(*PLANE_MARGIN[:2], 4, 4),
        points=(x, None),
        tip=_tip(scene, tube),
    )
