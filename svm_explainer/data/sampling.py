"""A repeatable sample that keeps the proportions of the two classes."""

import numpy as np


def stratified_rows(y: np.ndarray, limit: int, seed: int = 0) -> np.ndarray:
    """Return at most `limit` indices in increasing order, with at least one from each class."""
    if len(y) <= limit:
        return np.arange(len(y))
    order = np.random.default_rng(seed).permutation(len(y))
    positive, negative = order[y[order] > 0], order[y[order] < 0]
    share = min(max(round(limit * len(positive) / len(y)), 1), limit - 1)
    return np.sort(np.concatenate([positive[:share], negative[: limit - share]]))
