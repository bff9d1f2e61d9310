"""A regression's prediction, the tube around it, and the marks on its points."""

from collections.abc import Sequence

import numpy as np

from svm_engine import Vector

from ..live import Condition, Value, Values
from .chart import Trace, line, markers, only, strokes
from .plane import CROWDED, dot_size
from .theme import colour

FAR_OUT = 50  # lengths of the axis; the browser can still draw a curve that is cut off there


def drawable(f: Values, bottom: float, top: float) -> Values:
    """Cut a steep polynomial off, far outside an axis with these ends."""
    far = FAR_OUT * (top - bottom)
    return np.clip(f, bottom - far, top + far)


def tube_lines(x: Vector, f: Values, upper: Values, lower: Values) -> list[Trace]:
    outline = np.concatenate([x, x[::-1]]), np.concatenate([upper, lower[::-1]])
    return [
        line(outline, width=0, fill=colour("muted", 0.13), meta="tube"),
        line((x, upper), "muted", 1.2, dash="dash", name="tube, f ± ε", meta="upper-edge"),
        line((x, lower), "muted", 1.2, dash="dash", meta="lower-edge"),
        line((x, f), "ink", 2.5, name="prediction f", meta="prediction"),
    ]


def slack_strokes(x: Vector, y: Vector, edge: Value, outside: Condition) -> list[Trace]:
    """The way from each point outside the tube to the nearer `edge`, unless they are a crowd."""
    if len(x) > CROWDED:
        return []
    ends = strokes(*(np.extract(outside, values) for values in (x, y, x, edge)))
    return [line(ends, "alert", 1.5, opacity=0.8, name="slack", meta="slack")]


def support_rings(places: Sequence[Vector], on_edge: Condition, beyond: Condition) -> list[Trace]:
    """As for a classifier: a ring on the edge, and a soft disc beyond it."""
    dot = dot_size(len(places[0]))
    rings = markers(
        only(on_edge, *places),
        "rgba(0,0,0,0)",
        2.1 * dot,
        edge=colour("ink"),
        edge_width=1.8,
        name="support vector on the edge",
    )
    discs = markers(only(beyond, *places), colour("ink", 0.17), 2.3 * dot, name="with slack")
    return [rings | {"meta": "support"}, discs | {"meta": "bound"}]
