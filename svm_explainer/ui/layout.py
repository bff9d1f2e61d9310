"""The one layout of every page: bars on top, the figure, its charts, and a lesson's steps."""

from collections.abc import Sequence

from ..live import Element, Value, edit, el
from ..page import State
from . import toolbar
from .controls import button, control, prose, row
from .narration import GUESS, commentary

NEEDS = {"margin": "a soft margin", "bias": "a bias"}


def card(title: Value, *content: Element | None, grow: float = 1, key: str = "") -> Element:
    """A chart or a table under its title. `grow` is its share of the column's height."""
    heading = el("h2", *(prose(title) if isinstance(title, str) else [title]))
    return el(
        "section.card.spoiler",
        None if title is None else heading,
        *content,
        style=f"--grow:{grow}",
        data_key=key or None,
    )


def side_by_side(*cards: Element | None) -> Element:
    return el("div.pair", *cards)


def blank(*message: Value) -> Element:
    """Say why there is no chart, in its place."""
    return el("p.blank", *message)


def working() -> Element:
    """A column whose charts are still being computed."""
    return el("div.column", el("p.blank.belated", "Working this out…"))


def _steps(state: State, controls: Sequence[Element | None]) -> Element:
    page, scene = state.page, state.scene
    items = []
    for number, step in enumerate(page.steps, start=1):
        current = number == scene["step"]
        title = button(
            el("span.number", str(number)),
            el("span.title", step.title),
            on=edit("step", to=number),
            kind="quiet",
            aria_current="step" if current else None,
        )
        body = [el("p", *prose(step.words(scene))), el("div.stack", *controls)]
        if not step.fits(scene):
            wanted = " and ".join(NEEDS[name] for name in step.needs)
            mend = button("Switch to that", on=edit("set", **step.needs), kind="primary")
            body = [
                el("p", f"This step is about an SVM with {wanted}."),
                el("div.stack", row(mend)),
            ]
        items.append(el("li", title, *(body if current else ()), data_current=int(current)))
    example = button("Small example", on=edit("small_example"), title="Your points are kept")
    extras = el("div.row.extras", control(scene, "points", example))
    return control(scene, "steps", el("h1", page.title), el("ol", *items), extras, kind="steps")


def _is_commentary(part: Element | None) -> bool:
    return part is not None and part["attributes"].get("role") == "status"


def stage(
    state: State,
    figure: Element,
    charts: Sequence[Element | None],
    *footer: Element | None,
    controls: Sequence[Element | None] = (),
    kernels: bool = True,
    formulations: bool = True,
    bars: Sequence[Element] | None = None,
    **attributes: Value,
) -> Element:
    """Lay a page out. A lesson's `controls` stand under its current step.

    `bars` replaces the usual settings and tools, which offer `kernels` and `formulations` or not.
    """
    scene, lesson = state.scene, bool(state.page.steps)
    if bars is None:
        formulation = toolbar.formulation_picker if lesson else toolbar.margin_picker
        settings = [
            toolbar.example_picker(scene),
            formulation(scene) if formulations else toolbar.bias_picker(scene),
            toolbar.kernel_picker(scene) if kernels else None,
        ]
        ending = el("div.ending", toolbar.answer_button(scene), toolbar.menu(scene))
        bars = [
            el("div.bar.settings", *settings),
            el("div.bar.tools", *toolbar.drawing_tools(scene), ending),
        ]
    if scene.answer == "hidden":
        footer = tuple(commentary(GUESS) if _is_commentary(part) else part for part in footer)
    shown = control(scene, "charts", *charts, kind="charts") if charts else None
    work = el(
        "div.work", el("div.figures", el("div.figure", figure), shown), el("div.footer", *footer)
    )
    body = el("div.body", _steps(state, controls) if lesson else None, work)
    return el("div.stage", *bars, body, **attributes)
