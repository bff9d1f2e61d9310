"""How much data is accepted, and the error that says why some was not."""

MAX_BYTES = 50 * 2**20
MAX_ROWS = 200_000
MAX_COLUMNS = 10_000
MOST_KEPT_CLASSES = 10  # They make 45 pairs, and each pair needs an SVM of its own.
MAX_CELLS = 27_000_000  # all that the largest file can hold as text, with one digit in each


class DataError(ValueError):
    """Data that cannot be used. The message is plain text for the user and names the cause."""


def check_bytes(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise DataError(f"{what} is larger than the limit of {MAX_BYTES // 2**20} MB.")


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table before it is built."""
    if rows > MAX_ROWS:
        raise DataError(f"The table has more than the limit of {MAX_ROWS:,} rows.")
    if columns > MAX_COLUMNS:
        raise DataError(f"The table has {columns:,} columns; the limit is {MAX_COLUMNS:,}.")
    if rows * columns > MAX_CELLS:
        raise DataError(f"The table has more than the limit of {MAX_CELLS:,} cells.")


def needs_the_app(kind: str) -> DataError:
    """The static site has neither SciPy nor scikit-learn."""
    return DataError(
        f"{kind} files need the installed app. Here, use CSV, xlsx, ARFF or a NumPy file."
    )
