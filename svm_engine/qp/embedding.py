"""The map from points to feature space, arranged so that float64 loses as little as it can.

Moving or turning feature space changes no distance, so it leaves the multipliers alone. The
engine moves it so that the data sit around 0, and remembers where the true origin went.
"""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from ..arrays import Matrix, Vector
from ..kernel_rows import Formula, kernel_sum
from ..kernels import RBF, Kernel, Linear, Polynomial, monomial_factors, monomials
from ..problem import PastLimit
from .gram import squared_extent
from .spaces import Features, Gram

MAX_EXPLICIT_MONOMIALS = 300  # With more, kernel rows are cheaper than coordinates.
MAX_ROWS = 1_000_000
MAX_KERNEL_ROWS = 20_000
MAX_COORDINATES = 30_000_000
MAX_KERNEL_VALUE = 1e90  # Times the square of the largest c, this does not overflow.
FAR = 4.0  # Data this many of their own widths from 0 make the monomials nearly parallel.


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
    """No coordinates: only kernel values."""

    formula: Formula

    def space(self, points: Matrix, anchored: bool) -> Gram:
        return Gram.of(self.formula, points, anchored)

    def zero_w(self) -> Vector:
        return np.empty(0)

    def expand(self, points: Matrix, beta: Vector, at: Matrix) -> Vector:
        """Return Σ βⱼ (K(pointsⱼ, x) − level) for each row x of `at`."""
        used = beta.nonzero()[0]
        return kernel_sum(self.formula, points[used], beta[used], np.array(at.T, order="C"))


Embedding = Explicit | Implicit


def embed(kernel: Kernel, points: Matrix) -> Embedding:
    n, d = points.shape
    if isinstance(kernel, Linear):
        centre = points[n // 2] if n else np.zeros(d)
        return Explicit(centre, -centre)
    if isinstance(kernel, RBF):
        wide = n > 0 and kernel.gamma * squared_extent(points) < 1
        return Implicit(Formula(0, kernel.gamma, 0.0, float(wide)))
    if _coordinate_count(kernel, d) is None:
        return Implicit(Formula(kernel.degree, kernel.gamma, kernel.coef0, 0.0))
    return _embed_polynomial(kernel, points)


def check_limits(kernel: Kernel, points: Matrix) -> None:
    """Refuse points that are too many for this kernel, or so large that it would overflow."""
    n, d = points.shape
    count = _coordinate_count(kernel, d)
    limit = min(MAX_ROWS if count else MAX_KERNEL_ROWS, MAX_COORDINATES // (count or d))
    if n > limit:
        raise PastLimit(
            f"{n:,} points of {d} features are past the limit of {limit:,} for {kernel}"
        )
    largest = float(np.abs(points).max(initial=0.0))
    base, degree = largest * largest, 1
    if isinstance(kernel, Polynomial):
        base = max(base, kernel.gamma, kernel.gamma * d * base + kernel.coef0)
        degree = kernel.degree
    if base > MAX_KERNEL_VALUE ** (1 / degree):
        raise PastLimit(f"{kernel} would overflow on coordinates as large as {largest:g}")


def _coordinate_count(kernel: Kernel, d: int) -> int | None:
    """Return how many explicit features the engine uses, or None if it uses kernel rows."""
    if isinstance(kernel, Polynomial):
        count = math.comb(d + kernel.degree, d)
        return count if count <= MAX_EXPLICIT_MONOMIALS else None
    return d if isinstance(kernel, Linear) else None


def _embed_polynomial(kernel: Polynomial, points: Matrix) -> Explicit:
    n, d = points.shape
    weights = kernel.monomial_weights(d)
    centre = points[n // 2] if n else np.zeros(d)
    if n and centre @ centre > FAR**2 * squared_extent(points):
        axes, distance = np.linalg.qr(centre[:, None], mode="complete")
        mixing = _taylor_mixing(weights, d, kernel.degree, distance[0, 0])
    else:
        centre, axes, mixing = np.zeros(d), None, np.diag(weights)[weights > 0]
    return Explicit(centre, -mixing[:, 0], kernel.degree, axes, mixing[:, 1:])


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
