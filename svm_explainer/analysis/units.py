"""Whether points are of the size that the usual values of c, γ and ε are meant for."""

import numpy as np

from svm_engine import Matrix

LARGEST_ORDINARY = 12
NARROWEST_ORDINARY = 0.05


def of_ordinary_size(X: Matrix) -> bool:
    """Say yes for whatever is clicked into a lesson's window, even with a few points far out."""
    if not len(X):
        return True
    extents = np.ptp(X, axis=0)
    narrow = len(X) > 2 and ((extents > 0) & (extents < NARROWEST_ORDINARY)).any()
    return not narrow and bool(np.quantile(np.abs(X), 0.75, axis=0).max() <= LARGEST_ORDINARY)
