"""Two classes in the plane, taken from a table."""

import unicodedata
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..common import MAX_POINTS, quote
from ..common.scaling import standardised
from .choices import Choices, coordinates, signs
from .columns import class_counts, class_name, is_numeric
from .limits import MAX_BYTES, DataError
from .notes import notes
from .proposal import propose
from .reading import read_table
from .sampling import stratified_rows


class Sample(NamedTuple):
    """What the pages draw and solve."""

    X: np.ndarray
    y: np.ndarray
    axis_names: tuple[str, ...]
    sampled: bool


@dataclass(frozen=True, eq=False)
class Dataset:
    X: np.ndarray  # (n, 2), in the file's units
    y: np.ndarray  # −1 or +1
    class_names: tuple[str, str]  # negative, positive
    choices: Choices
    missing_rows: int  # left out for want of a label or a feature
    other_rows: int  # left out because they belong to neither class
    notes: tuple[str, ...]

    @property
    def feature_names(self) -> tuple[str, str]:
        return self.choices.features

    def points(self, limit: int = MAX_POINTS, seed: int = 0) -> Sample:
        """Return at most `limit` points, standardised over all rows if that was chosen."""
        rows = stratified_rows(self.y, limit, seed)
        X, names = self.X, tuple(self.feature_names)
        if self.choices.standardise:
            X, names = standardised(X, names)
        return Sample(X[rows], self.y[rows], names, sampled=len(rows) < len(self.y))


def build(table: pd.DataFrame, choices: Choices) -> Dataset:
    """Apply the choices. Raise `DataError` unless both classes end up with a point."""
    y = signs(table, choices.label, choices.positive, choices.negative, choices.threshold)
    X = coordinates(table, choices.label, choices.features)
    other = y == 0
    missing = ~other & (np.isnan(y) | np.isnan(X).any(axis=1))
    usable = ~other & ~missing
    names = _class_names(table, choices)
    for sign, name in zip((-1, 1), names, strict=True):
        if not (y[usable] == sign).any():
            raise DataError(f"No row of the class {quote(name)} has values for both features.")
    return Dataset(
        X[usable],
        y[usable].astype(int),
        names,
        choices,
        missing_rows=int(missing.sum()),
        other_rows=int(other.sum()),
        notes=(*notes(table), *_lookalike_classes(table, choices.label)),
    )


def load(path: str | PathLike[str], **choices: Any) -> Dataset:
    """Read a file with the choices that the Data page would propose, except those given."""
    path = Path(path)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DataError(f"Cannot open {path}: {error.strerror}.") from error
    table = read_table(content, path.name)
    return build(table, propose(table, **choices))


def _class_names(table: pd.DataFrame, choices: Choices) -> tuple[str, str]:
    label = choices.label
    if choices.threshold is not None:
        cut = class_name(choices.threshold)
        return f"{label} ≤ {cut}", f"{label} > {cut}"
    # A bare 0 or 1 in a legend says nothing, and reads like the sign of the class.
    equals, differs = (f"{label} = ", f"{label} ≠ ") if is_numeric(table, label) else ("", "not ")
    negative = (
        f"{differs}{choices.positive}" if choices.negative is None else equals + choices.negative
    )
    return negative, f"{equals}{choices.positive}"


def _lookalike_classes(table: pd.DataFrame, label: str) -> list[str]:
    """Point out classes such as "Male" and "male.", which are probably one."""
    seen: dict[str, str] = {}
    for name in () if is_numeric(table, label) else class_counts(table, label):
        twin = seen.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
        if twin != name:
            return [
                f"{quote(twin)} and {quote(name)} in {quote(label)} count as different classes."
            ]
    return []
