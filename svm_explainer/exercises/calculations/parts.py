"""What a calculation is made of: its parts, their blanks, and a sketch of its points."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import zip_longest

from ..exercise import Kind, Window, window_around
from ..notation import Table, WorkedStep, number
from ..rational import Exact

GAP = "?"  # the cell of a part's table that its next blank fills


@dataclass(frozen=True)
class Blank:
    symbol: str  # in LaTeX
    value: Fraction | int | str  # a string is one of the options
    hint: str  # how to find the value, and never the value itself
    options: tuple[str, ...] = ()

    @property
    def solved(self) -> str:
        """The value in LaTeX."""
        return rf"\text{{{self.value}}}" if isinstance(self.value, str) else number(self.value)

    @property
    def label(self) -> str:
        if self.options:
            return self.symbol + r"\text{:}"
        is_word = self.symbol.startswith(r"\text")  # a browser leaves no space after one
        return self.symbol + (r"\ =" if is_word else " =")


@dataclass(frozen=True)
class Part:
    prompt: str
    blanks: tuple[Blank, ...]
    table: Table = ()  # if there is one, the blanks stand in it, row by row


@dataclass(frozen=True)
class SketchLine:
    """The places where w·x + b = 0."""

    w: Exact
    b: Fraction
    name: str = ""  # plain ASCII, for the legend
    dash: str = "solid"  # or "dash" or "dot"


@dataclass(frozen=True)
class Sketch:
    X: tuple[Exact, ...]
    y: tuple[int, ...] = ()  # empty if the points have no classes
    lines: tuple[SketchLine, ...] = ()
    new_point: Exact | None = None
    axes: tuple[str, str] = ("x_1", "x_2")
    reach: int = 0  # the window holds at least this much on each side of the origin

    @property
    def window(self) -> Window:
        corners = [(Fraction(end),) * 2 for end in (-self.reach, self.reach)]
        return window_around([*self.X, *corners, *filter(None, [self.new_point])])


@dataclass(frozen=True)
class Calculation:
    kind: Kind
    question: str
    table: Table  # what is given, unless a part's own table holds that
    parts: tuple[Part, ...]
    steps: tuple[WorkedStep, ...]
    sketch: Sketch
    seed: int = 0

    @property
    def blanks(self) -> list[Blank]:
        return [blank for part in self.parts for blank in part.blanks]

    @property
    def lettered(self) -> list[tuple[str, Part]]:
        return [(f"({chr(ord('a') + k)})", part) for k, part in enumerate(self.parts)]


def with_column(table: Table, heading: str, cells: Sequence[str] = ()) -> Table:
    """Add a column of these cells, or else one of blanks."""
    column = (heading, *(cells or [GAP] * (len(table) - 1)))
    return tuple((*row, cell) for row, cell in zip(table, column, strict=True))


def in_two_halves(table: Table) -> Table:
    """Set the second half of a long table beside the first."""
    header, *rows = table
    half, empty = (len(rows) + 1) // 2, (r"\ ",) * len(header)
    pairs = zip_longest(rows[:half], rows[half:], fillvalue=empty)
    return header * 2, *(left + right for left, right in pairs)


def margin_lines(w: Exact, b: Fraction) -> tuple[SketchLine, ...]:
    edges = SketchLine(w, b - 1, "edges of the margin", "dash"), SketchLine(w, b + 1, "", "dash")
    return SketchLine(w, b, "boundary"), *edges
