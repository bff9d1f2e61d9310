"""What a reader has to guess about a file. The user can overrule each guess."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from .limits import DataError

# On a tie the earlier wins: commas and spaces also occur inside numbers and names.
SEPARATORS = "\t;,| "


@dataclass(frozen=True)
class Reading:
    """Given to a reader, None means "guess". Coming from one, it means "does not apply"."""

    table: str | None = None  # the sheet or variable
    separator: str | None = None  # " " stands for any run of spaces and tabs
    decimal: str | None = None
    header: int | None = None  # the row of names, counted from 1; 0 if there is none
    first_row: int | None = None  # of the data
    tables: tuple[str, ...] = ()  # all that the file has

    def __post_init__(self) -> None:
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise DataError("The separator must be one character, such as a comma or a tab.")
        if self.decimal not in (None, ".", ","):
            raise DataError("The decimal mark must be a point or a comma.")
        if (self.header or 0) < 0:
            raise DataError("The header must be a row’s number, or 0 if there is none.")
        if self.first_row is not None and self.first_row <= (self.header or 0):
            raise DataError("The data must start below the header, and rows count from 1.")


class Misread(DataError):
    """The file cannot be read like this. Another reading may mend that."""

    def __init__(self, message: str, reading: Reading) -> None:
        super().__init__(message)
        self.reading = reading


@contextmanager
def read_as(reading: Reading) -> Iterator[None]:
    """Let any error in this block say what had been guessed."""
    try:
        yield
    except DataError as error:
        raise Misread(str(error), reading) from error
