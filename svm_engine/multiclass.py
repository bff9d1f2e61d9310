"""Many classes from two-class SVMs. Classes are numbered from 0.

Every part has the whole problem's C = c/n, as in LIBSVM, however few of the points it sees.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from .arrays import Indices, Matrix, Vector
from .kernels import Kernel
from .problem import Problem


@dataclass(frozen=True, eq=False)
class BinaryPart:
    """One two-class problem: a class against another, or against all the rest."""

    positive: int
    negative: int | None  # None stands for the rest.
    rows: Indices  # Which of all the points it sees.
    problem: Problem


def one_vs_one(
    X: Matrix,
    labels: Indices,
    c: float,
    kernel: Kernel,
    bias: bool = True,
    weights: Vector | None = None,
) -> list[BinaryPart]:
    """Return a part for each pair of the classes that occur. The earlier class is positive."""
    parts = []
    for first, second in combinations(np.unique(labels).tolist(), 2):
        rows = np.flatnonzero((labels == first) | (labels == second))
        own_c, own_weights = c * (len(rows) / len(X)), None if weights is None else weights[rows]
        problem = Problem(X[rows], labels[rows] == first, own_c, kernel, bias, own_weights)
        parts.append(BinaryPart(first, second, rows, problem))
    return parts


def one_vs_rest(
    X: Matrix,
    labels: Indices,
    c: float,
    kernel: Kernel,
    bias: bool = True,
    weights: Vector | None = None,
) -> list[BinaryPart]:
    """Return a part for each class that occurs."""
    rows = np.arange(len(X))
    return [
        BinaryPart(label, None, rows, Problem(X, labels == label, c, kernel, bias, weights))
        for label in np.unique(labels).tolist()
    ]


def votes(parts: Sequence[BinaryPart], scores: Sequence[Any], label: int) -> Any:
    """Count the pairs that a class wins, given each part's f. Any array-like f will do.

    The class with the most votes is predicted. LIBSVM gives a tie to the earliest class.
    """
    count = 0
    for part, f in zip(parts, scores, strict=True):
        if label in (part.positive, part.negative):
            count = count + 1 * (f > 0 if label == part.positive else f <= 0)
    return count


def balanced_weights(labels: Indices | Vector) -> Vector:
    """Return weights with which every class weighs the same. Their mean is 1."""
    _, which, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return len(labels) / (len(sizes) * sizes[which])
