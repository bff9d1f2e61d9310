"""The kinds of problem by title, and the problem that a number and a name stand for."""

from .exercise import Exercise, Kind
from .generator import generate
from .names import personal_seed

LAST_PROBLEM = 999_999
TITLES = {
    Kind.SUPPORT: "Pick the support vectors",
    Kind.SEPARATOR: "Draw the widest separator",
    Kind.SOLVE: "Solve it by hand",
    Kind.LARGER_C: "Predict: a higher price for slack",
    Kind.DELETE: "Predict: a deleted point",
}


def make_exercise(kind: Kind | str, number: int, name: str | None = None) -> Exercise:
    """Return this student's problem or, with no name, the one that everybody gets."""
    return generate(kind, number if name is None else personal_seed(number, name))
