"""How well a fit does on points that it has not seen."""

import math

import numpy as np

from svm_engine import Matrix, Vector
from svm_explainer.figures.chart import (
    axis,
    labels,
    line,
    markers,
    plot,
    power_of_ten,
)
from svm_explainer.figures.theme import PALETTE, colour
from svm_explainer.live import Element, Sendable, Value, Values, text

from .mathematics import roc

MAP_C = 10.0 ** np.linspace(-1, 5, 13)
MAP_GAMMA = 10.0 ** np.linspace(-2, 2, 9)


def roc_curve(f: Values, y: Vector, threshold: Value) -> Element:
    false, true, area = roc(f, y)
    here = [[np.sum((f > threshold) & (y == label)) / np.sum(y == label)] for label in (-1, 1)]
    traces = [
        line(([0, 1], [0, 1]), "muted", 1, dash="dot"),
        line((false, true), "dual", 2.5, meta="roc"),
        markers(here, colour("ink"), 12) | {"meta": "threshold"},
        labels(
            ([1], [0.02]),
            [text("area under it: {area:2f} (1 is perfect)", area=area)],
            "ink",
            "top left",
        ),
    ]
    x, up = axis("false positive rate", -0.03, 1.03), axis("true positive rate", -0.03, 1.05)
    return plot("roc", "The ROC curve on the held-out points.", traces, x, up)


def error_map(errors: Matrix, c: float, gamma: float, starred: bool) -> Element:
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
    rows, columns = np.nonzero((errors == least) & starred)
    here = [math.log10(c)], [math.log10(gamma)]
    traces = [
        cells,
        markers((x[columns], y[rows]), "#ffffff", 12, symbol="star") | {"meta": "least"},
        markers(here, colour("paper", 0), 20, edge=colour("alert"), edge_width=3)
        | {"meta": "here"},
    ]

    def decades(title: str, powers: Vector) -> dict[str, Sendable]:
        whole = range(math.ceil(powers[0]), math.floor(powers[-1]) + 1)
        ticks: dict[str, Sendable] = {
            "tickvals": list(whole),
            "ticktext": [*map(power_of_ten, whole)],
        }
        return axis(
            title, powers[0] - 0.25, powers[-1] + 0.25, showgrid=False, zeroline=False, **ticks
        )

    description = "Cross-validation error over c and γ. A click loads that model."
    axes = decades("c", x), decades("γ", y)
    return plot("map", description, traces, *axes, margin=(50, 56, 36, 4), stroke="load_model")
