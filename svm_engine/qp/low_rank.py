"""Cholesky's method with pivoting: coordinates for a kernel that has none, and a first basis."""

import ctypes

import numpy as np
from numba.extending import get_cython_function_address

from ..arrays import EPSILON, Indices, Matrix
from ..checkpoints import checkpoint
from ..kernel_rows import kernel_matrix
from .basis import Basis
from .spaces import Gram

LEAST_SQUARED_HEIGHT = 1e-6  # Lower points would mostly leave again, at a cost each.


def kernel_factor(gram: Gram, max_rank: int) -> Matrix:
    """Return Z, a column for each point, with ZᵀZ as near to K as the rank allows."""
    remainder = gram.diagonal.copy()
    Z = np.zeros((min(max_rank, len(remainder)), len(remainder)))
    for rank in range(len(Z)):
        checkpoint()
        pivot = int(remainder.argmax())
        if remainder[pivot] <= 16 * EPSILON * gram.magnitude:
            return Z[: max(rank, 1)]
        row = kernel_matrix(gram.formula, gram.points[pivot : pivot + 1], gram.columns)[0]
        Z[rank] = (row - Z[:rank, pivot] @ Z[:rank]) / np.sqrt(remainder[pivot])
        remainder -= Z[rank] ** 2
    return Z


def admit_block(gram: Gram, basis: Basis, seeds: Indices) -> None:
    """Do what `admit` does for a basis of one member, but with one call to LAPACK."""
    R, chosen = _factor(gram, np.append(basis.members[0], seeds))
    k = len(chosen) + 1
    basis.size[0], basis.members[1:k], basis.inside[chosen] = k, chosen, True
    basis.R[0, :k], basis.R[1:k, 1:k] = 1.0, R


def clear_rank(gram: Gram, rows: Indices) -> int:
    """Count how many of these rows `admit_block` would take."""
    return len(_factor(gram, rows)[1])


def _factor(gram: Gram, rows: Indices) -> tuple[Matrix, Indices]:
    """Choose clearly independent rows. Return their coordinates from the first row, and them."""
    points = gram.points.take(rows, axis=0, mode="clip")
    K = kernel_matrix(gram.formula, points, points.T.copy())
    if rows[-1] == len(gram.points):  # The anchor
        K[-1] = K[:, -1] = -gram.formula.level
    from_origin = K[0].copy()
    K -= from_origin
    K -= (from_origin - from_origin[0])[:, None]
    tolerance = LEAST_SQUARED_HEIGHT * gram.magnitude
    checkpoint()
    order = _pivoted_cholesky(K, tolerance)
    return K[: len(order), : len(order)], rows[order]


def _pivoted_cholesky(K: Matrix, tolerance: float) -> Indices:
    """Overwrite K's upper triangle with its factor. Return the rows that were chosen as pivots.

    This is LAPACK's dpstrf. SciPy's own wrapper would stop every other thread while it runs.
    """
    address = get_cython_function_address("scipy.linalg.cython_lapack", "dpstrf")
    dpstrf = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 9)(address)
    size, rank, info = (np.array(value, np.intc) for value in (len(K), 0, 0))
    order, work = np.empty(len(K), np.intc), np.empty(2 * len(K))
    lower = np.array(b"L")  # Fortran reads K by columns, so its lower triangle is our upper one.
    arguments = lower, size, K, size, order, rank, np.array(tolerance), work, info
    dpstrf(*(argument.ctypes.data for argument in arguments))
    return order[:rank] - 1
