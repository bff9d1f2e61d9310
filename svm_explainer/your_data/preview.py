"""The first rows of the table as it was read, with the part that each column plays."""

from ..data import Table
from ..data.table import Column
from ..live import Element, el
from .prepared import Prepared, Unusable

ROWS, COLUMNS = 50, 30


def _role(column: Column, ready: Prepared | Unusable) -> str:
    kind = "numbers" if column.numeric else "text"
    if isinstance(ready, Unusable):
        return kind
    choices = ready.choices
    roles = {
        "label": [choices.label],
        "feature": choices.features,
        "IDs": choices.ids,
        "marks the test rows": [choices.held_out],
    }
    return next((role for role, names in roles.items() if column.name in names), f"unused {kind}")


def preview(table: Table, ready: Prepared | Unusable) -> Element:
    label = ready.choices.label if isinstance(ready, Prepared) else None
    columns = [c for j, c in enumerate(table.by_name.values()) if j < COLUMNS or c.name == label]
    names = (el("th", c.name, el("span.hint", _role(c, ready)), scope="col") for c in columns)
    rows = (
        el("tr", *(el("td", column.text_of(column.values[i])[:80]) for column in columns))
        for i in range(min(len(table), ROWS))
    )
    size = f"The table has {len(table):,} rows and {len(table.by_name):,} columns."
    cut = " These are the first." if len(table) > ROWS or len(table.by_name) > COLUMNS else ""
    cells = el("table", el("thead", el("tr", *names)), el("tbody", *rows))
    scroller = el("div.table", cells, tabindex=0, role="region", aria_label="The table")
    return el("div.preview", el("p.hint", size + cut), scroller)
