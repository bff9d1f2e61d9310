"""What each column of a table could be: a label, a feature, or only a name for the row."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..common import quote
from .limits import DataError

# Numbers with more distinct values than this are a quantity, not codes for classes.
MAX_CLASSES = 20
# In fewer rows, 1, 2, 3, ... may well be a typed coordinate.
SURELY_COUNTING = 20
ID_NAME = re.compile(
    r"(?i:(^|[\W_])id$|^id[\W_]|^(index|idx|no\.?|nr\.?|#|obs|unnamed: \d+)$"
    r"|^row[\W_]?(name|number|id)?s?$)|[a-z]I[dD]$"
)
LABEL_NAME = re.compile(
    r"(?i)(class|label|target|outcome|species|diagnosis|category|response|survived)(e?s)?"
)


@dataclass(frozen=True)
class Column:
    name: str
    numeric: bool
    distinct: int
    categorical: bool
    counting: bool  # runs like row numbers
    identifier: bool


def column_of(table: pd.DataFrame, name: str) -> pd.Series:
    if name not in table.columns:
        known = ", ".join(map(quote, table.columns[:MAX_CLASSES]))
        raise DataError(f"There is no column {quote(name)}. The table has {known}.")
    return table[name]


def is_numeric(table: pd.DataFrame, name: str) -> bool:
    """Say whether a column can be a feature, or be cut at a threshold."""
    return column_of(table, name).dtype.kind in "iuf"


def class_name(value: object) -> str:
    """Return the text that stands for a label's value: 1.0 is "1"."""
    if isinstance(value, float):
        return repr(float(value) + 0.0).removesuffix(".0")  # adding 0 turns −0 into 0
    return str(value)


def class_counts(table: pd.DataFrame, label: str) -> dict[str, int]:
    """Return a label's classes in their natural order, each with its number of rows."""
    counts = column_of(table, label).value_counts().sort_index()
    return {class_name(value): int(count) for value, count in counts.items()}


def describe(table: pd.DataFrame) -> list[Column]:
    return [_describe(name, column, j == 0) for j, (name, column) in enumerate(table.items())]


def _describe(name: str, column: pd.Series, is_first: bool) -> Column:
    values = column.to_numpy()
    values = values[pd.notna(values)]
    numeric = values.dtype.kind in "iuf"
    distinct = len(pd.unique(values))
    all_differ = distinct == len(values) > 2
    whole = numeric and bool((values == np.round(values)).all())
    counting = (
        whole
        and all_differ
        and bool(np.ptp(values) == distinct - 1 or (is_first and (np.diff(values) > 0).all()))
    )
    few = distinct <= MAX_CLASSES and not all_differ
    return Column(
        name,
        numeric,
        distinct,
        categorical=distinct == 2 or (few and (whole or not numeric)),
        counting=counting,
        identifier=bool(ID_NAME.search(name))
        or (all_differ and not numeric)
        or (counting and distinct >= SURELY_COUNTING),
    )


def rank_labels(columns: list[Column]) -> list[Column]:
    """Order the columns that vary, the likeliest label first and row names last."""
    content = [column.name for column in columns if not column.identifier and column.distinct > 1]
    has_x = any(column.name.lower() == "x" for column in columns)

    def likelihood(column: Column) -> tuple[bool, ...]:
        first, last = [column.name] == content[:1], [column.name] == content[-1:]
        class_like = column.categorical and (column.distinct == 2 or not column.numeric)
        return (
            not column.identifier,
            LABEL_NAME.fullmatch(column.name) is not None,
            column.name.lower() == "y" and column.categorical and not has_x,
            class_like and last,
            class_like and first,
            column.categorical and last,
            class_like,
            column.categorical and first,
            last,
        )

    return sorted((c for c in reversed(columns) if c.distinct > 1), key=likelihood, reverse=True)


def candidate_labels(table: pd.DataFrame) -> list[str]:
    """List the columns that can be the label, the likeliest first."""
    return [column.name for column in rank_labels(describe(table))]


def candidate_features(table: pd.DataFrame, label: str | None = None) -> list[str]:
    """List the numeric columns other than the label, in the file's order but with IDs last."""
    columns = [column for column in describe(table) if column.numeric and column.name != label]
    return [column.name for column in sorted(columns, key=lambda column: column.identifier)]
