"""Form the Lagrangian of a few points, and form and solve the dual of two."""

from fractions import Fraction

from ..exercise import Kind, point_table, setting
from ..generator import Dice
from ..notation import (
    ALPHA,
    BALANCE,
    HALF_NORM,
    WEIGHTED_SUM,
    WorkedStep,
    indexed,
    linear,
    number,
    vector,
)
from ..rational import ZERO, Exact, ExactProblem, ExactSolution, dot, solve_exactly
from .drawing import common_denominator, draw_labels, draw_points, exact
from .parts import Blank, Calculation, Part, Sketch, with_column
from .writing import chain, factor, products, weight_blanks, weight_working

HALF = Fraction(1, 2)
MULTIPLIERS = (HALF, Fraction(1), Fraction(3, 2), Fraction(2))
LONGEST_WEIGHT = 5  # so that ½‖w‖² stays mental arithmetic
DUAL_DENOMINATOR = 13
DUAL_BOUNDS = (Fraction(1, 10), Fraction(1, 8), Fraction(1, 5), Fraction(1, 4), HALF)


def _priced_points(dice: Dice) -> tuple[ExactProblem, Exact]:
    """Three points that a line separates, with multipliers that keep Σ α y = 0."""
    while True:
        problem = ExactProblem(draw_points(dice, 3, 3), draw_labels(dice, 3))
        alpha = exact(dice.pick(MULTIPLIERS) for _ in range(3))
        (p1, p2), (q1, q2), (r1, r2) = problem.X
        in_a_row = (q1 - p1) * (r2 - p2) == (q2 - p2) * (r1 - p1)
        small = all(0 < abs(x) <= LONGEST_WEIGHT for x in problem.weights(alpha))
        if dot(alpha, problem.y) == 0 and small and not in_a_row:
            return problem, alpha


def _affine(coefficients: Exact, constant: Fraction | int) -> str:
    return linear([(constant, ""), *zip(coefficients, ("w_1", "w_2", "b"), strict=True)])


def lagrangian(dice: Dice) -> Calculation:
    problem, alpha = _priced_points(dice)
    k = dice.pick(range(problem.n))
    constraints = [
        exact((-y * x[0], -y * x[1], -y)) for x, y in zip(problem.X, problem.y, strict=True)
    ]
    slopes = tuple(dot(alpha, column) for column in zip(*constraints, strict=True))
    total, w = sum(alpha, ZERO), problem.weights(alpha)
    least = total - dot(w, w) / 2
    expand = (
        rf"Multiply out $1 - y_i(w\cdot x_i + b)$ with the label and the place of point {k + 1}."
    )
    collect = "Multiply each point's constraint by its multiplier, and collect the terms"
    parts = (
        Part(
            rf"Write the constraint of point {k + 1} as $1 + p_1 w_1 + p_2 w_2 + p_3 b \le 0$.",
            weight_blanks(constraints[k], expand, "p"),
        ),
        Part(
            "Form the Lagrangian with the multipliers in the table, and write it as "
            rf"$L = {HALF_NORM} + q_1 w_1 + q_2 w_2 + q_3 b + r$.",
            (
                *weight_blanks(slopes, f"{collect} in each unknown.", "q"),
                Blank("r", total, f"{collect} that hold no unknown."),
            ),
        ),
        Part(
            "Which $w$ minimises this $L$, and what is the least value $D$?",
            (
                *weight_blanks(w, "Set the derivatives of $L$ by $w_1$ and by $w_2$ to zero."),
                Blank("D", least, rf"Put your $w$ back into $L$, and do not forget ${HALF_NORM}$."),
            ),
        ),
    )
    priced = (rf"{number(a)}\,({_affine(g, 1)})" for a, g in zip(alpha, constraints, strict=True))
    collected = linear([(1, HALF_NORM), (slopes[0], "w_1"), (slopes[1], "w_2"), (total, "")])
    at_best = rf"{number(dot(w, w) / 2)} + {products(slopes[:2], w)} + {number(total)}"
    steps = (
        WorkedStep(
            "Write out the constraints",
            (r"Each point demands $1 - y_i(w\cdot x_i + b) \le 0$.",),
            tuple(
                rf"\text{{point {i + 1}:}}\ \ {_affine(g, 1)} \le 0"
                for i, g in enumerate(constraints)
            ),
        ),
        WorkedStep(
            "Form the Lagrangian",
            (
                "Add each constraint, times its multiplier, to the objective.",
                f"The terms in $b$ cancel, because ${BALANCE}$. "
                "If they did not, $L$ would have no least value.",
            ),
            (r"\allowbreak {} + ".join((f"L = {HALF_NORM}", *priced)), f"L = {collected}"),
        ),
        WorkedStep(
            "Minimise it",
            (
                f"The derivative by $w_k$ is $w_k + q_k$. It is zero at $w = {WEIGHTED_SUM}$.",
                "By weak duality, the least value $D$ is a lower bound on the primal optimum.",
            ),
            (f"w = {vector(w)}", chain("D", at_best, number(least))),
        ),
    )
    question = (
        rf"{setting(problem)} It minimises ${HALF_NORM}$, with one constraint and one "
        r"Lagrange multiplier $\alpha_i$ for each point."
    )
    table = with_column(point_table(problem), r"\alpha_i", [*map(number, alpha)])
    return Calculation(Kind.LAGRANGIAN, question, table, parts, steps, Sketch(problem.X, problem.y))


