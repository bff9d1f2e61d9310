"""The student's separator on the plane."""

import numpy as np

from ..moves.guess import Guess
from ..scene import Scene
from .chart import CLEAR, Trace, handles, labels, line, markers, only
from .fit import Fit, region
from .plane import QUESTION, dot_size, view_of
from .theme import colour


def trial_band(scene: Scene, fit: Fit, name: str = "your line") -> list[Trace]:
    """A candidate w, in the primal's colour, with the points that break y·f ≥ 1."""
    grid, shown = fit.grid(view_of(scene)), fit.has_boundary
    inside = only(fit.slack > 0, *scene.points.X.T)
    size = 2.1 * dot_size(len(scene.points))
    traces = [
        line(region(grid, -1, 1, shown), "primal", 1, opacity=0.6, fill=colour("primal", 0.1)),
        line(region(grid, 0, shown=shown), "primal", 2.5, fill=colour("positive", 0.06), name=name),
        markers(inside, colour("alert", 0.25), size, name="y·f < 1"),
    ]
    return [trace | {"meta": QUESTION} for trace in traces]


def grips(scene: Scene) -> tuple[list[Trace], tuple[np.ndarray, np.ndarray]]:
    """Return the handles with their names, and where they are."""
    x, y = Guess.of(scene).handles(scene).T
    names = [f"{CLEAR}{name}" for name in ("turn", "widen", "shift")][: len(x)]
    return [handles((x, y)), labels((x, y), names, "primal", "middle right", 13)], (x, y)
