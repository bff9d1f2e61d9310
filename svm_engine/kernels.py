"""The three kernels. Calling one on two tables of points gives their Gram matrix."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Indices, Matrix, Vector, as_points

MAX_DEGREE = 20  # Beyond this, float64 keeps no digit of the low-order terms on ordinary data.


@dataclass(frozen=True)
class Linear:
    """K(x, z) = x·z."""

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Matrix:
        left, right = _two_tables(A, B)
        return left @ right.T

    def features(self, X: ArrayLike) -> Matrix:
        """Return φ(x) = x for each row."""
        return as_points(X, "X")

    def feature_count(self, d: int) -> int:
        return d


@dataclass(frozen=True)
class Polynomial:
    """K(x, z) = (gamma x·z + coef0) ** degree."""

    degree: int = 2
    gamma: float = 1.0
    coef0: float = 1.0

    def __post_init__(self) -> None:
        if self.degree not in range(1, MAX_DEGREE + 1):
            raise ValueError(
                f"degree must be a whole number from 1 to {MAX_DEGREE}, not {self.degree!r}"
            )
        if not (isinstance(self.coef0, Real) and 0 <= self.coef0 < math.inf):
            raise ValueError(
                f"coef0 must be finite and at least 0, or K is no inner product; got {self.coef0!r}"
            )
        object.__setattr__(self, "degree", int(self.degree))
        object.__setattr__(self, "gamma", _checked_gamma(self.gamma))
        object.__setattr__(self, "coef0", float(self.coef0))

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Matrix:
        return (self.gamma * Linear()(A, B) + self.coef0) ** self.degree

    def features(self, X: ArrayLike) -> Matrix:
        """Return φ(x) for each row: weighted monomials by rising degree, with φ(x)·φ(z) = K."""
        points = as_points(X, "X")
        weights = self.monomial_weights(points.shape[1])
        features = monomials(points, self.degree).T * weights
        return features[:, -self.feature_count(points.shape[1]) :]

    def feature_count(self, d: int) -> int:
        """Count the monomials up to the degree; with coef0 = 0, those of exactly that degree."""
        return math.comb(d + self.degree - (self.coef0 == 0), self.degree)

    def monomial_weights(self, d: int) -> Vector:
        """Return the factor of each of `monomials` in φ, from the multinomial theorem."""
        factors, orderings = monomial_factors(d, self.degree)
        order = np.count_nonzero(factors, axis=1)
        return np.sqrt(orderings * self.gamma**order * self.coef0 ** (self.degree - order))


@dataclass(frozen=True)
class RBF:
    """K(x, z) = exp(−gamma ‖x − z‖²)."""

    gamma: float = 1.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "gamma", _checked_gamma(self.gamma))

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Matrix:
        from scipy.spatial.distance import cdist  # Slow to import, and `solve` does not need it.

        return np.exp(-self.gamma * cdist(*_two_tables(A, B), "sqeuclidean"))


Kernel = Linear | Polynomial | RBF


@lru_cache(maxsize=32)
def monomial_factors(d: int, degree: int) -> tuple[Indices, Vector]:
    """List each monomial as `degree` picks from (1, x₁, …, x_d), and count their orderings."""
    picks = list(combinations_with_replacement(range(d + 1), degree))
    repeats = [math.prod(math.factorial(pick.count(k)) for k in set(pick)) for pick in picks]
    return np.array(picks), math.factorial(degree) / np.array(repeats, dtype=float)


def monomials(points: Matrix, degree: int) -> Matrix:
    """Return every monomial up to `degree`, constant first, with a column for each point."""
    factors, _ = monomial_factors(points.shape[1], degree)
    padded = np.ones((points.shape[1] + 1, len(points)))
    padded[1:] = points.T
    products = padded[factors[:, 0]]
    for factor in factors.T[1:]:
        products *= padded[factor]
    return products


def _two_tables(A: ArrayLike, B: ArrayLike) -> tuple[Matrix, Matrix]:
    left = as_points(A, "A")
    return left, as_points(B, "B", left.shape[1])


def _checked_gamma(gamma: float) -> float:
    if not (isinstance(gamma, Real) and 0 < gamma < math.inf):
        raise ValueError(f"gamma must be a finite number above 0, not {gamma!r}")
    return float(gamma)
