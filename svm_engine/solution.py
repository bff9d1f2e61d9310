"""What a solve returns."""

import math
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from .arrays import ROUNDED_ZERO, Indices, Mask, Matrix, Vector, as_points
from .certificate import MARGIN_TOLERANCE, Certificate
from .kernels import Linear
from .problem import Problem, how_many

LISTED_WEIGHTS = 4  # The repr of a longer w gives only its norm.


class DecisionFunction(Protocol):
    """f without its offset, in whichever form the solver evaluates most accurately."""

    def __call__(self, points: Matrix) -> Vector: ...

    @property
    def w(self) -> Vector:
        """The weights, if the feature space has coordinates. Otherwise it is empty."""


class Status(StrEnum):
    OPTIMAL = "optimal"  # The certificate holds.
    INFEASIBLE = "infeasible"  # No hard margin exists, and `proof` shows why.
    IMPRECISE = "imprecise"  # The answer is the best one found, but it could not be certified.


class PointClass(IntEnum):
    OUTSIDE = 0  # α = 0
    FREE = 1  # α is between 0 and its bound
    BOUND = 2  # α is at its upper bound


@dataclass(frozen=True, eq=False)
class Proof:
    """Why no hard margin exists: Σ weightᵢ yᵢ φ(xᵢ) = 0.

    With a bias, each class's weights sum to 1, so both convex hulls hold the same point. Without,
    all weights sum to 1, so the hull of the y·φ(x) holds the origin.
    """

    weights: Vector
    point: Vector | None  # That point, for the linear kernel.


@dataclass(frozen=True, eq=False)
class Solution:
    """The optimum of a problem, with the certificate that it is one."""

    problem: Problem
    status: Status
    alpha: Vector  # Of least norm, where several are optimal.
    alpha_unique: bool
    b: float  # The midpoint of its interval, or the finite end.
    b_interval: tuple[float, float]
    norm_w: float
    margins: Vector  # y·f for each point; see constraints.py
    certificate: Certificate
    model: DecisionFunction
    offset: float  # f = model + offset
    proof: Proof | None = None

    def __repr__(self) -> str:
        found = "no hard margin separates the classes"
        if self.status != Status.INFEASIBLE:
            w = f"norm_w={self.norm_w:.4g}"
            if self.w is not None and len(self.w) <= LISTED_WEIGHTS:
                w = f"w=[{', '.join(f'{part + 0:.4g}' for part in self.w)}]"
            support = how_many(len(self.support), "support vector")
            found = f"{w}, b={self.b + 0:.4g}, {support}, primal={self.primal:.6g}"
            found += f", dual={self.dual:.6g}"
        return f"<Solution: {self.status}; {self.problem.outline()};\n {found}>"

    @cached_property
    def w(self) -> Vector | None:
        """The weight vector, for the linear kernel."""
        if not isinstance(self.problem.kernel, Linear):
            return None
        # A vertical boundary should read w₂ = 0, not 1e-17.
        w = np.abs(self.model.w)
        effect = w * np.abs(self.problem.X).max(axis=0, initial=0.0)
        negligible = (w <= ROUNDED_ZERO * w.max()) & (effect <= ROUNDED_ZERO * effect.max())
        return np.where(negligible, 0.0, self.model.w)

    @property
    def primal(self) -> float:
        return self.certificate.primal

    @property
    def dual(self) -> float:
        return self.certificate.dual

    @property
    def margin(self) -> float:
        """The distance 1/‖w‖ from the boundary to either edge of the margin."""
        return 1 / self.norm_w if self.norm_w else math.inf

    @property
    def nu(self) -> float:
        """The share of their box that the multipliers fill. See nu.py."""
        return float(self.alpha.sum() / self.problem.bounds.sum()) if self.alpha.any() else 0.0

    @cached_property
    def beta(self) -> Vector:
        """Each point's factor in w = Σ β φ(x): α·y, or α⁺ − α⁻ in a regression."""
        signed = self.alpha * self.problem.constraints.signs
        return signed.reshape(-1, self.problem.n).sum(axis=0) if self.problem.n else signed

    @cached_property
    def classes(self) -> Indices:
        """The `PointClass` of each multiplier."""
        return (self.alpha > 0) * (1 + (self.alpha == self.problem.bounds).astype(np.int64))

    @cached_property
    def support(self) -> Indices:
        return np.flatnonzero(self.beta)

    @cached_property
    def on_margin(self) -> Mask:
        given = self.problem.constraints
        return np.abs(self.margins - given.required) <= MARGIN_TOLERANCE * given.scale

    @cached_property
    def slack(self) -> Vector:
        """ξ = max(0, 1 − y·f), and exactly 0 on the margin unless α is at its bound."""
        rounded = self.on_margin & (self.classes != PointClass.BOUND)
        shortfall = self.problem.constraints.required - self.margins
        return np.where(rounded, 0.0, np.maximum(shortfall, 0.0))

    def decision_function(self, points: ArrayLike) -> Vector:
        """Return f at each row of `points`."""
        return self.model(as_points(points, "points", self.problem.X.shape[1])) + self.offset
