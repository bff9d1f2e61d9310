"""A step of a lesson: its name, its whole example, and the picture that it draws."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from svm_engine import Problem

from ..live import Condition, Element, Text, Value
from ..page import State
from ..scene import Points, Scene


@dataclass(frozen=True)
class Picture:
    """What a step shows for one scene. Any of its values may be live."""

    figure: Element
    caption: Text  # the sentence under the figure
    done: Condition = False  # whether the "Try it" task is done; once it was, the page remembers
    charts: Sequence[Element | None] = ()
    beside: bool = False  # whether the charts stand beside the figure, and not below it
    controls: Sequence[Element | None] = ()
    numbers: dict[str, Value | Text] = field(default_factory=dict)  # for each {{name}} in the text
    caveat: Text = ""  # why, on these points, the text is false or the task impossible


@dataclass(frozen=True)
class Step:
    name: str  # lasting, since links hold it; lesson.md has the step's words under this name
    view: Callable[[State], Picture]
    example: Callable[[], Scene]
    number: int | None = None  # in links of format 1
    options: dict[str, Any] = field(default_factory=dict)  # the lesson's options, as it opens
    # Settings that the text takes for granted. They are applied to other points too, and can then
    # be changed, with a caveat.
    assumes: dict[str, Any] = field(default_factory=dict)
    # Settings without which the picture cannot be drawn. They are always shown, and never stored.
    requires: dict[str, Any] = field(default_factory=dict)
    needs_boundary: bool = True  # if so, a scene without one gets the reason instead of `view`
    # Fills in the options that depend on the points, such as where a handle starts.
    prepare: Callable[[Scene], Scene] = lambda scene: scene
    shown: Callable[[Scene], Scene] = lambda scene: scene  # say, with the points rotated
    problem: Callable[[Scene], Problem] = lambda scene: scene.problem  # say, on lifted points
    main_slider: str = "c"  # for the arrow keys and the space bar


def step(
    name: str, example: Callable[[], Scene], **details: Any
) -> Callable[[Callable[[State], Picture]], Step]:
    """Make a `Step` of the view that follows."""
    return lambda view: Step(name, view, example, **details)


def example(
    positive: Sequence[tuple[float, float]] = (),
    negative: Sequence[tuple[float, float]] = (),
    names: dict[str, tuple[str, str]] | None = None,
    **settings: Any,
) -> Callable[[], Scene]:
    """Return a step's example: these points, or else those of the generator in `settings`."""

    @cache
    def scene() -> Scene:
        rows = [(*x, 1) for x in positive] + [(*x, -1) for x in negative]
        made = Scene(Points.from_rows(rows, **names or {})).set(**settings)
        made = made.fitted() if rows else made.with_example()
        return made.set(**settings)  # a window that is given wins over the fitted one

    return scene
