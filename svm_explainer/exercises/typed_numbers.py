"""Typed numbers: decimals with a point or a comma, and fractions.

A decimal with two or more places stands for every number that rounds to it, so 0.33 and 0.333
pass for 1/3, while 0.3 and 0.334 do not. Whole numbers and fractions are exact.
"""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

LONGEST_ANSWER = 40
FEWEST_ROUNDED_PLACES = 2
_DECIMAL = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_NUMBER = re.compile(rf"({_DECIMAL})(?: ?/ ?({_DECIMAL}))?")
_PLAIN = str.maketrans("−–⁄,", "--/.")


class UnreadableAnswerError(ValueError):
    """An answer that is neither right nor wrong. The message says how to write it."""


class Typed(NamedTuple):
    value: Fraction
    tolerance: Fraction  # how far the meant number may be from `value`

    def allows(self, exact: Fraction) -> bool:
        return abs(exact - self.value) <= self.tolerance


def parse(text: str, name: str) -> Typed:
    """Read the number that was typed into the field called `name`."""
    if len(text) > LONGEST_ANSWER:
        raise UnreadableAnswerError(f"{name} is too long: use at most {LONGEST_ANSWER} characters.")
    # Normalising turns ½ into 1/2, but would also turn 1½ into 11/2 and 2² into 22.
    mixed = re.search(r"\d", text) and any(unicodedata.category(c) == "No" for c in text)
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).split())
    match = _NUMBER.fullmatch(re.sub(r"^([+-]) ", r"\1", text))
    if mixed or not match:
        problem = "is not a number" if text else "is empty"
        raise UnreadableAnswerError(f"{name} {problem}: write it like −2, 0.25 or 1/3.")
    top, bottom = match.groups()
    if bottom is None:
        places = len(top.partition(".")[2])
        rounded = places >= FEWEST_ROUNDED_PLACES
        return Typed(Fraction(top), Fraction(1, 2 * 10**places) if rounded else Fraction(0))
    if Fraction(bottom) == 0:
        raise UnreadableAnswerError(f"{name} divides by zero.")
    return Typed(Fraction(top) / Fraction(bottom), Fraction(0))
