"""The card that tests the classifier on held-out rows, beside its rival on other features."""

from dataclasses import replace

import numpy as np

from ..live import Child, Element, Text, Value, Values, count, edit, el, text
from ..page import State
from ..ui.confusion import confusion
from ..ui.controls import button, control
from ..ui.layout import card
from .learner import Learner
from .prepared import Prepared
from .study import Study
from .tables import class_confusion
from .testing import Validation, can_validate, cross_validated, predicted_classes
from .tips import explained, term

BALANCED_ERROR = (
    "Balanced error: the mean of the classes’ own error rates. Every class counts the same, so "
    "ignoring a rare one does not pay. It is 1 minus the balanced accuracy."
)


def _tested(study: Study) -> slice:
    """The held-out rows or, if there are none, the training rows."""
    return slice(study.training if study.held_out else 0, None)


def _errors(state: State, study: Study, predicted: Values, c: Value | None) -> list[Element]:
    numbers = study.numbers[_tested(study)]
    wrong = predicted[_tested(study)] != numbers
    errors = np.sum(wrong)
    where: Text = "" if c is None else text(" at\u00a0c\u00a0=\u00a0{c:3g}", c=c)
    share = errors / len(numbers)
    words = text(" in {n:5g} ({share:%}){where}", n=len(numbers), share=share, where=where)
    verdict = el("p", el("strong", count(errors, "error")), words, data_testid="errors")
    if not (Learner.of(state.scene).balanced or study.uneven):
        return [verdict]
    sizes = np.bincount(numbers)
    rate = np.sum(wrong / (sizes[numbers] * np.count_nonzero(sizes)))
    name, value = explained("Balanced error", BALANCED_ERROR), text(": {rate:%}", rate=rate)
    return [verdict, el("p", name, value, data_testid="balanced-error")]


def _confusion(ready: Prepared, study: Study, predicted: Values) -> Element:
    rows = _tested(study)
    if study.multiclass:
        return class_confusion(ready.choices.classes, predicted[rows], study.numbers[rows])
    return confusion((study.classes[0], study.classes[1]), predicted[rows] == 0, study.y[rows])


def _advice(state: State, study: Study, found: Validation | None, usable: bool) -> Element:
    name = term("Cross-validation")
    if not can_validate(study):
        return el("p.hint", "There are too few rows to cross-validate.")
    if found is None:
        return el("p.hint", name, " is running…" if state.waiting else " takes too long here.")
    sample = f" in a sample of {found.rows:,}" if found.rows < study.training else ""
    picks = text(" picks c = {c:3g}, with {rate:%} ", c=found.c, rate=found.error_rate)
    measure = explained("balanced error", BALANCED_ERROR) if found.balanced else "errors"
    words: list[Child] = [name, picks, measure, f"{sample}. "]
    if usable and (state.scene.hard or state.scene.c != found.c):
        use = button("Use it", on=edit("set", c=found.c, margin="soft"), kind="chip")
        words.append(control(state.scene, "c", use, kind="inline"))
    return el("p.hint", *words)


def _title(study: Study, ready: Prepared) -> Element:
    if study.has_many_features:
        every = "All" if len(study.features) == len(ready.every_feature) else "Your"
        return el("h3", f"{every} {len(study.features):,} features")
    return el("h3", "The best two features" if study is ready.rival else "These two features")


def _own(state: State, ready: Prepared, predicted: Values, c: Value) -> Element:
    study = ready.study
    found = cross_validated(state, study, Learner.of(state.scene))
    errors = _errors(state, study, predicted, None if state.scene.hard else c)
    table, advice = _confusion(ready, study, predicted), _advice(state, study, found, usable=True)
    return el("section", _title(study, ready), *errors, table, advice)


def _rival(state: State, ready: Prepared, study: Study) -> Element:
    """It gets its own γ and its own best c, so that the comparison is fair to it."""
    learner = Learner.of(replace(state.scene, gamma=study.usual_gamma))
    found = cross_validated(state, study, learner)
    c = found.c if found else state.scene.c
    ready_to_fit = found or not can_validate(study)
    predicted = state.later(predicted_classes, study, learner, c) if ready_to_fit else None
    errors = [] if predicted is None else _errors(state, study, predicted, c)
    if predicted is not None and not study.multiclass:  # There is room for one large matrix only.
        errors.append(_confusion(ready, study, predicted))
    names = None
    if not study.has_many_features:
        names = el("p.hint", f"They are {' and '.join(study.features)}.")
    advice = _advice(state, study, found, usable=False)
    return el("section", _title(study, ready), *errors, advice, names)


def error_card(state: State, ready: Prepared, predicted: Values, c: Value) -> Element:
    """`predicted` has the number of every row's class at the slider's c."""
    study = ready.study
    title = (
        "Errors on the held-out rows" if study.held_out else "Training errors: no row is held out"
    )
    own = _own(state, ready, predicted, c)
    rival = _rival(state, ready, ready.rival) if ready.rival else None
    return card(
        title, el("div.rivals", own, rival, data_classes=len(study.classes)), grow=0, key="test"
    )
