"""Finds the charts and tables that a view has on the screen."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from ...live import Child, Element, Live, Text
from ...live.elements import classes_of, descendants

MOST_ROWS = 11  # of a table, with its heading
Words = list[tuple[Text, str]]  # each piece of a title, with the role of its colour


@dataclass(frozen=True)
class Chart:
    """A plot or else a table."""

    key: str
    name: Text  # in the list to choose from
    title: Words
    beside_figure: bool  # False for the main figure, or for one of its panels
    grow: float = 1  # its share of the height
    spec: dict[str, Any] | None = None  # of a plot
    rows: list[list[Text]] | None = None


def words_of(child: Child, role: str = "ink") -> Words:
    if not isinstance(child, dict):
        return [] if child is None else [(child, role)]
    tint = re.fullmatch(r"color:var\(--(\w+)\)", str(child["attributes"].get("style", "")))
    return [
        piece for part in child["children"] for piece in words_of(part, tint[1] if tint else role)
    ]


def text_of(child: Child) -> Live:
    return Live("join", *(piece for piece, _ in words_of(child)))


def _rows(table: Element) -> list[list[Text]]:
    """A cell that holds only a button for an edit is left blank."""

    def content(cell: Element) -> Text:
        clicks = (part["on"].get("click", {}) for part in descendants(cell))
        return "" if any(click.get("do") == "edit" for click in clicks) else text_of(cell)

    rows = [
        [content(cell) for cell in row["children"]]
        for row in descendants(table)
        if row["tag"] == "tr" and row["children"]
    ]
    if len(rows) <= MOST_ROWS or "confusion" in classes_of(table):
        return rows
    return [*rows[: MOST_ROWS - 1], ["…", *[""] * (len(rows[0]) - 1)]]


def _without_instruction(title: Text) -> Text:
    """Nobody can drag anything on paper."""
    return title.partition("; drag ")[0] if isinstance(title, str) else title


def _titled(section: Element, charts: list[Chart], hides_answer: bool) -> list[Chart]:
    """Give a section's heading to its first chart, before any heading of the chart's own."""
    heading = next((part for part in descendants(section) if part["tag"] in ("h2", "h3")), None)
    given = re.fullmatch(r"--grow:(.+)", str(section["attributes"].get("style", "")))
    grow = float(given[1]) if given else 1.0
    charts = [replace(chart, grow=grow / len(charts)) for chart in charts]
    if heading and charts and not (hides_answer and "spoiler" in classes_of(heading)):
        title = [(_without_instruction(piece), role) for piece, role in words_of(heading)]
        title += [(". ", "ink"), *charts[0].title] if charts[0].title else []
        name = Live("join", *(piece for piece, _ in title)) if len(charts) == 1 else charts[0].name
        charts[0] = replace(charts[0], title=title, name=name)
    return charts


def _found(element: Child, hides_answer: bool, beside_figure: bool) -> Iterator[Chart]:
    if not isinstance(element, dict) or element["attributes"].get("hidden") is True:
        return
    element = element.get("as_chart", element)
    classes, label = classes_of(element), element["attributes"].get("aria-label", "")
    if hides_answer and "spoiler" in classes:
        return
    if element.get("widget") == "plot":
        key = element["spec"]["key"]
        name = "The main figure" if key == "plane" else label.split(". ")[0].removesuffix(".")
        yield Chart(key, name, [], beside_figure, spec=element["spec"])
    elif element["tag"] == "table":
        if beside_figure:  # a table in the figure's own place is the user's file, and no chart
            yield Chart("table", label or "The table", [], True, rows=_rows(element))
    else:
        beside_figure |= "charts" in classes
        inside = [
            chart
            for child in element["children"]
            for chart in _found(child, hides_answer, beside_figure)
        ]
        yield from _titled(element, inside, hides_answer) if element["tag"] == "section" else inside


def charts_of(view: Element, hides_answer: bool) -> list[Chart]:
    """Return them in the page's order, less those that a link or a lecturer has hidden."""
    tables = (f"table-{k}" for k in count(1))
    found = _found(view, hides_answer, False)
    return [replace(chart, key=next(tables)) if chart.rows else chart for chart in found]
