"""Give any reader's table distinct names, and columns of either floats or text."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import pandas as pd

from ..common import quote
from .limits import DataError
from .notes import add_notes, notes
from .numerals import (
    MISSING,
    MISSING_NUMBER,
    decimal_mark,
    is_number,
    parse_number,
)

# Enough distinct values to tell a column of words from one of numbers.
SAMPLE_VALUES = 200
# A few words among many different numbers are slips. Among few, as in 1, 2, 3+, they are classes.
SHARE_OF_SLIPS = 0.1
MANY_NUMBERS = 10
MAX_NOTES = 8
TOTAL = re.compile(r"(?i)(grand )?(total|sum|summe|average|mean)s?:?")
CONTROL_CODES = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")


def clean(raw: pd.DataFrame) -> pd.DataFrame:
    remarks = list(notes(raw))
    decimal = raw.attrs.get("decimal", ".")
    if total := _total_in_last_row(raw):
        raw = raw.iloc[:-1]
        remarks.append(f"Skipped the last row, {quote(total)}.")
    columns = {}
    for name, (heading, column) in zip(_distinct_names(raw.columns), raw.items(), strict=True):
        if column.dtype.kind in "iuf":
            values = column.to_numpy(dtype=float)
        else:
            values, remark = _read_cells(column, decimal)
            if remark:
                remarks.append(f"Column {quote(name)} {remark}")
        if values.dtype.kind == "f":
            values = np.where(np.isfinite(values), values, np.nan)
        if not pd.isna(values).all():
            columns[name] = values
        elif heading:
            remarks.append(f"Column {quote(name)} is empty.")
    table = pd.DataFrame(columns).dropna(how="all").reset_index(drop=True)
    if table.empty:
        raise DataError("The table has no rows of data.")
    add_notes(table, *remarks[:MAX_NOTES])
    if len(remarks) > MAX_NOTES:
        add_notes(table, f"There are {len(remarks) - MAX_NOTES} more such remarks.")
    return table


def _total_in_last_row(raw: pd.DataFrame) -> str | None:
    """Return the word that marks the last row as a spreadsheet's totals, if there is one."""
    for j, cell in enumerate(raw.iloc[-1] if len(raw) else ()):
        if TOTAL.fullmatch(str(cell).strip()) and raw.iloc[:, j].eq(cell).sum() == 1:
            return cell
    return None


def _tidy(cell: object) -> str:
    return unicodedata.normalize("NFC", " ".join(CONTROL_CODES.sub("", str(cell)).split()))


def _distinct_names(headings: Iterable[object]) -> list[str]:
    names: dict[str, None] = {}
    for position, heading in enumerate(headings, start=1):
        name = _tidy(heading) or f"column {position}"
        while name in names:
            name = f"{name} ({position})"
        names[name] = None
    return list(names)


def _read_cells(column: pd.Series, decimal: str | None) -> tuple[np.ndarray, str]:
    """Return a column that its reader left as text, as floats if it can be, and any remark."""
    codes, distinct = pd.factorize(column.astype(object))
    # The code of a missing value is −1, which picks the "" at the end.
    cells = np.array([*map(_tidy, distinct), ""], dtype=object)
    text = np.array([None if cell in MISSING else cell for cell in cells], dtype=object)[codes]
    present = np.array([cell not in MISSING_NUMBER for cell in cells])
    sample = cells[present][:SAMPLE_VALUES]
    if 2 * sum(map(is_number, sample)) <= len(sample):
        return text, ""

    decimal = decimal_mark(sample) or decimal
    if decimal is None and (unclear := next((cell for cell in sample if "," in cell), None)):
        return text, (
            f"is read as text: the comma in {quote(unclear)} could mark decimals or thousands. "
            "Write the numbers without it."
        )
    numbers = np.array([parse_number(cell, decimal or ".") for cell in cells])
    slips = (present & np.isnan(numbers))[codes]
    if not slips.any():
        return numbers[codes], ""
    row = int(slips.argmax())
    example = f"{quote(text[row])} in data row {row + 1}"
    if slips.mean() > SHARE_OF_SLIPS or np.isfinite(numbers).sum() <= MANY_NUMBERS:
        return text, f"is read as text, because {example} is not a number."
    return numbers[codes], (
        f"has {slips.sum():,} non-numeric value(s), counted as missing, such as {example}."
    )
