"""The student's separator on the plane."""

from ..scene import Scene
from ..scene.guess import Guess
from .chart import CLEAR, Handles, Trace, diamonds, labels, line, markers, only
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


def grips(scene: Scene, edit: str) -> tuple[list[Trace], Handles]:
    """Return the separator's diamonds with their names, and the handles that they mark."""
    x, y = Guess.of(scene).handles(scene).T
    names = ("turn", "widen", "shift")[: len(x)]
    captions = labels((x, y), [f"{CLEAR}{name}" for name in names], "primal", "middle right", 13)
    return [diamonds((x, y)), captions], Handles(edit, (x, y), names)
