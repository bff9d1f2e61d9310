"""The choices that turn a table into classes of points, and what they select."""

from dataclasses import dataclass

import numpy as np

from svm_engine import Vector
from svm_engine.arrays import Mask

from ..common import quote
from .columns import class_counts
from .limits import MOST_KEPT_CLASSES, DataError
from .table import MOST_LISTED, Table

# Beyond this, squares and their sums overflow.
LARGEST_VALUE = 1e100


@dataclass(frozen=True)
class Choices:
    """With a `threshold`, rows whose label is above it are positive and no classes are named.

    With three or more `classes`, each stays a class of its own. Otherwise `positive` is set
    against `negative`, or against the rest if that is None.
    """

    label: str
    features: tuple[str, ...]
    positive: str | None = None
    negative: str | None = None
    threshold: float | None = None
    standardise: bool = False
    ids: tuple[str, ...] = ()  # columns that only name the rows
    held_out: str | bool = False  # the table or column that says what to test on; True: a quarter
    classes: tuple[str, ...] = ()


def check_cuttable(table: Table, label: str) -> None:
    if not table.column(label).numeric:
        raise DataError(f"Column {quote(label)} holds text, so a threshold cannot cut it.")


def check_classes(table: Table, choices: Choices) -> None:
    label, positive, negative = choices.label, choices.positive, choices.negative
    if choices.classes:
        _check_many_classes(choices)
    elif choices.threshold is not None:
        if positive is not None or negative is not None:
            raise DataError("Choose either classes or a threshold, not both.")
        check_cuttable(table, label)
    elif positive is None:
        raise DataError("Choose a positive class or a threshold.")
    elif positive == negative:
        raise DataError(f"{quote(positive)} cannot be both the positive and the negative class.")
    column = table.column(label)
    for name in filter(None, (positive, negative, *choices.classes)):
        if column.value_of(name) not in column.values:
            known = ", ".join(map(quote, list(class_counts(table, label))[:MOST_LISTED]))
            raise DataError(f"Column {quote(label)} has no class {quote(name)}. It has {known}.")


def _check_many_classes(choices: Choices) -> None:
    classes = choices.classes
    if (choices.positive, choices.negative, choices.threshold) != (None, None, None):
        raise DataError("With a list of classes there is no positive, negative or threshold.")
    if len(classes) < 3 or len(set(classes)) < len(classes):
        raise DataError("List at least three different classes. For two, say which is positive.")
    if len(classes) > MOST_KEPT_CLASSES:
        raise DataError(
            f"That is {len(classes):,} classes of {quote(choices.label)}, and the limit is "
            f"{MOST_KEPT_CLASSES}, because each pair of classes needs an SVM of its own."
        )


def check_features(table: Table, choices: Choices) -> None:
    features = choices.features
    if len(features) < 2 or len(set(features)) < len(features):
        raise DataError("Choose at least two different columns as features.")
    if choices.label in features:
        raise DataError(f"Column {quote(choices.label)} cannot be both the label and a feature.")
    for name in features:
        if not table.column(name).numeric:
            problem = f"Column {quote(name)} holds text, so it cannot be a feature."
            raise DataError(" ".join([problem, *table.notes]))
        if (np.abs(table[name]) > LARGEST_VALUE).any():
            raise DataError(
                f"Column {quote(name)} has values beyond {LARGEST_VALUE:g}. Rescale it."
            )


def class_codes(table: Table, choices: Choices) -> Vector:
    """Return +1 or −1 for each row or, with more than two classes, 1, 2, 3, …

    It is 0 for a row of another class, and NaN for one that has no label.
    """
    column = table.column(choices.label)
    values = column.values
    if choices.classes:
        codes = np.zeros(len(values))
        for code, name in enumerate(choices.classes, 1):
            codes[values == column.value_of(name)] = code
    elif choices.threshold is not None:
        codes = np.where(values > choices.threshold, 1.0, -1.0)
    else:
        others = -1.0 if choices.negative is None else 0.0
        codes = np.where(values == column.value_of(choices.negative or ""), -1.0, others)
        codes[values == column.value_of(choices.positive or "")] = 1.0
    return np.where(np.isnan(values), np.nan, codes)


def in_use(codes: Vector) -> Mask:
    """Mark the rows that belong to one of the chosen classes."""
    return np.abs(codes) >= 1
