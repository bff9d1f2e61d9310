"""Which rows are kept from the SVM, to test it on."""

import re

import numpy as np

from svm_engine import Vector
from svm_engine.arrays import Mask

from ..analysis.validation import folds
from ..common import quote
from .limits import DataError
from .table import Column, Table

FEWEST_TO_SPLIT = 8  # rows of each class; a quarter of fewer would say nothing
VALIDATION_NAME = re.compile(r"(?i)(^[xy]?|[\W_])(val(id(ation)?)?|test(ing)?)([\W_]|[xy]?$|set)")
TRAINING_WORDS = {"train", "training", "learn"}
OTHER_WORDS = {"test", "testing", "val", "valid", "validation", "dev", "holdout"}
# A flag that is called just "test" is more often the result of a medical one.
FLAG_NAME = re.compile(r"(?i)((is|in)[\W_]?)?(?P<train>train(ing)?)([\W_]?set)?|is[\W_]?test")
YES = {"1", "t", "true", "y", "yes"}


def training_values(column: Column) -> list[float]:
    """If this column marks rows for training and testing, return the values that mean training."""
    flag = FLAG_NAME.fullmatch(column.name)
    if not (2 <= column.distinct <= 4 and (flag or column.words)):
        return []
    values = np.unique(column.values[~np.isnan(column.values)]).tolist()
    words = {value: column.text_of(value).lower() for value in values}
    if set(words.values()) <= TRAINING_WORDS | OTHER_WORDS:
        return [value for value in values if words[value] in TRAINING_WORDS]
    if flag and column.distinct == 2 and YES & set(words.values()):
        return [value for value in values if (words[value] in YES) == bool(flag["train"])]
    return []


def supplied_sets(table: Table) -> list[str]:
    """Name the file's other tables, and this one's columns, that say what to test on."""
    return [*table.validation, *(c.name for c in table.by_name.values() if training_values(c))]


def held_out_rows(table: Table, codes: Vector, choice: str | bool) -> Mask:
    """Mark the table's own rows that are held out, given their `class_codes`."""
    held_out = np.zeros(len(table), bool)
    if choice is True:
        used = np.abs(codes) >= 1
        classes, sizes = np.unique(codes[used], return_counts=True)
        if len(classes) > 2:  # One tiny class must not keep all the others from being tested.
            used &= np.isin(codes, classes[sizes >= FEWEST_TO_SPLIT])
        held_out[used] = folds(codes[used], 4) == 0
    elif choice and choice not in table.validation:
        column = table.column(str(choice))
        if not (training := training_values(column)):
            raise DataError(f"Column {quote(choice)} does not mark rows as train and test.")
        held_out = ~np.isin(column.values, training) & ~np.isnan(column.values)
    return held_out
