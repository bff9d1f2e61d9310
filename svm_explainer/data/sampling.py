"""A repeatable sample that keeps the proportions of the classes."""

import numpy as np


def stratified_rows(y: np.ndarray, limit: int, seed: int = 0) -> np.ndarray:
    """Return at most `limit` indices in increasing order, with at least one from each class."""
    if len(y) <= limit:
        return np.arange(len(y))
    order = np.random.default_rng(seed).permutation(len(y))
    classes = [order[y[order] == label] for label in np.unique(y)[::-1]]
    shares = np.array([max(round(limit * len(rows) / len(y)), 1) for rows in classes])
    while shares.sum() > limit:  # Rounding has taken too many, so the largest share gives way.
        shares[len(shares) - 1 - shares[::-1].argmax()] -= 1
    while shares.sum() < limit:
        shares[np.argmax([len(rows) for rows in classes] - shares)] += 1
    taken = [rows[:share] for rows, share in zip(classes, shares, strict=True)]
    return np.sort(np.concatenate(taken))
