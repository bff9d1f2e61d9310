"""Which two features show the classes best."""

from itertools import combinations

import numpy as np
import pandas as pd

from .sampling import stratified_rows

SAMPLE_ROWS = 2_000
SHORTLIST = 16
BINS = 4
# Above this correlation the points lie on a line, and the second axis adds nothing.
COLLINEAR = 0.99


def best_pair(table: pd.DataFrame, names: list[str], signs: np.ndarray) -> tuple[str, str]:
    """Return the best two of `names`, in the order given. `signs` is ±1 for the rows in use."""
    rows = np.flatnonzero(np.abs(signs) == 1)
    rows = rows[stratified_rows(signs[rows], SAMPLE_ROWS)]
    X, y = table[names].iloc[rows].to_numpy(dtype=float), signs[rows]
    with np.errstate(all="ignore"):  # absurdly large values only spoil their own score
        alone = np.array([_clarity(X[:, [j]], y) for j in range(len(names))])
        shortlist = sorted(np.argsort(-alone, kind="stable")[:SHORTLIST])
        i, j = max(combinations(shortlist, 2), key=lambda pair: _clarity(X[:, pair], y))
    return names[i], names[j]


def _clarity(X: np.ndarray, y: np.ndarray) -> float:
    """Add the shares of y's variance that a plane and a coarse grid explain.

    The plane rewards a wide gap; the grid also sees rings and XOR. Missing rows count against.
    """
    complete = ~np.isnan(X).any(axis=1)
    X, y = X[complete], y[complete]
    if len(set(y)) < 2 or not (0 < X.std(axis=0).min() <= X.std(axis=0).max() < np.inf):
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
