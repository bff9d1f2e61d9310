"""The duality game's charts."""

import numpy as np

from svm_engine import Solution, Vector
from svm_explainer.figures.chart import (
    CLEAR,
    Handles,
    axis,
    circles,
    diamonds,
    labels,
    line,
    markers,
    plot,
    round_up,
    strokes,
)
from svm_explainer.figures.fit import contours, sampled
from svm_explainer.figures.margins import box
from svm_explainer.figures.multipliers import FLOOR
from svm_explainer.figures.space import Camera, space
from svm_explainer.figures.theme import colour
from svm_explainer.figures.weight_plane import named_point, weight_plane
from svm_explainer.live import Element, Sendable, Value, Values, text
from svm_explainer.scene import Scene

from . import mathematics as game
from .mathematics import ClosedForm


def number_line(uppers: Vector, lowers: Vector, optimum: float, payoff: Value) -> Element:
    """Every move's bound: upper ones from w, lower ones from α. The optimum is trapped between.

    Places are multiples of the optimum, so that the axis holds still while c moves.
    """
    known = 0 < optimum < np.inf
    unit = optimum if known else round_up(max([*np.abs(lowers), 1.0]))
    left, right = -0.9, 3.1
    above, below, now = (
        np.clip(v / unit, left + 0.06, right - 0.06) for v in (uppers, lowers, payoff)
    )
    upper = text("optimum ≤ {v:4g}", v=min(uppers)) if len(uppers) else ""
    lower = text("optimum ≥ {v:4g}", v=max(lowers)) if len(lowers) else ""
    star = [1.0 if known else np.nan]
    traces = [
        box(max(below, default=left), min(above, default=right), -0.25, 0.25, "glow", 0.3),
        line(([left, right, np.nan, 0, 0], [0, 0, np.nan, -0.2, 0.2]), "muted", 1.5),
        line(strokes(above, 0, above, -0.45), "primal", meta="upper-bounds"),
        line(strokes(below, 0, below, -0.45), "dual", meta="lower-bounds"),
        labels(([0, *star], [-0.45, -0.45]), ["0", text("{v:4g}", v=optimum)], at="bottom center"),
        labels(([right], [-1.6]), [upper], "primal", "top left"),
        labels(([left], [-1.6]), [lower], "dual", "top right"),
        markers((star, [0]), colour("ink"), 13, symbol="star") | {"meta": "optimum"},
        markers(([now], [0.4]), colour("ink"), 13, symbol="triangle-down"),
        labels(
            ([np.clip(now, left + 0.5, right - 0.5)], [0.6]),
            [text("L now {v:4g}", v=payoff)],
            "ink",
        ),
    ]
    description = "A number line with the payoff, and the upper and lower bounds found so far."
    x, y = axis("", left, right, visible=False), axis("", -1.7, 1.4, visible=False)
    return plot("bounds", description, traces, x, y, margin=(4, 4, 0, 0))


def saddle(scene: Scene, solution: Solution) -> Element:
    """L(s·w*, t·α*) as a mesh, with the two curves that cross at the saddle point."""
    camera, fine = Camera.of(scene), np.append(np.linspace(0, 2, 25), np.nan)
    # Past c/n the Optimizer's slacks would win without limit, so the surface ends there.
    most = min(2.0, solution.problem.C / solution.alpha.max())
    s, t = (grid.ravel() for grid in np.meshgrid(fine, np.linspace(0, 2, 11)))
    s, t = np.concatenate([s, t]), np.concatenate([t, s]) * most / 2
    low, high = (f(game.saddle(solution, s, t)) for f in (np.nanmin, np.nanmax))

    def shown(s: Vector, t: Vector) -> list[Values]:
        height = 2 * (game.saddle(solution, s, t) - low) / (high - low) - 1
        return camera(s - 1, 2 * t / most - 1, height)

    one = np.ones(1)
    traces = [
        *camera.frame(["multiple of w", "multiple of α", "L"]),
        line(shown(s, t), "muted", 1, opacity=0.6),
        line(shown(fine, 1 + 0 * fine), "primal", 3.5, meta="primal"),
        line(shown(1 + 0 * fine, fine * most / 2), "dual", 3.5, meta="dual"),
        markers(shown(one, one), colour("ink"), 14, symbol="star"),
    ]
    return space("saddle", "The payoff as a saddle over w and α. Drag to turn it.", traces)


