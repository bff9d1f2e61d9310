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


def badly_scaled(X: np.ndarray) -> bool:
    """Say whether the spreads differ widely, or are so far from 1 that no usual c or γ suits."""
    spreads = _spreads(X) if len(X) > 2 else np.zeros(0)
    if not spreads.any():
        return False
    narrow, wide = spreads[spreads > 0].min(), spreads.max()
    return not 1 / UNEQUAL_SPREADS <= wide <= UNEQUAL_SPREADS * min(narrow, 1)


def centre_and_spread(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return what to subtract from each feature and divide it by, for mean 0 and spread 1."""
    spreads = _spreads(X)
    return X.mean(axis=0), np.where(spreads > 0, spreads, 1.0)


def standardised(X: np.ndarray, names: Sequence[str]) -> tuple[np.ndarray, tuple[str, ...]]:
    """Return the features with mean 0 and spread 1, and their new names."""
    centre, spread = centre_and_spread(X)
    return (X - centre) / spread, tuple(f"{name} (standardised)" for name in names)
