"""Exercises: seeded problems, checked by the optimality conditions."""

import numpy as np

from ..figures.chart import diamonds, glow, labels, line, markers
from ..figures.fit import Fit
from ..figures.guess import trial_separator
from ..figures.plane import classifier, plane
from ..figures.theme import colour
from ..live import Element, Value, el
from ..page import Page, State
from ..scene import Scene
from ..ui.layout import blank, stage
from ..ui.narration import commentary
from . import Exercise, Kind, NoExactSolutionError
from . import answering as moves
from . import form as parts


def figure(state: State, exercise: Exercise, lit: tuple[int, ...]) -> Element:
    scene, X = state.scene, state.scene.points.X
    solved = exercise.shows_solution or moves.shows_working(scene)
    under = classifier(scene, Fit.of(state.solution)) if solved else []
    if exercise.after and moves.shows_working(scene):
        w, b = np.array(exercise.after.w, dtype=float), float(exercise.after.b)
        after = Fit.from_weights(scene.problem, w, b)
        under += trial_separator(scene, after, "afterwards", too_close=False)
    under.append(glow(X[list(lit)].T, 34))
    over = [
        labels(
            (X[:, 0] + 0.022 * scene.span, X[:, 1] + 0.022 * scene.span),
            [f" {k + 1}" for k in range(len(X))],
            "ink",
            "top right",
            14,
        )
    ]
    grips = None
    if exercise.kind == Kind.SUPPORT:
        picked = X[moves.picked(scene)].T
        over.append(markers(picked, colour("paper", 0), 26, edge=colour("primal"), edge_width=3))
        grips = tuple(X.T)
    elif exercise.kind == Kind.SEPARATOR:
        p, q = ends = moves.line_ends(scene)
        over += [
            line(np.transpose([p + 60 * (p - q), q + 60 * (q - p)]), "primal", 2.5),
            diamonds(ends.T),
        ]
        grips = tuple(ends.T)
    interaction: dict[str, Value] = {
        "stroke": "answer" if grips else None,
        "grips": grips,
        "keyboard": None,
    }
    return plane(scene, None, under, over, description="The exercise's points.", **interaction)


def view(state: State) -> Element:
    scene, bars = state.scene, [parts.bar(state.scene)]
    if scene["personal"] and not scene["student"]:
        return stage(
            state, blank("Type your name or number above to get your own problem."), [], bars=bars
        )
    try:
        exercise = moves.exercise_of(scene)
    except NoExactSolutionError as error:
        advice = "Draw a few points on the Playground, with Snap on and the linear kernel."
        return stage(
            state,
            plane(scene, None, stroke=None, keyboard=None),
            [],
            commentary(str(error), advice),
            bars=bars,
        )
    verdict = moves.verdict(scene, exercise) if scene["checked"] else None
    sheet = el(
        "div.column.scrolling",
        parts.question(scene, exercise, verdict),
        parts.working(exercise) if moves.shows_working(scene) else None,
        tabindex=0,
    )
    return stage(
        state, figure(state, exercise, verdict.points if verdict else ()), [sheet], bars=bars
    )


def shown(scene: Scene) -> Scene:
    return scene if scene["kind"] == moves.OWN else moves.posed(scene)


PAGE = Page(
    "exercises",
    "Exercises",
    view,
    options=moves.OPTIONS,
    edits=moves.EDITS,
    shown=shown,
    downloads=moves.DOWNLOADS,
)
