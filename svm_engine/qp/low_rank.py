"""Cholesky's method with pivoting: coordinates for a kernel that has none, and a first basis."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from ..arrays import EPSILON, Indices, Matrix, Vector
from ..checkpoints import checkpoint
from ..compiled import is_compiled
from ..kernel_blocks import kernel_matrix
from .basis import Basis
from .spaces import Gram

LEAST_SQUARED_HEIGHT = 1e-6  # Lower points would mostly leave again, at a cost each.


def kernel_factor(gram: Gram, max_rank: int) -> Matrix:
    """Return Z, a column for each point, with ZᵀZ as near to K as the rank allows."""

    def row(point: int) -> Vector:
        return kernel_matrix(gram.formula, gram.points[point : point + 1], gram.columns)[0]

    Z, _ = _pivoted_cholesky(row, gram.diagonal, 16 * EPSILON * gram.magnitude, max_rank)
    return Z if len(Z) else np.zeros((1, len(gram.diagonal)))


def admit_block(gram: Gram, basis: Basis, seeds: Indices) -> None:
    """Do what `admit` does for a basis of one member, but with one factorisation."""
    R, chosen = _factor(gram, np.append(basis.members[0], seeds))
    k = len(chosen) + 1
    basis.size[0], basis.members[1:k], basis.inside[chosen] = k, chosen, True
    basis.R[0, :k], basis.R[1:k, 1:k] = 1.0, R


def clear_rank(gram: Gram, rows: Indices) -> int:
    """Count how many of these rows `admit_block` would take."""
    return len(_factor(gram, rows)[1])


def _factor(gram: Gram, rows: Indices) -> tuple[Matrix, Indices]:
    """Choose clearly independent rows. Return their coordinates from the first row, and them."""
    if gram.complete:
        K = gram.among(rows)
    else:
        points = gram.points.take(rows, axis=0, mode="clip")
        K = kernel_matrix(gram.formula, points, points.T.copy())
        if rows[-1] == len(gram.points):  # The anchor
            K[-1] = K[:, -1] = -gram.formula.level
    from_origin = K[0].copy()
    K -= from_origin
    K -= (from_origin - from_origin[0])[:, None]
    tolerance = LEAST_SQUARED_HEIGHT * gram.magnitude
    checkpoint()
    if is_compiled():
        with suppress(ImportError):  # LAPACK is several times quicker, but it comes with SciPy.
            from ..accelerator import lapack_cholesky

            order = lapack_cholesky(K, tolerance)
            return K[: len(order), : len(order)], rows[order]
    Z, order = _pivoted_cholesky(K.__getitem__, K.diagonal(), tolerance, len(K))
    return Z[:, order], rows[order]


def _pivoted_cholesky(
    row: Callable[[int], Vector], diagonal: Vector, tolerance: float, max_rank: int
) -> tuple[Matrix, Indices]:
    """Factor the matrix with these rows as ZᵀZ, down to the tolerance. Return Z and its pivots."""
    remainder = diagonal.copy()
    Z = np.zeros((min(max_rank, len(remainder)), len(remainder)))
    pivots = np.zeros(len(Z), np.intp)
    for rank in range(len(Z)):
        checkpoint()
        pivot = pivots[rank] = int(remainder.argmax())
        if remainder[pivot] <= tolerance:
            return Z[:rank], pivots[:rank]
        Z[rank] = (row(pivot) - Z[:rank, pivot] @ Z[:rank]) / np.sqrt(remainder[pivot])
        remainder -= Z[rank] ** 2
    return Z, pivots
