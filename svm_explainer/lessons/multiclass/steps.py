"""Many classes: one-vs-rest, one-vs-one, and the two-class SVMs that they are made of."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from itertools import combinations
from math import comb

import numpy as np

from svm_engine import Status
from svm_engine.multiclass import BinaryPart
from svm_explainer.course import Picture, lesson_page, step
from svm_explainer.course.pieces import beside, c_control, c_lowered, probe_marks
from svm_explainer.figures.chart import class_role
from svm_explainer.figures.optimum import Optimum
from svm_explainer.figures.plane import faded, rings, separator, view_of
from svm_explainer.figures.theme import colour
from svm_explainer.live import (
    Element,
    Live,
    Text,
    Value,
    Values,
    choose,
    count,
    edit,
    el,
    take,
    text,
)
from svm_explainer.page import State
from svm_explainer.scene import Choice, Flag, Scene, probe
from svm_explainer.scene.edits import flip
from svm_explainer.scene.points import LABELS
from svm_explainer.scene.stroke import draw
from svm_explainer.scene.workspace import EXAMPLE
from svm_explainer.ui.controls import choice, control, toggle
from svm_explainer.ui.layout import card
from svm_explainer.ui.narration import NO_BOUNDARY, support_counts, why_uncertified
from svm_explainer.ui.toolbar import kernel_picker
from svm_explainer.ui.tools import class_buttons

from . import charts, downloads, moves
from .charts import Regions, many_class_plane
from .examples import FIVE_CLASSES, IN_A_ROW, PENGUINS, THREE_CLASSES
from .mathematics import Decision
from .training import ONE_VS_ONE, ONE_VS_REST, SCHEMES, committees, key_of, parts_of, trained

# A hard margin often cannot part one class from all the rest, and it has no c to move.
EVERY_STEP = {"requires": {"margin": "soft"}, "needs_boundary": False}
NUMBERS = range(1, len(LABELS) + 1)
EVERY_SVM = (
    *(f"{j}_vs_rest" for j in NUMBERS),
    *(f"{j}_vs_{k}" for j, k in combinations(NUMBERS, 2)),
)
ONE_CLASS = "With one class there is nothing to separate. Choose another, and click on the plane."
TWO_CLASSES = (
    "These points have only two classes, so one SVM is enough. Press 3, or choose a third class "
    "under “Edit points”, and click on the plane."
)

View = Callable[[State], Picture]


def _class_picker(scene: Scene) -> Element:
    buttons = class_buttons(scene, moves.offered_classes(scene))
    return control(scene, "points", el("div.field", el("span.label", "Click to add"), buttons))


def _scheme_picker(scene: Scene) -> Element:
    return choice(scene, "scheme", "Scheme", {name: name for name in SCHEMES}, labelled=False)


def _with_enough_classes(view: View) -> View:
    """Give a step the counts that its text has, and say when it has too few classes."""

    @wraps(view)
    def checked(state: State) -> Picture:
        scene, size = state.scene, len(state.scene.points.present)
        if size < 2:
            return Picture(
                many_class_plane(scene, None), ONE_CLASS, controls=[_class_picker(scene)]
            )
        picture = replace(view(state), numbers={"classes": size, "pairs": comb(size, 2)})
        return replace(picture, caveat=TWO_CLASSES) if size == 2 else picture

    return checked


def _doubt(state: State, *optima: Optimum) -> str:
    certified = all(best.solution.status == Status.OPTIMAL for best in optima)
    return "" if certified else why_uncertified(state)


def _name(scene: Scene, number: Value) -> Live:
    return text("class {name}", name=take(list(scene.points.names), number))


def _tally(scene: Scene, decision: Decision, style: str = "") -> Live:
    """List each class with its score or its votes, at the decision's one place."""
    items = {
        f"item{number}": text(
            f"{{merit:{style}}} for class {{name}}", name=scene.points.names[number], merit=merit[0]
        )
        for number, merit in zip(decision.classes, decision.merits, strict=True)
    }
    return text(", ".join(f"{{{key}}}" for key in items), **items)


def _other_points(state: State, subject: str) -> str:
    if state.workspace.source == EXAMPLE or "steps" in state.scene.hide:
        return ""
    return f"What the text says about {subject} is about the lesson’s example."


