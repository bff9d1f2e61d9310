"""Errors on points that a fit has not seen, gathered for the figures."""

import math
from dataclasses import dataclass

import numpy as np

from svm_engine import Path, PathTooLarge
from svm_explainer.analysis import selection
from svm_explainer.analysis.selection import Steps
from svm_explainer.analysis.support import restricted
from svm_explainer.figures.along_c import against_c, share_axis, staircase
from svm_explainer.figures.chart import under_legend
from svm_explainer.figures.optimum import PATH_ENTRIES, optimum
from svm_explainer.live import Element, el, text
from svm_explainer.page import State
from svm_explainer.scene import Scene


def too_few(scene: Scene) -> str | None:
    if min(np.sum(scene.points.y == label) for label in (1, -1)) < 3:
        return "Holding points out takes at least three of each class."
    return None


def cross_validated(state: State, scene: Scene) -> float:
    """Return the five-fold error of a scene's model, or NaN while it is still to be computed."""
    errors = state.later(selection.cross_validation_at, scene.problem)
    return math.nan if errors is None else errors / len(scene.points)


@dataclass(frozen=True)
class ErrorCurves:
    training: Steps
    held_out: Steps | None  # None if the folds' paths are too large
    folds: Steps | None

    @classmethod
    def of(cls, path: Path) -> "ErrorCurves":
        problem, ends = path.problem, (path.c_min, path.c_max)
        training, unseen = (
            selection.errors_along(path, problem.X, problem.y),
            selection.held_out(problem.y),
        )
        try:
            held_out = selection.unseen_errors(problem, unseen, *ends, max_entries=PATH_ENTRIES)
            return cls(
                training,
                held_out,
                selection.cross_validation(problem, *ends, max_entries=PATH_ENTRIES),
            )
        except PathTooLarge:
            return cls(training, None, None)

    def chart(self, path: Path) -> Element:
        assert self.held_out
        assert self.folds
        each, unseen = 1 / path.problem.n, selection.held_out(path.problem.y).sum()
        bound = selection.support_count(path)
        traces = [
            staircase(bound, each, "muted", 1.5, dash="dot", name="leave-one-out bound"),
            staircase(self.held_out, 1 / unseen, "alert", 1.5, name="held-out third"),
            staircase(self.training, each, "primal", name="training"),
            staircase(self.folds, each, "dual", 3, name="5-fold"),
        ]
        y = share_axis("error", 1.5 * each * max(self.folds.values.max(), bound.values.min()))
        return against_c(
            "errors", "Errors against c.", path, traces, y, under_legend("errors", traces, 52)
        )


class HeldOut:
    """The optimum without a third of the points, which follows the c slider, and its f on them."""

    def __init__(self, state: State) -> None:
        self.scene = scene = state.scene
        self.unseen = selection.held_out(scene.points.y)
        self.y = scene.points.y[self.unseen]
        self.best = optimum(state, restricted(scene.problem, ~self.unseen))
        self.f = self.best.fit.at(scene.points.X[self.unseen])

    def confusion(self) -> Element:
        names = self.scene.points.classes[::-1]
        heading = el("tr", el("td"), *(el("th", f"called {name}", scope="col") for name in names))
        rows = (
            el(
                "tr",
                el("th", f"truly {name}", scope="row"),
                *(
                    el("td", text("{k}", k=np.sum(called & (self.y == label))))
                    for called in (self.f > 0, self.f <= 0)
                ),
            )
            for name, label in zip(names, (1, -1), strict=True)
        )
        return el("table", el("tbody", heading, *rows))
