"""A classifier with its multipliers, as the figures need it. Any of its numbers may be live."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, overload

import numpy as np

from svm_engine import Kernel, Linear, Matrix, Problem, Solution, Vector
from svm_engine.certificate import MARGIN_TOLERANCE
from svm_engine.objectives import dual_value, hinge, primal_from_total

from ..analysis.support import AT_UPPER_BOUND, CANCELLED, ZERO_GUARD
from ..live import Condition, Live, Sendable, Value, Values, choose, constant
from .polynomial import LocalMonomials


@dataclass(frozen=True, eq=False)
class Fit:
    problem: Problem
    c: Value
    alpha: Values
    b: Value
    w: Values | None  # None unless the kernel is linear
    norm_squared: Value  # exactly 0 when there is no boundary
    margins: Values  # y·f of each point
    primal: Value
    dual: Value
    # f in `LocalMonomials`, where it needs them. `replace` drops this, as it may change α or b.
    coefficients: Values | None = field(default=None, init=False)

    @classmethod
    def of(cls, solution: Solution) -> "Fit":
        fit = cls(
            solution.problem,
            solution.problem.c,
            constant(solution.alpha),
            solution.b,
            solution.w,
            solution.norm_w**2,
            constant(solution.margins),
            solution.primal,
            solution.dual,
        )
        if not (local := LocalMonomials.needed_for(solution.problem)):
            return fit
        return fit._with(local.coefficients(solution.decision_function(local.samples)))

    @classmethod
    def from_polynomial(
        cls, problem: Problem, alpha: Values, b: Value, c: Value, coefficients: Values
    ) -> "Fit":
        """Return the fit with these multipliers, whose f is given in `LocalMonomials`."""
        f = Live("decision_at", *_local_terms(problem), coefficients, 0, *problem.X.T)
        # ‖w‖² = Σ αᵢ yᵢ (f(xᵢ) − b), and b drops out because Σ αᵢ yᵢ = 0.
        flat = np.max(np.abs(f - b)) <= MARGIN_TOLERANCE
        norm_squared = choose(flat, 0, np.sum(alpha * problem.y * f))
        return cls._evaluated(problem, c, alpha, b, None, norm_squared, f)._with(coefficients)

    @classmethod
    def from_multipliers(
        cls,
        problem: Problem,
        alpha: Values,
        b: Value,
        c: Value | None = None,
        gram: Matrix | None = None,
    ) -> "Fit":
        """Return the fit with w = Σ αᵢ yᵢ φ(xᵢ), worked out in the browser.

        The browser knows the kernels only in the plane. Beyond it, they need their `gram` matrix.
        """
        c = problem.c if c is None else c
        beta, w = alpha * problem.y, None
        w_dot_x: Values
        if isinstance(problem.kernel, Linear):
            w = beta @ problem.X
            w_dot_x = problem.X @ w
        elif gram is not None:
            w_dot_x = gram @ beta
        else:
            x1, x2 = problem.X.T
            w_dot_x = Live("decision_at", _described(problem.kernel), x1, x2, beta, 0, x1, x2)
        noise = CANCELLED * np.sum(alpha) * problem.kernel.diagonal(problem.X).max()
        flat = np.max(np.abs(w_dot_x)) <= np.minimum(noise, MARGIN_TOLERANCE)
        norm_squared = choose(flat, 0, np.sum(beta * w_dot_x) if w is None else w @ w)
        return cls._evaluated(problem, c, alpha, b, w, norm_squared, w_dot_x + b)

    @classmethod
    def _evaluated(
        cls,
        problem: Problem,
        c: Value,
        alpha: Values,
        b: Value,
        w: Values | None,
        norm_squared: Value,
        f: Values,
    ) -> "Fit":
        margins = problem.y * f
        primal = _primal(problem, norm_squared, margins, c / problem.n)
        dual = dual_value(norm_squared, alpha)
        return cls(problem, c, alpha, b, w, norm_squared, margins, primal, dual)

    @classmethod
    def from_weights(cls, problem: Problem, w: Values, b: Value) -> "Fit":
        """Return the linear classifier (w, b), which has no multipliers."""
        margins = problem.y * (w[0] * problem.X[:, 0] + w[1] * problem.X[:, 1] + b)
        norm_squared = w[0] ** 2 + w[1] ** 2
        penalty = 0.0 if problem.hard else problem.C
        primal = _primal(problem, norm_squared, margins, penalty)
        alpha = np.zeros(problem.n)
        return cls(problem, problem.c, alpha, b, w, norm_squared, margins, primal, math.nan)

    def unless(self, condition: Condition, other: "Fit") -> "Fit":
        """Return this fit, or the other one while the condition holds."""
        pairs = {f.name: (getattr(other, f.name), getattr(self, f.name)) for f in fields(self)[1:]}
        chosen = {
            name: choose(condition, theirs, own)
            for name, (theirs, own) in pairs.items()
            if own is not None and theirs is not None
        }
        coefficients = chosen.pop("coefficients", None)
        return replace(self, problem=self.problem, **chosen)._with(coefficients)

    def _with(self, coefficients: Values | None) -> "Fit":
        object.__setattr__(self, "coefficients", coefficients)
        return self

    @cached_property
    def _sum(self) -> tuple[Sendable, ...]:
        """f as decision.js adds it up: a kernel, its points, their weights and a constant."""
        if self.coefficients is not None:
            return *_local_terms(self.problem), self.coefficients, 0
        kernel = _described(self.problem.kernel)
        return kernel, *self.problem.X.T, self.alpha * self.problem.y, self.b

    @property
    def explicit_w(self) -> Values:
        """w, for figures that are only ever drawn with the linear kernel."""
        assert self.w is not None
        return self.w

    @cached_property
    def C(self) -> Value:
        """c/n, which is the upper bound of a multiplier whose point has the weight 1."""
        return self.c / max(self.problem.n, 1)

    @cached_property
    def bounds(self) -> Value:
        """The upper bound of each multiplier. Without weights it is one number for all."""
        return self.C if self.problem.weights is None else self.C * self.problem.weights

    @cached_property
    def support(self) -> Values:
        return self.alpha > 0

    @cached_property
    def bound(self) -> Values:
        return self.alpha >= AT_UPPER_BOUND * self.bounds

    @cached_property
    def free(self) -> Values:
        return self.support & ~self.bound

    @cached_property
    def slack(self) -> Values:
        return np.where(self.margins < 1 - MARGIN_TOLERANCE, hinge(self.margins), 0.0)

    @cached_property
    def has_boundary(self) -> Condition:
        return self.norm_squared > 0

    @cached_property
    def margin(self) -> Value:
        """The distance 1/‖w‖ from the boundary to either edge of the margin."""
        return Live("divide", 1, np.sqrt(self.norm_squared))

    @cached_property
    def b_play(self) -> Value:
        """How far an optimum's b could move either way: until some point reaches the margin."""
        if not (self.problem.bias and self.problem.n):
            return 0.0
        play = np.min(np.abs(self.margins - 1))
        return choose((play > MARGIN_TOLERANCE) & (np.sum(self.free) == 0), play, 0.0)

    @cached_property
    def relative_gap(self) -> Live:
        return Live("divide", abs(self.primal - self.dual), np.maximum(self.primal, ZERO_GUARD))

    def at(self, places: Matrix) -> Values:
        """Return f at other places."""
        if self.w is not None:
            return self.w[0] * places[:, 0] + self.w[1] * places[:, 1] + self.b
        return Live("decision_at", *self._sum, *places.T)

    def grid(self, window: Sequence[Value], cells: Value | None = None) -> Live:
        """Return f on a grid over the window, for `region`."""
        if self.w is not None:  # one cell is exact for a plane
            plane = _described(Linear()), [self.w[0]], [self.w[1]], [1], self.b
            return Live("decision_grid", *plane, window, 1 if cells is None else cells)
        cells = _cells(self.problem) if cells is None else cells
        return Live("decision_grid", *self._sum, window, cells)


