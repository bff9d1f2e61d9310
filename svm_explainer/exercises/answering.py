"""Which exercise is posed, and the student's answer so far."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from svm_engine import Matrix

from .. import exercises
from ..page import Download, State, memo
from ..scene import Choice, Field, Flag, Integer, Numbers, Points, Scene, SceneError, Stroke, Text
from ..scene.edits import Edit, named_edits
from . import Exercise, Kind, NoExactSolutionError, Verdict
from .answers import UnreadableAnswerError, parse

OWN = "own"  # the scene's own points, instead of a seeded problem
FIELDS = 3 + exercises.MAX_WORKED_POINTS  # w₁, w₂, b and the multipliers
FARTHEST_END = 1000  # that an end of the line may lie from the origin
ANSWER: dict[str, Field] = {
    "picked": Numbers(),
    "through": Numbers(None, 4),  # the ends of the line in older links; now they are typed too
    "typed": Text("", 40 * FIELDS),
    "option": Integer(None, 0, 9),
    "checked": Flag(),
    "working": Flag(),
}
OPTIONS: dict[str, Field] = ANSWER | {
    "kind": Choice((*(kind.value for kind in Kind), OWN)),
    "problem": Integer(1, 0, 999_999),
    "personal": Flag(),
    "student": Text("", 80),
    "received": Flag(),  # whether it is on the points of a link or file, rather than the user's
}


def is_seeded(scene: Scene) -> bool:
    return bool(scene["kind"] != OWN)


def needs_name(scene: Scene) -> bool:
    return is_seeded(scene) and scene["personal"] and not scene["student"].strip()


def _seed(scene: Scene) -> int:
    if not scene["personal"]:
        return int(scene["problem"])
    name = f"{scene['problem']} {' '.join(scene['student'].casefold().split())}"
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:3])


def exercise_of(scene: Scene) -> Exercise:
    if scene["kind"] == OWN:
        return memo(exercises.from_scene, scene.problem)
    return memo(exercises.generate, scene["kind"], _seed(scene))


def posed(scene: Scene) -> Scene:
    """Return the scene with the exercise in place of the user's points."""
    if not is_seeded(scene):
        return scene.set(answer="shown")
    exercise = exercise_of(scene)
    problem = exercise.problem.to_problem()
    model = {"margin": "hard"} if problem.hard else {"margin": "soft", "c": problem.c}
    window = (*exercise.window[0], *exercise.window[1])
    scene = replace(scene, points=Points(problem.X, problem.y), cursor=None, selected=None)
    return scene.set(kernel="linear", bias=problem.bias, window=window, answer="shown", **model)


def refuse_if_withheld(scene: Scene) -> None:
    if not scene.gives_answers:
        raise SceneError("The link that you opened hides the answer, and this file would show it.")


def shows_working(scene: Scene) -> bool:
    return bool(scene["working"]) and scene.gives_answers


def picked(scene: Scene) -> list[int]:
    return [index for index in range(len(scene.points)) if index in (scene["picked"] or ())]


def typed(scene: Scene) -> list[str]:
    return (scene["typed"].split(";") + [""] * FIELDS)[:FIELDS]


def _spelled(value: float) -> str:
    """Write a coordinate as a student would: 2.5, but 1/3."""
    exact = Fraction(value).limit_denominator(1000)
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


def line_entries(scene: Scene) -> list[str]:
    """Return the four coordinates of the line's ends as text, so that a fraction stays exact."""
    left, right, bottom, _ = scene.window
    start = scene["through"] or (left + 0.5, bottom + 0.5, right - 0.5, bottom + 0.5)
    entries = []
    for text, value in zip(typed(scene), start, strict=False):
        try:
            _coordinate(text)
            entries.append(text)
        except SceneError:  # nothing typed yet, or a link's nonsense
            entries.append(_spelled(np.clip(value, -FARTHEST_END, FARTHEST_END)))
    return entries


def line_ends(scene: Scene) -> Matrix:
    return np.reshape([_coordinate(text) for text in line_entries(scene)], (2, 2))


def verdict(scene: Scene, exercise: Exercise) -> Verdict:
    if exercise.kind == Kind.SUPPORT:
        return exercises.check_support(exercise, picked(scene), name_points=scene.gives_answers)
    if exercise.kind == Kind.SEPARATOR:
        entries = line_entries(scene)
        return exercises.check_separator(exercise, entries[:2], entries[2:])
    if exercise.options:
        return exercises.check_option(
            exercise, dict(enumerate(exercise.options)).get(scene["option"])
        )
    w1, w2, b, *alpha = typed(scene)
    return exercises.check_solution(exercise, [w1, w2], b, alpha[: exercise.problem.n])


def unanswered(scene: Scene) -> Scene:
    return scene.set(**{name: kind.default for name, kind in ANSWER.items()})


def pose(scene: Scene, name: str, value: Any) -> Scene:
    """Change the problem, and clear the answer."""
    return unanswered(scene).set(**{name: value})


def pick(scene: Scene, index: int) -> Scene:
    return scene.set(picked=tuple(sorted({*(scene["picked"] or ())} ^ {index})), checked=False)


def place(scene: Scene, index: int, value: str) -> Scene:
    _coordinate(value)
    return write(scene, index, value)


def write(scene: Scene, index: int, value: str) -> Scene:
    entries = typed(scene)
    entries[index] = Text("", 39).parse("An answer", value.replace(";", " "))
    return scene.set(typed=";".join(entries).rstrip(";"), checked=False)


def answer(scene: Scene, stroke: Stroke) -> Scene:
    """A click picks a point; a drag moves the nearer end of the line, on the half grid."""
    shown = posed(scene)
    if scene["kind"] == Kind.SUPPORT:
        index = stroke.grabbed(shown.points.X)
        return scene if index is None else pick(scene, index)
    nearer = int(np.hypot(*(line_ends(shown) - stroke.start).T).argmin())
    for axis, value in enumerate(np.round(2 * stroke.end) / 2):
        scene = place(scene, 2 * nearer + axis, _spelled(value))
    return scene


def _latex(
    write_document: Callable[[list[Exercise]], str], filename: str, scene: Scene
) -> Download:
    """One problem of each kind for this seed, or else the user's own scene."""
    kinds = [OWN] if scene["kind"] == OWN else list(Kind)
    try:
        document = write_document([exercise_of(scene.set(kind=kind)) for kind in kinds])
    except NoExactSolutionError as error:
        raise SceneError(str(error)) from error
    return Download(filename, document.encode())


def _key(scene: Scene) -> Download:
    refuse_if_withheld(scene)
    return _latex(exercises.answer_key, "svm-answers.tex", scene)


EDITS: dict[str, Edit] = named_edits(pose, pick, place, write, answer)
DOWNLOADS: dict[str, Callable[[State], Download]] = {
    "sheet": lambda state: _latex(exercises.problem_sheet, "svm-problems.tex", state.scene),
    "key": lambda state: _key(state.scene),
}
