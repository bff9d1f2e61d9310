"""Novelty: the one-class SVM, and ν."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.random import RandomState

from svm_engine import Problem
from svm_engine.nu import nu_along
from svm_explainer.common.scaling import unevenly_scaled
from svm_explainer.course import Picture, example, lesson_page, step
from svm_explainer.course.pieces import HSU, LINEAR, ROSENBERG, beside, c_lowered, probe_marks
from svm_explainer.course.unlabelled import ignoring_classes
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.optimum import PATH_ENTRIES, Optimum, along, optimum, sweep_later
from svm_explainer.figures.plane import named_separator, plane, rings
from svm_explainer.live import Element, Text, choose, count, keep, text, variable
from svm_explainer.page import State, memo
from svm_explainer.scene import Number, Scene, probe
from svm_explainer.scene.examples import EXAMPLES
from svm_explainer.ui.controls import control
from svm_explainer.ui.layout import card
from svm_explainer.ui.slider import c_slider, dial
from svm_explainer.ui.toolbar import parameter_dial

from . import charts, downloads
from .mathematics import (
    Shares,
    c_along,
    for_any_c,
    highest_nu,
    nearest_c,
    one_class,
    shares_along,
    surround_the_origin,
    variance_of,
)

NU = variable("nu")
LOWEST_NU = 0.01
NU_MISSED = 1e-6  # a ν that was reached is off by rounding alone, which is far less
PROBE_CANDIDATES = 200  # points, among which the new one finds its first place
SOFT_WITHOUT_BIAS = HSU | {"margin": "soft"}
WITH_RBF = SOFT_WITHOUT_BIAS | {"kernel": "rbf"}
LEGEND = (
    "The shaded region, where the score f is at least 1, counts as normal. Support vectors on its "
    "edge wear a ring, and those outside it a grey disc."
)


def _two_clusters(**settings: Any) -> Callable[[], Scene]:
    scatter = RandomState(5).standard_normal((40, 2))
    large = scatter[:26] @ [[0.55, 0.3], [-0.2, 0.5]] + [2.6, 2.6]
    small = 0.4 * scatter[26:] + [6.2, 3.6]
    return example(np.vstack([large, small]).round(3).tolist(), kernel="rbf", **settings)


def _unequal_classes() -> Callable[[], Scene]:
    blobs = EXAMPLES["blobs"].points(56, 0.35, 3)
    return example(blobs.X[blobs.y > 0].tolist(), blobs.X[blobs.y < 0][:12].tolist())


CLOUD = [(1.2, 1.3), (2.6, 0.9), (1, 2.8), (2.2, 2), (3.2, 1.7), (2.1, 3), (3, 2.7), (3.9, 2.4)]


def _c_control(scene: Scene, best: Optimum) -> Element:
    return c_slider(scene, best, editable=False, effects=("a tight region", "none left out"))


def _gamma_control(scene: Scene) -> Element:
    return control(scene, "kernel", parameter_dial(scene, "gamma"), kind="player")


def _left_out(fit: Fit) -> Text:
    outside = np.sum(fit.slack > 0)
    said = "{outside} of {points} {lie} outside the normal region."
    points = count(fit.problem.n, "point")
    some = text(said, outside=outside, points=points, lie=choose(outside == 1, "lies", "lie"))
    return choose(outside == 0, "No training point lies outside the normal region.", some)


def _with_scale(scene: Scene, caption: Text) -> Text:
    variance = variance_of(scene.points.X)
    said = "{caption} To suit the size of these points, γ is divided by their variance, {variance}."
    return caption if variance == 1 else text(said, caption=caption, variance=variance)


def _scale_caveat(scene: Scene) -> str:
    uneven = unevenly_scaled(scene.points.X)
    return "One feature’s scale dwarfs the other’s: Standardise, under Edit points." * uneven


@step(
    "origin",
    example(CLOUD, bias=False, c=100, window=(-1.2, 4.8, -1, 3.8)),
    assumes={"bias": False},  # so that the window takes in the origin
    requires=SOFT_WITHOUT_BIAS | LINEAR,
    problem=one_class,
    needs_boundary=False,
)
def origin(state: State) -> Picture:
    scene, best = state.scene, optimum(state)
    fit = best.fit
    said = "{left_out} The boundary is {distance} from the origin."
    caption = text(said, left_out=_left_out(fit), distance=fit.margin)
    surrounded = "These points surround the origin, so no line parts them from it. A kernel will."
    return Picture(
        charts.normal_region(scene, fit),
        choose(fit.has_boundary, caption, "Here w = 0, so no place counts as normal."),
        done=c_lowered(state) & (np.sum(fit.slack > 0) >= min(3, fit.problem.n)),
        controls=[_c_control(scene, best)],
        caveat=surrounded if surround_the_origin(scene.points.X) else "",
    )


def _probe_among_the_points(scene: Scene) -> Scene:
    """Start the new point well among the others, in the widest gap that they leave there."""
    if scene["probe"] or not len(scene.points):
        return probe.placed(scene, 0.5)
    X = scene.points.X[:: math.ceil(len(scene.points) / PROBE_CANDIDATES)]
    kernel = one_class(scene.set(kernel="rbf")).kernel
    places = (X + X[kernel(X, X).sum(axis=1).argmax()]) / 2
    likeness = kernel(places, X)
    density = likeness.sum(axis=1)
    crowding = np.where(density >= 0.85 * density.max(), likeness.max(axis=1), np.inf)
    return scene.set(probe=tuple(places[crowding.argmin()]))


@step(
    "region",
    _two_clusters(gamma=0.5, c=30),
    requires=WITH_RBF,
    problem=one_class,
    needs_boundary=False,
    prepare=_probe_among_the_points,
)
def region(state: State) -> Picture:
    scene, best = state.scene, optimum(state)
    score = best.fit.at(np.array([scene["probe"]]))[0]
    novel = score < 1
    said = "The new point scores f = {score:2f}, so it is {verdict}. {left_out}"
    verdict = choose(novel, "a novelty", "normal")
    caption = text(said, score=score, verdict=verdict, left_out=_left_out(best.fit))
    marks = probe_marks(scene, beside("new point"), "the new point")
    return Picture(
        charts.normal_region(scene, best.fit, *marks),
        _with_scale(scene, caption),
        done=novel & (scene["probe"] != state.before["probe"]),
        controls=[_c_control(scene, best), _gamma_control(scene)],
        numbers={"score": score},
        caveat=_scale_caveat(scene),
    )


def _at_its_nu(problem_of: Callable[[Scene], Problem], scene: Scene) -> Scene:
    """Show the scene at the c that belongs to its ν."""
    problem = for_any_c(problem_of(scene))
    if not (problem.n and highest_nu(problem)):
        return scene
    return replace(scene, c=memo(nearest_c, problem, scene["nu"]))


def _following_nu(state: State) -> tuple[Fit, Shares | None, Element]:
    """Return the optimum at the slider's ν, the shares along the path, and that slider."""
    scene, solution = state.scene, state.solution
    sweep, fit = sweep_later(state, 1.0, PATH_ENTRIES), Fit.of(solution)
    path, shares, local = sweep and sweep.path, None, (0.0, 0.0)
    # On very large numbers, ν starts to fall at a smaller c than any path begins with.
    if path and nu_along(path)[0][0] >= highest_nu(solution.problem) - NU_MISSED:
        fit = fit.unless(scene["nu"] != NU, along(path, solution.problem, c_along(path, NU)))
        shares = state.later(shares_along, path)
        # A smaller ν than the path's last needs a round trip, unless it is out of reach anyway.
        local = (0.0 if shares and shares.lowest else float(nu_along(path)[0][-1]), 1.0)
    track = dial(scene, "nu", "ν", LOWEST_NU, 1, local=local if local[1] else False)
    return fit, shares, control(scene, "c", track, kind="player")


