"""The Export panel's choices for a picture, and its preview. They all stay in the browser."""

from collections.abc import Sequence
from typing import Any

from ...figures.theme import colour
from ...live import Condition, Element, Live, Sendable, choose, el, remember, take, variable
from ...live.elements import descendants
from ...page import State
from ..controls import button, group, row
from .arrangement import SIZES, arranged
from .caption import caption, has_settings
from .charts import Chart, charts_of
from .layers import FONT_OF_FILES, TITLES, exported_figure, in_order, layers_of, shows, switch_of

WHOLE = "whole"
SUBJECT, SIZE = variable("picture.subject"), variable("picture.size")
IS_DARK, HAS_CAPTION = variable("picture.dark") == 1, variable("picture.caption") == 1
NOTHING_TO_DRAW = "There is no chart on the screen to make a picture of."
STILL_COMPUTED = "A chart is still being computed. The picture will be ready when it is."


def _subjects(charts: list[Chart]) -> dict[str, list[Chart]]:
    """What can be chosen, each with the charts that it holds."""
    return {WHOLE: charts} | ({chart.key: [chart] for chart in charts} if len(charts) > 1 else {})


def _by_subject(values: dict[str, Any]) -> Sendable:
    """A chart that was chosen on another page, and is not on this one, means the whole picture."""
    chosen: Sendable = values[WHOLE]
    for key in [key for key in values if key != WHOLE]:
        chosen = choose(key == SUBJECT, values[key], chosen)
    return chosen


def _size_number() -> Live:
    return choose(SIZE < 0, 0, SIZE)


def _part(chart: Chart) -> dict[str, Any]:
    title = [{"text": piece, "colour": colour(role)} for piece, role in chart.title]
    return {
        "key": chart.key,
        "title": choose(shows(TITLES), title, []),
        "figure": chart.spec and exported_figure(chart.spec),
        "hasLegend": bool(chart.spec and chart.spec["figure"]["layout"]["showlegend"]),
        "rows": chart.rows,
    }


def _preview(state: State, view: Element, charts: list[Chart]) -> Element:
    beside = any(element["attributes"].get("data-beside") for element in descendants(view))
    step, subjects = state.scene.options[state.page.name].get("step"), _subjects(charts)
    stem = "-".join(filter(None, ("svm", state.page.name, step)))
    choices = {
        key: {
            "name": stem if key == WHOLE else f"{stem}-{key}",
            "keys": [chart.key for chart in members],
            "sheets": [arranged(members, size, beside) for size in SIZES.values()],
        }
        for key, members in subjects.items()
    }
    spec = {
        "parts": [_part(chart) for chart in charts],
        "subject": _by_subject(choices),
        "size": _size_number(),
        "caption": choose(
            HAS_CAPTION, caption(state.scene, view) if has_settings(view) else "", ""
        ),
        "style": {"font": FONT_OF_FILES} | {r: colour(r) for r in ("paper", "ink", "muted")},
        # The variables that differ from the screen's, beside each plot's width and height.
        "assuming": {"dark": choose(IS_DARK, 1, -1), "present": -1, "hover": -1},
    }
    return el("div.picture-preview") | {"widget": "picture", "spec": spec}


def _subject_picker(charts: list[Chart]) -> Element | None:
    if len(charts) == 1:
        return None
    picker = el(
        "select",
        el("option", "The whole picture", value=WHOLE),
        *(el("option", chart.name, value=chart.key) for chart in charts),
        value=_by_subject({key: key for key in _subjects(charts)}),
        aria_label="Chart",
        on={"change": remember("picture.subject", None)},
    )
    return el("label.field", el("span.label", "Chart"), picker)


def _size_picker() -> Element:
    buttons = (
        button(s.title, on=remember("picture.size", k), pressed=_size_number() == k, title=s.hint)
        for k, s in enumerate(SIZES.values())
    )
    return group("Size", *buttons, labelled=True)


def _switch(title: str, name: str, pressed: Condition) -> Element:
    flip = remember(name, choose(pressed, -1, 1))
    return button(el("span.tick"), title, on=flip, pressed=pressed, kind="switch")


def _layers(charts: Sequence[Chart]) -> list[str]:
    found = [layer for chart in charts if chart.spec for layer in layers_of(chart.spec)]
    if any(chart.title for chart in charts):
        found.append(TITLES)
    return in_order(found)


def _layer_chips(charts: list[Chart]) -> Element:
    offered = {key: _layers(members) for key, members in _subjects(charts).items()}
    chips = (
        button(
            layer,
            on=remember(switch_of(layer), choose(shows(layer), 1, -1)),
            pressed=shows(layer),
            kind="chip",
            hidden=_by_subject({key: layer not in own for key, own in offered.items()}),
        )
        for layer in offered[WHOLE]
    )
    return el("div.chips", el("span", "Layers"), *chips, role="group", aria_label="Layers")


def picture_form(state: State, view: Element) -> Element:
    charts = charts_of(view, state.scene.hides_answer)
    if not charts:
        return el("p.hint", NOTHING_TO_DRAW)
    # The screen keeps an old chart while its successor is computed. This view has neither.
    incomplete = bool(state.waiting) and any(part.get("keep") for part in descendants(view))
    files = (
        button(
            kind.upper(), on={"do": "picture", "format": kind}, kind="primary", disabled=incomplete
        )
        for kind in ("svg", "png")
    )
    hint = STILL_COMPUTED if incomplete else take([s.hint for s in SIZES.values()], _size_number())
    return el(
        "div.picture-form",
        _preview(state, view, charts),
        _subject_picker(charts),
        row(
            _size_picker(),
            _switch("Caption", "picture.caption", HAS_CAPTION) if has_settings(view) else None,
            _switch("Dark", "picture.dark", IS_DARK),
        ),
        _layer_chips(charts),
        el("div.offer", el("span", hint), row(*files)),
    )
