"""Solvers: real iterations, one at a time."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from svm_engine import History
from svm_explainer.course import Picture, Step, example, lesson_page, step
from svm_explainer.course.pieces import HARD_WITH_BIAS, ROSENBERG, c_control, recap
from svm_explainer.figures.chart import Trace, glow
from svm_explainer.figures.convergence import gap, objectives, recorded, relative_gap
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.multipliers import multipliers
from svm_explainer.figures.plane import boundary, plane, separator
from svm_explainer.figures.point_labels import point_numbers
from svm_explainer.live import Element, Text, Value, choose, el, keep, take, text, variable
from svm_explainer.page import State
from svm_explainer.scene import Integer, Number, Scene
from svm_explainer.ui.layout import card, working
from svm_explainer.ui.slider import dial, player

from . import charts, listing

BLUE, ORANGE = [(1, 1), (0.4, 2.4), (2.6, 0.2)], [(-0.6, -0.2), (0.8, -1.2), (-2.4, 0.8)]
SIX_POINTS = example(BLUE, ORANGE, c=3, window=(-3.2, 3.4, -2.8, 3.2))
BLOBS = example(example="blobs", n=40, seed=1, noise=0.3, c=10)
END = 999  # past the last frame of any run
RACE_FRAMES = 200
FRAME = variable("frame")
NEAR = 0.05  # relative error below which a run has come close
ENDINGS = {True: "finishes", False: "is stopped"}
CHARTS_BESIDE = ("gap", "smo", "code")  # the other steps have one wide chart, below the plane
RUN = {"main_slider": "frame", "options": {"frame": 0}}
JUST_HOLDS = 1e-6  # on y·f; ten times what the certificate allows a point on the margin


@step("slater", SIX_POINTS, assumes=HARD_WITH_BIAS, main_slider="scale")
def slater(state: State) -> Picture:
    scene, best, scale = state.scene, state.solution, variable("scale")
    scaled = scene.problem, scale * best.alpha, scale * best.b
    if (coefficients := Fit.of(best).coefficients) is None:
        fit = Fit.from_multipliers(*scaled)
    else:  # summing such large kernel values would lose f to rounding
        fit = Fit.from_polynomial(*scaled, scene.problem.c, scale * coefficients)
    # A soft margin can meet any constraint strictly, by taking more slack.
    surplus = fit.margins - 1 + (0 if scene.hard else scale * best.slack + np.maximum(scale - 1, 0))
    least = np.min(surplus)
    caption = choose(
        least > JUST_HOLDS,
        text("Every constraint holds with room to spare: at least {least:2f}.", least=least),
        choose(
            least < -JUST_HOLDS, "Some constraints are broken.", "Some constraints only just hold."
        ),
    )
    return Picture(
        plane(scene, None, separator(scene, fit)),
        caption,
        done=least > 0.1,
        charts=[card("Room in each constraint", charts.surpluses(scene, surplus))],
        controls=[dial(scene, "scale", "Multiply the optimal w and b by", 0.5, 2.5, local=True)],
    )


def _iterate(scene: Scene, history: History, frame: Value) -> Fit:
    return Fit.from_multipliers(scene.problem, take(history.alpha, frame), take(history.b, frame))


def _column(state: State, *cards: Element) -> Element:
    return el("div.column", *cards, data_key=f"run {state.scene['step']}")


def _still_running(state: State) -> Picture:
    """The optimum, while the last run's charts stay in place."""
    scene, fit = state.scene, Fit.of(state.solution)
    return Picture(
        plane(scene, fit, separator(scene, fit)),
        "The solver is running.",
        charts=[keep(f"run {scene['step']}", working())],
        beside=scene["step"] in CHARTS_BESIDE,
        controls=[keep("player", player("frame", 0, 1, "step", 1))],
    )


