"""The page's picture, on two features or on many, and the weights by name."""

from itertools import chain
from typing import Any

import numpy as np

from ..analysis.support import ZERO_GUARD
from ..figures.chart import (
    CLASS_SHAPES,
    ROLES,
    Trace,
    axis,
    by_class,
    class_role,
    class_shape,
    hovered,
    labels,
    line,
    markers,
    only,
    plain,
    plot,
    size_of,
    strokes,
    under_legend,
)
from ..figures.fit import Fit
from ..figures.optimum import Optimum
from ..figures.plane import CROWDED, answer, dot_size, plane
from ..figures.theme import colour
from ..live import HOVER, Element, Text, Value, Values, choose, el, take, text
from ..scene import Scene
from .projection import Projection
from .study import Study

MOST_WEIGHTS = 100
MOST_CHARTED = 12  # weights in an exported picture
LONGEST_CHARTED_NAME = 24  # letters of a feature's name there
DESCRIPTION = "The rows of your table, and the classifier. Hollow marks are held out."


def hollow(study: Study, x: Values, y: Values) -> list[Trace]:
    """The held-out rows, whose places are given."""
    classes, size = study.numbers[study.training :], dot_size(len(study.y))
    marks = [
        markers(
            [np.extract(classes == number, values) for values in (x, y)],
            colour("paper"),
            CLASS_SHAPES[class_shape(number)] * size,
            symbol=class_shape(number),
            edge=colour(class_role(number)),
            edge_width=1.5,
        )
        | {"meta": "held-out"}
        for number in range(len(study.classes))
    ]
    key = markers(([np.nan], [np.nan]), colour("paper"), 9, edge=colour("muted"), name="held out")
    return [*marks, key | {"legendrank": 2}] if study.held_out else []


def _marks(scene: Scene, study: Study, x: Values, y: Values) -> list[Trace]:
    """Every row of two classes. A rare class comes last, or the other would bury it."""
    n, size = study.training, dot_size(len(study.y))
    dots = by_class((x[:n], y[:n]), study.y[:n], size, scene.points.classes)
    filled = [dot | {"legendrank": 1, "meta": "points"} for dot in dots]
    held_out = hollow(study, x[n:], y[n:])
    if not study.uneven:
        return [*filled, *held_out]
    larger, smaller = np.argsort(-study.sizes)
    layers = (marks[k : k + 1] for k in (larger, smaller) for marks in (filled, held_out))
    return [*chain(*layers), *held_out[2:]]


def _facts(study: Study, fit: Fit) -> dict[str, Value]:
    return {"points": len(study.y), "support": np.sum(fit.support), "c": fit.c}


def two_features(scene: Scene, study: Study, best: Optimum) -> Element:
    details: dict[str, Any] = dict.fromkeys(("stroke", "grips", "keyboard"))
    details |= {"description": DESCRIPTION, "facts": _facts(study, best.fit)}
    over = hollow(study, *study.X[study.training :].T)
    if study.uneven:
        over, details["dots"] = _marks(scene, study, *study.X.T), []
    return plane(scene, best.fit, answer(scene, best), over, **details)


def tip(study: Study, fit: Fit, f: Values) -> Text:
    """Rows are hovered by their place in the study, where the training rows come first."""
    score = text("f = {f:3f}", f=take(f, HOVER))
    trained = text("Training row: {score} · α = {alpha}", score=score, alpha=take(fit.alpha, HOVER))
    return choose(study.training > HOVER, trained, text("Held-out row: {score}", score=score))


def reach_of(distances: Values, margin: Value) -> Value:
    """The axis moves in steps, because each change costs a full redraw."""
    farthest = np.maximum(np.max(np.abs(distances)), ZERO_GUARD)
    wanted = 1.04 * np.maximum(farthest, np.minimum(margin, 2 * farthest))
    return 1.25 ** np.ceil(np.log(wanted) / np.log(1.25))


def _heights(up: np.ndarray) -> tuple[float, float]:
    """Leave room for the labels, and for the points to move while c is dragged."""
    room = 0.12 * float(np.ptp(up)) or 1.0
    return float(up.min()) - room, float(up.max()) + room


def strip(left: Value, right: Value, bottom: float, top: float) -> tuple[list[Value], list[float]]:
    """Return the outline of an upright band. It closes out of sight, past the bottom and top."""
    below, above = bottom - (top - bottom), top + (top - bottom)
    return [left, right, right, left, left], [below, below, above, above, below]


def boundaries_on_top(study: Study, traces: list[Trace]) -> list[Trace]:
    """In a crowd the points would bury the boundaries, so there those come last."""
    if len(study.y) <= CROWDED:
        return traces
    return sorted(traces, key=lambda trace: trace.get("meta") in ("boundary", "hovered"))


