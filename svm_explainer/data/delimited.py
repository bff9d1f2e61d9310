"""Delimited text, read by pandas."""

import io
import re
from typing import Any

import pandas as pd

from ..common import quote
from .layout import SEPARATORS, Layout, find_layout
from .limits import MAX_ROWS, DataError, check_shape
from .notes import add_notes
from .numerals import MISSING

EXCEL_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?(?=\n)')


def read_delimited(text: str) -> pd.DataFrame:
    separators = SEPARATORS
    if declared := EXCEL_SEPARATOR_LINE.match(text):
        separators, text = declared[1], text[declared.end() :]
    return read_rows(text, find_layout(text, separators))


def read_rows(text: str, layout: Layout, **options: Any) -> pd.DataFrame:
    """Read the rows that `layout` describes. `options` go to `pandas.read_csv`."""
    body = text.split("\n", layout.first_line)[-1]
    # Spreadsheets leave rows of bare separators below the data.
    body = body.rstrip(layout.separator + " \n")
    width = len(layout.names)
    check_shape(min(body.count("\n") + 1, MAX_ROWS), width)
    spaced = layout.separator == " "
    try:
        table = pd.read_csv(
            # A first row of known width makes pandas report, not trim or shift, a longer one.
            io.StringIO(layout.separator.join(["NA"] * (width + 1)) + "\n" + body),
            sep=r"\s+" if spaced else layout.separator,
            header=None,
            nrows=MAX_ROWS + 2,
            decimal=layout.decimal or ".",
            na_values=MISSING - {""} if spaced else MISSING,
            keep_default_na=False,
            skipinitialspace=True,
            low_memory=False,
            **options,
        ).iloc[1:]
    except pd.errors.ParserError as error:
        raise DataError(_explain(error, layout)) from error
    check_shape(len(table), width)
    _check_widths(table, spaced)
    table = table.iloc[:, :width].set_axis(layout.names, axis="columns")
    table.attrs["decimal"] = layout.decimal
    add_notes(table, *layout.notes)
    return table


def _check_widths(table: pd.DataFrame, spaced: bool) -> None:
    """The table has one spare column, for rows that end in a separator. It must be empty."""
    spare, last = table.iloc[:, -1], table.iloc[:, -2]
    too_long = spare.notna() & spare.ne("")
    # Between spaces a missing value leaves no trace, and those after it would change columns.
    too_short = last.eq("") & spaced
    for wrong, amount in (too_long, "more"), (too_short, "fewer"):
        if wrong.any():
            row = wrong.idxmax()
            values = quote(" ".join(table.loc[row].dropna().astype(str)).strip())
            raise DataError(
                f"Data row {row} has {amount} values than the other rows' "
                f"{table.shape[1] - 1}: {values}."
            )


def _explain(error: Exception, layout: Layout) -> str:
    if found := re.search(r"in line (\d+), saw (\d+)", str(error)):
        line = int(found[1]) - 1 + layout.first_line
        return f"Line {line} has {found[2]} values, but the other rows have {len(layout.names)}."
    if found := re.search(r"EOF inside string starting at row (\d+)", str(error)):
        return f"A quotation mark on line {int(found[1]) + layout.first_line} is never closed."
    return f"The text could not be read as a table: {error}"
