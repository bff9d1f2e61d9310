"""The card that tests the SVM on held-out rows, beside its rival on other features."""

from dataclasses import replace

import numpy as np

from svm_engine import Problem

from ..analysis.validation import too_few
from ..live import Child, Element, Text, Value, Values, count, edit, el, text
from ..page import State
from ..scene import Points
from ..ui.confusion import confusion
from ..ui.controls import button, control
from ..ui.layout import card
from .prepared import Prepared
from .study import Study
from .testing import Validation, cross_validated, scores


def _model(state: State, gamma: float) -> Problem:
    """Return the kernel and the bias, on no points, so that no cached result depends on c."""
    nothing = Points.from_rows([])
    return replace(state.scene, points=nothing, gamma=gamma, margin="soft", c=1.0).problem


def _errors(study: Study, f: Values, c: Value | None) -> list[Element]:
    """Count the errors on the held-out rows or, if there are none, on the training rows."""
    tested = slice(study.training if study.held_out else 0, None)
    y = study.y[tested]
    # f = 0 picks no class, so it counts against the row.
    called_positive = (f[tested] > 0) | ((f[tested] == 0) & (y < 0))
    wrong = np.sum(y * f[tested] <= 0)
    where: Text = "" if c is None else text(" at\u00a0c\u00a0=\u00a0{c:3g}", c=c)
    words = text(" in {n} ({share:%}){where}", n=len(y), share=wrong / len(y), where=where)
    verdict = el("p", el("strong", count(wrong, "error")), words, data_testid="errors")
    return [verdict, confusion(study.classes, called_positive, y)]


def _advice(state: State, study: Study, found: Validation | None, usable: bool) -> Element:
    if found is None:
        waiting = "Cross-validating…" if state.waiting else "Cross-validation takes too long here."
        few = too_few(study.y[: study.training])
        return el("p.hint", "There are too few rows to cross-validate." if few else waiting)
    sample = f" in a sample of {found.rows:,}" if found.rows < study.training else ""
    words: list[Child] = [
        text(
            "Cross-validation picks c = {c:3g}, with {share:%} errors{sample}. ",
            c=found.c,
            share=found.errors / found.rows,
            sample=sample,
        )
    ]
    if usable and (state.scene.hard or state.scene.c != found.c):
        use = button("Use it", on=edit("set", c=found.c, margin="soft"), kind="chip")
        words.append(control(state.scene, "c", use, kind="inline"))
    return el("p.hint", *words)


def _title(study: Study, ready: Prepared) -> Element:
    if study.many:
        every = "All" if len(study.features) == len(ready.every_feature) else "Your"
        return el("h3", f"{every} {len(study.features):,} features")
    return el("h3", "The best two features" if study is ready.rival else "These two features")


def _own(state: State, ready: Prepared, f: Values, c: Value) -> Element:
    study = ready.study
    found = cross_validated(state, study, _model(state, state.scene.gamma))
    errors = _errors(study, f, None if state.scene.hard else c)
    return el("section", _title(study, ready), *errors, _advice(state, study, found, usable=True))


def _rival(state: State, ready: Prepared, study: Study) -> Element:
    """It gets its own γ and its own best c, so that the comparison is fair to it."""
    model = _model(state, study.usual_gamma)
    found = cross_validated(state, study, model)
    c = found.c if found else state.scene.c
    ready_to_fit = found or too_few(study.y[: study.training])
    f = state.later(scores, study, model, c) if ready_to_fit else None
    errors = [] if f is None else _errors(study, f, c)
    names = None if study.many else el("p.hint", f"They are {' and '.join(study.features)}.")
    advice = _advice(state, study, found, usable=False)
    return el("section", _title(study, ready), *errors, advice, names)


def error_card(state: State, ready: Prepared, f: Values, c: Value) -> Element:
    """`f` has every row's score at the slider's c."""
    held_out = ready.study.held_out
    title = "Errors on the held-out rows" if held_out else "Training errors: no row is held out"
    own = _own(state, ready, f, c)
    rival = _rival(state, ready, ready.rival) if ready.rival else None
    return card(title, el("div.rivals", own, rival), grow=0, key="test")
