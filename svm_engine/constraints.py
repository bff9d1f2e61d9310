"""What a classifier and a regression have in common: constraints that slack can buy off.

Each constraint has a multiplier α, and asks of f at one point that

    sign · (f(x) − level) ≥ required − ξ,    where the slack ξ ≥ 0 costs C · weight · ξ.

The left-hand side is the constraint's *margin*. A classifier has one constraint for each point,
y·f ≥ 1 − ξ. A regression has two, one for each edge of its tube. Nothing after this file needs to
know which of the two it is solving.
"""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Matrix, Vector

# A regression is certified for targets within this of the given ones, relative to their spread.
# A large C magnifies the rounding of f on the tube's edges, and unlike a classifier's margins
# they cannot be stretched clear of it.
TARGET_ROUNDING = 1e-9
LEAST_SCALE = 1e-30  # Targets that vary less than this are solved at this scale.


@dataclass(frozen=True, eq=False)
class Constraints:
    points: Matrix
    signs: Vector
    weights: Vector
    targets: Vector  # The f − centre with which each constraint is just met.
    required: float
    levels: Vector | float = 0.0  # Measured from `centre`.
    # The solvers look for (f − centre) / scale, which is of order 1 in any problem.
    centre: float = 0.0
    scale: float = 1.0  # A power of two, so that scaling changes no digit.
    rounding: float = 0.0  # A margin may fall short by this much without counting as slack.

    @classmethod
    def of_classes(cls, X: Matrix, y: Vector, weights: Vector) -> "Constraints":
        return cls(X, y, weights, targets=y, required=1.0)

    @classmethod
    def of_tube(
        cls, X: Matrix, y: Vector, weights: Vector, epsilon: float, bias: bool
    ) -> "Constraints":
        """First f ≥ y − ε for every point, and then f ≤ y + ε."""
        counted = np.sort(y[weights > 0])
        centre = float(counted[len(counted) // 2]) if bias and len(counted) else 0.0
        scale = _usual_size(np.abs(counted - centre), epsilon)
        signs, levels = np.repeat([1.0, -1.0], len(y)), np.tile(y - centre, 2)
        return cls(
            np.vstack([X, X]),
            signs,
            np.tile(weights, 2),
            targets=levels - signs * epsilon,
            required=-epsilon,
            levels=levels,
            centre=centre,
            scale=scale,
            rounding=TARGET_ROUNDING * scale,
        )

    def __len__(self) -> int:
        return len(self.signs)

    @property
    def all_count(self) -> bool:
        """Whether no weight is 0."""
        return np.count_nonzero(self.weights) == len(self.weights)

    def margins(self, f: Vector) -> Vector:
        """Return the margins, given f − centre at each constraint's point."""
        return self.signs * (f - self.levels)

    def linear_term(self, alpha: Vector) -> float:
        """Return the dual's linear part. For a classifier it is Σ α."""
        return float(alpha.dot(self.signs * self.targets))


def _usual_size(distances: Vector, epsilon: float) -> float:
    """Return a power of two near the upper quartile, which no single outlier can set."""
    apart = np.sort(distances[distances > 0])
    size = max(apart[(3 * len(apart) - 1) // 4] if len(apart) else 0.0, epsilon) or 1.0
    return math.ldexp(1.0, math.frexp(max(size, LEAST_SCALE))[1])
