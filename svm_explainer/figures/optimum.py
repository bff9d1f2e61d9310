"""The optimum that follows the c slider: Python's own at rest, and the exact path's in between."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from svm_engine import (
    Matrix,
    Path,
    PathTooLarge,
    Problem,
    Solution,
    Status,
    changing_range,
    solve_path,
)
from svm_engine.paths.extent import expected_entries
from svm_engine.paths.ladder import sketch_path

from ..live import Condition, Live, Value, variable
from ..page import Cheaper, State, memo
from ..page.budget import LARGE_SCENE
from ..scene import Scene
from .fit import Fit
from .polynomial import LocalMonomials

USUAL_DECADES = (-2, 4)  # the slider always spans these powers of ten
WIDEST_DECADES = (-9, 12)
PATH_ENTRIES = 400_000  # some 10 MB to send; beyond that, round trips answer the slider
RUNGS_PER_DECADE = 3  # of a sketch; with more it is hardly closer to the path
SLOW_TO_SOLVE = 2500  # points; on more, a first solve under a narrow kernel can take seconds
SLOW_BASIS = 1500  # free points; with more, a solve holds up the picture for a second or longer
SKETCH_WAIT = 0.5  # seconds for which their first picture waits for each part of a sketch

USUAL_RANGE = "Finding where c matters takes too long here, so the slider has its usual range."
NO_PATH = "Solving for every c at once takes too long here, so each c is solved when you choose it."
SKETCHED = (
    "On so many points you see an estimate while you move c, and the exact optimum when you let go."
)

C = variable("c")


@dataclass(frozen=True)
class Sweep:
    """The slider's range, and the path over it unless that is too large."""

    low: float
    high: float
    path: Path | None
    sketch: Path | None = None  # an estimate in its place, for a view that says so


@dataclass(frozen=True)
class Optimum:
    solution: Solution  # at the scene's own c
    fit: Fit  # at the slider's c
    sweep: Sweep | None  # None until it has been computed
    moved: Condition  # whether the slider has left the scene's c

    @property
    def path(self) -> Path | None:
        return self.sweep.path if self.sweep else None

    @property
    def estimated(self) -> Condition:
        """Whether `fit` has left the optimum for the sketch."""
        return self.moved if self.sweep and self.sweep.sketch else False


def decades(*values: float) -> tuple[float, float]:
    """Return the usual range of c, widened by whole decades to take in these values."""
    low = min(USUAL_DECADES[0], *(math.floor(math.log10(value)) for value in values))
    high = max(USUAL_DECADES[1], *(math.ceil(math.log10(value)) for value in values))
    return float(f"1e{max(low, WIDEST_DECADES[0])}"), float(f"1e{min(high, WIDEST_DECADES[1])}")


def changing_ends(problems: Sequence[Problem], shares: Sequence[float]) -> list[float]:
    """Return where each SVM starts and stops changing. Its own c is its share of the slider's."""
    pairs = zip(problems, shares, strict=True)
    return [end / share for problem, share in pairs for end in changing_range(problem)]


def too_large(
    problems: Sequence[Problem], shares: Sequence[float], low: float, high: float, entries: int
) -> bool:
    """Tell in a moment what following these paths would take seconds to find out."""
    pairs = zip(problems, shares, strict=True)
    expected = (memo(expected_entries, own, low * share, high * share) for own, share in pairs)
    return sum(problem.n for problem in problems) > entries or sum(expected) > entries


def paths_over(
    problems: Sequence[Problem], shares: Sequence[float], low: float, high: float, entries: int
) -> list[Path]:
    """Return each SVM's path over the slider's range, or none if together they are too large."""
    if too_large(problems, shares, low, high, entries):
        return []
    paths: list[Path] = []
    try:
        for problem, share in zip(problems, shares, strict=True):
            paths.append(solve_path(problem, low * share, high * share, max_entries=entries))
            entries -= len(paths[-1].values)
    except PathTooLarge:
        return []
    return paths


def sketch_over(problem: Problem, low: float, first_change: float, high: float) -> Path:
    """Up to its first change a path is straight, so it needs no rungs there."""
    start = min(max(first_change, low), high / 10)
    rungs = np.geomspace(start, high, 1 + math.ceil(RUNGS_PER_DECADE * math.log10(high / start)))
    return sketch_path(problem, np.union1d(low, rungs))


def _free_points(sketch: Path, c: float) -> int:
    """Count the free multipliers at the first rung from this c up."""
    rung = min(int(sketch.knots.searchsorted(c)), len(sketch.knots) - 1)
    alpha = sketch.values[sketch.knot_index == rung]
    bounds = replace(sketch.problem, c=sketch.knots[rung]).bounds
    return int(np.count_nonzero((alpha > 0) & (alpha < bounds)))


