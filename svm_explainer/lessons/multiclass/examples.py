"""The points of each step."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.random import RandomState  # unlike Generator, its stream is fixed for good
from numpy.typing import ArrayLike

from svm_explainer.course import example
from svm_explainer.scene import Points, Scene
from svm_explainer.scene.points import LABELS

LETTERS = ("B", "A", "C", "D", "E")  # class −1 is listed first


def _lettered(groups: Sequence[ArrayLike], **settings: Any) -> Callable[[], Scene]:
    @cache
    def scene() -> Scene:
        labelled = zip(groups, LABELS, strict=False)
        rows = [(*place, label) for group, label in labelled for place in np.asarray(group)]
        return Scene(Points.from_rows(rows, LETTERS)).fitted().set(**settings)

    return scene


def _clouds(centres: ArrayLike, size: int, spread: float, seed: int) -> list[ArrayLike]:
    random = RandomState(seed)
    return [(at + random.normal(0, spread, (size, 2))).round(2) for at in np.asarray(centres)]


# Each class is long and askew, which leaves a large triangle of tied votes between them.
THREE_CLASSES = _lettered(
    [
        [(-1.9, 1.4), (-0.9, 1.5), (-0.2, 2.0), (0.7, 2.5), (2.1, 2.4)],
        [(0.0, -2.6), (-1.2, -1.5), (-1.9, -1.6), (-2.2, -0.7), (-3.0, 0.4)],
        [(2.1, 1.3), (1.8, -0.1), (2.4, -0.8), (1.5, -1.5), (1.0, -3.0)],
    ],
    c=100,
    window=(-4.2, 4.2, -3.8, 3.8),
)
IN_A_ROW = _lettered(_clouds([(-2.2, -1.2), (0, 0), (2.2, 1.2)], 12, 0.55, seed=7), gamma=0.5)
FIVE_CLASSES = _lettered(
    _clouds([(-2.8, 1.6), (0.4, 2.2), (3, 0.4), (0.9, -1.6), (-2, -1.5)], 7, 0.65, seed=3), c=100
)
PENGUINS = example(example="three_species", gamma=0.1)
