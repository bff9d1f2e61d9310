"""The map of c and γ, a row at a time. A large scene first gets the map of a sample."""

from dataclasses import dataclass, replace

import numpy as np

from svm_engine import RBF, Matrix, Problem
from svm_explainer.analysis.validation import cross_validation_at, cross_validation_by_c, sample
from svm_explainer.page import Cheaper, State
from svm_explainer.page.budget import LARGE_SCENE
from svm_explainer.scene import Scene

from .charts import MAP_C, MAP_GAMMA

MAP_SAMPLE = 300  # points, whose whole map takes a few tenths of a second
SAMPLE_ROW_WAIT = 0.15  # seconds; a sample's map comes with the first picture, unless it is slow
TITLE = "Cross-validation error"
SAMPLE_STAYS = "A grid search on all these points takes too long, so this map is of a sample."


@dataclass(frozen=True)
class ErrorMap:
    errors: Matrix  # a row for each γ and a column for each c; NaN where still to come
    title: str  # says which points they were counted on
    final: bool  # whether its least error will stay the least
    own: float  # the error of the scene's own c and γ, on all points

    def is_best(self, scene: Scene) -> bool:
        cell = self.errors[np.equal(MAP_GAMMA, scene.gamma)][:, np.equal(MAP_C, scene.c)]
        return self.final and bool((cell.item() if cell.size else self.own) <= self.errors.min())


def so_far(state: State) -> ErrorMap:
    """Ask for the slow work in the order in which it is wanted, and return what has arrived."""
    problem = state.scene.problem
    few = sample(problem, MAP_SAMPLE) if problem.n > LARGE_SCENE else None
    at_rest = np.array_equal(state.before.points.X, problem.X)  # a dragged point must not wait
    coarse = _rows(state, few, None, SAMPLE_ROW_WAIT * at_rest) if few else None
    count = state.later(cross_validation_at, problem)
    own = np.nan if count is None else count / problem.n
    errors = _rows(state, problem, Cheaper(None, SAMPLE_STAYS) if few else None)
    ready = np.isfinite(errors).mean()
    if ready == 1:
        return ErrorMap(errors, f"{TITLE} on all {problem.n:,} points", True, own)
    if few is None or coarse is None:
        return ErrorMap(errors, f"{TITLE}: {ready:.0%} done", False, own)
    title = f"{TITLE} on a sample of {few.n} points"
    if np.isnan(coarse).any():
        return ErrorMap(coarse, f"{title}: {np.isfinite(coarse).mean():.0%} done", False, own)
    if state.waiting:
        return ErrorMap(coarse, f"{title} (on all of them: {ready:.0%} done)", False, own)
    return ErrorMap(coarse, title, True, own)


def _rows(state: State, problem: Problem, cheaper: Cheaper | None, wait: float = 0.0) -> Matrix:
    errors = np.full((len(MAP_GAMMA), len(MAP_C)), np.nan)
    for row, gamma in zip(errors, MAP_GAMMA, strict=True):
        model = replace(problem, c=1.0, kernel=RBF(gamma))  # one cached row serves every c
        counts = state.later(cross_validation_by_c, model, MAP_C, cheaper=cheaper, wait=wait)
        if counts is not None:
            row[:] = counts / problem.n
    return errors
