"""The text formats of two machine-learning tools: LIBSVM's sparse rows and Weka's ARFF."""

import io
import re

import pandas as pd

from ..common import quote
from .delimited import read_rows
from .layout import Layout
from .limits import MAX_COLUMNS, DataError, check_shape

# Both formats show themselves early, even after a long licence in comments.
OPENING_CHARACTERS = 100_000
LIBSVM_ROW = re.compile(r"[+-]?\d[\d.,eE+-]*([ \t]+(qid|\d+):[\d.eE+-]+)+\s*(#.*)?")
LIBSVM_OPENING_ROWS = 20
ARFF_ATTRIBUTE = re.compile(r"""(?im)^[ \t]*@attribute[ \t]+(?:'(.*?)'|"(.*?)"|([^\s{]+))""")
ARFF_DATA = re.compile(r"(?im)^[ \t]*@data\b.*")


def is_libsvm(text: str) -> bool:
    lines = text[:OPENING_CHARACTERS].split("\n")[:LIBSVM_OPENING_ROWS]
    return any(LIBSVM_ROW.fullmatch(line.strip()) for line in lines)


def read_libsvm(text: str) -> pd.DataFrame:
    """Read `label index:value ...` rows with scikit-learn. An omitted entry is 0."""
    check_shape(len(re.findall(r"(?m)^[ \t]*[^#\s]", text)), 1)
    from sklearn.datasets import load_svmlight_file

    try:
        X, y = load_svmlight_file(io.BytesIO(text.encode()), zero_based=True)
    except OverflowError as error:
        raise DataError(f"A feature index is past the limit of {MAX_COLUMNS:,} columns.") from error
    except ValueError as error:
        raise DataError(f"A row is not in LIBSVM's form, label index:value: {error}") from error
    first = 0 if (X.indices == 0).any() else 1
    check_shape(X.shape[0], X.shape[1] - first + 1, cell_bytes=X.dtype.itemsize)
    names = [f"feature {index}" for index in range(first, X.shape[1])]
    return pd.concat(
        [pd.Series(y, name="label"), pd.DataFrame(X.toarray()[:, first:], columns=names)],
        axis="columns",
    )


def is_arff(text: str) -> bool:
    return ARFF_ATTRIBUTE.search(text, endpos=OPENING_CHARACTERS) is not None


def read_arff(text: str) -> pd.DataFrame:
    """Take the names from the header and let pandas read the rows.

    SciPy's ARFF reader refuses string attributes and every class name outside ASCII.
    """
    start = ARFF_DATA.search(text)
    if start is None:
        raise DataError("The ARFF file has no @data line.")
    names = ["".join(groups) for groups in ARFF_ATTRIBUTE.findall(text, endpos=start.start())]
    text = text[: start.end()] + re.sub(r"(?m)^[ \t]*%.*", "", text[start.end() :])
    rows = text[start.end() :].lstrip()
    first_row = rows.partition("\n")[0]
    if first_row.startswith("{"):
        raise DataError(
            f"Sparse ARFF rows such as {quote(first_row)} are not supported. "
            "Save the data as CSV or in LIBSVM's format."
        )
    separator = next((mark for mark in ",\t" if mark in first_row), " ")
    layout = Layout(separator, names, first_line=text.count("\n", 0, start.end()) + 1)
    double_quoted = re.search(r'(?m)(^|,)[ \t]*"', rows[:OPENING_CHARACTERS])
    return read_rows(text + "\n", layout, quotechar='"' if double_quoted else "'", escapechar="\\")
