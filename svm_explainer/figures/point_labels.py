"""Text under the plane's points."""

import numpy as np

from ..live import Sendable
from ..scene import Scene
from .annotations import pixel_size, uncrowded
from .chart import Trace, labels, only
from .plane import FEW_POINTS, view_of


def tags(scene: Scene, texts: Sendable, before: Scene | None = None) -> Trace:
    """A text under each point. In a crowd, the points that have moved since `before` go first."""
    X = scene.points.X
    priority = np.zeros(len(X))
    if before is not None and len(before.points) == len(X):
        priority -= (before.points.X != X).any(axis=1)
    x1, x2 = X.T if len(X) <= FEW_POINTS else only(uncrowded(scene, X, priority, 0.25), *X.T)
    below = labels((x1, x2 - 15 * pixel_size(view_of(scene))), texts, "ink", "bottom center", 13)
    return below | {"meta": "tags"}


def point_numbers(scene: Scene) -> list[Trace]:
    """Each point's number, if there are few enough to match them with a chart."""
    n = len(scene.points)
    return (
        [tags(scene, [f"point {k + 1}" if n < 5 else str(k + 1) for k in range(n)])]
        if n <= FEW_POINTS
        else []
    )
