"""An exercise's figure in TikZ."""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from .calculations.parts import Sketch
from .exercise import PlaneExercise, Window
from .rational import Exact, dot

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

DASHES = {"solid": "thick", "dash": "dashed", "dot": "thick, dotted"}


def figure(exercise: PlaneExercise, solved: bool, changed: bool = False) -> str:
    """Draw the points; if `solved`, the optimum too; if `changed`, the one after the change."""
    window = exercise.window
    solution = exercise.after if changed and exercise.after else exercise.solution
    numbers = [i for i in range(exercise.problem.n) if not (changed and i == exercise.deleted)]
    lines = [_opening(window)]
    if solved and any(solution.w):
        lines.append(
            rf"\fill[black!10] {_path(_between(solution.w, solution.b, window, -1, 1))} -- cycle;"
        )
    lines += _axes(window)
    if solved and any(solution.w):
        for level, style in (-1, "dashed"), (0, "thick"), (1, "dashed"):
            lines += _line(solution.w, solution.b - level, window, style)
    ringed = solution.support if solved else ()
    lines += _points(solution.problem.X, solution.problem.y, numbers, ringed)
    return "\n".join([*lines, r"\end{tikzpicture}"])


def sketch_figure(sketch: Sketch) -> str:
    """Draw a calculation's points and lines, with a key to the lines underneath."""
    window = sketch.window
    lines = [_opening(window), *_axes(window, sketch.axes)]
    for given in sketch.lines:
        lines += _line(given.w, given.b, window, DASHES[given.dash])
    lines += _points(sketch.X, sketch.y or [1] * len(sketch.X), range(len(sketch.X)), ())
    if sketch.new_point:
        place = _path([sketch.new_point])
        lines.append(rf"\node[font=\Large] at {place} {{$\star$}};")
        lines.append(rf"\node[above right=1pt, font=\small] at {place} {{$z$}};")
    key = (
        rf"\mbox{{\tikz[baseline=-0.5ex] \draw[{DASHES[given.dash]}] (0,0) -- (0.5,0);"
        rf" {given.name}}}\enspace"
        for given in sketch.lines
        if given.name
    )
    return "\n".join([*lines, r"\end{tikzpicture}\par{\footnotesize", *key, r"\par}"])


def _span(window: Window) -> int:
    return max(high - low for low, high in window)


def _opening(window: Window) -> str:
    unit = min(LARGEST_UNIT_CM, SIZE_CM / _span(window))
    return rf"\begin{{tikzpicture}}[x={unit:.4f}cm, y={unit:.4f}cm, font=\scriptsize]"


def _line(w: Exact, b: Fraction, window: Window, style: str) -> list[str]:
    ends = _between(w, b, window, 0, 0)
    return [rf"\draw[{style}] {_path([min(ends), max(ends)])};"] if ends else []


def _axes(window: Window, names: tuple[str, str] = ("x_1", "x_2")) -> list[str]:
    step = next(s for s in (1, 2, 5, 10, 20) if _span(window) <= MOST_TICKS * s)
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
        rf"\node[right] at ({right},0) {{${names[0]}$}};",
        rf"\node[above] at (0,{top}) {{${names[1]}$}};",
    ]


def _points(
    X: Sequence[Exact], classes: Sequence[int], numbers: Sequence[int], ringed: Sequence[int]
) -> list[str]:
    lines, labels = [], defaultdict(list)
    for k, (x, y, index) in enumerate(zip(X, classes, numbers, strict=True)):
        lines.append(rf"\node[{'positive' if y > 0 else 'negative'}] at {_path([x])} {{}};")
        if k in ringed:
            lines.append(rf"\node[ring] at {_path([x])} {{}};")
        labels[x].append(str(index + 1))
    for x, names in labels.items():
        lines.append(rf"\node[above right=1pt] at {_path([x])} {{\textbf{{{', '.join(names)}}}}};")
    return lines


def _between(w: Exact, b: Fraction, window: Window, low: int, high: int) -> list[Exact]:
    """Clip the window to low ≤ f ≤ high here: TeX's arithmetic would overflow on wide margins."""
    (left, right), (bottom, top) = window
    corners = (left, bottom), (right, bottom), (right, top), (left, top)
    polygon: list[Exact] = [(Fraction(x), Fraction(y)) for x, y in corners]
    for sign, level in (1, low), (-1, high):
        clipped = []
        for p, q in zip(polygon, polygon[1:] + polygon[:1], strict=True):
            at_p, at_q = (sign * (dot(w, x) + b - level) for x in (p, q))
            if at_p >= 0:
                clipped.append(p)
            if at_p * at_q < 0:
                share = at_p / (at_p - at_q)
                clipped.append(tuple(u + share * (v - u) for u, v in zip(p, q, strict=True)))
        polygon = clipped
    return polygon


def _path(points: list[Exact]) -> str:
    return " -- ".join(f"({float(x):.3f},{float(y):.3f})" for x, y in points)
