"""Put the multipliers of least norm into a path, wherever α is not unique.

They too are continuous and piecewise linear in C, but they can bend inside a segment of the
path. At each bend some multiplier runs into a bound, from one side or the other. So the bends
are found by extending the straight piece at a segment's middle until that happens.
"""

from itertools import count

import numpy as np

from ..arrays import Indices, Matrix, Vector
from ..qp.dual import Dual
from ..qp.min_norm import Face
from ..qp.spaces import Space
from .segments import Segments, jump

ON_CHORD = 1e-10  # A knot this near the chord, relative to the largest α, is no bend.
INSET = 1e-8  # A stretch is probed this far inside its ends, relative to C, to clear rounding.
SEARCHES_PER_ROW = 30  # A row bends a few times at most. Beyond this the search chases rounding.

Knot = tuple[float, Vector]  # C, and α on the face


def with_least_norm(dual: Dual, space: Space, first: Vector, path: Segments) -> Segments:
    """Return the segments with each tied one cut at its bends. `first` is the line before them."""
    tied = np.flatnonzero(path.tied).tolist()
    if len(tied) == 0:
        return path
    starts = np.searchsorted(path.segment, np.arange(len(path.lines) + 1))
    pieces, done = [], 0
    # Where the last cut segment ended: the shares of least norm, and those that were traced.
    shown: dict[int, float] = {}
    traced: dict[int, float] = {}
    for index in tied:
        old = _part(path, starts, index, index + 1)
        unit = dual.unit[old.row]
        face = Face.of(dual, space, old.row, old.lines[0, 0] * np.abs(old.share.T * unit).max())
        if face.is_point:
            continue
        ends = np.array([path.lines[index - 1] if index else first, path.lines[index]])
        new = _cut(face, unit, ends, old.share)
        if index > done:
            pieces += [
                *_jump(path.lines[done - 1], shown, traced),
                _part(path, starts, done, index),
            ]
            shown, traced = {}, {}
        opening = _shares(old.row, new.share[: len(old.row), 0])
        if index:
            pieces += _jump(ends[0], _shares(old.row, old.share[:, 0]) | shown, traced | opening)
        pieces.append(new)
        shown = _shares(old.row, new.share[-len(old.row) :, 1])
        traced, done = _shares(old.row, old.share[:, 1]), index + 1
    if done < len(path.lines):
        pieces += _jump(path.lines[done - 1], shown, traced)
    return joined([*pieces, _part(path, starts, done, len(path.lines))])


def _shares(rows: Indices, shares: Vector) -> dict[int, float]:
    return dict(zip(rows.tolist(), shares.tolist(), strict=True))


def _jump(line: Vector, before: dict[int, float], after: dict[int, float]) -> list[Segments]:
    """Join two pieces that disagree, as they can when points are tied only nearly."""
    share = np.array([(before[row], after[row]) for row in before]).reshape(-1, 2)
    if (np.abs(share[:, 0] - share[:, 1]) <= ON_CHORD * share.max(initial=0.0)).all():
        return []
    return [jump(line, np.array(list(before)), share)]


def joined(pieces: list[Segments]) -> Segments:
    firsts = np.cumsum([0] + [len(piece.lines) for piece in pieces])
    return Segments(
        np.concatenate([piece.lines for piece in pieces]),
        np.concatenate([piece.tied for piece in pieces]),
        np.concatenate([piece.segment + at for piece, at in zip(pieces, firsts, strict=False)]),
        np.concatenate([piece.row for piece in pieces]),
        np.concatenate([piece.share for piece in pieces]),
    )


def _part(path: Segments, starts: Indices, low: int, high: int) -> Segments:
    entries = slice(starts[low], starts[high])
    return Segments(
        path.lines[low:high],
        path.tied[low:high],
        path.segment[entries] - low,
        path.row[entries],
        path.share[entries],
    )


def _cut(face: Face, unit: Vector, ends: Matrix, share: Matrix) -> Segments:
    """Return one tied segment as several, with the β of least norm at each knot."""
    low, high = ends[:, 0]
    first, last = unit * low * share[:, 0], unit * high * share[:, 1]

    searches = count(SEARCHES_PER_ROW * len(unit), -1)

    def least(C: float, beta: Vector) -> Knot:
        return C, face.least(beta, np.minimum(unit * C, 0.0), np.maximum(unit * C, 0.0))

    def least_at(C: float) -> Knot:
        return least(C, between((low, first), (high, last), C))

    def between(left: Knot, right: Knot, C: float) -> Vector:
        return left[1] + (C - left[0]) / (right[0] - left[0]) * (right[1] - left[1])

    def is_straight(left: Knot, knot: Knot, right: Knot) -> bool:
        miss = np.abs(between(left, right, knot[0]) - knot[1]).max()
        return bool(miss <= ON_CHORD * np.abs(knot[1]).max())

    def is_one_piece(left: Knot, right: Knot) -> bool:
        if (_pattern(left, unit) == _pattern(right, unit)).all():
            return True
        after, before = least_at(left[0] * (1 + INSET)), least_at(right[0] * (1 - INSET))
        return bool((_pattern(after, unit) == _pattern(before, unit)).all())

    def bends(left: Knot, right: Knot) -> list[Knot]:
        if (
            right[0] <= left[0] * (1 + 4 * INSET)
            or next(searches) <= 0
            or is_one_piece(left, right)
        ):
            return []
        middle = least_at((left[0] * right[0]) ** 0.5)
        steps = _steps_to_bounds(face, middle, unit, (last - first) / (high - low))
        guesses = [
            C for C in middle[0] + steps if left[0] * (1 + INSET) < C < right[0] * (1 - INSET)
        ]
        found = sorted([*map(least_at, guesses), middle], key=lambda knot: knot[0])
        knots = []
        for before, after in zip([left, *found], [*found, right], strict=True):
            knots += [*bends(before, after), after]
        return knots[:-1]

    knots, end = [least(low, first)], least(high, last)
    inner = bends(knots[0], end)
    for knot, following in zip(inner, [*inner, end][1:], strict=True):
        if not is_straight(knots[-1], knot, following):
            knots.append(knot)
    knots.append(end)

    at = np.array([C for C, _ in knots])
    shares = np.array([np.abs(beta / (unit * C)) for C, beta in knots])
    lines = ends[0] + ((at[1:] - low) / (high - low or 1.0))[:, None] * (ends[1] - ends[0])
    lines[:, 0], lines[-1] = at[1:], ends[1]
    return Segments(
        lines,
        np.ones(len(lines), int),
        np.repeat(np.arange(len(lines)), len(unit)),
        np.tile(face.rows, len(lines)),
        np.column_stack([shares[:-1].ravel(), shares[1:].ravel()]),
    )


def _pattern(knot: Knot, unit: Vector) -> Indices:
    """Return each point's class. Between two knots of the same pattern the path is straight."""
    C, beta = knot
    return (beta != 0).astype(int) + (beta == unit * C)


def _steps_to_bounds(face: Face, knot: Knot, unit: Vector, change: Vector) -> Vector:
    """Return how far C can fall and rise from a knot before a free multiplier meets a bound."""
    (C, beta), pattern = knot, _pattern(knot, unit)
    free = pattern == 1
    slope = face.slope(free, np.where(pattern == 2, unit, 0.0), change)
    with np.errstate(divide="ignore", invalid="ignore"):
        steps = np.append((-beta / slope)[free], ((unit * C - beta) / (slope - unit))[free])
    return np.array([steps[steps < 0].max(initial=-np.inf), steps[steps > 0].min(initial=np.inf)])
