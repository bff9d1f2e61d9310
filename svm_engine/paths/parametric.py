"""Follow the optimum as C rises, from one event to the next.

Between events the basis is fixed. The bound multipliers grow with C and pull on w, the members
answer so as to stay on the margin, and everything is linear in C. An event is a member meeting
a bound or another point meeting the margin. One point changes at a time, the least index first,
and steps of length zero are allowed, so ties need no special case.

The idea is from Hastie, Rosset, Tibshirani and Zhu, "The Entire Regularization Path for the
Support Vector Machine", JMLR 5, 2004.
"""

# ruff: noqa: SIM300 (C is a variable here, not a constant)

import math
from typing import NamedTuple

from ..arrays import Indices, Matrix, Vector
from ..compiled import entry, inner
from ..primitives import (
    count,
    each,
    first_smallest,
    larger,
    largest,
    largest_size,
    paced,
    smallest,
    smallest_by_key,
    those,
    where,
)
from ..qp.active_set import residual
from ..qp.basis import Basis, append, remove
from ..qp.bias import limits_from_below, offset_interval
from ..qp.rounding import TIE_TOLERANCE, all_at_bounds, onto_bound, rounding_error
from ..qp.spaces import Space

ZERO_SHARE = 1e-13  # A multiplier or its slope this small beside the largest is a rounded zero.
RENEWAL_FACTOR = 10.0  # Running sums are renewed when C has grown by this factor.

# Why `follow` returns. RENEW: the log or the basis is full, or the running sums are stale.
FINISHED, RENEW, STUCK, PAUSED = range(4)


class PathState(NamedTuple):
    target: Vector
    lower: Vector  # β lies between these two, times C.
    upper: Vector
    unit: Vector  # The one of them that is not 0.
    opposite: Indices  # The row that opposes each row, or −1.
    beta: Vector
    f: Vector
    df: Vector  # The derivative of f by C.
    side: Vector  # +1 if β is at its lower end, −1 if at its upper end, 0 for a member.
    pull: Vector  # The sum of unit·φ over the bound points that are not members.
    tried: Indices  # When a point last tried to enter. It may try again once a member has left.


class Log(NamedTuple):
    """A line for each segment, and an entry for each point that is on its margin."""

    used: Indices  # Segments and entries written so far.
    lines: Matrix  # C, the offset and w, at the segment's end.
    tied: Indices  # Whether the segment has points on the margin besides the members.
    segment: Indices
    row: Indices
    share: Matrix  # β as a share of its bound, at the segment's start and end.


class Position(NamedTuple):
    """How far `follow` has come, so that it can go on from there."""

    C: float
    mass: float  # The sum of `unit` over the points in the pull.
    idle: int = 0  # Events since C last rose.
    departures: int = 0  # Members that have left so far.


@entry
def gather_pull(space: Space, state: PathState) -> float:
    """Add the bound points to a pull of zeros, and return its mass."""
    mass = 0.0
    for i in each(len(state.f)):
        for point in those((state.side[i] != 0) & (state.beta[i] != 0), i):
            space.add_pull(state.pull, point, state.unit[point])
            mass += state.unit[point]
    return mass


