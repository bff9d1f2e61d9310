"""Give any reader's columns distinct names, and make each either numbers or text."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from svm_engine import Vector
from svm_engine.checkpoints import checkpoint

from ..common import quote
from .guesses import Reading
from .limits import DataError, check_shape
from .numerals import MISSING, MISSING_NUMBER, decimal_mark, is_number, parse_number
from .table import Column, Table

# A column of text comes as one string with this between its cells. That takes a tenth of the
# memory of separate strings, and one call can replace every decimal comma.
BETWEEN_CELLS = "\0"
CELLS_AT_ONCE = 20_000
# Enough distinct values to tell a column of words from one of numbers.
SAMPLE_VALUES = 200
# A few words among many different numbers are slips. Among few, as in 1, 2, 3+, they are classes.
SHARE_OF_SLIPS = 0.1
MANY_NUMBERS = 10
MAX_NOTES = 8
CONTROL_CODES = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
AS_NAN = dict.fromkeys(MISSING_NUMBER, "nan")


def columns_of(rows: Iterable[Sequence[str]], width: int) -> list[str]:
    """Turn rows of this width into columns of text."""
    pieces: list[list[str]] = []
    rows, count = iter(rows), 0
    while some := list(islice(rows, max(CELLS_AT_ONCE // width, 20))):
        count += len(some)
        check_shape(count, width)
        pieces.append([BETWEEN_CELLS.join(cells) for cells in zip(*some, strict=True)])
        checkpoint()
    return [BETWEEN_CELLS.join(column) for column in zip(*pieces, strict=True)]


def clean(
    headings: Sequence[str],
    raw: Sequence[str | np.ndarray],
    notes: Sequence[str] = (),
    reading: Reading | None = None,
    missing: Collection[str] = MISSING,
) -> Table:
    reading, remarks = reading or Reading(), list(notes)
    filled = {}
    for name, heading, cells in zip(distinct_names(headings), headings, raw, strict=False):
        checkpoint()
        if isinstance(cells, str):
            values, words, remark = _read_cells(cells, reading.decimal or ".", missing)
        else:
            values, words, remark = cells.astype(float), None, ""
        values[np.isinf(values)] = np.nan
        if not np.isnan(values).all():
            filled[name] = values, words
        elif heading:
            remark = "is empty."
        if remark:
            remarks.append(f"Column {quote(name)} {remark}")
    if not filled:
        raise DataError("The table has no rows of data.")
    blank = np.logical_and.reduce([np.isnan(values) for values, _ in filled.values()])
    rows = ~blank if blank.any() else slice(None)
    if len(remarks) > MAX_NOTES:
        remarks[MAX_NOTES:] = [f"There are {len(remarks) - MAX_NOTES} more such remarks."]
    columns = {}
    for name, (values, words) in filled.items():
        checkpoint()
        columns[name] = Column.of(name, values[rows], words)
    return Table(columns, tuple(remarks), reading)


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(CONTROL_CODES.sub("", cell).split()))


def distinct_names(headings: Iterable[str]) -> list[str]:
    names: dict[str, None] = {}
    for position, heading in enumerate(headings, start=1):
        name = _tidy(heading) or f"column {position}"
        while name in names:
            name = f"{name} ({position})"
        names[name] = None
    return list(names)


def _plain_numbers(text: str, decimal: str) -> Vector | None:
    """Read a column in which every number is written as Python would, which is far quicker."""
    if "_" in text or (decimal == "," and "." in text):
        return None
    cells = text.replace(decimal, ".").split(BETWEEN_CELLS)
    for numbers in (cells, map(AS_NAN.get, cells, cells)):  # The second allows for gaps.
        with suppress(ValueError):
            return np.fromiter(map(float, numbers), float, len(cells))
    return None


def _read_cells(
    text: str, decimal: str, missing: Collection[str]
) -> tuple[Vector, tuple[str, ...] | None, str]:
    """Return a column's values, its words if it is not numbers, and any remark."""
    if (plain := _plain_numbers(text, decimal)) is not None:
        return plain, None, ""
    written = text.split(BETWEEN_CELLS)
    index_of = {cell: index for index, cell in enumerate(dict.fromkeys(written))}
    indices = np.fromiter(map(index_of.__getitem__, written), int, len(written))
    cells, remark = [_tidy(cell) for cell in index_of], ""
    sample = list(islice((cell for cell in cells if cell not in MISSING_NUMBER), SAMPLE_VALUES))
    if 2 * sum(map(is_number, sample)) > len(sample):
        decimal = decimal_mark(sample) or decimal
        numbers = np.array([parse_number(cell, decimal) for cell in cells])
        slips = (np.isnan(numbers) & [cell not in MISSING_NUMBER for cell in cells])[indices]
        if not slips.any():
            return numbers[indices], None, ""
        row = int(slips.argmax())
        example = f"{quote(cells[indices[row]])} in data row {row + 1}"
        if slips.mean() <= SHARE_OF_SLIPS and np.isfinite(numbers).sum() > MANY_NUMBERS:
            remark = f"has {slips.sum():,} non-numeric value(s), counted as missing, such as"
            return numbers[indices], None, f"{remark} {example}."
        remark = f"is read as text, because {example} is not a number."
    words = tuple(sorted(cell for cell in set(cells) if cell not in missing))
    place = {word: index for index, word in enumerate(words)}
    return np.array([place.get(cell, np.nan) for cell in cells], float)[indices], words, remark
