"""What each column of a table could be: a label, a feature, or only a name for the row."""

import re
from collections.abc import Collection

import numpy as np

from .held_out import training_values
from .table import Column, Table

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
# Text with repeated values, like a label, but far more often a fact about the person.
PERSONAL = ("sex", "gender")


def is_categorical(column: Column) -> bool:
    """Say whether a column's values are classes, and neither names nor a quantity."""
    if not column.numeric:
        return column.distinct <= max(column.present / 2, 3)
    repeats = column.distinct < column.present
    return column.distinct == 2 or (column.whole and repeats and column.distinct <= MAX_CLASSES)


def guess_ids(table: Table) -> tuple[str, ...]:
    return tuple(
        column.name
        for column in table.by_name.values()
        if ID_NAME.search(column.name)
        or not (column.numeric or is_categorical(column))
        or (column.counting and column.distinct >= SURELY_COUNTING)
    )


def class_counts(table: Table, label: str) -> dict[str, int]:
    """Return a label's classes in their natural order, each with its number of rows."""
    column = table.column(label)
    values, counts = np.unique(column.values[~np.isnan(column.values)], return_counts=True)
    return dict(zip(map(column.text_of, values.tolist()), counts.tolist(), strict=True))


def candidate_labels(table: Table, ids: Collection[str] | None = None) -> list[str]:
    """List the columns that vary, the likeliest label first."""
    varying = [column for column in table.by_name.values() if column.distinct > 1]
    unlikely = {*(guess_ids(table) if ids is None else ids)}
    unlikely |= {column.name for column in varying if training_values(column)}
    content = [column.name for column in varying if column.name not in unlikely]
    has_x = any(column.name.lower() == "x" for column in varying)

    def likelihood(column: Column) -> tuple[bool, ...]:
        name, categorical = column.name, is_categorical(column)
        first, last = [name] == content[:1], [name] == content[-1:]
        class_like = categorical and (column.distinct == 2 or not column.numeric)
        return (
            name not in unlikely,
            LABEL_NAME.fullmatch(name) is not None,
            name.lower() == "y" and categorical and not has_x,
            categorical and not column.numeric and (last or name.lower() not in PERSONAL),
            class_like and last,
            class_like and first,
            categorical and last,
            class_like,
            categorical and first,
            last,
        )

    return [column.name for column in sorted(varying, key=likelihood)][::-1]  # on a tie, the later


def candidate_features(table: Table, label: str | None = None) -> list[str]:
    """List the numeric columns other than the label, in the file's order."""
    return [c.name for c in table.by_name.values() if c.numeric and c.name != label]
