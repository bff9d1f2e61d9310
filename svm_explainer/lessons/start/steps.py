"""Start here: from a real question to the soft margin."""

from functools import partial

import numpy as np

from svm_explainer.course import Picture, example, lesson_page, step
from svm_explainer.course.pieces import (
    HARD_WITH_BIAS,
    LINEAR,
    ROSENBERG,
    beside,
    c_control,
    c_lowered,
    guess_near_optimum,
    linear_optimum,
    moved_point,
    plain_plane,
    probe_marks,
    recap,
)
from svm_explainer.figures.annotations import weight_arrow, weight_direction
from svm_explainer.figures.chart import Handles, Trace, line, markers, only
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.optimum import optimum
from svm_explainer.figures.plane import dot_size, hulls, named_separator, rings, slacks, view_of
from svm_explainer.figures.point_labels import tags
from svm_explainer.figures.theme import colour
from svm_explainer.live import Condition, Text, count, known, text, variable
from svm_explainer.page import State
from svm_explainer.scene import Number, Scene, probe
from svm_explainer.scene import guess as guesses
from svm_explainer.scene.guess import Guess
from svm_explainer.ui.narration import no_boundary
from svm_explainer.ui.slider import dial

from . import charts, moves
from .mathematics import separators

# Twelve of the Palmer penguins, measured by Kristen Gorman.
PENGUINS = example(
    [(46.5, 17.9), (50.0, 19.5), (52.7, 19.8), (49.2, 18.2), (50.8, 18.5), (47.0, 17.3)],
    [(36.7, 19.3), (39.1, 18.7), (37.8, 17.3), (35.9, 16.6), (40.6, 18.6), (38.6, 21.2)],
    {"axes": ("bill length (mm)", "bill depth (mm)"), "classes": ("Adélie", "Chinstrap")},
    window=(34.5, 54, 13.5, 24),
)
BLUE = [(2.1, 0.3), (0.6, 2.7), (2.5, 2.6), (3.5, 1.6), (3.8, -0.3)]
ORANGE = [(-1.5, -0.3), (0.2, -2.2), (-2.9, 0.3), (-3.4, -1.3), (-2, -2.2)]
WINDOW = (-4.2, 4.4, -3.2, 3.4)
COLOURS = {"classes": ("orange", "blue")}  # the labels ±1 come in the next lesson
TEN_POINTS = example(BLUE, ORANGE, COLOURS, window=WINDOW)
WITH_STRAY = example(BLUE, [*ORANGE, (0.9, 1.4)], COLOURS, c=1000, window=WINDOW)
SEPARABLE = {"assumes": HARD_WITH_BIAS, "requires": LINEAR}


def _halos(scene: Scene, which: Condition, name: str) -> Trace:
    size = 2.2 * dot_size(len(scene.points))
    return markers(only(which, *scene.points.X.T), colour("alert", 0.3), size, name=name)


def _arrow(scene: Scene, edit: str) -> tuple[list[Trace], Handles]:
    tip = moves.tip(scene)
    place = [[value] for value in tip]
    marks = [
        *weight_arrow(scene, Guess.of(scene).pivot, tip),
        markers(place, colour("primal", 0.22), 28) | {"meta": "handles"},
    ]
    return marks, Handles(edit, place, ["the tip of w"])


@step("question", PENGUINS, prepare=partial(probe.placed, share=0.15), **SEPARABLE)
def question(state: State) -> Picture:
    scene, fit = state.scene, Fit.of(state.solution)
    positive = bool(state.solution.decision_function([scene["probe"]])[0] > 0)
    verdict = scene.points.classes[positive]
    marks, handles = probe_marks(scene, beside("new"), "the new point")
    return Picture(
        plain_plane(scene, fit, named_separator(scene, fit, edges=()), marks, handles),
        f"The classifier’s verdict on the new point: {verdict}.",
        done=positive,
    )


