"""Coordinates for a kernel that has none, by Cholesky's method with pivoting."""

import numpy as np

from ..arrays import EPSILON, Matrix
from ..spaces import Gram
from ..spaces.kernel_rows import kernel_matrix


def kernel_factor(gram: Gram, max_rank: int) -> Matrix:
    """Return Z, a column for each point, with ZᵀZ = K to rounding or as nearly as the rank allows."""
    remainder = gram.diagonal.copy()
    Z = np.zeros((min(max_rank, len(remainder)), len(remainder)))
    for rank in range(len(Z)):
        pivot = int(remainder.argmax())
        if remainder[pivot] <= 16 * EPSILON * gram.magnitude:
            return Z[: max(rank, 1)]
        row = kernel_matrix(gram.formula, gram.points[pivot : pivot + 1], gram.columns)[0]
        Z[rank] = (row - Z[:rank, pivot] @ Z[:rank]) / np.sqrt(remainder[pivot])
        remainder -= Z[rank] ** 2
    return Z
