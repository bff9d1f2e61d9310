"""Labelled points, taken from a table."""

import unicodedata
from dataclasses import dataclass, fields, replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..common import MAX_POINTS, quote
from ..common.scaling import standardised
from .choices import Choices, check_classes, check_features, class_codes, in_use
from .feature_pair import best_pair
from .guesses import Reading
from .held_out import held_out_rows
from .limits import MAX_BYTES, DataError
from .proposal import propose
from .reading import read_table
from .sampling import stratified_rows
from .table import Table, class_name


class Sample(NamedTuple):
    """What the pages draw and solve."""

    X: np.ndarray
    y: np.ndarray
    axis_names: tuple[str, ...]
    sampled: bool


@dataclass(frozen=True, eq=False)
class Dataset:
    X: np.ndarray  # a row for each point, in the file's units
    y: np.ndarray  # −1 or +1; with more than two classes, the place in `class_names`
    class_names: tuple[str, ...]  # of two, the negative and then the positive
    choices: Choices
    rows: np.ndarray  # where each point is in the table, counted from 0
    held_out: np.ndarray  # whether each point is kept from the SVM, to test it on
    missing_rows: int  # left out for want of a label or a feature
    other_rows: int  # left out because they belong to none of the chosen classes
    notes: tuple[str, ...]
    validation: "Dataset | None" = None  # the points of another table, all held out

    @property
    def feature_names(self) -> tuple[str, ...]:
        return self.choices.features

    def points(self, limit: int = MAX_POINTS, seed: int = 0) -> Sample:
        """Return at most `limit` points on the best two features, standardised if so chosen."""
        rows, pair = stratified_rows(self.y, limit, seed), best_pair(list(self.X.T), self.y)
        X, names = self.X[:, pair], tuple(self.feature_names[j] for j in pair)
        if self.choices.standardise:
            X, names = standardised(X, names)
        return Sample(X[rows], self.y[rows], names, sampled=len(rows) < len(self.y))


def build(table: Table, choices: Choices) -> Dataset:
    """Apply the choices. Raise `DataError` unless every class ends up with a point."""
    check_classes(table, choices)
    check_features(table, choices)
    dataset = _select(table, choices)
    for y, name in zip(range(len(choices.classes)) or (-1, 1), dataset.class_names, strict=True):
        if y not in dataset.y:
            raise DataError(f"No row of the class {quote(name)} has a value for every feature.")
    if isinstance(choices.held_out, str) and (other := table.validation.get(choices.held_out)):
        return replace(dataset, validation=_select(other, replace(choices, held_out=False)))
    return dataset


def _select(table: Table, choices: Choices) -> Dataset:
    y = class_codes(table, choices)
    usable = in_use(y)
    for name in choices.features:
        usable &= ~np.isnan(table[name])
    return Dataset(
        table.numbers(choices.features, usable),
        y[usable].astype(int) - (1 if choices.classes else 0),
        _class_names(table, choices),
        choices,
        np.flatnonzero(usable),
        held_out_rows(table, y, choices.held_out)[usable],
        missing_rows=int(np.sum(~usable & (y != 0))),
        other_rows=int(np.sum(y == 0)),
        notes=(*table.notes, *_lookalike_classes(table, choices.label)),
    )


def load(path: str | PathLike[str], **choices: Any) -> Dataset:
    """Read a file, and guess whatever is not given. Unless told otherwise, keep two classes."""
    path = Path(path)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DataError(f"Cannot open {path}: {error.strerror}.") from error
    overruled = {f.name: choices.pop(f.name) for f in fields(Reading) if f.name in choices}
    table = read_table(content, path.name, **overruled)
    return build(table, propose(table, **choices))


def _class_names(table: Table, choices: Choices) -> tuple[str, ...]:
    label = choices.label
    if choices.threshold is not None:
        cut = class_name(choices.threshold)
        return f"{label} ≤ {cut}", f"{label} > {cut}"
    # A bare 0 or 1 in a legend says nothing, and reads like the sign of the class.
    equals, differs = (
        (f"{label} = ", f"{label} ≠ ") if table.column(label).numeric else ("", "not ")
    )
    if choices.classes:
        return tuple(equals + name for name in choices.classes)
    negative = (
        f"{differs}{choices.positive}" if choices.negative is None else equals + choices.negative
    )
    return negative, f"{equals}{choices.positive}"


def _lookalike_classes(table: Table, label: str) -> list[str]:
    """Point out classes such as "Male" and "male.", which are probably one."""
    seen: dict[str, str] = {}
    for name in table.column(label).words or ():
        twin = seen.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
        if twin != name:
            return [
                f"{quote(twin)} and {quote(name)} in {quote(label)} count as different classes."
            ]
    return []
