"""The stage for two classes."""

import numpy as np

from svm_engine import Status

from ..figures.optimum import PATH_ENTRIES, sweep_later
from ..live import Element
from ..page import State
from ..ui.layout import stage
from ..ui.narration import narration
from ..ui.slider import c_slider
from . import one_svm
from .balancing import balance_offer
from .learner import by_sign
from .prepared import Prepared
from .projection import can_follow_c
from .results import error_card

HOLLOW = "The SVM has learnt from the filled points. The hollow ones are held out, to test it."
EVERY_PAGE = "Every page works on these points."


def two_classes(state: State, ready: Prepared, bars: tuple[Element, ...]) -> Element:
    scene, study, solution = state.scene, ready.study, state.solution
    live = not study.has_many_features or can_follow_c(study, solution.problem.kernel)
    sweep = None if scene.hard else sweep_later(state, 1.0, PATH_ENTRIES if live else 0)
    shown = one_svm.drawn(state, study, sweep)
    best, predicted = shown.best, by_sign(shown.f)
    if study.has_many_features:
        resting = np.asarray(by_sign(solution.margins * solution.problem.y))
        offer = None if state.estimated else balance_offer(state, study, resting, predicted)
        words = one_svm.words(state, study, best, offer)
    else:
        sentence = HOLLOW if study.held_out else EVERY_PAGE
        words = narration(state, one_svm.as_predicted(best), sentence)
    charts = []
    if solution.status != Status.INFEASIBLE:
        test = error_card(state, ready, predicted, best.fit.c)
        charts = [test, *one_svm.charts(state, study, shown, study.standardise)]
    return stage(state, shown.figure, charts, c_slider(scene, best), words, bars=bars)
