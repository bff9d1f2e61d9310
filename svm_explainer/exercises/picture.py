"""An exercise's figure on the screen, for any page."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from svm_engine import Matrix, solve

from ..figures.chart import CLEAR, Trace, diamonds, glow, labels, line, markers
from ..figures.fit import Fit
from ..figures.guess import trial_separator
from ..figures.plane import plane, rings, separator, slacks
from ..figures.theme import colour
from ..live import Element
from ..page import memo
from ..scene import Points, Scene
from .calculations.parts import Calculation, Sketch, SketchLine
from .catalogue import Exercise
from .exercise import Kind, PlaneExercise
from .responses import Answer, line_ends

NEAR = "\u2005"  # a narrow space, which keeps a number just off its point
LINE_REACH = 60  # past the sides of the widest plot
AXIS_TITLES = {"x_1": "x₁", "x_2": "x₂"}


def with_exercise(scene: Scene, exercise: Exercise) -> Scene:
    """Return the scene with the exercise's points and model in place of its own."""
    if exercise.seed is None:  # it was made from this scene
        return scene
    scene = replace(scene, cursor=None, selected=None, balance_classes=False)
    scene = scene.set(kernel="linear", answer="shown")
    if isinstance(exercise, Calculation):
        sketch = exercise.sketch
        X = np.array(sketch.X, dtype=float).reshape(-1, 2)
        across, up = (AXIS_TITLES.get(name, name) for name in sketch.axes)
        points = Points(X, np.array(sketch.y or [1] * len(X), dtype=float), (across, up))
        window = (*sketch.window[0], *sketch.window[1])
        return replace(scene, points=points).set(bias=True, margin="soft", window=window)
    problem = exercise.problem.to_problem()
    model = {"margin": "hard"} if problem.hard else {"margin": "soft", "c": problem.c}
    window = (*exercise.window[0], *exercise.window[1])
    scene = replace(scene, points=Points(problem.X, problem.y))
    return scene.set(bias=problem.bias, window=window, **model)


def _solution(scene: Scene, exercise: PlaneExercise, working: bool) -> list[Trace]:
    """What a prediction starts from, and what a worked solution arrives at."""
    if not (working or exercise.shows_solution):
        return []
    fit = Fit.of(memo(solve, scene.problem))
    traces = [*separator(scene, fit), *rings(fit), *slacks(scene, fit)]
    if working and exercise.after:
        w, b = np.array(exercise.after.w, dtype=float), float(exercise.after.b)
        after = Fit.from_weights(scene.problem, w, b)
        traces += trial_separator(scene, after, "afterwards", too_close=False)
    return traces


def _outlined(scene: Scene, which: list[int], role: str, name: str) -> Trace:
    places, clear = scene.points.X[which].T, colour("paper", 0)
    return markers(places, clear, 28, symbol="square", edge=colour(role), edge_width=2, name=name)


def _numbers(scene: Scene, marked: Collection[int | None] = ()) -> list[Trace]:
    """Each number stays close to its point, unless a ring or a square is drawn around that."""
    return [
        labels(([x1], [x2]), [f"{CLEAR if k in marked else NEAR} {k + 1}"], "ink", "top right", 15)
        for k, (x1, x2) in enumerate(scene.points.X.tolist())
    ]


def _marked(exercise: PlaneExercise, working: bool) -> list[int | None]:
    ringed = exercise.solution.support if exercise.shows_solution or working else ()
    return [exercise.deleted, *ringed]


def _sketch_line(given: SketchLine) -> Trace:
    w, b = np.array(given.w, dtype=float), float(given.b)
    foot, along = -b * w / (w @ w), LINE_REACH * np.array([-w[1], w[0]]) / np.hypot(*w)
    ends, width = np.transpose([foot - along, foot + along]), 2.5 if given.dash == "solid" else 1.5
    return line(ends, "ink", width, dash=given.dash, name=given.name or None)


def _sketched(scene: Scene, sketch: Sketch) -> Element:
    over = _numbers(scene)
    if sketch.new_point:
        place = [[float(x)] for x in sketch.new_point]
        over += [
            markers(place, colour("primal"), 17, symbol="star", name="new point"),
            labels(place, [f"{CLEAR} <i>z</i>"], "primal", "top right", 17),
        ]
    return plane(
        scene.set(hide=()),
        None,
        [*map(_sketch_line, sketch.lines)],
        over,
        description="The exercise's points and lines.",
        dots=None if sketch.y else [markers(scene.points.X.T, colour("positive"), 11)],
        stroke=None,
        grips=None,
        keyboard=None,
        zoom=None,
    ) | {"without_caption": True}  # an exported picture's would name an SVM, and this shows none


def _plane(
    scene: Scene, exercise: Exercise, under: list[Trace], over: list[Trace], grips: Matrix | None
) -> Element:
    return plane(
        scene.set(hide=()),  # or it would drop all of `under`, which here is part of the question
        None,
        under,
        over,
        description="The exercise's points.",
        stroke=None if grips is None else "answer",
        grips=None if grips is None else tuple(grips.T),
        keyboard=None,
        zoom="zoom" if exercise.seed is None else None,
    )


def answer_figure(
    scene: Scene,
    exercise: Exercise,
    answer: Answer,
    lit: tuple[int, ...] = (),
    working: bool = False,
) -> Element:
    """Draw the exercise and the answer so far. Only `lit` and `working` give any feedback."""
    scene = with_exercise(scene, exercise)
    if isinstance(exercise, Calculation):
        return _sketched(scene, exercise.sketch)
    picked = [index for index in answer.get("picked", ()) if index < len(scene.points)]
    under = [*_solution(scene, exercise, working), glow(scene.points.X[list(lit)].T, 34)]
    over, grips = [], None
    if exercise.kind == Kind.SUPPORT:
        over = [_outlined(scene, picked, "primal", "your pick")]
        grips = scene.points.X
    elif exercise.kind == Kind.SEPARATOR:
        p, q = grips = line_ends(exercise, answer)
        reach = (q - p) * 10 * scene.span / (np.hypot(*(q - p)) or 1)
        through = np.transpose([p - reach, q + reach])
        over = [line(through, "primal", 2.5, name="your line"), diamonds(grips.T)]
    elif exercise.deleted is not None:
        over = [_outlined(scene, [exercise.deleted], "alert", "to be deleted")]
    return _plane(
        scene,
        exercise,
        under,
        _numbers(scene, [*picked, *_marked(exercise, working)]) + over,
        grips,
    )


def solved_figure(scene: Scene, exercise: Exercise) -> Element:
    """Draw the exercise with its solution, and nothing to drag."""
    scene = with_exercise(scene, exercise)
    if isinstance(exercise, Calculation):
        return _sketched(scene, exercise.sketch)
    under, over = _solution(scene, exercise, True), _numbers(scene, _marked(exercise, True))
    return _plane(scene, exercise, under, over, None)
