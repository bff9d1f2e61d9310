"""The tables for more than two classes: the confusion matrix, and the list of the SVMs."""

from collections.abc import Sequence

import numpy as np

from svm_engine import Status
from svm_engine.arrays import Indices

from ..figures.chart import class_role, class_shape
from ..live import Element, Values, choose, edit, el, text
from ..ui.controls import button, tinted
from .study import pair_titles
from .tips import explained, term
from .voting import VoteTally

GLYPHS = {"circle": "●", "square": "■", "triangle-up": "▲", "diamond": "◆", "cross": "✚"}
CERTIFIED = (
    "Certified: a check apart from the solver has found that the SVM meets the conditions for "
    "an optimum."
)


def class_confusion(names: Sequence[str], predicted: Values, numbers: Indices) -> Element:
    """A row for each true class, and a column for each verdict. The shade is the row's share."""

    def heading(number: int, scope: str) -> Element:
        mark = tinted(class_role(number), GLYPHS[class_shape(number)])
        return el("th", mark, f" {names[number]}", scope=scope, title=names[number])

    def cells(truly: int) -> list[Element]:
        verdicts, size = predicted[numbers == truly], max(int(np.sum(numbers == truly)), 1)
        counts = [np.sum(verdicts == called) for called in classes]
        return [
            el(
                "td.right" if called == truly else "td.wrong",
                text("{count}", count=count),
                style=text("--share:{share}", share=np.ceil(100 * np.sqrt(count / size))),
                data_none=choose(count == 0, 1, 0),
            )
            for called, count in enumerate(counts)
        ]

    classes = range(len(names))
    top = el("tr", el("td.hint", "truly ↓  called →"), *(heading(k, "col") for k in classes))
    rows = (el("tr", heading(k, "row"), *cells(k)) for k in classes)
    return el("table.confusion.classes", el("tbody", top, *rows), aria_label="Confusion matrix")


def svm_list(names: Sequence[str], tally: VoteTally, statuses: Sequence[Status]) -> Element:
    """A row for each SVM, with a button that shows it on its own."""

    def show(pair: int, title: str) -> Element:
        action = edit("set", svm=pair + 1)
        return button("Show", on=action, kind="chip", aria_label=f"Show {title}")

    headings = (
        "classes",
        term("support vector", "support vectors"),
        "training errors",
        explained("certified", CERTIFIED),
    )
    rows = (
        el(
            "tr",
            el("td", title),
            el("td", text("{count:5g}", count=tally.support_counts[pair])),
            el("td", text("{count:5g}", count=tally.error_counts[pair])),
            el("td", "yes" if statuses[pair] == Status.OPTIMAL else tinted("alert", "no")),
            el("td", show(pair, title)),
        )
        for pair, title in enumerate(pair_titles(names))
    )
    head = el(
        "thead", el("tr", *(el("th", heading, scope="col") for heading in headings), el("td"))
    )
    return el("div.table.svms", el("table", head, el("tbody", *rows)))
