"""Good places for the active-set method to start. A start changes its work, never its answer."""

import math
from itertools import islice

import numpy as np

from ..arrays import Vector
from ..compiled import is_compiled
from ..problem import Problem
from ..solution import PointClass, Solution
from . import interior_point
from .dual import NO_ROW
from .model import exact_sum
from .spaces import Features
from .workspace import SolverState

INTERIOR_POINT_ROWS = 1500  # With fewer, pivoting from zero is quicker.
UNCOMPILED_INTERIOR_POINT_ROWS = 60  # The same where each pivot is a hundred times slower.
INTERIOR_POINT_STEPS = 80
START_GAP = 1e-3  # With a relative gap of this over √n, only a few points are left to pivot.
PAST_ANY_BOUND = 1e200  # A multiplier that was at its bound is clipped to the new one.
SMO_START_TOLERANCE = 1e-2  # Close enough that few points are in the wrong class.


def start_cold(work: SolverState) -> None:
    """Get near the optimum by whichever method is quickest for this kind of problem."""
    space, n = work.space, len(work.beta)
    many = INTERIOR_POINT_ROWS if is_compiled() else UNCOMPILED_INTERIOR_POINT_ROWS
    if not isinstance(space, Features):
        work.space = space.completed()
        work.run_smo(SMO_START_TOLERANCE, n + min(n, 1000))  # After that SMO crawls.
    elif n >= max(many, 2 * len(space.w)) and math.isfinite(work.C):
        _start_at(work, _interior_guess(work, space))


def start_warm(work: SolverState, problem: Problem, earlier: Solution) -> None:
    """Carry over the multipliers of the points that both problems share."""
    old, new = earlier.problem.constraints, problem.constraints
    bound = earlier.classes == PointClass.BOUND
    growth = problem.C / earlier.problem.C if bound.any() else 1.0
    beta = old.signs * np.where(bound, PAST_ANY_BOUND, earlier.alpha * (growth / new.scale))
    if len(old) != len(new):
        old_keys, new_keys = (
            given.points[:, 0] + 1j * (given.points[:, -1] + given.signs) for given in (old, new)
        )
        order = old_keys.argsort()
        match = order[np.minimum(old_keys[order].searchsorted(new_keys), len(old) - 1)]
        beta = np.where(old_keys[match] == new_keys, beta[match], 0.0)
    counted = work.dual.row_of != NO_ROW
    _start_at(work, np.bincount(work.dual.row_of[counted], beta[counted]).astype(float))


def _interior_guess(work: SolverState, space: Features) -> Vector:
    dual, m = work.dual, len(work.dual.points)
    Z = space.Z[:, :m] - space.Z[:, m:] if dual.anchored else space.Z
    bound = work.C * dual.unit[:m]
    with np.errstate(all="ignore"):
        run = interior_point.iterates(Z, dual.target[:m], bound, not dual.anchored)
        for iterate in islice(run, INTERIOR_POINT_STEPS):
            if iterate.mu * m <= START_GAP * iterate.alpha.sum() / m**0.5:
                break
    # A multiplier goes to a bound if it is nearer to it than its row is to the margin.
    share, surplus = iterate.alpha / np.abs(bound), -iterate.shortfall
    scale = (share * dual.copies).max()
    free = np.copysign(iterate.alpha, bound)
    return np.where(share < scale * surplus, 0.0, np.where(1 - share < -surplus, bound, free))


def _start_at(work: SolverState, guess: Vector) -> None:
    """Start from a guess for the points' β, once it is inside the box and sums to zero."""
    beta, (_, lower, upper) = work.beta, work.box
    beta[: len(guess)] = guess
    np.minimum(np.maximum(beta, lower), upper, out=beta)
    excess = exact_sum(beta)
    if work.dual.anchored:
        beta[-1] = -excess
    elif excess:
        # Take the excess from the free multipliers, and from the bound ones if that is too little.
        sign = np.sign(excess)
        stop = lower if excess > 0 else upper
        free = (lower < beta) & (beta < upper) & np.isfinite(stop)
        donors = np.concatenate([free.nonzero()[0], (~free & (sign * beta > 0)).nonzero()[0]])
        room = np.abs(beta[donors] - stop[donors])
        given = np.clip(abs(excess) - (room.cumsum() - room), 0.0, room)
        beta[donors] = np.where(given == room, stop[donors], beta[donors] - sign * given)
    work.size_at_start = np.abs(beta).max()
    work.recompute()
