"""What the KKT conditions tell: whether a candidate is optimal, w and b from α, and ν's bounds."""

import math
from fractions import Fraction

from ..exercise import Kind, point_table, setting
from ..generator import Dice
from ..notation import (
    BALANCE,
    FUNCTIONAL_MARGIN,
    WEIGHTED_SUM,
    WorkedStep,
    indexed,
    number,
    points,
    vector,
)
from ..rational import ZERO, Exact, ExactSolution, dot
from .drawing import tidy_optima
from .parts import Blank, Calculation, Part, Sketch, margin_lines, with_column
from .writing import (
    chain,
    factor,
    margin_blanks,
    margin_working,
    products,
    weight_blanks,
    weight_working,
)

HOLDS, FAILS = "holds", "fails"
CANDIDATE_DENOMINATOR = 5
OPTIMUM_DENOMINATOR = 10
SHARE_DENOMINATOR = 24


def _proposal(dice: Dice, optimum: ExactSolution) -> tuple[Exact, Fraction, Exact]:
    """Return the optimum, or the optimum with one of the usual slips in it."""
    problem, w, b, alpha = optimum.problem, optimum.w, optimum.b, list(optimum.alpha)
    slip = dice.pick(("none", "none", "scale", "multipliers", "bias", "idle", "idle"))
    if slip == "scale":
        scale = dice.pick((Fraction(2), Fraction(1, 2)))
        w, b, alpha = tuple(scale * x for x in w), scale * b, [scale * a for a in alpha]
    elif slip == "multipliers":
        alpha = [2 * a for a in alpha]
    elif slip == "bias":
        b += dice.pick((-1, 1))
    elif slip == "idle":  # a point that should have none gets a multiplier, perhaps a negative one
        idle = dice.pick([i for i, a in enumerate(alpha) if a == 0])
        holder = dice.pick([i for i in optimum.support if problem.y[i] == problem.y[idle]])
        alpha[idle] = dice.pick((-1, 1)) * alpha[holder]
        alpha[holder] -= alpha[idle]
    return w, b, tuple(alpha)


