"""The active-set method, which ends every solve and gives true zeros and true bounds.

The members of a `Basis` are held on the margin while all other multipliers stand still. The
point that breaks its optimality condition most is driven towards the margin. If a member meets
a bound on the way, it leaves. Every drive improves the dual, so no basis comes back.

After K. Scheinberg, "An Efficient Implementation of an Active Set Method for SVMs", JMLR 7, 2006.
"""

import math
from typing import Any

from ..arrays import Indices, Vector
from ..compiled import entry, inlined, inner
from ..primitives import (
    INDEX_MASK,
    each,
    first_smallest,
    larger,
    largest,
    largest_size,
    paced,
    ranked,
    smaller,
    where,
)
from .basis import Basis, append, remove
from .dual import Box
from .spaces import Space
from .triangular import solve_for_frame, solve_for_members

# In a direction of no curvature, a share this small beside the largest is a rounded zero.
NEGLIGIBLE_SHARE = 1e-13
# A point joins at the start only this high above the others' hull, relative to its distance.
CLEARLY_INDEPENDENT = 1e-5

DRIFT_ALLOWED = 8.0  # In units of one evaluation's rounding. More is worth a Newton step.

# How pivoting ends. After UNBOUNDED, β holds a direction in which the dual rises for ever.
SOLVED, DRIFTED, UNBOUNDED, BASIS_FULL, OUT_OF_STEPS = range(5)


@inner
def residual(target: Vector, f: Vector, point: Any, origin: int) -> Any:
    """Return target − (f + b), with the b that puts `origin` on the margin: the dual's gradient."""
    return (target[point] - target[origin]) - (f[point] - f[origin])


@inlined
def _worst_violator(basis: Basis, box: Box, beta: Vector, f: Vector) -> int:
    target, lower, upper = box
    inside, origin = basis.inside, basis.members[0]
    target_origin, f_origin = target[origin], f[origin]
    best = 0
    for i in each(len(f)):
        gradient = (target[i] - target_origin) - (f[i] - f_origin)
        can_move = ((gradient > 0) & (beta[i] < upper[i])) | ((gradient < 0) & (beta[i] > lower[i]))
        best = max(best, ranked(where(can_move & ~inside[i], abs(gradient), 0.0), i))
    return best & INDEX_MASK if best > INDEX_MASK else -1


@inner
def _advance(
    basis: Basis, box: Box, beta: Vector, sign: float, limit: float, ignored: float
) -> tuple[float, int]:
    """Move the members by sign·d times a step of at most `limit`. Return it, and who blocked."""
    step, blocker = limit, -1
    for m in each(basis.size[0]):
        i, speed = basis.members[m], sign * basis.d[m]
        room = where(speed > 0, box.upper[i], box.lower[i]) - beta[i]
        reach, first = first_smallest(where(abs(speed) > ignored, room / speed, math.inf), m)
        if reach < step:
            step, blocker = reach, first
    if step < math.inf:
        for m in each(basis.size[0]):
            i = basis.members[m]
            moved = beta[i] + step * sign * basis.d[m]
            beta[i] = smaller(larger(moved, box.lower[i]), box.upper[i])
    if blocker >= 0:
        i = basis.members[blocker]
        beta[i] = box.upper[i] if sign * basis.d[blocker] > 0 else box.lower[i]
    return step, blocker


@inlined
def drive(space: Space, basis: Basis, box: Box, beta: Vector, point: int, gradient: float) -> bool:
    """Move one β until its gradient is 0 or it meets a bound. False if neither comes."""
    sign = math.copysign(1.0, gradient)
    bound = box.upper[point] if sign > 0 else box.lower[point]
    remaining = abs(gradient)
    height = 1.0
    while basis.size[0]:
        k = basis.size[0]
        height = space.project(basis, point)
        solve_for_members(basis.R, k, basis.z, basis.d)
        to_margin, ignored = math.inf, 0.0
        if height > 0:
            to_margin = remaining / (height * height)
        else:
            ignored = NEGLIGIBLE_SHARE * largest_size(basis.d[:k])
        to_bound = abs(bound - beta[point])
        step, blocker = _advance(basis, box, beta, -sign, min(to_margin, to_bound), ignored)
        if step == math.inf:
            for i in each(len(beta)):
                beta[i] = 0.0
            beta[point] = sign
            for m in each(k):
                beta[basis.members[m]] = -sign * basis.d[m]
            return False
        space.shift(k, sign * step * height)
        if step == to_bound:
            beta[point] = bound
            return True
        beta[point] = min(max(beta[point] + sign * step, box.lower[point]), box.upper[point])
        if blocker < 0:
            break
        remaining = max(remaining - step * height * height, 0.0)
        remove(space, basis, blocker)
    append(basis, point, height)
    return True


@entry
def admit(space: Space, basis: Basis, seeds: Indices) -> None:
    """Make members of those seeds that are clearly independent of the members before them."""
    for s in paced(len(seeds)):
        k, height = basis.size[0], space.project(basis, seeds[s])
        distance = largest_size(basis.z[1:k])
        if height > CLEARLY_INDEPENDENT * distance and k + 2 < len(basis.members):
            append(basis, seeds[s], height)


@entry
def settle(space: Space, basis: Basis, box: Box, beta: Vector, f: Vector, max_steps: int) -> bool:
    """Put the members on the margin by Newton's method, dropping those that meet a bound.

    Return whether that was done within the steps allowed.
    """
    space.refresh(beta, f)
    remaining = 1.0
    for _ in paced(max_steps):
        k = basis.size[0]
        if k <= 1:
            return True
        for m in each(k):
            basis.z[m] = remaining * residual(box.target, f, basis.members[m], basis.members[0])
        solve_for_frame(basis.R, k, basis.z)
        solve_for_members(basis.R, k, basis.z, basis.d)
        step, blocker = _advance(basis, box, beta, 1.0, 1.0, 0.0)
        for axis in range(1, k):
            space.shift(axis, step * basis.z[axis])
        if blocker < 0:
            return True
        remaining *= 1.0 - step
        remove(space, basis, blocker)
    return False


@entry
def pivot(
    space: Space, basis: Basis, box: Box, beta: Vector, f: Vector, max_steps: int
) -> tuple[int, int]:
    """Drive the worst violator, again and again. Return the outcome and the number of drives."""
    for step in paced(max_steps):
        space.refresh(beta, f)
        point, origin = _worst_violator(basis, box, beta, f), basis.members[0]
        gradient = residual(box.target, f, point, origin)
        # The members' own residuals show how much rounding error has built up.
        drift, noise = 0.0, space.noise(point)
        for m in each(basis.size[0]):
            drift = max(drift, largest(abs(residual(box.target, f, basis.members[m], origin))))
            noise = max(noise, largest(space.noise(basis.members[m])))
        if point < 0 or abs(gradient) <= 2 * (noise + drift):
            return (SOLVED if drift <= DRIFT_ALLOWED * noise else DRIFTED), step
        if basis.size[0] + 1 >= len(basis.members):
            return BASIS_FULL, step
        if not drive(space, basis, box, beta, point, gradient):
            return UNBOUNDED, step
    return OUT_OF_STEPS, max_steps


@entry
def move_to_vertex(space: Space, basis: Basis, box: Box, beta: Vector, rows: Indices) -> None:
    """Move these free rows into the basis or onto a bound, leaving w alone."""
    for s in paced(len(rows)):
        drive(space, basis, box, beta, rows[s], math.copysign(0.0, -beta[rows[s]]))
