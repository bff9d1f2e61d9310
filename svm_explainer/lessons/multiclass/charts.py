"""The regions of many classes, the lines of their SVMs, and the table of mistakes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from svm_engine.multiclass import BinaryPart
from svm_explainer.analysis.support import ZERO_GUARD
from svm_explainer.figures.annotations import line_names
from svm_explainer.figures.chart import (
    Trace,
    axis,
    by_class_number,
    class_role,
    equal_scales,
    hovered,
    legend_entry,
    line,
    markers,
    only,
    plot,
    under_legend,
)
from svm_explainer.figures.fit import Fit, region
from svm_explainer.figures.plane import DESCRIPTION, dot_size, plane, point_tip, view_of
from svm_explainer.figures.plane_keyboard import keyboard_marks, plane_keys
from svm_explainer.figures.theme import colour
from svm_explainer.live import HOVER, Element, Live, Text, Value, Values, choose, el, take, text
from svm_explainer.scene import Scene
from svm_explainer.scene.points import THE_REST

from .mathematics import Decision
from .training import Committee

MOST_NAMED_LINES = 4  # more names would run into each other
GRID_WORK = 80_000  # cells times SVMs, which the browser combines for each picture
KERNEL_WORK = 8e6  # cells times points, which it sums for a curved boundary
COARSEST_GRID, FINEST_GRID = 2500, 20_000  # cells
MOVING_GRID = 5000  # cells; with fewer, curves would show their straight pieces
# A label that moves is rewritten as bare text, which would show an escape such as &lt; as it is.
_NO_MARKUP = str.maketrans("<>", "\uff1c\uff1e")
# A halo keeps a name readable on the line that it names.
_HALO = text(", ".join(["0 0 3px {paper}"] * 5), paper=colour("paper"))


def title_of(scene: Scene, part: BinaryPart) -> str:
    names = scene.points.names
    return (
        f"{names[part.positive]} vs {THE_REST if part.negative is None else names[part.negative]}"
    )


def dots(scene: Scene) -> list[Trace]:
    """The points. A class without any stays out of the legend."""
    points = scene.points
    names = [name if k in points.present else "" for k, name in enumerate(points.names)]
    return by_class_number(points.X.T, points.numbers, names, dot_size(len(points)))


def _tip(scene: Scene) -> Text:
    name = take(list(scene.points.names), take(scene.points.numbers, HOVER))
    return text("{place}\nclass {name}", place=point_tip(scene, None), name=name)


def many_class_plane(scene: Scene, fit: Fit | None, *layers: Any, **more: Any) -> Element:
    description = f"{DESCRIPTION} The keys 1 to 5 choose the class."
    more = {"dots": dots(scene), "tip": _tip(scene), "description": description} | more
    return plane(scene, fit, *layers, **more)


class Regions:
    """A committee's decision on one grid over a view."""

    def __init__(self, committee: Committee, view: Sequence[Value]) -> None:
        fits = committee.fits
        summed = sum(fit.problem.n for fit in fits if fit.w is None)
        cells = min(GRID_WORK / len(fits), KERNEL_WORK / max(summed, 1))
        cells = int(np.clip(cells, COARSEST_GRID, FINEST_GRID))
        # While c moves, a coarser grid only blunts the corners where regions meet.
        chosen = choose(committee.optima[0].moved, min(cells, MOVING_GRID), cells)
        self.grids = [fit.grid(view, chosen) for fit in fits]
        scores = []
        for fit, grid in zip(fits, self.grids, strict=True):
            f = Live("grid_part", grid, "values")
            scores.append(choose(fit.has_boundary, f, 0 * f + fit.b))  # or rounding would show
        self.decision = Decision(committee.parts, scores)

    def outline(self, above_zero: Values) -> list[Live]:
        xs, ys = (Live("grid_part", self.grids[0], name) for name in ("xs", "ys"))
        return region(Live("sampled_grid", xs, ys, above_zero), ZERO_GUARD)

    def tinted(self, regions: Sequence[Values], edge: float = 0) -> list[Trace]:
        """Give each class's region its colour, and a boundary that is this wide."""
        return [
            line(self.outline(part), "ink", edge, fill=colour(class_role(k), 0.13), meta="region")
            for k, part in zip(self.decision.classes, regions, strict=True)
        ]

    def hatched(self, above_zero: Values, name: str, shape: str, role: str) -> Trace:
        lines = {"shape": shape, "size": 7, "solidity": 0.15}
        pattern = lines | {"fgcolor": colour(role, 0.6), "bgcolor": colour(role, 0.16)}
        filled = line(self.outline(above_zero), role, 0, fill=colour(role, 0.16), name=name)
        return filled | {"fillpattern": pattern}

    def claims(self) -> list[Trace]:
        """One-vs-rest, where each SVM says only yes or no."""
        return [
            *self.tinted(self.decision.sole_claims),
            self.hatched(self.decision.unclaimed, "unclaimed", ".", "muted"),
            self.hatched(self.decision.claimed_twice, "claimed twice or more", "x", "glow"),
        ]

    def verdicts(self) -> list[Trace]:
        """Where each class wins, and where the votes are tied."""
        traces = self.tinted(self.decision.outright_wins, edge=2)
        if self.decision.by_votes:
            traces.append(self.hatched(self.decision.tied, "tie", "x", "glow"))
        return traces


