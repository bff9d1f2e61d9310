"""Find the separator, the header and the first row of data from the first lines of a text."""

import csv
import math
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from ..common import quote
from .guesses import SEPARATORS, Reading, read_as
from .limits import DataError, check_shape
from .numerals import MISSING_NUMBER, guess_decimal, is_number, parse_number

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
    first_line: int  # of the data, counted from 0
    reading: Reading
    notes: list[str]


def find_layout(text: str, given: Reading) -> Layout:
    start = given.first_row - 1 if given.first_row else given.header or 0
    lines = _sample(text, start)
    splits = {mark: split_rows(lines, mark) for mark in given.separator or SEPARATORS}
    separator = max(splits, key=lambda mark: _score(_from(splits[mark], start), mark))
    rows, reading = splits[separator], replace(given, separator=separator)
    width = _usual_width(below := _from(rows, start))
    with read_as(replace(reading, decimal=given.decimal or ".", header=given.header or 0)):
        if not below:
            raise DataError(f"There is no data from row {start + 1} on.")
        if width < 2:
            raise DataError(
                "Only one column was found. "
                "Separate the columns by commas, semicolons, tabs or spaces."
            )
        check_shape(1, width)
        first_line = min(below) if given.first_row else _first_data_line(below, width, lines)
    header_line = _header_line({k: row for k, row in rows.items() if k < first_line}, width)
    if given.header == 0 and header_line is not None and not given.first_row:
        first_line = header_line  # What we took for names is data.
    if given.header is not None:
        header_line = given.header - 1 if given.header else None
    body = list(_from(rows, first_line).values())
    names = [""] * width if header_line is None else _names(rows.get(header_line, []), body, width)
    columns = [[row[j] for row in body if j < len(row)] for j in range(width)]
    decimal, notes = (given.decimal, []) if given.decimal else guess_decimal(columns, separator)
    if skipped := [lines[k] for k in rows if k < first_line and k != header_line]:
        first = quote(skipped[0].strip(SEPARATORS + "\n"))
        notes.append(f"Skipped {len(skipped)} line(s) above the data, from {first} on.")
    header = 0 if header_line is None else header_line + 1
    reading = replace(reading, decimal=decimal, header=header, first_row=first_line + 1)
    return Layout(separator, names, first_line, reading, notes)


def _from(rows: dict[int, Row], start: int) -> dict[int, Row]:
    return {line: row for line, row in rows.items() if line >= start}


def _sample(text: str, start: int) -> list[str]:
    """Return the lines above this one, and some from it on."""
    lines: list[str] = []
    for line in re.finditer(r".*\n?", text):
        if len(line[0]) > LONGEST_LINE:
            raise DataError(f"Line {len(lines) + 1} has more than {LONGEST_LINE:,} characters.")
        lines.append(line[0].removesuffix("\n") + "\n")
        enough = FEWEST_SAMPLE_LINES if line.end() > SAMPLE_CHARACTERS else SAMPLE_LINES
        if len(lines) >= start + enough:
            break
    return lines


def split_rows(lines: list[str], separator: str) -> dict[int, Row]:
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


def _score(rows: dict[int, Row], separator: str) -> tuple[bool, bool, bool, int]:
    """The right separator leaves no other behind, and uncovers numbers in rows of equal width."""
    width = _usual_width(rows)
    lower = list(rows.values())[len(rows) // 2 :]
    # Only between spaces is a comma inside a word suspect. Elsewhere it may be prose.
    other = re.compile(r"[,;|]" if separator == " " else r"[,;|]$")
    strays = sum(any(other.search(cell) and not is_number(cell) for cell in row) for row in lower)
    consistent = all(len(row) <= width and any(row[1:]) for row in lower)
    numbers = sum(is_number(cell) for row in rows.values() if len(row) == width for cell in row)
    return width > 1, 2 * strays <= len(lower), separator == "\t" and consistent, numbers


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
    words = {line: not any(map(is_number, above[line])) for line in names}
    best = max(names, key=lambda line: (names[line], words[line], line), default=None)
    return best if best is not None and names[best] > 1 else None


def _names(header: Row, body: list[Row], width: int) -> Row:
    if len(header) < width - 1:  # The user chose this row.
        header = header + [""] * (width - len(header))
    elif len(header) < width:
        # Either each row ends in a separator, or R wrote row names without a heading.
        ends_empty = not any(row[-1] for row in body if len(row) == width)
        header = [*header, ""] if ends_empty else ["", *header]
    has_row_names = not header[0] and all(row[0] for row in body)
    return ["row name" if has_row_names else header[0], *header[1:width]]
