"""Kernels: curved boundaries from dot products alone."""

from functools import partial, reduce
from itertools import zip_longest

import numpy as np

from svm_engine import KERNELS, Matrix, Problem, Status, solve
from svm_engine.arrays import Indices
from svm_explainer.analysis.validation import cross_validation_at, too_few
from svm_explainer.common.scaling import standardised
from svm_explainer.course import Picture, example, lesson_page, step
from svm_explainer.course.pieces import (
    LINEAR,
    NOT_EDITABLE,
    ROSENBERG,
    beside,
    c_control,
    c_raised,
    noisy_moons,
    probe_marks,
    recap,
)
from svm_explainer.figures import space
from svm_explainer.figures.comparison import comparison
from svm_explainer.figures.fit import Fit
from svm_explainer.figures.multipliers import multipliers
from svm_explainer.figures.optimum import PATH_ENTRIES, following_c, sweeps_later
from svm_explainer.figures.plane import named_separator, plane, rings, separator
from svm_explainer.figures.point_labels import point_numbers
from svm_explainer.live import Element, Text, count, el, text, variable
from svm_explainer.page import State, memo
from svm_explainer.scene import Scene, probe
from svm_explainer.ui.controls import choice
from svm_explainer.ui.layout import card
from svm_explainer.ui.slider import dial, play_button
from svm_explainer.ui.toolbar import parameter_dial

from . import charts, mathematics, moves

CIRCLES = example(example="circles", n=40, noise=0.2, seed=6, c=100)
XOR = example(example="xor", n=20, noise=0.25, seed=2, degree=1, c=100)
SIX_POINTS = example([(1, 1.5), (2.2, 0.4), (2.4, 2)], [(-0.8, -0.6), (-2.4, 0.4), (-1, -2.2)])
FEW_MOONS = example(example="moons", n=14, noise=0.15, seed=5, kernel="rbf", c=100)
MOONS = example(example="moons", n=40, noise=0.15, seed=3, kernel="rbf", c=1)
NOISY_MOONS = noisy_moons(gamma=0.01, c=100)
COMPARED: dict[str, dict[str, str | int]] = {
    "Linear": {"kernel": "linear"},
    "Degree 2": {"kernel": "poly", "degree": 2},
    "Degree 3": {"kernel": "poly", "degree": 3},
    "RBF": {"kernel": "rbf"},
}
GRAM_POINTS = 120  # more rows than this would be thinner than a few pixels
AGREEMENT = 1e-5  # scores that differ by less look the same in every digit that is shown
ROUNDED_APART = (
    "On these points the two disagree, though only through rounding: at this degree the numbers "
    "outgrow 64-bit arithmetic. Lower the degree, or standardise the points."
)


def _errors(fit: Fit) -> Text:
    return count(np.sum(fit.margins <= 0), "error")


def _plain_fit(state: State) -> Element:
    scene, fit = state.scene, Fit.of(state.solution)
    return plane(scene, fit, separator(scene, fit, margin=False))


@step(
    "lift",
    CIRCLES,
    number=1,
    assumes=ROSENBERG,
    requires=LINEAR,
    options={"height": 0.0},
    problem=lambda scene: mathematics.lifted(scene.problem, scene["lift"]),
    main_slider="height",
)
def lift(state: State) -> Picture:
    scene, fit, height = state.scene, Fit.of(state.solution), variable("height")
    traces = named_separator(scene, fit, (), charts.lifted_grid(scene, fit))
    raising = dial(scene, "height", "Lift", 0, 1, local=True, seconds=2.5)
    apart = (state.solution.margins > 0).all()
    return Picture(
        plane(scene, fit, traces),
        text(
            "Once the points are lifted, a flat plane makes {errors} on them.", errors=_errors(fit)
        ),
        done=height > 0.9,
        charts=[card("The lifted points; drag to turn them", charts.lift(scene, fit, height))],
        beside=True,
        controls=[
            el("div.player", play_button("height", "the lift"), raising),
            choice(scene, "lift", "x₃ =", charts.LIFT_NAMES),
        ],
        caveat="" if apart else "This third feature is not enough for these points.",
    )


