"""Problem sheets and answer keys as complete LaTeX documents, in ASCII, for pdflatex."""

from collections.abc import Sequence
from dataclasses import dataclass

from .calculations.parts import GAP, Blank, Calculation, Part
from .catalogue import TITLES, Exercise
from .exercise import PlaneExercise
from .latex_names import NAME_MACROS, can_print, latex_name
from .notation import Table, WorkedStep
from .tikz import STYLES, figure, sketch_figure
from .worked import worked_solution

PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[a4paper, margin=2.2cm, headheight=14pt]{geometry}
\usepackage{amsmath}
\usepackage{tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\setlength{\emergencystretch}{3em}
\renewcommand{\arraystretch}{1.25}
\raggedbottom
\pagestyle{myheadings}
\newcommand{\answerline}{\rule[-2pt]{1.1cm}{0.4pt}\rule{0pt}{3.2ex}}
\newsavebox{\namebox}
\newcommand{\fitted}[2]{\sbox{\namebox}{#2}\ifdim\wd\namebox>#1\relax
  \resizebox{#1}{!}{\usebox{\namebox}}\else\usebox{\namebox}\fi}
\newcommand{\student}{}"""
LEGEND = (
    r"Circles are the class $+1$ and squares the class $-1$. In a solved figure the firm line is "
    r"the boundary, the dashed lines are the edges of the margin, and rings mark the "
    r"support vectors."
)


@dataclass(frozen=True)
class Paper:
    """What one student is handed."""

    exercises: Sequence[Exercise]
    number: int | None = None  # as the Problem box takes it; None for a user's own scene
    name: str | None = None


def problem_sheet(papers: Sequence[Paper]) -> str:
    return _document("Support vector machines: exercises", papers, solved=False)


def answer_key(papers: Sequence[Paper]) -> str:
    return _document("Support vector machines: answer key", papers, solved=True)


def _document(title: str, papers: Sequence[Paper], solved: bool) -> str:
    parts = [PREAMBLE, NAME_MACROS, STYLES, r"\begin{document}"]
    for place, paper in enumerate(papers, 1):
        parts += [*_heading(title, paper, place), LEGEND]
        for position, exercise in enumerate(paper.exercises, 1):
            parts.append(_problem(position, exercise, solved))
            parts += map(_step, worked_solution(exercise) if solved else ())
        parts.append(r"\clearpage")
    return "\n\n".join([*parts, "\\end{document}\n"])


def _heading(title: str, paper: Paper, place: int) -> list[str]:
    """Every page bears the name, so that a dropped pile can be sorted again."""
    lines = [r"\setcounter{page}{1}\thispagestyle{empty}", rf"{{\Large\bfseries {title}}}"]
    if paper.number is None:
        return lines
    online = f"On the Exercises page this is Problem {paper.number}"
    if paper.name is None:
        return [*lines, rf"{{\small {online}.}}"]
    name, room = latex_name(paper.name), ""
    if not can_print(paper.name):
        name, room = f"Number {place} on the list: {name}", r"\quad\rule[-2pt]{6cm}{0.4pt}"
    return [
        rf"\renewcommand{{\student}}{{{name}}}"
        r"\markright{\protect\fitted{0.9\textwidth}{\upshape\protect\student}}",
        *lines,
        rf"\fitted{{\linewidth}}{{\large\student{room}}}",
        rf"{{\small {online}, with One each and your name as it is on the list.}}",
    ]


def _problem(position: int, exercise: Exercise, solved: bool) -> str:
    title = "" if exercise.seed is None else f". {TITLES[exercise.kind]}"
    parts = [rf"{{\large\bfseries Exercise {position}{title}}}", exercise.question]
    if isinstance(exercise, Calculation):
        parts.append(_calculation(exercise, solved))
    else:
        parts += _on_the_plane(exercise, solved)
    return "\\bigskip\n" + _box("\n\\par\\smallskip\n".join(parts), 1)


def _gap(blank: Blank, solved: bool) -> str:
    """Return the place for an answer or, in the key, the answer."""
    if solved:
        return rf"\underline{{{blank.solved}}}\rule{{0pt}}{{3.2ex}}"
    return rf"\text{{{' / '.join(blank.options)}}}" if blank.options else r"\answerline"


def _gaps(part: Part, solved: bool) -> str:
    if part.table:
        gaps = (_gap(blank, solved) for blank in part.blanks)
        return _table(
            tuple(tuple(next(gaps) if cell == GAP else cell for cell in row) for row in part.table)
        )
    return "\n".join(
        rf"\par ${blank.label}\ {_gap(blank, solved)}$"
        if blank.options
        else rf"\mbox{{${blank.label} {_gap(blank, solved)}$}}\quad"
        for blank in part.blanks
    )


def _calculation(exercise: Calculation, solved: bool) -> str:
    words = [_table(exercise.table)] if exercise.table else []
    for letter, part in exercise.lettered:
        words += [rf"\textbf{{{letter}}} {part.prompt}", _gaps(part, solved)]
    left = _box("\\raggedright\n" + "\n\\par\\medskip\n".join(words), 0.5)
    return f"{left}%\n" + _box("\\centering\n" + sketch_figure(exercise.sketch), 0.5)


def _on_the_plane(exercise: PlaneExercise, solved: bool) -> list[str]:
    parts = []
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
    return parts


def _box(content: str, width: float) -> str:
    """Return a block that no page break can part."""
    return f"\\begin{{minipage}}{{{width}\\linewidth}}\n{content}\n\\end{{minipage}}"


def _step(step: WorkedStep) -> str:
    parts = [rf"\textbf{{{step.title}.}} " + " ".join(step.prose)]
    # Inline mathematics, unlike a display, can break a long sum over lines.
    lines = [f"${formula}$".replace(r"\quad", r"\allowbreak\quad") for formula in step.formulas]
    if step.table:
        lines.append(_table(step.table))
    if lines:
        parts.append("{\\centering\n" + "\\\\[3pt]\n".join(lines) + "\\par}")
    return "\\smallskip\n" + _box("\n\\par\\smallskip\n".join(parts), 1)


def _table(table: Table) -> str:
    header, *rows = (" & ".join(f"${cell}$" for cell in row) + r" \\" for row in table)
    opening = rf"\begin{{tabular}}{{{'c' * len(table[0])}}}"
    return "\n".join([opening, header + r" \hline", *rows, r"\end{tabular}"])
