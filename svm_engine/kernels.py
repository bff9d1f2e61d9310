"""The kernels. One class holds all that the engine and the app know about each.

A new kernel needs a class here, its compiled formula in `kernel_rows.py`, and its formula for the
browser in the app's `decision.js`.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from numbers import Real
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Indices, Matrix, Vector, as_points, squared_extent
from .kernel_rows import GAUSSIAN, POWER, Formula

MAX_DEGREE = 20  # Beyond this, float64 keeps no digit of the low-order terms on ordinary data.
MAX_KERNEL_VALUE = 1e90  # Times the square of the largest c, this does not overflow.


class Monomials(NamedTuple):
    """A feature map: φ(x) = weights · monomials(x, degree)."""

    degree: int
    weights: Vector


class Kernel(ABC):
    """An inner product K(x, z) = φ(x)·φ(z). Each kernel is a frozen dataclass."""

    name: ClassVar[str]  # Its key in `KERNELS`, which links and files use.
    title: ClassVar[str]
    summary: ClassVar[str]  # The boundaries that it gives, in one sentence.
    parameters: ClassVar[tuple[str, ...]] = ()  # The constructor's arguments that a user sets.
    effects: ClassVar[dict[str, str]] = {}  # What a larger value of each parameter does.
    # If so, distinct points are independent in feature space: they are separable, and α is unique.
    strictly_positive_definite: ClassVar[bool] = False

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Matrix:
        """Return the Gram matrix, with a row for each point of A and a column for each of B."""
        left = as_points(A, "A")
        return self.gram(left, as_points(B, "B", left.shape[1]))

    @abstractmethod
    def gram(self, A: Matrix, B: Matrix) -> Matrix:
        """Return the Gram matrix of two tables that are already checked."""

    @abstractmethod
    def diagonal(self, X: ArrayLike) -> Vector:
        """Return K(x, x) for each row."""

    @abstractmethod
    def formula(self) -> Formula:
        """Return the kernel as compiled code reads it."""

    def sklearn_arguments(self) -> dict[str, Any]:
        """Return the arguments that give scikit-learn's `SVC` this kernel."""
        return {"kernel": self.name, **vars(self)}

    def as_monomials(self, d: int, most: int) -> Monomials | None:
        """Return φ in d dimensions, if it consists of at most this many monomials."""
        return None

    def distance_from_one(self, points: Matrix) -> float:
        """Return a bound on |K − 1| among these points. Below 1, K − 1 keeps more digits than K."""
        return math.inf

    def overflows(self, d: int, largest: float) -> bool:
        """Say whether d coordinates of this size are too large for float64."""
        return largest * largest > MAX_KERNEL_VALUE

    @property
    def length_scale(self) -> float | None:
        """The width of the finest detail that f can have, if the kernel sets one."""
        return None


@dataclass(frozen=True)
class Linear(Kernel):
    """K(x, z) = x·z."""

    name = "linear"
    title = "Linear"
    summary = "The linear kernel separates the classes with a straight line."

    def gram(self, A: Matrix, B: Matrix) -> Matrix:
        return A @ B.T

    def diagonal(self, X: ArrayLike) -> Vector:
        points = as_points(X, "X")
        return np.einsum("ij,ij->i", points, points)

    def formula(self) -> Formula:
        return Formula(POWER, gamma=1.0, degree=1, coef0=0.0)

    def features(self, X: ArrayLike) -> Matrix:
        """Return φ(x) = x for each row."""
        return as_points(X, "X")

    def feature_count(self, d: int) -> int:
        return d


@dataclass(frozen=True)
class Polynomial(Kernel):
    """K(x, z) = (gamma x·z + coef0) ** degree."""

    degree: int = 2
    gamma: float = 1.0
    coef0: float = 1.0

    name = "poly"
    title = "Polynomial"
    summary = "The polynomial kernel allows curved boundaries, such as parabolas and ellipses."
    parameters = ("degree", "gamma")
    effects: ClassVar[dict[str, str]] = {
        "degree": "A higher degree lets the boundary bend more often.",
        "gamma": "A larger γ favours the higher powers, so the boundary bends more easily.",
    }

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

    def gram(self, A: Matrix, B: Matrix) -> Matrix:
        return (self.gamma * (A @ B.T) + self.coef0) ** self.degree

    def diagonal(self, X: ArrayLike) -> Vector:
        return (self.gamma * Linear().diagonal(X) + self.coef0) ** self.degree

    def formula(self) -> Formula:
        return Formula(POWER, self.gamma, self.degree, self.coef0)

    def as_monomials(self, d: int, most: int) -> Monomials | None:
        if math.comb(d + self.degree, d) > most:
            return None
        return Monomials(self.degree, self.monomial_weights(d))

    def overflows(self, d: int, largest: float) -> bool:
        square = largest * largest
        base = max(square, self.gamma, self.gamma * d * square + self.coef0)
        return base > MAX_KERNEL_VALUE ** (1 / self.degree)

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
class RBF(Kernel):
    """K(x, z) = exp(−gamma ‖x − z‖²)."""

    gamma: float = 1.0

    name = "rbf"
    title = "RBF"
    summary = "The RBF kernel allows a boundary of any shape, with a bump on each support vector."
    parameters = ("gamma",)
    effects: ClassVar[dict[str, str]] = {
        "gamma": "A larger γ makes each bump narrower, so the boundary follows single points.",
    }
    strictly_positive_definite = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "gamma", _checked_gamma(self.gamma))

    def gram(self, A: Matrix, B: Matrix) -> Matrix:
        # Expanding the square into inner products would lose the digits of nearby points.
        squared, difference = np.zeros((2, len(A), len(B)))
        for a, b in zip(A.T, np.ascontiguousarray(B.T), strict=True):
            squared += np.square(np.subtract.outer(a, b, out=difference), out=difference)
        return np.exp(np.multiply(squared, -self.gamma, out=squared))

    def diagonal(self, X: ArrayLike) -> Vector:
        return np.ones(len(as_points(X, "X")))

    def formula(self) -> Formula:
        return Formula(GAUSSIAN, self.gamma)

    def distance_from_one(self, points: Matrix) -> float:
        return self.gamma * squared_extent(points)  # 1 − exp(−t) ≤ t

    @property
    def length_scale(self) -> float:
        return self.gamma**-0.5


KERNELS: dict[str, type[Kernel]] = {kernel.name: kernel for kernel in (Linear, Polynomial, RBF)}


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


def _checked_gamma(gamma: float) -> float:
    if not (isinstance(gamma, Real) and 0 < gamma < math.inf):
        raise ValueError(f"gamma must be a finite number above 0, not {gamma!r}")
    return float(gamma)
