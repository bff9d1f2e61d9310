"""The labelled points of a scene, with the names that their file gave them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..common import MAX_POINTS
from .fields import SceneError

MAX_COORDINATE = 1e13  # leaves room for timestamps in milliseconds

Window = tuple[float, float, float, float]  # left, right, bottom, top
# Points on nearly one spot still get a window that is far wider than the narrowest allowed.
LEAST_EXTENT, LEAST_RELATIVE_EXTENT = 1e-9, 1e-6


@dataclass(frozen=True, eq=False)
class Points:
    X: NDArray[np.float64]
    y: NDArray[np.float64]
    axes: tuple[str, str] = ("x₁", "x₂")
    classes: tuple[str, str] = ("−1", "+1")
    # A link names an "example" and spells "drawn" points out. An "upload" stays out of it.
    origin: str = "drawn"

    @classmethod
    def from_rows(cls, rows: ArrayLike, **names: Any) -> "Points":
        """Check and take rows of (x₁, x₂, label)."""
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
        if not (np.abs(table[:, 2]) == 1).all():
            raise SceneError("Each label must be −1 or 1.")
        return cls(table[:, :2].copy(), table[:, 2].copy(), **names)

    def __len__(self) -> int:
        return len(self.y)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Points)
            and (self.axes, self.classes, self.origin) == (other.axes, other.classes, other.origin)
            and np.array_equal(self.X, other.X)
            and np.array_equal(self.y, other.y)
        )

    @property
    def rows(self) -> NDArray[np.float64]:
        return np.column_stack([self.X, self.y])

    def edited(self, rows: ArrayLike) -> "Points":
        """Return other rows under the same names. An edited example counts as drawn."""
        origin = "upload" if self.origin == "upload" else "drawn"
        points = Points.from_rows(rows, axes=self.axes, classes=self.classes, origin=origin)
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

    def flipped(self, which: ArrayLike) -> "Points":
        rows = self.rows
        rows[np.asarray(which), 2] *= -1
        return self.edited(rows)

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
