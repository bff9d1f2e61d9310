"""Recognise a file by its content and hand it to the right reader."""

import io
import re
import zipfile
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from ..common import quote
from .arrays import numpy_tables
from .delimited import read_delimited
from .guesses import Misread, Reading
from .held_out import VALIDATION_NAME
from .limits import DataError, check_bytes
from .matlab import is_matlab, matlab_tables
from .ml_formats import is_arff, is_libsvm, read_arff, read_libsvm
from .table import MOST_LISTED, Table, Tables
from .workbook import sheets_of

FORMATS = "Use CSV or other delimited text, xlsx, LIBSVM, ARFF, MATLAB .mat or a NumPy file."
UNSUPPORTED = {
    b"\xd0\xcf\x11\xe0": "This is an old .xls or a password-protected workbook. Save it as xlsx.",
    b"\x1f\x8b": "This is a gzip archive. Unpack it first.",
    b"BZh9": "This is a bzip2 archive. Unpack it first.",
    b"\xfd7zXZ": "This is an xz archive. Unpack it first.",
    b"# Created by Octave": "This is Octave's text format. Save it again with save('-v7', ...).",
    b"%PDF": f"This is a PDF document. {FORMATS}",
    b"{\\rtf": "This is rich text (RTF). Save it as plain text.",
}
# What spreadsheets and Windows write. Other code pages cannot be told from these by a few names.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
CODE_FENCE = re.compile(r"\A\s*```.*\n")

MOST_VALIDATION_SETS = 3


def read_table(content: bytes, name: str = "", **overruled: Any) -> Table:
    """Read an upload or pasted text. Raise `DataError` if it holds no usable table.

    `overruled` takes the fields of `Reading`. `name` only matters for MATLAB 4 files.
    """
    given, tables = Reading(**overruled), _tables_in(content, name)
    titles = tuple(filter(None, tables))
    if given.table not in (None, *titles):
        known = ", ".join(map(quote, titles[:MOST_LISTED])) or "only one, with no name"
        raise DataError(f"There is no table {quote(given.table)}. The file has {known}.")
    failures: dict[str, DataError] = {}
    for title in [given.table] if given.table else tables:
        try:
            table = tables[title](given)
        except DataError as error:
            failures[title] = error
            continue
        notes = [f"{quote(other)} was passed over. {why}" for other, why in failures.items()][:1]
        if len(titles) > 1:
            notes.append(f"The file has {len(titles)} tables, and {quote(title)} was read.")
        reading = replace(table.reading, table=title or None, tables=titles)
        validation = {} if VALIDATION_NAME.search(title) else _validation_sets(table, tables)
        return Table(table.by_name, (*notes, *table.notes), reading, validation)
    title, failure = next(iter(failures.items()), ("", DataError("The file holds no table.")))
    if not (isinstance(failure, Misread) or len(titles) > 1):
        raise failure
    reading = failure.reading if isinstance(failure, Misread) else Reading()
    raise Misread(str(failure), replace(reading, table=title or None, tables=titles))


def _tables_in(content: bytes, name: str) -> Tables:
    check_bytes(len(content))
    for signature, message in UNSUPPORTED.items():
        if content.startswith(signature):
            raise DataError(message)
    if content.startswith(b"PK\x03\x04"):
        return _tables_in_archive(content)
    if content.startswith(b"\x93NUMPY"):
        return numpy_tables(content)
    if is_matlab(content, name):
        return matlab_tables(content)
    return {"": partial(_read_text, _decode(content))}


def _tables_in_archive(content: bytes) -> Tables:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except Exception as error:  # zipfile has half a dozen kinds of error for damage
        raise DataError("The workbook or archive is damaged. Save it again.") from error
    check_bytes(sum(part.file_size for part in archive.infolist()), "Unpacked, the file")
    if "xl/workbook.xml" in archive.namelist():
        return sheets_of(content, archive)
    if all(name.endswith(".npy") for name in archive.namelist()):
        return numpy_tables(content)
    raise DataError(
        "This is a zip archive or a document, not an xlsx workbook. "
        "Unpack it, or save the table as xlsx or CSV."
    )


def _validation_sets(table: Table, tables: Tables) -> dict[str, Table]:
    """Return the tables with names like Xval or test, if they have the same columns."""
    found = {}
    for title in list(filter(VALIDATION_NAME.search, tables))[:MOST_VALIDATION_SETS]:
        with suppress(DataError):
            other = tables[title](Reading()).by_name
            # An array's columns are named after it, so those can be matched only by their place.
            names = table.columns if other.keys() >= table.by_name.keys() else list(other)
            kinds = [column.numeric for column in table.by_name.values()]
            if kinds == [other[name].numeric for name in names]:
                found[title] = Table(
                    {a: other[b] for a, b in zip(table.columns, names, strict=True)}
                )
    return found


def _decode(content: bytes) -> str:
    from charset_normalizer import from_bytes

    # Judging the language of a table misleads, so sample nothing: a valid UTF-8 reading then wins.
    decoded = from_bytes(
        content, steps=1, chunk_size=1, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if decoded is None:
        raise DataError(f"This is not text in UTF-8, UTF-16 or Windows-1252. {FORMATS}")
    return str(decoded)


def _read_text(text: str, given: Reading) -> Table:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").rstrip()
    if fence := CODE_FENCE.match(text):
        text = "\n" + text[fence.end() :].removesuffix("```")
    if not text.strip():
        raise DataError("The data is empty.")
    if re.match(r"\s*<(!doctype|html|\?xml)", text, re.IGNORECASE):
        raise DataError("This is a web page or XML, not a table. Download the raw file instead.")
    if re.match(r'\s*(\[\s*[\[{]|\{\s*")', text):
        raise DataError(f"This looks like JSON or program code, not a table. {FORMATS}")
    if is_arff(text):
        return read_arff(text)
    if is_libsvm(text):
        return read_libsvm(text)
    return read_delimited(text, given)
