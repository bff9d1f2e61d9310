"""The text formats of two machine-learning tools: LIBSVM's sparse rows and Weka's ARFF."""

import io
import re
from collections.abc import Iterator
from itertools import islice

from ..common import quote
from .cleaning import clean, columns_of
from .limits import MAX_COLUMNS, DataError, check_shape, needs_the_app
from .table import Table

# Both formats show themselves early, even after a long licence in comments.
OPENING_CHARACTERS = 100_000
NOT_A_COMMENT = re.compile(r"(?m)^[ \t]*[^#\s].*")
LIBSVM_ROW = re.compile(r"[+-]?\d[\d.,eE+-]*([ \t]+(qid|\d+):[\d.eE+-]+)+\s*(#.*)?")
LIBSVM_OPENING_ROWS = 20
# In quotation marks, where a backslash escapes; or bare; or a comment, which ends the row.
ARFF_VALUE = re.compile(r"""'((?:\\.|[^'\\])*+)'|"((?:\\.|[^"\\])*+)"|([^\s,{%][^,{%\t]*)|%.*""")
ARFF_ATTRIBUTE = re.compile(r"""(?im)^[ \t]*@attribute[ \t]+('.*|".*|[^\s{]+)""")
ARFF_DATA = re.compile(r"(?im)^[ \t]*@data\b.*")


def is_libsvm(text: str) -> bool:
    rows = islice(NOT_A_COMMENT.finditer(text, endpos=OPENING_CHARACTERS), LIBSVM_OPENING_ROWS)
    return any(LIBSVM_ROW.fullmatch(row[0].strip()) for row in rows)


def read_libsvm(text: str) -> Table:
    """Read `label index:value ...` rows with scikit-learn. An omitted entry is 0."""
    check_shape(len(NOT_A_COMMENT.findall(text)), 1)
    try:
        from sklearn.datasets import load_svmlight_file
    except ImportError as error:
        raise needs_the_app("LIBSVM") from error
    try:
        X, y = load_svmlight_file(io.BytesIO(text.encode()), zero_based=True)
    except OverflowError as error:
        raise DataError(f"A feature index is past the limit of {MAX_COLUMNS:,} columns.") from error
    except ValueError as error:
        raise DataError(f"A row is not in LIBSVM's form, label index:value: {error}") from error
    first = 0 if (X.indices == 0).any() else 1
    check_shape(X.shape[0], X.shape[1] - first + 1)
    names = [f"feature {index}" for index in range(first, X.shape[1])]
    return clean(["label", *names], [y, *X.toarray(order="F").T[first:]])


def is_arff(text: str) -> bool:
    return ARFF_ATTRIBUTE.search(text, endpos=OPENING_CHARACTERS) is not None


def read_arff(text: str) -> Table:
    """SciPy's ARFF reader refuses string attributes and every class name outside ASCII."""
    start = ARFF_DATA.search(text)
    if start is None:
        raise DataError("The ARFF file has no @data line.")
    declared = ARFF_ATTRIBUTE.findall(text, endpos=start.start())
    names = [next(iter(_arff_values(line)), "") for line in declared] or [""]
    rows = _arff_rows(text[start.end() :], len(names), text.count("\n", 0, start.end()) + 1)
    return clean(names, columns_of(rows, len(names)), missing=("?", ""))  # NA may be a class


def _arff_values(line: str) -> list[str]:
    found = (match for match in ARFF_VALUE.finditer(line) if match.lastindex)
    return [re.sub(r"\\(.)", r"\1", match[match.lastindex or 0]) for match in found]


def _arff_rows(body: str, width: int, first_line: int) -> Iterator[list[str]]:
    for number, line in enumerate(io.StringIO(body), first_line):
        if (line := line.strip()).startswith("{"):
            raise DataError(
                f"Sparse ARFF rows such as {quote(line)} are not supported. "
                "Save the data as CSV or in LIBSVM's format."
            )
        row = line.split(",")
        if len(row) != width or re.search(r"""['"%]""", line):
            row = _arff_values(line)
        if len(row) == 1:
            row = row[0].split()
        if row and len(row) != width:
            raise DataError(f"Line {number} has {len(row)} values, for {width} attributes.")
        if row:
            yield row
