"""The pieces that pages are laid out with: cards, columns and the stage."""

from collections.abc import Sequence

from ..figures.plane import plane
from ..live import Child, Element, Sendable, edit, el
from ..page import State
from . import toolbar
from .controls import button, control, prose
from .narration import commentary


def card(title: Child, *content: Element | None, grow: float = 1, key: str = "") -> Element:
    """A chart or a table under its title. `grow` is its share of the column's height."""
    heading = el("h2", *(prose(title) if isinstance(title, str) else [title]))
    return el(
        "section.card.spoiler",
        None if title is None else heading,
        *content,
        style=f"--grow:{grow}",
        data_key=key or None,
    )


def blank(*message: Child) -> Element:
    """Say why there is no chart, in its place."""
    return el("p.blank", *message)


def working() -> Element:
    """A column whose charts are still being computed."""
    return el("div.column", el("p.blank.belated", "Working this out…"))


def stage(
    state: State,
    figure: Element,
    charts: Sequence[Element | None],
    *footer: Element | None,
    bars: Sequence[Element] = (),
    **attributes: Sendable,
) -> Element:
    """Lay out a page that is no lesson: bars on top, the figure beside its charts, and a footer."""
    shown = control(state.scene, "charts", *charts, kind="charts") if charts else None
    figures = el("div.figures", el("div.figure", figure), shown, data_beside=1)
    work = el("div.work", *bars, figures, el("div.footer", *footer))
    return el("main.stage", work, on=None, **attributes)


def failure(state: State, cause: str) -> Element:
    """Stand in for a view that could not be drawn, with the tools to get out of there."""
    scene = state.scene
    advice = "Nothing is lost: undo, or change the points or the settings."
    standardise = el("span.inline", button("Standardise", on=edit("standardise"), kind="chip"))
    bar = el(
        "div.bar.essential",
        *toolbar.model_pickers(scene),
        toolbar.undo_button(),
        toolbar.tools_button(scene, "More tools"),
    )
    words = commentary(cause, advice, " ", standardise)
    return stage(state, plane(scene, None), [], words, bars=[bar], data_failed="")
