"""The confusion matrix."""

import numpy as np

from svm_engine import Vector

from ..live import Condition, Element, el, text


def confusion(classes: tuple[str, str], called_positive: Condition, y: Vector) -> Element:
    """Count the points by their true class, and by what the classifier calls them."""
    names = classes[::-1]

    def counts(label: int) -> list[Element]:
        calls = (called_positive, ~called_positive)
        return [el("td", text("{k}", k=np.sum(called & (y == label)))) for called in calls]

    def heading(word: str, name: str, scope: str) -> Element:
        return el("th", el("span", f"{word} "), name, scope=scope, title=name)

    top = el("tr", el("td"), *(heading("called", name, "col") for name in names))
    rows = (
        el("tr", heading("truly", name, "row"), *counts(label))
        for name, label in zip(names, (1, -1), strict=True)
    )
    return el("table.confusion", el("tbody", top, *rows))
