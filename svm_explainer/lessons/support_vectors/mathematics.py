"""What the multipliers say about each point, and what deleting points does."""

from dataclasses import dataclass

import numpy as np

from svm_engine import Path, PointClass, Solution, Vector, solve
from svm_engine.certificate import MARGIN_TOLERANCE
from svm_explainer.analysis.support import AT_UPPER_BOUND, restricted
from svm_explainer.live import Condition, Value, Values

MOST_TRIED = 200  # points; beyond, deleting each candidate in turn would hold up a click


@dataclass(frozen=True)
class Implication:
    premise: str
    conclusion: str
    applies: Condition  # for each point, whether the premise holds
    broken: Condition  # for each point, whether the premise holds and the conclusion does not


def implications(alpha: Values, margins: Values, C: Value) -> list[Implication]:
    """Check Rosenberg's six implications."""
    zero, bound = alpha <= 0, alpha >= AT_UPPER_BOUND * C
    inside, outside = margins < 1 - MARGIN_TOLERANCE, margins > 1 + MARGIN_TOLERANCE
    on, in_box = ~inside & ~outside, (alpha >= 0) & (AT_UPPER_BOUND * alpha <= C)
    claims = [
        ("α = 0", "y·f ≥ 1", zero, ~inside),
        ("0 < α < c/n", "y·f = 1", ~zero & ~bound, on),
        ("α = c/n", "y·f ≤ 1", bound, ~outside),
        ("y·f < 1", "α = c/n", inside, bound),
        ("y·f = 1", "0 ≤ α ≤ c/n", on, in_box),
        ("y·f > 1", "α = 0", outside, zero),
    ]
    return [Implication(p, q, applies, applies & ~follows) for p, q, applies, follows in claims]


def bias_from_each(y: Vector, margins: Values, b: Value) -> Values:
    """Return yⱼ − xⱼ·w for each point, which is b exactly where the point is on the margin."""
    return y - (y * margins - b)


def most_needed(best: Solution) -> int:
    """Return the one, among the largest multipliers, without which f changes most."""
    problem = best.problem

    def change(index: int) -> float:
        new = solve(restricted(problem, np.arange(problem.n) != index))
        return float(np.abs(problem.y * new.decision_function(problem.X) - best.margins).max())

    candidates = np.argsort(-best.alpha, kind="stable")[: 12 if problem.n <= MOST_TRIED else 1]
    return int(max(candidates, key=change))


def after_deleting(old: Solution, new: Solution) -> str:
    """Compare two fits by f at all of the old points: "same", "bias", "width" or "moved"."""
    before, after = (solution.decision_function(old.problem.X) for solution in (old, new))
    rounding = MARGIN_TOLERANCE * max(np.abs(after).max(), 1.0)
    if np.abs(after - before).max() <= rounding:
        return "same"
    if np.ptp(after - before) <= rounding:
        return "bias"
    return (
        "width" if np.abs(after - before * new.norm_w / old.norm_w).max() <= rounding else "moved"
    )


def ever_without_free(path: Path) -> bool:
    """Say whether, somewhere on the slider, no multiplier is strictly between its bounds."""
    samples = np.geomspace(path.c_min, path.c_max, 60)
    return any(PointClass.FREE not in path.at(float(c)).classes for c in samples)