def region(grid: Live, low: Value, high: Value = math.inf, shown: Condition = True) -> list[Live]:
    """Return x and y of the outline of {low ≤ f ≤ high}."""
    outline = choose(shown, Live("region", grid, low, high), [[], []])
    return [outline[0], outline[1]]


# The function gets live arrays only if the window is live.
@overload
def sampled(
    window: Sequence[float], function: Callable[[Vector, Vector], Value], nodes: int = 70
) -> Live: ...
@overload
def sampled(
    window: Sequence[Value], function: Callable[[Values, Values], Value], nodes: int = 70
) -> Live: ...
def sampled(window: Sequence[Value], function: Callable[..., Value], nodes: int = 70) -> Live:
    """Return any function of two arrays on a grid just wider than the window, for `region`."""
    left, right, bottom, top = window
    shares = np.linspace(-0.03, 1.03, nodes)
    xs, ys = left + shares * (right - left), bottom + shares * (top - bottom)
    rows, columns = np.divmod(np.arange(nodes**2), nodes)
    return Live("sampled_grid", xs, ys, function(xs[columns], ys[rows]))


def contours(grid: Live, levels: Iterable[Value]) -> list[Values]:
    outlines = [region(grid, level) for level in levels]
    return [np.concatenate([outline[axis] for outline in outlines]) for axis in (0, 1)]


def _primal(problem: Problem, norm_squared: Value, margins: Values, C: Value) -> Value:
    losses = hinge(margins) if problem.weights is None else problem.weights * hinge(margins)
    return primal_from_total(norm_squared, np.sum(losses), C)


def _cells(problem: Problem) -> int:
    """Choose a grid fine enough for the kernel's detail, that the browser sums in 2 ms or so."""
    detail, n = problem.kernel.length_scale, max(problem.n, 1)
    if detail is None:
        return int(np.clip(1.5e6 / n, 2500, 10_000))
    extent = float(np.ptp(problem.X, axis=0).max()) if problem.n else 0.0
    wanted = max(200 * (extent / detail) ** 2, 8000)
    return int(np.clip(4e6 / n, 2500, min(wanted, 30_000)))


def _local_terms(problem: Problem) -> tuple[Sendable, ...]:
    local = LocalMonomials.needed_for(problem)
    assert local
    return local.terms()


def _described(kernel: Kernel) -> dict[str, Any]:
    """Return the kernel as decision.js reads it: its name and its parameters."""
    return {"name": kernel.name, **vars(kernel)}