def _shares_card(state: State, fit: Fit, shares: Shares | None) -> list[Element]:
    title = "Shares of the points"
    if shares is None:
        return [keep("shares", card(title))] if state.waiting else []
    chart = charts.shares_chart(shares, highest_nu(fit.problem), fit, NU)
    return [card(title, chart, key="shares")]


def _between_the_shares(fit: Fit) -> tuple[Text, dict[str, Any]]:
    n, errors, support = fit.problem.n, np.sum(fit.slack > 0), np.sum(fit.support)
    said = "This ν belongs to c = {c}. Of {points}, {errors} and {support}."
    caption = text(
        said,
        c=fit.c,
        points=count(n, "point"),
        errors=choose(errors == 1, "1 is a margin error", text("{k} are margin errors", k=errors)),
        support=choose(
            support == 1, "1 is a support vector", text("{k} are support vectors", k=support)
        ),
    )
    reached = np.sum(fit.alpha) / fit.c
    return caption, {"errors": errors / n, "nu": reached, "support": support / n}


ONE_CLASS_BY_NU: dict[str, Any] = {
    "requires": WITH_RBF,
    "problem": one_class,
    "shown": partial(_at_its_nu, one_class),
    "needs_boundary": False,
    "main_slider": "nu",
}


@step("nu", _two_clusters(gamma=0.5), options={"nu": 0.15}, **ONE_CLASS_BY_NU)
def share_left_out(state: State) -> Picture:
    scene, (fit, shares, slider) = state.scene, _following_nu(state)
    caption, numbers = _between_the_shares(fit)
    return Picture(
        charts.normal_region(scene, fit),
        _with_scale(scene, caption),
        done=np.greater_equal(NU, 0.5) & np.greater(NU, state.before["nu"]),
        charts=_shares_card(state, fit, shares),
        beside=True,
        controls=[slider, _gamma_control(scene)],
        numbers=numbers,
        caveat=_scale_caveat(scene),
    )


