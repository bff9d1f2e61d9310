"""Fill in the choices that the user has not made."""

from dataclasses import fields
from typing import Any

import numpy as np
import pandas as pd

from ..common import quote
from ..common.scaling import unevenly_scaled
from .choices import Choices, check_cuttable, coordinates, signs
from .columns import (
    Column,
    class_counts,
    class_name,
    column_of,
    describe,
    rank_labels,
)
from .feature_pair import best_pair
from .limits import DataError
from .notes import notes

# A feature with fewer values stacks its points in a few stripes.
MANY_VALUES = 10


def propose(table: pd.DataFrame, **fixed: Any) -> Choices:
    """Return sensible choices that agree with `fixed`, which takes the fields of `Choices`.

    None is a choice too: `negative=None` asks for one class against the rest, and
    `threshold=None` for classes rather than a cut.
    """
    if unknown := fixed.keys() - {field.name for field in fields(Choices)}:
        raise TypeError(f"Choices has no field {min(unknown)!r}")
    columns = describe(table)
    features = tuple(fixed.get("features") or ())
    label = fixed.get("label") or _label(table, columns, features)
    positive, negative, threshold = _split(table, label, columns, fixed)
    y = signs(table, label, positive, negative, threshold)
    features = features or best_pair(table, _feature_pool(table, columns, label), y)
    X = coordinates(table, label, features)
    standardise = fixed.get("standardise")
    if standardise is None:
        standardise = unevenly_scaled(X[(np.abs(y) == 1) & ~np.isnan(X).any(axis=1)])
    return Choices(label, (features[0], features[1]), positive, negative, threshold, standardise)


def propose_threshold(table: pd.DataFrame, label: str) -> float:
    """Return the value of a numeric label that cuts the rows most evenly."""
    check_cuttable(table, label)
    values, counts = np.unique(table[label].dropna(), return_counts=True)
    return float(values[np.abs(np.cumsum(counts) - counts.sum() / 2).argmin()])


def _label(table: pd.DataFrame, columns: list[Column], features: tuple[str, ...]) -> str:
    numeric = {column.name for column in columns if column.numeric and not column.identifier}
    for column in rank_labels(columns):
        leaves_features = features or len(numeric) - (column.name in numeric) >= 2
        if leaves_features and not column.identifier and column.name not in features:
            return column.name
    raise _too_few_columns(table, columns)


def _split(
    table: pd.DataFrame, label: str, columns: list[Column], fixed: dict[str, Any]
) -> tuple[str | None, str | None, float | None]:
    """Return the positive class, the negative class and the threshold."""
    positive, negative = (
        None if fixed.get(side) is None else class_name(fixed[side])
        for side in ("positive", "negative")
    )
    if fixed.get("threshold") is not None:
        return positive, negative, float(fixed["threshold"])
    if column_of(table, label).nunique() < 2:
        raise DataError(f"Column {quote(label)} has a single value, but two classes are needed.")
    is_quantity = any(c.name == label and c.numeric and not c.categorical for c in columns)
    if is_quantity and not fixed.keys() & {"positive", "negative", "threshold"}:
        return None, None, propose_threshold(table, label)

    counts = class_counts(table, label)
    free = [name for name in counts if name not in (positive, negative)]
    free.sort(key=lambda name: -counts[name])
    if positive is None and negative is None:
        # The later name is positive, as in 0/1, no/yes and false/true; only −/+ sorts otherwise.
        pair = sorted(free[:2], key=lambda name: (name == "+", list(counts).index(name)))
        free = pair[::-1]
    if positive is None:
        positive = free.pop(0)
    if "negative" not in fixed:
        negative = free[0]
    return positive, negative, None


def _feature_pool(table: pd.DataFrame, columns: list[Column], label: str) -> list[str]:
    pool = [c for c in columns if c.numeric and not c.identifier and c.name != label]
    if len(pool) < 2:
        raise _too_few_columns(table, columns)
    measured = [column for column in pool if not column.counting]
    for preferred in (
        [column for column in measured if column.distinct >= MANY_VALUES],
        [column for column in measured if column.distinct > 2],
    ):
        if len(preferred) >= 2:
            return [column.name for column in preferred]
    return [column.name for column in pool]


def _too_few_columns(table: pd.DataFrame, columns: list[Column]) -> DataError:
    def kind(column: Column) -> str:
        if column.distinct < 2:
            return "a single value"
        return "text" if not column.numeric else "IDs" if column.identifier else "numbers"

    found = ", ".join(f"{quote(column.name)} ({kind(column)})" for column in columns[:8])
    problem = f"Two columns of numbers and a label with two classes are needed. Found {found}."
    return DataError(" ".join([problem, *notes(table)]))
