"""Numbers as text, in the styles that `text` in live/expression.py describes."""

import math
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext

WRITTEN_IN_FULL = (1e-4, 1e7)  # other sizes get an exponent


def _trimmed(numeral: str) -> str:
    return numeral.rstrip("0").rstrip(".") if "." in numeral else numeral


def _unsigned(size: float, style: str) -> str:
    smallest, largest = WRITTEN_IN_FULL
    exact, digits = Decimal(size), int(re.sub(r"\D", "", style) or 0)
    if size == math.inf:
        return "∞"
    if style == "%":
        return _trimmed(f"{Decimal(100 * size):.1f}") + "%"
    if style.endswith("f") and size < largest:
        return f"{exact:.{digits}f}"
    if size == 0:
        return "0"
    digits = 1 if style == "e" else digits or 3
    scientific = f"{exact:.{digits - 1}e}"
    if style == "e" or not smallest <= size < largest:
        mantissa, exponent = scientific.split("e")
        return f"{_trimmed(mantissa)}e{int(exponent)}"
    return f"{exact:.0f}" if size >= 10**digits else _trimmed(f"{Decimal(scientific):f}")


def formatted(value: float | str, style: str = "") -> str:
    if isinstance(value, str):
        return value
    if math.isnan(value):
        return "–"
    with localcontext(rounding=ROUND_HALF_UP):  # as the browser rounds
        shown = _unsigned(abs(float(value)), style.replace("+", "")).replace("-", "−")
    negative = value < 0 and re.search("[1-9∞]", shown)
    if style.startswith("+"):
        return f" − {shown}" if negative else f" + {shown}"
    return f"−{shown}" if negative else shown