@step("many-lines", PENGUINS, prepare=partial(probe.placed, share=-0.2, aside=0.12), **SEPARABLE)
def many_lines(state: State) -> Picture:
    scene, found = state.scene, separators(state.solution)
    blue = found.scores(np.array(scene["probe"])) > 0
    negative, positive = scene.points.classes
    traces = [
        line(charts.lines(scene, found, mask), role, 1.6, name=name)
        for mask, role, name in (
            (blue, "positive", "says blue"),
            (~blue, "negative", "says orange"),
        )
    ]
    marks, handles = probe_marks(scene, beside("new"), "the new point")
    return Picture(
        plain_plane(scene, None, traces, marks, handles),
        f"Of these {len(blue)} lines, {np.sum(~blue)} call the new point {negative}, "
        f"and {np.sum(blue)} call it {positive}.",
        done=bool(min(np.sum(blue), np.sum(~blue)) >= min(3, len(blue) // 2)),
    )


def _small_error(scene: Scene) -> Scene:
    margin = linear_optimum(scene).margin
    return scene.set(error=margin / 8) if scene["error"] is None and margin < np.inf else scene


@step("noise", PENGUINS, main_slider="error", prepare=_small_error, **SEPARABLE)
def noise(state: State) -> Picture:
    scene, best = state.scene, state.solution
    found, radius = separators(best), variable("error")
    safe = radius <= found.margins * 1.001  # a slider's value is rounded to four digits
    left = np.sum(safe)
    traces = [
        charts.error_circles(scene, best.margins, radius),
        line(charts.lines(scene, found, ~safe), "muted", 1, opacity=0.3, name="can be fooled"),
        line(charts.lines(scene, found, safe), "ink", 2, name="still safe", meta="boundary"),
    ]
    return Picture(
        plain_plane(scene, None, traces),
        text("Lines that are still safe: {left} of {all}.", left=left, all=len(found.margins)),
        done=left == 1,
        controls=[dial(scene, "error", "Measuring error", 0, best.margin, local=True)],
        numbers={"margin": best.margin},
    )


@step("normal", TEN_POINTS, prepare=guess_near_optimum(1.3, 0.7), **SEPARABLE)
def normal(state: State) -> Picture:
    scene, guess = state.scene, Guess.of(state.scene)
    fit = Fit.from_weights(scene.problem, guess.w, guess.b)
    wrong = known(fit.margins) <= 0
    marks, handles = _arrow(scene, "turn_w")
    scores = tags(scene, text("f = {f:1f}", f=scene.points.y * fit.margins))
    traces = [*named_separator(scene, fit, edges=()), _halos(scene, wrong, "on the wrong side")]
    return Picture(
        plain_plane(scene, None, traces, [scores, *marks], handles),
        text("This boundary has {points} on the wrong side.", points=count(wrong.sum(), "point")),
        done=not wrong.any(),
        numbers={"w1": guess.w[0], "w2": guess.w[1], "b": guess.b},
    )


@step("distance", TEN_POINTS, prepare=partial(probe.placed, share=0.8, aside=0.04), **SEPARABLE)
def distance(state: State) -> Picture:
    scene, best, fit = state.scene, state.solution, Fit.of(state.solution)
    place = np.array(scene["probe"])
    score = float(best.decision_function([place])[0])
    foot, away = place - score * known(fit.explicit_w) / best.norm_w**2, abs(score) / best.norm_w
    marks, handles = probe_marks(scene, beside("x"), "the point x")
    traces = [
        *named_separator(scene, fit, edges=()),
        *weight_direction(scene, fit, view_of(scene)),
        *charts.measure(scene, foot, place, text("{d:2f}", d=away)),
    ]
    said = "The point x has the score {score:2f}, and lies {d:2f} from the boundary."
    return Picture(
        plain_plane(scene, fit, traces, marks, handles),
        text(said, score=score, d=away),
        done=score < 0,
        numbers={"size": abs(score), "length": best.norm_w, "distance": away},
    )


@step("width", TEN_POINTS, prepare=guess_near_optimum(share=0.45), **SEPARABLE)
def width(state: State) -> Picture:
    scene, guess = state.scene, Guess.of(state.scene)
    fit = Fit.from_weights(scene.problem, guess.w, guess.b)
    inside = known(fit.slack) > 0
    touches = not inside.any() and known(fit.margins).min() < 1.02
    marks, handles = _arrow(scene, "stretch_w")
    traces = [
        *named_separator(scene, fit),
        *charts.margin_measure(scene, fit),
        _halos(scene, inside, "inside the margin"),
    ]
    caption: Text = "No point is inside the margin, and there is room to widen it."
    if touches:
        caption = "The margin touches the nearest points, and no point is inside it."
    elif inside.any():
        caption = text("Too wide: the margin holds {k}.", k=count(inside.sum(), "point"))
    return Picture(
        plain_plane(scene, None, traces, marks, handles),
        caption,
        done=bool(touches),
        numbers={"length": 1 / guess.width, "margin": guess.width},
        caveat="" if guess.separates(scene) else "This line no longer separates the classes.",
    )


@step("support", TEN_POINTS, **SEPARABLE)
def support(state: State) -> Picture:
    scene, best, fit = state.scene, state.solution, Fit.of(state.solution)
    moved, earlier = moved_point(state), state.earlier
    followed = bool(moved is not None and earlier and not np.isclose(earlier.primal, best.primal))
    caption: Text = text("{k} hold the margin.", k=count(len(best.support), "support vector"))
    if moved is not None:
        caption = "The boundary follows." if followed else "The boundary has not moved at all."
    return Picture(
        plain_plane(scene, fit, [*named_separator(scene, fit), *rings(fit, kinds=False)]),
        caption,
        done=bool(followed and earlier and earlier.alpha[moved] > 0),
    )


@step("stray", TEN_POINTS, needs_boundary=False, **SEPARABLE)
def stray(state: State) -> Picture:
    scene, best, fit = state.scene, state.solution, Fit.of(state.solution)
    if best.proof:
        caption = "The two classes now overlap, so no line separates them."
        return Picture(plain_plane(scene, None, hulls(scene.problem)), caption, done=True)
    return Picture(
        plain_plane(scene, fit, [*named_separator(scene, fit), *rings(fit, kinds=False)]),
        no_boundary(state) or text("The widest margin is now {m}.", m=best.margin),
    )


@step("soft", WITH_STRAY, assumes=ROSENBERG, requires=LINEAR)
def soft(state: State) -> Picture:
    scene, best = state.scene, optimum(state)
    fit = best.fit
    traces = [*named_separator(scene, fit), *rings(fit, kinds=False), *slacks(scene, fit)]
    with_slack = np.sum(fit.slack > 0)
    return Picture(
        plain_plane(scene, fit, traces),
        text("The margin is {m}. Points with slack: {k}.", m=fit.margin, k=with_slack),
        done=c_lowered(state) & (np.max(fit.slack) > 1),
        controls=[c_control(scene, best)],
    )


PAGE = lesson_page(
    "start",
    [question, many_lines, noise, normal, distance, width, support, stray, soft, recap(TEN_POINTS)],
    options=probe.OPTIONS | guesses.OPTIONS | {"error": Number(None, 0)},
    edits={"drag_probe": probe.drag, "turn_w": moves.turn_w, "stretch_w": moves.stretch_w},
)
