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
from ..primitives import add_scaled, each, rotate
from .triangular import drop_column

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
        np.zeros(1, np.intp),
        np.empty(capacity, np.intp),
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


def start(basis: Basis, point: int) -> None:
    """Give an empty basis its first member."""
    basis.size[0], basis.members[0], basis.inside[point], basis.R[0, 0] = 1, point, True, 1.0


@inner
def append(basis: Basis, point: int, height: float) -> None:
    """Add the point that was last projected, `height` above the members' affine hull."""
    k = basis.size[0]
    for axis in each(k):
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
    places, later = basis.members[position:k], basis.members[position + 1 :]
    for m in each(len(places)):
        places[m] = later[m]
    drop_column(R, k + 1, position)
    for axis in range(position, k):
        upper, lower = R[axis, axis], R[axis + 1, axis]
        if axis == 0:  # The origin moves to the next member.
            add_scaled(R[1, :k], -lower, R[0, :k])
        else:
            length = math.sqrt(upper * upper + lower * lower)
            cosine, sine = upper / length, lower / length
            rotate(R, axis, axis, k, cosine, sine)
            space.turn(axis, cosine, sine)
