"""The choices that turn a table into two classes in the plane, and what they select."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..common import quote
from .columns import MAX_CLASSES, class_name, column_of, is_numeric
from .limits import DataError
from .notes import notes

# Beyond this, squares and their sums overflow.
LARGEST_VALUE = 1e100


@dataclass(frozen=True)
class Choices:
    """With a `threshold`, rows whose label is above it are positive and no classes are named.

    Otherwise `positive` is set against `negative`, or against the rest if that is None.
    """

    label: str
    features: tuple[str, str]
    positive: str | None = None
    negative: str | None = None
    threshold: float | None = None
    standardise: bool = False


def check_cuttable(table: pd.DataFrame, label: str) -> None:
    if not is_numeric(table, label):
        raise DataError(f"Column {quote(label)} holds text, so a threshold cannot cut it.")


def signs(
    table: pd.DataFrame,
    label: str,
    positive: str | None,
    negative: str | None,
    threshold: float | None,
) -> np.ndarray:
    """Return +1 or −1 for each row, 0 if it is of another class, and NaN if it has no label."""
    column = column_of(table, label)
    if threshold is not None:
        if positive is not None or negative is not None:
            raise DataError("Choose either classes or a threshold, not both.")
        check_cuttable(table, label)
        return np.where(column.isna(), np.nan, np.where(column > threshold, 1.0, -1.0))
    if positive is None:
        raise DataError("Choose a positive class or a threshold.")
    if positive == negative:
        raise DataError(f"{quote(positive)} cannot be both the positive and the negative class.")
    codes, values = pd.factorize(column)
    names = [class_name(value) for value in values.tolist()]
    # The code of a missing label is −1, which picks the NaN at the end.
    sign_of = np.append(np.full(len(names), -1.0 if negative is None else 0.0), np.nan)
    for name, sign in (positive, 1.0), (negative, -1.0):
        if name in names:
            sign_of[names.index(name)] = sign
        elif name is not None:
            known = ", ".join(map(quote, names[:MAX_CLASSES]))
            raise DataError(f"Column {quote(label)} has no class {quote(name)}. It has {known}.")
    return sign_of[codes]


def coordinates(table: pd.DataFrame, label: str, features: tuple[str, ...]) -> np.ndarray:
    """Return the two features of every row, with NaN where one is missing."""
    if len(features) != 2 or features[0] == features[1]:
        raise DataError("Choose two different columns as features.")
    if label in features:
        raise DataError(f"Column {quote(label)} cannot be both the label and a feature.")
    for name in features:
        if not is_numeric(table, name):
            problem = f"Column {quote(name)} holds text, so it cannot be a feature."
            raise DataError(" ".join([problem, *notes(table)]))
        if table[name].abs().max() > LARGEST_VALUE:
            raise DataError(
                f"Column {quote(name)} has values beyond {LARGEST_VALUE:g}. Rescale it."
            )
    return table[list(features)].to_numpy(dtype=float)
