"""Delimited text, read by the csv module."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from ..common import quote
from .cleaning import clean, columns_of
from .guesses import Reading, read_as
from .layout import Row, find_layout, split_rows
from .limits import DataError
from .table import Table

EXCEL_SEPARATOR_LINE = re.compile(r'"?sep=([^"\n])"?(?=\n)')
TOTAL = re.compile(r"(?i)(grand )?(total|sum|summe|average|mean)s?:?")


def read_delimited(text: str, given: Reading) -> Table:
    if declared := EXCEL_SEPARATOR_LINE.match(text):
        given = replace(given, separator=given.separator or declared[1])
        text = text[declared.end() :]
    layout = find_layout(text, given)
    separator, notes = layout.separator, list(layout.notes)
    # Spreadsheets leave rows of bare separators below the data.
    body = text.split("\n", layout.first_line)[-1].rstrip(separator + " \n")
    above, _, last_line = body.rpartition("\n")
    for cell in split_rows([last_line], separator).get(0, ()):
        if TOTAL.fullmatch(cell) and cell not in above:
            body = above
            notes.append(f"Skipped the last row, {quote(cell)}.")
    with read_as(layout.reading):
        width = len(layout.names)
        columns = columns_of(_rows(body, separator, width, layout.first_line), width)
        return clean(layout.names, columns, notes, layout.reading)


def _rows(body: str, separator: str, width: int, skipped: int) -> Iterator[Row]:
    lines: Iterator[str] = io.StringIO(body)
    if separator == " ":
        lines = (" ".join(line.split()) for line in lines)
    # The blank line at the end comes out as a row of its own, unless a quotation swallows it.
    reader = csv.reader(chain(lines, ["\n"]), delimiter=separator, skipinitialspace=True)
    row: Row = []
    start = end = 0
    try:
        for row in reader:
            start, end = end, reader.line_num
            if len(row) == width:
                yield row
            elif any(cell.strip() for cell in row):
                yield _fitted(row, width, separator, skipped + start + 1)
        if not row:
            return
    except csv.Error:  # a cell of absurd length
        start = end
    raise DataError(f"A quotation mark on line {skipped + start + 1} is never closed.")


def _fitted(row: Row, width: int, separator: str, line: int) -> Row:
    # Between spaces a missing value leaves no trace, and those after it would change columns.
    if any(cell.strip() for cell in row[width:]) or separator == " ":
        raise DataError(
            f"Line {line} has {len(row)} values, but the other rows have {width}: "
            f"{quote(separator.join(row))}."
        )
    return row[:width] + [""] * (width - len(row))
