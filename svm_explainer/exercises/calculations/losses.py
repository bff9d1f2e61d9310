"""The objective of a given line: with the hinge loss, and with the ε-insensitive loss."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain as joined

from ..exercise import Kind, point_table
from ..generator import UPPER_BOUNDS, Dice
from ..notation import FUNCTIONAL_MARGIN, HALF_NORM, WorkedStep, indexed, linear, number
from ..rational import ZERO, Exact, ExactProblem, dot
from .drawing import draw_labels, draw_line, draw_points, exact
from .parts import Blank, Calculation, Part, Sketch, SketchLine, margin_lines, with_column
from .writing import chain, factor, margin_blanks, margin_working, score_formula

LOSS_POINTS = 4
HALVES = [Fraction(k, 2) for k in (-2, -1, 1, 2)]


def _slack_blanks(slack: Sequence[Fraction], hint: str) -> list[Blank]:
    return [Blank(indexed(r"\xi", i), value, hint) for i, value in enumerate(slack)]


def _row_by_row(*columns: Sequence[Blank]) -> tuple[Blank, ...]:
    return tuple(joined.from_iterable(zip(*columns, strict=True)))


def _objective(w: Exact, C: Fraction, slack: Sequence[Fraction]) -> tuple[Part, WorkedStep]:
    c, half, total = C * len(slack), dot(w, w) / 2, sum(slack, ZERO)
    formula = rf"J = {HALF_NORM} + \tfrac{{c}}{{n}} \sum_i \xi_i"
    hint = f"Use ${formula}$. The bias is not part of $w$."
    value = half + C * total
    put_in = rf"{number(half)} + \tfrac{{{c}}}{{{len(slack)}}} \cdot {number(total)}"
    prose = "Each unit of slack costs $c/n$, and long weights cost too."
    return (
        Part(f"Find the objective $J$ for $c = {number(c)}$.", (Blank("J", value, hint),)),
        WorkedStep("Add up the objective", (prose,), (chain(formula, put_in, number(value)),)),
    )


def hinge(dice: Dice) -> Calculation:
    while True:  # until there is a point on the wrong side, one inside the margin, and one clear
        normal, offset = draw_line(dice)
        w, b = tuple(x / 2 for x in normal), offset / 2
        problem = ExactProblem(draw_points(dice, LOSS_POINTS, 3), draw_labels(dice, LOSS_POINTS))
        margins = problem.margins(w, b)
        if -2 <= min(margins) < 0 and max(margins) > 1 and any(0 < m < 1 for m in margins):
            break
    slack = [max(ZERO, 1 - margin) for margin in margins]
    rule = rf"The slack is the hinge loss, $\xi_i = \max(0,\ 1 - {FUNCTIONAL_MARGIN})$."
    total, adding = _objective(w, dice.pick(UPPER_BOUNDS), slack)
    each = Part(
        "Find each point's functional margin and its slack.",
        _row_by_row(margin_blanks(problem, w, b), _slack_blanks(slack, rule)),
        with_column(with_column(point_table(problem), FUNCTIONAL_MARGIN), r"\xi_i"),
    )
    working = tuple(
        rf"{margin_working(problem, w, b, i)},\quad \xi_{i + 1} = {number(xi)}"
        for i, xi in enumerate(slack)
    )
    prose = (rule, "A point on the right side still has some if it lies inside the margin.")
    steps = (WorkedStep("Find the slack", prose, working), adding)
    question = (
        f"The figure shows the score $f(x) = {score_formula(w, b)}$, which need not be the best "
        "one. What does the soft-margin SVM charge for it?"
    )
    sketch = Sketch(problem.X, problem.y, margin_lines(w, b))
    return Calculation(Kind.HINGE, question, (), (each, total), steps, sketch)


def tube(dice: Dice) -> Calculation:
    while True:  # until points lie above the tube, below it, and inside it
        w, b, epsilon = dice.pick(HALVES), Fraction(dice.pick(range(-1, 2))), dice.pick(HALVES[2:])
        X = draw_points(dice, LOSS_POINTS, 3)
        residuals = [y - (w * x + b) for x, y in X]
        sides = {(r > epsilon) - (r < -epsilon) for r in residuals if abs(r) <= 3}
        if len(sides) == 3 and len({x for x, _ in X}) == LOSS_POINTS:
            break
    slack = [max(ZERO, abs(r) - epsilon) for r in residuals]
    residual_rule = "A residual is the true value less the prediction, $r_i = y_i - f(x_i)$."
    rule = (
        r"Only the way to the tube counts, on either side: $\xi_i = \max(0,\ |r_i| - \varepsilon)$."
    )
    total, adding = _objective((w,), dice.pick(UPPER_BOUNDS), slack)
    given = (("i", "x_i", "y_i"), *((str(i + 1), *map(number, x)) for i, x in enumerate(X)))
    each = Part(
        r"Find each point's residual $r_i$ and its slack $\xi_i$.",
        _row_by_row(
            [Blank(indexed("r", i), r, residual_rule) for i, r in enumerate(residuals)],
            _slack_blanks(slack, rule),
        ),
        with_column(with_column(given, "r_i"), r"\xi_i"),
    )
    working = tuple(
        rf"r_{i + 1} = {number(y)} - {factor(w * x + b)} = {number(residuals[i])},"
        rf"\quad \xi_{i + 1} = {number(slack[i])}"
        for i, (x, y) in enumerate(X)
    )
    steps = (WorkedStep("Find the slack", (residual_rule, rule), working), adding)
    question = (
        f"Support vector regression tries the line $f(x) = {linear([(w, 'x'), (b, '')])}$, with a "
        rf"tube that reaches $\varepsilon = {number(epsilon)}$ above and below it."
    )
    normal = exact((w, -1))
    lines = (
        SketchLine(normal, b, "prediction"),
        SketchLine(normal, b + epsilon, "edges of the tube", "dash"),
        SketchLine(normal, b - epsilon, "", "dash"),
    )
    sketch = Sketch(X, lines=lines, axes=("x", "y"))
    return Calculation(Kind.TUBE, question, (), (each, total), steps, sketch)