def _gram_rows(scene: Scene) -> Indices:
    """The points whose rows are shown, class +1 first."""
    order = np.argsort(-scene.points.y, kind="stable")
    return order[np.unique(np.linspace(0, len(order) - 1, GRAM_POINTS).astype(int))]


def _gram_card(scene: Scene, title: str, matrix: Matrix, rows: Indices) -> Element:
    part = f", on {len(rows)} of the points" if len(rows) < len(scene.points) else ""
    return card(title + part, charts.gram_matrix(matrix, rows), grow=1.4)


@step("gram", SIX_POINTS, number=3, assumes=LINEAR, shown=moves.rotated, main_slider="rotation")
def gram(state: State) -> Picture:
    scene, fit, rows = state.scene, Fit.of(state.solution), _gram_rows(state.scene)
    X, traces = scene.points.X[rows], [*separator(scene, fit), *rings(fit, kinds=False)]
    said = "Turned by {angle:0f}°, the margin is still {margin:4g}."
    return Picture(
        plane(
            scene, fit, traces, point_numbers(scene), **NOT_EDITABLE if scene["rotation"] else {}
        ),
        text(said, angle=scene["rotation"], margin=fit.margin),
        done=30 < scene["rotation"] < 330,
        charts=[
            _gram_card(scene, "The Gram matrix", scene.problem.kernel(X, X), rows),
            card("The multipliers", multipliers(scene, fit), grow=0.8),
        ],
        beside=True,
        controls=[dial(scene, "rotation", "Rotate the points", 0, 360)],
    )


@step("trick", XOR, number=2, requires={"kernel": "poly"}, main_slider="degree")
def trick(state: State) -> Picture:
    scene, best = state.scene, state.solution
    explicit = memo(solve, mathematics.explicit(scene.problem))
    by_kernel, by_features = mathematics.kernel_sum(best), scene.points.y * explicit.margins
    difference = float(np.abs(by_kernel - by_features).max())
    agree = difference < AGREEMENT
    said = "Degree {p} has {k} features, and makes {errors}. The two sets of scores {verdict}."
    verdict = "agree" if agree else text("differ by up to {gap}", gap=difference)
    features = explicit.problem.X.shape[1]
    return Picture(
        _plain_fit(state),
        text(said, p=scene.degree, k=features, errors=_errors(Fit.of(best)), verdict=verdict),
        done=scene.degree > state.before.degree,
        charts=[
            card("Each point’s score, both ways", charts.agreement(scene, by_kernel, by_features))
        ],
        beside=True,
        controls=[parameter_dial(scene, "degree")],
        caveat="" if agree else ROUNDED_APART,
    )


@step(
    "cost",
    example(example="xor", n=20, noise=0.25, seed=2, degree=2, gamma=0.3, c=100),
    requires={"kernel": "poly"},
    main_slider="degree",
)
def cost(state: State) -> Picture:
    degree = state.scene.degree
    by_features, by_kernel = mathematics.multiplications(100, degree)
    return Picture(
        _plain_fit(state),
        f"With d = 100 and degree {degree}: {by_features:,} multiplications by features, "
        f"and about {by_kernel} by the kernel.",
        done=degree >= 5 and degree > state.before.degree,
        charts=[card("The work for one dot product", charts.costs(degree), grow=1.35)],
        controls=[parameter_dial(state.scene, "degree")],
    )


@step(
    "rbf",
    FEW_MOONS,
    number=5,
    assumes={"kernel": "rbf"},
    prepare=partial(probe.placed, share=1.1, aside=0.05),
)
def rbf(state: State) -> Picture:
    scene, fit, y = state.scene, Fit.of(state.solution), state.scene.points.y
    terms = state.solution.alpha * y * scene.problem.kernel(scene.points.X, [scene["probe"]])[:, 0]
    numbers = {"blue": terms[y > 0].sum(), "orange": -terms[y < 0].sum(), "b": fit.b}
    score = fit.b + terms.sum()
    under = [
        *separator(scene, fit, margin=False),
        *charts.bump(scene, fit),
        *rings(fit, kinds=False),
    ]
    said = "Votes at x: {blue:2f} blue, {orange:2f} orange. With b = {b:2f} the score is {f:2f}."
    return Picture(
        plane(scene, fit, under, *probe_marks(scene, beside("x"), "the point x")),
        text(said, f=score, **numbers),
        done=bool(score < 0 and scene["probe"] != state.before["probe"]),
        charts=[card("The score at x, vote by vote", charts.assembly(scene, fit, terms))],
        numbers={"score": score},
    )


