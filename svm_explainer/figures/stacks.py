"""Marks for points that lie on one spot of the plane, and would hide one another."""

import numpy as np

from ..scene import Scene
from .annotations import uncrowded
from .chart import Trace, labels, markers
from .theme import colour

MOST_COUNTED = 150  # points; beyond, the counts on stacked ones would run into each other


def stack_counts(scene: Scene) -> list[Trace]:
    if len(scene.points) > MOST_COUNTED:
        return []
    places, counts = np.unique(scene.points.X, axis=0, return_counts=True)
    places, counts = places[counts > 1], counts[counts > 1]
    shown = uncrowded(scene, places, -counts.astype(float))
    return [labels(places[shown].T, [f" ×{k}" for k in counts[shown]], "ink", "top right", 11)]


def shared_spots(scene: Scene, size: float) -> list[Trace]:
    """Where both classes lie on one spot, a square would hide the circle. Draw it around it."""
    X, y = scene.points.X, scene.points.y
    spots = X[:, 0] + 1j * X[:, 1]
    shared = np.intersect1d(spots[y > 0], spots[y < 0])
    if not len(shared):
        return []
    places = shared.real, shared.imag
    return [
        markers(places, colour("negative"), 1.35 * size, symbol="square"),
        markers(places, colour("positive"), 0.85 * size, edge=colour("paper")),
    ]
