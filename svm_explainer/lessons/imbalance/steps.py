"""Rare classes: class weights, precision and recall, and probabilities."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps
from typing import Any

import numpy as np

from svm_engine import Problem
from svm_explainer.analysis.support import AT_UPPER_BOUND, restricted
from svm_explainer.analysis.validation import too_few
from svm_explainer.course import Picture, example, lesson_page, step
from svm_explainer.course.pieces import beside, c_control, c_raised, plain_plane, probe_marks
from svm_explainer.figures.chart import Trace
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.multipliers import multipliers
from svm_explainer.figures.optimum import C, Optimum, optimum
from svm_explainer.figures.plane import plane
from svm_explainer.live import Element, Text, Values, choose, count, text
from svm_explainer.page import State
from svm_explainer.scene import Number, Scene, probe
from svm_explainer.ui.layout import card
from svm_explainer.ui.slider import dial
from svm_explainer.ui.toolbar import balance_switch

from . import charts
from .mathematics import Tally, every_other, rare_label, with_weight
from .platt import fit_sigmoid

SOFT = {"margin": "soft"}
UNBALANCED = SOFT | {"balance_classes": False}
HEAVIEST = 100  # the end of the slider for the weight
WANTED_RECALL = 0.9
LARGE_C = 1000
NEAR_BOUNDARY = 0.1  # a score that counts as being on it
View = Callable[[State], Picture]


def screening(ill: int, healthy: int, seed: int, **settings: Any) -> Callable[[], Scene]:
    """Made-up results of two blood tests. The classes overlap, and few people are ill."""
    random = np.random.RandomState(seed)
    common = random.standard_normal((healthy, 2)) * [1.3, 0.9] + [5, 4]
    rare = random.standard_normal((ill, 2)) * [1.1, 0.8] + [7, 5]
    names = {"axes": ("first test", "second test"), "classes": ("healthy", "ill")}
    return example(rare.round(2).tolist(), common.round(2).tolist(), names, **settings)


HUNDRED = screening(5, 95, seed=4)
FOUR_HUNDRED = screening(20, 380, seed=1)


def _needs_rare_class(view: View, holds_out: bool = False) -> View:
    """Give the reason instead of the picture without enough points, and a caveat for a tie."""

    @wraps(view)
    def checked(state: State) -> Picture:
        scene, y = state.scene, state.scene.points.y
        lack = "This step needs points of both classes." if len(set(y)) < 2 else ""
        if lack := lack or (too_few(y) if holds_out else ""):
            return Picture(plane(scene, None), "", caveat=lack)
        if y.sum() == 0:
            tie = "These classes are of one size, so neither is rare. Add more points to one."
            return replace(view(state), caveat=tie)
        return view(state)

    return checked


def _scores(scene: Scene, fit: Fit) -> Values:
    """Return f at every point. Where w = 0 that is exactly b, so rounding decides no class."""
    seen_all = fit.problem.n == len(scene.points)
    f = fit.margins * scene.points.y if seen_all else fit.at(scene.points.X)
    return choose(fit.has_boundary, f, fit.b + np.zeros(len(scene.points)))


def _on_all_points(state: State, *over: Trace) -> tuple[Optimum, Tally, Element]:
    """Return the optimum, its tally on the training points, and its picture."""
    scene, best = state.scene, optimum(state)
    f, y = _scores(scene, best.fit), scene.points.y
    under = [*charts.sides(scene, best.fit), charts.missed_points(scene, f)]
    figure = plane(scene, best.fit, under, over, dots=charts.dots(scene))
    return best, Tally.of(f, y, rare_label(y)), figure


def _finding(tally: Tally) -> Text:
    said = "The SVM finds {found} of {rare}, with {alarms}. Its accuracy is {accuracy:%}."
    counts = {"rare": count(tally.rare, "rare point"), "alarms": count(tally.alarms, "false alarm")}
    return text(said, found=tally.found, accuracy=tally.accuracy, **counts)


def _weight_dial(scene: Scene) -> Element:
    return dial(scene, "weight", "Weight of the rare class", 1, HEAVIEST, log=True)


def _multipliers(scene: Scene, fit: Fit) -> Element:
    return card("The multipliers [α](dual), under their bounds", multipliers(scene, fit), grow=0.9)


@step("accuracy", HUNDRED, requires=UNBALANCED, needs_boundary=False)
@_needs_rare_class
def accuracy(state: State) -> Picture:
    scene, n = state.scene, len(state.scene.points)
    best, tally, figure = _on_all_points(state)
    ignored = tally.called == 0
    return Picture(
        figure,
        _finding(tally),
        done=c_raised(state) & (C >= LARGE_C) & ignored,
        charts=[card(None, charts.by_true_class(scene, tally), grow=0.6)],
        controls=[c_control(scene, best)],
        numbers={
            "n": n,
            "rare": tally.rare,
            "right": tally.found + tally.common - tally.alarms,
            "accuracy": text("{share:%}", share=tally.accuracy),
        },
        caveat=choose(ignored, "", "On these points, at this c, the rare class is not ignored."),
    )


def _weighted(scene: Scene) -> Problem:
    return with_weight(scene.problem, scene["weight"])


@step(
    "weight",
    HUNDRED,
    requires=UNBALANCED,
    needs_boundary=False,
    problem=_weighted,
    main_slider="weight",
)
@_needs_rare_class
def weight(state: State) -> Picture:
    scene = state.scene
    best, tally, figure = _on_all_points(state)
    rare_alpha = np.extract(scene.points.y == rare_label(scene.points.y), best.fit.alpha)
    matters = np.max(rare_alpha) >= AT_UPPER_BOUND * best.fit.C
    idle = "Here no rare multiplier even reaches c/n, so a higher bound changes nothing."
    return Picture(
        figure,
        _finding(tally),
        done=matters & (tally.recall > 0.5) & (scene["weight"] > state.before["weight"]),
        caveat=choose(matters, "", idle),
        charts=[_multipliers(scene, best.fit)],
        controls=[_weight_dial(scene), c_control(scene, best)],
        numbers={"s": scene["weight"], "C": best.fit.C, "bound": scene["weight"] * best.fit.C},
    )


@step("balanced", HUNDRED, requires=SOFT, needs_boundary=False)
@_needs_rare_class
def balanced(state: State) -> Picture:
    scene, n = state.scene, len(state.scene.points)
    best, tally, figure = _on_all_points(state, *charts.class_means(scene))
    sizes = {"rare": tally.rare, "common": tally.common}
    no_use = "Even balanced, these classes cancel out. Move a point, or try a curved kernel."
    return Picture(
        figure,
        _finding(tally),
        done=choose(best.fit.has_boundary, scene.balance_classes, False),
        charts=[_multipliers(scene, best.fit)],
        controls=[balance_switch(scene), c_control(scene, best)],
        numbers={"n": n, **sizes, **{f"{name}_weight": n / (2 * k) for name, k in sizes.items()}},
        caveat=choose(best.fit.has_boundary, "", no_use if scene.balance_classes else ""),
    )


def _training_half(problem: Problem) -> Problem:
    return problem if too_few(problem.y) else restricted(problem, ~every_other(problem.y))


@step(
    "precision-recall",
    FOUR_HUNDRED,
    options={"weight": 4},
    requires=UNBALANCED,
    needs_boundary=False,
    problem=lambda scene: _training_half(_weighted(scene)),
    main_slider="weight",
)
@partial(_needs_rare_class, holds_out=True)
def precision_recall(state: State) -> Picture:
    scene, best, y = state.scene, optimum(state), state.scene.points.y
    f, unseen = _scores(scene, best.fit), every_other(y)
    tally = Tally.of(np.extract(unseen, f), y[unseen], rare_label(y))
    under = [*charts.sides(scene, best.fit), charts.missed_points(scene, f, unseen)]
    shares = {"recall": tally.recall, "precision": tally.precision}
    said = "On the held-out points the recall is {recall:%} and the precision is {precision:%}."
    enough = tally.recall >= WANTED_RECALL
    out_of_reach = "On these points, at this c, even the largest weight falls short of that recall."
    silent = "No held-out point is called rare, so the recall is 0 and there is no precision."
    return Picture(
        plain_plane(scene, best.fit, under, dots=charts.dots(scene, unseen)),
        choose(tally.called > 0, text(said, **shares), silent),
        done=enough & (scene["weight"] > state.before["weight"]),
        charts=[card(None, charts.recall_and_precision(scene, tally), grow=0.6)],
        controls=[_weight_dial(scene), c_control(scene, best)],
        numbers={"found": tally.found, "rare": tally.rare, "called": tally.called},
        caveat=choose(enough | (scene["weight"] < HEAVIEST), "", out_of_reach),
    )


@step(
    "probabilities",
    FOUR_HUNDRED,
    requires=SOFT | {"balance_classes": True},
    prepare=partial(probe.placed, share=1.3, aside=0.25),
    problem=lambda scene: _training_half(scene.problem),
)
@partial(_needs_rare_class, holds_out=True)
def probabilities(state: State) -> Picture:
    scene, fit, y = state.scene, Fit.of(state.solution), state.scene.points.y
    unseen = every_other(y)
    f = state.solution.decision_function(scene.points.X[unseen])
    sigmoid = fit_sigmoid(f, y[unseen] == rare_label(y))
    score = float(state.solution.decision_function([scene["probe"]])[0])
    here, on_boundary = sigmoid.probability(np.array([score, 0.0]))
    marks, handles = probe_marks(scene, beside(f"p = {here:.0%}"), "the new point")
    under = [*charts.sides(scene, fit), *charts.equal_chances(scene, fit, sigmoid)]
    said = "The diamond has the score {f:2f}, so its probability of being “{name}” is {p:%}."
    too_high = "On these held-out points the probability on the boundary is not below one half."
    return Picture(
        plain_plane(scene, fit, under, marks, handles, dots=charts.dots(scene, unseen)),
        text(said, f=score, name=charts.rare_name(scene), p=here),
        done=abs(score) < NEAR_BOUNDARY and scene["probe"] != state.before["probe"],
        charts=[card(None, charts.probability_curve(scene, sigmoid, f, y[unseen], score))],
        beside=True,
        controls=[c_control(scene, None)],  # the curve is fitted again for each c
        numbers={
            "A": sigmoid.slope,
            "B": sigmoid.offset,
            "on_boundary": text("{p:%}", p=on_boundary),
        },
        caveat="" if on_boundary < 0.5 else too_high,
    )


@step("recap", screening(5, 95, seed=4, balance_classes=True), requires=SOFT, needs_boundary=False)
@_needs_rare_class
def recap(state: State) -> Picture:
    scene = state.scene
    best, tally, figure = _on_all_points(state)
    return Picture(
        figure,
        _finding(tally),
        charts=[card(None, charts.by_true_class(scene, tally), grow=0.6)],
        controls=[balance_switch(scene), c_control(scene, best)],
    )


PAGE = lesson_page(
    "imbalance",
    [accuracy, weight, balanced, precision_recall, probabilities, recap],
    options={"weight": Number(1.0, 1, HEAVIEST), **probe.OPTIONS},
    edits={"drag_probe": probe.drag},
    can_balance=True,
)