@step("one-vs-rest", THREE_CLASSES, prepare=moves.probe_in_first_class, **EVERY_STEP)
@_with_enough_classes
def one_vs_rest(state: State) -> Picture:
    scene, (committee,) = state.scene, committees(state, ONE_VS_REST)
    regions, settled = Regions(committee, view_of(scene)), scene["highest"]
    traces = regions.verdicts() if settled else regions.claims()
    traces += charts.boundaries(scene, committee, regions, firm=not settled)
    marks, handles = probe_marks(scene, beside("new"), "the new point")
    here = committee.at(np.array([scene["probe"]]))
    claims = sum(1 * (f[0] > 0) for f in here.scores)
    winner = _name(scene, here.predicted[0])
    verdict: Text = choose(
        claims == 1,
        text("Only {winner} claims it.", winner=winner),
        choose(claims == 0, "No class claims it.", text("{k} classes claim it.", k=claims)),
    )
    if settled:
        verdict = text("So it goes to {winner}.", winner=winner)
    said = "The new point scores {scores}. {verdict}"
    return Picture(
        many_class_plane(scene, None, traces, marks, handles),
        text(said, scores=_tally(scene, here, "2f"), verdict=verdict),
        done=(claims != 1) & settled,
        controls=[
            _class_picker(scene),
            toggle(scene, "highest", "Highest score wins"),
            c_control(scene, committee.optima[0]),
        ],
        caveat=_doubt(state, *committee.optima),
    )


@step("one-vs-one", THREE_CLASSES, prepare=moves.probe_in_first_class, **EVERY_STEP)
@_with_enough_classes
def one_vs_one(state: State) -> Picture:
    scene, (committee,) = state.scene, committees(state, ONE_VS_ONE)
    regions = Regions(committee, view_of(scene))
    traces = [*regions.verdicts(), *charts.boundaries(scene, committee, regions, firm=False)]
    marks, handles = probe_marks(scene, beside("new"), "the new point")
    here = committee.at(np.array([scene["probe"]]))
    tied, winner = here.tied[0] > 0, _name(scene, here.predicted[0])
    verdict = choose(
        tied,
        text("It is a tie, and {winner} gets it only by being listed first.", winner=winner),
        text("So it goes to {winner}.", winner=winner),
    )
    said = "The new point’s votes are {votes}. {verdict}"
    return Picture(
        many_class_plane(scene, None, traces, marks, handles),
        text(said, votes=_tally(scene, here), verdict=verdict),
        done=tied,
        controls=[_class_picker(scene), c_control(scene, committee.optima[0])],
        caveat=_doubt(state, *committee.optima),
    )


def _svm_picker(scene: Scene, schemes: dict[str, list[BinaryPart]], chosen: str) -> Element:
    def options(parts: Sequence[BinaryPart]) -> list[Element]:
        return [el("option", charts.title_of(scene, part), value=key_of(part)) for part in parts]

    menu = el(
        "select",
        *(el("optgroup", *options(parts), label=name) for name, parts in schemes.items()),
        value=chosen,
        aria_label="SVM to show",
        on={"change": edit("assign", name="svm")},
    )
    return el("label.field", el("span.label", "Show"), menu)


@step("one-svm", THREE_CLASSES, **EVERY_STEP)
@_with_enough_classes
def one_svm(state: State) -> Picture:
    scene = state.scene
    schemes = {name: parts_of(scene, name) for name in (ONE_VS_REST, ONE_VS_ONE)}
    by_key = {key_of(part): part for parts in schemes.values() for part in parts}
    part = by_key.get(scene["svm"], schemes[ONE_VS_REST][0])
    (best,) = trained(state, [part])
    fit, (negative, margin, positive) = best.fit, separator(scene, best.fit)
    other = "paper" if part.negative is None else class_role(part.negative)
    traces = [
        negative | {"fillcolor": colour(other, 0.08)},
        margin,
        positive | {"fillcolor": colour(class_role(part.positive), 0.08)},
        *rings(fit, kinds=False),
    ]
    unseen = ~np.isin(np.arange(len(scene.points)), part.rows)
    caption = text(
        "The SVM for {title} sees {seen} {n} points. {supports}",
        title=charts.title_of(scene, part),
        seen=f"{len(part.rows)} of the" if unseen.any() else "all",
        n=len(scene.points),
        supports=choose(fit.has_boundary, text("It has {k}.", k=support_counts(fit)), NO_BOUNDARY),
    )
    return Picture(
        many_class_plane(
            scene, fit, traces, [faded(scene, unseen, "not seen")] * int(unseen.any())
        ),
        caption,
        done=part.negative is not None,
        controls=[
            _class_picker(scene),
            _svm_picker(scene, schemes, key_of(part)),
            c_control(scene, best),
        ],
        caveat=_doubt(state, best),
    )


