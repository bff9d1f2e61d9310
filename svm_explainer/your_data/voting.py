"""The SVMs of all pairs of classes, at the scene's c and while the slider is dragged."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import reduce

import numpy as np

from svm_engine import Linear, Matrix, Path, Status, Vector, solve
from svm_engine.multiclass import BinaryPart

from ..figures.optimum import (
    NO_PATH,
    PATH_ENTRIES,
    USUAL_RANGE,
    C,
    Sweep,
    along,
    decades,
    multipliers_along,
    paths_over,
)
from ..live import Condition, Value, Values, choose, constant
from ..page import Cheaper, State, memo
from ..page.budget import LARGE_SCENE
from ..page.state import SMALL_WAIT, SOLUTION_WAIT
from ..ui.slider import support_changes
from .learner import Learner, elected
from .projection import can_follow_c, kernel_values
from .study import Study
from .testing import changing_span

GRID_NODES = 90  # along each side of the plane
MOST_PAIRED_CELLS = 1_500_000  # in the rows of all the pairs together, which the paths hold on to
MOST_KERNEL_VALUES = 8_000_000  # that the browser works out for one picture of the plane


@dataclass(frozen=True)
class VoteTally:
    """What the picture and the tables need of the SVMs. Any of it may be live."""

    predicted: Values  # the number of a class, for each row
    closest: Values  # each row's smallest y·f in the SVMs of its own class
    support: Values  # whether each training row is a support vector of any SVM
    leads: Sequence[Values]  # each class's smallest y·f on the plane's grid, if there is one
    support_counts: Sequence[Value]  # of each SVM
    error_counts: Sequence[Value]  # of each SVM, on the rows that it is trained on

    def unless(self, condition: Condition, other: "VoteTally") -> "VoteTally":
        """Return this tally, or the other one while the condition holds."""

        def either(own: Values | list[Value], theirs: Values | list[Value]) -> object:
            if isinstance(own, list) and isinstance(theirs, list):
                return [choose(condition, *pair) for pair in zip(theirs, own, strict=True)]
            return choose(condition, theirs, own)

        names = [field.name for field in fields(self)]
        chosen = {name: either(getattr(self, name), getattr(other, name)) for name in names}
        return replace(self, **chosen)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Outcome:
    """The SVMs at one c. If a pair has no hard margin, it is the last, and there is no tally."""

    statuses: list[Status]
    tally: VoteTally | None


@dataclass(frozen=True)
class Paths:
    """The slider's range, and each pair's path over it unless they are too large."""

    low: float
    high: float
    of_pairs: Sequence[Path] = ()

    def sweep(self, pair: int) -> Sweep:
        return Sweep(self.low, self.high, self.of_pairs[pair] if self.of_pairs else None)

    def changes(self) -> Vector | None:
        """Return each c, of the whole problem, at which some SVM's support vectors change."""
        scaled = [support_changes(path) * (self.low / path.c_min) for path in self.of_pairs]
        return np.concatenate(scaled) if scaled else None


def grid_axes(study: Study) -> list[Vector]:
    """Return the nodes along each side of a window that holds all rows of two features."""
    low, high = study.X.min(axis=0), study.X.max(axis=0)
    room = np.where(high > low, 0.1 * (high - low), np.maximum(np.abs(high), 1))
    return list(np.linspace(low - room, high + room, GRID_NODES).T)


def _places(study: Study) -> Matrix:
    """Return the rows and then, for two features, the nodes of the grid."""
    if study.has_many_features:
        return study.X
    grid = [nodes.ravel() for nodes in np.meshgrid(*grid_axes(study))]
    return np.vstack([study.X, np.column_stack(grid)])