def multipliers_along(path: Path, c: Value) -> tuple[Live, Value]:
    """Return α and b at c, interpolated in the browser."""
    alpha = Live("interpolate_rows", c, path.knots, path.starts, path.knot_index, path.values)
    return alpha, np.interp(c, path.knots, path.bias)


def along(path: Path, problem: Problem, c: Value) -> Fit:
    """Return the optimum at c, for points in the plane."""
    alpha, b = multipliers_along(path, c)
    if not (local := LocalMonomials.needed_for(problem)):
        return Fit.from_multipliers(problem, alpha, b, c)
    table = memo(_coefficients_along, path, local)  # a row for each term, a column for each knot
    terms, knots = table.shape
    entries = knots * np.arange(terms + 1), np.tile(np.arange(knots), terms), table.ravel()
    return Fit.from_polynomial(
        problem, alpha, b, c, Live("interpolate_rows", c, path.knots, *entries)
    )


def _coefficients_along(path: Path, local: LocalMonomials) -> Matrix:
    return local.coefficients(path.decision_values(local.samples).T)


def sweeps_later(
    state: State, problems: Sequence[Problem], shares: Sequence[float], entries: int
) -> list[Sweep]:
    """Return each SVM's sweep over one range of c, or none while they are being computed."""
    c = state.scene.c
    if state.estimated:  # a path takes longer than one solve
        return [] if state.waiting else [Sweep(*decades(c), None)] * len(problems)
    any_c = [replace(problem, c=1.0) for problem in problems]  # one cached path serves every c
    usual = Cheaper([c], USUAL_RANGE)
    if not (changing := state.later(changing_ends, any_c, shares, cheaper=usual)):
        return []
    ends = decades(c, *changing)
    paths = state.later(paths_over, any_c, shares, *ends, entries, cheaper=Cheaper([], NO_PATH))
    return [] if paths is None else [Sweep(*ends, path) for path in paths or [None] * len(any_c)]


def sweep_later(state: State, share: float, entries: int) -> Sweep | None:
    """Return the sweep of the page's own problem."""
    return next(iter(sweeps_later(state, [state.solution.problem], [share], entries)), None)


def following_c(scene: Scene, solution: Solution, sweep: Sweep | None, share: float) -> Optimum:
    if sweep is None or sweep.path is None:
        return Optimum(solution, Fit.of(solution), sweep, False)
    moved = scene.c != C
    fit = Fit.of(solution).unless(moved, along(sweep.path, solution.problem, C * share))
    return Optimum(solution, fit, sweep, moved)


def optimum(state: State, entries: int = PATH_ENTRIES) -> Optimum:
    """Return the optimum of the page's problem, which has the same C = c/n as its scene.

    The view must also hold the c slider.
    """
    scene, solution = state.scene, state.solution
    share = max(solution.problem.n, 1) / max(len(scene.points), 1)
    sweep = None if len(scene.points) else Sweep(*decades(scene.c), None)
    if len(scene.points) and not scene.hard:
        sweep = sweep_later(state, share, entries)
    return following_c(scene, solution, sweep, share)


def optimum_or_sketch(state: State) -> Optimum:
    """Like `optimum`, but an estimate follows the slider if a large RBF scene can have no path.

    The page must solve the scene's own problem. That solve comes second here, since it may take
    longer than the whole sketch.
    """
    scene = state.scene
    problem = replace(scene.problem, c=1.0)
    is_large = problem.n > LARGE_SCENE and problem.kernel.strictly_positive_definite
    if scene.hard or not is_large or len(set(problem.y)) < 2:
        return optimum(state)
    is_first = state.before.kernel != scene.kernel or not state.earlier
    later = partial(state.later, wait=SKETCH_WAIT if is_first and problem.n > SLOW_TO_SOLVE else 0)
    changing = later(changing_ends, [problem], [1.0], cheaper=Cheaper([], USUAL_RANGE))
    if not changing:
        return optimum(state)
    low, high = decades(scene.c, *changing)
    if not later(too_large, [problem], [1.0], low, high, PATH_ENTRIES):
        best = optimum(state)
        if best.path or not best.sweep:
            return best
    none = Cheaper(False, NO_PATH)
    sketch = later(sketch_over, problem, low, min(changing), high, cheaper=none)
    state.solves_later = bool(sketch) and _free_points(sketch, scene.c) > SLOW_BASIS
    solution, moved = state.solution, scene.c != C
    if not sketch:
        return following_c(scene, solution, None if sketch is None else Sweep(low, high, None), 1.0)
    fit = along(sketch, solution.problem, C)
    if not state.estimated:
        state.work_note = SKETCHED
    if not state.estimated or solution.status == Status.OPTIMAL:  # else the sketch is the better
        fit = Fit.of(solution).unless(moved, fit)
    return Optimum(solution, fit, Sweep(low, high, None, sketch), moved)
