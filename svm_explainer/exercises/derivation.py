"""The steps by which one solves a small scene by hand: guess the roles, solve, verify."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from .notation import Step, indexed, linear, number, points, root, vector
from .rational import ZERO, ExactProblem, ExactSolution, b_limits, dot


def derive(solution: ExactSolution) -> list[Step]:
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
    b = f",  b = {number(solution.b)}" if solution.problem.bias else ""
    return f"w = {vector(solution.w)}{b}"


def verify(solution: ExactSolution, numbers: Sequence[int] | None = None) -> Step:
    """Tabulate every point, under its index in `numbers` if the scene has lost one."""
    problem = solution.problem
    columns = numbers or range(problem.n), problem.X, problem.y, solution.margins, solution.alpha
    rows = [
        (str(i + 1), vector(x), "+1" if y > 0 else "−1", number(margin), number(alpha))
        for i, x, y, margin, alpha in zip(*columns, strict=True)
    ]
    rule = (
        "Every point has $yᵢf(xᵢ) ≥ 1$, and $αᵢ$ is positive only where $yᵢf(xᵢ) = 1$."
        if problem.C is None
        else f"Every $αᵢ$ lies between 0 and $C = {number(problem.C)}$; it is 0 wherever "
        "$yᵢf(xᵢ) > 1$ and $C$ wherever $yᵢf(xᵢ) < 1$."
    )
    prose = (rule, "All the conditions hold, so this is the optimum.")
    return Step("Check every point", prose, table=(("i", "xᵢ", "yᵢ", "yᵢf(xᵢ)", "αᵢ"), *rows))


def _conditions(problem: ExactProblem) -> Step:
    sums = "w = Σ αᵢyᵢxᵢ" + (",  Σ αᵢyᵢ = 0" if problem.bias else "")
    if problem.C is None:
        task = "We minimise $½‖w‖²$ subject to $yᵢf(xᵢ) ≥ 1$."
        rules = ("yᵢf(xᵢ) ≥ 1,  αᵢ ≥ 0", "yᵢf(xᵢ) > 1 ⇒ αᵢ = 0")
    else:
        task = f"We minimise $½‖w‖² + C Σ max(0, 1 − yᵢf(xᵢ))$ with $C = {number(problem.C)}$."
        rules = ("0 ≤ αᵢ ≤ C", "yᵢf(xᵢ) > 1 ⇒ αᵢ = 0,  yᵢf(xᵢ) < 1 ⇒ αᵢ = C")
    claim = "The problem is convex, so whatever meets these (KKT) conditions is optimal."
    return Step("State the optimality conditions", (task, claim), (sums, *rules))


def _roles(solution: ExactSolution, free: list[int]) -> Step:
    bound = [i for i in solution.support if i not in free]
    idle = [i for i, alpha in enumerate(solution.alpha) if alpha == 0]
    prose = ["Guess each point's role from the figure; the check at the end proves the guess."]
    if free:
        prose.append(f"Put {points(free)} on the margin, with $αᵢ$ to be found.")
    if bound:
        prose.append(f"Set $αᵢ = C$ at {points(bound)}.")
    if idle:
        prose.append(f"Set $αᵢ = 0$ at {points(idle)}.")
    return Step("Guess the support vectors", tuple(prose))


def _margin_fixes_w(problem: ExactProblem, free: list[int]) -> bool:
    """Say whether the points on the margin span the plane (from one of them, with a bias)."""
    base = problem.X[free[0]] if problem.bias else (ZERO, ZERO)
    arrows = [(problem.X[i][0] - base[0], problem.X[i][1] - base[1]) for i in free]
    return any(u[0] * v[1] != u[1] * v[0] for u, v in combinations(arrows, 2))


def _weights_from_margin(solution: ExactSolution, free: list[int]) -> Step:
    problem = solution.problem
    equations = [
        linear([(problem.X[i][0], "w₁"), (problem.X[i][1], "w₂"), (int(problem.bias), "b")])
        + f" = {number(problem.y[i])}"
        for i in free
    ]
    prose = f"On the margin $f(xᵢ) = yᵢ$. At {points(free)} that leaves just one solution."
    return Step("Solve the margin equations", (prose,), (*equations, f"⇒ {outcome(solution)}"))


def _multipliers_from_weights(solution: ExactSolution, free: list[int]) -> Step:
    problem = solution.problem
    totals = zip(problem.pulls(), (*solution.w, ZERO), strict=False)
    equations = [f"{_sum(solution, free, row)} = {number(total)}" for row, total in totals]
    balance = ", then $Σ αᵢyᵢ = 0$" if problem.bias else ""
    prose = (f"Write out both components of $Σ αᵢyᵢxᵢ = w${balance}.", *_uniqueness(solution))
    return Step("Find the multipliers", prose, (*equations, f"⇒ {_values(solution, free)}"))


def _substitute(solution: ExactSolution, free: list[int]) -> Step:
    rows = solution.problem.pulls()
    return Step(
        "Write the weights in terms of the multipliers",
        ("The margin alone does not fix $w$, so start from $w = Σ αᵢyᵢxᵢ$.",),
        tuple(f"{indexed('w', k)} = {_sum(solution, free, rows[k])}" for k in (0, 1)),
    )


def _multipliers_from_margin(solution: ExactSolution, free: list[int]) -> Step:
    problem = solution.problem
    equations = []
    for i in free:
        row = [y * dot(x, problem.X[i]) for x, y in zip(problem.X, problem.y, strict=True)]
        equations.append(f"{_sum(solution, free, row, problem.bias)} = {number(problem.y[i])}")
    if problem.bias:
        equations.append(f"{_sum(solution, free, problem.pulls()[2])} = 0")
    balance = ", and add $Σ αᵢyᵢ = 0$" if problem.bias else ""
    prose = (f"Put this $w$ into $f(xᵢ) = yᵢ$ at {points(free)}{balance}.", *_uniqueness(solution))
    results = f"⇒ {_values(solution, free)}", f"⇒ {outcome(solution)}"
    return Step("Solve for the multipliers", prose, (*equations, *results))


def _weights_from_bounds(solution: ExactSolution) -> Step:
    problem = solution.problem
    terms = linear((problem.y[i], vector(problem.X[i])) for i in solution.support)
    balance = " The two classes have equally many at $C$, so $Σ αᵢyᵢ = 0$." if problem.bias else ""
    return Step(
        "Add up the weights",
        (f"Every multiplier is known, so $w = Σ αᵢyᵢxᵢ$ follows.{balance}", *_uniqueness(solution)),
        (f"w = C[{terms}] = {vector(solution.w)}",),
    )


def _bias(solution: ExactSolution) -> Step:
    lower, upper = b_limits(solution.problem, solution.w, solution.alpha)
    low, high = solution.b_interval
    from_below = [i for i, limit in lower.items() if limit == low]
    from_above = [i for i, limit in upper.items() if limit == high]
    prose = (
        "No multiplier lies strictly between 0 and $C$, so no equation gives $b$.",
        "Each point limits it: $αᵢ = 0$ needs $yᵢf(xᵢ) ≥ 1$, and $αᵢ = C$ needs $yᵢf(xᵢ) ≤ 1$.",
        f"The tightest lower limit comes from {points(from_below)}, "
        f"the tightest upper one from {points(from_above)}.",
        "They meet." if low == high else "Every $b$ between them is optimal; we take the midpoint.",
    )
    formulas = f"{number(low)} ≤ b ≤ {number(high)}", f"b = {number(solution.b)}"
    return Step("Find the bias", prose, formulas)


def _gap(solution: ExactSolution) -> Step:
    C, half = solution.problem.C, number(solution.norm_squared / 2)
    primal = f"½‖w‖² = {half}"
    if C is not None:
        loss = f"{number(C)} · {number(solution.hinge_loss)}"
        primal = f"½‖w‖² + C Σ max(0, 1 − yᵢf(xᵢ)) = {half} + {loss} = {number(solution.primal)}"
    dual = f"Σ αᵢ − ½‖w‖² = {number(sum(solution.alpha))} − {half} = {number(solution.dual)}"
    equal, title = "The primal and the dual value agree.", "Compare primal and dual"
    if not any(solution.w):
        flat = "Here $w = 0$: $f$ is constant, and there is no boundary and no margin."
        return Step(title, (equal, flat), (primal, dual))
    margin = "The margin, measured from the boundary to one edge of the band, is $1/‖w‖$."
    return Step(
        title, (equal, margin), (primal, dual, f"1/‖w‖ = {root(1 / solution.norm_squared)}")
    )


def _sum(
    solution: ExactSolution, free: list[int], row: Sequence[Fraction], with_b: bool = False
) -> str:
    """Write Σ rowᵢ αᵢ with the free multipliers as symbols and the others as one constant."""
    known = dot(row, (ZERO if i in free else alpha for i, alpha in enumerate(solution.alpha)))
    return linear([*((row[i], indexed("α", i)) for i in free), (int(with_b), "b"), (known, "")])


def _values(solution: ExactSolution, indices: Sequence[int]) -> str:
    return ",  ".join(f"{indexed('α', i)} = {number(solution.alpha[i])}" for i in indices)


def _uniqueness(solution: ExactSolution) -> tuple[str, ...]:
    if solution.alpha_unique:
        return ()
    return ("Other multipliers are optimal too; these have the least norm.",)
