"""The plane of the data: points, boundary, margin, support vectors and slacks."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from svm_engine import Matrix, Problem, Solution, Vector

from ..analysis.geometry import hull, hull_sets
from ..analysis.support import ZERO_GUARD
from ..live import (
    HOVER,
    Condition,
    Element,
    Live,
    Sendable,
    Text,
    Value,
    take,
    text,
    variable,
)
from ..page import memo
from ..scene import Scene
from ..scene.stroke import grid_spacing
from ..scene.view import CLASS_TOOLS
from .annotations import line_names, weight_direction
from .chart import (
    MOST_OUTLINED,
    Handles,
    Margin,
    Places,
    Trace,
    axis,
    by_class,
    equal_scales,
    hovered,
    legend_entry,
    line,
    markers,
    only,
    plain,
    plot,
    polygon,
    size_of,
    strokes,
)
from .fit import Fit, region
from .optimum import Optimum
from .plane_keyboard import keyboard_marks, plane_keys
from .stacks import shared_spots, stack_counts
from .theme import colour, px

TRIAL_MARKS = ("trial-margin", "trial-boundary", "too-close")  # they stay when the answer is hidden
EDGE_SCORES = ("f = +1", "f = −1")
EDGE_NAMES = ("margin, f = +1", "margin, f = −1")
FEW_POINTS = 12  # on so few, each has room for a label
CROWDED = 400  # points; beyond, marks on single points would hide the picture
_WIDTH = size_of("plane")[0] / px(1)
_LEGEND_ROWS = 1 + 1 * (_WIDTH < 600)  # Plotly wraps the legend; leave it room
# Long names take more rows. The browser measures those, and they may have up to half the height.
_LONG_LEGEND = np.minimum(variable("plane.legend") - 2, size_of("plane")[1] / 2) / px(1)
PLANE_MARGIN: Margin = (46, 8, 42, np.maximum(8 + 19 * _LEGEND_ROWS, _LONG_LEGEND))

DESCRIPTION = (
    "The points and the classifier. Arrow keys move a cursor, Enter adds a point, "
    "N selects the next point, F flips it and Delete removes it."
)


def view_of(scene: Scene) -> list[Value]:
    """Return the left, right, bottom and top of what the plane really shows."""
    return list(_view_for(tuple(scene.window)))


@lru_cache(maxsize=64)  # most traces ask for it, and each copy would be sent and worked out
def _view_for(window: tuple[float, ...]) -> list[Value]:
    return equal_scales("plane", window, PLANE_MARGIN)


def dot_size(n: int) -> float:
    return 13 if n <= 20 else 10 if n <= 100 else 7 if n <= CROWDED else 5 if n <= 1500 else 4


def separator(scene: Scene, fit: Fit, grid: Live | None = None, margin: bool = True) -> list[Trace]:
    """The two sides, the margin where |f| ≤ 1, and the boundary."""
    grid, shown = fit.grid(view_of(scene)) if grid is None else grid, fit.has_boundary
    below = region(grid, -math.inf, 0, shown)
    negative = line(below, width=0, fill=colour("negative", 0.06), meta="side")
    strip = region(grid, -1, 1, shown)
    edges = line(strip, "muted", 1.2, dash="dash", fill=colour("muted", 0.11), meta="margin")
    positive = region(grid, 0, math.inf, shown)
    firm = line(positive, "ink", 2.5, fill=colour("positive", 0.06), meta="boundary")
    return [negative, edges, firm] if margin else [negative, firm]


def named_separator(
    scene: Scene, fit: Fit, edges: Sequence[str] = EDGE_SCORES, grid: Live | None = None
) -> list[Trace]:
    """The separator with its names written on it. Without `edges` it has no margin."""
    view, straight = view_of(scene), fit.w is not None and grid is None
    grid = fit.grid(view) if grid is None else grid
    names = line_names(fit, view, None if straight else grid, edges)
    return [*separator(scene, fit, grid, margin=bool(edges)), *names]


def boundary(scene: Scene, fit: Fit, role: str, dash: str = "solid", name: str = "") -> Trace:
    """The boundary alone, of a second classifier to compare with."""
    outline = region(fit.grid(view_of(scene)), 0, shown=fit.has_boundary)
    return line(outline, role, 2.5, dash=dash, name=name)


def other_boundaries(scene: Scene, fit: Fit) -> Trace:
    """Where b is an interval: the strip that the equally good boundaries fill."""
    shown = fit.has_boundary & (fit.b_play > 0)
    strip = region(fit.grid(view_of(scene)), -fit.b_play, fit.b_play, shown)
    return line(strip, width=0, fill=colour("ink", 0.13), meta="other-boundaries")


def rings(fit: Fit, kinds: bool = True) -> list[Trace]:
    """Mark the support vectors. With `kinds`, those at α = c/n get a soft disc, not a ring."""
    n = fit.problem.n
    if not n:
        return []
    x1, x2 = fit.problem.X.T[:2]
    dot, kinds = dot_size(n), kinds and not fit.problem.hard
    size = dot * (1.7 + 0.8 * np.sqrt(fit.alpha / np.maximum(np.max(fit.alpha), ZERO_GUARD)))
    ringed = markers(
        only(fit.free if kinds else fit.support, x1, x2),
        "rgba(0,0,0,0)",
        size if kinds else 2.3 * dot,
        edge=colour("ink"),
        edge_width=1.8,
        name="support vector on the edge" if kinds else "support vector",
    )
    discs = markers(
        only(fit.bound, x1, x2), colour("ink", 0.17), 2.5 * dot, name="support vector with slack"
    )
    marks = [ringed | {"meta": "support"}, discs | {"meta": "bound"}]
    return marks if kinds else marks[:1]


def slacks(scene: Scene, fit: Fit) -> list[Trace]:
    """For a line, the way from each point to its own margin. For a curve, a bar as tall as ξ."""
    if fit.problem.hard or fit.problem.n > CROWDED:
        return []
    x1, x2 = fit.problem.X.T
    if fit.w is None:
        step = [0 * fit.slack, fit.slack * (scene.window[3] - scene.window[2]) / 16]
    else:
        reach = fit.problem.y * fit.slack / np.maximum(fit.norm_squared, ZERO_GUARD)
        step = [reach * fit.w[0], reach * fit.w[1]]
    drawn = (fit.slack > 0) & fit.has_boundary
    ends = strokes(*(np.extract(drawn, v) for v in (x1, x2, x1 + step[0], x2 + step[1])))
    name = "slack" if fit.w is not None else "slack (as a bar)"
    return [line(ends, "alert", 1.5, opacity=0.7, name=name, meta="slack")]


def classifier(scene: Scene, fit: Fit) -> list[Trace]:
    """All that the plane shows of an optimum."""
    return [
        *named_separator(scene, fit, EDGE_NAMES),
        other_boundaries(scene, fit),
        *rings(fit),
        *slacks(scene, fit),
        *([] if fit.w is None else weight_direction(scene, fit, view_of(scene))),
    ]


def _convex_outline(points: Matrix) -> list[Vector]:
    return polygon(memo(hull, points))


def hulls(
    problem: Problem, outline: Callable[[Matrix], Places] = _convex_outline, opacity: float = 0.1
) -> list[Trace]:
    """The hulls of the classes or, without a bias, that of the y·x."""
    roles = ("positive", "negative") if problem.bias else ("dual",)
    return [
        line(outline(members), role, 1.2, fill=colour(role, opacity), meta="hull")
        for members, role in zip(hull_sets(problem), roles, strict=False)
    ]


def obstacle(solution: Solution) -> list[Trace]:
    """Why no hard margin exists: the points whose mixtures meet, joined to where they meet."""
    if solution.proof is None:
        return []
    X = solution.problem.X[solution.proof.weights > 0]
    traces = [markers(X.T, colour("alert", 0.2), 24, name="these cannot be separated")]
    if (meeting := solution.proof.point) is not None:
        traces += hulls(solution.problem)
        if not solution.problem.bias:
            X = X * solution.problem.y[solution.proof.weights > 0, None]
            traces.append(markers(X.T, colour("alert"), 8, symbol="diamond-open", name="y·x"))
        spokes = strokes(X[:, 0], X[:, 1], meeting[0], meeting[1])
        traces.append(line(spokes, "alert", 1.5, dash="dot"))
        traces.append(markers(([meeting[0]], [meeting[1]]), colour("alert"), 13, symbol="x"))
    return traces


def answer(scene: Scene, best: Optimum) -> list[Trace]:
    """The optimum, or else the proof that there is none."""
    return obstacle(best.solution) or classifier(scene, best.fit)


def faded(scene: Scene, which: Condition, name: str) -> Trace:
    """A veil over some points, for an experiment that leaves them out."""
    size = 1.4 * dot_size(len(scene.points))
    veil = only(which, *scene.points.X.T)
    if len(scene.points) > MOST_OUTLINED:
        return markers(veil, colour("paper", 0.8), size, name=f"faint: {name}")
    return markers(veil, colour("paper", 0.8), size, edge=colour("muted", 0.35), name=name)


def _ticks(scene: Scene, view: Sequence[Value]) -> dict[str, Sendable]:
    """A line at each step of the snap grid, and as many labels as have room."""
    spacing = grid_spacing(scene)
    pixels = spacing * _WIDTH / (view[1] - view[0])
    longest = max(
        len(f"{(end // spacing + k) * spacing:.4g}") for end in scene.window[:2] for k in (0, 1)
    )
    every = np.ceil(8 * (longest + 1) / pixels)
    return {"dtick": spacing, "ticklabelstep": every, "exponentformat": "SI", "tickangle": 0}


def point_tip(scene: Scene, fit: Fit | None) -> Text:
    x1, x2 = (take(column, HOVER) for column in scene.points.X.T)
    place = text("Point {number} at ({x1:4g}, {x2:4g})", number=HOVER + 1, x1=x1, x2=x2)
    if fit is None or scene.hides_answer:
        return place
    alpha, margin, slack = (take(values, HOVER) for values in (fit.alpha, fit.margins, fit.slack))
    facts = "{place}\nα = {alpha} · y·f = {margin:3f} · ξ = {slack:3f}"
    return text(facts, place=place, alpha=alpha, margin=margin, slack=slack)


def plane(
    scene: Scene,
    fit: Fit | None,
    under: Sequence[Trace] = (),
    over: Sequence[Trace] = (),
    handles: Handles | None = None,
    description: str = DESCRIPTION,
    tip: Text | None = None,
    dots: Sequence[Trace] | None = None,
    **interaction: Any,
) -> Element:
    """Return the plane with the scene's points between two layers of traces.

    The lower layer is the answer, which a lecturer can hide. Strokes go to the edit "draw", or
    to that of the `handles`, which must pass on those that miss them. `dots` stand in for the
    usual markers of the classes.
    """
    points, view = scene.points, view_of(scene)
    x1, x2 = points.X.T
    origin = markers(([0], [0]), colour("ink"), 11, symbol="cross-thin", edge=colour("ink"))
    shared = shared_spots(scene, dot_size(len(points))) if dots is None else []
    if dots is None:
        dots = by_class((x1, x2), points.y, dot_size(len(points)), points.classes)
    traces = [
        *(trace for trace in under if not scene.hides_answer or trace.get("meta") in TRIAL_MARKS),
        *([] if scene.bias else [origin | legend_entry("origin")]),
        hovered((x1, x2), 30),
        *(dot | {"legendrank": 1, "meta": "points"} for dot in dots),
        *(mark | {"meta": "shared-spots"} for mark in shared),
        *stack_counts(scene),
        *over,
        *keyboard_marks(scene),
    ]
    if len(points) > CROWDED:  # or the points would bury the boundary
        traces.sort(key=lambda trace: trace.get("meta") in ("boundary", "hovered"))
    ticks: dict[str, Sendable] = _ticks(scene, view)
    grips = (x1, x2)
    if handles:
        at = np.asarray(handles.places)
        grips = (np.append(x1, at[0]), np.append(x2, at[1]))
    facts = {"points": len(points), "support": np.sum(fit.support) if fit else 0}
    usual: dict[str, Any] = {
        "points": (x1, x2),
        "tip": point_tip(scene, fit) if tip is None else tip,
        "stroke": "draw",
        "grips": grips,
        "zoom": "zoom",
        "keyboard": plane_keys(scene),
        "facts": facts | ({"c": fit.c} if fit else {}),
    }
    return plot(
        "plane",
        description,
        traces,
        axis(plain(points.axes[0]), view[0], view[1], **ticks),
        axis(plain(points.axes[1]), view[2], view[3], **ticks),
        margin=PLANE_MARGIN,
        handles=handles,
        sweeps=scene.brush or scene.tool not in CLASS_TOOLS,
        **usual | interaction,
    )
