"""Run the parametric method over a range of C, and repair it where rounding gets in its way."""

# ruff: noqa: SIM300 (C is a variable here, not a constant)

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Indices, Matrix, Vector
from ..checkpoints import checkpoint
from ..qp.active_set import move_to_vertex
from ..qp.decomposition import finish
from ..qp.dual import Dual, free_rows
from ..qp.solver import solve_cold, step_limit
from ..qp.spaces import Features
from ..qp.workspace import MAX_CAPACITY
from .parametric import PAUSED, STUCK, Log, PathState, Position, follow, gather_pull

LOG_LINES = 1024
LOG_ENTRIES = 1 << 16
SPARE_MEMBERS = 16
FIRST_SKIP = 5e-13  # How far past a stall to restart, relative to C. It grows if that fails.
SMALLEST_REPAIR = 1e-10  # Moving α by less than this share of the largest is not logged.


class PathTooLarge(ValueError):
    """The path would take more room than its caller, or the engine, allows."""


@dataclass(frozen=True)
class Segments:
    """Consecutive straight pieces of the path; the fields are those of `Log`."""

    lines: Matrix
    tied: Indices
    segment: Indices
    row: Indices
    share: Matrix


def jump(line: Vector, rows: Indices, share: Matrix, tied: bool = False) -> Segments:
    """Return one segment, of little or no length, that takes these rows to new shares."""
    return Segments(line[None], np.full(1, int(tied)), np.zeros_like(rows), rows, share)


class Follower:
    """Holds the optimum at one C, and moves it up."""

    def __init__(self, dual: Dual, C: float) -> None:
        self.work, _ = solve_cold(dual, C)
        self.unit = dual.unit
        opposite = np.full(len(dual.unit), -1)
        opposite[dual.opposed], opposite[dual.opposed + 1] = dual.opposed + 1, dual.opposed
        self.rows = *dual.box(1.0), dual.unit, opposite  # What `PathState` knows of each row.
        self._polish()

    def shares(self) -> Vector:
        """Return each point's β as a share of its bound."""
        m = len(self.work.dual.points)
        return np.abs(self.work.beta[:m] / (self.unit[:m] * self.work.C))

    def line(self) -> Vector:
        """Return C, the offset and w."""
        work = self.work
        return np.concatenate([[work.C, work.offset()], work.space.w])

    def run(self, end: float) -> Iterator[Segments]:
        work, skip = self.work, FIRST_SKIP
        while work.C < end:
            start = work.C
            stop, segments = self._follow(end)
            yield segments
            if work.C == end:
                return
            before = self.shares()
            stuck = stop == STUCK or work.C == start
            if stuck:  # Solve afresh just beyond, and bridge the gap with a straight line.
                reached = min(work.C * (1 + skip), end)
                bound = work.beta == self.unit * work.C
                work.beta[:] = np.where(bound, self.unit * reached, work.beta * (reached / work.C))
                work.space.w[:] *= reached / work.C
                work.set_C(reached)
            skip = min(10 * skip, 0.1) if stuck else FIRST_SKIP
            if not isinstance(work.space, Features):
                work.recompute()
            self._polish()
            after = self.shares()
            changed = np.abs(after - before).max() > SMALLEST_REPAIR * after.max()
            if stuck or changed:
                yield self._repair(before, after)

    def _repair(self, before: Vector, after: Vector) -> Segments:
        """Return the segment for a polish. If it only moved α along the margin, it is tied."""
        moved = (after != before) | (after % 1 > 0)
        on_margin = np.abs(self.work.residuals()[: len(after)]) <= self.work.tie_tolerance()
        tied = bool(moved.any() and on_margin[moved].all())
        rows = np.flatnonzero(on_margin if tied else moved)
        return jump(self.line(), rows, np.column_stack([before[rows], after[rows]]), tied)

    def _polish(self) -> None:
        work = self.work
        finish(work, step_limit(work))
        work.cancel_opposed()
        free = free_rows(work.box, work.beta)
        non_members = free[~work.basis.inside[free]]
        members = min(len(work.members) + len(non_members), work.most_members)
        if members + SPARE_MEMBERS > MAX_CAPACITY:
            raise PathTooLarge(f"{members:,} points are on the margin at once, too many to follow")
        if members + SPARE_MEMBERS > len(work.basis.members):
            work.reserve(2 * members + SPARE_MEMBERS)
        piece = work.pivots_per_piece()
        for first in range(0, len(non_members), piece):
            checkpoint()
            rows = non_members[first : first + piece]
            move_to_vertex(work.space, work.basis, work.box, work.beta, rows)
        work.beta[:] = work.tidied()

    def _follow(self, end: float) -> tuple[int, Segments]:
        work, n = self.work, len(self.unit)
        side = np.where(work.basis.inside, 0.0, np.where(work.beta == work.box.lower, 1.0, -1.0))
        pull = np.zeros(len(work.space.w) or n)
        state = PathState(*self.rows, work.beta, work.f, np.empty(n), side, pull, np.full(n, -1))
        room = LOG_ENTRIES + n
        log = Log(
            np.zeros(2, np.int64),
            np.empty((LOG_LINES, 2 + len(work.space.w))),
            np.empty(LOG_LINES, np.int64),
            np.empty(room, np.int64),
            np.empty(room, np.int64),
            np.empty((room, 2)),
        )
        arguments = work.space, work.basis, state, log, (work.C, end), work.tie_tolerance()
        stop, at = PAUSED, Position(work.C, gather_pull(work.space, state))
        while stop == PAUSED:
            checkpoint()
            stop, at = follow(*arguments, at, work.pivots_per_piece())
        work.set_C(at.C)
        lines, entries = log.used
        # The anchor, if there is one, is logged like any member but is no point.
        kept = log.row[:entries] < len(work.dual.points) if work.dual.anchored else slice(None)
        return stop, Segments(
            log.lines[:lines].copy(),
            log.tied[:lines].copy(),
            log.segment[:entries][kept].copy(),
            log.row[:entries][kept].copy(),
            log.share[:entries][kept].copy(),
        )
