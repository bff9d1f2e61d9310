"""Sequential minimal optimisation: solve exactly for two multipliers at a time.

The first of the pair has the largest gradient. The second is the partner that promises
the largest gain (Fan, Chen and Lin, "Working Set Selection Using Second Order Information for
Training Support Vector Machines", JMLR 6, 2005). Without bias the partner is always the anchor,
which has no bounds, and that is coordinate ascent.
"""

import math
from typing import Any

import numpy as np

from ..arrays import EPSILON, Matrix, Vector
from ..compiled import entry, inner
from ..primitives import INDEX_MASK, each, larger, paced, rank_of_one, ranked, where
from .dual import Box
from .gram import Gram, fetch
from .progress import OFFSET, PRIMAL, objectives

# The further columns of the log that `record` writes, one row for each step.
DUAL, VIOLATION, FIRST, SECOND = range(2, 6)
UNCLIPPED, CLIPPED, SMO_COLUMNS = 6, 8, 10
_LOWEST_RANK = 1 - (1 << 63)


@inner
def _extremes(box: Box, beta: Vector, f: Vector, offset: float) -> tuple[int, int]:
    """Find the highest residual whose β may rise, and the lowest whose β may fall."""
    target, lower, upper = box
    rising = falling = _LOWEST_RANK
    for i in each(len(f)):
        gradient = target[i] - f[i] - offset
        rising = max(rising, ranked(where(beta[i] < upper[i], gradient, -math.inf), i))
        falling = max(falling, ranked(where(beta[i] > lower[i], -gradient, -math.inf), i))
    return rising & INDEX_MASK, falling & INDEX_MASK


@inner
def _gain(slope: Any, curvature: Any, magnitude: float) -> Any:
    """Return twice what the dual would gain from a pair's step, if no bound were in the way."""
    return slope * slope / larger(curvature, EPSILON * magnitude)


@inner
def _best_partner(gram: Gram, box: Box, beta: Vector, f: Vector, first: int, lowest: int) -> int:
    """Search the first point's neighbours. Of all the others, the `lowest` residual is best."""
    start, end = gram.runs[first, 0], gram.runs[first, 1]
    row, own, best = gram.rows[fetch(gram, first)], box.target[first] - f[first], 0
    target, lower, diagonal = box.target[start:end], box.lower[start:end], gram.diagonal[start:end]
    near_beta, near_f, near_row = beta[start:end], f[start:end], row[start:end]
    own_diagonal, magnitude = gram.diagonal[first], gram.magnitude
    for j in each(end - start):
        slope = own - (target[j] - near_f[j])
        gain = _gain(slope, own_diagonal + diagonal[j] - 2 * near_row[j], magnitude)
        best = max(best, ranked(where((slope > 0) & (near_beta[j] > lower[j]), gain, 0.0), j))
    if not start <= lowest < end:
        far = _gain(own - (box.target[lowest] - f[lowest]), 2 * own_diagonal, magnitude)
        if rank_of_one(far, 0) > best:
            return lowest
    return start + (best & INDEX_MASK)


@inner
def _choose(
    gram: Gram, box: Box, beta: Vector, f: Vector, anchored: bool, offset: float
) -> tuple[int, int, float, float]:
    """Return the next pair, the largest KKT violation, and a new estimate of the bias."""
    if anchored:
        offset = -f[-1]
    rising, falling = _extremes(box, beta, f, offset)
    high, low = box.target[rising] - f[rising], box.target[falling] - f[falling]
    if anchored:
        first = rising if high - offset >= offset - low else falling
        return first, len(f) - 1, max(high - offset, offset - low), offset
    partner = _best_partner(gram, box, beta, f, rising, falling)
    return rising, partner, max(high - low, 0.0), (high + low) / 2


@inner
def _step(gram: Gram, box: Box, beta: Vector, f: Vector, i: int, j: int) -> float:
    """Pass some β from j to i, as far as the box allows. Return the step before clipping."""
    row_i = gram.rows[fetch(gram, i)]
    row_j = gram.rows[fetch(gram, j)]
    curvature = max(row_i[i] + row_j[j] - 2 * row_i[j], EPSILON * gram.magnitude)
    free = ((box.target[i] - f[i]) - (box.target[j] - f[j])) / curvature
    stop_i, stop_j = (box.upper[i], box.lower[j]) if free > 0 else (box.lower[i], box.upper[j])
    room_i, room_j = abs(stop_i - beta[i]), abs(stop_j - beta[j])
    length = min(abs(free), min(room_i, room_j))
    step = math.copysign(length, free)
    beta[i] = stop_i if length == room_i else beta[i] + step
    beta[j] = stop_j if length == room_j else beta[j] - step
    start, end = min(gram.runs[i, 0], gram.runs[j, 0]), max(gram.runs[i, 1], gram.runs[j, 1])
    near_f, near_i, near_j = f[start:end], row_i[start:end], row_j[start:end]
    for k in each(end - start):
        near_f[k] += step * (near_i[k] - near_j[k])
    return free


@entry
def improve(
    gram: Gram, box: Box, beta: Vector, f: Vector, anchored: bool, tolerance: float, max_steps: int
) -> int:
    """Take steps until no violation exceeds the tolerance. Return how many it took."""
    offset = 0.0
    for step in paced(max_steps):
        first, second, violation, offset = _choose(gram, box, beta, f, anchored, offset)
        if violation <= tolerance:
            return step
        _step(gram, box, beta, f, first, second)
    return max_steps


@entry
def record(
    gram: Gram,
    box: Box,
    unit: Vector,
    C: float,
    anchored: bool,
    gap: float,
    state: Matrix,
    log: Matrix,
    steps: tuple[int, int],
) -> int:
    """Take and log this range of steps. Return the log's last row, or −1 if the run goes on.

    A run starts from β = 0, and ends when the relative gap is closed or the log is full.
    """
    beta, f, (begin, end) = state[0], state[1], steps
    offset = log[begin - 1, OFFSET] if begin else 0.0
    for taken in paced(end - begin):
        step = begin + taken
        first, second, violation, offset = _choose(gram, box, beta, f, anchored, offset)
        primal, dual = objectives(box.target, unit, beta, f, offset, C)
        line = log[step]
        line[PRIMAL], line[DUAL], line[OFFSET], line[VIOLATION] = primal, dual, offset, violation
        closed = primal - dual <= gap * dual or violation <= 4 * EPSILON
        if closed or step == len(log) - 1:
            return step
        line[FIRST], line[SECOND] = np.float64(first), np.float64(second)
        before_first, before_second = beta[first], beta[second]
        free = _step(gram, box, beta, f, first, second)
        line[UNCLIPPED], line[UNCLIPPED + 1] = before_first + free, before_second - free
        line[CLIPPED], line[CLIPPED + 1] = beta[first], beta[second]
    return -1
