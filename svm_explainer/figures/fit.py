"""A classifier with its multipliers, as the figures need it. Any of its numbers may be live."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from svm_engine import Kernel, Linear, Matrix, Problem, Solution
from svm_engine.certificate import MARGIN_TOLERANCE
from svm_engine.objectives import dual_value, hinge, primal_value

from ..analysis.support import AT_CEILING, CANCELLED
from ..live import Live, Value, choose, constant


@dataclass(frozen=True, eq=False)
class Fit:
    problem: Problem
    c: Value
    alpha: Value
    b: Value
    w: Value  # None unless the kernel is linear
    norm_squared: Value  # exactly 0 when there is no boundary
    margins: Value  # y·f of each point
    primal: Value
    dual: Value

    @classmethod
    def of(cls, solution: Solution) -> "Fit":
        return cls(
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

    @classmethod
    def from_multipliers(cls, problem: Problem, alpha: Value, b: Value, c: Value = None) -> "Fit":
        """Return the fit with w = Σ αᵢ yᵢ φ(xᵢ), worked out in the browser."""
        c = problem.c if c is None else c
        beta, w = alpha * problem.y, None
        if isinstance(problem.kernel, Linear):
            w = beta @ problem.X
            w_dot_x = problem.X @ w
        else:
            x1, x2 = problem.X.T
            w_dot_x = Live("decision_at", _described(problem.kernel), x1, x2, beta, 0, x1, x2)
        noise = CANCELLED * np.sum(alpha) * problem.kernel.diagonal(problem.X).max()
        flat = np.max(abs(w_dot_x)) <= np.minimum(noise, MARGIN_TOLERANCE)
        norm_squared = choose(flat, 0, np.sum(beta * w_dot_x) if w is None else w @ w)
        margins = problem.y * (w_dot_x + b)
        primal = primal_value(norm_squared, margins, c / problem.n)
        dual = dual_value(norm_squared, alpha)
        return cls(problem, c, alpha, b, w, norm_squared, margins, primal, dual)

    @classmethod
    def from_weights(cls, problem: Problem, w: Value, b: Value) -> "Fit":
        """Return the linear classifier (w, b), which has no multipliers."""
        margins = problem.y * (w[0] * problem.X[:, 0] + w[1] * problem.X[:, 1] + b)
        norm_squared = w[0] ** 2 + w[1] ** 2
        penalty = 0.0 if problem.hard else problem.C
        primal = primal_value(norm_squared, margins, penalty)
        alpha = np.zeros(problem.n)
        return cls(problem, problem.c, alpha, b, w, norm_squared, margins, primal, math.nan)

    def unless(self, condition: Value, other: "Fit") -> "Fit":
        """Return this fit, or the other one while the condition holds."""
        names = [field.name for field in fields(self)[1:] if getattr(self, field.name) is not None]
        return replace(
            self, **{k: choose(condition, getattr(other, k), getattr(self, k)) for k in names}
        )

    @cached_property
    def ceiling(self) -> Value:
        return self.c / max(self.problem.n, 1)

    @cached_property
    def support(self) -> Value:
        return self.alpha > 0

    @cached_property
    def bound(self) -> Value:
        return self.alpha >= AT_CEILING * self.ceiling

    @cached_property
    def free(self) -> Value:
        return self.support & ~self.bound

    @cached_property
    def slack(self) -> Value:
        return np.where(self.margins < 1 - MARGIN_TOLERANCE, hinge(self.margins), 0.0)

    @cached_property
    def has_boundary(self) -> Value:
        return self.norm_squared > 0

    @cached_property
    def margin(self) -> Value:
        """The distance 1/‖w‖ from the boundary to either side of the band."""
        return Live("divide", 1, np.sqrt(self.norm_squared))

    @cached_property
    def b_play(self) -> Value:
        """How far an optimum's b could move either way: until some point reaches the margin."""
        if not (self.problem.bias and self.problem.n):
            return 0.0
        play = np.min(abs(self.margins - 1))
        return choose((play > MARGIN_TOLERANCE) & (np.sum(self.free) == 0), play, 0.0)

    @cached_property
    def relative_gap(self) -> Value:
        return Live("divide", abs(self.primal - self.dual), np.maximum(self.primal, 1e-300))

    def at(self, places: Matrix) -> Value:
        """Return f at other places."""
        if self.w is not None:
            return self.w[0] * places[:, 0] + self.w[1] * places[:, 1] + self.b
        kernel, beta = _described(self.problem.kernel), self.alpha * self.problem.y
        return Live("decision_at", kernel, *self.problem.X.T, beta, self.b, *places.T)

    def grid(self, window: Value) -> Value:
        """Return f on a grid over the window, for `region`."""
        if self.w is not None:  # one cell is exact for a plane
            linear = _described(Linear())
            return Live("decision_grid", linear, [self.w[0]], [self.w[1]], [1], self.b, window, 1)
        cells = _cells(self.problem)
        beta = self.alpha * self.problem.y
        x1, x2 = self.problem.X.T
        return Live(
            "decision_grid", _described(self.problem.kernel), x1, x2, beta, self.b, window, cells
        )


def region(grid: Value, low: Value, high: Value = math.inf, shown: Value = True) -> list[Value]:
    """Return x and y of the outline of {low ≤ f ≤ high}."""
    outline = choose(shown, Live("region", grid, low, high), [[], []])
    return [outline[0], outline[1]]


def sampled(
    window: Sequence[Value], function: Callable[[Value, Value], Value], nodes: int = 70
) -> Value:
    """Return any function of two arrays on a grid just wider than the window, for `region`."""
    left, right, bottom, top = window
    shares = np.linspace(-0.03, 1.03, nodes)
    xs, ys = left + shares * (right - left), bottom + shares * (top - bottom)
    rows, columns = np.divmod(np.arange(nodes**2), nodes)
    return Live("sampled_grid", xs, ys, function(xs[columns], ys[rows]))


def contours(grid: Value, levels: Iterable[Value]) -> list[Value]:
    outlines = [region(grid, level) for level in levels]
    return [np.concatenate([outline[axis] for outline in outlines]) for axis in (0, 1)]


def _cells(problem: Problem) -> int:
    """Choose a grid fine enough for the kernel's detail, that the browser sums in 2 ms or so."""
    detail, n = problem.kernel.length_scale, max(problem.n, 1)
    if detail is None:
        return int(np.clip(1.5e6 / n, 2500, 10_000))
    extent = float(np.ptp(problem.X, axis=0).max()) if problem.n else 0.0
    wanted = max(200 * (extent / detail) ** 2, 8000)
    return int(np.clip(4e6 / n, 2500, min(wanted, 30_000)))


def _described(kernel: Kernel) -> dict[str, Any]:
    """Return the kernel as decision.js reads it: its name and its parameters."""
    return {"name": kernel.name, **vars(kernel)}
