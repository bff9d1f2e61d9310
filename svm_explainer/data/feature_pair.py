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


def best_pair(columns: Sequence[Vector], y: Vector) -> tuple[int, int]:
    """Return the indices of the best two columns, in order. Rows whose y is NaN are not used."""
    rows = np.flatnonzero(~np.isnan(y))
    rows = rows[stratified_rows(y[rows], SAMPLE_ROWS)]
    X, y = np.array([column[rows] for column in columns]).T, y[rows]
    distinct = np.array([len(np.unique(x)) for x in X.T])
    pools = (np.flatnonzero(distinct >= least).tolist() for least in (MANY_VALUES, 3, 0))
    pool = next(pool for pool in pools if len(pool) >= 2)
    with np.errstate(all="ignore"):  # absurdly large values only spoil their own score
        shortlist = sorted(sorted(pool, key=lambda j: -_clarity(X[:, [j]], y))[:SHORTLIST])
        return max(combinations(shortlist, 2), key=lambda pair: _clarity(X[:, pair], y))


def _clarity(X: np.ndarray, y: np.ndarray) -> float:
    """Add the shares of the classes' variance that a plane and a coarse grid explain.

    The plane rewards a wide gap; the grid also sees rings and XOR. Missing rows count against.
    """
    checkpoint()
    complete = ~np.isnan(X).any(axis=1)
    X, y = X[complete], y[complete]
    if not (len(y) and np.ptp(y)) or not (0 < X.std(axis=0).min() <= X.std(axis=0).max() < np.inf):
        return -1.0
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    if X.shape[1] == 2 and abs(np.mean(X[:, 0] * X[:, 1])) > COLLINEAR:
        return 0.0
    classes = np.unique(y)
    # A column for each class says which rows belong to it. Of two, one says it all.
    members = 1.0 * (y[:, None] == (classes if len(classes) > 2 else classes[1:]))
    members -= members.mean(axis=0)
    by_plane = np.sum((X @ np.linalg.lstsq(X, members)[0]) ** 2)
    cells = np.zeros(len(y), dtype=int)
    for x in X.T:
        cells = cells * BINS + np.searchsorted(np.quantile(x, np.arange(1, BINS) / BINS), x)
    sizes = np.maximum(np.bincount(cells), 1)
    by_grid = sum(np.sum(np.bincount(cells, column) ** 2 / sizes) for column in members.T)
    return float((by_plane + by_grid) / np.sum(members**2) * complete.mean())
