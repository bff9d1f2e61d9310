"""The steps by which one solves a small scene by hand: guess the roles, solve, verify."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from .notation import (
    ALPHA,
    BALANCE,
    FUNCTIONAL_MARGIN,
    HALF_NORM,
    WEIGHTED_SUM,
    WorkedStep,
    indexed,
    label,
    linear,
    number,
    points,
    root,
    vector,
)
from .rational import ZERO, ExactProblem, ExactSolution, b_limits, dot

SLACK_SUM = r"\sum_i \xi_i"
THEREFORE = r"\Rightarrow\ "


def derive(solution: ExactSolution) -> list[WorkedStep]:
    problem = solution.problem
    free = [i for i in solution.support if solution.alpha[i] != problem.C]
    if not free:
        middle = [_weights_from_bounds(solution), *([_bias(solution)] if problem.bias else [])]
    elif _margin_fixes_w(problem, free):
        middle = [_weights_from_margin(solution, free), _multipliers_from_weights(solution, free)]
    else:
        middle = [_substitute(solution, free), _multipliers_from_margin(solution, free)]
    return [_conditions(problem), _roles(solution, free), *middle, verify(solution), _gap(solution)]


def outcome(solution: ExactSolution) -> str:
    b = rf",\quad b = {number(solution.b)}" if solution.problem.bias else ""
    return f"w = {vector(solution.w)}{b}"


def verify(solution: ExactSolution, numbers: Sequence[int] | None = None) -> WorkedStep:
    """Tabulate every point, under its index in `numbers` if the scene has lost one."""
    problem = solution.problem
    columns = numbers or range(problem.n), problem.X, problem.y, solution.margins, solution.alpha
    rows = [
        (str(i + 1), vector(x), label(y), number(margin), number(alpha))
        for i, x, y, margin, alpha in zip(*columns, strict=True)
    ]
    rule = (
        rf"Every functional margin ${FUNCTIONAL_MARGIN}$ is at least 1, and $\alpha_i$ is "
        "positive only where it is exactly 1."
        if problem.C is None
        else rf"Every $\alpha_i$ lies between 0 and $C = {number(problem.C)}$. It is 0 wherever "
        f"the functional margin ${FUNCTIONAL_MARGIN}$ is above 1, and $C$ wherever it is below 1."
    )
    prose = (rule, "The KKT conditions all hold, so this is the optimum.")
    header = ("i", "x_i", "y_i", FUNCTIONAL_MARGIN, r"\alpha_i")
    return WorkedStep("Check every point", prose, table=(header, *rows))


def _conditions(problem: ExactProblem) -> WorkedStep:
    sums = f"w = {WEIGHTED_SUM}" + (rf",\quad {BALANCE}" if problem.bias else "")
    clear = rf"{FUNCTIONAL_MARGIN} > 1\ {THEREFORE}\alpha_i = 0"
    if problem.C is None:
        task = rf"We minimise ${HALF_NORM}$ subject to ${FUNCTIONAL_MARGIN} \ge 1$."
        rules = (rf"{FUNCTIONAL_MARGIN} \ge 1,\quad \alpha_i \ge 0", clear)
    else:
        task = (
            f"We minimise ${HALF_NORM} + C {SLACK_SUM}$, where $C = {number(problem.C)}$ and the "
            rf"slack is $\xi_i = \max(0,\ 1 - {FUNCTIONAL_MARGIN})$."
        )
        inside = rf"{FUNCTIONAL_MARGIN} < 1\ {THEREFORE}\alpha_i = C"
        rules = (r"0 \le \alpha_i \le C", rf"{clear},\quad {inside}")
    claim = "An answer is optimal exactly when it meets the KKT conditions:"
    return WorkedStep("State the KKT conditions", (task, claim), (sums, *rules))


def _roles(solution: ExactSolution, free: list[int]) -> WorkedStep:
    bound = [i for i in solution.support if i not in free]
    idle = [i for i, alpha in enumerate(solution.alpha) if alpha == 0]
    prose = ["Guess each point's role from the figure; the check at the end proves the guess."]
    if free:
        prose.append(rf"Put {points(free)} on the edge of the margin, with $\alpha_i$ to be found.")
    if bound:
        prose.append(rf"Set $\alpha_i = C$ at {points(bound)}.")
    if idle:
        prose.append(rf"Set $\alpha_i = 0$ at {points(idle)}.")
    return WorkedStep("Guess the support vectors", tuple(prose))


def _margin_fixes_w(problem: ExactProblem, free: list[int]) -> bool:
    """Say whether the points on the edges span the plane (from one of them, with a bias)."""
    base = problem.X[free[0]] if problem.bias else (ZERO, ZERO)
    arrows = [(problem.X[i][0] - base[0], problem.X[i][1] - base[1]) for i in free]
    return any(u[0] * v[1] != u[1] * v[0] for u, v in combinations(arrows, 2))


def _weights_from_margin(solution: ExactSolution, free: list[int]) -> WorkedStep:
    problem = solution.problem
    equations = [
        linear([(problem.X[i][0], "w_{1}"), (problem.X[i][1], "w_{2}"), (int(problem.bias), "b")])
        + f" = {number(problem.y[i])}"
        for i in free
    ]
    prose = (
        "On the edge of the margin a point's score equals its label: $f(x_i) = y_i$.",
        f"At {points(free)} that leaves just one solution.",
    )
    return WorkedStep("Solve for the weights", prose, (*equations, THEREFORE + outcome(solution)))


def _multipliers_from_weights(solution: ExactSolution, free: list[int]) -> WorkedStep:
    problem = solution.problem
    totals = zip(problem.pulls(), (*solution.w, ZERO), strict=False)
    equations = [f"{_sum(solution, free, row)} = {number(total)}" for row, total in totals]
    balance = f", then ${BALANCE}$" if problem.bias else ""
    prose = (f"Write out both components of ${WEIGHTED_SUM} = w${balance}.", *_uniqueness(solution))
    return WorkedStep(
        "Find the multipliers", prose, (*equations, THEREFORE + _values(solution, free))
    )


def _substitute(solution: ExactSolution, free: list[int]) -> WorkedStep:
    rows = solution.problem.pulls()
    return WorkedStep(
        "Write the weights in terms of the multipliers",
        (f"Too few points lie on the edges to fix $w$, so start from $w = {WEIGHTED_SUM}$.",),
        tuple(f"{indexed('w', k)} = {_sum(solution, free, rows[k])}" for k in (0, 1)),
    )


def _multipliers_from_margin(solution: ExactSolution, free: list[int]) -> WorkedStep:
    problem = solution.problem
    equations = []
    for i in free:
        row = [y * dot(x, problem.X[i]) for x, y in zip(problem.X, problem.y, strict=True)]
        equations.append(f"{_sum(solution, free, row, problem.bias)} = {number(problem.y[i])}")
    if problem.bias:
        equations.append(f"{_sum(solution, free, problem.pulls()[2])} = 0")
    balance = f", and add ${BALANCE}$" if problem.bias else ""
    task = f"Put this $w$ into $f(x_i) = y_i$ at {points(free)}{balance}."
    prose = (task, *_uniqueness(solution))
    results = THEREFORE + _values(solution, free), THEREFORE + outcome(solution)
    return WorkedStep("Solve for the multipliers", prose, (*equations, *results))


def _weights_from_bounds(solution: ExactSolution) -> WorkedStep:
    problem = solution.problem
    terms = linear(((problem.y[i], vector(problem.X[i])) for i in solution.support), breakable=True)
    prose = [f"Every multiplier is known, so $w = {WEIGHTED_SUM}$ follows."]
    if problem.bias:
        prose.append(f"The two classes have equally many at $C$, so ${BALANCE}$.")
    formula = rf"w = C\,[{terms}]\allowbreak {{}} = {vector(solution.w)}"
    return WorkedStep("Add up the weights", (*prose, *_uniqueness(solution)), (formula,))


def _bias(solution: ExactSolution) -> WorkedStep:
    lower, upper = b_limits(solution.problem, solution.w, solution.alpha)
    low, high = solution.b_interval
    from_below = [i for i, limit in lower.items() if limit == low]
    from_above = [i for i, limit in upper.items() if limit == high]
    prose = (
        "No multiplier is free, that is, strictly between 0 and $C$, so no equation gives $b$.",
        rf"Each point limits it: $\alpha_i = 0$ needs ${FUNCTIONAL_MARGIN} \ge 1$, "
        rf"and $\alpha_i = C$ needs ${FUNCTIONAL_MARGIN} \le 1$.",
        f"The tightest lower limit comes from {points(from_below)}, "
        f"the tightest upper one from {points(from_above)}.",
        "They meet." if low == high else "Every $b$ between them is optimal; we take the midpoint.",
    )
    formulas = rf"{number(low)} \le b \le {number(high)}", f"b = {number(solution.b)}"
    return WorkedStep("Find the bias", prose, formulas)


def _gap(solution: ExactSolution) -> WorkedStep:
    C, half = solution.problem.C, number(solution.norm_squared / 2)
    equals = r"\allowbreak {} = "
    primal = [f"J = {HALF_NORM}", half]
    if C is not None:
        terms = rf"{half} + {number(C)} \cdot {number(solution.hinge_loss)}"
        primal = [f"J = {HALF_NORM} + C {SLACK_SUM}", terms, number(solution.primal)]
    terms = f"{number(sum(solution.alpha))} - {half}"
    dual = [rf"D = \sum_i \alpha_i - {HALF_NORM}", terms, number(solution.dual)]
    formulas = [equals.join(primal), equals.join(dual)]
    prose = ["The primal objective $J$ equals the dual objective $D$, as strong duality promises."]
    if any(solution.w):
        prose.append("The margin is the distance from the boundary to either dashed line.")
        formulas.append(rf"\text{{margin}} = 1/\|w\| = {root(1 / solution.norm_squared)}")
    else:
        prose.append("Here $w = 0$: the score is constant, and there is no boundary and no margin.")
    return WorkedStep("Compare primal and dual", tuple(prose), tuple(formulas))


def _sum(
    solution: ExactSolution, free: list[int], row: Sequence[Fraction], with_b: bool = False
) -> str:
    """Write Σ rowᵢ αᵢ with the free multipliers as symbols and the others as one constant."""
    known = dot(row, (ZERO if i in free else alpha for i, alpha in enumerate(solution.alpha)))
    return linear([*((row[i], indexed(ALPHA, i)) for i in free), (int(with_b), "b"), (known, "")])


def _values(solution: ExactSolution, indices: Sequence[int]) -> str:
    return r",\quad ".join(f"{indexed(ALPHA, i)} = {number(solution.alpha[i])}" for i in indices)


def _uniqueness(solution: ExactSolution) -> tuple[str, ...]:
    if solution.alpha_unique:
        return ()
    return ("Other multipliers are optimal too; these have the least norm.",)