@step("compare", MOONS, requires={"margin": "soft"}, needs_boundary=False)
def compare(state: State) -> Picture:
    scene = state.scene
    problems = [scene.set(**kind).problem for kind in COMPARED.values()]
    sweeps = sweeps_later(state, problems, [1.0] * len(problems), PATH_ENTRIES)
    optima = {
        name: following_c(scene, memo(solve, problem), sweep, 1.0)
        for name, problem, sweep in zip_longest(COMPARED, problems, sweeps)
    }
    panels = [
        (text("{name}: {k}", name=name, k=_errors(best.fit)), best.fit)
        for name, best in optima.items()
    ]
    fewest = reduce(np.minimum, (np.sum(best.fit.margins <= 0) for best in optima.values()))
    unsure = " and ".join(
        name for name, best in optima.items() if best.solution.status != Status.OPTIMAL
    )
    return Picture(
        comparison(scene, panels),
        text("The fewest errors on these points: {k}.", k=fewest),
        done=c_raised(state) & (fewest == 0),
        controls=[c_control(scene, optima["Linear"])],
        caveat=unsure and f"Not certified, since the numbers are too extreme: {unsure}.",
    )


def training_error(problem: Problem) -> float:
    return float(np.mean(solve(problem).margins <= 0))


@step(
    "overfitting",
    NOISY_MOONS,
    number=6,
    assumes={"kernel": "rbf"},
    requires={"margin": "soft"},
    main_slider="gamma",
)
def overfitting(state: State) -> Picture:
    scene, parameters = state.scene, KERNELS[state.scene.kernel].parameters
    if too_few(scene.points.y) or not parameters:
        return Picture(_plain_fit(state), "", caveat=too_few(scene.points.y))
    name = parameters[0]
    values = np.geomspace(0.01, 100, 17) if name == "gamma" else np.arange(1.0, 9)
    problems = [scene.set(**{name: value}).problem for value in values]
    training, unseen = (
        np.array([state.later(measure, problem) for problem in problems], dtype=float)
        for measure in (training_error, cross_validation_at)
    )
    unseen /= len(scene.points)
    now = np.mean(state.solution.margins <= 0)
    return Picture(
        _plain_fit(state),
        text("The training error is {now:%}.", now=now),
        done=scene[name] > max(state.before[name], values[-5]),
        charts=[card(None, charts.flexibility(name, values, training, unseen), grow=1.1)],
        controls=[parameter_dial(scene, name)],
    )


@step("valid", FEW_MOONS, number=4, options={"sigmoid": False})
def valid(state: State) -> Picture:
    scene, rows = state.scene, _gram_rows(state.scene)
    X = scene.points.X[rows]
    if scene["sigmoid"]:  # far from the origin, tanh would be 1 for every pair
        matrix = mathematics.sigmoid(standardised(X, ())[0], scene.gamma)
    else:
        matrix = scene.problem.kernel(X, X)
    values = mathematics.eigenvalues(matrix)
    negative = int(np.sum(values < 0))
    titles = {False: f"{KERNELS[scene.kernel].title} kernel", True: "tanh(γ x·z − 1)"}
    unlucky = scene["sigmoid"] and not negative
    return Picture(
        _plain_fit(state),
        f"Negative eigenvalues: {negative} of {len(values)}. The plane keeps its own kernel.",
        done=negative > 0,
        charts=[
            _gram_card(scene, "The Gram matrix", matrix, rows),
            card("Its eigenvalues, from the largest down", charts.spectrum(values)),
        ],
        beside=True,
        controls=[choice(scene, "sigmoid", "Function", titles)],
        caveat="These few points happen to pass the test. Others do not." if unlucky else "",
    )


PAGE = lesson_page(
    "kernels",
    [lift, gram, trick, cost, rbf, compare, overfitting, valid, recap(FEW_MOONS)],
    options=moves.OPTIONS,
    edits={"drag_probe": probe.drag, "turn": space.turn},
)
