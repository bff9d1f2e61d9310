"""Three dimensions, drawn as a flat projection that a drag turns.

Plotly's own 3-D scenes need WebGL, and are redrawn whole for every change.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np

from svm_engine import Matrix, Vector

from ..live import Element, Value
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

    def __call__(self, x: Value, y: Value, z: Value) -> list[Value]:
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


def cube_section(normal: Vector, offset: float) -> Matrix:
    """Return the corners, in order, where the plane normal·x + offset = 0 cuts the cube."""
    heights = EDGES @ normal + offset
    cut = (heights[:, 0] > 0) != (heights[:, 1] > 0)
    share = heights[cut, :1] / (heights[cut, :1] - heights[cut, 1:])
    corners = EDGES[cut, 0] + share * (EDGES[cut, 1] - EDGES[cut, 0])
    if not len(corners):
        return corners
    flat = np.delete(corners - corners.mean(axis=0), np.abs(normal).argmax(), axis=1)
    return corners[np.argsort(np.arctan2(*flat.T))]


def space(key: str, description: str, traces: Sequence[Trace], **interaction: Any) -> Element:
    margin = (0, 0, 0, 0)
    left, right, bottom, top = equal_scales(key, (-1.62, 1.62, -1.62, 1.62), margin)
    x, y = axis("", left, right, visible=False), axis("", bottom, top, visible=False)
    return plot(key, description, traces, x, y, margin=margin, stroke="turn", **interaction)