def _two_support_vectors(dice: Dice) -> ExactSolution:
    bias = dice.chance(0.7)
    soft = bias and dice.chance(0.45)
    while True:
        X, y = draw_points(dice, 2, 3), draw_labels(dice, 2)
        if X[0][0] * X[1][1] == X[0][1] * X[1][0]:  # in line with the origin
            continue
        found = solve_exactly(ExactProblem(X, y, dice.pick(DUAL_BOUNDS) if soft else None, bias))
        if all(found.alpha) and common_denominator((*found.alpha, *found.w)) <= DUAL_DENOMINATOR:
            return found


def _maximise(solution: ExactSolution, p: Fraction, q: Fraction, r: Fraction) -> WorkedStep:
    problem, (first, second) = solution.problem, solution.alpha
    result = rf"\alpha_1 = {number(first)},\quad \alpha_2 = {number(second)}"
    if not problem.bias:
        prose = [
            r"With no bias, the only constraints are $\alpha_i \ge 0$. Set both derivatives to "
            "zero. The solution is positive, so it is allowed."
        ]
        rows = ((2 * p, q), (q, 2 * r))
        slopes = (linear([(1, ""), (u, r"\alpha_1"), (v, r"\alpha_2")]) + " = 0" for u, v in rows)
        return WorkedStep("Maximise it", tuple(prose), (*slopes, result))
    curvature = p + q + r
    peak = -1 / curvature
    prose = [
        rf"The constraint ${BALANCE}$ makes the two multipliers equal. Call them $t$.",
        f"Then $D$ is a parabola, with its peak at $t = {number(peak)}$.",
    ]
    if problem.C is not None:
        C = f"$C = {number(problem.C)}$"
        allowed = f"That does not pass {C}, so it is allowed."
        prose.append(allowed if peak <= problem.C else f"That is above {C}, so $t$ stops at $C$.")
    parabola = f"D = {linear([(2, 't'), (curvature, 't^2')])}"
    return WorkedStep("Maximise it", tuple(prose), (parabola, result))


def dual(dice: Dice) -> Calculation:
    solution = _two_support_vectors(dice)
    problem, alpha = solution.problem, solution.alpha
    u, v = problem.X
    p, q, r = -dot(u, u) / 2, dot(u, v), -dot(v, v) / 2  # the two labels differ
    general = r"D = \sum_i \alpha_i - \tfrac12\sum_{i,j} \alpha_i\alpha_j y_i y_j (x_i\cdot x_j)"
    squared = f"In ${general}$, it comes from the term with $i = j = "
    twice = r"The pair appears twice in the double sum, and each time with $y_1 y_2$."
    how = rf"Use ${BALANCE}$ to leave one unknown, and set the derivative to zero."
    if not problem.bias:
        how = "With no bias the multipliers need not be equal. Set both derivatives to zero."
    if problem.C is not None:
        how += " Then see whether the result lies between 0 and $C$."
    parts = (
        Part(
            r"Write the dual objective as $D = \alpha_1 + \alpha_2 + p\,\alpha_1^2 "
            r"+ q\,\alpha_1\alpha_2 + r\,\alpha_2^2$.",
            (Blank("p", p, f"{squared}1$."), Blank("q", q, twice), Blank("r", r, f"{squared}2$.")),
        ),
        Part(
            "Maximise it under the constraints of the dual problem.",
            (
                *weight_blanks(alpha, how, ALPHA),
                Blank("D", solution.dual, "Put your multipliers into the objective of part (a)."),
            ),
        ),
        Part(
            "Which weights do these multipliers give?",
            weight_blanks(solution.w, f"Use $w = {WEIGHTED_SUM}$, and mind the labels."),
        ),
    )
    a1, a2 = (indexed(ALPHA, i) for i in (0, 1))
    terms: list[tuple[Fraction | int, str]] = [
        (1, a1),
        (1, a2),
        (p, f"{a1}^2"),
        (q, a1 + a2),
        (r, f"{a2}^2"),
    ]
    inner = (
        rf"x_{i + 1}\cdot x_{j + 1} = {number(dot(problem.X[i], problem.X[j]))}"
        for i, j in ((0, 0), (0, 1), (1, 1))
    )
    value = f"{number(sum(alpha, ZERO))} - {factor(solution.norm_squared / 2)}"
    steps = (
        WorkedStep(
            "Form the dual",
            (f"Putting $w = {WEIGHTED_SUM}$ into the Lagrangian gives the dual objective.", twice),
            (general, r",\quad ".join(inner), f"D = {linear(terms, breakable=True)}"),
        ),
        _maximise(solution, p, q, r),
        WorkedStep(
            "Find the weights and the value",
            (r"The double sum in $D$ is just $\|w\|^2$.",),
            (
                weight_working(problem, alpha),
                chain(rf"D = \sum_i \alpha_i - {HALF_NORM}", value, number(solution.dual)),
            ),
        ),
    )
    question = f"{setting(problem)} Train it on these two points, by way of its dual problem."
    sketch = Sketch(problem.X, problem.y)
    return Calculation(Kind.DUAL, question, point_table(problem), parts, steps, sketch)
