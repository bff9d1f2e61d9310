"""Features on very different scales, and how to even them out."""

from collections.abc import Sequence

import numpy as np

UNEQUAL_SPREADS = 10


def _spreads(X: np.ndarray) -> np.ndarray:
    """Return each feature's standard deviation: exactly 0 for a constant, despite rounding."""
    return np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 0.0)


def unevenly_scaled(X: np.ndarray) -> bool:
    """Say whether one of two features would all but hide the other from an SVM."""
    if len(X) <= 2:
        return False
    narrow, wide = sorted(_spreads(X))
    return bool(0 < UNEQUAL_SPREADS * narrow < wide)


def standardised(X: np.ndarray, names: Sequence[str]) -> tuple[np.ndarray, tuple[str, ...]]:
    """Return the features with mean 0 and spread 1, and their new names."""
    spreads = _spreads(X)
    scaled = (X - X.mean(axis=0)) / np.where(spreads > 0, spreads, 1.0)
    return scaled, tuple(f"{name} (standardised)" for name in names)
