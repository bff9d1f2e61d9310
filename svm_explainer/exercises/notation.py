"""How exact mathematics is written. It is written once, in Unicode, and `latex` translates it.

In prose, mathematics stands between dollar signs, which the screen drops.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

DIGITS, SUBSCRIPTS = "0123456789", "₀₁₂₃₄₅₆₇₈₉"
# Trial division stays instant up to here; a larger square factor is left under the root.
LARGEST_ROOT_FACTOR = 1_000

Table = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Step:
    """One step of a worked solution: prose, then formulas, then a table with a header row."""

    title: str
    prose: tuple[str, ...]
    formulas: tuple[str, ...] = ()
    table: Table = ()

    @property
    def sentences(self) -> tuple[str, ...]:
        """The prose as plain text, for the screen."""
        return tuple(map(plain, self.prose))


def plain(prose: str) -> str:
    return prose.replace("$", "")


def number(value: Fraction | int) -> str:
    return str(value).replace("-", "−")


def vector(values: Iterable[Fraction | int]) -> str:
    return f"({', '.join(map(number, values))})"


def indexed(symbol: str, index: int) -> str:
    """Return α₁ for index 0: points are numbered from 1."""
    return symbol + str(index + 1).translate(str.maketrans(DIGITS, SUBSCRIPTS))


def listing(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def points(indices: Sequence[int]) -> str:
    """Return "point 2" or "points 1, 3 and 4"."""
    return ("point " if len(indices) == 1 else "points ") + listing(str(i + 1) for i in indices)


def linear(terms: Iterable[tuple[Fraction | int, str]]) -> str:
    """Return a sum such as 2α₁ − (1/2)α₂ + 3 from (coefficient, symbol) pairs."""
    text = ""
    for coefficient, symbol in terms:
        if coefficient == 0:
            continue
        size = str(abs(coefficient))
        if symbol:
            size = "" if size == "1" else f"({size})" if "/" in size else size
        minus, plus = (" − ", " + ") if text else ("−", "")
        text += (minus if coefficient < 0 else plus) + size + symbol
    return text or "0"


def root(square: Fraction) -> str:
    """Return a square root in lowest terms, such as 3√2/2 ≈ 2.121."""
    inside, outside = square.numerator * square.denominator, Fraction(1, square.denominator)
    if math.isqrt(inside) ** 2 == inside:
        return number(outside * math.isqrt(inside))
    for factor in range(2, LARGEST_ROOT_FACTOR):
        while inside % factor**2 == 0:
            inside, outside = inside // factor**2, outside * factor
    top = f"{outside.numerator if outside.numerator > 1 else ''}√{inside}"
    bottom = f"/{outside.denominator}" if outside.denominator > 1 else ""
    return f"{top}{bottom} ≈ {math.sqrt(square):.3f}"
