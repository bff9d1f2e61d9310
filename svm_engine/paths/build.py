"""`solve_path`: trace the segments, choose the least α on them, and lay them out as a table."""

import math
from dataclasses import replace
from numbers import Real

import numpy as np

from ..arrays import Indices, Matrix, Vector
from ..problem import MAX_C, MIN_C, Problem
from ..qp.dual import Dual
from ..qp.embedding import Explicit
from ..qp.solver import is_constant, solve
from .least_norm import joined, with_least_norm
from .path import Path
from .segments import Follower, PathTooLarge, Segments

SAME_KNOT = 5e-11  # Knots this close, relative to c, differ by rounding only.
MAX_ENTRIES = 20_000_000  # About 1 GB while the table is being built.


def solve_path(
    problem: Problem, c_min: float, c_max: float, *, max_entries: int = MAX_ENTRIES
) -> Path:
    """Return the exact solution for every c from c_min to c_max. `problem.c` is ignored."""
    if not (
        isinstance(c_min, Real) and isinstance(c_max, Real) and MIN_C <= c_min < c_max <= MAX_C
    ):
        raise ValueError(
            f"a path needs {MIN_C:g} ≤ c_min < c_max ≤ {MAX_C:g}, not {c_min!r} and {c_max!r}"
        )
    n, dual = problem.n, Dual.of(problem)
    entries = 2 * len(dual.row_of)
    _check_entries(entries, max_entries)
    if is_constant(problem, dual):
        given = problem.constraints
        offset = (solve(replace(problem, c=c_min)).offset - given.centre) / given.scale
        first = np.concatenate([[0.0, offset], dual.embedding.zero_w()])
        none = np.empty(0, np.int64)
        segments = Segments(first[None], none, none, none, np.empty((0, 2)))
        return _path(problem, dual, (c_min, c_max), first, np.zeros(len(dual.points)), segments)

    follower = Follower(dual, c_min / n)
    first, shares = follower.line(), follower.shares()
    pieces = []
    for piece in follower.run(max(c_max / n, math.nextafter(c_min / n, math.inf))):
        pieces.append(piece)
        entries += int(dual.copies[piece.row].sum())
        _check_entries(entries, max_entries)
    segments = with_least_norm(dual, follower.work.space, first, joined(pieces))
    path = _path(problem, dual, (c_min, c_max), first, shares, segments)
    _check_entries(len(path.values), max_entries)
    return path


def _check_entries(entries: int, max_entries: int) -> None:
    if entries > max_entries:
        raise PathTooLarge(
            f"the path needs more than {max_entries:,} entries: narrow the range of c, "
            "use fewer points or raise max_entries"
        )


def _path(
    problem: Problem,
    dual: Dual,
    span: tuple[float, float],
    first: Vector,
    shares: Vector,
    segments: Segments,
) -> Path:
    lines = np.vstack([first, segments.lines])
    knots = np.clip(lines[:, 0] * problem.n, *span)
    knots[0] = span[0]
    apart = np.append(True, knots[1:] > knots[:-1] * (1 + SAME_KNOT))
    knots = np.maximum.accumulate(knots * apart)
    knots[max(np.flatnonzero(apart)[-1], 1) :] = span[1]
    # One more row, which is 0 throughout, is for the constraints that have none.
    starts, knot_index, share = _by_row(np.append(shares, 0.0), segments)

    # Every copy of a row gets that row's entries.
    given, counts = problem.constraints, np.diff(starts)[dual.row_of]
    point_starts = np.append(0, counts.cumsum())
    moves = starts[:-1][dual.row_of] - point_starts[:-1]
    picks = np.repeat(moves, counts) + np.arange(counts.sum())
    knot_index = knot_index[picks]
    values = share[picks] * (knots / max(problem.n, 1))[knot_index]
    if problem.weights is not None:
        values *= np.repeat(given.weights, counts)

    offsets, weights = given.centre + given.scale * lines[:, 1], given.scale * lines[:, 2:]
    bias = offsets.copy() if problem.bias else np.zeros(len(knots))
    if isinstance(dual.embedding, Explicit) and problem.bias:
        bias += weights @ dual.embedding.origin
    starts = point_starts.astype(np.int32)
    return Path(problem, knots, bias, starts, knot_index, values, dual, offsets, weights)


def _by_row(first: Vector, segments: Segments) -> tuple[Indices, Indices, Vector]:
    """Sort the entries by row and knot. Return each row's start, the knots and the shares."""
    m, last_knot = len(first), len(segments.lines)
    small = np.uint16 if m <= np.iinfo(np.uint16).max else np.int64  # Sorted in linear time.
    order = segments.row.astype(small).argsort(kind="stable")
    row, segment = segments.row[order], segments.segment[order]
    ends: Matrix = segments.share.take(order, axis=0)

    # A row's entries: the first knot, the start of each run of segments, their ends, the last knot.
    opens = np.ones(len(row), bool)
    opens[1:] = (row[1:] != row[:-1]) | (segment[1:] != segment[:-1] + 1)
    ends = np.abs(ends)
    # Between runs a multiplier is at one of its bounds, so it starts and ends exactly there.
    joins, leaves = opens & (segment > 0), np.roll(opens, -1) & (segment < last_knot - 1)
    ends[joins, 0], ends[leaves, 1] = ends[joins, 0].round(), ends[leaves, 1].round()
    place = np.arange(len(row)) + opens.cumsum() + 2 * row + 1
    starts = np.append(0, np.cumsum(np.bincount(row, 1 + opens, m).astype(np.int64) + 2))
    knot, share = np.empty(starts[-1], np.int32), np.empty(starts[-1])
    knot[starts[:-1]], share[starts[:-1]] = 0, first
    knot[place], share[place] = segment + 1, ends[:, 1]
    knot[place[opens] - 1], share[place[opens] - 1] = segment[opens], ends[opens, 0]
    knot[starts[1:] - 1], share[starts[1:] - 1] = last_knot, share[starts[1:] - 2]

    keep = np.append(knot[:-1] != knot[1:], True)[: len(knot)]  # A run may touch either end.
    return np.append(0, keep.cumsum())[starts], knot[keep], share[keep]
