"""Judge an answer of any kind, from nothing but the exercise and the answer."""

from enum import StrEnum

from .calculations.checking import check_blanks, first_unreadable
from .calculations.parts import Calculation
from .catalogue import Exercise
from .checks import Verdict, check_option, check_separator, check_solution, check_support
from .exercise import Kind
from .responses import Answer, line_entries, read_answer, typed


class Mark(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"  # an answer that cannot be read as numbers is wrong too
    BLANK = "blank"


def check(exercise: Exercise, answer: Answer, gives_answers: bool = True) -> Verdict:
    """Return the verdict with its hint. Without `gives_answers` a hint holds back more."""
    if isinstance(exercise, Calculation):
        return check_blanks(exercise, typed(answer), gives_answers)
    if exercise.kind == Kind.SUPPORT:
        return check_support(exercise, answer.get("picked", ()), name_points=gives_answers)
    if exercise.kind == Kind.SEPARATOR:
        entries = line_entries(exercise, answer)
        return check_separator(exercise, entries[:2], entries[2:])
    if exercise.options:
        return check_option(
            exercise, dict(enumerate(exercise.options)).get(answer.get("option", -1))
        )
    w1, w2, b, *alpha = typed(answer)
    return check_solution(exercise, [w1, w2], b, alpha[: exercise.problem.n])


def mark(exercise: Exercise, answer: Answer) -> Mark:
    answer = read_answer(answer)
    if not answer:
        return Mark.BLANK
    return Mark.RIGHT if check(exercise, answer).right else Mark.WRONG


def unreadable(exercise: Exercise, answer: Answer) -> str:
    """Say what is missing or is not a number, in Markdown. It never tells right from wrong."""
    if isinstance(exercise, Calculation):
        return first_unreadable(exercise, typed(answer))
    verdict = check(exercise, answer)
    return "" if verdict.understood else verdict.message


def right_answer(exercise: Exercise) -> Answer:
    """Return one answer that is right."""
    if isinstance(exercise, Calculation):
        return {"typed": [str(blank.value) for blank in exercise.blanks]}
    solution = exercise.solution
    if exercise.kind == Kind.SUPPORT:
        return {"picked": list(solution.support)}
    if exercise.kind == Kind.SEPARATOR:
        first, *_, last = exercise.boundary_points
        return {"typed": [str(x) for x in (*first, *last)]}
    if exercise.change:
        return {"option": exercise.options.index(exercise.change)}
    return {"typed": [str(x) for x in (*solution.w, solution.b, *solution.alpha)]}
