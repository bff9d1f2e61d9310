"""Which exercise is posed, and the student's answer so far."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from svm_engine import Matrix

from .. import exercises
from ..page import Download, memo
from ..scene import (
    Choice,
    Field,
    Flag,
    Integer,
    Number,
    Numbers,
    Points,
    Scene,
    SceneError,
    Stroke,
    Text,
)
from ..scene.edits import Edit, named_edits
from . import Exercise, Kind, NoExactSolutionError, Verdict
from .answers import UnreadableAnswerError, parse

OWN = "own"  # the scene's own points, instead of a seeded problem
FIELDS = 3 + exercises.MAX_POINTS  # w₁, w₂, b and the multipliers
ANSWER: dict[str, Field] = {
    "picked": Numbers(),
    "through": Numbers(None, 4),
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
}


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
    exercise = exercise_of(scene)
    problem = exercise.problem.to_problem()
    model = {"margin": "hard"} if problem.hard else {"margin": "soft", "c": problem.c}
    window = (*exercise.window[0], *exercise.window[1])
    scene = replace(scene, points=Points(problem.X, problem.y), cursor=None, selected=None)
    return scene.set(kernel="linear", bias=problem.bias, window=window, answer="shown", **model)


def shows_working(scene: Scene) -> bool:
    return bool(scene["working"]) and scene.gives_answers


def picked(scene: Scene) -> list[int]:
    return [index for index in range(len(scene.points)) if index in (scene["picked"] or ())]


def line_ends(scene: Scene) -> Matrix:
    left, right, bottom, _ = scene.window
    return np.reshape(
        scene["through"] or (left + 0.5, bottom + 0.5, right - 0.5, bottom + 0.5), (2, 2)
    )


def typed(scene: Scene) -> list[str]:
    return (scene["typed"].split(";") + [""] * FIELDS)[:FIELDS]


def verdict(scene: Scene, exercise: Exercise) -> Verdict:
    if exercise.kind == Kind.SUPPORT:
        return exercises.check_support(exercise, picked(scene))
    if exercise.kind == Kind.SEPARATOR:
        return exercises.check_separator(exercise, *line_ends(scene).tolist())
    if exercise.options:
        return exercises.check_option(
            exercise, dict(enumerate(exercise.options)).get(scene["option"])
        )
    w1, w2, b, *alpha = typed(scene)
    return exercises.check_solution(exercise, [w1, w2], b, alpha[: exercise.problem.n])


def pose(scene: Scene, name: str, value: Any) -> Scene:
    """Change the problem, and clear the answer."""
    return scene.set(**{key: kind.default for key, kind in ANSWER.items()} | {name: value})


def pick(scene: Scene, index: int) -> Scene:
    return scene.set(picked=tuple(sorted({*(scene["picked"] or ())} ^ {index})), checked=False)


def place(scene: Scene, index: int, value: str) -> Scene:
    ends = line_ends(posed(scene)).ravel()
    ends[index] = Number(0.0, -1000, 1000).parse("A coordinate", _as_decimal(value))
    return scene.set(through=tuple(ends), checked=False)


def _as_decimal(value: str) -> Any:
    try:
        return float(parse(value, "the coordinate").value)
    except UnreadableAnswerError as error:
        raise SceneError(str(error)) from error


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
    ends = line_ends(shown)
    ends[np.hypot(*(ends - stroke.start).T).argmin()] = np.round(2 * stroke.end) / 2
    return scene.set(through=tuple(ends.ravel()), checked=False)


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


EDITS: dict[str, Edit] = named_edits(pose, pick, place, write, answer)
DOWNLOADS: dict[str, Callable[[Scene], Download]] = {
    "sheet": partial(_latex, exercises.problem_sheet, "svm-problems.tex"),
    "key": partial(_latex, exercises.answer_key, "svm-answers.tex"),
}
