r"""How exact mathematics is written: once, in LaTeX, for the screen and for the printed sheets.

In prose it stands between dollar signs. A formula may break at \quad and at \allowbreak.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_DOWN, Context
from fractions import Fraction

LONGEST_PART = 6  # digits above or below a fraction's bar; a longer one is shown as a decimal
DECIMAL_DIGITS = 5
LARGEST_RADICAND = 9_999
# Trial division stays instant up to here; a larger square factor is left under the root.
LARGEST_ROOT_FACTOR = 1_000

ALPHA = r"\alpha"
BALANCE = r"\sum_i \alpha_i y_i = 0"
WEIGHTED_SUM = r"\sum_i \alpha_i y_i x_i"
FUNCTIONAL_MARGIN = "y_i f(x_i)"
HALF_NORM = r"\tfrac12\|w\|^2"

Table = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class WorkedStep:
    """One step of a worked solution: prose, then formulas, then a table with a header row."""

    title: str
    prose: tuple[str, ...]
    formulas: tuple[str, ...] = ()
    table: Table = ()


def _is_short(value: Fraction) -> bool:
    return max(abs(value.numerator), value.denominator) < 10**LONGEST_PART


def _decimal(value: Fraction) -> str:
    """Return a positive number's first digits, and dots if more follow."""
    cut = Context(DECIMAL_DIGITS, ROUND_DOWN).divide(value.numerator, value.denominator)
    dots = "" if Fraction(cut) == value else r"{\ldots}"
    power = cut.adjusted()
    if abs(power) < DECIMAL_DIGITS:
        return f"{cut:f}{dots}"
    return rf"{cut.scaleb(-power):f}{dots}\cdot 10^{{{power}}}"


def number(value: Fraction | int) -> str:
    sign, size = "-" if value < 0 else "", abs(Fraction(value))
    if not _is_short(size):
        return sign + _decimal(size)
    if size.denominator == 1:
        return f"{sign}{size}"
    return rf"{sign}\tfrac{{{size.numerator}}}{{{size.denominator}}}"


def label(y: int) -> str:
    return f"{y:+d}"


def vector(values: Iterable[Fraction | int], breakable: bool = False) -> str:
    comma = r", \allowbreak " if breakable else ", "
    return f"({comma.join(map(number, values))})"


def indexed(symbol: str, index: int) -> str:
    """Return w_{1} for index 0: points and coordinates are numbered from 1."""
    return f"{symbol}_{{{index + 1}}}"


def listing(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def points(indices: Sequence[int]) -> str:
    """Return "point 2" or "points 1, 3 and 4"."""
    return ("point " if len(indices) == 1 else "points ") + listing(str(i + 1) for i in indices)


def linear(terms: Iterable[tuple[Fraction | int, str]], breakable: bool = False) -> str:
    """Return a sum such as 2α₁ − ½α₂ + 3 from (coefficient, symbol) pairs."""
    text = ""
    for coefficient, symbol in terms:
        if coefficient == 0:
            continue
        size = "" if symbol and abs(coefficient) == 1 else number(abs(Fraction(coefficient)))
        minus, plus = (" - ", " + ") if text else ("-", "")
        gap = r"\allowbreak {}" if text and breakable else ""
        text += gap + (minus if coefficient < 0 else plus) + size + symbol
    return text or "0"


def root(square: Fraction) -> str:
    """Return a square root in lowest terms, such as 3√2/2 ≈ 2.121, or as a decimal if long."""
    inside, outside = square.numerator * square.denominator, Fraction(1, square.denominator)
    if math.isqrt(inside) ** 2 == inside:
        return number(outside * math.isqrt(inside))
    for factor in range(2, LARGEST_ROOT_FACTOR):
        while inside % factor**2 == 0:
            inside, outside = inside // factor**2, outside * factor
    if inside > LARGEST_RADICAND or not _is_short(outside):
        return _decimal(Fraction(math.sqrt(square)))
    exact = rf"{outside.numerator if outside.numerator > 1 else ''}\sqrt{{{inside}}}"
    if outside.denominator > 1:
        exact = rf"\tfrac{{{exact}}}{{{outside.denominator}}}"
    return rf"{exact} \approx {math.sqrt(square):.3f}"
