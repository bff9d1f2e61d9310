"""The pictures of more than two classes: the plane for two features, and a band each for more."""

import numpy as np

from ..analysis.support import ZERO_GUARD
from ..figures.chart import (
    Trace,
    axis,
    by_class_number,
    class_role,
    hovered,
    labels,
    line,
    markers,
    only,
    plain,
    plot,
    under_legend,
)
from ..figures.fit import region
from ..figures.plane import CROWDED, dot_size
from ..figures.theme import colour
from ..live import HOVER, Element, Live, Sendable, Text, Value, Values, choose, take, text
from ..scene import Scene
from .figures import DESCRIPTION, boundaries_on_top, hollow, reach_of, shortened, strip
from .prepared import Prepared
from .study import Study
from .voting import VoteTally, grid_axes

LONGEST_TICK = 14  # characters of a class's name beside its band
LONGEST_IN_LEGEND = 30
BAND_HEIGHT = 0.74  # of the distance from one band to the next
HIDDEN_NODES = 2  # at each side of the grid, so that no outline runs along the frame


def _rows(scene: Scene, study: Study, tally: VoteTally, x: Values, y: Values) -> list[Trace]:
    """Every row, on a disc if it is a support vector, and in a ring if it gets another class."""
    n, size = study.training, dot_size(len(study.y))
    names = [shortened(name, LONGEST_IN_LEGEND) for name in study.classes]
    if study.has_many_features:  # Each band has its name beside it, so the legend needs none.
        names = [""] * len(names)
    dots = by_class_number((x[:n], y[:n]), study.numbers[:n], names, size)
    supports, wrong = only(tally.support, x[:n], y[:n]), tally.predicted != study.numbers
    discs = markers(supports, colour("ink", 0.17), 2.1 * size, name="support vector")
    edge = colour("alert", 0.6 if len(study.y) > CROWDED else 1.0)
    rings = markers(only(wrong, x, y), colour("paper", 0), 2.1 * size, edge=edge, name="error")
    answer = [discs | {"meta": "support"}, rings | {"meta": "errors"}]
    return [
        *([] if scene.hides_answer else answer),
        hovered((x, y), 30),
        *(dot | {"legendrank": 1, "meta": "points"} for dot in dots),
        *hollow(study, x[n:], y[n:]),
    ]


def _tip(scene: Scene, study: Study, tally: VoteTally) -> Text:
    row = text(
        "{kind} row of {name}",
        kind=choose(study.training > HOVER, "Training", "Held-out"),
        name=take(study.classes, take(study.numbers, HOVER)),
    )
    called = take(study.classes, take(tally.predicted, HOVER))
    verdict = "{row}\nCalled {called} · smallest y·f = {closest:3f}"
    told = text(verdict, row=row, called=called, closest=take(tally.closest, HOVER))
    return row if scene.hides_answer else told


def _facts(study: Study, tally: VoteTally, c: Value) -> dict[str, Sendable]:
    return {"points": len(study.y), "support": np.sum(tally.support), "c": c}


def regions(scene: Scene, ready: Prepared, tally: VoteTally, c: Value) -> Element:
    """The plane, tinted where a class wins against every other."""
    study = ready.study
    xs, ys = grid_axes(study)
    areas = [
        line(
            region(Live("sampled_grid", xs, ys, lead), ZERO_GUARD),
            "ink",
            1.5,
            fill=colour(class_role(number), 0.09),
            meta="boundary",
        )
        for number, lead in enumerate(tally.leads)
    ]
    x, y = study.X.T
    traces = [*([] if scene.hides_answer else areas), *_rows(scene, study, tally, x, y)]
    across, up = (
        axis(plain(name), nodes[HIDDEN_NODES], nodes[-1 - HIDDEN_NODES], zeroline=False)
        for name, nodes in zip(ready.points.axes, (xs, ys), strict=True)
    )
    return plot(
        "plane",
        DESCRIPTION,
        boundaries_on_top(study, traces),
        across,
        up,
        margin=under_legend("plane", traces, 50),
        points=(x, y),
        tip=_tip(scene, study, tally),
        facts=_facts(study, tally, c),
    )


def _heights(study: Study) -> np.ndarray:
    """Spread each class's rows evenly over its band. The held-out ones come lowest."""
    heights = np.zeros(len(study.y))
    for number in range(len(study.classes)):
        members = study.numbers == number
        shares = (np.arange(members.sum()) + 0.5) / members.sum()
        heights[members] = -number - BAND_HEIGHT * (shares - 0.5)
    return heights


def _edges(left: Value, bottom: float, top: float) -> list[Trace]:
    """The lines y·f = 0 and y·f = 1, which are the same for all the SVMs."""
    wrong_side, margin = strip(2 * left, 0, bottom, top), strip(0, 1, bottom, top)
    high = [top - 0.025 * (top - bottom)]
    return [
        line(wrong_side, width=0, fill=colour("alert", 0.05)),
        line(margin, "muted", 1.2, dash="dash", fill=colour("muted", 0.11), meta="margin"),
        line(([0, 0], [bottom, top]), "ink", 2.5, meta="boundary"),
        labels(([0], high), ["boundary "], "ink", "middle left"),
        labels(([1], high), [" edge of the margin"], at="middle right"),
    ]


def bands(scene: Scene, ready: Prepared, tally: VoteTally, c: Value) -> Element:
    """A band for each class. Across is how narrowly a row wins the hardest of its contests."""
    study, classes = ready.study, len(ready.study.classes)
    x, y = tally.closest, _heights(study)
    right = reach_of(np.maximum(x, 2), 0)
    left = -reach_of(np.minimum(x, -0.25 * right), 0)
    bottom, top = 0.5 - classes, 0.5 + 0.04 * classes
    between = np.repeat(0.5 - np.arange(1, classes), 3)
    traces = [
        line(([2 * left, 2 * right, np.nan] * (classes - 1), between), "muted", 1, opacity=0.25),
        *([] if scene.hides_answer else _edges(left, bottom, top)),
        *_rows(scene, study, tally, x, y),
    ]
    names = [shortened(name, LONGEST_TICK) for name in study.classes]
    ticks = {"tickvals": -np.arange(classes), "ticktext": [f"{plain(name)} " for name in names]}
    return plot(
        "plane",
        DESCRIPTION,
        boundaries_on_top(study, traces),
        axis("smallest y·f in the SVMs of the row’s own class", left, right, zeroline=False),
        axis("", bottom, top, showgrid=False, zeroline=False, **ticks),
        margin=under_legend("plane", traces, 12 + 6.5 * max(map(len, names))),
        points=(x, y),
        tip=_tip(scene, study, tally),
        facts=_facts(study, tally, c),
    )