@entry
def follow(
    space: Space,
    basis: Basis,
    state: PathState,
    log: Log,
    span: tuple[float, float],
    tie: float,
    at: Position,
    max_events: int,
) -> tuple[int, Position]:
    """Raise C towards the end of its span. Return why it stopped, and where."""
    n, unit, beta, df, pull = len(state.f), state.unit, state.beta, state.df, state.pull
    start, end = span
    C, mass, idle, departures = at
    for _ in paced(max_events):
        at = Position(C, mass, idle, departures)
        if C >= end:
            return FINISHED, at
        k = basis.size[0]
        full = log.used[0] == len(log.lines) or log.used[1] + n > len(log.row)
        if full or k + 1 >= len(basis.members):
            return RENEW, at
        if idle > 50 + 4 * n:
            return STUCK, at
        speed = space.follow_pull(basis, pull, mass, df)
        step, point, position = _next_event(space, basis, state, C, departures)
        reached = min(C + step, end)
        none_free = all_at_bounds(basis.members[:k], unit, beta, C)  # Then b may be an interval.
        if none_free:
            reached = min(reached, _bend_of_bias(state, C))
        if reached > RENEWAL_FACTOR * start and C > start:
            if C > 2 * start:
                return RENEW, at
            reached = RENEWAL_FACTOR * start
        if reached < C + step:
            step, point = reached - C, -1
        idle = idle + 1 if reached <= C * (1 + ZERO_SHARE) else 0
        if step > 0:
            space.shift(k, step * speed)
            _move(
                space,
                basis,
                state,
                log,
                C,
                reached,
                step,
                min(tie * reached / start, TIE_TOLERANCE),
                none_free,
            )
            line = log.lines[log.used[0]]
            line[0], line[1] = reached, _offset(basis, state, reached, none_free)
            w = line[2:]
            for feature in each(len(w)):
                w[feature] = space.w[feature]
            log.used[0] += 1
            C = reached
        if point >= 0 and position >= 0:
            mass += _leave(space, basis, state, C, position)
            departures += 1
            point = _successor(state, point, mass) if k == 1 else -1
        if point >= 0:
            other = state.opposite[point]
            if other >= 0 and state.side[other] != 0 and beta[other] != 0:
                point = other  # Lowering its multiplier does the same as raising this one.
            mass += _enter(space, basis, state, point)
            state.tried[point] = departures
    return PAUSED, Position(C, mass, idle, departures)


@inner
def _next_event(
    space: Space, basis: Basis, state: PathState, C: float, departures: int
) -> tuple[float, int, int]:
    """Return the step to the next event, its point, and its position if it is a member."""
    target, f, df, side, tried = state.target, state.f, state.df, state.side, state.tried
    k, origin = basis.size[0], basis.members[0]
    fastest = largest_size(basis.d[:k])
    step, point, position, still = math.inf, -1, -1, ZERO_SHARE * fastest
    drift = 0.0  # The members stay on the margin, so their own speed shows the rounding error.
    for m in each(k):
        i = basis.members[m]
        drift = max(drift, largest(abs(df[i] - df[origin])))
        # How much faster β moves than each end of its box, which moves with C.
        rise, fall = -basis.d[m] - state.upper[i], basis.d[m] + state.lower[i]
        to_upper = where(rise > still, (state.upper[i] * C - state.beta[i]) / rise, math.inf)
        to_end = where(fall > still, (state.beta[i] - state.lower[i] * C) / fall, to_upper)
        time, first = smallest_by_key(larger(to_end, 0.0), i, m)
        if time < step or (time == step and basis.members[first] < point):
            step, point, position = time, basis.members[first], first
    target_origin, f_origin, df_origin = target[origin], f[origin], df[origin]
    gap_noise, speed_noise = space.noise(origin), max(space.slope_noise(origin, fastest), drift)
    for i in each(len(f)):
        speed = side[i] * (df_origin - df[i])
        gap = side[i] * ((f[i] - f_origin) - (target[i] - target_origin))
        # This one branch is seldom passed, which keeps the compiled loop quick.
        too_late = larger(gap - gap_noise - step * speed, speed_noise - speed) > 0
        if count(~too_late) == 0:
            continue
        nearing = (speed > speed_noise + space.slope_noise(i, fastest)) & (tried[i] != departures)
        to_margin = where(gap > gap_noise, gap / speed, 0.0)
        time, first = first_smallest(where(nearing, to_margin, math.inf), i)
        if time < step or (time == step and first < point):
            step, point, position = time, first, -1
    return step, point, position


