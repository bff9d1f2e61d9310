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
from ..primitives import paced
from ..qp.active_set import residual
from ..qp.basis import Basis, append, remove
from ..qp.bias import limiting_values, offset_interval
from ..qp.rounding import TIE_TOLERANCE, all_at_bounds, rounding_error
from ..qp.spaces import Space

ZERO_SHARE = 1e-13  # A multiplier or its slope this small beside the largest is a rounded zero.
RENEWAL_FACTOR = 10.0  # Running sums are renewed when C has grown by this factor.

# Why `follow` returns. RENEW: the log or the basis is full, or the running sums are stale.
FINISHED, RENEW, STUCK, PAUSED = range(4)


class PathState(NamedTuple):
    y: Vector
    unit: Vector  # β at its bound, divided by C.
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
    for i in range(len(state.y)):
        if state.side[i] and state.beta[i]:
            space.add_pull(state.pull, i, state.unit[i])
            mass += state.unit[i]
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
    y, unit, beta, df, pull = state.y, state.unit, state.beta, state.df, state.pull
    start, end = span
    C, mass, idle, departures = at
    for _ in paced(max_events):
        at = Position(C, mass, idle, departures)
        if C >= end:
            return FINISHED, at
        k = basis.size[0]
        full = log.used[0] == len(log.lines) or log.used[1] + len(y) > len(log.row)
        if full or k + 1 >= len(basis.members):
            return RENEW, at
        if idle > 50 + 4 * len(y):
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
            for feature in range(len(space.w)):
                line[2 + feature] = space.w[feature]
            log.used[0] += 1
            C = reached
        if point >= 0 and position >= 0:
            mass += _leave(space, basis, state, C, position)
            departures += 1
            point = _successor(state, point, mass) if k == 1 else -1
        if point >= 0:
            mass += _enter(space, basis, state, point)
            state.tried[point] = departures
    return PAUSED, Position(C, mass, idle, departures)


@inner
def _next_event(
    space: Space, basis: Basis, state: PathState, C: float, departures: int
) -> tuple[float, int, int]:
    """Return the step to the next event, its point, and its position if it is a member."""
    y, unit, beta, f, df, side, _, tried = state
    k, origin, fastest = basis.size[0], basis.members[0], 0.0
    for m in range(k):
        fastest = max(fastest, abs(basis.d[m]))
    step, point, position = math.inf, -1, -1
    for m in range(k):
        i, time = basis.members[m], math.inf
        alpha, rate, cap = y[i] * beta[i], -y[i] * basis.d[m], y[i] * unit[i]
        if rate < -ZERO_SHARE * fastest:
            time = alpha / -rate
        elif rate - cap > ZERO_SHARE * fastest:
            time = max(cap * C - alpha, 0.0) / (rate - cap)
        if time < step or (time == step and i < point):
            step, point, position = time, i, m
    y_origin, f_origin, df_origin = y[origin], f[origin], df[origin]
    gap_noise, speed_noise = space.noise(origin), space.slope_noise(origin, fastest)
    for i in range(len(y)):
        speed = side[i] * (df_origin - df[i])
        gap = side[i] * ((f[i] - f_origin) - (y[i] - y_origin))
        # The first test is one branch that is seldom taken, which keeps this loop quick.
        if max(gap - gap_noise - step * speed, speed_noise - speed) > 0 or tried[i] == departures:
            continue
        if speed > speed_noise + space.slope_noise(i, fastest):
            time = gap / speed if gap > gap_noise else 0.0
            if time < step or (time == step and i < point):
                step, point, position = time, i, -1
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
    y, unit, beta, f, df, side, _, _ = state
    k, origin, used = basis.size[0], basis.members[0], log.used[1]
    largest = 0.0
    for m in range(k):
        largest = max(largest, max(abs(beta[basis.members[m]]), abs(step * basis.d[m])))
    near = rounding_error(largest, space.magnitude, space.least_rounding, ZERO_SHARE)
    if (
        tie > 0 and len(space.w) == 0
    ):  # f is summed from β, and its rounding can outgrow TIE_TOLERANCE.
        tie = max(tie, space.slope_noise(origin, 8 * largest * math.sqrt(len(y))))
    for m in range(k):
        i = basis.members[m]
        moved = beta[i] - step * basis.d[m]
        if y[i]:
            if none_free:
                moved = unit[i] * reached if 2 * beta[i] / unit[i] > C else 0.0
            elif y[i] * moved <= near:
                moved = 0.0
            elif y[i] * (unit[i] * reached - moved) <= near:
                moved = unit[i] * reached
            log.row[used] = i
            log.share[used, 0] = beta[i] / (unit[i] * C)
            log.share[used, 1] = moved / (unit[i] * reached)
            used += 1
        beta[i] = moved
    members_end, df_origin, ties = used, df[origin], 0
    for i in range(len(y)):
        f[i] += step * df[i]
        beta[i] = unit[i] * reached if (side[i] != 0) & (beta[i] != 0) else beta[i]
        ties += (abs(df[i] - df_origin) * reached <= tie) & (side[i] != 0)
    for i in range(len(y) if ties else 0):
        if side[i] and max(abs(residual(y, f, i, origin)), abs(df[i] - df_origin) * reached) <= tie:
            log.row[used] = i
            log.share[used, 0] = log.share[used, 1] = 1.0 if beta[i] else 0.0
            used += 1
    for written in range(log.used[1], used):
        log.segment[written] = log.used[0]
    log.tied[log.used[0]] = used > members_end
    log.used[1] = used


@inner
def _leave(space: Space, basis: Basis, state: PathState, C: float, position: int) -> float:
    """Fix a member at the bound that it has met. Return what that adds to the pull's mass."""
    i = basis.members[position]
    bound = -state.y[i] * basis.d[position] > 0
    state.beta[i] = state.unit[i] * C if bound else 0.0
    state.side[i] = -state.y[i] if bound else state.y[i]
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
    for i in range(len(state.y)):
        distance = state.side[i] * ((state.f[i] - state.f[last]) - (state.y[i] - state.y[last]))
        if state.side[i] * mass < 0 and distance < nearest:
            best, nearest = i, distance
    return best


@inner
def _bend_of_bias(state: PathState, C: float) -> float:
    """Return the next C at which an end of b's interval passes from one class to the other."""
    positive = limiting_values(state.y, state.unit, state.beta, state.f, C, 1.0)
    negative = limiting_values(state.y, state.unit, state.beta, state.f, C, -1.0)
    bend = math.inf
    for end in range(2):
        crossing = 2 * C / (positive[end] - negative[end])  # f is proportional to C here.
        if crossing > C * (1 + 100 * ZERO_SHARE):
            bend = min(bend, crossing)
    return bend


@inner
def _offset(basis: Basis, state: PathState, C: float, none_free: bool) -> float:
    if none_free:
        low, high = offset_interval(state.y, state.unit, state.beta, state.f, C)
        return (low + high) / 2
    return state.y[basis.members[0]] - state.f[basis.members[0]]
