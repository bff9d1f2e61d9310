"""Numbers as people write them: 1,234.5 or 1.234,5, with a true minus, a currency or a % sign."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence

from ..common import quote

MISSING = frozenset(
    {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "#N/A", "#NV"}
    | {"#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
)
# These could be the names of classes, so they mean "missing" only among numbers.
MISSING_NUMBER = MISSING | {"-", "–", "—", ".", "na", "None", "inf", "-inf", "Inf", "-Inf"}

# No float needs more characters, and the bound keeps the patterns below quick.
LONGEST_NUMBER = 64
_PLAIN = str.maketrans({"−": "-", "–": "-", "’": "'", "$": None, "€": None, "£": None})
_GROUP_MARKS = {".": ", '", ",": ". '"}
_UNGROUP = {mark: str.maketrans(mark, ".", groups) for mark, groups in _GROUP_MARKS.items()}
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)([1-9]\d{{0,2}}([{groups}]\d{{3}})+|\d*)([{mark}]\d*)?([eE][+-]?\d+)?"
    )
    for mark, groups in _GROUP_MARKS.items()
}


def parse_number(cell: str, decimal: str) -> float:
    """Return the cell's value when `decimal` is the decimal mark, or NaN if it has none."""
    if len(cell) > LONGEST_NUMBER:
        return math.nan
    if not cell.isascii() or "$" in cell:
        cell = unicodedata.normalize("NFKC", cell).translate(_PLAIN)
    cell = cell.removesuffix("%").strip()
    return (
        float(cell.translate(_UNGROUP[decimal])) if _NUMBER[decimal].fullmatch(cell) else math.nan
    )


def is_number(cell: str) -> bool:
    return any(not math.isnan(parse_number(cell, mark)) for mark in ".,")


def decimal_mark(cells: Iterable[str]) -> str | None:
    """Return the mark that more of these cells need, or None if they do not tell (as 1,234)."""
    votes = sum(
        math.isnan(parse_number(cell, ",")) - math.isnan(parse_number(cell, ".")) for cell in cells
    )
    return None if votes == 0 else "." if votes > 0 else ","


def guess_decimal(columns: Sequence[Sequence[str]], separator: str) -> tuple[str, list[str]]:
    """Return the decimal mark, and a note if the numbers leave it in doubt, as 1.200 does."""
    if mark := decimal_mark(cell for column in columns for cell in column):
        return mark, []
    for column in columns:
        for cell in column:
            if abs(parse_number(cell, ".") - parse_number(cell, ",")) > 0:
                return _settle(cell, column, separator)
    return ".", []


def _settle(cell: str, column: Sequence[str], separator: str) -> tuple[str, list[str]]:
    written, other = (",", ".") if "," in cell else (".", ",")
    if separator == "," and written == ".":
        return ".", []
    beside_hundreds = any(len(number) == 3 and number.isdecimal() for number in column)
    mark = other if beside_hundreds or (written == "," and separator != ";") else written
    taken, rejected = (parse_number(cell, m) for m in (mark, "," if mark == "." else "."))
    doubt = (
        f"{quote(cell)} is read as {taken:g}. If it means {rejected:g}, change the decimal mark."
    )
    return mark, [doubt]
