"""Reads the words of each lesson from its lesson.md. docs/architecture.md gives the format."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..writing.markdown import DISPLAYED
from ..writing.sections import properties, sections

LESSONS = Path(__file__).parents[1] / "lessons"


@dataclass(frozen=True)
class Reply:
    """One of the answers that a lesson's closing question offers."""

    text: str
    right: bool
    response: str


@dataclass(frozen=True)
class StepText:
    name: str
    title: str
    body: str
    task: str
    done: str  # what just happened, and why
    conclusion: str  # for present mode
    algebra: str
    replies: tuple[Reply, ...]

    @property
    def main_formula(self) -> str:
        """The last displayed formula, which is what the step has worked towards."""
        formulas = DISPLAYED.findall(self.body)
        return f"$${formulas[-1]}$$" if formulas else ""


@dataclass(frozen=True)
class LessonText:
    name: str  # of its folder, and its address
    title: str
    part: str
    order: float
    exercises: str  # the kind that practises it
    steps: tuple[StepText, ...]


def _step(heading: str, source: str) -> StepText:
    title, _, name = heading.removesuffix("}").partition(" {#")
    body, parts = sections(source, "###")
    offered = re.findall(r"^- \[( |x)\] (.+)\n +(.+)", parts.get("Answers", ""), re.MULTILINE)
    replies = tuple(Reply(text, mark == "x", response) for mark, text, response in offered)
    optional = (parts.get(part, "") for part in ("Done", "In short", "Algebra"))
    done, conclusion, algebra = optional
    return StepText(name, title, body, parts["Try it"], done, conclusion, algebra, replies)


def _lesson(file: Path) -> LessonText:
    opening, steps = sections(file.read_text("utf-8"), "##")
    given, heading = properties(opening)
    return LessonText(
        file.parent.name,
        heading.removeprefix("# "),
        given["part"],
        float(given["order"]),
        given["exercises"],
        tuple(_step(*item) for item in steps.items()),
    )


@cache
def outline() -> dict[str, LessonText]:
    """Return every lesson by its name, in the order of the course."""
    lessons = sorted(map(_lesson, LESSONS.glob("*/lesson.md")), key=lambda lesson: lesson.order)
    return {lesson.name: lesson for lesson in lessons}


@cache
def whole_course() -> list[tuple[LessonText, StepText]]:
    return [(lesson, step) for lesson in outline().values() for step in lesson.steps]
