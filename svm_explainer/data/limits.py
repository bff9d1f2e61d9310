"""How much data is accepted, and the error that says why some was not."""

MAX_BYTES = 50 * 2**20
MAX_ROWS = 200_000
MAX_COLUMNS = 10_000


class DataError(ValueError):
    """Data that cannot be used. The message is plain text for the user and names the cause."""


def check_bytes(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise DataError(f"{what} is larger than the limit of {MAX_BYTES // 2**20} MB.")


def check_shape(rows: int, columns: int, cell_bytes: int = 2) -> None:
    """Refuse a table before it is built. As text, a cell takes a digit and a separator."""
    if rows > MAX_ROWS:
        raise DataError(f"The table has more than the limit of {MAX_ROWS:,} rows.")
    if columns > MAX_COLUMNS:
        raise DataError(f"The table has {columns:,} columns; the limit is {MAX_COLUMNS:,}.")
    check_bytes(rows * columns * cell_bytes, f"Unpacked, the {rows:,} × {columns:,} table")
