"""Fill in the choices that the user has not made."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np

from svm_engine import Vector
from svm_engine.arrays import Mask

from ..common import quote
from ..common.scaling import badly_scaled
from .choices import Choices, check_classes, check_cuttable, check_features, class_codes, in_use
from .columns import candidate_features, candidate_labels, class_counts, guess_ids, is_categorical
from .feature_pair import best_pair
from .held_out import FEWEST_TO_SPLIT, held_out_rows, supplied_sets, training_values
from .limits import DataError
from .table import Column, Table, class_name

ALL = "all"
SMALLEST_SIDE = 0.05  # With fewer of the rows beyond 0, the sign is not what the label is about.


def propose(table: Table, **fixed: Any) -> Choices:
    """Return sensible choices that agree with `fixed`, which takes the fields of `Choices`.

    `features` and `classes` may be "all". None is a choice too: `negative=None` asks for one class
    against the rest, and `threshold=None` for classes rather than a cut.
    """
    if unknown := fixed.keys() - {field.name for field in fields(Choices)}:
        raise TypeError(f"Choices has no field {min(unknown)!r}")
    wanted = fixed.get("features") or ()
    if isinstance(wanted, str) and wanted != ALL:
        raise DataError(f"features must be “all” or a list of columns, not {quote(wanted)}.")
    features = () if wanted == ALL else tuple(wanted)
    ids = guess_ids(table) if fixed.get("ids") is None else tuple(fixed["ids"])
    label = fixed.get("label") or _label(table, ids, features)
    if classes := _many_classes(table, label, fixed.get("classes") or ()):
        sides = fixed.get("positive"), fixed.get("negative"), fixed.get("threshold")
        choices = Choices(label, features, *sides, classes=classes)
    else:
        choices = Choices(label, features, *_classes(table, label, fixed))
    check_classes(table, choices)
    y = class_codes(table, choices)
    if not features:
        pool = _feature_pool(table, label, ids)
        features = _mostly_present(pool, y) if wanted == ALL else _pair(pool, y)
    used = {label, *features}
    ids = tuple(table.column(name).name for name in ids if name not in used)
    check_features(table, choices := replace(choices, features=features, ids=ids))
    standardise, held_out = fixed.get("standardise"), fixed.get("held_out")
    whole = in_use(y)
    for name in features:
        whole &= ~np.isnan(table[name])
    if standardise is None:
        standardise = badly_scaled(table.numbers(features, whole))
    if held_out is None:
        held_out = _held_out(table, y, whole, used)
    return replace(choices, standardise=standardise, held_out=held_out)


def propose_threshold(table: Table, label: str) -> float:
    """Return 0 for a label with both signs, and else the value that cuts the rows most evenly."""
    check_cuttable(table, label)
    values = table[label][~np.isnan(table[label])]
    if min(np.mean(values < 0), np.mean(values > 0)) >= SMALLEST_SIDE:
        return 0.0
    values, counts = np.unique(values, return_counts=True)
    return float(values[np.abs(np.cumsum(counts) - counts.sum() / 2).argmin()])


def _held_out(table: Table, y: Vector, whole: Mask, used: set[str]) -> str | bool:
    """Return the first way of holding rows out that leaves every class to train on."""
    ways: list[str | bool] = [name for name in supplied_sets(table) if name not in used]
    _, sizes = np.unique(y[whole], return_counts=True)
    if np.sum(sizes >= FEWEST_TO_SPLIT) >= 2:
        ways.append(True)
    for way in ways:
        if len(np.unique(y[whole & ~held_out_rows(table, y, way)])) == len(sizes) > 1:
            return way
    return False


def _label(table: Table, ids: tuple[str, ...], features: tuple[str, ...]) -> str:
    numeric = set(candidate_features(table))
    labels = [name for name in candidate_labels(table, ids) if name not in (*ids, *features)]
    for usable in (numeric - set(ids), numeric):  # What looks like IDs may be a measurement.
        for label in labels:
            if features or len(usable) - (label in usable) >= 2:
                return label
    raise _too_few_columns(table, ids)


def _many_classes(table: Table, label: str, wanted: str | Sequence[Any]) -> tuple[str, ...]:
    """Return the classes to keep apart. "all" of a label that has only two is none of them."""
    if not isinstance(wanted, str):
        return tuple(map(class_name, wanted))
    if wanted != ALL:
        raise DataError(f"classes must be “all” or a list of classes, not {quote(wanted)}.")
    return tuple(class_counts(table, label)) if table.column(label).distinct > 2 else ()


def _classes(
    table: Table, label: str, fixed: dict[str, Any]
) -> tuple[str | None, str | None, float | None]:
    """Return the positive class, the negative class and the threshold."""
    positive, negative = (
        None if fixed.get(side) is None else class_name(fixed[side])
        for side in ("positive", "negative")
    )
    if fixed.get("threshold") is not None:
        return positive, negative, float(fixed["threshold"])
    column = table.column(label)
    if column.distinct < 2:
        raise DataError(f"Column {quote(label)} has a single value, but two classes are needed.")
    is_quantity = column.numeric and not is_categorical(column)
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


def _feature_pool(table: Table, label: str, ids: tuple[str, ...]) -> list[Column]:
    numeric = [table.column(name) for name in candidate_features(table, label)]
    if len(numeric) < 2:
        raise _too_few_columns(table, ids)
    pool = [c for c in numeric if c.name not in ids and not training_values(c)]
    spare = [column for column in numeric if column not in pool][::-1]  # IDs tend to come first.
    return pool if len(pool) >= 2 else [c for c in numeric if c in (pool + spare)[:2]]


def _mostly_present(pool: list[Column], y: Vector) -> tuple[str, ...]:
    """Take the columns with the fewest gaps first, for as long as half of the rows stay whole."""
    whole = in_use(y)
    half, kept = whole.sum() / 2, set[str]()
    classes = max(len(np.unique(y[whole])), 2)
    for column in sorted(pool, key=lambda column: -column.present):
        remaining = whole & ~np.isnan(column.values)
        every_class = np.array_equal(remaining, whole) or len(np.unique(y[remaining])) == classes
        if len(kept) < 2 or (remaining.sum() >= half and every_class):
            whole = remaining
            kept.add(column.name)
    return tuple(column.name for column in pool if column.name in kept)


def _pair(pool: list[Column], y: Vector) -> tuple[str, ...]:
    measured = [column for column in pool if not column.counting]
    pool = measured if sum(column.distinct > 2 for column in measured) >= 2 else pool
    pair = best_pair([column.values for column in pool], np.where(in_use(y), y, np.nan))
    return tuple(pool[j].name for j in pair)


def _too_few_columns(table: Table, ids: tuple[str, ...]) -> DataError:
    def kind(column: Column) -> str:
        if column.distinct < 2:
            return "a single value"
        if column.name in ids:
            return "IDs" if column.numeric else "names"
        return "numbers" if column.numeric else "text"

    found = ", ".join(f"{quote(c.name)} ({kind(c)})" for c in list(table.by_name.values())[:8])
    problem = f"Two columns of numbers and a label with two classes are needed. Found {found}."
    return DataError(" ".join([problem, *table.notes]))
