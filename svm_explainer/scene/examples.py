"""The examples. Links name them, so the points that one gives for a seed must never change."""

import csv
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import RandomState  # unlike Generator, its stream is fixed for good
from numpy.typing import NDArray

from .points import Points

Array = NDArray[np.float64]
Shape = Callable[[Array, float, RandomState], Array]


@dataclass(frozen=True)
class Example:
    title: str
    group: str
    shape: Shape | None = None  # a generator that takes size, noise and seed, or else…
    fixed: Callable[[], Points] = partial(Points.from_rows, [], origin="example")
    settings: dict[str, Any] = field(default_factory=dict)

    def points(self, n: int, noise: float, seed: int) -> Points:
        if self.shape is None:
            return self.fixed()
        y = np.resize([1.0, -1.0], n)
        # Rounding hides the last bits of sin and cos, which differ between platforms.
        X = self.shape(y, noise, RandomState(seed)).round(3)
        return Points(X + 0.0, y, origin="example")


def _scatter(y: Array, random: RandomState) -> Array:
    return random.standard_normal((len(y), 2))


def _blobs(y: Array, noise: float, random: RandomState) -> Array:
    return np.outer(y, [1.1, 0.6]) + 3.1 * noise * _scatter(y, random)


def _separable(y: Array, noise: float, random: RandomState) -> Array:
    """Blobs folded away from a corridor through the origin: separable at any noise."""
    across, along = (2 * noise * _scatter(y, random)).T
    distance = y * (0.5 + np.abs(1.0 + across))
    return np.outer(distance, [0.8, 0.6]) + np.outer(1.4 * along, [-0.6, 0.8])


def _outlier(y: Array, noise: float, random: RandomState) -> Array:
    X = _separable(y, noise, random)
    X[0] = (-3.2, -2.2)
    return X


def _moons(y: Array, noise: float, random: RandomState) -> Array:
    angle = random.uniform(0, np.pi, len(y))
    arc = np.column_stack([1.6 * np.cos(angle) - 0.8, 1.6 * np.sin(angle) - 0.4])
    return y[:, None] * arc + noise * _scatter(y, random)


def _circles(y: Array, noise: float, random: RandomState) -> Array:
    angle = random.uniform(0, 2 * np.pi, len(y))
    ring = np.column_stack([np.cos(angle), np.sin(angle)])
    return np.where(y > 0, 0.7, 2.0)[:, None] * ring + 0.7 * noise * _scatter(y, random)


def _xor(y: Array, noise: float, random: RandomState) -> Array:
    side = np.resize([1.0, 1.0, -1.0, -1.0], len(y))
    return 1.2 * np.column_stack([side, side * y]) + 1.5 * noise * _scatter(y, random)


def _measured(filename: str, classes: tuple[str, ...]) -> Points:
    """Read some species of a real data set that lies beside this file. The README credits them."""
    with Path(__file__).with_name(filename).open(encoding="utf-8") as file:
        (first, second, _), *lines = csv.reader(file)
    labels = dict(zip(classes, (-1, 1, 3), strict=False))
    rows = [(x1, x2, labels[species]) for x1, x2, species in lines if species in labels]
    return Points.from_rows(rows, axes=(first, second), classes=classes, origin="example")


_iris = partial(_measured, "iris.csv", ("versicolor", "virginica"))
_penguins = partial(_measured, "penguins.csv", ("Adélie", "Chinstrap"))
_three_species = partial(_measured, "penguins.csv", ("Adélie", "Chinstrap", "Gentoo"))


def _small(title: str, positive: list[Any], negative: list[Any], **settings: Any) -> Example:
    rows = [(*x, 1) for x in positive] + [(*x, -1) for x in negative]
    points = partial(Points.from_rows, rows, origin="example")
    settings = {"kernel": "linear", "margin": "hard", "bias": True} | settings
    return Example(title, "Small enough to work by hand", fixed=points, settings=settings)


EXAMPLES = {
    "blobs": Example("Overlapping blobs", "Generated", _blobs),
    "separable": Example("Separable blobs", "Generated", _separable),
    "outlier": Example("An outlier", "Generated", _outlier),
    "moons": Example("Moons", "Generated", _moons),
    "circles": Example("Circles", "Generated", _circles),
    "xor": Example("XOR", "Generated", _xor),
    # Li Hang, Statistical Learning Methods, example 7.1
    "three_points": _small("Three points (Li)", [(3, 3), (4, 3)], [(1, 1)]),
    # MIT 6.034, Artificial Intelligence, recitation problem
    "four_points": _small("Four points (MIT 6.034)", [(1, 3), (1, 1)], [(2, 2), (3, 2)]),
    # Zaki and Meira, Data Mining and Machine Learning, example 21.3
    "fourteen_points": _small(
        "Fourteen points (Zaki)",
        [(3.5, 4.25), (4, 3), (4, 4), (4.5, 1.75), (4.9, 4.5), (5, 4), (5.5, 2.5), (5.5, 3.5)],
        [(0.5, 1.5), (1, 2.5), (1.25, 0.5), (1.5, 1.5), (2, 2), (2.5, 0.75)],
    ),
    # Haykin, Neural Networks, the XOR problem
    "four_corners": _small(
        "XOR corners (Haykin)",
        [(-1, 1), (1, -1)],
        [(-1, -1), (1, 1)],
        kernel="poly",
        degree=2,
        gamma=1.0,
    ),
    "iris": Example("Iris petals", "Real data", fixed=_iris),
    "penguins": Example("Palmer penguins", "Real data", fixed=_penguins),
    "three_species": Example("Three penguin species", "Real data", fixed=_three_species),
    "empty": Example("Empty plane", "Your own"),
}
