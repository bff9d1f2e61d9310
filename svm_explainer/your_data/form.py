"""The form: where the file comes from, how it is read, and what is learnt from it."""

from collections.abc import Iterable, Mapping
from itertools import islice

import numpy as np

from ..common import quote
from ..data import (
    MAX_BYTES,
    MAX_ROWS,
    MOST_KEPT_CLASSES,
    Reading,
    Table,
    candidate_labels,
    class_counts,
)
from ..data.columns import candidate_features
from ..data.held_out import supplied_sets
from ..data.table import class_name
from ..live import Action, Child, Element, attach, edit, el, remember, variable
from ..scene import Scene
from ..scene.upload import Upload
from ..ui.controls import button, group, row
from .overruling import A_QUARTER, NOTHING, THE_REST
from .prepared import ALL, CHOSEN, TWO, Prepared, Unusable

INTRODUCTION = (
    "Bring a table with one row for each point. An SVM learns from all of its features, and is "
    "tested on rows that it has not seen. The other pages then show its best two features."
)
FORMATS = (
    "CSV or other delimited text, xlsx, NumPy, ARFF, LIBSVM, MATLAB, or a saved scene. "
    f"Up to {MAX_BYTES // 2**20} MB and {MAX_ROWS:,} rows. "
    "Your file stays out of links unless you ask to share its points."
)
SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "spaces"}
DECIMAL_MARKS = {".": "point, as in 1,234.5", ",": "comma, as in 1.234,5"}
LONGEST_MENU = 2000


def _overrule(name: str, **value: str | bool) -> Action:
    return edit("overrule", name=name, **value)


def _line(label: str, *controls: Element | None) -> Element:
    return el("div.line", el("span.label", label), *controls, data_key=label)


def _menu(label: str, name: str, titles: Mapping[str, str], now: str) -> Element:
    listed = dict(islice(titles.items(), LONGEST_MENU))
    listed.setdefault(now, titles.get(now, now))
    options = (el("option", title, value=value) for value, title in listed.items())
    return el("select", *options, value=now, aria_label=label, on={"change": _overrule(name)})


def _choice(label: str, name: str, titles: Mapping[str, str], now: str) -> Element:
    return _line(label, _menu(label, name, titles, now))


def _named(names: Iterable[str]) -> dict[str, str]:
    return {name: name for name in names}


def _box(label: str, name: str, value: str, **attributes: str) -> Element:
    on = {"change": _overrule(name)}
    box = el("input.box", value=value, aria_label=label, autocomplete="off", on=on, **attributes)
    return _line(label, box)


def _switch(title: Child, action: Action, on: bool) -> Element:
    return button(el("span.tick"), title, on=action, pressed=on, kind="switch")


def source(upload: Upload | None) -> list[Element | None]:
    """Once there is a table, the box for pasting stays away until it is asked for."""
    read = attach(edit("read_file"), MAX_BYTES)
    picker = el("input", type="file", aria_label="Choose a file", on={"change": read})
    pasting = variable("pasting") == upload.key if upload else True
    box = el(
        "textarea",
        id="svm-pasted",
        rows=5,
        wrap="off",
        spellcheck="false",
        aria_label="Rows of a table",
        placeholder="Or paste cells from a spreadsheet here.",
    )
    take = button("Read the table", on=read | {"from": "#svm-pasted"})
    buttons = [el("label.button.picker", "Choose a file…", picker)]
    if upload:
        ask = remember("pasting", np.where(pasting, "", upload.key))
        buttons.append(button("Paste…", on=ask, pressed=pasting))
        buttons.append(button("Close", on=edit("close_file"), aria_label="Close the table"))
    return [
        None if upload else el("p", INTRODUCTION),
        row(*buttons),
        el("div.stack", box, row(take), hidden=np.invert(pasting), data_key="paste"),
        None if upload else el("p.hint", FORMATS),
    ]


def reading_fields(reading: Reading) -> list[Element]:
    fields = []
    if len(reading.tables) > 1:
        fields.append(_choice("Table", "table", _named(reading.tables), reading.table or ""))
    if reading.separator:
        fields.append(_choice("Separator", "separator", SEPARATORS, reading.separator))
    if reading.decimal:
        fields.append(_choice("Decimal mark", "decimal", DECIMAL_MARKS, reading.decimal))
    if reading.header is not None:
        whole = {"inputmode": "numeric", "placeholder": "none"}
        fields.append(_box("Header row", "header", str(reading.header or ""), **whole))
        fields.append(_box("First data row", "first_row", str(reading.first_row or ""), **whole))
    return [el("h2", "How the file is read"), *fields] if fields else []


def _how_many_classes(ready: Prepared, classes: int) -> Element:
    kept, most = len(ready.choices.classes), min(classes, MOST_KEPT_CLASSES)
    title = f"All {classes}" if classes == most else f"Largest {most}"
    buttons = (
        button(title, on=_overrule("classes", value=ALL), pressed=kept == most),
        button("Two classes", on=_overrule("classes", value=TWO), pressed=not kept),
    )
    return _line("Classes", group("Classes", *buttons))


