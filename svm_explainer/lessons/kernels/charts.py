"""The Kernels lesson's charts."""

import math
from dataclasses import replace

import numpy as np

from svm_engine import Matrix, Vector
from svm_explainer.figures.chart import (
    ROLES,
    Trace,
    axis,
    by_class,
    hovered,
    labels,
    line,
    markers,
    only,
    plot,
    share_axis,
    strokes,
    under_legend,
)
from svm_explainer.figures.fit import Fit, region, sampled
from svm_explainer.figures.margins import dots
from svm_explainer.figures.multipliers import FLOOR
from svm_explainer.figures.plane import dot_size, point_tip, view_of
from svm_explainer.figures.space import Camera, convex_outline, cube_section, space
from svm_explainer.figures.theme import colour
from svm_explainer.live import (
    HOVER,
    Element,
    Live,
    Value,
    Values,
    choose,
    take,
    text,
    variable,
)
from svm_explainer.scene import Scene

from .mathematics import LIFTS, multiplications

LIFT_NAMES = {"radius": "x₁² + x₂²", "product": "x₁·x₂"}
LOWEST_EIGENVALUE = 1e-15  # as a share of the axis's top; float64 resolves no smaller one


def lifted_grid(scene: Scene, fit: Fit) -> Live:
    """The plane's shadow: f(x) = w·(x₁, x₂, lift) + b over the 2-D view."""
    lift, w = LIFTS[scene["lift"]], fit.explicit_w
    return sampled(
        view_of(scene), lambda x1, x2: w[0] * x1 + w[1] * x2 + w[2] * lift(x1, x2) + fit.b
    )


def lift(scene: Scene, fit: Fit, height: Value) -> Element:
    """The points rising into 3-D, where a plane separates them."""
    camera, X = Camera.of(scene), fit.problem.X
    centre = (X.max(axis=0) + X.min(axis=0)) / 2
    half = np.where(np.ptp(X, axis=0) > 0, np.ptp(X, axis=0) * 0.55, 1.0)
    half[:2] = half[:2].max()

    def raised(x: Values, y: Values, z: Values) -> list[Values]:
        return camera(x, y, (z + 1) * height - 1)

    x, y, z = ((X - centre) / half).T
    shown, labels_of = raised(x, y, z), scene.points.y
    normal = fit.explicit_w * half
    section = cube_section([normal[k] for k in range(3)], fit.explicit_w @ centre + fit.b)
    outline = convex_outline(*raised(*section))
    sheet = line(
        [choose(height > 0.02, v, []) for v in outline], "ink", 1.5, fill=colour("muted", 0.3)
    )
    # Whatever is beyond the plane is drawn first, so that the plane veils it.
    towards_us = np.cross(*(np.array(camera(*np.eye(3)))))
    in_front = labels_of * fit.margins * (normal @ towards_us) > 0
    size = min(8, dot_size(len(X)))
    traces = [
        *camera.frame(["x₁", "x₂", "x₃"]),
        line(
            strokes(*camera(x[:400], y[:400], -1), *raised(x[:400], y[:400], z[:400])),
            "muted",
            1,
            opacity=0.2,
        ),
        *(dot | {"meta": "behind"} for dot in by_class(only(~in_front, *shown), labels_of, size)),
        sheet | {"meta": "boundary"},
        hovered(shown),
        *by_class(only(in_front, *shown), labels_of, size),
    ]
    description = "The points lifted into 3-D with the plane that separates them. Drag to turn."
    return space("lift", description, traces, points=tuple(shown), tip=point_tip(scene, None))


def agreement(scene: Scene, by_kernel: Vector, by_features: Vector) -> Element:
    limit = 1.1 * max(np.abs(by_kernel).max(), 1.0)
    traces = [
        line(([-limit, limit], [-limit, limit]), "muted", 1),
        *dots(scene, by_kernel, by_features),
    ]
    axes = axis("score by the kernel", -limit, limit), axis("score by the features", -limit, limit)
    return plot(
        "agreement", "f both ways at each point.", traces, *axes, points=(by_kernel, by_features)
    )


def costs(degree: int) -> Element:
    degrees, traces = np.arange(1, 9), []
    for d, dash in ((10, "dash"), (100, "solid")):
        features, kernel = np.array([multiplications(d, int(k)) for k in degrees], dtype=float).T
        traces += [
            line(
                (degrees, features), "primal", dash=dash, name="by features" if d == 100 else None
            ),
            line((degrees, kernel), "dual", dash=dash, name="by the kernel" if d == 100 else None),
        ]
        traces.append(labels(([7.4], [features[-1]]), [f"d = {d}"], "primal", "top left"))
    axes = axis("degree", 1, 8.2, tickvals=degrees), axis("multiplications", 1, 1e13, log=True)
    description = "The cost of one inner product against the degree."
    return plot(
        "costs",
        description,
        traces,
        *axes,
        margin=under_legend("costs", traces, 52),
        slider="degree",
        cursor=degree,
    )