def _of_run(
    method: str,
) -> Callable[[Callable[[State, History], Picture]], Callable[[State], Picture]]:
    """Give a view the recorded run of a solver, as soon as there is one."""

    def with_run(view: Callable[[State, History], Picture]) -> Callable[[State], Picture]:
        def once_recorded(state: State) -> Picture:
            history = state.later(recorded, state.scene.problem, method)
            return _still_running(state) if history is None else view(state, history)

        return once_recorded

    return with_run


def _at_frame(
    state: State,
    history: History,
    caption: Text,
    *cards: Element,
    marks: list[Trace] | None = None,
) -> Picture:
    """A run at the player's frame. The task is done at its last frame."""
    scene, last = state.scene, len(history.steps) - 1
    fit = _iterate(scene, history, FRAME)
    traces = [
        *separator(scene, fit),
        boundary(scene, Fit.of(state.solution), "muted", "dot", "optimum"),
    ]
    short = f"This run stops at step {history.steps[-1]:,}, before the gap has closed."
    return Picture(
        plane(scene, fit, [*traces, *(marks or ())], point_numbers(scene)),
        text("Step {step}. {caption}", step=take(history.steps, FRAME), caption=caption),
        done=np.greater_equal(FRAME, last) & history.converged,
        charts=[_column(state, *cards)],
        beside=state.scene["step"] in CHARTS_BESIDE,
        controls=[player("frame", scene["frame"], last, "step", float(np.clip(last / 3, 4, 10)))],
        caveat="" if history.converged else short,
    )


@step("gap", BLOBS, number=1, **RUN)
@_of_run("smo")
def duality_gap(state: State, history: History) -> Picture:
    upper, lower = take(history.best_primal, FRAME), take(history.dual, FRAME)
    picture = _at_frame(
        state,
        history,
        text("The optimum lies between {lower:6g} and {upper:6g}.", lower=lower, upper=upper),
        card(
            "The best [primal](primal) value and the [dual](dual)",
            objectives(history, FRAME, state.solution.primal),
        ),
        card("Their gap, as a share of the primal", gap(history, FRAME)),
    )
    return replace(picture, numbers={"primal": upper, "dual": lower, "gap": abs(upper - lower)})


@step("smo", SIX_POINTS, number=2, assumes=ROSENBERG, **RUN)
@_of_run("smo")
def smo(state: State, history: History) -> Picture:
    scene = state.scene
    assert history.pair is not None
    assert history.unclipped is not None
    assert history.clipped is not None
    first, second = (take(column, FRAME) + 1 for column in history.pair.T)
    clipped = take(np.not_equal(history.unclipped, history.clipped)[:, 0], FRAME)
    fate = choose(
        clipped,
        "The peak is outside the box, so the step stops at the wall.",
        "The peak is inside the box.",
    )
    who = (
        "SMO now picks points {first} and {second}. "
        if scene.bias
        else "Point {first} moves alone. "
    )
    caption = choose(
        first > 0,
        text(who + "{fate}", first=first, second=second, fate=fate),
        "This is the end of the run.",
    )
    picture = _at_frame(
        state,
        history,
        caption,
        card("The multipliers", multipliers(scene, _iterate(scene, history, FRAME)), grow=0.7),
        card(
            "The chosen pair in its box",
            charts.smo_step(history, FRAME, scene.problem.C, scene.bias),
            grow=1.3,
        ),
        marks=[glow([take(column, take(history.pair, FRAME)) for column in scene.points.X.T], 30)],
    )
    return replace(picture, done=np.greater_equal(FRAME, min(3, len(history.steps) - 1)))


