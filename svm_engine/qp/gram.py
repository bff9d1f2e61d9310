"""A feature space known only by its inner products, with a cache of kernel rows."""

import math
from typing import Any, NamedTuple

import numpy as np

from ..arrays import EPSILON, Indices, Matrix, Vector
from ..compiled import compiled_as, inlined, inner
from ..kernel_blocks import fill_symmetric, neighbours
from ..kernel_rows import Formula, add_rows, fill_row
from ..kernels import Kernel
from ..primitives import add_scaled, dot, each, paced
from .basis import PIVOT_ROUNDING, Basis
from .triangular import solve_for_frame, solve_for_members

# In few dimensions a row is computed as fast as it is read from main memory, so the cache
# need not outgrow the processor's own. Each further dimension makes a row cost more.
CACHE_BYTES_PER_DIMENSION = 8 << 20
FIRST_CACHE_BYTES = 128 << 20
MAX_CACHE_BYTES = 256 << 20
# With fewer, it is quicker to work out only the rows that are used.
LEAST_COMPLETE_ROWS, LEAST_COMPLETE_FEATURES = 1000, 100
SUMMED_AT_ONCE = 16  # So that their copy stays in a cache.
INDEPENDENT_ROUNDING = 1e-15  # Without dependent points, β is good to its last few bits.


