"""Good places for the active-set method to start. A start changes its work, never its answer."""

import math
from itertools import islice

import numpy as np

from ..arrays import Vector
from ..compiled import is_compiled
from ..problem import Problem
from ..solution import Solution
from . import interior_point
from .model import exact_sum
from .spaces import Features
from .workspace import SolverState

INTERIOR_POINT_ROWS = 1500  # With fewer, pivoting from zero is quicker.
UNCOMPILED_INTERIOR_POINT_ROWS = 60  # The same where each pivot is a hundred times slower.
INTERIOR_POINT_STEPS = 80
START_GAP = 1e-3  # With a relative gap of this over √n, only a few points are left to pivot.
SMO_START_TOLERANCE = 1e-2  # Close enough that few points are in the wrong class.


def start_cold(work: SolverState) -> None:
    """Get near the optimum by whichever method is quickest for this kind of problem."""
    space, n = work.space, len(work.beta)
    many = INTERIOR_POINT_ROWS if is_compiled() else UNCOMPILED_INTERIOR_POINT_ROWS
    if not isinstance(space, Features):
        work.run_smo(SMO_START_TOLERANCE, n + min(n, 1000))  # After that SMO crawls.
    elif n >= max(many, 2 * len(space.w)) and math.isfinite(work.C):
        _start_at(work, _interior_guess(work, space))


def start_warm(work: SolverState, problem: Problem, earlier: Solution) -> None:
    """Carry over the multipliers of the points that both problems share."""
    before, alpha = earlier.problem, earlier.alpha
    if before.C != problem.C and not problem.hard:
        bound = alpha == before.C
        alpha = np.where(bound, problem.C, alpha * (problem.C / before.C if bound.any() else 1.0))
    beta = alpha * before.y
    if before.n != problem.n:
        old_keys, new_keys = (p.X[:, 0] + 1j * (p.X[:, -1] + p.y) for p in (before, problem))
        order = old_keys.argsort()
        match = order[np.minimum(old_keys[order].searchsorted(new_keys), before.n - 1)]
        beta = np.where(old_keys[match] == new_keys, beta[match], 0.0)
    _start_at(work, np.bincount(work.dual.row_of, beta).astype(float))


def _interior_guess(work: SolverState, space: Features) -> Vector:
    dual, m = work.dual, len(work.dual.points)
    Z = space.Z[:, :m] - space.Z[:, m:] if dual.anchored else space.Z
    y, upper = dual.y[:m], work.C * dual.copies[:m]
    with np.errstate(all="ignore"):
        run = interior_point.iterates(Z, y, upper, not dual.anchored)
        for iterate in islice(run, INTERIOR_POINT_STEPS):
            if iterate.mu * m <= START_GAP * iterate.alpha.sum() / m**0.5:
                break
    # A multiplier goes to a bound if it is nearer to it than its margin is to 1.
    share, surplus = iterate.alpha / upper, iterate.margins - 1
    scale = iterate.alpha.max() / work.C
    return y * np.where(
        share < scale * surplus, 0.0, np.where(1 - share < -surplus, upper, iterate.alpha)
    )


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