@step("compare", IN_A_ROW, **EVERY_STEP)
@_with_enough_classes
def compare(state: State) -> Picture:
    scene, (rest, pairs) = state.scene, committees(state, ONE_VS_REST, ONE_VS_ONE)
    errors = [np.sum(committee.wrong) for committee in (rest, pairs)]
    caption = text(
        "On these {n} points one-vs-rest makes {rest}, and one-vs-one makes {pairs}.",
        n=len(scene.points),
        rest=count(errors[0], "mistake"),
        pairs=errors[1],
    )
    return Picture(
        charts.side_by_side(
            scene,
            (text("One-vs-rest, {k}", k=count(len(rest.parts), "SVM")), rest),
            (text("One-vs-one, {k}", k=count(len(pairs.parts), "SVM")), pairs),
        ),
        caption,
        done=scene.kernel == "rbf" != state.before.kernel,
        controls=[kernel_picker(scene), c_control(scene, rest.optima[0])],
        caveat=_doubt(state, *rest.optima, *pairs.optima) or _other_points(state, "class B"),
    )


def _whole_classifier(state: State) -> tuple[Picture, Values]:
    """Return the picture of the chosen scheme, and the class that it gives to each point."""
    scene, (committee,) = state.scene, committees(state, state.scene["scheme"])
    caption = text(
        "With {svms}, {scheme} makes {mistakes} on these {n} points.",
        svms=count(len(committee.parts), "SVM"),
        scheme=scene["scheme"],
        mistakes=count(np.sum(committee.wrong), "mistake"),
        n=len(scene.points),
    )
    picture = Picture(
        many_class_plane(scene, None, Regions(committee, view_of(scene)).verdicts()),
        caption,
        controls=[_scheme_picker(scene), c_control(scene, committee.optima[0])],
        caveat=_doubt(state, *committee.optima),
    )
    return picture, committee.predicted


@step("penguins", PENGUINS, **EVERY_STEP)
@_with_enough_classes
def penguins(state: State) -> Picture:
    scene, (picture, predicted) = state.scene, _whole_classifier(state)
    sizes = np.bincount(scene.points.numbers)
    smallest = min(scene.points.present, key=lambda number: sizes[number])
    scheme, slider = picture.controls
    return replace(
        picture,
        done=c_lowered(state) & (np.sum(predicted == smallest) == 0),
        charts=[card(None, charts.mistakes(scene, predicted), grow=0)],
        controls=[scheme, kernel_picker(scene), slider],
        caveat=picture.caveat or _other_points(state, "the birds"),
    )


@step("recap", FIVE_CLASSES, **EVERY_STEP)
@_with_enough_classes
def recap(state: State) -> Picture:
    return _whole_classifier(state)[0]


_LESSON = lesson_page(
    "multiclass",
    [one_vs_rest, one_vs_one, one_svm, compare, penguins, recap],
    options={
        "highest": Flag(),
        "svm": Choice(EVERY_SVM),
        "scheme": Choice(tuple(SCHEMES)),
        **probe.OPTIONS,
    },
    edits={
        name: moves.with_flips_going_round(usual)
        for name, usual in (("draw", draw), ("drag_probe", probe.drag), ("flip", flip))
    },
    downloads={"csv": downloads.spreadsheet, "script": downloads.script},
    can_balance=True,
)
PAGE = replace(
    _LESSON,
    many_classes=True,
    keys=lambda state: _LESSON.keys(state) | moves.class_keys(state.scene),
)
