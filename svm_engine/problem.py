"""What is to be solved: points, labels and the formulation."""

import math
from dataclasses import dataclass
from functools import cached_property
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Matrix, Vector, as_numbers, as_points
from .constraints import Constraints
from .kernels import KERNELS, Kernel, Linear

MIN_C, MAX_C = 1e-100, 1e100  # The objectives square c, and must stay within float64.
MAX_WEIGHT, MAX_TARGET = 1e12, 1e30  # So they do with these.


class PastLimit(ValueError):
    """The problem is valid, but too large for the engine or for float64."""


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Problem:
    """Minimise ½‖w‖² + (c/n) Σ weightᵢ max(0, 1 − yᵢ f(xᵢ)), where f(x) = w·φ(x) + b.

    `c=math.inf` is the hard margin, and `bias=False` fixes b = 0. Labels are −1/+1 or 0/1.
    Without `weights`, each is 1. Arrays are kept as read-only copies, with y as −1.0 and +1.0.
    """

    X: Matrix
    y: Vector
    c: float
    kernel: Kernel
    bias: bool
    weights: Vector | None

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        c: float = 1.0,
        kernel: Kernel = Linear(),  # noqa: B008 (immutable)
        bias: bool = True,
        weights: ArrayLike | None = None,
    ) -> None:
        points = as_points(X, "X")
        labels = self._checked_y(_one_per_row(y, "y", len(points)))
        if not (isinstance(c, Real) and (MIN_C <= c <= MAX_C or c == math.inf)):
            raise ValueError(
                f"c must be a positive number from {MIN_C:g} to {MAX_C:g}, "
                f"or math.inf for a hard margin, not {c!r}"
            )
        if not isinstance(kernel, Kernel):
            known = ", ".join(f"{kind.__name__}()" for kind in KERNELS.values())
            raise ValueError(f"kernel must be one of {known}, not {kernel!r}")
        if bias not in (True, False):
            raise ValueError(f"bias must be True or False, not {bias!r}")
        points.flags.writeable = labels.flags.writeable = False
        vars(self).update(X=points, y=labels, c=float(c), kernel=kernel, bias=bool(bias))
        vars(self)["weights"] = None if weights is None else _checked_weights(weights, len(points))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.outline()}>"

    def outline(self, with_c: bool = True) -> str:
        """Say what is solved in a few words, as in "40 points in 2-D, Linear(), c=10"."""
        parts = [f"{how_many(self.n, 'point')} in {self.X.shape[1]}-D", repr(self.kernel)]
        if with_c:
            parts.append("hard margin" if self.hard else f"c={self.c:g}")
        parts += ["no bias"] * (not self.bias) + ["weighted"] * (self.weights is not None)
        return ", ".join(parts)

    @staticmethod
    def _checked_y(y: Vector) -> Vector:
        positive = y == 1
        negatives = len(y) - np.count_nonzero(positive)
        if negatives not in (np.count_nonzero(y == -1), len(y) - np.count_nonzero(y)):
            found = ", ".join(f"{label:g}" for label in np.unique(y)[:6])
            raise ValueError(f"y must hold two labels, −1/+1 or 0/1, but it holds {found}")
        return np.where(positive, 1.0, -1.0)

    @property
    def n(self) -> int:
        return len(self.y)

    @property
    def C(self) -> float:
        """The bound on a multiplier of weight 1, c/n."""
        return self.c / max(self.n, 1)

    @property
    def hard(self) -> bool:
        return self.c == math.inf

    @cached_property
    def constraints(self) -> Constraints:
        return Constraints.of_classes(self.X, self.y, self._point_weights())

    @cached_property
    def bounds(self) -> Vector:
        """The upper bound of each multiplier. A weight of 0 gives 0, even with a hard margin."""
        weights = self.constraints.weights
        return np.where(weights > 0, math.inf, 0.0) if self.hard else self.C * weights

    def _point_weights(self) -> Vector:
        return np.ones(self.n) if self.weights is None else self.weights


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Regression(Problem):
    """Minimise ½‖w‖² + (c/n) Σ weightᵢ max(0, |yᵢ − f(xᵢ)| − epsilon), for real targets y.

    It has 2n multipliers: those of the points above the tube, and then of those below it.
    """

    epsilon: float

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        c: float = 1.0,
        kernel: Kernel = Linear(),  # noqa: B008 (immutable)
        bias: bool = True,
        weights: ArrayLike | None = None,
        epsilon: float = 0.1,
    ) -> None:
        super().__init__(X, y, c, kernel, bias, weights)
        if self.hard:
            raise ValueError("c must be finite in a regression")
        if not (isinstance(epsilon, Real) and 0 <= epsilon <= MAX_TARGET):
            raise ValueError(f"epsilon must be a number from 0 to {MAX_TARGET:g}, not {epsilon!r}")
        vars(self)["epsilon"] = float(epsilon)

    def outline(self, with_c: bool = True) -> str:
        return f"{super().outline(with_c)}, epsilon={self.epsilon:g}"

    @staticmethod
    def _checked_y(y: Vector) -> Vector:
        if np.abs(y).max(initial=0.0) > MAX_TARGET:
            raise PastLimit(f"y must stay within ±{MAX_TARGET:g}")
        return y

    @cached_property
    def constraints(self) -> Constraints:
        return Constraints.of_tube(self.X, self.y, self._point_weights(), self.epsilon, self.bias)


def how_many(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _one_per_row(values: ArrayLike, name: str, n: int) -> Vector:
    numbers = as_numbers(values, name)
    if numbers.shape != (n,):
        raise ValueError(f"{name} must have shape ({n},), one per row of X, not {numbers.shape}")
    return numbers


def _checked_weights(values: ArrayLike, n: int) -> Vector:
    weights = _one_per_row(values, "weights", n)
    if len(bad := np.flatnonzero((weights < 0) | (weights > MAX_WEIGHT))):
        raise ValueError(
            f"weights must be from 0 to {MAX_WEIGHT:g}, but row {bad[0]} has {weights[bad[0]]:g}"
        )
    weights.flags.writeable = False
    return weights