def candidate(dice: Dice) -> Calculation:
    optima = tidy_optima(dice, Kind.SOLVE, soft=False, denominator=CANDIDATE_DENOMINATOR)
    optimum = next(found for found in optima if found.problem.n <= 4 and not all(found.alpha))
    problem = optimum.problem
    w, b, alpha = _proposal(dice, optimum)
    margins, v, balance = problem.margins(w, b), problem.weights(alpha), dot(alpha, problem.y)
    every = range(problem.n)

    def fails_at(indices: list[int]) -> str:
        return f"It fails at {points(indices)}." if indices else ""

    # For each condition: what it asks, and why it fails, if it does.
    conditions = {
        "primal feasibility": (
            rf"${FUNCTIONAL_MARGIN} \ge 1$ at every point",
            fails_at([i for i in every if margins[i] < 1]),
        ),
        "dual feasibility": (
            r"$\alpha_i \ge 0$ at every point",
            fails_at([i for i in every if alpha[i] < 0]),
        ),
        "stationarity": (
            f"$w = {WEIGHTED_SUM}$ and ${BALANCE}$",
            "" if v == w and balance == 0 else f"It fails, since $w$ is not ${vector(v)}$.",
        ),
        "complementary slackness": (
            rf"$\alpha_i (1 - {FUNCTIONAL_MARGIN}) = 0$ at every point",
            fails_at([i for i in every if alpha[i] * (1 - margins[i]) != 0]),
        ),
    }
    is_optimal = not any(fault for _, fault in conditions.values())
    given = with_column(point_table(problem), r"\alpha_i", [*map(number, alpha)])
    judgements = (
        Blank(
            rf"\text{{{name}}}", FAILS if fault else HOLDS, f"It asks for {rule}.", (HOLDS, FAILS)
        )
        for name, (rule, fault) in conditions.items()
    )
    parts = (
        Part(
            "Find each point's functional margin.",
            tuple(margin_blanks(problem, w, b)),
            with_column(given, FUNCTIONAL_MARGIN),
        ),
        Part(
            rf"Find the vector $v = {WEIGHTED_SUM}$ and the number $s = \sum_i \alpha_i y_i$.",
            (
                *weight_blanks(v, "Multiply each point by its multiplier and its label.", "v"),
                Blank("s", balance, "Add the multipliers of class $+1$, and take away the others."),
            ),
        ),
        Part(
            "Which of the KKT conditions hold? To be feasible is to meet the inequalities of the "
            "primal or the dual problem, and stationarity asks that $v = w$ and $s = 0$.",
            tuple(judgements),
        ),
    )
    conclusion = "All four hold, so the candidate is the optimum."
    if not is_optimal:
        conclusion = (
            f"So the candidate is not optimal. The optimum is $w = {vector(optimum.w)}$ and "
            rf"$b = {number(optimum.b)}$, with $\alpha = {vector(optimum.alpha)}$."
        )
    steps = (
        WorkedStep(
            "Find the functional margins",
            ("Multiply each point's score by its label.",),
            tuple(margin_working(problem, w, b, i) for i in every),
        ),
        WorkedStep(
            "Add up the multipliers",
            ("Each counts with the sign of its label.",),
            (
                weight_working(problem, alpha, "v"),
                chain("s", products(alpha, problem.y), number(balance)),
            ),
        ),
        *(
            WorkedStep(f"Check {name}", (f"This asks for {rule}.", fault or "It holds."))
            for name, (rule, fault) in conditions.items()
        ),
        WorkedStep("Conclude", (conclusion,)),
    )
    question = (
        f"{setting(problem)} Someone claims that $w = {vector(w)}$ and $b = {number(b)}$, with the "
        "multipliers in the table, are optimal. Test the claim by the KKT conditions."
    )
    sketch = Sketch(problem.X, problem.y, margin_lines(w, b))
    return Calculation(Kind.KKT, question, (), parts, steps, sketch)


def _free(solution: ExactSolution) -> list[int]:
    return [i for i in solution.support if solution.alpha[i] != solution.problem.C]


def recover(dice: Dice) -> Calculation:
    optima = tidy_optima(dice, Kind.SOLVE, soft=True, denominator=OPTIMUM_DENOMINATOR)
    solution = next(found for found in optima if _free(found) and found.hinge_loss > 0)
    problem, w, b, alpha = solution.problem, solution.w, solution.b, solution.alpha
    j = _free(solution)[0]
    slack = [max(ZERO, 1 - margin) for margin in solution.margins]
    full = [i for i in solution.support if alpha[i] == problem.C]
    edge = "A point whose multiplier is strictly between 0 and $C$ lies on the edge of the margin"
    only_full = r"Only a point with $\alpha_i = C$ can have slack"
    slack_rule = rf"{only_full}, and there $\xi_i = 1 - {FUNCTIONAL_MARGIN}$."
    parts = (
        Part(
            "Find the weights.",
            weight_blanks(w, f"Stationarity says that $w = {WEIGHTED_SUM}$. Mind the labels."),
        ),
        Part("Find the bias.", (Blank("b", b, f"{edge}, where $f(x_i) = y_i$."),)),
        Part(
            "Find each point's slack.",
            tuple(Blank(indexed(r"\xi", i), xi, slack_rule) for i, xi in enumerate(slack)),
        ),
    )
    put_in = f"{problem.y[j]} - {factor(dot(w, problem.X[j]))}"
    steps = (
        WorkedStep(
            "Find the weights",
            (f"By stationarity, $w = {WEIGHTED_SUM}$.",),
            (weight_working(problem, alpha),),
        ),
        WorkedStep(
            "Find the bias",
            (f"{edge}, by complementary slackness.", f"Point {j + 1} is such a point."),
            (chain(rf"b = y_{j + 1} - w\cdot x_{j + 1}", put_in, number(b)),),
        ),
        WorkedStep(
            "Find the slack",
            (slack_rule, f"That leaves {points(full)}."),
            tuple(
                rf"{margin_working(problem, w, b, i)},\quad \xi_{i + 1} = {number(slack[i])}"
                for i in full
            ),
        ),
    )
    question = (
        f"{setting(problem)} A solver has found these optimal multipliers. "
        "Use the KKT conditions to recover the rest of the solution."
    )
    table = with_column(point_table(problem), r"\alpha_i", [*map(number, alpha)])
    return Calculation(Kind.RECOVER, question, table, parts, steps, Sketch(problem.X, problem.y))


