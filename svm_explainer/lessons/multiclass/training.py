"""The two-class SVMs of a scene, all following the one slider for c."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

from svm_engine import (
    Matrix,
    Path,
    PathTooLarge,
    Problem,
    Solution,
    changing_range,
    estimate,
    solve_path,
)
from svm_engine.multiclass import BinaryPart, balanced_weights, one_vs_one, one_vs_rest
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.optimum import (
    NO_PATH,
    PATH_ENTRIES,
    USUAL_RANGE,
    C,
    Optimum,
    Sweep,
    along,
    decades,
)
from svm_explainer.live import Values
from svm_explainer.page import Cheaper, State, memo
from svm_explainer.scene import Points, Scene

from .mathematics import Decision

SCHEMES = {"one-vs-one": one_vs_one, "one-vs-rest": one_vs_rest}
ONE_VS_ONE, ONE_VS_REST = SCHEMES


def parts_of(scene: Scene, scheme: str) -> list[BinaryPart]:
    numbers = scene.points.numbers
    weights = balanced_weights(numbers) if scene.balanced else None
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
    """Solve one part as a page solves its own problem: warm started, and within the budget."""

    def problem(scene: Scene) -> Problem:
        return part.problem if scene is state.scene else earlier

    if state.estimated:  # one slow part is enough to wait for
        return memo(estimate, part.problem)
    own = replace(state, page=replace(state.page, problem=problem))
    solution = own.solution
    state.waiting, state.estimated, state.work_note = own.waiting, own.estimated, own.work_note
    return solution


def _changing(problems: Sequence[Problem], shares: Sequence[float]) -> list[float]:
    pairs = zip(problems, shares, strict=True)
    return [end / share for problem, share in pairs for end in memo(changing_range, problem)]


def _paths(
    problems: Sequence[Problem], shares: Sequence[float], low: float, high: float
) -> list[Path]:
    """Return each part's path, or none if together they are too large to send."""
    paths, room = [], PATH_ENTRIES
    try:
        for problem, share in zip(problems, shares, strict=True):
            paths.append(solve_path(problem, low * share, high * share, max_entries=room))
            room -= len(paths[-1].values)
    except PathTooLarge:
        return []
    return paths


def _sweeps(state: State, parts: Sequence[BinaryPart], shares: Sequence[float]) -> list[Sweep]:
    """Return each part's sweep over one range, or none while they are being computed."""
    c = state.scene.c
    if state.estimated:  # a path takes longer than one solve
        return [] if state.waiting else [Sweep(*decades(c), None)] * len(parts)
    any_c = [replace(part.problem, c=1.0) for part in parts]  # one cached path serves every c
    if not (changing := state.later(_changing, any_c, shares, cheaper=Cheaper([c], USUAL_RANGE))):
        return []
    ends = decades(c, *changing)
    paths = state.later(_paths, any_c, shares, *ends, cheaper=Cheaper([], NO_PATH))
    return [] if paths is None else [Sweep(*ends, path) for path in paths or [None] * len(parts)]


def trained(state: State, parts: Sequence[BinaryPart]) -> list[Optimum]:
    """Return the optimum of each part. Either all of them follow the slider, or none does."""
    earlier = {key_of(p): p.problem for scheme in SCHEMES for p in parts_of(state.before, scheme)}
    solutions = [_solution(state, part, earlier.get(key_of(part), part.problem)) for part in parts]
    shares = [len(part.rows) / len(state.scene.points) for part in parts]  # of c, so C stays
    sweeps = _sweeps(state, parts, shares)
    moved, optima = state.scene.c != C, []
    for solution, share, sweep in zip_longest(solutions, shares, sweeps):
        fit = Fit.of(solution)
        if sweep and sweep.path:
            fit = fit.unless(moved, along(sweep.path, solution.problem, C * share))
        optima.append(Optimum(solution, fit, sweep, moved))
    return optima


def committees(state: State, *schemes: str) -> list[Committee]:
    groups = [parts_of(state.scene, scheme) for scheme in schemes]
    optima = iter(trained(state, [part for parts in groups for part in parts]))
    return [Committee(parts, [next(optima) for _ in parts], state.scene.points) for parts in groups]
