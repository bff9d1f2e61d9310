"""Seeded families of the inputs that break SVM solvers."""

import math
from dataclasses import replace

import numpy as np

from svm_engine import RBF, Linear, Polynomial, Problem, Regression


def coin_flips(rng, n):
    return rng.permutation(np.resize([1.0, -1.0], n))


def noisy_split(rng, X):
    """Label by a line, often one along the grid, and flip a few labels or none."""
    normal = rng.integers(-1, 2, X.shape[1]) if rng.random() < 0.6 else rng.normal(size=X.shape[1])
    score = X @ normal
    y = np.where(score > np.median(score), 1.0, -1.0)
    y[rng.random(len(y)) < rng.choice([0.0, 0.1, 0.4])] *= -1
    y[0] *= -1 if abs(y.sum()) == len(y) else 1
    return y


def blobs(rng, n):
    y = coin_flips(rng, n)
    return rng.normal(size=(n, rng.choice([1, 2, 2, 2, 5]))) + rng.uniform(0, 3) * y[:, None], y


def grid(rng, n):
    X = rng.integers(-3, 4, size=(n, 2)) * rng.choice([1.0, 0.5, 0.1])
    return X, noisy_split(rng, X)


def symmetric(rng, n):
    half = rng.integers(-3, 4, (n // 2 + 1, 2)) if rng.random() < 0.5 else rng.normal(size=(n, 2))
    y = noisy_split(rng, half)
    mirror = [[-1, 1], [1, -1], [-1, -1]][rng.integers(3)]
    return np.vstack([half, half * mirror]), np.append(y, y * rng.choice([1, -1]))


def collinear(rng, n):
    along = rng.integers(-5, 6, n) if rng.random() < 0.5 else rng.normal(size=n)
    X = np.outer(along, rng.integers(1, 4, 2)) + rng.integers(-1, 2, 2)
    return X, noisy_split(rng, X)


def duplicates(rng, n):
    X, y = blobs(rng, n // 2 + 2)
    picks = np.append(np.arange(len(y)), rng.integers(len(y), size=n // 2))
    return X[picks], y[picks]


def both_labels(rng, n):
    X, y = (blobs if rng.random() < 0.5 else grid)(rng, n)
    twins = rng.choice([1, n // 2, n])
    return np.vstack([X, X[:twins]]), np.append(y, -y[:twins])


def near_duplicates(rng, n):
    X, y = (duplicates if rng.random() < 0.5 else grid)(rng, n)
    return X + 10.0 ** rng.uniform(-12, -4) * rng.normal(size=X.shape), y


def unbalanced(rng, n):
    y = np.where(np.arange(51 * (1 + n // 30)) % 51, -1.0, 1.0)
    return rng.normal(size=(len(y), 2)) + rng.uniform(0, 2) * y[:, None], y


def scaled(rng, n):
    X, y = (blobs if rng.random() < 0.7 else grid)(rng, n)
    return X * 10.0 ** rng.uniform(-3, 5, rng.choice([1, X.shape[1]])), y


def far_away(rng, n):
    X, y = (blobs if rng.random() < 0.7 else grid)(rng, n)
    return X + (10.0 ** rng.uniform(1, 5) * rng.normal(size=X.shape[1])).round(), y


def many_features(rng, n):
    X = rng.integers(-1, 2, (n, 25)) / 4 if rng.random() < 0.5 else rng.normal(size=(n, 25)) / 4
    X[:, rng.choice([2, 25]) :] = 0
    return X, noisy_split(rng, X)


FAMILIES = {
    family.__name__: family
    for family in (
        blobs,
        grid,
        symmetric,
        collinear,
        duplicates,
        both_labels,
        near_duplicates,
        unbalanced,
        scaled,
        far_away,
        many_features,
    )
}


def random_problem(family, seed):
    """Draw γ from 1e-6 to 1e3 and C from 1e-6 to 1e8, half of the time from their usual middle."""
    rng = np.random.default_rng([seed, *family.encode()])
    X, y = FAMILIES[family](rng, int(rng.integers(3, 50)))
    gamma = 10.0 ** (rng.uniform(-6, 3) if rng.random() < 0.5 else rng.uniform(-1, 1))
    polynomial = Polynomial(int(rng.integers(2, 5)), 1.0, rng.choice([1.0, 1.0, 0.0]))
    kernel = [Linear(), polynomial, RBF(gamma)][seed % 3]
    C = 10.0 ** (rng.uniform(-6, 8) if rng.random() < 0.5 else rng.integers(-2, 4))
    c = math.inf if rng.random() < 0.15 else C * len(y)
    return Problem(X, y, c, kernel, bias=rng.random() < 0.6)


def random_weights(rng, y):
    """Draw weights of a kind that people use, or of one that tests the arithmetic."""
    n, kind = len(y), rng.integers(6)
    if kind == 0:  # Balanced: the two classes' totals are equal but for rounding.
        return np.where(y > 0, n / max(2 * (y > 0).sum(), 1), n / max(2 * (y <= 0).sum(), 1))
    if kind == 1:
        return np.where(y > 0, rng.choice([0.1, 1 / 3, 2, 7, 50]), 1.0)
    if kind == 2:  # Counts, as in a bootstrap sample.
        return rng.integers(0, 4, n).astype(float)
    if kind == 3:
        return rng.random(n) * (rng.random(n) < 0.8)
    if kind == 4:
        return rng.integers(1, 10, n) / 10
    return 10.0 ** rng.uniform(-3, 3, n)


def weighted_problem(family, seed):
    problem, rng = random_problem(family, seed), np.random.default_rng([seed, 1])
    if rng.random() < 0.1:  # A class of one point.
        problem = replace(problem, y=np.arange(problem.n) == rng.integers(problem.n))
    return replace(problem, weights=random_weights(rng, problem.y))


def random_targets(rng, X, labels):
    along = X @ rng.integers(-1, 3, X.shape[1])
    along = (along - along[0]) / (np.ptp(along) or 1.0) * 4
    kind = rng.integers(8)
    if kind == 0:
        return np.full(len(X), 0.7)
    if kind == 1:  # On a line exactly, so that all are tied.
        return along
    if kind == 2:  # Few values, so that one point's upper edge is another's lower edge.
        return (along + labels).round()
    if kind == 3:
        return along + 100.0 * (np.arange(len(X)) == 1)
    return np.sin(2 * along) + along / 2 + rng.normal(size=len(X)) / 3


def regression_problem(family, seed):
    """ε is 0, ordinary, or so large that the tube just holds every point, or more."""
    base, rng = random_problem(family, seed), np.random.default_rng([seed, 2])
    y = random_targets(rng, base.X, base.y)
    epsilon = rng.choice([0, 0, 0.01, 0.1, 0.1, 0.25, 0.5, 0.5, np.ptp(y) / 2, np.ptp(y)])
    weights = random_weights(rng, base.y) if rng.random() < 0.3 else None
    unit = 10.0 ** rng.integers(-6, 7) if rng.random() < 0.3 else 1.0
    shift = 1000.0 if base.bias and rng.random() < 0.2 else 0.0
    c = unit * (base.n if base.hard else base.c)
    return Regression(
        base.X, unit * (y + shift), c, base.kernel, base.bias, weights, unit * epsilon
    )


KINDS = {"classes": random_problem, "weights": weighted_problem, "regression": regression_problem}


def random_span(problem, seed):
    """Six decades of c, which start at a C from 1e-6 to 1."""
    unit = (np.ptp(problem.y) or 1.0) if isinstance(problem, Regression) else 1.0
    low = unit * problem.n * 10.0 ** np.random.default_rng(seed).uniform(-6, 0)
    return low, low * 1e6


def edited(problem, seed):
    """The problem after one edit of the kind that the app makes."""
    rng = np.random.default_rng(seed)
    X, y, i = problem.X.copy(), problem.y.copy(), rng.integers(problem.n)
    weights = problem.weights
    edit = rng.choice(["move", "add", "delete", "flip", "c", "kernel"])
    if edit == "move":
        X[i] += X.std(axis=0) * rng.normal(size=X.shape[1]) / 4
    elif edit == "add":
        X, y = np.insert(X, i, X.mean(axis=0), axis=0), np.insert(y, i, y[0])
        weights = None if weights is None else np.insert(weights, i, 1.0)
    elif edit == "delete":
        X, y = np.delete(X, i, axis=0), np.delete(y, i)
        weights = None if weights is None else np.delete(weights, i)
    elif edit == "flip":
        y[i] *= -1
    elif edit == "c":
        return replace(problem, c=min(problem.c, 1e8) * 10.0 ** rng.uniform(-2, 2))
    else:
        return replace(problem, kernel=[Linear(), Polynomial(), RBF(0.5)][rng.integers(3)])
    return replace(problem, X=X, y=y, weights=weights)
