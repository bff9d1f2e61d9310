"""The worked solution of an exercise, as steps that the screen and LaTeX both show."""

from dataclasses import replace

from .calculations.parts import Calculation
from .catalogue import Exercise
from .derivation import derive, outcome, verify
from .exercise import Kind, PlaneExercise
from .notation import WorkedStep, linear, number, points, vector
from .predictions import reason


def worked_solution(exercise: Exercise) -> list[WorkedStep]:
    """Return the steps; the last one states the answer."""
    if isinstance(exercise, Calculation):
        return [*exercise.steps, _filled_in(exercise)]
    if exercise.after is None:
        return [*derive(exercise.solution), _answer(exercise)]
    before = verify(exercise.solution)
    steps = [replace(before, title="Before the change", formulas=(outcome(exercise.solution),))]
    kept = [i for i in range(exercise.problem.n) if i != exercise.deleted]
    after = verify(exercise.after, kept)
    steps.append(replace(after, title="After the change", formulas=(outcome(exercise.after),)))
    return [*steps, WorkedStep("Answer", (str(exercise.change), reason(exercise)))]


def _filled_in(exercise: Calculation) -> WorkedStep:
    lines = (
        rf"\text{{{letter}}}\ \ "
        + r",\quad ".join(
            rf"{blank.label}\ {blank.solved}" if blank.options else f"{blank.label} {blank.solved}"
            for blank in part.blanks
        )
        for letter, part in exercise.lettered
    )
    return WorkedStep("Answer", (), tuple(lines))


def _answer(exercise: PlaneExercise) -> WorkedStep:
    solution = exercise.solution
    if exercise.kind is Kind.SEPARATOR:
        first, *_, last = exercise.boundary_points
        line = linear([(solution.w[0], "x_{1}"), (solution.w[1], "x_{2}"), (solution.b, "")])
        through = f"The widest separator passes through ${vector(first)}$ and ${vector(last)}$."
        return WorkedStep("Answer", (through,), (f"{line} = 0",))
    prose = [f"The multipliers are positive at {points(solution.support)}: the support vectors."]
    if idle := [i for i, m in enumerate(solution.margins) if m == 1 and not solution.alpha[i]]:
        prose.append(
            rf"The edge of the margin also touches {points(idle)}, but there $\alpha_i = 0$."
        )
    if not solution.alpha_unique:
        prose.append(r"An answer that rests on any other optimal $\alpha$ is just as right.")
    if exercise.kind is Kind.SUPPORT:
        return WorkedStep("Answer", tuple(prose))
    low, high = solution.b_interval
    if low < high:
        prose.append(f"Any $b$ from ${number(low)}$ to ${number(high)}$ is right.")
    multipliers = rf"\alpha = {vector(solution.alpha, breakable=True)}"
    return WorkedStep("Answer", tuple(prose), (outcome(solution), multipliers))
