"""Seeded exercises, their checks, and worked solutions for the screen and for LaTeX."""

from .checks import (
    Verdict,
    check_option,
    check_separator,
    check_solution,
    check_support,
)
from .exercise import MAX_WORKED_POINTS, Exercise, Kind, from_scene
from .generator import generate
from .latex import answer_key, problem_sheet
from .notation import WorkedStep
from .rational import NoExactSolutionError
from .worked import worked_solution

__all__ = [
    "MAX_WORKED_POINTS",
    "Exercise",
    "Kind",
    "NoExactSolutionError",
    "Verdict",
    "WorkedStep",
    "answer_key",
    "check_option",
    "check_separator",
    "check_solution",
    "check_support",
    "from_scene",
    "generate",
    "problem_sheet",
    "worked_solution",
]
