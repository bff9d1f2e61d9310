"""What the multipliers say about each point, and what deleting points does."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_engine import Problem, Vector
from svm_engine.certificate import MARGIN_TOLERANCE

CANCELLED = 1e-13  # below this share of its terms, a sum is rounding error and has no direction
AT_CEILING = 1 - 1e-12  # interpolation leaves a multiplier at c/n within a few roundings of it


@dataclass(frozen=True)
class Implication:
    premise: str
    conclusion: str
    applies: Any  # for each point, whether the premise holds
    broken: Any  # for each point, whether the premise holds and the conclusion does not


def implications(alpha: Any, margins: Any, C: Any) -> list[Implication]:
    """Check Rosenberg's six implications. Any array-like with numpy's operators will do."""
    zero, bound = alpha <= 0, alpha >= AT_CEILING * C
    inside, outside = margins < 1 - MARGIN_TOLERANCE, margins > 1 + MARGIN_TOLERANCE
    on, in_box = ~inside & ~outside, (alpha >= 0) & (AT_CEILING * alpha <= C)
    claims = [
        ("α = 0", "y·f ≥ 1", zero, ~inside),
        ("0 < α < c/n", "y·f = 1", ~zero & ~bound, on),
        ("α = c/n", "y·f ≤ 1", bound, ~outside),
        ("y·f < 1", "α = c/n", inside, bound),
        ("y·f = 1", "0 ≤ α ≤ c/n", on, in_box),
        ("y·f > 1", "α = 0", outside, zero),
    ]
    return [Implication(p, q, applies, applies & ~follows) for p, q, applies, follows in claims]


def bias_from_each(y: Any, margins: Any, b: Any) -> Any:
    """Return yⱼ − xⱼ·w for each point, which is b exactly where the point is on the margin."""
    return y - (y * margins - b)


def restricted(problem: Problem, kept: NDArray[Any]) -> Problem:
    """Return the problem on some of its points, with the same ceiling C = c/n."""
    X, y = problem.X[kept], problem.y[kept]
    return Problem(X, y, problem.C * max(len(y), 1), problem.kernel, problem.bias)


def self_similarities(problem: Problem) -> Vector:
    """Return K(x, x) for each point, without forming the whole Gram matrix."""
    blocks = np.array_split(problem.X, problem.n // 64 + 1)
    return np.concatenate([problem.kernel(block, block).diagonal() for block in blocks])
