"""Problem sheets and answer keys as complete LaTeX documents, in ASCII, for pdflatex."""

from collections.abc import Sequence

from .exercise import Exercise
from .notation import Table, WorkedStep
from .tikz import STYLES, figure
from .worked import worked_solution

PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[a4paper, margin=2.2cm]{geometry}
\usepackage{amsmath}
\usepackage{tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\setlength{\emergencystretch}{3em}
\renewcommand{\arraystretch}{1.25}
\raggedbottom"""
LEGEND = (
    r"Circles are the class $+1$ and squares the class $-1$. In a solved figure the firm line is "
    r"the boundary, the dashed lines are the edges of the margin, and rings mark the "
    r"support vectors."
)


def problem_sheet(exercises: Sequence[Exercise]) -> str:
    sections = [_problem(k, exercise, solved=False) for k, exercise in enumerate(exercises, 1)]
    return _document("Support vector machines: exercises", sections)


def answer_key(exercises: Sequence[Exercise]) -> str:
    sections = []
    for k, exercise in enumerate(exercises, 1):
        sections += [_problem(k, exercise, solved=True), *map(_step, worked_solution(exercise))]
    return _document("Support vector machines: answer key", sections)


def _document(title: str, sections: list[str]) -> str:
    opening = [PREAMBLE, STYLES, r"\begin{document}", rf"{{\Large\bfseries {title}}}", LEGEND]
    return "\n\n".join([*opening, *sections, "\\end{document}\n"])


def _problem(position: int, exercise: Exercise, solved: bool) -> str:
    origin = ""
    if exercise.seed is not None:
        name = f"{exercise.kind.replace('_', ' ')}, seed {exercise.seed}"
        origin = rf"\hfill{{\footnotesize {name}}}"
    parts = [rf"{{\large\bfseries Exercise {position}}}{origin}", exercise.question]
    if exercise.options:
        options = zip("abcd", exercise.options, strict=True)
        parts.append("\\\\\n".join(f"({letter}) {option}" for letter, option in options))
    if solved and exercise.after:
        panels = [
            f"before\\\\\n{figure(exercise, True)}",
            f"after\\\\\n{figure(exercise, True, changed=True)}",
        ]
    else:
        picture = figure(exercise, solved or exercise.shows_solution)
        panels = [picture, _table(exercise.table)]
    parts.append("%\n".join(_box(f"\\centering\n{panel}", 0.5) for panel in panels))
    return "\\bigskip\n" + _box("\n\\par\\smallskip\n".join(parts), 1)


def _box(content: str, width: float) -> str:
    """Return a block that no page break can part."""
    return f"\\begin{{minipage}}{{{width}\\linewidth}}\n{content}\n\\end{{minipage}}"


def _step(step: WorkedStep) -> str:
    parts = [rf"\textbf{{{step.title}.}} " + " ".join(step.prose)]
    # Inline mathematics, unlike a display, can break a long sum over lines.
    lines = [f"${formula}$" for formula in step.formulas]
    if step.table:
        lines.append(_table(step.table))
    if lines:
        parts.append("{\\centering\n" + "\\\\[3pt]\n".join(lines) + "\\par}")
    return "\\smallskip\n" + _box("\n\\par\\smallskip\n".join(parts), 1)


def _table(table: Table) -> str:
    header, *rows = (" & ".join(f"${cell}$" for cell in row) + r" \\" for row in table)
    opening = rf"\begin{{tabular}}{{{'c' * len(table[0])}}}"
    return "\n".join([opening, header + r" \hline", *rows, r"\end{tabular}"])
