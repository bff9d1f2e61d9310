"""Charts against the functional margin y·f."""

from collections.abc import Callable, Sequence

import numpy as np

from svm_engine import Vector

from ..live import Element, Sendable, Value, Values
from ..scene import Scene
from .chart import Trace, axis, by_class, hovered, line, plot
from .plane import dot_size, point_tip
from .theme import colour

LOW, HIGH = -3.0, 5.0  # the margins in view; points beyond wait at the edge


def margin_ticks(low: float, high: float) -> dict[str, Sendable]:
    """Whole numbers, of which the outermost say that points beyond are drawn there too."""
    values = list(range(int(low), int(high) + 1))
    names = [f"≤{values[0]}", *map(str, values[1:-1]), f"≥{values[-1]}"]
    return {"tickvals": values, "ticktext": [name.replace("-", "−") for name in names]}


def dots(scene: Scene, x: Values, y: Values) -> list[Trace]:
    """The scene's points in another chart, with the hovered one lit."""
    size = min(8, dot_size(len(scene.points)))
    return [hovered((x, y)), *by_class((x, y), scene.points.y, size)]


def box(left: Value, right: Value, bottom: Value, top: Value, role: str, opacity: float) -> Trace:
    x, y = [left, right, right, left], [bottom, bottom, top, top]
    return line((x, y), width=0, fill=colour(role, opacity))


def loss_curve(
    key: str,
    scene: Scene,
    margins: Vector,
    loss: Callable[[Vector], Vector],
    role: str = "primal",
    limits: tuple[float, float] = (LOW, HIGH),
    over: Sequence[Trace] = (),
) -> Element:
    """A loss against the margin, with the points on it."""
    m = np.union1d(np.linspace(*limits, 120), [1])
    margins = np.clip(margins, *limits)
    ticks = margin_ticks(*limits) if limits == (LOW, HIGH) else {}
    top, padding = float(loss(m).max()), 0.04 * (limits[1] - limits[0])
    return plot(
        key,
        "The loss against the margin y·f, with each point on the curve.",
        [line((m, loss(m)), role, 2.5), *dots(scene, margins, loss(margins)), *over],
        axis("functional margin y·f", limits[0] - padding, limits[1] + padding, **ticks),
        axis("loss", -0.07 * top, 1.1 * top),
        margin=(46, 6, 36, 4),
        points=(margins, loss(margins)),
        tip=point_tip(scene, None),
    )
