"""Kernels by hand: a Gram matrix, and the score of a new point."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement, product

from ..exercise import Kind, point_table
from ..generator import Dice
from ..notation import WorkedStep, label, number, vector
from ..rational import ZERO, Exact, ExactProblem, dot, solve_linear
from .drawing import common_denominator, draw_labels, draw_points, exact
from .parts import GAP, Blank, Calculation, Part, Sketch, with_column
from .writing import chain, factor, products

HAND_SIZE = 125  # the largest numerator of a kernel value
HAND_DENOMINATOR = 32
SCORE_DENOMINATOR = 16
SCORE_RULE = r"f(z) = \sum_i \alpha_i y_i K(x_i, z) + b"


@dataclass(frozen=True)
class HandPolynomial:
    degree: int

    @property
    def definition(self) -> str:
        return rf"the polynomial kernel $K(x, z) = (x\cdot z + 1)^{self.degree}$"

    @property
    def hint(self) -> str:
        return f"Take the dot product, add 1, and only then raise it to the power {self.degree}."

    def __call__(self, x: Exact, z: Exact) -> Fraction:
        return (dot(x, z) + 1) ** self.degree

    def put_in(self, x: Exact, z: Exact) -> str:
        return f"({products(x, z)} + 1)^{self.degree}"


class HandRBF:
    """With γ = ln 2 the RBF kernel is a power of ½, so grid points give exact fractions."""

    definition = r"the RBF kernel with $\gamma = \ln 2$, which is $K(x, z) = 2^{-\|x - z\|^2}$"
    hint = "Find the squared distance between the two points, and halve 1 that many times."

    def __call__(self, x: Exact, z: Exact) -> Fraction:
        return Fraction(1, 2) ** int(sum((a - b) ** 2 for a, b in zip(x, z, strict=True)))

    def put_in(self, x: Exact, z: Exact) -> str:
        return f"2^{{-({' + '.join(f'{abs(a - b)}^2' for a, b in zip(x, z, strict=True))})}}"


HandKernel = HandPolynomial | HandRBF


def _is_small(value: Fraction) -> bool:
    return abs(value.numerator) <= HAND_SIZE and value.denominator <= HAND_DENOMINATOR


def _working(kernel: HandKernel, symbol: str, x: Exact, z: Exact) -> str:
    return chain(symbol, kernel.put_in(x, z), number(kernel(x, z)))


def gram(dice: Dice) -> Calculation:
    kernels: list[HandKernel] = [HandPolynomial(2), HandPolynomial(2), HandPolynomial(3), HandRBF()]
    kernel = dice.pick(kernels)
    X = draw_points(dice, 3, 2)
    while not all(_is_small(kernel(x, z)) for x, z in product(X, X)):
        X = draw_points(dice, 3, 2)
    problem = ExactProblem(X, draw_labels(dice, 3))
    pairs = {
        f"K_{{{i + 1}{j + 1}}}": (X[i], X[j]) for i, j in combinations_with_replacement(range(3), 2)
    }
    matrix = (
        ("K", "x_1", "x_2", "x_3"),
        *((f"x_{i}", *(GAP if i <= j else f"K_{{{j}{i}}}" for j in (1, 2, 3))) for i in (1, 2, 3)),
    )
    i, j = dice.pick(((1, 2), (1, 3), (2, 3)))
    x, z = X[i - 1], X[j - 1]
    apart = rf"\|\varphi(x_{i}) - \varphi(x_{j})\|^2"
    distance = kernel(x, x) - 2 * kernel(x, z) + kernel(z, z)
    expand = "Multiply out the square. Each dot product of features is an entry of the Gram matrix."
    parts = (
        Part(
            "Fill in the Gram matrix, whose entries are $K_{ij} = K(x_i, x_j)$. It is symmetric.",
            tuple(Blank(symbol, kernel(*pair), kernel.hint) for symbol, pair in pairs.items()),
            matrix,
        ),
        Part(
            f"Find the squared distance between points {i} and {j} in the feature space.",
            (Blank(apart, distance, expand),),
        ),
    )
    entries = f"K_{{{i}{i}}} - 2K_{{{i}{j}}} + K_{{{j}{j}}}"
    put_in = rf"{number(kernel(x, x))} - 2 \cdot {factor(kernel(x, z))} + {number(kernel(z, z))}"
    steps = (
        WorkedStep(
            "Fill in the Gram matrix",
            (kernel.hint, "The labels play no part."),
            tuple(_working(kernel, symbol, *pair) for symbol, pair in pairs.items()),
        ),
        WorkedStep(
            "Measure in the feature space",
            (expand, "That is the kernel trick: we never need the features themselves."),
            (chain(apart, entries, put_in, number(distance)),),
        ),
    )
    question = f"Take {kernel.definition}, and these three points."
    return Calculation(
        Kind.GRAM, question, point_table(problem), parts, steps, Sketch(X, problem.y)
    )


def _trained(dice: Dice, kernel: HandKernel) -> tuple[ExactProblem, Exact, Fraction]:
    """Return three points that are all support vectors of the hard margin, with their α and b."""
    while True:
        X, y = draw_points(dice, 3, 1), draw_labels(dice, 3)
        # The unknowns are αᵢyᵢ and b: every score equals its label, and Σ α y = 0.
        rows = [[*(kernel(x, z) for z in X), Fraction(1)] for x in X] + [[*exact((1, 1, 1, 0))]]
        *signed, b = solve_linear(rows, [*exact(y), ZERO]) or [ZERO] * 4
        alpha = tuple(value * sign for value, sign in zip(signed, y, strict=True))
        if min(alpha) > 0 and common_denominator((*alpha, b)) <= SCORE_DENOMINATOR:
            return ExactProblem(X, y), alpha, b


def score(dice: Dice) -> Calculation:
    kernel: HandKernel = HandRBF() if dice.chance(0.35) else HandPolynomial(2)
    while True:
        problem, alpha, b = _trained(dice, kernel)
        (z,) = draw_points(dice, 1, 2)
        similar = [kernel(x, z) for x in problem.X]
        value = dot((a * y for a, y in zip(alpha, problem.y, strict=True)), similar) + b
        if value and z not in problem.X and all(map(_is_small, (*similar, value))):
            break
    symbols = [f"K(x_{i + 1}, z)" for i in range(problem.n)]
    given = with_column(point_table(problem), r"\alpha_i", [*map(number, alpha)])
    side = label(1 if value > 0 else -1)
    by_sign = "The sign of the score gives the class."
    parts = (
        Part(
            "Compare the new point with each support vector.",
            tuple(Blank(s, k, kernel.hint) for s, k in zip(symbols, similar, strict=True)),
            with_column(given, "K(x_i, z)"),
        ),
        Part(
            "Find its score, and the class that the SVM gives it.",
            (
                Blank("f(z)", value, f"Use ${SCORE_RULE}$. Mind the labels, and the bias."),
                Blank(
                    r"\text{class}",
                    "positive" if value > 0 else "negative",
                    by_sign,
                    ("positive", "negative"),
                ),
            ),
        ),
    )
    put_in = f"{products(alpha, problem.y, similar)} + {factor(b)}"
    steps = (
        WorkedStep(
            "Evaluate the kernel",
            (kernel.hint,),
            tuple(_working(kernel, s, x, z) for s, x in zip(symbols, problem.X, strict=True)),
        ),
        WorkedStep(
            "Add up the score",
            (by_sign, f"Here that is the class ${side}$."),
            (SCORE_RULE, chain("f(z)", put_in, number(value))),
        ),
    )
    question = (
        f"A hard-margin SVM was trained with {kernel.definition}. The table has its support "
        f"vectors, and its bias is $b = {number(b)}$. Classify the new point $z = {vector(z)}$."
    )
    sketch = Sketch(problem.X, problem.y, new_point=z)
    return Calculation(Kind.SCORE, question, (), parts, steps, sketch)
