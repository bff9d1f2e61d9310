"""Your own data: upload or paste a table, choose what to plot, and use it on every page."""

from collections.abc import Callable
from typing import Any

from svm_explainer.figures.optimum import optimum
from svm_explainer.figures.plane import answer, plane
from svm_explainer.live import Element, el
from svm_explainer.page import Page, State
from svm_explainer.ui import toolbar
from svm_explainer.ui.layout import stage
from svm_explainer.ui.narration import narration
from svm_explainer.ui.slider import c_slider


def host(place_view: Callable[[Any], None]) -> None:
    from svm_explainer.hosts.streamlit.upload import (
        upload_form,  # brings in pandas, which no other page needs
    )

    upload_form(place_view)


def view(state: State) -> Element:
    scene, best = state.scene, optimum(state)
    bars = [
        el("div.bar", toolbar.formulation_picker(scene), toolbar.kernel_picker(scene)),
        el("div.bar", toolbar.undo_button(), el("div.ending", toolbar.menu(scene))),
    ]
    traces = answer(scene, best)
    return stage(
        state,
        plane(scene, best.fit, traces, stroke=None, grips=None),
        [],
        c_slider(scene, best, editable=False),
        narration(state, best, "Every page works on these points."),
        bars=bars,
    )


PAGE = Page("data", "Your data", view, host=host)
