"""How well a fit does on points that it has not seen."""

import math

import numpy as np

from svm_engine import Matrix, Vector
from svm_explainer.analysis.selection import roc
from svm_explainer.figures.along_c import share_axis
from svm_explainer.figures.chart import (
    axis,
    labels,
    line,
    markers,
    plot,
    power_of_ten,
    under_legend,
)
from svm_explainer.figures.optimum import C
from svm_explainer.figures.theme import PALETTE, colour
from svm_explainer.live import Element, Value, text, variable

MAP_C = 10.0 ** np.linspace(-1, 5, 13)
MAP_GAMMA = 10.0 ** np.linspace(-2, 2, 9)


def roc_curve(f: Value, y: Vector) -> Element:
    false, true, area = roc(f, y)
    at_zero = [[np.sum((f > 0) & (y == label)) / np.sum(y == label)] for label in (-1, 1)]
    traces = [
        line(([0, 1], [0, 1]), "muted", 1, dash="dot"),
        line((false, true), "dual", 2.5),
        markers(at_zero, colour("ink"), 10),
        labels(
            ([1], [0.02]), [text("area {area:3f}; the dot is f = 0", area=area)], "ink", "top left"
        ),
    ]
    x, up = axis("false positive rate", -0.03, 1.03), axis("true positive rate", -0.03, 1.05)
    return plot("roc", "The ROC curve on the held-out points.", traces, x, up)


def error_map(errors: Matrix, gamma: float) -> Element:
    """Cross-validation error for each γ (rows) and c. NaN marks what is still to come."""
    x, y = np.log10(MAP_C), np.log10(MAP_GAMMA)
    known = np.isfinite(errors)
    least = errors[known].min() if known.any() else 0.0
    cells = {
        "type": "heatmap",
        "x": x,
        "y": y,
        "z": errors,
        "zmin": least,
        "zmax": max(least + 0.05, errors[known].max(initial=0)),
        "colorscale": [[0, PALETTE["dual"][0]], [0.25, "#8fcdb9"], [1, "#f3efe6"]],
        "colorbar": {"thickness": 10, "tickformat": ".0%", "outlinewidth": 0, "xpad": 4},
        "xgap": 1,
        "ygap": 1,
    }
    rows, columns = np.nonzero(errors == least)
    here = [np.log10(C)], [math.log10(gamma)]
    traces = [
        cells,
        markers((x[columns], y[rows]), "#ffffff", 9, symbol="star"),
        markers(here, colour("paper", 0), 20, edge=colour("alert"), edge_width=3),
    ]

    def decades(title: str, powers: Vector) -> dict[str, Value]:
        whole = range(math.ceil(powers[0]), math.floor(powers[-1]) + 1)
        ticks: dict[str, Value] = {"tickvals": list(whole), "ticktext": [*map(power_of_ten, whole)]}
        return axis(
            title, powers[0] - 0.25, powers[-1] + 0.25, showgrid=False, zeroline=False, **ticks
        )

    description = "Cross-validation error over c and γ. A click loads that model."
    axes = decades("c", x), decades("γ", y)
    return plot("map", description, traces, *axes, margin=(50, 56, 36, 4), stroke="load_model")


def flexibility(name: str, values: Vector, training: Vector, unseen: Vector) -> Element:
    """Both errors against γ or the degree, with a cursor that drags that slider."""
    traces = [
        line((values, training), "primal", name="training"),
        line((values, unseen), "dual", name="5-fold"),
    ]
    x = (
        axis("γ", values[0], values[-1], log=True)
        if name == "gamma"
        else axis("degree", 1, values[-1], dtick=1)
    )
    description = "Training and cross-validation error, from underfitting to memorising."
    drag: dict[str, Value] = {"slider": name, "cursor": variable(name)}
    return plot(
        "flexibility",
        description,
        traces,
        x,
        share_axis("error", np.nanmax([*training, *unseen, 0.5])),
        margin=under_legend("flexibility", traces, 50),
        **drag,
    )
