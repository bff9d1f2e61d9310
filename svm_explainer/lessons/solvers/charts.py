"""What each solver does in one step, and the three of them in a race."""

import numpy as np

from svm_engine import History
from svm_explainer.analysis.support import ZERO_GUARD
from svm_explainer.figures.chart import (
    ROLES,
    axis,
    labels,
    legend_entry,
    line,
    markers,
    plot,
    under_legend,
)
from svm_explainer.figures.convergence import gap_axis, relative_gap, so_far, step_axis, steps_of
from svm_explainer.figures.margins import box, dots
from svm_explainer.figures.multipliers import FLOOR, places
from svm_explainer.figures.theme import colour
from svm_explainer.live import HOVER, Element, Sendable, Value, Values, take
from svm_explainer.scene import Scene

NAMES = {"smo": "SMO", "interior_point": "interior point", "subgradient": "Pegasos"}
RACE_ROLES = {"smo": "ink", "interior_point": "dual", "subgradient": "primal"}
MOST_CENTRAL_PATHS = 80
LOWEST_ALPHA = 1e-9  # where the log axis of α ends, as a share of its top
ERROR_TICKS = [1e-6, 1e-4, 0.01, 1]  # on the log axis of the relative error
LOWEST_ERROR = ERROR_TICKS[0]


def surpluses(scene: Scene, surplus: Values) -> Element:
    """By how much each constraint holds. In the red area it is broken."""
    x, surplus = places(scene), np.clip(surplus, -1, 3)
    right = x.max() + 1
    traces = [box(0, right, -2, 0, "alert", 0.12), *dots(scene, x, surplus)]
    axes = (
        axis("the points", 0, right, showticklabels=False, **FLOOR),
        axis("y·f − 1" if scene.hard else "y·f + ξ − 1", -1.2, 3.2),
    )
    description = "By how much each constraint holds."
    return plot("slater", description, traces, *axes, margin=(46, 10, 22, 4), points=(x, surplus))


def smo_step(history: History, frame: Value, C: float, bias: bool) -> Element:
    """The pair's box, the free step along the line Σαy = 0, and the step after clipping."""
    assert history.pair is not None
    assert history.unclipped is not None
    assert history.clipped is not None
    pair = history.pair
    now = np.where(pair < 0, np.nan, np.take_along_axis(history.alpha, np.maximum(pair, 0), axis=1))
    unit = min(C, 1.5 * history.alpha.max()) or 1.0
    start, free, end = (
        [take(values[:, k] / unit, frame) if bias or k == 0 else 0.5 for k in (0, 1)]
        for values in (now, history.unclipped, history.clipped)
    )
    # A free step that leaves the picture is shown at its edge.
    overshoot = np.maximum(np.abs(free[0] - end[0]), np.abs(free[1] - end[1]))
    pulled_in = [
        e + (f - e) / np.maximum(overshoot / 0.3, 1) for f, e in zip(free, end, strict=True)
    ]
    wall = min(C / unit, 9)
    dx, dy = np.sign(pulled_in[0] - start[0]), np.sign(pulled_in[1] - start[1])
    traces = [
        box(0, wall, 0 if bias else -1, wall if bias else 2, "dual", 0.13),
        line(
            ([start[0] - 9 * dx, start[0] + 9 * dx], [start[1] - 9 * dy, start[1] + 9 * dy]),
            "muted",
            1,
        ),
        line(([start[0], end[0]], [start[1], end[1]]), "dual", 4),
        markers(
            ([pulled_in[0]], [pulled_in[1]]),
            colour("paper", 0),
            19,
            edge=colour("alert"),
            edge_width=2,
            name="peak",
        ),
        markers(([start[0]], [start[1]]), colour("ink"), 9, name="now"),
        markers(([end[0]], [end[1]]), colour("dual"), 11, symbol="diamond", name="next"),
    ]
    ticks: dict[str, Sendable] = {"tickvals": [0, wall], "ticktext": ["0", "c/n"]}
    x = axis("first α" if bias else "α", -0.4, 1.4, **ticks)
    y = axis("second α", -0.4, 1.4, visible=bias, **ticks)
    return plot(
        "pair",
        "The chosen multipliers in their box.",
        traces,
        x,
        y,
        margin=under_legend("pair", traces, 46 if bias else 8),
    )


def central_path(scene: Scene, history: History, frame: Value) -> Element:
    """Each multiplier against the barrier weight μ, which falls from left to right."""
    assert history.mu is not None
    mu, alpha = np.maximum(history.mu, ZERO_GUARD), np.maximum(history.alpha, ZERO_GUARD)
    top = 3 * alpha.max()
    drawn = np.linspace(0, len(scene.points) - 1, MOST_CENTRAL_PATHS).astype(int)
    traces = []
    for label, role in ROLES.items():
        own = np.unique(drawn[scene.points.y[drawn] == label])
        curves = np.vstack([alpha[:, own], np.full(len(own), np.nan)]).T.ravel()
        traces.append(line((np.tile([*mu, np.nan], len(own)), curves), role, 1.5, opacity=0.6))
    lit = [take(row, HOVER) for row in alpha]
    x, y = take(mu, frame) + np.zeros(len(scene.points)), take(alpha, frame)
    traces += [line((mu, lit), "glow", 3), *dots(scene, x, y)]
    across = axis("μ", mu.min() / 3, 3 * mu.max(), log=True)
    axes = across | {"range": across["range"][::-1]}, axis("α", top * LOWEST_ALPHA, top, log=True)
    return plot("central", "Each multiplier along the central path.", traces, *axes, points=(x, y))


def blind_descent(history: History, frame: Value, optimum: float) -> Element:
    """How far Pegasos really is from the optimum, and all that it could prove."""
    x, last = steps_of(history), history.steps[-1]
    traces = [
        line(([x[0], last], [1, 1]), "alert", 2, dash="dash"),
        labels(([last], [1]), ["for all that it knows: 100%"], "alert", "top left"),
        *so_far(x, relative_gap(history, optimum), frame, "primal"),
        labels(([x[0]], [0.05]), [" its true error"], "primal", "bottom right"),
    ]
    y = axis(
        "error",
        LOWEST_ERROR,
        40,
        log=True,
        tickvals=ERROR_TICKS,
        ticktext=["0.0001%", "0.01%", "1%", "100%"],
    )
    return plot(
        "blind", "Pegasos has no lower bound.", traces, step_axis(last), y, margin=(72, 10, 39, 8)
    )


def frame_at(history: History, step: Value) -> Value:
    return np.searchsorted(history.steps, step, "right") - 1


def race(histories: list[History], step: Value, optimum: float) -> Element:
    """Each solver's true relative error against its steps."""
    last, traces = max(history.steps[-1] for history in histories), []
    for history in histories:
        role, x = RACE_ROLES[history.method], np.maximum(history.steps, 0.8)
        curve, dot = so_far(x, relative_gap(history, optimum), frame_at(history, step), role)
        name = NAMES[history.method] + (" (stopped)" if history.capped else "")
        traces += [curve | legend_entry(name), dot]
    axes = (
        axis("step", 0.8, 1.2 * max(last, 10), log=True),
        gap_axis("error"),
    )
    return plot(
        "race",
        "Three solvers race to the optimum.",
        traces,
        *axes,
        margin=under_legend("race", traces, 58),
        cursor=np.maximum(step, 0.8),
    )
