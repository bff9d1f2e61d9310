"""A feature space with explicit coordinates.

Here w is a variable of its own, moved step by step. Summing it from β would cancel most of its
digits when C is large. The frame of the basis is explicit too (Gram–Schmidt), which resolves
heights down to 1e-16 of the data's size, where inner products alone stop at 1e-8.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ..arrays import EPSILON, Matrix, Vector
from ..compiled import compiled_as, inlined, inner
from ..kernel_rows import START
from ..primitives import add_scaled, combine, count, dot, each, rotate
from .basis import PIVOT_ROUNDING, Basis
from .triangular import solve_for_members

# A remainder this small beside the terms that cancelled to give it is rounding error.
CANCELLATION = 64 * EPSILON


class Features(NamedTuple):
    Z: Matrix  # A row for each feature, a column for each point.
    w: Vector
    frame: Matrix  # Row a is axis a of the basis. Row 0 is unused, as axis 0 stands for b.
    units: Vector  # A typical size of each feature. The frame's rounding errors scale with it.
    terms: Vector  # Work space: the size of what was summed into each coordinate.
    floor: Vector  # One number: the size of f that the multipliers could produce, at most 1.
    magnitude: float  # A typical kernel value.
    least_rounding: float = PIVOT_ROUNDING  # A smaller relative change of β is rounding.

    @classmethod
    def of(cls, Z: Matrix) -> "Features":
        r, n = Z.shape
        frame = np.empty((min(r, n) + 2, r))
        sample = np.sort(np.abs(Z[:, :: 1 + n // 256]))
        units = sample[:, (3 * sample.shape[1] - 1) // 4]  # A quartile, so that no outlier sets it.
        units = np.where(units, units, sample[:, -1])
        magnitude = float(np.vdot(Z, Z)) / n or 1.0
        return cls(Z, np.zeros(r), frame, units, np.empty(r), np.zeros(1), magnitude)

    def refresh(self, beta: Vector, f: Vector) -> None:
        combine(f, self.w, self.Z)
        if self.floor[0] < 1.0:
            self.floor[0] = min(1.0, math.sqrt(dot(beta, beta)) * self.magnitude)

    def noise(self, point: int) -> float:
        return 4 * EPSILON * (self.floor[0] + _absolute_dot(self.w, self.Z, point))

    def project(self, basis: Basis, point: int) -> float:
        normal, origin = self.frame[basis.size[0]], basis.members[0]
        for feature in each(len(normal)):
            at_point, at_origin = self.Z[feature, point], self.Z[feature, origin]
            normal[feature] = at_point - at_origin
            self.terms[feature] = abs(at_point) + abs(at_origin)
        basis.z[0] = 1.0
        return _orthogonalise(self.frame, basis.size[0], self.units, self.terms, basis.z)

    def shift(self, axis: int, distance: float) -> None:
        add_scaled(self.w, distance, self.frame[axis])

    def turn(self, axis: int, cosine: float, sine: float) -> None:
        rotate(self.frame, axis, START, len(self.w), cosine, sine)

    def add_pull(self, pull: Vector, point: int, amount: float) -> None:
        for feature in each(len(pull)):
            pull[feature] += amount * self.Z[feature, point]

    def follow_pull(self, basis: Basis, pull: Vector, mass: float, df: Vector) -> float:
        k = basis.size[0]
        normal = self.frame[k]
        for feature in each(len(normal)):
            counterweight = mass * self.Z[feature, basis.members[0]]
            normal[feature] = pull[feature] - counterweight
            self.terms[feature] = abs(pull[feature]) + abs(counterweight)
        basis.z[0] = mass
        speed = _orthogonalise(self.frame, k, self.units, self.terms, basis.z)
        solve_for_members(basis.R, k, basis.z, basis.d)
        for feature in each(len(normal)):
            self.terms[feature] = speed * normal[feature]
        combine(df, self.terms, self.Z)
        return speed

    def slope_noise(self, point: int, scale: float) -> float:
        return CANCELLATION * _absolute_dot(self.terms, self.Z, point)


@inner
def _absolute_dot_loop(vector: Vector, Z: Matrix, point: int) -> float:
    result = 0.0
    for feature in range(len(vector)):
        result += abs(vector[feature] * Z[feature, point])
    return result


@compiled_as(_absolute_dot_loop)
def _absolute_dot(vector: Vector, Z: Matrix, points: Any) -> Any:
    return abs(vector).dot(abs(Z[:, points]))


@inlined
def _subtract_one_by_one(frame: Matrix, k: int, terms: Vector, z: Vector) -> None:
    normal = frame[k]
    for axis in range(1, k):
        coordinate = dot(frame[axis], normal)
        z[axis] += coordinate
        for feature in range(len(normal)):
            part = coordinate * frame[axis, feature]
            normal[feature] -= part
            terms[feature] += abs(part)


@compiled_as(_subtract_one_by_one)
def _subtract_axes(frame: Matrix, k: int, terms: Vector, z: Vector) -> None:
    """Move the part of frame[k] that lies along the earlier axes into the coordinates z."""
    axes, normal = frame[1:k], frame[k]
    coordinates = axes.dot(normal)
    z[1:k] += coordinates
    normal -= coordinates.dot(axes)
    terms += abs(coordinates).dot(abs(axes))


@inlined
def _orthogonalise(frame: Matrix, k: int, units: Vector, terms: Vector, z: Vector) -> float:
    """Split frame[k] into coordinates z and a new unit axis. Return its length along that axis."""
    normal, coordinates = frame[k], z[1:k]
    for axis in each(len(coordinates)):
        coordinates[axis] = 0.0
    squared = dot(normal, normal)
    for _ in range(4):
        _subtract_axes(frame, k, terms, z)
        before, squared = squared, dot(normal, normal)
        if squared >= 0.25 * before:  # Little cancelled, so what is left is truly orthogonal.
            break
    if k > len(normal) or squared == 0.0:
        return 0.0
    clear = 0  # Coordinates that are more than rounding error.
    for feature in each(len(normal)):
        clear += count(abs(normal[feature]) > CANCELLATION * (terms[feature] + units[feature]))
    if clear == 0:
        return 0.0
    length = math.sqrt(squared)
    for feature in each(len(normal)):
        normal[feature] /= length
    return length