def dual_contours(solution: Solution, pair: np.ndarray, alpha: Vector) -> Element:
    problem, best = solution.problem, solution.alpha[pair]
    high = round_up(1.7 * best.max())
    low, upper_bound = -0.12 * high, min(problem.C, 2 * high)

    def dual(u: Vector, v: Vector) -> Vector:
        return game.dual_slice(problem, solution.alpha, pair, u, v)

    corners = dual(*np.meshgrid([0, high], [0, high])).ravel()
    depth = np.ptp([*corners, solution.dual])
    levels = solution.dual + depth * np.concatenate([-(np.linspace(0.06, 1, 10) ** 2), [0.1, 0.3]])
    grid = sampled([low, high, low, high], dual)
    allowed = [box(0, upper_bound, 0, upper_bound, "dual", 0.09)]
    if problem.bias:
        ends = best[:, None] + [-best.min(), upper_bound - best.max()]
        middle = (ends[:, :1] + best[:, None]) / 2
        allowed.append(line(ends, "dual", 7, opacity=0.3))
        allowed.append(labels(middle, [f"{CLEAR}Σαy = 0"], "dual", "bottom right", 13))
    x, y = ([value] for value in alpha[pair])
    traces = [
        *allowed,
        line(contours(grid, levels), "dual", 1, opacity=0.7),
        markers(([best[0]], [best[1]]), colour("ink"), 13, symbol="star"),
        diamonds((x, y), "dual"),
    ]
    axes = (axis(f"α of point {index + 1}", low, high) for index in pair)
    description = "Contours of the dual over two multipliers. Drag to climb."
    return plot("climb", description, traces, *axes, handles=Handles("climb", (x, y), ["your α"]))


def signed_multipliers(found: ClosedForm, exact: Vector, signed: bool) -> Element:
    """The few points' multipliers, from the closed form or from the true dual."""
    alpha, x = found.alpha if signed else exact, np.arange(len(exact)) + 1.0
    top = 1.3 * float(np.abs([found.alpha, exact]).max())
    negative = alpha < 0
    traces = [
        box(0, len(x) + 1, -top, 0, "alert", 0.08),
        line(strokes(x[~negative], 0, x[~negative], alpha[~negative]), "dual", 22),
        line(strokes(x[negative], 0, x[negative], alpha[negative]), "alert", 22, meta="negative"),
        labels((x, np.maximum(alpha, 0)), text("{a}", a=alpha), "ink"),
    ]
    names: dict[str, Sendable] = {
        "tickvals": x,
        "ticktext": [f"point {index + 1}" for index in found.points],
    }
    axes = axis("", 0.3, len(x) + 0.7, **names, **FLOOR), axis("α", -top, top)
    return plot(
        "signs", "The multipliers of the few points.", traces, *axes, points=(x, None, found.points)
    )


def runaway(name: str, slope: float, unit: float, both_ways: bool) -> Element:
    """What L gains from a variable that the Optimizer can push as far as it likes."""
    x, unit = np.array([-10.0 * both_ways, 10]), round_up(unit)
    role = "alert" if slope < 0 or (both_ways and slope) else "dual"
    traces = [
        line((x, slope * x), role, 3, meta="slope"),
        labels(([x[0]], [-unit]), [text("  slope {s}", s=slope)], role, "top right", 13),
    ]
    axes = axis(name, *x), axis("change in L", -unit, unit)
    return plot("runaway", f"The payoff against {name}.", traces, *axes)


def bowl(bottom: Vector, radius: float) -> Element:
    """For fixed α, L is ½‖w − Σαyx‖² plus a constant, so its contours are circles."""
    rings = radius * np.sqrt(np.arange(1, 9) / 4)  # equal steps of L
    traces = [
        line(circles(bottom, rings), "primal", 1, opacity=0.5, fill=colour("primal", 0.04)),
        *named_point(bottom, "best reply", "primal", "circle", radius / 15),
    ]
    return weight_plane("Contours of the Lagrangian over w: a bowl.", radius, traces)
