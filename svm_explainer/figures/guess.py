"""The student's separator on the plane."""

from collections.abc import Sequence

import numpy as np

from ..scene import Scene
from ..scene.guess import HANDLES, Guess
from .chart import CLEAR, Handles, Trace, diamonds, labels, line, markers, only
from .fit import Fit, region
from .plane import dot_size, view_of
from .theme import colour


def trial_separator(
    scene: Scene, fit: Fit, name: str | None = "your boundary", too_close: bool = True
) -> list[Trace]:
    """A candidate w in the primal's colour: its margin, its boundary, and who breaks y·f ≥ 1."""
    grid, shown = fit.grid(view_of(scene)), fit.has_boundary
    strip, side = region(grid, -1, 1, shown), region(grid, 0, shown=shown)
    inside = only(fit.slack > 0, *scene.points.X.T)
    size = 2.1 * dot_size(len(scene.points))
    traces = [
        line(strip, "primal", 1.2, dash="dash", fill=colour("primal", 0.08), meta="trial-margin"),
        line(side, "primal", 2.5, fill=colour("positive", 0.05), name=name, meta="trial-boundary"),
    ]
    halos = markers(inside, colour("alert", 0.3), size, name="y·f below 1")
    return [*traces, halos | {"meta": "too-close"}] if too_close else traces


def grips(scene: Scene, edit: str, wanted: Sequence[str] = HANDLES) -> tuple[list[Trace], Handles]:
    """Return the separator's diamonds with their names, and the handles that they mark."""
    places = {k: v for k, v in Guess.of(scene).handles(scene).items() if k in wanted}
    x, y = np.transpose([*places.values()])
    captions = labels((x, y), [f"{CLEAR}{name}" for name in places], "primal", "middle right", 13)
    return [diamonds((x, y)), captions], Handles(edit, (x, y), [*places])
