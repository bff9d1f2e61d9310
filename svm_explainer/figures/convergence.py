"""A solver's run: the primal falling, the dual rising, and their gap on a log axis."""

from typing import Any

import numpy as np

from svm_engine import History, Problem, Vector, trace

from ..live import Element, Value, take
from .chart import Trace, axis, labels, line, markers, plot
from .theme import colour

SMALLEST_GAP = 1e-16  # a gap of exactly 0 is drawn here, since a log axis has no 0
LONG_RUN = 200  # steps; longer runs get a log axis, or their first steps would vanish


def recorded(problem: Problem, method: str) -> History:
    """Run a solver. Each kept frame holds every multiplier, so larger scenes keep fewer."""
    return trace(problem, method, max_frames=int(np.clip(60_000 // problem.n, 40, 200)))


def step_axis(last: int) -> dict[str, Any]:
    if last > LONG_RUN:
        return axis("step", 0.7, 1.2 * last, log=True)
    return axis("step", -0.02 * last, 1.04 * max(last, 1), **({"dtick": 1} if last < 6 else {}))


def steps_of(history: History) -> Vector:
    return np.maximum(history.steps, 0.8 * (history.steps[-1] > LONG_RUN))


def so_far(x: Vector, y: Vector, frame: Value, role: str, width: float = 2) -> list[Trace]:
    """A curve up to this frame, with a dot at its end."""
    y = np.where(np.isfinite(y), y, np.nan)
    past = np.arange(len(y)) <= frame
    return [
        line((np.extract(past, x), np.extract(past, y)), role, width, meta=role),
        markers(([take(x, frame)], [take(y, frame)]), colour(role), 8),
    ]


def objectives(history: History, frame: Value, optimum: float, **interaction: Any) -> Element:
    x = steps_of(history)
    top = 2.4 * optimum if optimum > 0 else 1.0
    if history.primal[0] < 2 * top:  # where it is near enough, the start is shown too
        top = max(top, 1.1 * history.primal[0])
    raw, _ = so_far(x, history.primal, frame, "primal", 1)
    late = [x[(len(x) - 1) * 3 // 4]]
    traces = [
        line(([x[0], x[-1]], [optimum, optimum]), "muted", 1, dash="dot"),
        labels(([x[-1]], [optimum]), ["optimum"], at="top left"),
        raw | {"opacity": 0.35, "meta": "each primal"},
        *so_far(x, history.best_primal, frame, "primal"),
        *so_far(x, history.dual, frame, "dual"),
        labels((late, [1.6 * optimum]), ["primal"], "primal", "middle center", 13),
        labels((late, [0.5 * optimum]), ["dual"], "dual", "middle center", 13),
    ]
    ending = " until they meet" if history.converged else ", but this run ends before they meet"
    description = f"The primal objective falls and the dual objective rises{ending}."
    x_axis = step_axis(history.steps[-1])
    return plot("objectives", description, traces, x_axis, axis("", 0, top), **interaction)


def relative_gap(history: History, lower: float | Vector | None = None) -> Vector:
    """Return how far the best primal is above the dual, or above another lower bound."""
    lower = history.dual if lower is None else lower
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.maximum((history.best_primal - lower) / history.best_primal, SMALLEST_GAP)


def gap_axis(title: str = "") -> dict[str, Any]:
    return axis(title, SMALLEST_GAP / 5, 5, log=True)


def gap(history: History, frame: Value) -> Element:
    traces = so_far(steps_of(history), relative_gap(history), frame, "ink")
    description = "The relative duality gap at each step, on a log axis."
    return plot(
        "gap",
        description,
        traces,
        step_axis(history.steps[-1]),
        gap_axis("relative gap"),
        margin=(58, 10, 36, 8),
    )
