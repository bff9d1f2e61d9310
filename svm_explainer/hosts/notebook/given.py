"""The X and y that `show` was given: checked, named, and in the forms that the pages take."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_engine import Matrix
from svm_engine.arrays import Indices

from ...common import MAX_POINTS, quote
from ...data import Table
from ...data.cleaning import distinct_names
from ...data.columns import MAX_CLASSES
from ...data.limits import check_shape
from ...data.table import Column, class_name
from ...scene import Points
from ...scene.points import LABELS, USUAL_NAMES
from ...your_data.prepared import LONGEST_NAME

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
PADDING = "(no second feature)"  # zeros, which change no kernel's value
USUAL_LABELS = dict(zip(USUAL_NAMES, (-1, 1, *LABELS[2:]), strict=True))


@dataclass(frozen=True, eq=False)
class Given:
    X: Matrix  # with at least two columns
    features: tuple[str, ...]
    label: str  # the name of y
    classes: NDArray[Any]  # the distinct labels, sorted
    codes: Indices  # each row's place among those

    @classmethod
    def of(cls, X: Any, y: Any) -> "Given":
        """Take arrays, lists or data frames. With a data frame, y may name one of its columns."""
        if X is None or y is None:
            raise ValueError("Give both X and y, or neither.")
        columns = list(getattr(X, "columns", ()))
        if isinstance(y, str):
            if y not in columns:
                raise ValueError(f"y must hold the labels or name a column of X, not {quote(y)}.")
            columns.remove(y)
            X, y = X[columns], X[y]
        matrix = _matrix(X, columns)
        classes, codes = _classes(y, len(matrix))
        if not any(isinstance(name, str) for name in columns):
            columns = [f"x{j + 1}".translate(SUBSCRIPTS) for j in range(matrix.shape[1])]
        if matrix.shape[1] == 1:
            matrix, columns = np.column_stack([matrix, np.zeros(len(matrix))]), [*columns, PADDING]
        label = getattr(y, "name", None)
        headings = (*columns, label if label and isinstance(label, str) else "y")
        *features, label = distinct_names(str(name)[:LONGEST_NAME] for name in headings)
        return cls(matrix, tuple(features), label, classes, codes)

    @property
    def is_drawable(self) -> bool:
        """Whether a scene can hold every row and tell every class apart."""
        return len(self.X) <= MAX_POINTS and len(self.classes) <= len(LABELS)

    @property
    def numeric(self) -> bool:
        return self.classes.dtype.kind in "iuf"

    @property
    def words(self) -> list[str]:
        """Each class as text."""
        return distinct_names(class_name(label)[:LONGEST_NAME] for label in self.classes.tolist())

    @property
    def positive(self) -> int:
        """The place of class +1: the later of two, as in scikit-learn, or else the first."""
        return int(len(self.classes) == 2)

    def named_labels(self) -> dict[str, Any]:
        """Return each class's name and label in a scene's order, with spare ones up to five."""
        labels, names = self.classes.tolist(), self.words
        if self.numeric and labels == [-1, 1]:
            return {name: USUAL_LABELS[name] for name in ("+1", "−1", *USUAL_NAMES[2:])}
        if self.positive:
            labels, names = labels[::-1], names[::-1]
        new = (
            count(math.floor(max(labels)) + 1) if self.numeric else map("class {}".format, count(3))
        )
        spare = list(
            islice((k for k in new if str(k) not in names), max(len(LABELS) - len(labels), 0))
        )
        # A bare 0 or 1 in a legend says nothing, and reads like the sign of the class.
        prefix = f"{self.label} = " if self.numeric else ""
        names = [f"{prefix}{name}" for name in (*names, *spare)]
        return dict(zip(names, (*labels, *spare), strict=True))

    def points(self, pair: Sequence[str]) -> Points:
        """Return the points on two of the features."""
        first, second, *further = self.named_labels()
        numbers = 1 - self.codes if self.positive else self.codes
        X = self.X[:, [self.features.index(name) for name in pair]]
        rows = np.column_stack([X, np.take(LABELS, numbers)])
        return Points.from_rows(rows, (second, first, *further), axes=tuple(pair))

    def labels_of(self, points: Points) -> NDArray[Any]:
        """Return the labels of a scene's points, as they were given if they still have them."""
        as_in_table = (f"{self.label} = {word}" for word in self.words)
        ours = dict(zip(as_in_table, self.classes.tolist(), strict=True)) | self.named_labels()
        if not all(points.names[number] in ours for number in points.present):
            return usual_labels(points)
        labels = [ours[points.names[number]] for number in points.numbers]
        if set(labels) <= set(self.classes.tolist()):
            return np.array(labels, self.classes.dtype)
        return np.array(labels, None if self.numeric else object)

    def table(self) -> Table:
        columns = [Column.of(*named) for named in zip(self.features, self.X.T, strict=True)]
        if self.numeric and len(set(self.classes.astype(float))) == len(self.classes):
            columns.append(Column.of(self.label, self.classes[self.codes].astype(float)))
        else:
            columns.append(Column.of(self.label, self.codes.astype(float), tuple(self.words)))
        return Table({column.name: column for column in columns})