def boundaries(scene: Scene, committee: Committee, regions: Regions, firm: bool) -> list[Trace]:
    """Each SVM's own boundary, with its name if there is room."""
    traces = []
    for part, fit, grid in zip(committee.parts, committee.fits, regions.grids, strict=True):
        role = class_role(part.positive) if part.negative is None else "muted"
        outline = region(grid, 0, shown=fit.has_boundary)
        width, dash = (2.2, "solid") if firm else (1.2, "dash")
        traces.append(line(outline, role, width, dash=dash, meta="boundary"))
        if len(committee.parts) <= MOST_NAMED_LINES:
            (name,) = line_names(fit, view_of(scene), grid if fit.w is None else None)
            font = name["textfont"] | {"shadow": _HALO}
            traces.append(
                name | {"text": [title_of(scene, part).translate(_NO_MARKUP)], "textfont": font}
            )
    return sorted(traces, key=lambda trace: trace["mode"] == "text")


def _panel(key: str, scene: Scene, title: Text, committee: Committee) -> Element:
    places, points = tuple(scene.points.X.T), scene.points
    longest_legend = [*dots(scene), legend_entry("tie"), legend_entry("mistake")]
    margin = (0, 0, 0, under_legend(key, longest_legend, 0)[3])
    view = equal_scales(key, scene.window, margin)
    size = 2.1 * dot_size(len(points))
    wrong = markers(only(committee.wrong, *places), colour("alert", 0.3), size, name="mistake")
    traces = [
        *([] if scene.hides_answer else [*Regions(committee, view).verdicts(), wrong]),
        hovered(places),
        *(dot | {"legendrank": 1, "meta": "points"} for dot in dots(scene)),
        *keyboard_marks(scene),
    ]
    figure = plot(
        key,
        DESCRIPTION,
        traces,
        axis("", view[0], view[1], visible=False),
        axis("", view[2], view[3], visible=False),
        margin=margin,
        points=places,
        tip=_tip(scene),
        stroke="draw",
        grips=places,
        sweeps=scene.brush,
        zoom="zoom",
        keyboard=plane_keys(scene),
        facts={"points": len(scene.points)},
    )
    return el("section.card", el("h2", title), figure)


def side_by_side(
    scene: Scene, left: tuple[Text, Committee], right: tuple[Text, Committee]
) -> Element:
    """Two titled planes. Points can be added and dragged in either."""
    return el(
        "div.grid.two-planes", _panel("plane", scene, *left), _panel("plane-2", scene, *right)
    )


def mistakes(scene: Scene, predicted: Values) -> Element:
    """Count the points by their true class, and by the class that they are given."""
    points = scene.points

    def heading(word: str, number: int, scope: str) -> Element:
        name = points.names[number]
        return el("th", el("span", f"{word} "), name, scope=scope, title=name)

    def counts(true: int) -> list[Element]:
        given = np.extract(points.numbers == true, predicted)
        return [el("td", text("{k}", k=np.sum(given == k))) for k in points.present]

    top = el("tr", el("td"), *(heading("called", k, "col") for k in points.present))
    rows = (el("tr", heading("truly", k, "row"), *counts(k)) for k in points.present)
    return el("table.confusion.many", el("tbody", top, *rows))