@step(
    "two-classes",
    _unequal_classes(),
    options={"nu": 0.47},
    requires=ROSENBERG,
    shown=partial(_at_its_nu, lambda scene: scene.problem),
    main_slider="nu",
)
def two_classes(state: State) -> Picture:
    scene, (fit, shares, slider) = state.scene, _following_nu(state)
    caption, numbers = _between_the_shares(fit)
    highest, lowest = highest_nu(fit.problem), shares.lowest if shares else 0.0
    too_high = np.greater(NU, highest)
    missed = state.solution.nu > scene["nu"] + NU_MISSED
    too_low = np.less(NU, lowest) | ((scene["nu"] == NU) & missed)
    above = text(
        "No c gives ν = {nu}. The smaller class has {k} of the {n} points, so ν is at most "
        "{highest}. You see the SVM for that ν.",
        nu=NU,
        k=round(highest * fit.problem.n / 2),
        n=fit.problem.n,
        highest=highest,
    )
    below = text(
        "No c gives ν = {nu}. The classes overlap, so even at c = {c}, which you see, the mean "
        "slack is {slack}, and ν cannot be less than that.",
        nu=NU,
        c=fit.c,
        slack=np.sum(fit.slack) / fit.problem.n,
    )
    every_nu = shares is not None and highest == 1 and lowest < LOWEST_NU
    return Picture(
        plane(scene, fit, [*named_separator(scene, fit), *rings(fit)]),
        choose(too_high, above, choose(too_low, below, caption)),
        done=(too_high | too_low) & (state.before["nu"] != NU),
        charts=_shares_card(state, fit, shares),
        beside=True,
        controls=[slider],
        numbers=numbers | {"highest": highest},
        caveat="These classes are of one size and can be separated, so no ν is out of reach."
        * every_nu,
    )


@step("recap", _two_clusters(gamma=1.0), options={"nu": 0.25}, **ONE_CLASS_BY_NU)
def recap(state: State) -> Picture:
    scene, (fit, _, slider) = state.scene, _following_nu(state)
    return Picture(
        charts.normal_region(scene, fit),
        _with_scale(scene, _between_the_shares(fit)[0]),
        controls=[slider, _gamma_control(scene)],
        caveat=_scale_caveat(scene),
    )


PAGE = ignoring_classes(
    lesson_page(
        "novelty",
        [origin, region, share_left_out, two_classes, recap],
        options={"nu": Number(0.2, LOWEST_NU, 1)} | probe.OPTIONS,
        edits={"drag_probe": probe.drag},
        downloads={"csv": downloads.spreadsheet, "script": downloads.script},
    ),
    LEGEND,
    with_classes=(two_classes.name,),
)
