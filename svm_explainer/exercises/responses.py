"""A student's answer as JSON values, and how the form and the figure change it."""

from fractions import Fraction
from typing import Any

import numpy as np

from svm_engine import Matrix

from ..scene import SceneError, Stroke, Text
from .catalogue import Exercise
from .exercise import MAX_WORKED_POINTS, Kind, PlaneExercise
from .typed_numbers import UnreadableAnswerError, parse

# Up to three entries, each left out while empty: "picked" lists points, counted from 0; "typed"
# lists the text in each of the form's boxes; "option" is the position of the chosen option.
Answer = dict[str, Any]

FIELDS = 3 + MAX_WORKED_POINTS  # w₁, w₂, b and the multipliers
LONGEST_ENTRY = 39
FARTHEST_END = 1000  # that an end of the line may lie from the origin


def _is_position(value: Any) -> bool:
    return type(value) is int and 0 <= value < FIELDS


def _is_entry(value: Any) -> bool:
    return isinstance(value, str) and len(value) <= LONGEST_ENTRY


def read_answer(raw: Any) -> Answer:
    """Check the shape of an answer from outside, and return it without its empty parts."""
    damaged = SceneError("This answer is damaged, and cannot be read.")
    if not isinstance(raw, dict) or raw.keys() - {"picked", "typed", "option"}:
        raise damaged
    picked, entries, option = raw.get("picked", []), raw.get("typed", []), raw.get("option")
    for values, is_valid in (picked, _is_position), (entries, _is_entry):
        is_list = isinstance(values, list | tuple) and len(values) <= FIELDS
        if not (is_list and all(map(is_valid, values))):
            raise damaged
    if option is not None and not _is_position(option):
        raise damaged
    entries = [entry.strip() for entry in entries]
    while entries and not entries[-1]:
        entries.pop()
    parts = {"picked": sorted(set(picked)), "typed": entries, "option": option}
    return {name: part for name, part in parts.items() if part not in (None, [])}


def typed(answer: Answer) -> list[str]:
    """Return the text of every box, the empty ones too."""
    return [*answer.get("typed", ()), *[""] * FIELDS][:FIELDS]


def spelled(value: float) -> str:
    """Write a coordinate as a student would: 2.5, but 1/3."""
    exact = Fraction(min(max(value, -FARTHEST_END), FARTHEST_END)).limit_denominator(1000)
    text = f"{float(exact):g}" if 100 % exact.denominator == 0 else str(exact)
    return text.replace("-", "−")


def _coordinate(text: str) -> float:
    try:
        value = parse(text, "That coordinate").value
    except UnreadableAnswerError as error:
        raise SceneError(str(error)) from error
    if abs(value) > FARTHEST_END:
        raise SceneError(f"A coordinate must lie between −{FARTHEST_END} and {FARTHEST_END}.")
    return float(value)


def line_entries(exercise: PlaneExercise, answer: Answer) -> list[str]:
    """Return the four coordinates of the line's ends as text, so that a fraction stays exact."""
    (left, right), (bottom, _) = exercise.window
    start = (left + 0.5, bottom + 0.5, right - 0.5, bottom + 0.5)
    entries = []
    for text, value in zip(typed(answer), start, strict=False):
        try:
            _coordinate(text)
            entries.append(text)
        except SceneError:  # nothing typed yet, or a link's nonsense
            entries.append(spelled(value))
    return entries


def line_ends(exercise: PlaneExercise, answer: Answer) -> Matrix:
    return np.reshape([_coordinate(text) for text in line_entries(exercise, answer)], (2, 2))


def _pick(answer: Answer, index: int) -> Answer:
    return answer | {"picked": sorted({*answer.get("picked", ())} ^ {index})}


def _write(exercise: Exercise, answer: Answer, index: int, value: str) -> Answer:
    entries = typed(answer)
    # The Exercises page keeps the entries in one text, with semicolons between them.
    entries[index] = Text("", LONGEST_ENTRY).parse("An answer", value).replace(";", " ")
    if exercise.kind == Kind.SEPARATOR:
        _coordinate(value)
    return answer | {"typed": entries}


def _draw(exercise: PlaneExercise, answer: Answer, stroke: Stroke) -> Answer:
    """A click picks a point; a drag moves the nearer end of the line, on the half grid."""
    if exercise.kind == Kind.SUPPORT:
        index = stroke.grabbed(np.array(exercise.problem.X, dtype=float))
        return answer if index is None else _pick(answer, index)
    if exercise.kind == Kind.SEPARATOR:
        nearer = int(np.hypot(*(line_ends(exercise, answer) - stroke.start).T).argmin())
        for axis, value in enumerate(np.round(2 * stroke.end) / 2):
            answer = _write(exercise, answer, 2 * nearer + axis, spelled(value))
    return answer


def respond(
    exercise: Exercise,
    answer: Answer,
    *,
    pick: int | None = None,
    option: int | None = None,
    index: int | None = None,
    value: str = "",
    stroke: Stroke | None = None,
) -> Answer:
    """Return the answer after an edit "answer", given that edit's arguments."""
    if pick is not None:
        answer = _pick(answer, pick)
    if option is not None:
        answer = answer | {"option": option}
    if index is not None:
        answer = _write(exercise, answer, index, value)
    if stroke is not None and isinstance(exercise, PlaneExercise):
        answer = _draw(exercise, answer, stroke)
    return read_answer(answer)
