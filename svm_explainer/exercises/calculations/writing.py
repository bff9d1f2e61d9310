"""Sums with the numbers put in, and the blanks that several calculations share."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ..notation import indexed, linear, number, vector
from ..rational import Exact, ExactProblem, dot
from .parts import Blank

EQUALS = r"\allowbreak {} = "


def factor(value: Fraction | int) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def products(*columns: Iterable[Fraction | int]) -> str:
    """Write a sum of products, as in 2·(−1) + 3·4."""
    terms = (r" \cdot ".join(map(factor, row)) for row in zip(*columns, strict=True))
    return r"\allowbreak {} + ".join(terms)


def chain(*sides: str) -> str:
    return EQUALS.join(sides)


def score_formula(w: Exact, b: Fraction) -> str:
    return linear([(w[0], "x_1"), (w[1], "x_2"), (b, "")])


def score_at(w: Exact, b: Fraction, x: Exact) -> str:
    return f"{products(w, x)} + {factor(b)}"


def margin_symbol(i: int) -> str:
    return f"{indexed('y', i)} f({indexed('x', i)})"


def margin_blanks(problem: ExactProblem, w: Exact, b: Fraction) -> list[Blank]:
    hint = r"Work out the score $w\cdot x_i + b$, and then multiply it by the label $y_i$."
    return [Blank(margin_symbol(i), m, hint) for i, m in enumerate(problem.margins(w, b))]


def margin_working(problem: ExactProblem, w: Exact, b: Fraction, i: int) -> str:
    x, y = problem.X[i], problem.y[i]
    put_in = rf"{'-' if y < 0 else ''}[{score_at(w, b, x)}]"
    return chain(margin_symbol(i), put_in, number(y * (dot(w, x) + b)))


def weight_blanks(w: Exact, hint: str, symbol: str = "w") -> tuple[Blank, ...]:
    return tuple(Blank(indexed(symbol, k), value, hint) for k, value in enumerate(w))


def weight_working(problem: ExactProblem, alpha: Sequence[Fraction], symbol: str = "w") -> str:
    """Write out Σ αᵢ yᵢ xᵢ."""
    terms = ((a * y, vector(x)) for a, y, x in zip(alpha, problem.y, problem.X, strict=True))
    return chain(symbol, linear(terms, breakable=True), vector(problem.weights(alpha)))
