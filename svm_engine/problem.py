"""What is to be solved: points, labels and the formulation."""

import math
from dataclasses import dataclass, field
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Matrix, Vector, as_numbers, as_points
from .kernels import KERNELS, Kernel, Linear

MIN_C, MAX_C = 1e-100, 1e100  # The objectives square c, and must stay within float64.


class PastLimit(ValueError):
    """The problem is valid, but too large for the engine or for float64."""


@dataclass(frozen=True, eq=False, init=False)
class Problem:
    """Minimise ½‖w‖² + (c/n) Σ max(0, 1 − yᵢ f(xᵢ)), where f(x) = w·φ(x) + b.

    `c=math.inf` is the hard margin, and `bias=False` fixes b = 0. Labels are −1/+1 or 0/1.
    X and y are kept as read-only copies, with y as −1.0 and +1.0.
    """

    X: Matrix = field(repr=False)
    y: Vector = field(repr=False)
    c: float
    kernel: Kernel
    bias: bool

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        c: float = 1.0,
        kernel: Kernel = Linear(),  # noqa: B008 (immutable)
        bias: bool = True,
    ) -> None:
        points = as_points(X, "X")
        labels = _signs(y, len(points))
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

    @property
    def n(self) -> int:
        return len(self.y)

    @property
    def C(self) -> float:
        """The bound on each multiplier, c/n."""
        return self.c / max(self.n, 1)

    @property
    def hard(self) -> bool:
        return self.c == math.inf


def _signs(y: ArrayLike, n: int) -> Vector:
    labels = as_numbers(y, "y")
    if labels.shape != (n,):
        raise ValueError(f"y must have shape ({n},), one label per row of X, not {labels.shape}")
    positive = labels == 1
    negatives = n - np.count_nonzero(positive)
    if negatives not in (np.count_nonzero(labels == -1), n - np.count_nonzero(labels)):
        found = ", ".join(f"{label:g}" for label in np.unique(labels)[:6])
        raise ValueError(f"y must hold two labels, −1/+1 or 0/1, but it holds {found}")
    return np.where(positive, 1.0, -1.0)
