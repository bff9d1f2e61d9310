"""The rows of a solution that are drawn, and what is said about them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svm_engine import Matrix, PointClass, Problem, Regression, Solution, Status
from svm_engine.arrays import Indices

from ..common import MAX_POINTS
from ..data.sampling import stratified_rows
from ..figures.fit import Fit
from ..live import Live, Value, Values
from ..scene import Points, Scene
from ..still.numerals import formatted

MOST_KEPT = 500  # points that define the answer; up to this many are added to a sample
MOST_COORDINATES = 4  # in a point's hover text
SYMBOLS_OF_PARAMETERS = {"gamma": "γ"}
VERDICTS = {
    Status.INFEASIBLE: "No hard margin separates these classes.",
    Status.IMPRECISE: "This answer could not be certified as optimal.",
}


@dataclass(frozen=True, eq=False)
class Names:
    features: tuple[str, ...] = ()
    classes: tuple[str, str] = Points.classes
    rows: Indices | None = None  # of the user's X, if the problem has only some of them

    def given(
        self, problem: Problem, features: Iterable[object] | None, classes: Iterable[object] | None
    ) -> "Names":
        """Return these names, or the user's own where there are any."""
        names = self
        if features is not None:
            own = _texts(features, problem.X.shape[1], "features", "one for each column of X")
            names = replace(names, features=own)
        if classes is not None:
            negative, positive = _texts(classes, 2, "classes", "that of −1 and then that of +1")
            names = replace(names, classes=(negative, positive))
        return names

    def row(self, index: int) -> int:
        return int(index if self.rows is None else self.rows[index])


def _texts(given: Iterable[object], count: int, argument: str, meaning: str) -> tuple[str, ...]:
    many = isinstance(given, Iterable) and not isinstance(given, str)
    texts = tuple(map(str, given if many else [given]))
    if len(texts) != count:
        raise ValueError(f"{argument} needs {count} names, {meaning}, but has {len(texts)}.")
    return texts


def formulation(problem: Problem, with_c: bool = True) -> str:
    """Return a title such as "RBF kernel, γ = 0.5, c = 10"."""
    settings = {SYMBOLS_OF_PARAMETERS.get(k, k): v for k, v in vars(problem.kernel).items()}
    if isinstance(problem, Regression):
        settings["ε"] = problem.epsilon
    if with_c and not problem.hard:
        settings["c"] = problem.c
    parts = [f"{name} = {formatted(value, '4g')}" for name, value in settings.items()]
    if with_c and problem.hard:
        parts.append("hard margin")
    if not problem.bias:
        parts.append("no bias")
    if problem.weights is not None:
        parts.append("weighted")
    return ", ".join([f"{problem.kernel.title} kernel", *parts])


def _drawn_rows(solution: Solution) -> Indices:
    problem = solution.problem
    strata = np.zeros(problem.n) if isinstance(problem, Regression) else problem.y
    if solution.proof:
        defining = np.flatnonzero(solution.proof.weights)
    else:
        defining = np.flatnonzero(solution.classes == PointClass.FREE) % problem.n
    sample = stratified_rows(strata, MAX_POINTS)
    return np.union1d(sample, defining) if len(defining) <= MOST_KEPT else sample


class Shown:
    """All of a solution's rows, or a sample if they are too many to draw."""

    def __init__(self, solution: Solution, names: Names) -> None:
        self.solution, self.problem, self.names = solution, solution.problem, names
        self.rows = rows = _drawn_rows(solution)
        self.X, self.y = self.problem.X[rows], self.problem.y[rows]
        self.counted = self.problem.bounds[rows] > 0  # a weight of 0 leaves a point out
        self.f = solution.decision_function(self.X)

    @property
    def notes(self) -> list[str]:
        notes = [VERDICTS[self.solution.status]] if self.solution.status in VERDICTS else []
        if len(self.rows) < self.problem.n:
            notes.append(f"{len(self.rows):,} of the {self.problem.n:,} points are drawn.")
        return notes

    @property
    def tips(self) -> list[str]:
        """What the pointer shows on each point. Rows are numbered from 0, as Python does."""
        solution, problem, tips = self.solution, self.problem, []
        for row, x, y, f in zip(self.rows, self.X, self.y, self.f, strict=True):
            place = [formatted(value, "4g") for value in x[:MOST_COORDINATES]]
            if len(x) > MOST_COORDINATES:
                place.append("…")
            facts = {"α": solution.alpha[row], "y·f": y * f, "ξ": solution.slack[row]}
            if isinstance(problem, Regression):
                facts = {"y": y, "f": f, "β": solution.beta[row]}
            if solution.proof:
                facts = {"share in the proof": solution.proof.weights[row]}
            if problem.weights is not None:
                facts["weight"] = problem.weights[row]
            numbers = " · ".join(f"{name} = {formatted(value)}" for name, value in facts.items())
            tips.append(f"X[{self.names.row(row)}] = ({', '.join(place)})<br>{numbers}")
        return tips

    def scene(self, places: Matrix) -> Scene:
        """Return the rows at these places in a plane. The limits of a page's scene do not apply."""
        first, second, *_ = (*self.names.features, *Points.axes)
        points = Points(places, self.y, (first, second), self.names.classes)
        return Scene(points, window=points.window())

    def problem_at(self, places: Matrix) -> Problem:
        """Return the problem of these rows, with the whole one's C = c/n."""
        problem = self.problem
        weights = None if problem.weights is None else problem.weights[self.rows]
        c = problem.c * (len(self.rows) / problem.n)
        return replace(problem, X=places, y=self.y, c=c, weights=weights)

    def fit(self, places: Matrix, grid: Live | None = None) -> "KnownFit":
        solution, rows, problem = self.solution, self.rows, self.problem_at(places)
        own = solution.alpha[rows], solution.b, solution.w, solution.norm_w**2
        objectives = solution.primal, solution.dual
        return KnownFit(problem, problem.c, *own, solution.margins[rows], *objectives, self, grid)


@dataclass(frozen=True, eq=False)
class KnownFit(Fit):
    """A page infers these from its points. Here some may be missing, or have a weight of 0."""

    shown: Shown
    whole_grid: Live | None  # f of the whole solution, where w does not give it

    @cached_property
    def bound(self) -> Values:
        return self.shown.solution.classes[self.shown.rows] == PointClass.BOUND

    @cached_property
    def slack(self) -> Values:
        return self.shown.solution.slack[self.shown.rows] * self.shown.counted

    @cached_property
    def b_play(self) -> Value:
        low, high = self.shown.solution.b_interval
        return (high - low) / 2 if math.isfinite(high - low) else 0.0

    def grid(self, window: Sequence[Value], cells: Value | None = None) -> Live:
        return super().grid(window, cells) if self.whole_grid is None else self.whole_grid
