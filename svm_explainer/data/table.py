"""A table of named columns, each of numbers or of text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_engine import Matrix, Vector

from ..common import quote
from .guesses import Reading
from .limits import DataError

MOST_LISTED = 20  # names in a message
PLENTY_OF_VALUES = 2000  # to see that a column is a measurement, without sorting all of it


def class_name(value: object) -> str:
    """Return the text that stands for a label's value: 1.0 is "1"."""
    if isinstance(value, float):
        return repr(float(value) + 0.0).removesuffix(".0")  # adding 0 turns −0 into 0
    return str(value)


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: Vector  # NaN is a missing value. For text, each value is an index into `words`.
    words: tuple[str, ...] | None  # in sorted order; None for a column of numbers
    present: int
    distinct: int  # For a measurement with hundreds of values, only those in its first rows.
    whole: bool  # whether it holds numbers, none with a fraction
    counting: bool  # whether it runs like row numbers, in any order

    @classmethod
    def of(cls, name: str, values: Vector, words: tuple[str, ...] | None = None) -> "Column":
        present = values[~np.isnan(values)]
        whole = words is None and bool((present == present.round()).all())
        kinds = np.unique(present[:PLENTY_OF_VALUES])
        if words or whole or len(kinds) < PLENTY_OF_VALUES / 10:
            kinds = np.unique(present)
        counting = whole and 2 < len(kinds) == len(present) == kinds[-1] - kinds[0] + 1
        return cls(name, values, words, len(present), len(kinds), whole, bool(counting))

    @property
    def numeric(self) -> bool:
        return self.words is None

    def text_of(self, value: float) -> str:
        if np.isnan(value):
            return ""
        return class_name(float(value)) if self.words is None else self.words[int(value)]

    def value_of(self, text: str) -> float:
        """Return the value that this text stands for, or NaN."""
        try:
            return float(text if self.words is None else self.words.index(text))
        except ValueError:
            return np.nan


@dataclass(frozen=True, eq=False)
class Table:
    by_name: dict[str, Column]
    notes: tuple[str, ...] = ()  # what was skipped, or is in doubt
    reading: Reading = field(default_factory=Reading)
    validation: dict[str, "Table"] = field(default_factory=dict)  # with the same columns

    def __len__(self) -> int:
        return len(next(iter(self.by_name.values())).values)

    def __getitem__(self, name: str) -> NDArray[Any]:
        """Return a column's numbers, or its text. Missing is NaN, or None."""
        column = self.column(name)
        if column.words is None:
            return column.values
        indices = np.nan_to_num(column.values, nan=-1).astype(int)
        return np.array([*column.words, None], object)[indices]

    @property
    def columns(self) -> list[str]:
        return list(self.by_name)

    @property
    def nbytes(self) -> int:
        columns = self.by_name.values()
        words = sum(len(word) + 60 for column in columns for word in column.words or ())
        others = sum(table.nbytes for table in self.validation.values())
        return (8 * len(self) + 300) * len(columns) + words + others

    def column(self, name: str) -> Column:
        if name not in self.by_name:
            known = ", ".join(map(quote, self.columns[:MOST_LISTED]))
            raise DataError(f"There is no column {quote(name)}. The table has {known}.")
        return self.by_name[name]

    def numbers(self, names: Sequence[str], rows: Any = slice(None)) -> Matrix:
        return np.column_stack([self.column(name).values[rows] for name in names])

    def to_numpy(self) -> NDArray[Any]:
        return np.column_stack([self[name] for name in self.by_name])


# The tables in a file, the likeliest first. None is read until it is asked for.
Tables = dict[str, Callable[[Reading], Table]]
