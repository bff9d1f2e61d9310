"""An exercise on the screen: its words on the left, and its picture on the right."""

import numpy as np

from svm_engine import Matrix, solve

from ..course.navigation import page_link
from ..figures.chart import CLEAR, Trace, diamonds, glow, labels, line, markers
from ..figures.fit import Fit
from ..figures.guess import trial_separator
from ..figures.plane import plane, rings, separator, slacks
from ..figures.theme import colour
from ..live import Element, el
from ..page import HOME, State, memo
from ..scene import Scene, SceneError
from ..ui.layout import blank
from . import MAX_WORKED_POINTS, Exercise, Kind, NoExactSolutionError, answering, form

NEAR = "\u2005"  # a narrow space, which keeps a number just off its point
OWN_SCENE = (
    f"This page works out any small scene in fractions: up to {MAX_WORKED_POINTS} points "
    "on the grid, with the linear kernel. Draw one with Snap switched on, or choose one of the "
    "small examples, and then come back."
)


def _solution(scene: Scene, exercise: Exercise) -> list[Trace]:
    """What a prediction starts from, and what a worked solution arrives at."""
    working = answering.shows_working(scene)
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


def _numbers(scene: Scene, exercise: Exercise) -> list[Trace]:
    """Each number stays close to its point, unless a ring or a square is drawn around that."""
    marked = {*answering.picked(scene), exercise.deleted}
    if exercise.shows_solution or answering.shows_working(scene):
        marked |= {*exercise.solution.support}
    return [
        labels(([x1], [x2]), [f"{CLEAR if k in marked else NEAR} {k + 1}"], "ink", "top right", 15)
        for k, (x1, x2) in enumerate(scene.points.X.tolist())
    ]


def _plane(scene: Scene, under: list[Trace], over: list[Trace], grips: Matrix | None) -> Element:
    return plane(
        scene.set(hide=()),  # or it would drop all of `under`, which here is part of the question
        None,
        under,
        over,
        description="The exercise's points.",
        stroke=None if grips is None else "answer",
        grips=None if grips is None else tuple(grips.T),
        keyboard=None,
        zoom=None if answering.is_seeded(scene) else "zoom",
    )


def figure(scene: Scene, exercise: Exercise, lit: tuple[int, ...]) -> Element:
    under = [*_solution(scene, exercise), glow(scene.points.X[list(lit)].T, 34)]
    over, grips = [], None
    if exercise.kind == Kind.SUPPORT:
        over = [_outlined(scene, answering.picked(scene), "primal", "your pick")]
        grips = scene.points.X
    elif exercise.kind == Kind.SEPARATOR:
        p, q = grips = answering.line_ends(scene)
        reach = (q - p) * 10 * scene.span / (np.hypot(*(q - p)) or 1)
        through = np.transpose([p - reach, q + reach])
        over = [line(through, "primal", 2.5, name="your line"), diamonds(grips.T)]
    elif exercise.deleted is not None:
        over = [_outlined(scene, [exercise.deleted], "alert", "to be deleted")]
    return _plane(scene, under, _numbers(scene, exercise) + over, grips)


def _too_hard(state: State, cause: str) -> list[Element]:
    playground = page_link(state.address, HOME, "Draw a scene on the Playground")
    words = (el("p", cause, role="status"), el("p", OWN_SCENE), el("p", playground))
    return [el("section.question.prose", el("h1", form.TITLES[answering.OWN]), *words)]


def _content(state: State) -> tuple[list[Element], Element]:
    """Return the words and the picture."""
    scene = state.scene
    if answering.needs_name(scene):
        return [form.welcome(scene)], blank("Your points will appear here.")
    try:
        exercise = answering.exercise_of(scene)
    except NoExactSolutionError as error:
        return _too_hard(state, str(error)), plane(scene, None, stroke=None, keyboard=None)
    verdict = answering.verdict(scene, exercise) if scene["checked"] else None
    words = [form.question(scene, exercise), form.reply(scene, exercise, verdict)]
    if answering.shows_working(scene):
        words.append(form.working(exercise))
    return words, figure(scene, exercise, verdict.points if verdict else ())


def _side_by_side(words: list[Element], picture: Element) -> Element:
    sheet = el("div.sheet", *words, tabindex=0, role="region", aria_label="Exercise")
    return el("div.figures", sheet, el("div.figure", picture))


def view(state: State) -> Element:
    return el("main.stage.exercise", form.bar(state), _side_by_side(*_content(state)))


def exported_view(state: State) -> Element:
    """The question with its worked solution, and nothing of the student's."""
    answering.refuse_if_withheld(state.workspace.scene)
    try:
        exercise = answering.exercise_of(state.scene)
    except NoExactSolutionError as error:
        raise SceneError(str(error)) from error
    scene = state.scene.set(working=True, personal=False, picked=None)
    picture = _plane(scene, _solution(scene, exercise), _numbers(scene, exercise), None)
    words = [form.question(scene, exercise), form.working(exercise)]
    return el("main.stage.exercise", _side_by_side(words, picture))