def report(table: Table, ready: Prepared) -> Element:
    """Say which rows are in use. If classes are left out, offer to keep them."""
    classes, words = table.column(ready.choices.label).distinct, " ".join(ready.report.counts)
    offer = f"Keep all {classes} classes"
    if ready.report.other_rows and classes > MOST_KEPT_CLASSES:
        offer = f"Keep the {MOST_KEPT_CLASSES} largest"
        words += (
            f" There are {classes:,} classes, and this page takes at most {MOST_KEPT_CLASSES}, "
            "because each pair needs an SVM of its own."
        )
    keep = button(offer, on=_overrule("classes", value=ALL), kind="chip")
    more = ready.report.other_rows and len(ready.choices.classes) < MOST_KEPT_CLASSES
    offered, notes = el("span.inline", keep) if more else None, " ".join(ready.report.notes)
    return el("p", f"{words} ", offered, f" {notes}", data_testid="report")


def _classes(table: Table, ready: Prepared) -> list[Element | None]:
    choices = ready.choices
    cut = _switch("Cut at a threshold", _overrule("cut", value=""), choices.threshold is not None)
    switch = _line("", cut) if table.column(choices.label).numeric else None
    if choices.threshold is not None:
        return [switch, _box("+1 is above", "threshold", class_name(choices.threshold))]
    counts = class_counts(table, choices.label)
    titles = {name: f"{name} ({rows:,})" for name, rows in counts.items()}
    amount = _how_many_classes(ready, len(counts)) if len(counts) > 2 else None
    if choices.classes:
        ticks = (
            _switch(title, _overrule("class", value=name), name in choices.classes)
            for name, title in islice(titles.items(), LONGEST_MENU)
        )
        listed = el("div.ticks.scrolling", *ticks, role="group", aria_label="Your classes")
        return [switch, amount, listed]
    others = {THE_REST: "all the rest"} | {k: v for k, v in titles.items() if k != choices.positive}
    return [
        switch,
        amount,
        _choice("Class +1", "positive", titles, choices.positive or ""),
        _choice("Class −1", "negative", others, choices.negative or THE_REST),
    ]


def _features(table: Table, ready: Prepared) -> list[Element | None]:
    choices, columns = ready.choices, candidate_features(table, ready.choices.label)
    modes = {ALL: f"All {len(ready.every_feature):,}", CHOSEN: "Choose", TWO: "Two"}
    buttons = (
        button(title, on=_overrule("mode", value=mode), pressed=mode == ready.mode)
        for mode, title in modes.items()
        if mode != ALL or len(ready.every_feature) > 2
    )
    fields = [_line("Features", group("Features", *buttons)) if len(columns) > 2 else None]
    if ready.mode == CHOSEN:
        used = set(choices.features)
        ticks = (_switch(name, _overrule("feature", value=name), name in used) for name in columns)
        fields.append(el("div.ticks.scrolling", *ticks, role="group", aria_label="Your features"))
    if ready.mode == TWO:
        fields.append(_choice("Across", "across", _named(columns), ready.pair[0]))
        fields.append(_choice("Up", "up", _named(columns), ready.pair[1]))
    scale = _overrule("standardise", value=not choices.standardise)
    return [*fields, _line("", _switch("Standardise", scale, choices.standardise))]


def _ids(table: Table, ready: Prepared) -> Element:
    ids, label = ready.choices.ids, ready.choices.label
    chips = (
        button(el("span.name", name), "×", on=_overrule("id", value=name), kind="chip", title=name)
        for name in ids[:LONGEST_MENU]
    )
    others = _named(name for name in table.columns if name != label and name not in ids)
    menu = _menu("IDs", "id", {"": "add…" if ids else "none"} | others, "")
    return _line("IDs", el("div.chips", *chips, menu))


def _held_out(table: Table, ready: Prepared) -> Element:
    supplied = {name: f"as in {quote(name)}" for name in supplied_sets(table)}
    titles = supplied | {A_QUARTER: "a random quarter", NOTHING: "no rows"}
    now = ready.choices.held_out
    key = now if isinstance(now, str) else A_QUARTER if now else NOTHING
    return _choice("Held out", "held_out", titles, key)


def choice_fields(table: Table, ready: Prepared | Unusable) -> list[Element | None]:
    heading, labels = el("h2", "What to learn"), _named(candidate_labels(table))
    if isinstance(ready, Unusable):
        return [heading, _choice("Label", "label", {"": "choose a column…"} | labels, "")]
    return [
        heading,
        _choice("Label", "label", labels, ready.choices.label),
        *_classes(table, ready),
        *_features(table, ready),
        _held_out(table, ready),
        _ids(table, ready),
    ]


def shares_points(own: Scene, ready: Prepared) -> bool:
    """Say whether the other pages still show this table's points."""
    return np.array_equal(own.points.rows, ready.points.rows)


def other_pages(own: Scene, ready: Prepared) -> Element:
    across, up = map(quote, ready.pair)
    if shares_points(own, ready):
        rows = f"{len(ready.points):,} rows"
        if len(ready.points.present) < len(ready.study.classes):
            rows += f" of the {len(ready.points.present)} largest classes"
        shown = f"The other pages and links show {across} and {up}, on {rows}."
        if ready.study.multiclass:
            shown += f" Those for two classes set {quote(ready.points.names[0])} against the rest."
        return el("p.hint", shown)
    back = button("Give them this table", on=edit("use_table"), kind="chip")
    return el("p.hint", "The other pages now show other points. ", el("span.inline", back))
