"""The optimum that follows the c slider: Python's own at rest, and the exact path's in between."""

import math
from dataclasses import dataclass, replace

import numpy as np

from svm_engine import (
    Matrix,
    Path,
    PathTooLarge,
    Problem,
    Solution,
    changing_range,
    solve_path,
)

from ..live import Condition, Live, Value, variable
from ..page import Cheaper, State, memo
from .fit import Fit
from .polynomial import LocalMonomials

USUAL_DECADES = (-2, 4)  # the slider always spans these powers of ten
WIDEST_DECADES = (-9, 12)
PATH_ENTRIES = 400_000  # some 10 MB to send; beyond that, round trips answer the slider

USUAL_RANGE = "Finding where c matters takes too long here, so the slider has its usual range."
NO_PATH = "Solving for every c at once takes too long here, so each c is solved when you choose it."

C = variable("c")


@dataclass(frozen=True)
class Sweep:
    """The slider's range, and the path over it unless that is too large."""

    low: float
    high: float
    path: Path | None


@dataclass(frozen=True)
class Optimum:
    solution: Solution  # at the scene's own c
    fit: Fit  # at the slider's c
    sweep: Sweep | None  # None until it has been computed
    moved: Condition  # whether the slider has left the scene's c

    @property
    def path(self) -> Path | None:
        return self.sweep.path if self.sweep else None


def decades(*values: float) -> tuple[float, float]:
    """Return the usual range of c, widened by whole decades to take in these values."""
    low = min(USUAL_DECADES[0], *(math.floor(math.log10(value)) for value in values))
    high = max(USUAL_DECADES[1], *(math.ceil(math.log10(value)) for value in values))
    return float(f"1e{max(low, WIDEST_DECADES[0])}"), float(f"1e{min(high, WIDEST_DECADES[1])}")


def _sweep(problem: Problem, low: float, high: float, share: float, entries: int) -> Sweep:
    try:
        return Sweep(low, high, solve_path(problem, low * share, high * share, max_entries=entries))
    except PathTooLarge:
        return Sweep(low, high, None)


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


def sweep_later(state: State, share: float, entries: int) -> Sweep | None:
    c = state.scene.c
    if state.estimated:  # a path takes longer than one solve
        return None if state.waiting else Sweep(*decades(c), None)
    any_c = replace(state.solution.problem, c=1.0)  # so that one cached path serves every c
    usual = Cheaper((c * share,), USUAL_RANGE)
    if not (changing := state.later(changing_range, any_c, cheaper=usual)):
        return None
    ends = decades(c, *(end / share for end in changing))
    round_trips = Cheaper(Sweep(*ends, None), NO_PATH)
    return state.later(_sweep, any_c, *ends, share, entries, cheaper=round_trips)


def optimum(state: State, entries: int = PATH_ENTRIES) -> Optimum:
    """Return the optimum of the page's problem, which has the same C = c/n as its scene.

    The view must also hold the c slider.
    """
    scene, solution = state.scene, state.solution
    share = max(solution.problem.n, 1) / max(len(scene.points), 1)
    sweep = None if len(scene.points) else Sweep(*decades(scene.c), None)
    if len(scene.points) and not scene.hard:
        sweep = sweep_later(state, share, entries)
    if sweep is None or sweep.path is None:
        return Optimum(solution, Fit.of(solution), sweep, False)
    moved = scene.c != C
    fit = Fit.of(solution).unless(moved, along(sweep.path, solution.problem, C * share))
    return Optimum(solution, fit, sweep, moved)
