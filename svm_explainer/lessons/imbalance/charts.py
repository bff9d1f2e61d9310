"""The figures of Rare classes: what is called rare, how much of it rightly, and how surely."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svm_engine import Vector
from svm_engine.arrays import Mask
from svm_explainer.figures.chart import (
    ROLES,
    SYMBOLS,
    Trace,
    axis,
    by_class,
    class_of,
    diamonds,
    labels,
    line,
    markers,
    only,
    plain,
    plot,
)
from svm_explainer.figures.fit import Fit, region
from svm_explainer.figures.margins import box
from svm_explainer.figures.plane import CROWDED, dot_size, named_separator, view_of
from svm_explainer.figures.theme import colour
from svm_explainer.live import Condition, Element, Text, Value, Values, choose, count, text
from svm_explainer.scene import Scene

from .mathematics import Tally, rare_label
from .platt import Sigmoid

CHANCES = {0.01: "dot", 0.5: "dash"}  # the probabilities drawn on the plane, and their lines


def rare_name(scene: Scene) -> str:
    return class_of(rare_label(scene.points.y), scene.points.classes)


def dots(scene: Scene, held_out: Mask | None = None) -> list[Trace]:
    """The points, with the rare ones on top. If some are held out, the others are faint."""
    X, y = scene.points.X, scene.points.y
    rare, traces = rare_label(y), []
    firm = np.ones(len(y), dtype=bool) if held_out is None else held_out
    for chosen, opacity in ((~firm, 0.22), (firm, 1.0)):
        for label in (-rare, rare) if chosen.any() else ():
            size = dot_size(len(y)) * (1.15 if label == rare else 0.85)
            name = plain(class_of(label, scene.points.classes))
            if opacity < 1:
                name = "faint: training points" if label == rare else ""
            places, fill = X[chosen & (y == label)].T, colour(ROLES[label], opacity)
            edge = colour("paper") if label == rare and len(y) <= CROWDED else None
            traces.append(markers(places, fill, size, symbol=SYMBOLS[label], edge=edge, name=name))
    return traces


def sides(scene: Scene, fit: Fit) -> list[Trace]:
    """The boundary and its two sides. Where w = 0, the whole plane is one side."""
    left, right, bottom, top = view_of(scene)
    traces = named_separator(scene, fit, edges=())
    for label, role in ROLES.items():
        chosen = choose(fit.has_boundary, False, fit.b > 0 if label > 0 else fit.b <= 0)
        name = plain(class_of(label, scene.points.classes))
        verdict = choose(chosen, f"no boundary: every point is called “{name}”", "")
        place = [(left + right) / 2], [top - 0.02 * (top - bottom)]
        traces += [
            box(left, choose(chosen, right, left), bottom, top, role, 0.06),
            labels(place, [verdict], role, "bottom center", 14),
        ]
    return traces


def missed_points(scene: Scene, f: Values, counted: Condition = True) -> Trace:
    """Ring the rare points that are missed."""
    y = scene.points.y
    rare = rare_label(y)
    missed = (f <= 0 if rare > 0 else f > 0) & (y == rare) & counted
    size, clear = 2.1 * dot_size(len(y)), colour("paper", 0)
    ring = markers(
        only(missed, *scene.points.X.T),
        clear,
        size,
        edge=colour("alert"),
        edge_width=1.8,
        name="missed",
    )
    return ring | {"meta": "missed"}


def class_means(scene: Scene) -> list[Trace]:
    X, y = scene.points.X, scene.points.y
    means = np.transpose([X[y == label].mean(axis=0) for label in ROLES])
    crosses = markers(means, colour("ink"), 13, symbol="x", edge=colour("paper"), name="class mean")
    return [line(means, "ink", 1.5, dash="dot"), crosses | {"meta": "means"}]


@dataclass(frozen=True)
class Share:
    """A bar that is split into the points that are called rightly and those that are not."""

    title: Text
    right: Value
    wrong: Value
    role: str
    wrong_name: Text


def _shares(description: str, rows: Sequence[Share]) -> Element:
    traces = []
    for index, row in enumerate(rows):
        bottom, top = -index, 0.42 - index
        total = row.right + row.wrong
        split = row.right / np.maximum(total, 1)
        traces += [
            box(0, 1, bottom, top, "muted", 0.1),
            box(0, split, bottom, top, row.role, 0.85) | {"meta": f"share {index}"},
            box(split, np.minimum(total, 1), bottom, top, "alert", 0.25),
            labels(([0], [top + 0.02]), [row.title], "ink", "top right", 13),
            labels(([1], [top + 0.02]), [row.wrong_name], "alert", "top left", 13),
        ]
    x, y = axis("", 0, 1, visible=False), axis("", 0.9 - len(rows), 1, visible=False)
    return plot("shares", description, traces, x, y, margin=(2, 2, 2, 2))


def by_true_class(scene: Scene, tally: Tally) -> Element:
    """How much of each class is called rightly."""
    rare, cleared = rare_label(scene.points.y), tally.common - tally.alarms
    missed = tally.rare - tally.found
    rows = [
        Share(
            text("Common class: {k} of {n} right", k=cleared, n=tally.common),
            cleared,
            tally.alarms,
            ROLES[-rare],
            count(tally.alarms, "false alarm"),
        ),
        Share(
            text("Rare class: {k} of {n} right", k=tally.found, n=tally.rare),
            tally.found,
            missed,
            ROLES[rare],
            text("{k} missed", k=missed),
        ),
    ]
    return _shares("The share of each class that is called rightly.", rows)


def recall_and_precision(scene: Scene, tally: Tally) -> Element:
    role, missed = ROLES[rare_label(scene.points.y)], tally.rare - tally.found
    recall = text("Recall: {k} of {n} rare points", k=tally.found, n=tally.rare)
    precision = text("Precision: {k} of {calls}", k=tally.found, calls=count(tally.called, "alarm"))
    rows = [
        Share(recall, tally.found, missed, role, text("{k} missed", k=missed)),
        Share(precision, tally.found, tally.alarms, role, count(tally.alarms, "false alarm")),
    ]
    return _shares("Recall and precision on the held-out points.", rows)


def equal_chances(scene: Scene, fit: Fit, sigmoid: Sigmoid) -> list[Trace]:
    """The lines on the plane along which the probability is the same."""
    if not sigmoid.slope:
        return []
    grid = fit.grid(view_of(scene))
    return [
        line(region(grid, sigmoid.score(p)), "dual", 2, dash=dash, name=f"p = {p:.0%}")
        for p, dash in CHANCES.items()
    ]


def probability_curve(scene: Scene, sigmoid: Sigmoid, f: Vector, y: Vector, at: float) -> Element:
    """The curve, between the held-out points that it is fitted to, with a mark at one score."""
    rare = rare_label(scene.points.y)
    reach = math.ceil(1.2 * max(np.abs(f).max(), 1))
    scores, here = np.linspace(-reach, reach, 161), np.array([at])
    traces = [
        line(([0, 0], [0, 1]), "ink", 1.5),
        labels(([0], [0.75]), [" boundary "], "ink", "middle left" if rare > 0 else "middle right"),
        *by_class((f, 1.0 * (y == rare)), y, 6),
        line((scores, sigmoid.probability(scores)), "dual", 2.5, meta="sigmoid"),
        diamonds((np.clip(here, -reach, reach), sigmoid.probability(here))) | {"meta": "probe"},
    ]
    up = axis("probability", -0.1, 1.1, tickformat=".0%", tickvals=[0, 0.5, 1])
    description = "The probability of the rare class against the score."
    x = axis("score f", -reach, reach)
    return plot("sigmoid", description, traces, x, up, margin=(58, 10, 39, 4))
