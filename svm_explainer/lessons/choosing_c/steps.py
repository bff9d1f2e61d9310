"""Choosing c: the whole path, and errors on points that the fit has not seen."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from svm_engine import Path, Problem, solve
from svm_explainer.analysis.support import restricted
from svm_explainer.analysis.validation import too_few
from svm_explainer.course import Picture, example, lesson_page, step
from svm_explainer.course.pieces import (
    LINEAR,
    NOT_EDITABLE,
    c_control,
    c_raised,
    moved_point,
    noisy_moons,
    recap,
)
from svm_explainer.figures.chart import line, markers, only
from svm_explainer.figures.comparison import comparison
from svm_explainer.figures.fit import Fit, region
from svm_explainer.figures.optimum import C, Optimum, optimum
from svm_explainer.figures.plane import (
    FEW_POINTS,
    dot_size,
    named_separator,
    plane,
    rings,
    separator,
    view_of,
)
from svm_explainer.figures.theme import colour
from svm_explainer.live import (
    Element,
    choose,
    count,
    el,
    keep,
    slide,
    take,
    text,
    variable,
)
from svm_explainer.page import State, memo
from svm_explainer.scene import Scene
from svm_explainer.ui.confusion import confusion
from svm_explainer.ui.controls import button, choice, toggle
from svm_explainer.ui.layout import card, working
from svm_explainer.ui.narration import last_event, support_counts
from svm_explainer.ui.slider import dial

from . import along_c, charts, grid_search, mathematics, moves

BLUE = [(0.5, 0), (2, 1), (2.5, -1), (3, 2), (1.5, -2)]
ORANGE = [(-0.3, 0.8), (-2, 0), (-2.5, -1.5), (-3, 1.5), (-1.5, 2.2)]
TEN_POINTS = example(BLUE, ORANGE, c=0.3)
NOISY_MOONS = noisy_moons(c=10_000)
BLOBS = example(example="blobs", n=60, noise=0.38, seed=5)
SOFT = {"margin": "soft"}
TOO_LARGE = "The path over c is too large to chart. Use fewer points, or a smaller γ."
JUST_PAST = 1 + 1e-7  # a factor that carries c over a breakpoint, and over nothing else


def _plane(scene: Scene, fit: Fit) -> Element:
    """Among many points, rings and margins would hide the shape of the boundary."""
    few = len(scene.points) <= FEW_POINTS
    traces = [*separator(scene, fit, margin=few), *(rings(fit) if few else ())]
    return plane(scene, fit, traces)


@step("compare", example(BLUE, ORANGE, c=0.05), requires=SOFT, needs_boundary=False)
def compare(state: State) -> Picture:
    scene = state.scene
    fits = [memo(solve, replace(scene.problem, c=scene.c * 10**k)) for k in range(4)]
    titles = (text("c = {c}: margin {m}", c=fit.problem.c, m=fit.margin) for fit in fits)
    counts = ", ".join(str(len(fit.support)) for fit in fits)
    return Picture(
        comparison(scene, list(zip(titles, fits, strict=True))),
        f"Support vectors, from the smallest c to the largest: {counts}.",
        done=moved_point(state) is not None,
    )


def _along_path(
    state: State, curves_of: Callable[[Path], Any], draw: Callable[[Optimum, Path, Any], Picture]
) -> Picture:
    """Draw a step whose chart needs slow work on the whole path, or wait for that work."""
    scene, best = state.scene, optimum(state)
    curves = best.path and state.later(curves_of, best.path)
    if best.path and curves is not None:
        picture = draw(best, best.path, curves)
        column = el("div.column", *picture.charts, data_key=f"curves {scene['step']}")
        picture = replace(picture, charts=[column] if picture.charts else [])
    elif best.sweep and not best.path:
        picture = Picture(_plane(scene, best.fit), "", caveat=TOO_LARGE)
    else:
        waiting = keep(f"curves {scene['step']}", working())
        picture = Picture(_plane(scene, best.fit), support_counts(best.fit), charts=[waiting])
    return replace(picture, controls=[c_control(scene, best), *picture.controls])


@step("trade-off", TEN_POINTS, number=2, requires=SOFT)
def trade_off(state: State) -> Picture:
    def draw(best: Optimum, path: Path, curves: Any) -> Picture:
        fit, hard_from = best.fit, mathematics.hard_margin_from(path)
        loss = np.sum(fit.slack) / path.problem.n
        said = "The margin is {margin}, and the average hinge loss is {loss}."
        return Picture(
            _plane(state.scene, fit),
            text(said, margin=fit.margin, loss=loss),
            done=c_raised(state) & (loss == 0),
            charts=[card(None, along_c.both_terms(path, curves), grow=1.15)],
            numbers={"half": fit.norm_squared / 2, "c": fit.c, "loss": loss},
            caveat="" if hard_from else "On these points no c on the slider gets rid of all slack.",
        )

    return _along_path(state, along_c.trade_off, draw)


@step("path", example(BLUE, ORANGE, c=2), number=1, requires=SOFT)
def whole_path(state: State) -> Picture:
    def draw(best: Optimum, path: Path, curves: Any) -> Picture:
        breaks = path.breakpoints
        start, now = (np.searchsorted(breaks, c, "right") for c in (state.before.c, C))
        resting = text("The whole path has {k}.", k=count(len(breaks), "breakpoint"))
        chart = along_c.all_multipliers(state.scene, path, curves)
        return Picture(
            _plane(state.scene, best.fit),
            choose(start == now, resting, last_event(best, state.before.c, C)),
            done=start != now,
            charts=[card(None, chart, grow=1.35)],
            controls=[
                button("‹ Earlier breakpoint", on=slide("c", to=take(breaks, now - 1) / JUST_PAST)),
                button("Later breakpoint ›", on=slide("c", to=take(breaks, now) * JUST_PAST)),
            ],
            numbers={"nu": mathematics.equivalent_nu(best.fit.alpha, best.fit.c)},
            caveat="" if len(breaks) else "On these points nothing changes anywhere on the slider.",
        )

    return _along_path(state, along_c.straight_pieces, draw)


@step("cross-validation", NOISY_MOONS, number=3, requires=SOFT)
def cross_validation(state: State) -> Picture:
    scene, n = state.scene, len(state.scene.points)
    if caveat := too_few(scene.points.y):
        return Picture(_plane(scene, Fit.of(state.solution)), "", caveat=caveat)

    def draw(best: Optimum, path: Path, curves: Any) -> Picture:
        training, folds = curves
        if folds is None:
            return Picture(_plane(scene, best.fit), "", caveat=TOO_LARGE)
        said = "Training error {training:%}; cross-validation error {now:%} (at best {least:%})."
        errors = {"training": training.at(C), "now": folds.at(C), "least": folds.values.min()}
        return Picture(
            _plane(scene, best.fit),
            text(said, **{name: value / n for name, value in errors.items()}),
            done=(state.before.c != C) & (errors["now"] <= errors["least"] + 1),
            charts=[card(None, along_c.errors(path, training, folds), grow=1.1)],
            controls=[button("Jump to the best c", on=slide("c", to=folds.best()))],
            numbers={"support": np.sum(best.fit.support), "n": n},
        )

    return _along_path(state, along_c.error_curves, draw)


def _training_part(scene: Scene) -> Problem:
    y = scene.points.y
    return scene.problem if too_few(y) else restricted(scene.problem, ~mathematics.held_out(y))


@step("roc", BLOBS, number=4, requires=SOFT, problem=_training_part, main_slider="threshold")
def roc(state: State) -> Picture:
    scene, fit, threshold = state.scene, Fit.of(state.solution), variable("threshold")
    if caveat := too_few(scene.points.y):
        return Picture(_plane(scene, fit), "", caveat=caveat)
    unseen = mathematics.held_out(scene.points.y)
    y, f = scene.points.y[unseen], state.solution.decision_function(scene.points.X[unseen])
    called, reach = f > threshold, 1.1 * float(np.abs(f).max())
    found, alarms = (np.sum(called & (y == label)) for label in (1, -1))
    side = region(fit.grid(view_of(scene)), threshold)
    edge = line(side, "ink", 2.5, fill=colour("positive", 0.07), meta="boundary")
    places, size = only(unseen, *scene.points.X.T), 2 * dot_size(len(scene.points))
    clear, edge_colour = colour("paper", 0), colour("dual")
    boxes = markers(
        places, clear, size, symbol="square", edge=edge_colour, edge_width=1.5, name="held out"
    )
    said = "Called blue: {found} of {blue} boxed blue points, and {alarms} of {orange} orange ones."
    return Picture(
        plane(scene, None, [edge], [boxes]),
        text(said, found=found, blue=np.sum(y > 0), alarms=alarms, orange=np.sum(y < 0)),
        done=(threshold < 0) & (found == np.sum(y > 0)),
        charts=[
            card("The ROC curve", charts.roc_curve(f, y, threshold)),
            card(None, confusion(scene.points.classes, called, y), grow=0),
        ],
        beside=True,
        controls=[dial(scene, "threshold", "Threshold on the score", -reach, reach, local=True)],
    )


@step(
    "scaling",
    example(example="penguins", c=100),
    requires=SOFT,
    shown=moves.rescaled,
    needs_boundary=False,
)
def scaling(state: State) -> Picture:
    scene, fit = state.scene, Fit.of(state.solution)
    across, up = scene.points.X.std(axis=0)
    said = (
        "The two features spread by {across:2g} and {up:2g}. The SVM makes {errors} on {n} points."
    )
    errors = count(np.sum(state.solution.margins <= 0), "error")
    return Picture(
        plane(scene, fit, separator(scene, fit), **NOT_EDITABLE),
        text(said, across=across, up=up, errors=errors, n=len(scene.points)),
        done=scene["standardised"],
        controls=[
            choice(scene, "shrunk", "First feature", {False: "as measured", True: "÷ 1000"}),
            toggle(scene, "standardised", "Standardise"),
        ],
    )


@step(
    "grid",
    noisy_moons(gamma=30, c=1000),
    number=5,
    requires=SOFT | {"kernel": "rbf"},
)
def grid(state: State) -> Picture:
    scene, fit = state.scene, Fit.of(state.solution)
    if caveat := too_few(scene.points.y):
        return Picture(_plane(scene, fit), "", caveat=caveat)
    found = grid_search.so_far(state)
    chart = charts.error_map(found.errors, scene.c, scene.gamma, starred=found.final)
    said = "With c = {c} and γ = {gamma}, the cross-validation error is {now:%}."
    return Picture(
        _plane(scene, fit),
        text(said, c=scene.c, gamma=scene.gamma, now=found.own),
        done=found.is_best(scene) and scene.model() != state.before.model(),
        charts=[card(found.title, chart)],
        beside=True,
    )


@step(
    "conventions", example([(1, 0)], [(-1, 0)], c=1, window=(-6, 6, -3, 3)), requires=SOFT | LINEAR
)
def conventions(state: State) -> Picture:
    scene, best, fit = state.scene, state.solution, Fit.of(state.solution)
    added = len(scene.points) > len(state.before.points)
    numbers = {"c": scene.c, "n": len(scene.points), "C": scene.C, "slack": best.slack.sum()}
    said = "With n = {n}, c = {c} means C = {C}, and the margin is {margin}."
    return Picture(
        plane(scene, fit, [*named_separator(scene, fit), *rings(fit, kinds=False)]),
        text(said, margin=best.margin, **numbers),
        done=bool(added and best.alpha[-1] == 0 and scene.hold == "c"),
        controls=[choice(scene, "hold", "When a point is added, keep", {"c": "c", "ceiling": "C"})],
        numbers=numbers | {"penalty": 1 / scene.c},
    )


PAGE = lesson_page(
    "choosing_c",
    [
        compare,
        trade_off,
        whole_path,
        cross_validation,
        roc,
        scaling,
        grid,
        conventions,
        recap(noisy_moons(c=100)),
    ],
    options=moves.OPTIONS,
    edits={"load_model": moves.load_model},
)
