"""The two-class SVMs of a scene, all following the one slider for c."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import zip_longest

from svm_engine import Matrix, Problem, Solution, estimate
from svm_engine.multiclass import BinaryPart, balanced_weights, one_vs_one, one_vs_rest
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.optimum import PATH_ENTRIES, Optimum, following_c, sweeps_later
from svm_explainer.live import Values
from svm_explainer.page import State, memo
from svm_explainer.page.state import cached_solution
from svm_explainer.scene import Points, Scene

from .mathematics import Decision

SCHEMES = {"one-vs-one": one_vs_one, "one-vs-rest": one_vs_rest}
ONE_VS_ONE, ONE_VS_REST = SCHEMES


def parts_of(scene: Scene, scheme: str) -> list[BinaryPart]:
    numbers = scene.points.numbers
    weights = balanced_weights(numbers) if scene.balance_classes else None
    kernel = scene.problem.kernel
    return SCHEMES[scheme](scene.points.X, numbers, scene.c, kernel, scene.bias, weights)


def key_of(part: BinaryPart) -> str:
    """Name an SVM in a link or a column, as in "1_vs_3" or "2_vs_rest"."""
    return f"{part.positive + 1}_vs_{'rest' if part.negative is None else part.negative + 1}"


@dataclass(frozen=True)
class Committee:
    """The SVMs of one scheme, at the slider's c."""

    parts: Sequence[BinaryPart]
    optima: Sequence[Optimum]
    points: Points

    @property
    def fits(self) -> list[Fit]:
        return [best.fit for best in self.optima]

    def at(self, places: Matrix) -> Decision:
        return Decision(self.parts, [fit.at(places) for fit in self.fits])

    @cached_property
    def predicted(self) -> Values:
        """The class that it gives to each training point."""
        return self.at(self.points.X).predicted

    @cached_property
    def wrong(self) -> Values:
        return self.predicted != self.points.numbers


def _solution(state: State, part: BinaryPart, earlier: Problem) -> Solution:
    if state.estimated:  # one slow part is enough to wait for
        return memo(estimate, part.problem)
    return state.solve(part.problem, partial(cached_solution, earlier))


def trained(state: State, parts: Sequence[BinaryPart]) -> list[Optimum]:
    """Return the optimum of each part. Either all of them follow the slider, or none does."""
    earlier = {key_of(p): p.problem for scheme in SCHEMES for p in parts_of(state.before, scheme)}
    solutions = [_solution(state, part, earlier.get(key_of(part), part.problem)) for part in parts]
    shares = [len(part.rows) / len(state.scene.points) for part in parts]  # of c, so C stays
    sweeps = sweeps_later(state, [part.problem for part in parts], shares, PATH_ENTRIES)
    return [following_c(state.scene, *each) for each in zip_longest(solutions, sweeps, shares)]


def committees(state: State, *schemes: str) -> list[Committee]:
    groups = [parts_of(state.scene, scheme) for scheme in schemes]
    optima = iter(trained(state, [part for parts in groups for part in parts]))
    return [Committee(parts, [next(optima) for _ in parts], state.scene.points) for parts in groups]
