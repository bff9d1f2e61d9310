"""The stage for more than two classes: the vote of all the SVMs, or one of them on its own."""

import numpy as np

from svm_engine import Status

from ..common import quote
from ..figures.optimum import C
from ..live import Child, Element, Value, choose, count, edit, el, keep, known, text
from ..page import State
from ..scene import Scene
from ..ui.controls import button, control
from ..ui.layout import blank, card, stage
from ..ui.narration import GUESS, commentary
from ..ui.slider import c_slider_over
from . import one_svm
from .balancing import balance_offer
from .learner import Learner
from .prepared import Prepared
from .results import error_card
from .study import Study, pair_titles
from .tables import svm_list
from .tips import term
from .voting import Outcome, Paths, VoteTally, moving_tally, outcome, paths_later
from .voting_figures import bands, regions

VOTE = "Each pair of classes has its own SVM, and a row gets the class that wins the most pairs. "
REGIONS = "In each tinted region, one class wins all of its pairs."
BANDS = "Right of the boundary, a row is on the correct side of every SVM of its class."
ONE_PAIR = (
    "This SVM sees only these two classes. It votes for {0} where f > 0, and otherwise for {1}."
)


def chosen_pair(scene: Scene, study: Study) -> int | None:
    """Return the place in `study.pairs` of the SVM that is shown on its own, if one is."""
    return scene["svm"] - 1 if 0 < scene["svm"] <= len(study.pairs) else None


def svm_picker(scene: Scene, ready: Prepared) -> Element:
    titles = [f"All {len(ready.study.classes)} classes", *pair_titles(ready.choices.classes)]
    return el(
        "select.svm-picker",
        *(el("option", title, value=str(number)) for number, title in enumerate(titles)),
        value=str(0 if chosen_pair(scene, ready.study) is None else scene["svm"]),
        aria_label="Which SVM",
        on={"change": edit("assign", name="svm")},
    )


def _words(state: State, study: Study, found: Outcome, tally: VoteTally, offer: Child) -> Element:
    if state.scene.hides_answer:
        return commentary(GUESS)
    n, doubtful = study.training, sum(status != Status.OPTIMAL for status in found.statuses)
    headline = text(
        "{svms} SVMs, {certified} · {supports} · {errors}",
        svms=len(found.statuses),
        certified=f"{doubtful} not certified" if doubtful else "each certified",
        supports=count(np.sum(tally.support), "support vector"),
        errors=count(np.sum(tally.predicted[:n] != study.numbers[:n]), "training error"),
    )
    remarks: list[Child] = [offer]
    if doubtful:
        remarks.append("The numbers are too extreme: standardise, or lower c. ")
    elif study.has_many_features and not offer:
        remarks += [
            "Across is the smallest ",
            term("functional margin", "y·f"),
            " that they give it.",
        ]
    picture = BANDS if study.has_many_features else REGIONS
    return commentary(VOTE + picture, *remarks, headline=headline)


def _impossible(state: State, study: Study, found: Outcome) -> Element:
    first, second = (quote(study.classes[k]) for k in study.pairs[len(found.statuses) - 1])
    why = f"No boundary of this kind separates {first} from {second}."
    soften = button("Use a soft margin", on=edit("set", margin="soft"), kind="chip")
    way_out = control(state.scene, "formulation", soften, kind="inline")
    return commentary(f"{why} So a hard margin is impossible.", way_out)


def _slider(state: State, paths: Paths | None) -> Element:
    sweep, changes = (paths.sweep(0), paths.changes()) if paths else (None, None)
    return c_slider_over(state.scene, sweep, changes, awaited=not paths and state.waiting > 0)


def _columns(study: Study, figure: Element, *charts: Element) -> tuple[Element, Element]:
    """Their keys name the rows, so that only a picture of the same rows is ever kept."""
    key = study.fingerprint.hex()[:8]
    return el("div.column", figure, data_key=key), el("div.column.scrolling", *charts, data_key=key)


def _unsolved(state: State, study: Study, bars: tuple[Element, ...]) -> Element:
    """While the SVMs are being trained, the last picture stays."""
    svms = f"the {len(study.pairs)} SVMs"
    said = f"Training {svms}…" if state.waiting else f"Training {svms} takes too long."
    columns = _columns(study, blank(said))
    figure, beside = (keep(column["attributes"]["data-key"], column) for column in columns)
    return stage(state, figure, [beside], _slider(state, None), commentary(said), bars=bars)


def many_classes(state: State, ready: Prepared, bars: tuple[Element, ...]) -> Element:
    scene, study = state.scene, ready.study
    if (found := outcome(state, study)) is None:
        return _unsolved(state, study, bars)
    if (resting := found.tally) is None:
        footer = _slider(state, None), _impossible(state, study, found)
        return stage(state, blank(one_svm.NOTHING_TO_DRAW), [], *footer, bars=bars)
    paths, tally = paths_later(state, study), resting
    c: Value = scene.problem.c
    if paths and paths.of_pairs:
        moving = moving_tally(study, Learner.of(scene), paths)
        tally, c = resting.unless(scene.c != C, moving), choose(scene.c != C, C, scene.c)
    if (pair := chosen_pair(scene, study)) is None:
        offer = balance_offer(state, study, known(resting.predicted), tally.predicted)
        figure = (bands if study.has_many_features else regions)(scene, ready, tally, c)
        words = _words(state, study, found, tally, offer)
        listed = svm_list(ready.choices.classes, tally, found.statuses)
        test = error_card(state, ready, tally.predicted, c)
        charts = [test, card(f"The {len(study.pairs)} SVMs", listed, key="svms")]
    else:
        own, sweep = study.of_pair(pair), paths.sweep(pair) if paths else None
        shown = one_svm.drawn(state, own, sweep, own.training / study.training)
        figure, charts = shown.figure, one_svm.charts(state, own, shown, study.standardise)
        sentence = ONE_PAIR.format(*map(quote, own.names))
        back = el("span.inline", button("Show all classes", on=edit("set", svm=0), kind="chip"))
        words = one_svm.words(state, own, shown.best, back, sentence=sentence)
    figure, beside = _columns(study, figure, *charts)
    return stage(state, figure, [beside], _slider(state, paths), words, bars=bars)
