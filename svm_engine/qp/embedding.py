"""The map from points to feature space, arranged so that float64 loses as little as it can.

Moving or turning feature space changes no distance, so it leaves the multipliers alone. The
engine moves it so that the data sit around 0, and remembers where the true origin went.
"""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Matrix, Vector, squared_extent
from ..kernel_blocks import kernel_sum, sum_among
from ..kernel_rows import Formula
from ..kernels import Kernel, Linear, Monomials, monomial_factors, monomials
from ..problem import PastLimit
from .spaces import Features, Gram

MAX_EXPLICIT_MONOMIALS = 300  # With more, kernel rows are cheaper than coordinates.
MAX_EMBEDDED_ROWS = 1_000_000
MAX_KERNEL_ROWS = 20_000
MAX_COORDINATES = 30_000_000


@dataclass(frozen=True)
class Explicit:
    """Coordinates for φ(x) − φ(centre)."""

    centre: Vector
    origin: Vector  # Where φ = 0 lies in these coordinates.
    degree: int = 1
    axes: Matrix | None = None  # A rotation of x − centre, before its monomials are taken.
    mixing: Matrix | None = None  # From those monomials to the coordinates.

    def __call__(self, points: Matrix) -> Matrix:
        """Return a row for each feature and a column for each point."""
        if self.mixing is None:
            return np.subtract(points.T, self.centre[:, None], order="C")
        local = points if self.axes is None else (points - self.centre) @ self.axes
        return self.mixing @ monomials(local, self.degree)[1:]

    def space(self, points: Matrix, anchored: bool) -> Features:
        Z = self(points)
        return Features.of(np.column_stack([Z, self.origin]) if anchored else Z)

    def zero_w(self) -> Vector:
        return np.zeros(len(self.origin))


@dataclass(frozen=True)
class Implicit:
    """No coordinates: only the values of K − level."""

    kernel: Kernel
    level: float

    @cached_property
    def formula(self) -> Formula:
        return self.kernel.formula()._replace(level=self.level)

    def space(self, points: Matrix, anchored: bool) -> Gram:
        return Gram.of(self.kernel, points, anchored, self.level)

    def zero_w(self) -> Vector:
        return np.empty(0)

    def expand(self, points: Matrix, beta: Vector, at: Matrix) -> Vector:
        """Return Σ βⱼ (K(pointsⱼ, x) − level) for each row x of `at`."""
        used = beta.nonzero()[0]
        return kernel_sum(self.formula, points[used], beta[used], np.array(at.T, order="C"))

    def expand_among(self, points: Matrix, beta: Vector) -> Vector:
        """Return the same sum at the points themselves."""
        return sum_among(self.formula, points, beta)


Embedding = Explicit | Implicit


def embed(kernel: Kernel, points: Matrix, n: int) -> Embedding:
    """Embed the distinct points of a problem with n rows, or raise `PastLimit`."""
    d = points.shape[1]
    largest = float(np.abs(points).max(initial=0.0))
    if kernel.overflows(d, largest):
        raise PastLimit(f"{kernel} would overflow on coordinates as large as {largest:g}")
    if isinstance(kernel, Linear):
        _check_size(kernel, n, d, MAX_EMBEDDED_ROWS, d)
        centre = points[len(points) // 2] if len(points) else np.zeros(d)
        return Explicit(centre, -centre)
    if features := kernel.as_monomials(d, MAX_EXPLICIT_MONOMIALS):
        _check_size(kernel, n, d, MAX_EMBEDDED_ROWS, len(features.weights))
        return _embed_monomials(features, points)
    _check_size(kernel, n, d, MAX_KERNEL_ROWS, d)
    near_one = len(points) > 0 and kernel.distance_from_one(points) < 1
    return Implicit(kernel, level=1.0 if near_one else 0.0)


def _check_size(kernel: Kernel, n: int, d: int, most_rows: int, coordinates: int) -> None:
    limit = min(most_rows, MAX_COORDINATES // coordinates)
    if n > limit:
        raise PastLimit(
            f"{n:,} points of {d} features are past the limit of {limit:,} for {kernel}"
        )


def _embed_monomials(features: Monomials, points: Matrix) -> Explicit:
    (n, d), (degree, weights) = points.shape, features
    centre = points[n // 2] if n else np.zeros(d)
    # On data that lie further from 0 than they are wide, the plain monomials are nearly parallel.
    if n and centre @ centre > squared_extent(points):
        axes, distance = np.linalg.qr(centre[:, None], mode="complete")
        mixing = _taylor_mixing(weights, d, degree, distance[0, 0])
    else:
        centre, axes, mixing = np.zeros(d), None, np.diag(weights)[weights > 0]
    return Explicit(centre, -mixing[:, 0], degree, axes, mixing[:, 1:])


def _taylor_mixing(weights: Vector, d: int, degree: int, distance: float) -> Matrix:
    """Return R such that R·monomials(u) serves as φ(x), for x = u + (distance, 0, …, 0).

    By the binomial theorem φ(x) = T·monomials(u), with a block of T for each monomial in the other
    coordinates. If T = QR, then R gives the same inner products, and its rows keep the large,
    nearly constant part of φ apart from the small parts that vary.
    """
    factors, _ = monomial_factors(d, degree)
    exponents = (factors[:, :, None] == np.arange(1, d + 1)).sum(axis=1)
    blocks = defaultdict(list)
    for index, powers in enumerate(exponents):
        blocks[tuple(powers[1:])].append(index)
    rows = []
    for block in blocks.values():
        orders = range(len(block))
        T = np.array(
            [[math.comb(p, q) * distance ** max(p - q, 0) for q in orders] for p in orders]
        )
        T = (weights[block, None] * T)[weights[block] > 0]
        rows.append(np.zeros((len(T), len(weights))))
        rows[-1][:, block] = np.linalg.qr(T[np.argsort(-np.abs(T[:, 0]))], mode="r")
    return np.vstack(rows)
