"""Least squares with unknowns that may not be negative, by Lawson and Hanson's method."""

import numpy as np

from ..arrays import Matrix, Vector
from ..checkpoints import checkpoint


def non_negative_least_squares(A: Matrix, b: Vector) -> Vector:
    """Return the x ≥ 0 that minimises ‖A x − b‖."""
    x, residual = np.zeros(A.shape[1]), b
    refused = np.zeros(len(x), bool)  # Columns that only rounding made look useful.
    while True:
        checkpoint()
        slopes = np.where((x > 0) | refused, 0.0, residual @ A)
        if not (slopes > 0).any():
            return x
        column = int(slopes.argmax())
        trial = _with_column(A, b, x, column)
        trial_residual = b - A @ trial
        # The residual falls strictly, so no set of columns comes back and the search ends.
        if trial_residual @ trial_residual < residual @ residual:
            x, residual = trial, trial_residual
            refused[:] = False
        else:
            refused[column] = True


def _with_column(A: Matrix, b: Vector, x: Vector, column: int) -> Vector:
    """Move x to the best fit by its columns and one more. Those that reach 0 on the way leave."""
    used = x > 0
    used[column] = True
    while True:
        fit = np.zeros(len(x))
        fit[used] = np.linalg.lstsq(A[:, used], b)[0]
        falling = np.flatnonzero(fit < 0)
        if len(falling) == 0:
            return fit
        shares = x[falling] / (x[falling] - fit[falling])
        x = np.maximum(x + shares.min() * (fit - x), 0.0)
        used[falling[shares.argmin()]] = False
