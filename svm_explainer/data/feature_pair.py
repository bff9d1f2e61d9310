"""Which two features show the classes best."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from svm_engine import Vector
from svm_engine.checkpoints import checkpoint

from .sampling import stratified_rows

SAMPLE_ROWS = 2_000
SHORTLIST = 16
BINS = 4
# Above this correlation the points lie on a line, and the second axis adds nothing.
COLLINEAR = 0.99
# A feature with fewer values stacks its points in a few stripes.
MANY_VALUES = 10


def best_pair(columns: Sequence[Vector], signs: Vector) -> tuple[int, int]:
    """Return the indices of the best two columns, in order. `signs` is ±1 for the rows in use."""
    rows = np.flatnonzero(np.abs(signs) == 1)
    rows = rows[stratified_rows(signs[rows], SAMPLE_ROWS)]
    X, y = np.array([column[rows] for column in columns]).T, signs[rows]
    distinct = np.array([len(np.unique(x)) for x in X.T])
    pools = (np.flatnonzero(distinct >= least).tolist() for least in (MANY_VALUES, 3, 0))
    pool = next(pool for pool in pools if len(pool) >= 2)
    with np.errstate(all="ignore"):  # absurdly large values only spoil their own score
        shortlist = sorted(sorted(pool, key=lambda j: -_clarity(X[:, [j]], y))[:SHORTLIST])
        return max(combinations(shortlist, 2), key=lambda pair: _clarity(X[:, pair], y))


def _clarity(X: np.ndarray, y: np.ndarray) -> float:
    """Add the shares of y's variance that a plane and a coarse grid explain.

    The plane rewards a wide gap; the grid also sees rings and XOR. Missing rows count against.
    """
    checkpoint()
    complete = ~np.isnan(X).any(axis=1)
    X, y = X[complete], y[complete]
    if not (len(y) and np.ptp(y)) or not (0 < X.std(axis=0).min() <= X.std(axis=0).max() < np.inf):
        return -1.0
    X, y = (X - X.mean(axis=0)) / X.std(axis=0), (y - y.mean()) / y.std()
    if X.shape[1] == 2 and abs(np.mean(X[:, 0] * X[:, 1])) > COLLINEAR:
        return 0.0
    by_plane = np.mean((X @ np.linalg.lstsq(X, y)[0]) ** 2)
    cells = np.zeros(len(y), dtype=int)
    for x in X.T:
        cells = cells * BINS + np.searchsorted(np.quantile(x, np.arange(1, BINS) / BINS), x)
    by_grid = np.sum(np.bincount(cells, y) ** 2 / np.maximum(np.bincount(cells), 1)) / len(y)
    return float((by_plane + by_grid) * complete.mean())
