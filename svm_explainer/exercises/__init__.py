"""Seeded exercises, their checks, and worked solutions for the screen and for LaTeX."""

from svm_engine.lessons.rational import NoExactSolutionError
from svm_explainer.exercises.checks import (
    Verdict,
    check_option,
    check_separator,
    check_solution,
    check_support,
)
from svm_explainer.exercises.exercise import MAX_POINTS, Exercise, Kind, from_scene
from svm_explainer.exercises.generator import generate
from svm_explainer.exercises.latex import answer_key, problem_sheet
from svm_explainer.exercises.notation import Step
from svm_explainer.exercises.worked import worked_solution

__all__ = [
    "MAX_POINTS",
    "Exercise",
    "Kind",
    "NoExactSolutionError",
    "Step",
    "Verdict",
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
