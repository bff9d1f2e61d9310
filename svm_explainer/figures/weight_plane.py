"""The weight plane, where each classifier is one point w."""

from collections.abc import Sequence
from typing import Any

from ..live import Element, Text
from ..scene import Scene
from .chart import (
    MARGIN,
    Coordinates,
    Trace,
    axis,
    equal_scales,
    labels,
    markers,
    plot,
    round_up,
    under_legend,
)
from .theme import colour


def weight_plane(description: str, radius: float, traces: Sequence[Trace], **more: Any) -> Element:
    named = any(trace.get("showlegend") for trace in traces)
    margin = under_legend("weights", traces, MARGIN[0]) if named else MARGIN
    left, right, bottom, top = equal_scales("weights", (-radius, radius, -radius, radius), margin)
    x, y = axis("w₁", left, right), axis("w₂", bottom, top)
    return plot("weights", description, traces, x, y, margin=margin, **more)


def reach(scene: Scene, norm_w: float) -> float:
    """Return a radius that holds the optimum and the opening guess with room to spare."""
    return round_up(max(1.7 * norm_w, 12 / scene.span))


def named_point(w: Coordinates, name: Text, role: str, symbol: str, rise: float) -> list[Trace]:
    """A marker with its name this far above it, or below if `rise` is negative."""
    dot = markers(([w[0]], [w[1]]), colour(role), 10, symbol=symbol)
    at = "top center" if rise > 0 else "bottom center"
    return [dot, labels(([w[0]], [w[1] + rise]), [name], role, at)]
