"""The labelled points of a scene, with the names that their file gave them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..common import MAX_POINTS
from .fields import SceneError

MAX_COORDINATE = 1e13  # leaves room for timestamps in milliseconds

# Classes are numbered from 0 in the code. These are their labels in rows, links and files.
LABELS = (1, -1, 3, 4, 5)
USUAL_NAMES = ("−1", "+1", "3", "4", "5")  # in the order of `Points.listed_names`
THE_REST = "the rest"

Window = tuple[float, float, float, float]  # left, right, bottom, top
# Points on nearly one spot still get a window that is far wider than the narrowest allowed.
LEAST_EXTENT, LEAST_RELATIVE_EXTENT = 1e-9, 1e-6


@dataclass(frozen=True, eq=False)
class Rest:
    """What is hidden when every class but the first is called "the rest"."""

    numbers: NDArray[np.int64]  # each point's class
    second_name: str


@dataclass(frozen=True, eq=False)
class Points:
    """Points of up to five classes.

    `y` and `classes` always describe two: class +1, and all the others together. `numbers` and
    `names` tell every class apart.
    """

    X: NDArray[np.float64]
    y: NDArray[np.float64]  # −1 or +1
    axes: tuple[str, str] = ("x₁", "x₂")
    classes: tuple[str, str] = ("−1", "+1")
    # A link names an "example" and spells "drawn" points out. An "upload" stays out of it.
    origin: str = "drawn"
    further_names: tuple[str, ...] = USUAL_NAMES[2:]  # of the third, fourth and fifth class
    rest: Rest | None = None  # None unless some point is in one of those

    @classmethod
    def from_rows(cls, rows: ArrayLike, classes: Sequence[str] = (), **details: Any) -> "Points":
        """Check and take rows of (x₁, x₂, label). `classes` are in the order of `listed_names`."""
        try:
            table = np.array(rows, dtype=float)
        except (TypeError, ValueError, OverflowError):
            table = np.array(np.nan)
        if table.shape == (0,):
            table = table.reshape(0, 3)
        if table.ndim != 2 or table.shape[1] != 3:
            raise SceneError("Each point must be three numbers: two coordinates and a label.")
        if len(table) > MAX_POINTS:
            raise SceneError(f"A scene holds at most {MAX_POINTS:,} points.")
        if not (np.abs(table[:, :2]) <= MAX_COORDINATE).all():
            raise SceneError(f"Coordinates must be numbers within ±{MAX_COORDINATE:g}.")
        labels = table[:, 2]
        if not np.isin(labels, (*LABELS, 2)).all():  # 2 is another way to write −1
            raise SceneError("Each label must be −1 or 1, or 3, 4 or 5 for a further class.")
        second, first, *further = (*classes, *USUAL_NAMES[len(classes) :])
        numbers = np.where(labels == -1, 1, labels - 1).astype(np.int64)
        rest = Rest(numbers, second) if (numbers > 1).any() else None
        return cls(
            table[:, :2].copy(),
            np.where(numbers == 0, 1.0, -1.0),
            classes=(THE_REST if rest else second, first),
            further_names=tuple(further),
            rest=rest,
            **details,
        )

    def __len__(self) -> int:
        return len(self.y)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Points)
            and (self.axes, self.names, self.origin) == (other.axes, other.names, other.origin)
            and np.array_equal(self.X, other.X)
            and np.array_equal(self.numbers, other.numbers)
        )

    @property
    def numbers(self) -> NDArray[np.int64]:
        """Each point's class, from 0 for class +1."""
        return np.where(self.y > 0, 0, np.maximum(self.rest.numbers, 1) if self.rest else 1)

    @property
    def names(self) -> tuple[str, ...]:
        """The names of all five classes, by their numbers."""
        second, first = self.classes
        return first, self.rest.second_name if self.rest else second, *self.further_names

    @property
    def listed_names(self) -> tuple[str, ...]:
        """The names as a file lists them: class −1, class +1, and the others if they have any."""
        first, second, *further = self.names
        return second, first, *(() if self.further_names == USUAL_NAMES[2:] else further)

    @property
    def present(self) -> list[int]:
        """The numbers of the classes that have points."""
        return np.unique(self.numbers).tolist()

    @property
    def rows(self) -> NDArray[np.float64]:
        return np.column_stack([self.X, np.take(LABELS, self.numbers)])

    def edited(self, rows: ArrayLike) -> "Points":
        """Return other rows under the same names. An edited example counts as drawn."""
        origin = "upload" if self.origin == "upload" else "drawn"
        points = Points.from_rows(rows, self.listed_names, axes=self.axes, origin=origin)
        return self if replace(points, origin=self.origin) == self else points

    def added(self, rows: ArrayLike) -> "Points":
        return self.edited(np.vstack([self.rows, np.reshape(rows, (-1, 3))]))

    def kept(self, mask: ArrayLike) -> "Points":
        return self.edited(self.rows[np.asarray(mask, dtype=bool)])

    def without(self, index: int) -> "Points":
        return self.kept(np.arange(len(self)) != index)

    def moved(self, index: int, place: ArrayLike) -> "Points":
        rows = self.rows
        rows[index, :2] = place
        return self.edited(rows)

    def reclassed(self, which: ArrayLike, numbers: ArrayLike) -> "Points":
        rows = self.rows
        rows[np.asarray(which), 2] = np.take(LABELS, np.asarray(numbers))
        return self.edited(rows)

    def flipped(self, which: ArrayLike) -> "Points":
        """Move points from class +1 to class −1, and from any other class to +1."""
        return self.reclassed(which, np.where(self.y[np.asarray(which)] > 0, 1, 0))

    def window(self, with_origin: bool = False) -> Window:
        """Return a window that shows every point, with room around them."""
        if not len(self):
            return (-4.0, 4.0, -3.0, 3.0)
        shown = np.vstack([self.X, [0.0, 0.0]]) if with_origin else self.X
        low, high = shown.min(axis=0), shown.max(axis=0)
        extent = max((high - low).max(), LEAST_RELATIVE_EXTENT * np.abs(shown).max(), LEAST_EXTENT)
        padding = (
            extent * (0.08 if len(self) > 20 else 0.12 if len(self) > 7 else 0.3)
            if (high > low).any()
            else max(extent, 3)
        )
        return (low[0] - padding, high[0] + padding, low[1] - padding, high[1] + padding)
