"""Work on the upper triangle of R[:k, :k]. What lies below the diagonal means nothing.

Substitution takes one row after another, which is slow in Python. numpy has no triangular solver,
but on a small upper triangle its general one exchanges no rows, and so does just the same sums.
"""

import numpy as np

from ..arrays import Matrix, Vector
from ..compiled import compiled_as, inner
from ..primitives import add_scaled, dot

FEW_ROWS = 5  # Up to this many, even Python's loop is quicker than a call to the general solver.
BLOCK_ROWS = 32  # The general solver's work grows with the cube of this.
_UPPER = np.triu(np.ones((BLOCK_ROWS, BLOCK_ROWS), bool))


@inner
def _substitute_forwards(R: Matrix, k: int, z: Vector) -> None:
    for axis in range(k):
        z[axis] /= R[axis, axis]
        add_scaled(z[axis + 1 : k], -z[axis], R[axis, axis + 1 : k])


@compiled_as(_substitute_forwards)
def solve_for_frame(R: Matrix, k: int, z: Vector) -> None:
    """Overwrite z, which holds r, with the solution of Rᵀ z = r."""
    if k <= FEW_ROWS:
        _substitute_forwards(R, k, z)
        return
    for start in range(0, k, BLOCK_ROWS):
        rows = slice(start, min(start + BLOCK_ROWS, k))
        rest = z[rows] - z[:start] @ R[:start, rows] if start else z[rows]
        # Read from its far corner, a lower triangle is an upper one.
        z[rows] = _solve_block(R[rows, rows].T[::-1, ::-1], rest[::-1])[::-1]


@inner
def _substitute_backwards(R: Matrix, k: int, z: Vector, d: Vector) -> None:
    for back in range(k):
        m = k - 1 - back
        d[m] = (z[m] - dot(R[m, m + 1 : k], d[m + 1 : k])) / R[m, m]


@compiled_as(_substitute_backwards)
def solve_for_members(R: Matrix, k: int, z: Vector, d: Vector) -> None:
    """Write the solution of R d = z into d."""
    if k <= FEW_ROWS:
        _substitute_backwards(R, k, z, d)
        return
    for end in range(k, 0, -BLOCK_ROWS):
        rows = slice(max(end - BLOCK_ROWS, 0), end)
        rest = z[rows] - R[rows, end:k] @ d[end:k] if end < k else z[rows]
        d[rows] = _solve_block(R[rows, rows], rest)


def _solve_block(block: Matrix, right: Vector) -> Vector:
    size = len(right)
    try:
        upper: Matrix = np.where(_UPPER[:size, :size], block, 0.0)
        return np.asarray(np.linalg.solve(upper, right), float)
    except np.linalg.LinAlgError:  # Substitution would divide by this zero and carry on.
        return np.full(size, np.nan)


@inner
def _shift_rows(R: Matrix, k: int, column: int) -> None:
    for axis in range(k):
        row = R[axis, max(column, axis - 1) : k]
        for m in range(len(row) - 1):
            row[m] = row[m + 1]


@compiled_as(_shift_rows)
def drop_column(R: Matrix, k: int, column: int) -> None:
    """Move the later columns one place to the left. Each then reaches just below the diagonal."""
    R[:k, column : k - 1] = R[:k, column + 1 : k]