@step("code", SIX_POINTS, assumes=ROSENBERG, **RUN)
def code(state: State) -> Picture:
    scene = state.scene
    if len(scene.points) > listing.MOST_POINTS:
        fit = Fit.of(state.solution)
        caveat = f"The plain solver is for at most {listing.MOST_POINTS} points."
        return Picture(plane(scene, fit, separator(scene, fit)), "", caveat=caveat)
    if (run := state.later(listing.line_by_line, scene.problem)) is None:
        return _still_running(state)
    fit = Fit.from_multipliers(scene.problem, take(run.alpha, FRAME), take(run.b, FRAME))
    chosen = glow([take(column, take(run.chosen, FRAME)) for column in scene.points.X.T], 30)
    taken, last = take(run.steps_taken, FRAME), len(run.line) - 1
    said = "{what} (Steps so far: {taken}. The dual is {dual:3g}, and its maximum {best:3g}.)"
    what = take(listing.in_words(run.source), take(run.line, FRAME))
    return Picture(
        plane(scene, fit, [*separator(scene, fit), chosen]),
        text(said, what=what, taken=taken, dual=fit.dual, best=state.solution.dual),
        done=taken >= 1,
        charts=[
            _column(
                state,
                card(
                    "svm_engine/textbook/smo.py", listing.listing(run.source, take(run.line, FRAME))
                ),
            )
        ],
        beside=True,
        controls=[player("frame", scene["frame"], last, "line", 0.6 * last)],
    )


@step("interior-point", SIX_POINTS, number=3, assumes={"margin": "soft"}, **RUN)
@_of_run("interior_point")
def interior_point(state: State, history: History) -> Picture:
    caption = text("Now μ = {mu:2g}, and no multiplier is exactly 0.", mu=take(history.mu, FRAME))
    chart = card(
        "Each multiplier, as μ falls", charts.central_path(state.scene, history, FRAME), grow=1.25
    )
    return _at_frame(state, history, caption, chart)


@step("pegasos", BLOBS, number=4, requires={"margin": "soft"}, **RUN)
@_of_run("subgradient")
def pegasos(state: State, history: History) -> Picture:
    least = state.solution.primal
    times = history.best_primal[-1] / least
    over = take(relative_gap(history, least), FRAME)
    picture = _at_frame(
        state,
        history,
        text("Its true error is {over:%}.", over=over),
        card(
            "How far it is from the optimum", charts.blind_descent(history, FRAME, least), grow=1.25
        ),
    )
    far = (
        f"Here it does not get close: it ends at {times:.2g} times the optimum. Its steps are too "
        "crude for a large c, or for features far from 0; standardising the points helps."
    )
    return replace(
        picture,
        done=np.greater_equal(FRAME, len(history.steps) - 1),
        caveat="" if times < 1 + NEAR else far,
    )


def _race(state: State) -> Picture:
    scene = state.scene
    methods = [name for name in charts.NAMES if name != "subgradient" or not scene.hard]
    runs = [state.later(recorded, scene.problem, method) for method in methods]
    if any(run is None for run in runs):
        waiting = _still_running(state)
        return replace(waiting, controls=[*waiting.controls, c_control(scene, None)])
    last = max(run.steps[-1] for run in runs)
    clock = (last + 1.5) ** (FRAME / RACE_FRAMES) - 1  # in steps, evenly along the log axis
    lines = [
        boundary(
            scene,
            _iterate(scene, run, charts.frame_at(run, np.floor(clock))),
            charts.RACE_ROLES[run.method],
            name=charts.NAMES[run.method],
        )
        for run in runs
    ]
    ends = (
        f"{charts.NAMES[run.method]} {ENDINGS[run.converged]} at step {run.steps[-1]:,}"
        for run in runs
    )
    chart = card("The race", charts.race(runs, clock, state.solution.primal), grow=1.25)
    return Picture(
        plane(scene, None, lines),
        f"{'; '.join(ends)}.",
        done=scene.c > state.before.c,
        charts=[_column(state, chart)],
        controls=[
            player("frame", scene["frame"], RACE_FRAMES, "moment", 10),
            c_control(scene, None),
        ],
    )


race = Step("race", _race, BLOBS, number=5, assumes={"margin": "soft"}, main_slider="frame")

PAGE = lesson_page(
    "solvers",
    [slater, duality_gap, smo, code, interior_point, pegasos, race, recap(BLOBS)],
    options={"frame": Integer(END, 0, END), "scale": Number(1.0, 0.5, 2.5)},
)