def _has_tidy_share(solution: ExactSolution) -> bool:
    """Ask for slack, classes of different sizes, and a ν that is a short fraction."""
    problem = solution.problem
    share = sum(solution.alpha, ZERO) / ((problem.C or 1) * problem.n)
    is_short = share.denominator <= SHARE_DENOMINATOR
    return solution.hinge_loss > 0 and sum(problem.y) != 0 and is_short


def nu(dice: Dice) -> Calculation:
    optima = tidy_optima(dice, Kind.SUPPORT, soft=True, denominator=SHARE_DENOMINATOR)
    solution = next(filter(_has_tidy_share, optima))
    problem, total = solution.problem, sum(solution.alpha, ZERO)
    n, smaller = problem.n, min(problem.y.count(1), problem.y.count(-1))
    c = (problem.C or ZERO) * n
    share, highest = total / c, Fraction(2 * smaller, n)
    most, least = math.floor(share * n), math.ceil(share * n)
    errors = sum(margin < 1 for margin in solution.margins)
    upper = r"$\nu$ is an upper bound on the share of margin errors, and a count is a whole number."
    lower = (
        r"$\nu$ is a lower bound on the share of support vectors, and a count is a whole number."
    )
    halves = (
        f"Since ${BALANCE}$, the smaller class holds half of the sum of the multipliers. "
        "Each of its points can hold at most $c/n$."
    )
    parts = (
        Part(
            r"Find $\nu$.",
            (Blank(r"\nu", share, r"It is the share of $c$ that the multipliers add up to."),),
        ),
        Part(
            r"What does $\nu$ alone promise? There are at most $m$ margin errors, and at least $s$ "
            "support vectors.",
            (Blank("m", most, upper), Blank("s", least, lower)),
        ),
        Part(
            r"The sizes of the two classes put a limit on $\nu$, whatever $c$ is. Find it.",
            (Blank(r"\nu_{\text{max}}", highest, halves),),
        ),
    )
    steps = (
        WorkedStep(
            "Find the share that is used",
            ("Together the multipliers are at most $c$.",),
            (chain(r"\nu = \tfrac1c \sum_i \alpha_i", products([1 / c], [total]), number(share)),),
        ),
        WorkedStep(
            "Bound the two counts",
            (
                "A margin error has a full multiplier, and no multiplier is more than full.",
                f"So round down for $m$, and up for $s$. The true counts here are {errors} and "
                f"{len(solution.support)}.",
            ),
            (rf"\nu n = {number(share * n)},\quad m = {most},\quad s = {least}",),
        ),
        WorkedStep(
            "Find the limit",
            (halves, f"Here its size is $k = {smaller}$."),
            (chain(r"\nu \le 2k/n", number(highest)),),
        ),
    )
    question = (
        f"A soft-margin SVM with a bias is trained with $c = {number(c)}$ on $n = {n}$ points: "
        f"{problem.y.count(1)} of class $+1$, and {problem.y.count(-1)} of class $-1$. "
        rf"Its multipliers add up to $\sum_i \alpha_i = {number(total)}$."
    )
    return Calculation(Kind.NU, question, (), parts, steps, Sketch(problem.X, problem.y))
