"""An exercise's figure in TikZ."""

import math
from collections import defaultdict
from fractions import Fraction

from .exercise import Exercise
from .rational import Exact, ExactSolution, dot

SIZE_CM = 7.0
LARGEST_UNIT_CM = 0.8
MOST_TICKS = 12
# Blue and vermilion of Okabe and Ito's palette. The shapes carry the class in black and white.
STYLES = r"""\definecolor{positive}{HTML}{0072B2}
\definecolor{negative}{HTML}{D55E00}
\tikzset{
  positive/.style={circle, fill=positive, inner sep=0pt, minimum size=6pt},
  negative/.style={rectangle, fill=negative, inner sep=0pt, minimum size=5.5pt},
  ring/.style={circle, draw, inner sep=0pt, minimum size=11pt},
}"""

Window = tuple[tuple[int, int], ...]


def figure(exercise: Exercise, solved: bool, changed: bool = False) -> str:
    """Draw the points; if `solved`, the optimum too; if `changed`, the one after the change."""
    window = exercise.window
    (left, right), (bottom, top) = window
    span = max(right - left, top - bottom)
    unit = min(LARGEST_UNIT_CM, SIZE_CM / span)
    solution = exercise.after if changed and exercise.after else exercise.solution
    numbers = [i for i in range(exercise.problem.n) if not (changed and i == exercise.deleted)]
    lines = [rf"\begin{{tikzpicture}}[x={unit:.4f}cm, y={unit:.4f}cm, font=\scriptsize]"]
    if solved and any(solution.w):
        lines.append(rf"\fill[black!10] {_path(_between(solution, window, -1, 1))} -- cycle;")
    lines += _axes(window, next(s for s in (1, 2, 5, 10, 20) if span <= MOST_TICKS * s))
    if solved and any(solution.w):
        for level, style in (-1, "dashed"), (0, "thick"), (1, "dashed"):
            if ends := _between(solution, window, level, level):
                lines.append(rf"\draw[{style}] {_path([min(ends), max(ends)])};")
    lines += _points(solution, numbers, solved)
    return "\n".join([*lines, r"\end{tikzpicture}"])


def _axes(window: Window, step: int) -> list[str]:
    (left, right), (bottom, top) = window
    across, up = (range(math.ceil(low / step) * step, high + 1, step) for low, high in window)

    def shade(coordinate: int) -> str:
        return "black!60" if coordinate == 0 else "black!20"

    return [
        *(
            rf"\draw[{shade(x)}] ({x},{top}) -- ({x},{bottom}) node[below, black] {{${x}$}};"
            for x in across
        ),
        *(
            rf"\draw[{shade(y)}] ({right},{y}) -- ({left},{y}) node[left, black] {{${y}$}};"
            for y in up
        ),
        rf"\node[right] at ({right},0) {{$x_1$}}; \node[above] at (0,{top}) {{$x_2$}};",
    ]


def _points(solution: ExactSolution, numbers: list[int], solved: bool) -> list[str]:
    problem = solution.problem
    lines, labels = [], defaultdict(list)
    for x, y, alpha, index in zip(problem.X, problem.y, solution.alpha, numbers, strict=True):
        lines.append(rf"\node[{'positive' if y > 0 else 'negative'}] at {_path([x])} {{}};")
        if solved and alpha > 0:
            lines.append(rf"\node[ring] at {_path([x])} {{}};")
        labels[x].append(str(index + 1))
    for x, names in labels.items():
        lines.append(rf"\node[above right=1pt] at {_path([x])} {{\textbf{{{', '.join(names)}}}}};")
    return lines


def _between(solution: ExactSolution, window: Window, low: int, high: int) -> list[Exact]:
    """Clip the window to low ≤ f ≤ high here: TeX's arithmetic would overflow on wide margins."""
    (left, right), (bottom, top) = window
    corners = (left, bottom), (right, bottom), (right, top), (left, top)
    polygon: list[Exact] = [(Fraction(x), Fraction(y)) for x, y in corners]
    for sign, level in (1, low), (-1, high):
        clipped = []
        for p, q in zip(polygon, polygon[1:] + polygon[:1], strict=True):
            at_p, at_q = (sign * (dot(solution.w, x) + solution.b - level) for x in (p, q))
            if at_p >= 0:
                clipped.append(p)
            if at_p * at_q < 0:
                share = at_p / (at_p - at_q)
                clipped.append(tuple(a + share * (b - a) for a, b in zip(p, q, strict=True)))
        polygon = clipped
    return polygon


def _path(points: list[Exact]) -> str:
    return " -- ".join(f"({float(x):.3f},{float(y):.3f})" for x, y in points)