class Gram(NamedTuple):
    formula: Formula
    points: Matrix  # The anchor, if there is one, comes after these and has no coordinates.
    columns: Matrix  # The same, transposed.
    runs: Indices  # For each point, the start and the end of the part of its row that is not 0.
    diagonal: Vector
    magnitude: float  # The largest kernel value.
    rows: Matrix
    slot_of: Indices  # For each point, its place in `rows`, or −1.
    owner: Indices  # For each place, its point or −1; last, the place to be filled next.
    applied: Vector  # The β that f stands for.
    error: Vector  # One number: the rounding error in f.
    w: Vector  # Empty: w has no coordinates here.
    least_rounding: float  # A smaller relative change of β is rounding.
    independent: bool  # Whether distinct points are always independent in this space.
    complete: bool = False  # Whether `rows` is the whole kernel matrix.

    @classmethod
    def of(cls, kernel: Kernel, points: Matrix, anchored: bool, level: float = 0.0) -> "Gram":
        """Return the space of these points under K − level."""
        n, d = len(points) + anchored, points.shape[1]
        diagonal = np.zeros(n)
        diagonal[: len(points)] = kernel.diagonal(points)
        near_one = level and not anchored
        magnitude = kernel.distance_from_one(points) if near_one else float(diagonal.max())
        diagonal -= level
        formula = kernel.formula()._replace(level=level)
        runs = neighbours(formula, points)
        if anchored:  # Its row and column are −level, which is 0 unless the kernel is wide.
            runs = np.vstack([runs, [0, n]])
            runs[runs == len(points)] = n
        return cls(
            formula,
            points,
            np.ascontiguousarray(points.T),
            runs,
            diagonal,
            max(magnitude, EPSILON**4),
            applied=np.zeros(n),
            error=np.zeros(1),
            w=np.empty(0),
            least_rounding=INDEPENDENT_ROUNDING
            if kernel.strictly_positive_definite
            else PIVOT_ROUNDING,
            independent=kernel.strictly_positive_definite,
            **_empty_cache(n, min(CACHE_BYTES_PER_DIMENSION * d, FIRST_CACHE_BYTES) // (8 * n)),
        )

    def with_room_for(self, members: int) -> "Gram":
        """Return this space with a cache that holds the members' rows and some more."""
        n = len(self.applied)
        if len(self.rows) >= min(members, n, MAX_CACHE_BYTES // (8 * n)):
            return self
        return self._replace(**_empty_cache(n, min(2 * members, MAX_CACHE_BYTES // (8 * n))))

    def completed(self) -> "Gram":
        """Return this space with every row in place, if BLAS makes that cheap and they fit."""
        n, m = len(self.applied), len(self.points)
        worthwhile = m >= LEAST_COMPLETE_ROWS and len(self.columns) >= LEAST_COMPLETE_FEATURES
        if not worthwhile or 8 * n * n > MAX_CACHE_BYTES:
            return self
        matrix = np.empty((n, n))
        fill_symmetric(self.formula, self.points, self.columns, matrix[:m, :m])
        matrix[m:] = matrix[:, m:] = -self.formula.level
        return self.with_matrix(matrix)

    def with_matrix(self, matrix: Matrix) -> "Gram":
        places = np.arange(len(matrix))
        return self._replace(rows=matrix, slot_of=places, owner=np.append(places, 0), complete=True)

    def among(self, points: Indices) -> Matrix:
        """Return these rows and columns of the complete matrix."""
        part = np.empty((len(points), len(points)))
        for row, point in zip(part, points, strict=True):
            self.rows[point].take(points, out=row, mode="clip")
        return part

    def times(self, beta: Vector) -> Vector:
        """Return Kβ from the complete matrix."""
        (f, lost), used = np.zeros((2, len(self.rows))), beta.nonzero()[0]
        for first in range(0, len(used), SUMMED_AT_ONCE):
            rows = used[first : first + SUMMED_AT_ONCE]
            add_rows(self.rows[rows], beta[rows], f, lost)
        return f

    def refresh(self, beta: Vector, f: Vector) -> None:
        _apply_changes(self, beta, f)
        self.error[0] = EPSILON * self.magnitude * math.sqrt(dot(beta, beta))

    def noise(self, point: int) -> float:
        return self.error[0]

    def project(self, basis: Basis, point: int) -> float:
        k, origin = basis.size[0], basis.members[0]
        row = self.rows[fetch(self, point)]
        squared = self.diagonal[point] - 2 * row[origin] + self.diagonal[origin]
        _find_coordinates(self, basis, row, 1.0)
        squared -= dot(basis.z[1:k], basis.z[1:k])
        # A smaller height is lost in rounding. Raising it is a ridge on the step, not on K.
        return math.sqrt(max(squared, 8 * EPSILON * self.magnitude))

    def shift(self, axis: int, distance: float) -> None:
        """Do nothing: `refresh` finds the move in β."""

    def turn(self, axis: int, cosine: float, sine: float) -> None:
        """Do nothing: the frame is implicit."""

    def add_pull(self, pull: Vector, point: int, amount: float) -> None:
        _add_row(self, point, amount, pull)

    def follow_pull(self, basis: Basis, pull: Vector, mass: float, df: Vector) -> float:
        k = basis.size[0]
        _find_coordinates(self, basis, pull, mass)
        solve_for_members(basis.R, k, basis.z, basis.d)
        for i in each(len(df)):
            df[i] = pull[i]
        _subtract_rows(self, basis.members[:k], basis.d[:k], df)
        return 0.0

    def slope_noise(self, point: int, scale: float) -> float:
        return 4 * EPSILON * self.magnitude * scale


def _empty_cache(n: int, slots: int) -> dict[str, Any]:
    slots = max(4, min(n, slots))
    owner = np.full(slots + 1, -1)
    owner[-1] = 0
    return {"rows": np.empty((slots, n)), "slot_of": np.full(n, -1), "owner": owner}


@inner
def fetch(gram: Gram, point: int) -> int:
    """Return the place of a point's row in the cache. The next fetch leaves it there."""
    slot, hand = gram.slot_of[point], gram.owner[-1]
    if slot < 0:
        slot = hand
        _load_row(gram, point, slot)
    if slot == hand:
        gram.owner[-1] = (hand + 1) % len(gram.rows)
    return slot


@inlined
def _load_row(gram: Gram, point: int, slot: int) -> None:
    if gram.owner[slot] >= 0:
        gram.slot_of[gram.owner[slot]] = -1
    gram.owner[slot], gram.slot_of[point] = point, slot
    row, start, end = gram.rows[slot], gram.runs[point, 0], gram.runs[point, 0]
    if point < len(gram.points):
        end = min(gram.runs[point, 1], len(gram.points))
        fill_row(gram.formula, gram.points[point], gram.columns, start, row[start:end])
    for rest in (row[:start], row[end:]):  # The anchor is φ = 0, so K is 0 there too.
        for i in each(len(rest)):
            rest[i] = -gram.formula.level


@inner
def _add_row(gram: Gram, point: int, amount: float, target: Vector) -> None:
    row, start, end = gram.rows[fetch(gram, point)], gram.runs[point, 0], gram.runs[point, 1]
    add_scaled(target[start:end], amount, row[start:end])


@inlined
def _subtract_each_row(gram: Gram, points: Indices, amounts: Vector, target: Vector) -> None:
    for m in paced(len(points)):
        _add_row(gram, points[m], -amounts[m], target)


@compiled_as(_subtract_each_row)
def _subtract_rows(gram: Gram, points: Indices, amounts: Vector, target: Vector) -> None:
    """Take these amounts of the points' kernel rows from the target."""
    slots = gram.slot_of[points]
    missing = slots < 0
    if np.count_nonzero(missing):  # The others go first, since a fetch may overwrite them.
        target -= amounts[~missing].dot(gram.rows[slots[~missing]])
        _subtract_each_row(gram, points[missing], amounts[missing], target)
    else:
        target -= amounts.dot(gram.rows.take(slots, axis=0))


@inlined
def _apply_each_change(gram: Gram, beta: Vector, f: Vector) -> None:
    for j in range(len(beta)):
        if beta[j] != gram.applied[j]:
            _add_row(gram, j, beta[j] - gram.applied[j], f)
            gram.applied[j] = beta[j]


@compiled_as(_apply_each_change)
def _apply_changes(gram: Gram, beta: Vector, f: Vector) -> None:
    """Add to f what β has changed by since f was last brought up to date."""
    changed = (beta != gram.applied).nonzero()[0]
    _subtract_rows(gram, changed, gram.applied[changed] - beta[changed], f)
    gram.applied[:] = beta


@inlined
def _find_coordinates(gram: Gram, basis: Basis, products: Vector, mass: float) -> None:
    """Set basis.z for a sum of points of this total mass, from its inner products."""
    k, origin = basis.size[0], basis.members[0]
    origin_row = gram.rows[fetch(gram, origin)]
    at_origin = products[origin] - mass * origin_row[origin]
    for m in each(k):
        member = basis.members[m]
        basis.z[m] = products[member] - mass * origin_row[member] - at_origin
    solve_for_frame(basis.R, k, basis.z)
    basis.z[0] = mass
