"""The Data page's form: a file or pasted text, a preview, and the choices. Streamlit draws it.

Streamlit reads most text as Markdown, so names from a file go only into st.text, select boxes and
the preview, which do not.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any
from uuid import uuid4

import pandas as pd
import streamlit as st

from svm_explainer import data
from svm_explainer.scene import Points, Scene, SceneError
from svm_explainer.scene.document import FORMAT, read_file, to_document

FORMATS = "CSV or other delimited text, xlsx, LIBSVM, ARFF, MATLAB .mat, or a saved scene."
INTRODUCTION = (
    "Bring a table with one row for each point. You then choose its label, two classes and two "
    "features, and every page works on them. Up to 50 MB and 200,000 rows."
)
PREVIEW_ROWS, PREVIEW_COLUMNS = 50, 40
LONGEST_NAME = 120


@dataclass
class Form:
    """One visitor's table and choices. It outlives the widgets, which a page switch resets."""

    table: pd.DataFrame | None = None
    choices: data.Choices | None = None
    report: tuple[str, ...] = ()
    error: str = ""
    given: dict[str, Any] | None = None
    revision: int = 0  # part of the widgets' keys, so that they show the choices in force

    def read(self, content: bytes, name: str) -> None:
        try:
            if FORMAT.encode() in content[:200]:
                text = content.decode("utf-8-sig", "replace")
                read_file(text)
                self.table, self.report = None, ("The scene file is open.",)
                self._send({"operation": "open_file", "value": text})
            else:
                self._use(data.read_table(content, name))
        except (data.DataError, SceneError) as error:
            self.error = str(error)

    def choose(self, keep: tuple[str, ...], **changed: Any) -> None:
        """Change some choices, keep those named, and let the rest be proposed afresh."""
        assert self.choices
        kept = {name: value for name, value in asdict(self.choices).items() if name in keep}
        try:
            self._use(self.table, **kept | changed)
        except (data.DataError, SceneError) as error:
            self.error = str(error)
        self.revision += 1

    def repeat(self) -> None:
        assert self.given
        self._send(self.given["edit"])

    def _use(self, table: pd.DataFrame, **fixed: Any) -> None:
        dataset = data.build(table, data.propose(table, **fixed))
        shown = dataset.points()
        axes, classes = (
            tuple(name[:LONGEST_NAME] for name in names)
            for names in (shown.axis_names, dataset.class_names)
        )
        rows = [[*x, y] for x, y in zip(shown.X.tolist(), shown.y.tolist(), strict=True)]
        points = Points.from_rows(rows, axes=axes, classes=classes, origin="upload")
        self.table, self.choices, self.report = table, dataset.choices, _report(dataset, len(rows))
        self._send({"operation": "load_points", "document": to_document(Scene(points))})

    def _send(self, edit: dict[str, Any]) -> None:
        self.given, self.error = {"token": uuid4().hex, "edit": edit}, ""
        self.revision += 1


def _report(dataset: data.Dataset, shown: int) -> tuple[str, ...]:
    def rows(count: int) -> str:
        return "1 row" if count == 1 else f"{count:,} rows"

    sentences = [f"{rows(len(dataset.y))} in use."]
    if dataset.missing_rows:
        sentences.append(f"{rows(dataset.missing_rows)} left out for missing values.")
    if dataset.other_rows:
        sentences.append(f"{rows(dataset.other_rows)} of other classes left out.")
    if shown < len(dataset.y):
        sentences.append(f"The pages show a seeded, stratified sample of {shown:,}.")
    return (*sentences, *dataset.notes)


def _source(form: Form) -> None:
    def uploaded() -> None:
        if file := st.session_state.upload:
            form.read(file.getvalue(), file.name)

    upload, paste = st.tabs(["Upload", "Paste"])
    upload.file_uploader(FORMATS, key="upload", on_change=uploaded)
    with paste.form("paste", border=False):
        st.text_area("Rows of a table, with or without a header", key="pasted", height=68)
        st.form_submit_button(
            "Read the table", on_click=lambda: form.read(st.session_state.pasted.encode(), "")
        )


def _choices(form: Form, table: pd.DataFrame, chosen: data.Choices) -> None:
    def bound(name: str, change: Callable[[Any], None]) -> dict[str, Any]:
        key = f"{name} {form.revision}"
        return {"key": key, "on_change": lambda: change(st.session_state[key])}

    def pick(where: Any, title: str, items: list[Any], now: Any, change: Any, **more: Any) -> None:
        items = items if now in items else [now, *items]
        where.selectbox(title, items, items.index(now), **bound(title, change), **more)

    features = ("label", "features", "standardise")
    split = ("label", "positive", "negative", "threshold")
    first, second, third = st.columns(3)
    pick(
        first,
        "Label",
        data.candidate_labels(table),
        chosen.label,
        lambda v: form.choose((), label=v),
    )
    if chosen.threshold is not None:
        cut = bound("threshold", lambda value: form.choose(features, threshold=value))
        second.number_input("Class +1 is above", value=chosen.threshold, format="%g", **cut)
    else:
        classes = list(data.class_counts(table, chosen.label))[:200]
        others = [name for name in classes if name != chosen.positive]

        def positive(name: str) -> None:
            negative = chosen.positive if name == chosen.negative else chosen.negative
            form.choose(features, positive=name, negative=negative)

        def negative(index: int) -> None:
            form.choose((*features, "positive"), negative=[*others, None][index])

        pick(second, "Class +1", classes, chosen.positive, positive)
        names = [*others, "(all the rest)"]
        now = others.index(chosen.negative) if chosen.negative in others else len(others)
        pick(
            third, "Class −1", list(range(len(names))), now, negative, format_func=names.__getitem__
        )

    def feature(axis: int, name: str) -> None:
        pair = list(chosen.features)
        pair[axis], pair[1 - axis] = name, pair[axis if name == pair[1 - axis] else 1 - axis]
        form.choose(split, features=tuple(pair))

    def cut_or_not(on: bool) -> None:
        form.choose(features, threshold=data.propose_threshold(table, chosen.label) if on else None)

    across, up, switches = st.columns(3, vertical_alignment="bottom")
    columns = data.candidate_features(table, chosen.label)
    pick(across, "Across", columns, chosen.features[0], lambda name: feature(0, name))
    pick(up, "Up", columns, chosen.features[1], lambda name: feature(1, name))
    scaling = bound("standardise", lambda on: form.choose((*split, "features"), standardise=on))
    switches.toggle("Standardise", chosen.standardise, **scaling)
    if data.is_numeric(table, chosen.label):
        switches.toggle(
            "Cut at a threshold", chosen.threshold is not None, **bound("cut", cut_or_not)
        )


def upload_form(place_view: Callable[[Any], None]) -> None:
    form: Form = st.session_state.setdefault("form", Form())
    with st.container(key="form", gap="xsmall"):
        if form.table is None:
            st.subheader("Your own data", anchor=False)
            st.markdown(INTRODUCTION)
        _source(form)
        if form.error:
            st.container(key="data-error").text(f"{form.error} The scene is as it was.")
        if form.table is not None and form.choices:
            _choices(form, form.table, form.choices)
        st.text(" ".join(form.report) or "Your file stays out of links unless you ask to share it.")
        if form.table is not None:
            again = "After an undo, or other points in between, this brings the table back."
            st.button("Plot these choices again", on_click=form.repeat, help=again)
            st.dataframe(
                form.table.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS], height=212, hide_index=True
            )
    place_view(form.given)
