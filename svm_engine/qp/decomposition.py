"""Finish a large kernel problem a few hundred points at a time.

A pivot costs one kernel row for each member, and most of each row concerns points that are
nowhere near changing class. So the active-set method runs on a working set of the members, the
worst violators and the points nearest the margin, and the rest of f is updated once per round.
"""

import math

import numpy as np

from ..arrays import EPSILON, Indices, Vector
from .active_set import OUT_OF_STEPS, SOLVED
from .dual import free_rows
from .low_rank import clear_rank
from .spaces import Gram
from .workspace import SolverState

# These set only the speed, which was measured to be flat around them.
MAX_UNSPLIT_ROWS = 1500  # Up to this many rows, parts gain nothing.
NEWCOMERS, NEWCOMERS_PER_MEMBER = 200, 0.3  # How many violators join each working set.
MANY_FREE = 300  # With more independent ones, pivots are slow, and SMO on the parts goes first.
STEADY_SHARE = 0.1  # SMO hands over once a round changes the class of this share of the free.
SMO_STEPS_PER_ROW = 6
SMO_PART_TOLERANCE = 1e-6  # Tight enough that the limit on steps usually ends a part.
FAST_GAIN = 10  # For each step per row, SMO must cut the violation by this factor to go on alone.
TOO_MANY_FREE, MOST_SMO_ROUNDS = 5500, 12

SMO_FINISHED = 1e-11  # A violation this small leaves the certificate a hundredfold to spare.


def finish(work: SolverState, max_steps: int) -> int:
    """Run the active-set method to the optimum, by parts where that is quicker."""
    if not isinstance(work.space, Gram) or len(work.beta) <= MAX_UNSPLIT_ROWS:
        return work.optimise(max_steps)
    kept = work.members
    if len(kept) == 0:
        free = free_rows(work.box, work.beta)
        kept = free[:: 1 + len(free) // (2 * MANY_FREE)]
        if len(kept) > MANY_FREE and clear_rank(work.space, kept) > MANY_FREE:
            if _smo_by_parts(work):
                return SOLVED
            kept = free_rows(work.box, work.beta)
    limit, violations = work.steps + max_steps, _violations(work)
    while work.steps < limit:
        rows, informed = _working_set(work, violations, kept), len(work.members) > 0
        part = _restricted(work, rows)
        outcome = part.optimise(limit - work.steps)
        _absorb(work, part, rows)
        kept, violations = work.members, _violations(work)
        noise = EPSILON * work.space.magnitude * np.linalg.norm(work.beta)
        noise += np.abs(violations[work.members]).max()
        # If the worst violators were in the part and none could move, rounding is all that is left.
        if outcome != SOLVED or (informed and part.steps == 0) or violations.max() <= 4 * noise:
            return outcome
    return OUT_OF_STEPS


def finishes_by_smo(work: SolverState) -> bool:
    """Go on with SMO for as long as it gains digits fast. Say whether that solved the problem.

    In many dimensions K is well conditioned. SMO then ends sooner than a basis could be factored.
    """
    if not (isinstance(work.space, Gram) and work.space.complete and work.space.independent):
        return False
    before, violation = math.inf, _violations(work).max()
    while SMO_FINISHED < violation < before / FAST_GAIN:
        work.run_smo(SMO_FINISHED / 2, len(work.beta))
        before, violation = violation, _violations(work).max()
    return bool(violation <= SMO_FINISHED)


def _smo_by_parts(work: SolverState) -> bool:
    """Sort out most classes while pivots are slow. Say whether that has solved the problem.

    Thousands of free points under an RBF kernel mean a narrow kernel and a nearly diagonal K.
    There SMO reaches rounding error sooner than a basis could even be factored.
    """
    changed = len(work.beta)
    for _ in range(MOST_SMO_ROUNDS):
        free, violations = free_rows(work.box, work.beta), _violations(work)
        to_the_end = len(free) > TOO_MANY_FREE and work.tie_tolerance() < 0
        if to_the_end and violations.max() <= SMO_FINISHED:
            return True
        if not to_the_end and (len(free) <= MANY_FREE or changed <= STEADY_SHARE * len(free)):
            break
        rows = _working_set(work, violations, free)
        part = _restricted(work, rows)
        tolerance = violations.max() / 100 if to_the_end else SMO_PART_TOLERANCE
        part.run_smo(tolerance, SMO_STEPS_PER_ROW * len(rows))
        _absorb(work, part, rows)
        changed = len(np.setxor1d(free, free_rows(work.box, work.beta)))
    return False


def _violations(work: SolverState) -> Vector:
    """Return each row's distance from the margin: positive if its β should move, else negative."""
    gradient = work.residuals()
    blocked = work.beta == np.where(gradient > 0, work.box.upper, work.box.lower)
    return np.where(blocked, -np.abs(gradient), np.abs(gradient))


def _working_set(work: SolverState, violations: Vector, kept: Indices) -> Indices:
    count = min(NEWCOMERS + int(NEWCOMERS_PER_MEMBER * len(kept)), len(violations) - 1)
    chosen = np.zeros(len(violations), bool)
    chosen[kept] = True
    others = np.where(chosen, -np.inf, violations)
    chosen[np.argpartition(-others, count)[:count]] = True
    chosen[np.argpartition(np.abs(others), count // 2)[: count // 2]] = True
    chosen[-1] |= work.dual.anchored
    return chosen.nonzero()[0]


def _restricted(work: SolverState, rows: Indices) -> SolverState:
    """Return the problem on these rows, with every other β fixed. Its f includes their effect."""
    part = SolverState(work.dual.restricted(rows), work.C)
    if isinstance(part.space, Gram) and isinstance(work.space, Gram) and work.space.complete:
        part.space = part.space.with_matrix(work.space.among(rows))
    part.take(work.beta[rows], work.f[rows])
    if len(work.members):
        work.members[:] = rows.searchsorted(work.members)
        part.basis = work.basis._replace(inside=work.basis.inside[rows])
        part.reserve(len(work.members))
    return part


def _absorb(work: SolverState, part: SolverState, rows: Indices) -> None:
    beta = work.beta.copy()
    beta[rows] = part.beta
    work.take(beta, work.f + work.kernel_times(beta - work.beta))
    part.members[:] = rows[part.members]
    work.basis.inside[rows] = part.basis.inside
    work.basis = part.basis._replace(inside=work.basis.inside)
    work.steps += part.steps
