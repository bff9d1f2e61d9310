"""The regression of a scene's points, in units that suit them, and its tube at any c."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
from numpy.polynomial import chebyshev

from svm_engine import History, Linear, Matrix, Path, Polynomial, Regression, Solution, Vector
from svm_engine.certificate import MARGIN_TOLERANCE
from svm_explainer.analysis.units import of_ordinary_size
from svm_explainer.common.scaling import centre_and_spread
from svm_explainer.figures.optimum import multipliers_along
from svm_explainer.live import Condition, Live, Value, Values, choose, constant, take
from svm_explainer.page import memo
from svm_explainer.scene import Scene


@dataclass(frozen=True)
class Units:
    """What is subtracted from x and y, and what they are divided by, before they are fitted."""

    centre: Vector
    size: Vector
    standardised: bool

    @classmethod
    def of(cls, scene: Scene) -> "Units":
        if of_ordinary_size(scene.points.X):
            return cls(np.zeros(2), np.ones(2), False)
        return cls(*centre_and_spread(scene.points.X), True)

    def inputs(self, x: Vector) -> Matrix:
        return ((x - self.centre[0]) / self.size[0])[:, None]

    def height(self, f: Values) -> Values:
        """Return where on the plane a value of f belongs."""
        return self.centre[1] + self.size[1] * f


def regression(scene: Scene) -> Regression:
    """Each point's first coordinate is its x, and its second the y that is to be predicted."""
    units = Units.of(scene)
    x, y = ((scene.points.X - units.centre) / units.size).T
    return Regression(x[:, None], y, scene.c, scene.problem.kernel, epsilon=scene["epsilon"])


def least_squares(x: Vector, y: Vector) -> tuple[float, float]:
    """Return the slope and the intercept. Where every x is the same, the line is level."""
    across = x - x.mean()
    slope = float(across @ (y - y.mean()) / (across @ across)) if np.ptp(x) else 0.0
    return slope, float(y.mean() - slope * x.mean())


@dataclass(frozen=True, eq=False)
class Tube:
    """A regression's f with its multipliers. Any of its numbers may be live."""

    problem: Regression
    c: Value
    beta: Values  # α⁺ − α⁻ of each point
    at: Callable[[Matrix], Values]  # f

    @classmethod
    def of(cls, problem: Regression, solution: Solution) -> "Tube":
        return cls(
            problem,
            problem.c,
            constant(solution.beta),
            lambda places: constant(solution.decision_function(places)),
        )

    @classmethod
    def from_multipliers(cls, problem: Regression, alpha: Values, b: Value, c: Value) -> "Tube":
        beta, x, kernel = alpha[: problem.n] - alpha[problem.n :], problem.X[:, 0], problem.kernel

        def at(places: Matrix) -> Values:
            # The browser knows the kernels in the plane, so both lie on its first axis.
            described, z = {"name": kernel.name, **vars(kernel)}, places[:, 0]
            return Live("decision_at", described, x, 0 * x, beta, b, z, 0 * z)

        return cls(problem, c, beta, at)

    @classmethod
    def along(cls, problem: Regression, path: Path, c: Value) -> "Tube":
        """Return the optimum at c, interpolated in the browser."""
        summed = cls.from_multipliers(problem, *multipliers_along(path, c), c)
        if not isinstance(problem.kernel, Polynomial | Linear):
            return summed
        # A high power's kernel values are too large to add up, but the engine's own f is accurate.
        degree = problem.kernel.degree if isinstance(problem.kernel, Polynomial) else 1
        terms = [np.interp(c, path.knots, row) for row in memo(_chebyshev_terms, path, degree)]

        def at(places: Matrix) -> Values:
            middle, radius = _interval(problem.X)
            basis = chebyshev.chebvander((places[:, 0] - middle) / radius, degree)
            parts = (term * column for term, column in zip(terms, basis.T, strict=True))
            return reduce(np.add, parts)

        return cls(problem, c, summed.beta, at)

    @classmethod
    def at_frame(cls, problem: Regression, history: History, frame: Value) -> "Tube":
        alpha, b = take(history.alpha, frame), take(history.b, frame)
        return cls.from_multipliers(problem, alpha, b, problem.c)

    def unless(self, condition: Condition, other: "Tube") -> "Tube":
        """Return this tube, or the other one while the condition holds."""
        return Tube(
            self.problem,
            choose(condition, other.c, self.c),
            choose(condition, other.beta, self.beta),
            lambda places: choose(condition, other.at(places), self.at(places)),
        )

    @cached_property
    def fitted(self) -> Values:
        return self.at(self.problem.X)

    @cached_property
    def residuals(self) -> Values:
        return self.problem.y - self.fitted

    @cached_property
    def outside(self) -> Values:
        rounding = MARGIN_TOLERANCE * self.problem.constraints.scale
        return np.abs(self.residuals) > self.problem.epsilon + rounding

    @cached_property
    def support(self) -> Values:
        return np.abs(self.beta) > 0


def _interval(X: Matrix) -> tuple[float, float]:
    """Return the middle of the points' x, and how far they reach from it."""
    return float(X.min() + X.max()) / 2, float(np.ptp(X)) / 2 or 1.0


def _chebyshev_terms(path: Path, degree: int) -> Matrix:
    """Return f as a polynomial over the points' interval: a row for each term, across the knots."""
    (middle, radius), nodes = _interval(path.problem.X), chebyshev.chebpts1(degree + 1)
    f = path.decision_values((middle + radius * nodes)[:, None])
    return np.linalg.solve(chebyshev.chebvander(nodes, degree), f.T).astype(float)
