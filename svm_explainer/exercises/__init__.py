"""Seeded exercises, their checks, and worked solutions for the screen and for LaTeX.

Another page poses and marks every kind of problem in the same way, and never asks which it is.

Making one. `TITLES` lists the kinds, and `TOPICS` groups them. `make_exercise(kind, number, name)`
returns that student's `Exercise`, for a number from 0 to `LAST_PROBLEM`. `clean_name` gives the
name to show and keep, and raises `SceneError` if it is blank or too long. Two names get the same
problems if their `name_key` is equal: case, spacing and how an accent is encoded do not count.

The answer. An `Answer` is a small dictionary of JSON values, and `{}` is the blank one. Pass one
from a link or a file through `read_answer`, which raises `SceneError` if it is damaged.

Collecting it. `question`, `answer_form` and `answer_figure` give no feedback. They send one edit,
"answer", whose arguments the page hands to `respond`; that may raise `SceneError` too.

    def answer(scene, **change):  # one of the page's edits
        return store(scene, respond(exercise, stored(scene), **change))

    words = [
        el("section.question", el("h1", TITLES[exercise.kind]), question(exercise)),
        el("section.reply", *answer_form(exercise, stored(scene))),
    ]
    picture = answer_figure(scene, exercise, stored(scene))  # the scene's own points are ignored
    el("main.stage.exercise", bar, side_by_side(words, picture))

Marking it. `mark(exercise, answer)` says afresh whether it is right, wrong or blank. `unreadable`
says only what is missing or mistyped. For practice, `check` gives a `Verdict` with a hint. Their
words are shown with `typeset`. `right_answer` returns an answer that passes.
"""

from .catalogue import LAST_PROBLEM, TITLES, TOPICS, Exercise, make_exercise
from .checks import Verdict, check_option, check_separator, check_solution, check_support
from .exercise import MAX_WORKED_POINTS, PLANE_KINDS, Kind, from_scene
from .generator import generate
from .inputs import answer_form, name_box, question, side_by_side, typeset
from .latex import Paper, answer_key, problem_sheet
from .marking import Mark, check, mark, right_answer, unreadable
from .names import LONGEST_STUDENT_NAME, clean_name, name_key
from .notation import WorkedStep
from .picture import answer_figure
from .rational import NoExactSolutionError
from .responses import Answer, read_answer, respond
from .worked import worked_solution

__all__ = [
    "LAST_PROBLEM",
    "LONGEST_STUDENT_NAME",
    "MAX_WORKED_POINTS",
    "PLANE_KINDS",
    "TITLES",
    "TOPICS",
    "Answer",
    "Exercise",
    "Kind",
    "Mark",
    "NoExactSolutionError",
    "Paper",
    "Verdict",
    "WorkedStep",
    "answer_figure",
    "answer_form",
    "answer_key",
    "check",
    "check_option",
    "check_separator",
    "check_solution",
    "check_support",
    "clean_name",
    "from_scene",
    "generate",
    "make_exercise",
    "mark",
    "name_box",
    "name_key",
    "problem_sheet",
    "question",
    "read_answer",
    "respond",
    "right_answer",
    "side_by_side",
    "typeset",
    "unreadable",
    "worked_solution",
]
