"""An exercise's figure on the screen, for any page."""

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
from .exercise import Exercise, Kind
from .responses import Answer, line_ends

NEAR = "\u2005"  # a narrow space, which keeps a number just off its point


def with_exercise(scene: Scene, exercise: Exercise) -> Scene:
    """Return the scene with the exercise's points and model in place of its own."""
    if exercise.seed is None:  # it was made from this scene
        return scene
    problem = exercise.problem.to_problem()
    model = {"margin": "hard"} if problem.hard else {"margin": "soft", "c": problem.c}
    window = (*exercise.window[0], *exercise.window[1])
    points = Points(problem.X, problem.y)
    scene = replace(scene, points=points, cursor=None, selected=None, balanced=False)
    return scene.set(kernel="linear", bias=problem.bias, window=window, answer="shown", **model)


def _solution(scene: Scene, exercise: Exercise, working: bool) -> list[Trace]:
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


def _numbers(scene: Scene, exercise: Exercise, picked: list[int], working: bool) -> list[Trace]:
    """Each number stays close to its point, unless a ring or a square is drawn around that."""
    marked = {*picked, exercise.deleted}
    if exercise.shows_solution or working:
        marked |= {*exercise.solution.support}
    return [
        labels(([x1], [x2]), [f"{CLEAR if k in marked else NEAR} {k + 1}"], "ink", "top right", 15)
        for k, (x1, x2) in enumerate(scene.points.X.tolist())
    ]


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
    return _plane(scene, exercise, under, _numbers(scene, exercise, picked, working) + over, grips)


def solved_figure(scene: Scene, exercise: Exercise) -> Element:
    """Draw the exercise with its solution, and nothing to drag."""
    scene = with_exercise(scene, exercise)
    under, over = _solution(scene, exercise, True), _numbers(scene, exercise, [], True)
    return _plane(scene, exercise, under, over, None)
