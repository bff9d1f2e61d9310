"""Names written on the plane itself: the boundary, the edges of the margin, and the arrow w."""

import math
from collections.abc import Sequence

import numpy as np

from svm_engine import Matrix, Vector
from svm_engine.arrays import Mask

from ..analysis.support import ZERO_GUARD
from ..live import Live, Value, choose, take
from ..scene import Scene
from .chart import Coordinates, Trace, arrows, labels, line, size_of
from .fit import Fit, region
from .theme import px

LABEL_INSET = (62, 26)  # pixels from a label's middle to the plane's sides, and its top or bottom
EDGE_OFFSET = 26  # pixels from an edge of the margin to its label, on the outside
ARROW_LENGTH = 52  # pixels, where the arrow shows only the direction of w
MOST_CANDIDATES = 400  # places that are tried for a label; no plane has room for so many
SLANT = 1e-12  # we divide by both parts of a direction, so neither may be exactly 0


def pixel_size(view: Sequence[Value]) -> Value:
    """Return about how far one pixel reaches on the plane. It grows in present mode."""
    return px(1) * (view[1] - view[0]) / np.maximum(size_of("plane")[0] - px(54), 1)


def uncrowded(scene: Scene, X: Matrix, priority: Vector, width: float = 0.08) -> Mask:
    """Choose places with room for a label. Where two would collide, the lower `priority` wins."""
    chosen = np.zeros(len(X), dtype=bool)
    for index in np.argsort(priority)[:MOST_CANDIDATES]:
        apart = np.abs(X[chosen] - X[index]) > np.array([width, 0.06]) * scene.span
        chosen[index] = apart.any(axis=1).all()
    return chosen


class Ruler:
    """Finds places along a straight boundary, in a view that only the browser knows."""

    def __init__(self, fit: Fit, view: Sequence[Value]) -> None:
        left, right, bottom, top = view
        self.fit = fit
        self.pixel = pixel_size(view)
        self.centre = ((left + right) / 2, (bottom + top) / 2)
        self.half = (
            (right - left) / 2 - LABEL_INSET[0] * self.pixel,
            (top - bottom) / 2 - LABEL_INSET[1] * self.pixel,
        )
        self.length = np.sqrt(fit.norm_squared) + ZERO_GUARD
        self.normal = (fit.explicit_w[0] / self.length, fit.explicit_w[1] / self.length)

    def place(self, level: float, share: float, offset: float = 0) -> list[Value]:
        """Return a place on f = level, `offset` pixels along w from it, or NaN if out of view.

        `share` runs from −1 to 1 over the part of that line which is in view.
        """
        fit, normal = self.fit, self.normal
        at_centre = fit.explicit_w[0] * self.centre[0] + fit.explicit_w[1] * self.centre[1] + fit.b
        away = (level - at_centre) / self.length + offset * self.pixel
        along = (-normal[1] + SLANT, normal[0] + SLANT)
        middles = [-away * normal[k] / along[k] for k in (0, 1)]
        reaches = [self.half[k] / abs(along[k]) for k in (0, 1)]
        first = np.maximum(middles[0] - reaches[0], middles[1] - reaches[1])
        last = np.minimum(middles[0] + reaches[0], middles[1] + reaches[1])
        shown = (first <= last) & fit.has_boundary
        t = choose(shown, first + (last - first) * (share + 1) / 2, math.nan)
        return [self.centre[k] + away * normal[k] + t * along[k] for k in (0, 1)]


def _on_curve(
    grid: Live, level: float, view: Sequence[Value], towards: Sequence[float]
) -> list[Value]:
    """Return the place in view on f = level that lies farthest in a direction."""
    left, right, bottom, top = view
    x, y = region(grid, level)
    u, v = (x - left) / (right - left) - 0.5, (y - bottom) / (top - bottom) - 0.5
    inside = (abs(u) < 0.42) & (abs(v) < 0.45)
    reach = np.concatenate([np.where(inside, towards[0] * u + towards[1] * v, -9.0), [-8.0]])
    return [take(x, np.argmax(reach)), take(y, np.argmax(reach))]


def line_names(
    fit: Fit, view: Sequence[Value], grid: Live | None = None, edges: Sequence[str] = ()
) -> list[Trace]:
    """Label the boundary, and with two `edges` the lines f = +1 and f = −1.

    A curved boundary needs its `grid`.
    """
    if grid is None:
        ruler = Ruler(fit, view)
        places = [ruler.place(0, 1)]
        places += [ruler.place(side, -1, side * EDGE_OFFSET) for side in (1, -1) if edges]
    else:
        spots = ((0, (0.2, 1)), (1, (-1, -0.3)), (-1, (1, -0.6)))[: 1 + len(edges)]
        found = (_on_curve(grid, level, view, towards) for level, towards in spots)
        places = [[choose(fit.has_boundary, part, math.nan) for part in place] for place in found]
    x, y = map(list, zip(*places, strict=True))
    return [labels((x, y), ["boundary", *edges], "ink", "middle center", 13) | {"meta": "names"}]


def weight_arrow(scene: Scene, start: Coordinates, end: Coordinates) -> list[Trace]:
    """The arrow w, with its name just past its tip."""
    size = np.hypot(end[0] - start[0], end[1] - start[1]) + ZERO_GUARD
    beyond = [[end[k] + (end[k] - start[k]) * 0.04 * scene.span / size] for k in (0, 1)]
    shaft = arrows(start[0], start[1], end[0], end[1], head=0.028 * scene.span)
    return [
        line(shaft, "primal", 3, meta="w"),
        labels(beyond, ["w"], "primal", "middle center", 18) | {"meta": "w-name"},
    ]


def weight_direction(scene: Scene, fit: Fit, view: Sequence[Value]) -> list[Trace]:
    """The direction of w, at a length that is always easy to see."""
    ruler = Ruler(fit, view)
    start = ruler.place(0, 0.55)
    end = [start[k] + ARROW_LENGTH * ruler.pixel * ruler.normal[k] for k in (0, 1)]
    return weight_arrow(scene, start, end)
