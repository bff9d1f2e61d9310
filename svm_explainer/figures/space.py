"""Three dimensions, drawn as a flat projection that a drag turns.

Plotly's own 3-D scenes need WebGL, and are redrawn whole for every change.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np

from ..analysis.support import ZERO_GUARD
from ..live import Element, Value, Values, take
from ..scene import Field, Number, Scene, Stroke
from .chart import Trace, axis, equal_scales, labels, line, plot, strokes

OPTIONS: dict[str, Field] = {"turned": Number(-0.55), "tilted": Number(0.32, -1.5, 1.5)}
RADIANS_A_PIXEL = 0.01
CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
EDGES = np.array([(a, b) for a, b in combinations(CORNERS, 2) if (a != b).sum() == 1])


@dataclass(frozen=True)
class Camera:
    """Looks at the cube from −1 to 1."""

    turned: float
    tilted: float

    @classmethod
    def of(cls, scene: Scene) -> "Camera":
        return cls(scene["turned"], scene["tilted"])

    def __call__(self, x: Values, y: Values, z: Value) -> list[Values]:
        cos, sin = math.cos(self.turned), math.sin(self.turned)
        away = x * sin + y * cos
        return [x * cos - y * sin, away * math.sin(self.tilted) + z * math.cos(self.tilted)]

    def frame(self, names: Sequence[str]) -> list[Trace]:
        """The cube's edges, and the names of its three axes."""
        ends = [*self(*EDGES[:, 0].T), *self(*EDGES[:, 1].T)]
        near_x, near_y = -np.sign([math.sin(self.turned) or 1, math.cos(self.turned)])
        spots = np.array(
            [[0, 1.25 * near_y, -1.1], [1.25 * near_x, 0, -1.1], [near_x, -near_y, 1.15]]
        )
        return [
            line(strokes(*ends), "muted", 1, opacity=0.3),
            labels(self(*spots.T), list(names), at="middle center", size=13),
        ]


def turn(scene: Scene, stroke: Stroke) -> Scene:
    across, up = (stroke.end - stroke.start) / stroke.pixel * RADIANS_A_PIXEL
    return scene.set(
        turned=scene["turned"] + across, tilted=np.clip(scene["tilted"] - up, -1.5, 1.5)
    )


def cube_section(normal: Sequence[Value], offset: Value) -> list[Values]:
    """Return x, y and z of where the plane normal·x + offset = 0 cuts the cube's edges."""
    starts, ends = EDGES.transpose(1, 2, 0)
    first, last = (offset + sum(map(np.multiply, normal, tips)) for tips in (starts, ends))
    cut, share = (first > 0) != (last > 0), first / (first - last + ZERO_GUARD)
    return [np.extract(cut, a + share * (b - a)) for a, b in zip(starts, ends, strict=True)]


def convex_outline(x: Values, y: Values) -> list[Values]:
    """Join the corners of a convex polygon, which may come in any order."""
    size = np.maximum(np.size(x), 1)
    order = np.argsort(np.arctan2(y - np.sum(y) / size, x - np.sum(x) / size))
    return [np.concatenate([take(v, order), take(v, order[:1])]) for v in (x, y)]


def space(key: str, description: str, traces: Sequence[Trace], **interaction: Any) -> Element:
    margin = (0, 0, 0, 0)
    left, right, bottom, top = equal_scales(key, (-1.62, 1.62, -1.62, 1.62), margin)
    x, y = axis("", left, right, visible=False), axis("", bottom, top, visible=False)
    return plot(key, description, traces, x, y, margin=margin, stroke="turn", **interaction)
