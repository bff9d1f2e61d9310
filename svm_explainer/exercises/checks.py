"""Judge answers by the optimality conditions, so that every valid answer passes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from .exercise import PlaneExercise
from .notation import (
    ALPHA,
    BALANCE,
    FUNCTIONAL_MARGIN,
    WEIGHTED_SUM,
    indexed,
    number,
    points,
    root,
    vector,
)
from .predictions import deciding_points, hint, reason
from .rational import (
    ZERO,
    Condition,
    Exact,
    ExactProblem,
    ExactSolution,
    Violation,
    dot,
    extreme_multipliers,
    first_violation,
)
from .typed_numbers import Typed, UnreadableAnswerError, parse

# Searching all optimal α costs 3ᵐ for m points on the margin. Generated exercises stay below.
MOST_SEARCHED = 6
# Two rounded points that are closer than this do not settle a line's direction.
LEAST_DISTANCE = Fraction(1, 2)


@dataclass(frozen=True)
class Verdict:
    right: bool
    message: str  # our own prose and numbers, never the text that was typed
    points: tuple[int, ...] = ()  # to light on the figure, counted from 0
    understood: bool = True  # False if the answer could not be read, and so was not judged


def check_support(
    exercise: PlaneExercise, picked: Iterable[int], name_points: bool = True
) -> Verdict:
    """Accept the points with α > 0 under any optimal α. Points are counted from 0.

    The points at fault amount to the answer, so without `name_points` only the condition is told.
    """
    solution, problem = exercise.solution, exercise.problem
    chosen = sorted(set(picked))
    if not chosen or not set(chosen) <= set(range(problem.n)):
        return Verdict(False, f"Pick one or more of the points 1 to {problem.n}.", understood=False)

    def wrong(rule: str, at_fault: tuple[int, ...]) -> Verdict:
        if name_points:
            return Verdict(False, f"{rule} Look again at {points(at_fault)}.", at_fault)
        return Verdict(False, rule)

    if clear := tuple(i for i in chosen if solution.margins[i] > 1):
        rule = r"a point that is clear of the margin must have $\alpha_i = 0$."
        return wrong(f"Complementary slackness fails: {rule}", clear)
    only_chosen = [(ZERO, None if i in chosen else ZERO) for i in range(problem.n)]
    corners = list(extreme_multipliers(solution, only_chosen))
    if not corners:
        missing = tuple(i for i in solution.support if i not in chosen)
        if problem.bias and len({problem.y[i] for i in chosen}) == 1:
            return wrong(f"The condition ${BALANCE}$ needs points of both classes.", missing)
        return wrong(f"These points alone cannot give the optimal $w = {WEIGHTED_SUM}$.", missing)
    if idle := tuple(i for i in chosen if not any(alpha[i] for alpha in corners)):
        rule = r"with your pick, the KKT conditions force some $\alpha_i$ to be 0."
        return wrong(f"Lying on the edge of the margin is not enough: {rule}", idle)
    message = rf"Right: an optimal $\alpha$ is positive exactly at {points(chosen)}."
    return Verdict(True, message, tuple(chosen))


def check_separator(
    exercise: PlaneExercise, first: Sequence[str | float], second: Sequence[str | float]
) -> Verdict:
    """Accept any two different points of the optimal boundary, exact or correctly rounded."""
    try:
        ends = _point(first, "the first point"), _point(second, "the second point")
    except UnreadableAnswerError as error:
        return Verdict(False, str(error), understood=False)
    p, q = (tuple(x.value for x in end) for end in ends)
    if p == q:
        return Verdict(False, "A line needs two different points.", understood=False)
    solution, problem = exercise.solution, exercise.problem
    w: Exact = (q[1] - p[1], p[0] - q[0])
    b = -dot(w, p)
    if dot(w, w) >= LEAST_DISTANCE**2 and all(_rounds_from_boundary(solution, x) for x in ends):
        w, b = solution.w, solution.b
    if not problem.bias and b != 0:
        return Verdict(False, "Without a bias $b = 0$, so the line must pass through the origin.")
    # A line does not say which side is positive: take the kinder reading.
    margins = problem.margins(w, b)
    margins = max(margins, tuple(-m for m in margins), key=lambda ms: sum(m > 0 for m in ms))
    if wrong := tuple(i for i, margin in enumerate(margins) if margin <= 0):
        rule = f"The line must separate the classes, but ${FUNCTIONAL_MARGIN} > 0$ fails"
        return Verdict(False, f"{rule} at {points(wrong)}.", wrong)
    least = min(margins)
    nearest = tuple(i for i, margin in enumerate(margins) if margin == least)
    distance_squared = least**2 / dot(w, w)
    distance = root(distance_squared)
    if distance_squared == 1 / solution.norm_squared:
        return Verdict(True, f"Right: its margin is ${distance}$, and none is wider.", nearest)
    off_centre = problem.bias and len({problem.y[i] for i in nearest}) == 1
    advice = "Shift it until both classes are equally far" if off_centre else "Try turning it"
    found = f"The line separates, but its margin is only ${distance}$, at {points(nearest)}"
    return Verdict(False, f"{found}. {advice}.", nearest)


def check_solution(
    exercise: PlaneExercise, w: Sequence[str], b: str, alpha: Sequence[str]
) -> Verdict:
    """Accept typed numbers that round from an optimal w, b and α.

    An empty α is 0, and so is an empty b in a problem without a bias.
    """
    solution, problem = exercise.solution, exercise.problem
    if len(w) != 2 or len(alpha) != problem.n:
        return Verdict(False, f"Give 2 weights and {problem.n} multipliers.", understood=False)
    try:
        typed_w = [parse(text, f"${indexed('w', k)}$") for k, text in enumerate(w)]
        typed_b = parse(b if problem.bias else b.strip() or "0", "$b$")
        typed_alpha = [
            parse(text.strip() or "0", f"${indexed(ALPHA, i)}$") for i, text in enumerate(alpha)
        ]
    except UnreadableAnswerError as error:
        return Verdict(False, str(error), understood=False)

    # Rounding is forgiven first, so that the condition named is one that the student got wrong.
    low, high = solution.b_interval
    meant_w = _meant(typed_w, solution.w)
    (meant_b,) = _meant([typed_b], [min(max(typed_b.value, low), high)])
    meant_alpha = _meant(typed_alpha, _optimal_alpha_near(solution, typed_alpha))
    violation = first_violation(problem, meant_w, meant_b, meant_alpha)
    if violation is None:
        support = tuple(i for i, value in enumerate(meant_alpha) if value > 0)
        return Verdict(True, "Right: the KKT conditions all hold.", support)
    message = _explain(violation, problem, meant_w, meant_b, meant_alpha)
    if any(typed.tolerance for typed in (*typed_w, typed_b, *typed_alpha)):
        message += " (decimals must be correctly rounded)"
    return Verdict(False, f"{message}.", violation.points)


def check_option(exercise: PlaneExercise, option: str | None) -> Verdict:
    """Judge one of `exercise.options`, and explain it only once it is right."""
    if option not in exercise.options:
        return Verdict(False, "Choose one of the options.", understood=False)
    if option != exercise.change:
        return Verdict(False, f"Not quite. {hint(exercise)}")
    return Verdict(True, f"Right. {reason(exercise)}", deciding_points(exercise))


def _point(coordinates: Sequence[str | float], name: str) -> list[Typed]:
    if len(coordinates) != 2:
        raise UnreadableAnswerError(f"Give two coordinates for {name}.")
    texts = [x if isinstance(x, str) else f"{x:.9f}" for x in coordinates]
    return [parse(x, f"${indexed('x', k)}$ of {name}") for k, x in enumerate(texts)]


def _rounds_from_boundary(solution: ExactSolution, point: Sequence[Typed]) -> bool:
    score = dot(solution.w, (x.value for x in point)) + solution.b
    return abs(score) <= dot(map(abs, solution.w), (x.tolerance for x in point))


def _meant(typed: Sequence[Typed], optimal: Sequence[Fraction]) -> Exact:
    return tuple(x if t.allows(x) else t.value for t, x in zip(typed, optimal, strict=True))


def _optimal_alpha_near(solution: ExactSolution, typed: Sequence[Typed]) -> Exact:
    """Return an optimal α that rounds to the typed one if there is any, or else the usual one."""
    if (
        sum(t.tolerance > 0 and m == 1 for t, m in zip(typed, solution.margins, strict=True))
        > MOST_SEARCHED
    ):
        return solution.alpha
    ranges = [(t.value - t.tolerance, t.value + t.tolerance) for t in typed]
    return next(extreme_multipliers(solution, ranges), solution.alpha)


def _explain(
    violation: Violation, problem: ExactProblem, w: Exact, b: Fraction, alpha: Exact
) -> str:
    if violation.condition is Condition.NO_BIAS:
        return "This problem has no bias, so $b$ must be 0"
    if violation.condition is Condition.BALANCE:
        total = number(dot(alpha, problem.y))
        return f"The condition ${BALANCE}$ fails: your multipliers give ${total}$"
    if violation.condition is Condition.STATIONARITY:
        given = vector(problem.weights(alpha))
        return f"Your multipliers give ${WEIGHTED_SUM} = {given}$, but your $w$ is ${vector(w)}$"
    i, where = violation.points[0], f"fails at {points(violation.points)}"
    margin = f"{indexed('y', i)} f({indexed('x', i)}) = {number(problem.margins(w, b)[i])}"
    multiplier = f"${indexed(ALPHA, i)} = {number(alpha[i])}$"
    C = f"C = {number(problem.C or 0)}"
    slackness = f"Complementary slackness {where}: you have {multiplier}, but ${margin}"
    return {
        Condition.FEASIBLE: rf"The constraint ${FUNCTIONAL_MARGIN} \ge 1$ {where}: ${margin}$",
        Condition.NONNEGATIVE: rf"The constraint $\alpha_i \ge 0$ {where}: {multiplier}",
        Condition.UPPER_BOUND: rf"The constraint $\alpha_i \le {C}$ {where}: {multiplier}",
        Condition.ZERO_OUTSIDE: f"{slackness} > 1$ demands 0",
        Condition.BOUND_INSIDE: f"{slackness} < 1$ demands ${C}$",
    }[violation.condition]