def usual_labels(points: Points) -> NDArray[Any]:
    """Return ±1 for classes without names, and else the names."""
    names = [points.names[number] for number in points.numbers]
    if set(names) <= USUAL_LABELS.keys():
        return np.array([USUAL_LABELS[name] for name in names], int)
    return np.array(names)


def _matrix(X: Any, columns: Sequence[Any]) -> Matrix:
    if hasattr(X, "toarray"):  # a sparse matrix
        check_shape(X.shape[0], X.shape[-1])
        X = X.toarray()
    if (matrix := _numbers(X)) is None:
        for name in columns:
            if _numbers(X[name]) is None:
                raise ValueError(f"The column {quote(name)} of X must hold only numbers.")
        raise ValueError("X must hold only real numbers, in rows of one length.")
    if matrix.ndim not in (1, 2) or not matrix.size:
        raise ValueError(
            "X must have a row for each point and a column for each feature, "
            f"not the shape {matrix.shape}."
        )
    matrix = matrix.reshape(len(matrix), -1)
    check_shape(*matrix.shape)
    if len(unusable := np.flatnonzero(~np.isfinite(matrix).all(axis=1))):
        raise ValueError(f"Row {unusable[0]} of X has a missing or infinite value.")
    return matrix


def _numbers(values: Any) -> Matrix | None:
    try:
        array = np.asarray(values)
        return array.astype(float) if array.dtype.kind in "biufO" else None
    except (TypeError, ValueError, OverflowError):
        return None


def _is_missing(label: Any) -> bool:
    try:
        return bool(label is None or label != label or label in (math.inf, -math.inf))
    except TypeError:  # a data frame's missing value is neither true nor false
        return True


def in_order(labels: NDArray[Any]) -> tuple[NDArray[Any], Indices]:
    """Return the distinct labels, and each row's place among them."""
    try:
        return np.unique(labels, return_inverse=True)
    except TypeError:  # labels of several types have no order of their own
        written = [repr(label) for label in labels]
        _, first, codes = np.unique(written, return_index=True, return_inverse=True)
        return labels[first], codes


def _classes(y: Any, rows: int) -> tuple[NDArray[Any], Indices]:
    # numpy would turn a list of numbers and text into text, and NaN into "nan".
    mixed = isinstance(y, list | tuple) and len({isinstance(label, str) for label in y}) > 1
    labels = np.asarray(y, object if mixed else None)
    if labels.shape not in ((rows,), (rows, 1)):
        raise ValueError(
            f"y must have one label for each of the {rows:,} rows of X, "
            f"not the shape {labels.shape}."
        )
    labels = labels.ravel()
    if len(missing := np.flatnonzero([_is_missing(label) for label in labels.tolist()])):
        raise ValueError(f"The label in row {missing[0]} of y is missing or infinite.")
    classes, codes = in_order(labels)
    if len(classes) < 2:
        raise ValueError(
            f"y must have at least two classes, but every label is {quote(labels[0])}."
        )
    if len(classes) > max(MAX_CLASSES, rows / 2):
        raise ValueError(
            f"y has {len(classes):,} different values in {rows:,} rows, so it holds no classes. "
            "To classify a quantity, cut it first, as in y > 0."
        )
    return classes, codes