@inner
def _move(
    space: Space,
    basis: Basis,
    state: PathState,
    log: Log,
    C: float,
    reached: float,
    step: float,
    tie: float,
    none_free: bool,
) -> None:
    """Advance β and f by one segment, and log the points on its margin."""
    unit, beta, f, df, side = state.unit, state.beta, state.f, state.df, state.side
    k, origin, used = basis.size[0], basis.members[0], log.used[1]
    segments, rows, shares = log.segment[used:], log.row[used:], log.share[used:]
    size = 0.0
    for m in each(k):
        size = max(size, largest(larger(abs(beta[basis.members[m]]), abs(step * basis.d[m]))))
    near = rounding_error(size, space.magnitude, space.least_rounding, ZERO_SHARE)
    # Without coordinates f is summed from β, and its rounding can outgrow TIE_TOLERANCE.
    if tie > 0 and len(space.w) == 0:
        tie = max(tie, space.slope_noise(origin, 8 * size * math.sqrt(len(f))))
    for m in each(k):
        i = basis.members[m]
        before, bound = beta[i], unit[i] * reached
        if none_free:
            moved = where(2 * before / unit[i] > C, bound, 0.0)
        else:
            lower, upper = state.lower[i] * reached, state.upper[i] * reached
            moved = onto_bound(before - step * basis.d[m], lower, upper, near)
        beta[i], rows[m] = moved, i
        shares[m, 0], shares[m, 1] = before / (unit[i] * C), moved / bound
    df_origin, ties, written = df[origin], 0, k
    for i in each(len(f)):
        f[i] += step * df[i]
        outside = side[i] != 0
        beta[i] = where(outside & (beta[i] != 0), unit[i] * reached, beta[i])
        ties += count((abs(df[i] - df_origin) * reached <= tie) & outside)
    for i in each(len(f) if ties else 0):
        distance = larger(
            abs(residual(state.target, f, i, origin)), abs(df[i] - df_origin) * reached
        )
        for point in those((side[i] != 0) & (distance <= tie), i):
            rows[written] = point
            shares[written, 0] = shares[written, 1] = 1.0 if beta[point] else 0.0
            written += 1
    for m in each(written):
        segments[m] = log.used[0]
    log.tied[log.used[0]] = written > k
    log.used[1] += written


@inner
def _leave(space: Space, basis: Basis, state: PathState, C: float, position: int) -> float:
    """Fix a member at the bound that it has met. Return what that adds to the pull's mass."""
    i = basis.members[position]
    rising = -2 * basis.d[position] > state.unit[i]
    bound = rising == (state.unit[i] > 0)
    state.beta[i] = state.unit[i] * C if bound else 0.0
    state.side[i] = -1.0 if rising else 1.0
    remove(space, basis, position)
    if bound:
        space.add_pull(state.pull, i, state.unit[i])
    return state.unit[i] if bound else 0.0


@inner
def _enter(space: Space, basis: Basis, state: PathState, i: int) -> float:
    """Make a point a member. Return what that adds to the pull's mass."""
    height = space.project(basis, i) if basis.size[0] else 1.0
    if height == 0:  # It depends on the members, so only rounding made it seem to move.
        return 0.0
    append(basis, i, height)
    state.side[i] = 0.0
    if state.beta[i]:
        space.add_pull(state.pull, i, -state.unit[i])
    return -state.unit[i] if state.beta[i] else 0.0


@inner
def _successor(state: PathState, last: int, mass: float) -> int:
    """The last member has left: move b to the nearest point that can restore Σβ = 0."""
    best, nearest = last, math.inf
    for i in each(len(state.f)):
        gap = -state.side[i] * residual(state.target, state.f, i, last)
        distance, point = first_smallest(where(state.side[i] * mass < 0, gap, math.inf), i)
        if distance < nearest:
            best, nearest = point, distance
    return best


@inner
def _bend_of_bias(state: PathState, C: float) -> float:
    """Return the next C at which an end of b's interval passes from one row to another.

    With no multiplier free, f is proportional to C. So each row's limit on b is a straight line.
    """
    target, f, unit, beta = state.target, state.f, state.unit, state.beta
    ahead, low, high, low_row, high_row = 1 + 100 * ZERO_SHARE, -math.inf, math.inf, 0, 0
    for i in each(len(f)):
        from_below, limit = limits_from_below(unit[i], beta[i], C), target[i] - ahead * f[i]
        least, row = first_smallest(where(from_below, -limit, math.inf), i)
        if -least > low:
            low, low_row = -least, row
        least, row = first_smallest(where(from_below, math.inf, limit), i)
        if least < high:
            high, high_row = least, row
    bend = math.inf
    for i in each(len(f)):
        leader = where(limits_from_below(unit[i], beta[i], C), low_row, high_row)
        growth = (target[i] - target[leader]) / (f[i] - f[leader])
        bend = min(bend, smallest(where(growth > ahead, C * growth, math.inf)))
    return bend


@inner
def _offset(basis: Basis, state: PathState, C: float, none_free: bool) -> float:
    if none_free:
        low, high = offset_interval(state.target, state.unit, state.beta, state.f, C)
        return (low + high) / 2
    return state.target[basis.members[0]] - state.f[basis.members[0]]
