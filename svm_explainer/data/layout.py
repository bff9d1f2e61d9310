"""Find the separator, the header and the first row of data from the first lines of a text."""

import csv
import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from ..common import quote
from .limits import DataError, check_shape
from .numerals import (
    MISSING_NUMBER,
    decimal_mark,
    first_ambiguous,
    is_number,
    parse_number,
)

# On a tie the earlier wins: commas and spaces also occur inside numbers and names.
SEPARATORS = "\t;,| "
SAMPLE_LINES = 200
SAMPLE_CHARACTERS = 30_000
# However wide the table, the header must be seen beside a few rows.
FEWEST_SAMPLE_LINES = 6
LONGEST_LINE = 500_000
FIRST_YEAR = 1900

Row = list[str]


@dataclass(frozen=True)
class Layout:
    separator: str
    names: Row
    first_line: int = 0  # of the data, counted from 0
    decimal: str | None = "."  # None when the first lines do not tell
    notes: tuple[str, ...] = ()


def find_layout(text: str, separators: str = SEPARATORS) -> Layout:
    lines = _sample(text)
    splits = {separator: _split(lines, separator) for separator in separators}
    separator = max(splits, key=lambda separator: _score(splits[separator]))
    rows = splits[separator]
    width = _usual_width(rows)
    if width < 2:
        raise DataError(
            "Only one column was found. Separate the columns by commas, semicolons, tabs or spaces."
        )
    check_shape(1, width)
    first_line = _first_data_line(rows, width, lines)
    above = {line: row for line, row in rows.items() if line < first_line}
    body = [row for line, row in rows.items() if line >= first_line]
    header_line = _header_line(above, width)
    names = [""] * width if header_line is None else _names(above[header_line], body, width)
    decimal, notes = _decimal([cell for row in body for cell in row], separator)
    if skipped := [lines[line].strip(SEPARATORS + "\n") for line in above if line != header_line]:
        notes.append(f"Skipped {len(skipped)} line(s) above the data, from {quote(skipped[0])} on.")
    return Layout(separator, names, first_line, decimal, tuple(notes))


def _decimal(cells: list[str], separator: str) -> tuple[str | None, list[str]]:
    """Return the decimal mark and any doubt. If the numbers do not tell, the separator may."""
    mark = decimal_mark(cells)
    if mark or separator not in ",;":
        return mark, []
    marked = first_ambiguous(cells)
    if separator == "," or not marked:
        return ".", []
    if "," in marked:
        return ",", []
    return ".", [f"The point in {quote(marked)} is read as a decimal point, not as thousands."]


def _sample(text: str) -> list[str]:
    lines: list[str] = []
    for line in re.finditer(r".*\n?", text):
        if len(line[0]) > LONGEST_LINE:
            raise DataError(f"Line {len(lines) + 1} has more than {LONGEST_LINE:,} characters.")
        lines.append(line[0].removesuffix("\n") + "\n")
        if len(lines) >= (FEWEST_SAMPLE_LINES if line.end() > SAMPLE_CHARACTERS else SAMPLE_LINES):
            break
    return lines


def _split(lines: list[str], separator: str) -> dict[int, Row]:
    """Return the rows that are not blank, by the line on which each starts."""
    lines = [re.sub(r"^[#%] ", "", line) for line in lines]  # as numpy.savetxt writes a header
    if separator == " ":
        lines = [" ".join(line.split()) for line in lines]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, start = {}, 0
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                rows[start] = cells
            start = reader.line_num
    except csv.Error:  # a field of absurd length: this is not the separator
        return {}
    return rows


def _usual_width(rows: dict[int, Row]) -> int:
    """Return the commonest width among the rows that hold numbers; the widest on a tie."""
    with_numbers = [row for row in rows.values() if any(map(is_number, row))]
    widths = Counter(map(len, with_numbers or rows.values()))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _score(rows: dict[int, Row]) -> tuple[bool, int]:
    """The right separator is the one that uncovers the most numbers in rows of equal width."""
    width = _usual_width(rows)
    numbers = sum(is_number(cell) for row in rows.values() if len(row) == width for cell in row)
    return width > 1, numbers


def _first_data_line(rows: dict[int, Row], width: int, lines: list[str]) -> int:
    full = [row for row in rows.values() if len(row) == width]
    # Titles and headers sit at the top, so the lower half shows what each column holds.
    lower = full[len(full) // 2 :]
    numeric = [j for j in range(width) if _mostly_numbers([row[j] for row in lower])]
    for line, row in rows.items():
        cells = [row[j] for j in numeric if j < len(row)]
        numbers = sum(map(is_number, cells))
        words = sum(cell not in MISSING_NUMBER for cell in cells) - numbers
        if len(row) == width and numbers == words:  # a row with gaps or slips, or a heading?
            repeats = any(a == b != "" for other in lower for a, b in zip(row, other, strict=True))
            is_data = bool(numeric) and (repeats or all(cells)) and (not words or all(row))
        else:
            is_data = numbers > words and 2 * len(row) > width
        if is_data and not lines[line].startswith("# ") and not _is_numbered_header(row, full):
            return line
    first = quote(lines[min(rows)].strip())
    raise DataError(f"No rows with numbers were found. The data starts with {first}.")


def _mostly_numbers(cells: list[str]) -> bool:
    present = [cell for cell in cells if cell not in MISSING_NUMBER]
    return 2 * sum(map(is_number, present)) >= len(present) > 0


def _is_numbered_header(row: Row, full: list[Row]) -> bool:
    """Recognise columns named 0, 1, 2, as pandas writes them, or 2019, 2020, 2021."""
    if len(full) < 3 or row is not full[0]:
        return False
    numbered = {j: parse_number(cell, ".") for j, cell in enumerate(row) if cell.isdecimal()}
    values, below = list(numbered.values()), full[1:]
    if (
        len(values) < 2
        or 0 < values[0] < FIRST_YEAR
        or any(b != a + 1 for a, b in pairwise(values))
    ):
        return False
    others = [j for j in range(len(row)) if j not in numbered]
    if any(is_number(row[j]) or any(row[j] == other[j] for other in below) for j in others):
        return False
    names_a_numeric_column = any(is_number(below[-1][j]) for j in others)
    return names_a_numeric_column or any(
        sum(_has_fraction(other[j]) for other in below) > 0.75 * len(below) for j in numbered
    )


def _has_fraction(cell: str) -> bool:
    value = parse_number(cell.replace(",", "."), ".")
    return math.isfinite(value) and not value.is_integer()


def _header_line(above: dict[int, Row], width: int) -> int | None:
    """Of the rows above the data, pick the one with the most names: not groups, not units."""
    names = {
        line: len(set(row) - {""})
        for line, row in above.items()
        if len(row) >= width - 1 and not any(row[width:])
    }
    best = max(names, key=lambda line: (names[line], line), default=None)
    return best if best is not None and names[best] > 1 else None


def _names(header: Row, body: list[Row], width: int) -> Row:
    if len(header) < width:
        # Either each row ends in a separator, or R wrote row names without a heading.
        ends_empty = not any(row[-1] for row in body if len(row) == width)
        header = [*header, ""] if ends_empty else ["", *header]
    has_row_names = not header[0] and all(row[0] for row in body)
    return ["row name" if has_row_names else header[0], *header[1:width]]
