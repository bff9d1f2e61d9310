"""Excel workbooks, read by openpyxl."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from svm_engine.checkpoints import checkpoint

from .delimited import read_delimited
from .guesses import Misread, Reading
from .layout import SAMPLE_LINES
from .limits import DataError, check_bytes, check_shape
from .numerals import guess_decimal
from .table import Table, Tables

LAST_EXCEL_ROW = 2**20
# openpyxl's quick mode tells of neither, so these are found in the sheet's own XML.
MERGED = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
NO_RESULT = re.compile(rb"(</f>|<f\b[^>]*/>)(<v\s*/>|<v></v>)?</c>")
UNCALCULATED = (
    "The sheet has formulas whose results were not saved. "
    "Open it in a spreadsheet program, and save it again."
)


@contextmanager
def _minding_damage() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            yield
    except DataError:
        raise
    except Exception as error:  # damage surfaces as any error of zipfile, zlib or the XML parser
        raise DataError("The workbook is damaged and cannot be read. Save it again.") from error


def sheets_of(content: bytes, archive: zipfile.ZipFile) -> Tables:
    """The likeliest sheet is the visible one with the most numbers."""
    from openpyxl import load_workbook

    with _minding_damage():
        sheets = load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
        sources = {sheet: archive.read(sheet._worksheet_path) for sheet in sheets}

    def likelihood(sheet: Any) -> tuple[bool, int]:
        xml = sources[sheet]
        return sheet.sheet_state == "visible", xml.count(b"</v>") - xml.count(b't="s"')

    ranked = sorted(sheets, key=likelihood, reverse=True)
    return {sheet.title: partial(_read_sheet, sheet, sources[sheet]) for sheet in ranked}


def _read_sheet(sheet: Any, xml: bytes, given: Reading) -> Table:
    """Write the sheet as tab-separated text, so that its header is found like any other."""
    # openpyxl would take many seconds to reach the row limit; counting row ends takes none.
    check_shape(xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>") - SAMPLE_LINES, 1)
    with _minding_damage():
        rows = _filled_rows(sheet)
        _fill_merged_cells(rows, xml)
    first = list(rows.values())[:SAMPLE_LINES]
    width = max(map(len, rows.values()), default=0)
    typed = [[r[j] for r in first if j < len(r) and isinstance(r[j], str)] for j in range(width)]
    decimal, notes = (given.decimal, []) if given.decimal else guess_decimal(typed, "\t")
    causes = [UNCALCULATED] if NO_RESULT.search(xml) else []
    try:
        text = _as_text(rows, width, decimal)
        table = read_delimited(text, replace(given, separator="\t", decimal=decimal))
    except Misread as error:
        problem = str(error) if width > 1 else "The sheet holds no table."
        reading = replace(error.reading, separator=None)
        raise Misread(" ".join([*causes, problem]), reading) from error
    reading = replace(table.reading, separator=None)
    return replace(table, notes=(*causes, *notes, *table.notes), reading=reading)


def _filled_rows(sheet: Any) -> dict[int, list[Any]]:
    """Return the rows that are not empty, by their number."""
    sheet.reset_dimensions()  # the stored ones are often wrong
    filled: dict[int, list[Any]] = {}
    width = 0
    for number, row in enumerate(sheet.iter_rows(max_row=LAST_EXCEL_ROW, values_only=True), 1):
        if row.count(None) < len(row):
            filled[number], width = list(row), max(width, len(row))
            check_shape(len(filled) - SAMPLE_LINES, width)
            checkpoint()
    return filled


def _fill_merged_cells(rows: dict[int, list[Any]], xml: bytes) -> None:
    """A class that is written once beside its rows belongs to each of them."""
    from openpyxl.utils import column_index_from_string

    last_filled: dict[int, int] = {}  # so that ranges that overlap cannot multiply the work
    ranges = ((int(top), int(bottom), letters) for letters, top, bottom in MERGED.findall(xml))
    for top, bottom, letters in sorted(ranges):
        j = column_index_from_string(letters.decode()) - 1
        if j < len(rows.get(top, ())) and top > last_filled.get(j, 0):
            last_filled[j] = bottom = min(bottom, next(reversed(rows)))
            for row in filter(None, map(rows.get, range(top + 1, bottom + 1))):
                row += [None] * (j + 1 - len(row))
                row[j] = rows[top][j]


def _as_text(rows: dict[int, list[Any]], width: int, decimal: str) -> str:
    text, previous = io.StringIO(), 0
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for number, row in rows.items():
        text.write("\n" * (number - previous - 1))  # so that a row keeps its number
        previous = number
        cells = (repr(c).replace(".", decimal) if isinstance(c, float) else c for c in row)
        writer.writerow([*cells, *[None] * (width - len(row))])
        check_bytes(text.tell(), "Unpacked, the sheet")  # one stored text can fill many cells
    return text.getvalue()
