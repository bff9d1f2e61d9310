"""Judge a calculation blank by blank, and give a hint for the first that is wrong."""

from collections.abc import Sequence
from fractions import Fraction

from ..checks import Verdict
from ..typed_numbers import UnreadableAnswerError, parse
from .parts import Blank, Calculation


def _is_right(blank: Blank, text: str) -> bool:
    if not isinstance(blank.value, str):
        return parse(text, f"${blank.symbol}$").allows(Fraction(blank.value))
    if text not in blank.options:
        raise UnreadableAnswerError(f"Choose an answer for ${blank.symbol}$.")
    return text == blank.value


def first_unreadable(exercise: Calculation, entries: Sequence[str]) -> str:
    try:
        for blank, text in zip(exercise.blanks, entries, strict=False):
            _is_right(blank, text)
    except UnreadableAnswerError as error:
        return str(error)
    return ""


def _hint(letter: str, blank: Blank, text: str, gives_answers: bool) -> str:
    if blank.options and not gives_answers:  # naming it would leave just one choice
        return f"One of your choices in part {letter} is not right yet."
    hint = f"In part {letter}, ${blank.symbol}$ is not right yet. {blank.hint}"
    if isinstance(blank.value, str):
        return hint
    typed = parse(text, "")
    if gives_answers and typed.allows(-Fraction(blank.value)):
        return f"{hint} Only the sign is wrong."
    if typed.value.denominator > 1 and "/" not in text:
        return f"{hint} A decimal must be correctly rounded, to two places or more."
    return hint


def check_blanks(exercise: Calculation, entries: Sequence[str], gives_answers: bool) -> Verdict:
    """Empty blanks are passed over, so that one part can be checked before the next is begun."""
    blanks = [(letter, blank) for letter, part in exercise.lettered for blank in part.blanks]
    pairs = list(zip(blanks, entries, strict=False))
    try:
        for (letter, blank), text in pairs:
            if text and not _is_right(blank, text):
                return Verdict(False, _hint(letter, blank, text, gives_answers))
    except UnreadableAnswerError as error:
        return Verdict(False, str(error), understood=False)
    empty = [place for place, text in pairs if not text]
    if not empty:
        return Verdict(True, "Right, in every part.")
    letter, blank = empty[0]
    opening = "So far, so good. Go on" if len(empty) < len(blanks) else "Start"
    return Verdict(False, f"{opening} with ${blank.symbol}$ in part {letter}.", understood=False)
