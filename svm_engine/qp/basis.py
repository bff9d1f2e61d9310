"""The points that are held on the margin, with a triangular factor that follows each change.

The members are affinely independent in feature space. Column m of R describes member m: a 1,
then its coordinates in an orthonormal frame whose origin is member 0. R is upper triangular,
because each member adds one axis. Two triangular solves then answer two questions:

    Rᵀ z = r    Which shift of b (z₀) and of w (z₁, z₂, …) changes f by r at the members?
    R d = z     Which change d of the members' β sums to z₀ and moves w by (z₁, z₂, …)?
"""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..arrays import Indices, Mask, Matrix, Vector
from ..compiled import inner
from ..primitives import add_scaled, dot

if TYPE_CHECKING:
    from .spaces import Space

PIVOT_ROUNDING = 2e-13  # The relative error that many pivots among dependent points leave in β.


class Basis(NamedTuple):
    size: Indices  # One number, in an array so that compiled code can change it.
    members: Indices
    inside: Mask  # For every point: is it a member?
    R: Matrix
    z: Vector  # Work space: coordinates in the frame.
    d: Vector  # Work space: a change of β for each member.


def empty_basis(n: int, capacity: int) -> Basis:
    capacity |= 1  # With an odd row length, a column of R does not pile into one cache set.
    return Basis(
        np.zeros(1, np.int64),
        np.empty(capacity, np.int64),
        np.zeros(n, np.bool_),
        np.empty((capacity, capacity)),
        np.empty(capacity),
        np.empty(capacity),
    )


def enlarged(basis: Basis, capacity: int) -> Basis:
    """Return the same basis with room for more members."""
    k = basis.size[0]
    larger = empty_basis(0, capacity)._replace(size=basis.size, inside=basis.inside)
    larger.members[:k] = basis.members[:k]
    larger.R[:k, :k] = basis.R[:k, :k]
    return larger


@inner
def solve_for_frame(R: Matrix, k: int, z: Vector) -> None:
    """Overwrite z, which holds r, with the solution of Rᵀ z = r."""
    for axis in range(k):
        z[axis] /= R[axis, axis]
        add_scaled(z[axis + 1 : k], -z[axis], R[axis, axis + 1 : k])


@inner
def solve_for_members(R: Matrix, k: int, z: Vector, d: Vector) -> None:
    """Write the solution of R d = z into d."""
    for back in range(k):
        m = k - 1 - back
        d[m] = (z[m] - dot(R[m, m + 1 : k], d[m + 1 : k])) / R[m, m]


def start(basis: Basis, point: int) -> None:
    """Give an empty basis its first member."""
    basis.size[0], basis.members[0], basis.inside[point], basis.R[0, 0] = 1, point, True, 1.0


@inner
def append(basis: Basis, point: int, height: float) -> None:
    """Add the point that was last projected, `height` above the members' affine hull."""
    k = basis.size[0]
    for axis in range(k):
        basis.R[axis, k] = basis.z[axis]
    basis.R[k, k] = height if k else 1.0
    basis.members[k] = point
    basis.inside[point] = True
    basis.size[0] = k + 1


@inner
def remove(space: "Space", basis: Basis, position: int) -> None:
    """Drop a member, then turn the frame by Givens rotations until R is triangular again."""
    R, k = basis.R, basis.size[0] - 1
    basis.inside[basis.members[position]] = False
    basis.size[0] = k
    for m in range(position, k):
        basis.members[m] = basis.members[m + 1]
    for axis in range(k + 1):
        row = R[axis, max(position, axis - 1) : k + 1]
        for m in range(len(row) - 1):
            row[m] = row[m + 1]
    for axis in range(position, k):
        upper, lower = R[axis, axis:k], R[axis + 1, axis:k]
        if axis == 0:  # The origin moves to the next member.
            add_scaled(lower, -lower[0], upper)
        else:
            length = math.sqrt(upper[0] * upper[0] + lower[0] * lower[0])
            cosine, sine = upper[0] / length, lower[0] / length
            rotate(upper, lower, cosine, sine)
            space.turn(axis, cosine, sine)


@inner
def rotate(first: Vector, second: Vector, cosine: float, sine: float) -> None:
    for i in range(len(first)):
        a, b = first[i], second[i]
        first[i] = cosine * a + sine * b
        second[i] = cosine * b - sine * a
