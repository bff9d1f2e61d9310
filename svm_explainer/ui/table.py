"""A table with a row for each point. It draws only the rows in sight, so 5,000 cost nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..live import (
    HOVER,
    Child,
    Element,
    Live,
    Text,
    Value,
    Values,
    choose,
    edit,
    el,
    remember,
    renumbering,
    take,
    text,
    variable,
)
from ..scene import Scene
from ..scene.points import LABELS
from .controls import button

ROW_HEIGHT = 28  # pixels, as in the style sheet
ROWS_DRAWN = 26
ROWS_ABOVE = 3  # drawn out of sight, so that Shift+Tab always finds the row before


@dataclass(frozen=True)
class TableColumn:
    title: str
    values: Values  # what it is sorted by
    cell: Callable[[Live], Child] | str = ""  # makes a point's cell, or else is a number style


def table(
    key: str, label: str, columns: Sequence[TableColumn], n: int, falling_first: bool = False
) -> Element:
    """A click on a title sorts by it, and a second one reverses the order.

    Until then the rows go by number, or by the first column from the largest down.
    """
    chosen, scrolled = variable(f"{key}.order"), variable(f"{key}.scroll")
    numbers = np.arange(n)
    columns = [TableColumn("point", numbers, lambda point: text("{n}", n=point + 1)), *columns]
    at_first = 3 if falling_first else 0  # twice the column, + 1 if reversed
    sorting = choose(chosen < 0, at_first, chosen)
    order: Values = numbers
    titles = []
    for k, column in enumerate(columns):
        rising, falling = sorting == 2 * k, sorting == 2 * k + 1
        direction = choose(rising, 1, -1)
        order = choose(rising | falling, np.argsort(direction * column.values), order)
        arrow = choose(rising, " ↑", choose(falling, " ↓", ""))
        sort = button(
            column.title, arrow, on=remember(f"{key}.order", 2 * k + rising), kind="quiet"
        )
        state = choose(rising, "ascending", choose(falling, "descending", "none"))
        titles.append(el("th", sort, scope="col", aria_sort=state))

    # While the user works in the rows they keep their order, even if an entry changes its rank.
    held = variable(f"{key}.held")
    order = choose((np.size(held) == n) & (np.min(held) >= 0), held, order) if n else order

    drawn = min(n, ROWS_DRAWN)
    first = np.clip(np.floor(scrolled / ROW_HEIGHT) - ROWS_ABOVE, 0, n - drawn)
    rows = [_row(columns, take(order, first + k)) for k in range(drawn)]
    above, below = (ROW_HEIGHT * hidden for hidden in (first, n - drawn - first))
    inside = variable(f"{key}.inside") == 1
    hovered_row = choose(
        (HOVER < 0) | (n <= HOVER) | inside, -1, ROW_HEIGHT * np.argmax(order == HOVER)
    )
    hold_order = {"focuswithin": remember(f"{key}.held", order)}
    return el(
        "div.table",
        el(
            "table",
            el("thead", el("tr", *titles)),
            el("tbody", _spacer("above", above), *rows, _spacer("below", below), on=hold_order),
            aria_label=label,
        ),
        data_key=key,
        data_reveal=hovered_row,
        tabindex=0,
        on={"scroll": remember(f"{key}.scroll", None), "hover": remember(f"{key}.inside", 1)},
    )


def _spacer(key: str, height: Value) -> Element:
    style = text("height:{height:0f}px", height=height)
    return el("tr", data_key=key, style=style, aria_hidden="true")


def _row(columns: Sequence[TableColumn], point: Live) -> Element:
    cells = (
        column.cell(point)
        if callable(column.cell)
        else text(f"{{value:{column.cell}}}", value=take(column.values, point))
        for column in columns
    )
    on = {"hover": remember("hover", point)}
    # The key ties the row's boxes, and so the focus and any entry, to the point.
    return el("tr", *(el("td", c) for c in cells), data_key=point, data_lit=point == HOVER, on=on)


def swatch(label: Value) -> Element:
    """A class's shape, in its colour. `label` is one of `LABELS`."""
    return el("span.swatch", data_label=label)


def class_name(scene: Scene, label: Value) -> Text:
    return choose(label > 0, scene.points.classes[1], scene.points.classes[0])


def point_editor(scene: Scene, many_classes: bool = False, classless: bool = False) -> Element:
    """The points' coordinates and labels, to type over. It never hides a point's own class."""
    points = scene.points
    outdated = variable("renumbering") == 1  # a deletion is on its way, so the numbers will change

    def coordinate(axis: int) -> TableColumn:
        values = points.X[:, axis]

        def cell(point: Live) -> Element:
            return el(
                "input.box",
                value=text("{value:12g}", value=take(values, point)),
                aria_label=text("{axis} of point {n}", axis=points.axes[axis], n=point + 1),
                autocomplete="off",
                disabled=outdated,
                on={"change": edit("type_coordinate", index=point, axis=axis)},
            )

        return TableColumn(points.axes[axis], values, cell)

    def label(point: Live) -> Element:
        y = take(points.y, point)
        flip = edit("flip", index=point)
        return button(
            swatch(y), class_name(scene, y), on=flip, kind="quiet", title="Flip", disabled=outdated
        )

    def any_class(point: Live) -> Element:
        number = take(points.numbers, point)
        menu = el(
            "select",
            *(el("option", name, value=k) for k, name in enumerate(points.names)),
            value=text("{number}", number=number),
            aria_label=text("Class of point {n}", n=point + 1),
            disabled=outdated,
            on={"change": edit("set_class", index=point)},
        )
        return el("span.class-menu", swatch(take(LABELS, number)), menu)

    def remove(point: Live) -> Element:
        name = text("Delete point {n}", n=point + 1)
        return button(
            "×", on=renumbering(edit("delete", index=point)), kind="quiet", aria_label=name
        )

    classes = TableColumn("class", points.y, label)
    if many_classes or points.rest:
        classes = TableColumn("class", points.numbers, any_class)
    columns = [
        coordinate(0),
        coordinate(1),
        *([] if classless else [classes]),
        TableColumn("delete", np.zeros(len(points)), remove),
    ]
    return table("editor", "The points", columns, len(points))
