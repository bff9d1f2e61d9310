"""Charts of the margins y·f: on a line, on a loss curve, and summed into the objective."""

from collections.abc import Callable, Sequence

import numpy as np

from svm_engine import Vector

from ..live import Element, Value, choose, text
from ..scene import Scene
from .chart import Trace, axis, by_class, hovered, labels, line, plot
from .fit import Fit
from .plane import dot_size, point_tip
from .theme import colour

LOW, HIGH = -3.0, 5.0  # the margins in view; points beyond wait at the edge


def margin_ticks(low: float, high: float) -> dict[str, Value]:
    """Whole numbers, of which the outermost say that points beyond are drawn there too."""
    values = list(range(int(low), int(high) + 1))
    names = [f"≤{values[0]}", *map(str, values[1:-1]), f"≥{values[-1]}"]
    return {"tickvals": values, "ticktext": [name.replace("-", "−") for name in names]}


def dots(scene: Scene, x: Value, y: Value) -> list[Trace]:
    """The scene's points in another chart, with the hovered one lit."""
    size = min(8, dot_size(len(scene.points)))
    return [hovered((x, y)), *by_class((x, y), scene.points.y, size)]


def box(left: Value, right: Value, bottom: Value, top: Value, role: str, opacity: float) -> Trace:
    x, y = [left, right, right, left], [bottom, bottom, top, top]
    return line((x, y), width=0, fill=colour(role, opacity))


def folded(scene: Scene, fit: Fit) -> Element:
    """f has one condition for each class. Multiplying by y folds them into one."""
    y = scene.points.y
    scatter = 0.3 * (np.arange(len(y)) * 0.618 % 1 - 0.5)  # so that neighbours stay visible
    f, margins = (np.clip(values, -HIGH, HIGH) for values in (y * fit.margins, fit.margins))
    traces = [
        box(-1, 1, 1.25, 1.75, "alert", 0.14),
        box(-HIGH - 1, 1, 0.25, 0.75, "alert", 0.14),
        labels(([0], [1.77]), ["f: at most −1 for class −1, at least 1 for class +1"], "ink"),
        labels(([0], [0.77]), ["y·f: at least 1 for every point"], "ink"),
        *dots(scene, f, 1.5 + scatter),
        *dots(scene, margins, 0.5 + scatter),
    ]
    places = np.concatenate([f, margins]), np.concatenate([1.5 + scatter, 0.5 + scatter])
    return plot(
        "folded",
        "Each point's f on one line, and its y·f on another.",
        traces,
        axis("", -HIGH - 0.3, HIGH + 0.3, **margin_ticks(-HIGH, HIGH)),
        axis("", 0.1, 2.1, visible=False),
        margin=(6, 6, 22, 0),
        points=(*places, np.tile(np.arange(len(y)), 2)),
        tip=point_tip(scene, None),
    )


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
    top, room = float(loss(m).max()), 0.04 * (limits[1] - limits[0])
    return plot(
        key,
        "The loss against the margin y·f, with each point on the curve.",
        [line((m, loss(m)), role, 2.5), *dots(scene, margins, loss(margins)), *over],
        axis("margin y·f", limits[0] - room, limits[1] + room, **ticks),
        axis("", -0.07 * top, 1.1 * top),
        margin=(38, 6, 36, 4),
        points=(margins, loss(margins)),
        tip=point_tip(scene, None),
    )


def score_bars(rows: dict[str, Value], best: Value, description: str) -> Element:
    """Stacked bars of the student's and the optimum's score, as multiples of the optimum's."""
    traces, limit = [], 2.6
    for height, (name, parts) in zip((1, 0), rows.items(), strict=True):
        start: Value = 0.0
        for part, role in zip(parts, ("primal", "alert"), strict=False):
            end = start + np.maximum(part, 0) / best
            traces.append(
                box(
                    np.minimum(start, limit),
                    np.minimum(end, limit),
                    height - 0.2,
                    height + 0.2,
                    role,
                    0.8,
                )
            )
            start = end
        beyond = choose(start > limit, text(", off the scale at {k}× →", k=start), "")
        total = text("{name}: {total:4g}{beyond}", name=name, total=sum(parts), beyond=beyond)
        traces.append(labels(([0], [height + 0.2]), [total], "ink", "top right", 13))
    traces.append(line(([1, 1], [-0.4, 1.3]), "ink", 1, dash="dot"))
    x, y = axis("", 0, limit, visible=False), axis("", -0.4, 1.75, visible=False)
    return plot("score", description, traces, x, y, margin=(0, 0, 0, 0))
