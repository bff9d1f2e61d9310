"""Recognise a file by its content and hand it to the right reader."""

import re

import pandas as pd
from charset_normalizer import from_bytes

from .cleaning import clean
from .delimited import read_delimited
from .limits import DataError, check_bytes
from .matlab import read_matlab
from .ml_formats import is_arff, is_libsvm, read_arff, read_libsvm
from .workbook import read_workbook

FORMATS = "Use CSV or other delimited text, xlsx, LIBSVM, ARFF or MATLAB .mat."
UNSUPPORTED = {
    b"\xd0\xcf\x11\xe0": "This is an old .xls or a password-protected workbook. Save it as xlsx.",
    b"\x1f\x8b": "This is a gzip archive. Unpack it first.",
    b"BZh9": "This is a bzip2 archive. Unpack it first.",
    b"\xfd7zXZ": "This is an xz archive. Unpack it first.",
    b"MATLAB 7.3": "This is a MATLAB 7.3 (HDF5) file. Save it again with save(..., '-v7').",
    b"# Created by Octave": "This is Octave's text format. Save it again with save('-v7', ...).",
    b"%PDF": f"This is a PDF document. {FORMATS}",
    b"{\\rtf": "This is rich text (RTF). Save it as plain text.",
}
# What spreadsheets and Windows write. Other code pages cannot be told from these by a few names.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
CODE_FENCE = re.compile(r"\A\s*```.*\n")


def read_table(content: bytes, name: str) -> pd.DataFrame:
    """Read an upload or pasted text. Raise `DataError` if it holds no usable table.

    Columns have distinct names and hold either floats or text; a missing value is NaN.
    `name` only matters for MATLAB 4 files, which have no signature.
    """
    check_bytes(len(content))
    for signature, message in UNSUPPORTED.items():
        if content.startswith(signature):
            raise DataError(message)
    if content.startswith(b"PK\x03\x04"):
        return clean(read_workbook(content))
    if content.startswith(b"MATLAB 5") or (
        name.lower().endswith(".mat") and b"\0\0" in content[:4]
    ):
        return clean(read_matlab(content))
    return clean(_read_text(_decode(content)))


def _decode(content: bytes) -> str:
    # Judging the language of a table misleads, so sample nothing: a valid UTF-8 reading then wins.
    decoded = from_bytes(
        content, steps=1, chunk_size=1, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if decoded is None:
        raise DataError(f"This is not text in UTF-8, UTF-16 or Windows-1252. {FORMATS}")
    return str(decoded)


def _read_text(text: str) -> pd.DataFrame:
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
    return read_delimited(text)
