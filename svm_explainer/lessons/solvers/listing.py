"""Runs the textbook's solver line by line, so that a step can show its real source at work."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from svm_engine import Matrix, Problem, Vector
from svm_engine.textbook.smo import coordinate_ascent, smo
from svm_explainer.live import Element, Value, el

MOST_POINTS = 400  # the textbook forms the whole Gram matrix
MOST_STEPS = 12  # of the solver; enough to see how it goes on
# What a line does, by how it starts.
MEANINGS = {
    "alpha = ": "Start with every multiplier at 0.",
    "for ": "Begin another round.",
    "g = y": "Work out the bias that each point asks for.",
    "g = 1": "Work out how far each point falls short of the margin.",
    "up = ": "See how far each α·y can rise. A point that has room says “at least”.",
    "down = ": "See how far each α·y can fall. A point that has room says “at most”.",
    "room = ": "See how far each multiplier can move uphill.",
    "slope = ": "Leave out those that cannot move.",
    "i = np": "Of the points that say “at least”, pick the one that asks for the most.",
    "i = slope": "Pick the point with the steepest slope.",
    "j = ": "Of those that say “at most”, pick the one that asks for the least.",
    "if ": "Check whether anything is left to gain.",
    "break": "Nothing is, so the KKT conditions hold.",
    "curvature = ": "Measure how sharply the parabola bends.",
    "t = (": "Find the step that reaches the parabola’s peak.",
    "t = g": "Find the step that reaches the parabola’s peak.",
    "t = min": "Shorten the step if it would pass a wall.",
    "alpha[": "Take the step.",
    "return": "Hand back the multipliers.",
}


@dataclass(frozen=True)
class LineByLine:
    """The state after each line that was run."""

    source: list[str]
    line: Vector  # its index in the source
    steps_taken: Vector
    alpha: Matrix
    b: Vector
    chosen: Matrix  # i and j, or −1 while they are still to be chosen


def _bias(problem: Problem, K: Matrix, alpha: Vector) -> float:
    """Return the middle of the values that the points ask for: at the optimum, the optimal b."""
    y, g = problem.y, problem.y - K @ (alpha * problem.y)
    can_rise, can_fall = (np.where(y * sign > 0, alpha < problem.C, alpha > 0) for sign in (1, -1))
    if not (problem.bias and can_rise.any() and can_fall.any()):
        return 0.0
    return float(g[can_rise].max() + g[can_fall].min()) / 2


def line_by_line(problem: Problem) -> LineByLine:
    solver: Callable[..., Vector] = smo if problem.bias else coordinate_ascent
    source, first_line = inspect.getsourcelines(solver)
    lines: list[int] = []
    states: list[tuple[Vector, int, int]] = []

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        if frame.f_code is not solver.__code__:
            return None
        names = frame.f_locals
        if lines:  # Python reports a line before it runs it, so this is what the last one did
            states.append((names["alpha"].copy(), names.get("i", -1), names.get("j", -1)))
        if event == "line":
            lines.append(frame.f_lineno - first_line)
        return watch

    K, earlier = problem.kernel(problem.X, problem.X), sys.gettrace()
    sys.settrace(watch)
    try:
        solver(K, problem.y, problem.C, steps=MOST_STEPS)
    finally:
        sys.settrace(earlier)
    alpha = np.array([state[0] for state in states])
    moves = np.cumsum(np.append(False, (np.diff(alpha, axis=0) != 0).any(axis=1)))
    return LineByLine(
        [text.rstrip() for text in source],
        np.array(lines, dtype=float),
        moves.astype(float),
        alpha,
        np.array([_bias(problem, K, row) for row in alpha]),
        np.array([state[1:] for state in states], dtype=float),
    )


def in_words(source: list[str]) -> list[str]:
    """Return a sentence for each line that is ever run, and an empty one for the others."""
    return [
        next((words for start, words in MEANINGS.items() if line.lstrip().startswith(start)), "")
        for line in source
    ]


def listing(source: list[str], current: Value) -> Element:
    def shown(index: int, text: str) -> Element:
        code, mark, comment = text.partition("#")
        return el("div", code, el("span.hint", mark + comment), data_lit=index == current)

    lines = (shown(*item) for item in enumerate(source))
    return el("div.source", *lines, tabindex=0, role="group", aria_label="The solver’s source code")