def _separator(fit: Fit, reach: Value, bottom: float, top: float) -> list[Trace]:
    """Where w = 0 there is no boundary, and all of this is left out."""
    height, middle = top - bottom, choose(fit.has_boundary, 0, np.nan)

    def band(left: Value, right: Value) -> tuple[list[Value], list[float]]:
        return strip(middle + left, middle + right, bottom, top)

    edge = middle + np.minimum(fit.margin, 2 * reach)
    sides = (
        line(band(0, label * 2 * reach), width=0, fill=colour(role, 0.06), meta="side")
        for label, role in ROLES.items()
    )
    shade, high, low = colour("muted", 0.11), [top - 0.04 * height], [bottom + 0.04 * height]
    return [
        *sides,
        line(band(-edge, edge), "muted", 1.2, dash="dash", fill=shade, meta="margin"),
        line(([middle, middle], [bottom, top]), "ink", 2.5, meta="boundary"),
        labels(([middle], low), [" boundary"], "ink", "middle right"),
        labels(([edge], high), [" f = +1"], at="middle right"),
        labels(([-edge], high), ["f = −1 "], at="middle left"),
    ]


def many_features(scene: Scene, study: Study, seen: Projection) -> Element:
    fit, n, size = seen.best.fit, study.training, dot_size(len(study.y))
    reach = choose(fit.has_boundary, reach_of(seen.across, fit.margin), 1.0)
    bottom, top = _heights(seen.resting_up)
    x, y = seen.across[:n], seen.up[:n]
    discs = markers(only(fit.support, x, y), colour("ink", 0.2), 2.2 * size, name="support vector")
    traces = [
        *(
            []
            if scene.hides_answer
            else [*_separator(fit, reach, bottom, top), discs | {"meta": "support"}]
        ),
        hovered((seen.across, seen.up), 30),
        *_marks(scene, study, seen.across, seen.up),
    ]
    traces = boundaries_on_top(study, traces)
    return plot(
        "plane",
        DESCRIPTION,
        traces,
        axis("signed distance from the boundary, f/‖w‖", -reach, reach),
        axis("the main direction that remains", bottom, top, zeroline=False),
        margin=under_legend("plane", traces, 50),
        points=(seen.across, seen.up),
        tip=tip(study, fit, seen.f),
        facts=dict(_facts(study, fit)),
    )


def shortened(name: str, longest: int) -> str:
    return name if len(name) <= longest else f"{name[: longest - 1]}…"


def _weights_chart(study: Study, w: Values, order: list[int], largest: Value) -> Element:
    """The largest weights as a plot, which stands in for the list in an exported picture."""
    values, rows = take(w, np.array(order)), np.arange(len(order))
    names = [shortened(study.features[j], LONGEST_CHARTED_NAME) for j in order]
    height = size_of("weights")[1] - 42
    thickness = np.minimum(0.6 * height / len(order), 22)
    traces = [
        line(strokes(0, rows, np.where(label * values > 0, values, np.nan), rows), role, thickness)
        for label, role in ROLES.items()
    ]
    part = f", the {len(order)} largest of {len(study.features):,}"
    x = axis("weight" + part * (len(order) < len(study.features)), -1.05 * largest, 1.05 * largest)
    ticks = {"tickvals": rows, "ticktext": [*map(plain, names)], "showgrid": False}
    font = {"size": np.clip(height / len(order), 5, 12)}
    y = axis("", len(order) - 0.5, -0.5, zeroline=False, tickfont=font, **ticks)
    margin = (12 + 0.56 * font["size"] * max(map(len, names)), 10, 38, 4)
    return plot("weights", "The weights.", traces, x, y, margin=margin)


def weights(study: Study, w: Values, resting: np.ndarray) -> Element:
    """A bar for each feature, the largest first. The order holds still while c is dragged."""
    largest = np.maximum(np.max(np.abs(w)), ZERO_GUARD)

    def entry(j: int) -> Element:
        share = np.rint(50 * w[j] / largest)
        place = {"left": 50 + np.minimum(share, 0), "width": np.abs(share)}
        bar = el(
            "span", style=text("left:{left}%;width:{width}%", **place), data_sign=np.sign(w[j])
        )
        name = el("span.feature", study.features[j], title=study.features[j])
        return el("li", name, el("span.weight", bar), el("span", text("{w:2g}", w=w[j])))

    order = np.argsort(-np.abs(resting), kind="stable").tolist()
    more = len(order) - MOST_WEIGHTS
    rest = el("li.hint", f"The script prints the other {more:,}.") if more > 0 else None
    return el(
        "ol.weights.scrolling",
        *map(entry, order[:MOST_WEIGHTS]),
        rest,
        tabindex=0,
        aria_label="Weights",
    ) | {"as_chart": _weights_chart(study, w, order[:MOST_CHARTED], largest)}