def gram_matrix(gram: Matrix, shown: np.ndarray) -> Element:
    """Rows and columns are the points in `shown`. The hovered point's row and column are marked."""
    # A few far points can dwarf all other entries, so the colours stop short of them.
    size, sizes = len(shown), np.abs(gram)
    limit = float(max(np.quantile(sizes, 0.95), np.median(sizes.diagonal()))) or 1.0
    cells = {
        "type": "heatmap",
        "z": gram.round(9 - math.floor(math.log10(limit))),  # so that rounding is no new picture
        "zmin": -float(f"{limit:.6g}"),
        "zmax": float(f"{limit:.6g}"),
        "colorscale": [[0, colour("primal")], [0.5, colour("grid")], [1, colour("dual")]],
        "colorbar": {"thickness": 10, "outlinewidth": 0, "xpad": 4},
    }
    row = choose(np.sum(shown == HOVER), np.argmax(shown == HOVER), math.nan)
    cross = line(([row, row, math.nan, -1, size], [-1, size, math.nan, row, row]), "glow", 2.5)
    x = axis(
        "the points, blue ones first",
        -0.5,
        size - 0.5,
        ticks="",
        showticklabels=False,
        showgrid=False,
        zeroline=False,
    )
    y = axis("", size - 0.5, -0.5, visible=False)
    return plot(
        "gram",
        "The Gram matrix: the kernel's value for each pair of points.",
        [cells, cross],
        x,
        y,
        margin=(4, 54, 22, 4),
        points=(np.arange(size), None, shown),
        tip=text("Point {n}", n=HOVER + 1),
    )


def spectrum(values: Vector) -> Element:
    """The sizes of the eigenvalues on a log axis, with zeros below and negative ones in red."""
    rank, size = np.arange(len(values)) + 1, np.abs(values)
    top = 10.0 ** math.ceil(math.log10(size.max() or 1.0) + 0.2)
    floor = top * LOWEST_EIGENVALUE
    traces = [
        markers(only(values > 0, rank, size), colour("dual"), 7, name="positive"),
        markers(
            only(values < 0, rank, size),
            colour("alert"),
            9,
            symbol="triangle-down",
            name="negative",
        ),
        markers(only(values == 0, rank, size + 2 * floor), colour("muted", 0.6), 4),
        labels(only(np.any(values == 0), [len(values)], [9 * floor]), ["zero"], at="top left"),
    ]
    axes = (
        axis("", 0, len(values) + 1, showticklabels=False, **FLOOR),
        axis("size", floor, top, log=True),
    )
    return plot("spectrum", "The Gram matrix's eigenvalues.", traces, *axes, margin=(54, 6, 6, 26))


def bump(scene: Scene, fit: Fit) -> list[Trace]:
    """Contours of K(xᵢ, ·) for the hovered point i."""
    X, y = scene.points.X, scene.points.y
    alone = (np.arange(len(y)) == HOVER) * y
    place = None if fit.w is None else np.concatenate([[take(x, HOVER)] for x in X.T])
    grid = replace(fit, alpha=alone, b=0.0, w=place).grid(view_of(scene))
    peak = take(fit.problem.kernel.diagonal(X), HOVER)
    return [
        line(region(grid, share * peak, shown=HOVER >= 0), "glow", 1, fill=colour("glow", 0.17))
        for share in (0.1, 0.4, 0.7)
    ]


def assembly(scene: Scene, fit: Fit, terms: Values) -> Element:
    """f at the probe as a running sum: b, then each support vector's term, largest first."""
    y = scene.points.y
    order = np.argsort(-np.abs(terms))
    rank = np.argsort(order)
    after = take(fit.b + np.cumsum(take(terms, order)), rank)
    low = np.minimum(np.minimum(np.min(after), fit.b), -0.2)
    size = np.maximum(np.maximum(np.max(after), fit.b), 0.2) - low
    slots = np.maximum(np.sum(fit.support), 4) + 2
    x = np.where(fit.support, (rank + 2) / slots, math.nan)
    f = fit.b + np.sum(terms)
    zero, b, before, after, total = ((v - low) / size for v in (0, fit.b, after - terms, after, f))
    width = float(np.clip(400 / len(y), 1.5, 8))
    traces = [
        line(([0, 1], [total, total]), "ink", 1, dash="dot"),
        line(([1 / slots] * 2, [zero, b]), "primal", width),
    ]
    for label, role in ROLES.items():
        own = fit.support & (y == label)
        traces.append(
            line(strokes(*(np.extract(own, v) for v in (x, before, x, after))), role, width)
        )
    joins = (np.extract(fit.support, v) for v in (x - 1 / slots, before, x, before))
    traces += [
        line(strokes(*joins), "muted", 1),
        line(([0, 1], [zero, zero]), "muted", 1, opacity=0.5),
        labels(([1], [zero]), ["0"], at="bottom left"),
        labels(([1], [total]), [text("f = {f}", f=f)], "ink", "top left", 13),
        labels(([1 / slots], [np.minimum(zero, b) - 0.05]), ["b"], "primal", "bottom center", 13),
        hovered((x, (before + after) / 2)),
    ]
    return plot(
        "assembly",
        "f at the probe, summed term by term.",
        traces,
        axis(
            "b, then the support vectors",
            0,
            1,
            showticklabels=False,
            showgrid=False,
            zeroline=False,
        ),
        axis("", -0.15, 1.25, visible=False),
        margin=(4, 6, 22, 4),
        points=(x, None),
        tip=text("Point {n} adds α·y·K = {term}", n=HOVER + 1, term=take(terms, HOVER)),
    )


def flexibility(name: str, values: Vector, training: Vector, unseen: Vector) -> Element:
    """Both errors against γ or the degree, with a cursor that drags that slider."""
    traces = [
        line((values, training), "primal", name="training error"),
        line((values, unseen), "dual", name="cross-validation error"),
    ]
    x = (
        axis("γ", values[0], values[-1], log=True)
        if name == "gamma"
        else axis("degree", 1, values[-1], dtick=1)
    )
    description = "Training and cross-validation error, from underfitting to overfitting."
    return plot(
        "flexibility",
        description,
        traces,
        x,
        share_axis("error", np.nanmax([*training, *unseen, 0.5])),
        margin=under_legend("flexibility", traces, 50),
        slider=name,
        cursor=variable(name),
    )