def _tally(
    study: Study, parts: list[BinaryPart], alphas: Sequence[Values], scores: Sequence[Values]
) -> VoteTally:
    """`scores` has each SVM's f at the `_places`."""
    n, training = len(study.y), study.numbers[: study.training]
    closest, leads, totals = np.zeros(n), [], []
    for number in range(len(study.classes)):
        own = [
            (1 if number == part.positive else -1, part.problem.y, alpha, f)
            for part, alpha, f in zip(parts, alphas, scores, strict=True)
            if number in (part.positive, part.negative)
        ]
        lead = reduce(np.minimum, [sign * f for sign, _, _, f in own])
        closest = np.where(study.numbers == number, lead[:n], closest)
        leads.append(lead[n:])
        totals.append(reduce(np.add, [np.extract(y == sign, alpha) for sign, y, alpha, _ in own]))
    in_row_order = np.argsort(np.argsort(training, kind="stable"))
    wrong = (
        (f[part.rows] > 0) != (part.problem.y > 0) for part, f in zip(parts, scores, strict=True)
    )
    return VoteTally(
        elected(parts, [f[:n] for f in scores]),
        closest,
        np.concatenate(totals)[in_row_order] > 0,
        [] if study.has_many_features else leads,
        [np.sum(1 * (alpha > 0)) for alpha in alphas],
        [np.sum(1 * mask) for mask in wrong],
    )


def _outcome(study: Study, learner: Learner, c: float) -> Outcome:
    parts, places = learner.parts(study, c), _places(study)
    statuses, alphas, scores = [], [], []
    for part in parts:
        solution = solve(part.problem)
        statuses.append(solution.status)
        if solution.status == Status.INFEASIBLE:
            return Outcome(statuses, None)
        alphas.append(solution.alpha)
        scores.append(solution.decision_function(places))
    return Outcome(statuses, _tally(study, parts, alphas, scores))


def outcome(state: State, study: Study) -> Outcome | None:
    """Solve and certify every SVM at the scene's c. Return None if that has to wait."""
    wait = SOLUTION_WAIT if study.training > LARGE_SCENE else SMALL_WAIT
    return state.later(_outcome, study, Learner.of(state.scene), state.scene.problem.c, wait=wait)


def _can_follow_votes(study: Study, learner: Learner) -> bool:
    """Whether the browser can work out every row's votes for each picture."""
    rows, features = study.X.shape
    rivals, linear = len(study.classes) - 1, isinstance(learner.kernel, Linear)
    if not study.has_many_features:
        return linear or (rows + GRID_NODES**2) * study.training * rivals <= MOST_KERNEL_VALUES
    cells = rows * (features if linear else max(features, study.training))
    return can_follow_c(study, learner.kernel) and cells * rivals <= MOST_PAIRED_CELLS


def _paths(study: Study, learner: Learner, low: float, high: float) -> Paths:
    problems = [part.problem for part in learner.parts(study, 1.0)]
    shares = [problem.c for problem in problems]
    return Paths(low, high, paths_over(problems, shares, low, high, PATH_ENTRIES))


def paths_later(state: State, study: Study) -> Paths | None:
    """Return None for a hard margin, and while the paths are being worked out."""
    scene, learner = state.scene, Learner.of(state.scene)
    usual = Cheaper((scene.c,), USUAL_RANGE)
    if scene.hard or not (changing := state.later(changing_span, study, learner, cheaper=usual)):
        return None
    ends = decades(scene.c, *changing)
    if not _can_follow_votes(study, learner):
        return Paths(*ends)
    return state.later(_paths, study, learner, *ends, cheaper=Cheaper(Paths(*ends), NO_PATH))


def moving_tally(study: Study, learner: Learner, paths: Paths) -> VoteTally:
    """Return the tally at the slider's c, worked out in the browser."""
    parts, places = learner.parts(study, 1.0), _places(study)
    linear, alphas, scores = isinstance(learner.kernel, Linear), list[Values](), list[Values]()
    # One matrix serves all the pairs. Each picks its own rows from it.
    shared = constant(study.X)
    if study.has_many_features and not linear:
        shared = constant(memo(kernel_values, study, learner.kernel, np.arange(study.training)).T)
    for part, path in zip(parts, paths.of_pairs, strict=True):
        c = C * part.problem.c
        if study.has_many_features:
            alpha, b = multipliers_along(path, c)
            summed = (alpha * part.problem.y) @ shared[part.rows]
            f: Values = (shared @ summed if linear else summed) + b
            alphas.append(alpha)
        else:
            fit = along(path, part.problem, c)
            f = fit.at(places)
            alphas.append(fit.alpha)
        scores.append(f)
    return _tally(study, parts, alphas, scores)
