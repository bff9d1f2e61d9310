"""Excel workbooks, read by openpyxl."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import replace

import pandas as pd

from ..common import quote
from .delimited import read_rows
from .layout import SAMPLE_LINES, find_layout
from .limits import DataError, check_bytes, check_shape
from .notes import add_notes
from .numerals import decimal_mark, first_ambiguous, parse_number

LAST_EXCEL_ROW = 2**20


def read_workbook(content: bytes) -> pd.DataFrame:
    """Read the first sheet that holds a table of numbers."""
    try:
        _check_archive(content)
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            return _first_table(content)
    except DataError:
        raise
    except Exception as error:  # damage surfaces as any error of zipfile, zlib or the XML parser
        raise DataError("The workbook is damaged and cannot be read. Save it again.") from error


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise DataError(
                "This is a zip archive or a document, not an xlsx workbook. "
                "Unpack it, or save the table as xlsx or CSV."
            )
        check_bytes(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
        # openpyxl would take many seconds to reach the row limit; counting row ends takes none.
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                sheet = archive.read(name)
                filled = sheet.count(b"</v></c></row>") + sheet.count(b"</is></c></row>")
                check_shape(filled - SAMPLE_LINES, 1)


def _first_table(content: bytes) -> pd.DataFrame:
    from openpyxl import load_workbook

    sheets = load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
    for sheet in sheets:
        sheet.reset_dimensions()  # the stored ones are often wrong
        rows = _filled(sheet.iter_rows(max_row=LAST_EXCEL_ROW, values_only=True))
        text = _as_text(rows)
        try:
            layout = find_layout(text, separators="\t")
        except DataError:
            continue
        table = read_rows(text, replace(layout, decimal="."))
        typed = [cell for row in rows[:SAMPLE_LINES] for cell in row if isinstance(cell, str)]
        if decimal_mark(typed) is None and (cell := first_ambiguous(typed)):
            value = parse_number(cell, ".")
            add_notes(table, f"{quote(cell)} is stored as text, and is read as {value:g}.")
        if len(sheets) > 1:
            add_notes(table, f"Of {len(sheets)} sheets, only {quote(sheet.title)} was read.")
        return table
    raise DataError("No sheet of the workbook holds a table of numbers.")


def _filled(rows: Iterable[Sequence[object]]) -> list[Sequence[object]]:
    filled: list[Sequence[object]] = []
    width = 0
    for row in rows:
        if row.count(None) < len(row):
            filled.append(row)
            width = max(width, len(row))
            check_shape(len(filled) - SAMPLE_LINES, width)
    return filled


def _as_text(rows: list[Sequence[object]]) -> str:
    """Write a sheet as tab-separated text, so that its header is found like any other."""
    width = max(map(len, rows), default=0)
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in rows:
        writer.writerow([*row, *[None] * (width - len(row))])
        check_bytes(text.tell(), "Unpacked, the sheet")  # one stored text can fill many cells
    return text.getvalue()
