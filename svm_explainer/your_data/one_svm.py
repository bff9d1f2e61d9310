"""The picture of one SVM on two classes, the words under it, and its charts."""

from dataclasses import dataclass, replace

import numpy as np

from svm_engine import KERNELS, Status

from ..analysis.support import ZERO_GUARD
from ..figures.fit import Fit
from ..figures.multipliers import multipliers
from ..figures.optimum import C, Optimum, Sweep, along
from ..live import Child, Element, Values, choose, count, el, text
from ..page import State
from ..ui.layout import blank, card
from ..ui.narration import (
    GUESS,
    NO_BOUNDARY,
    commentary,
    no_answer,
    support_counts,
    way_out,
    why_uncertified,
)
from .figures import many_features, tip, two_features, weights
from .projection import projection
from .study import Study
from .tips import term

AXES = (
    "Across is each row’s exact signed distance from the boundary in {space}. "
    "Up is the direction along the boundary in which the rows differ most."
)
NOTHING_TO_DRAW = "There is no boundary to draw."


@dataclass(frozen=True)
class Drawn:
    best: Optimum
    f: Values  # of every row, at the slider's c
    figure: Element


def drawn(state: State, study: Study, sweep: Sweep | None, share: float = 1.0) -> Drawn:
    """Draw `state.solution`, whose own c is this share of the scene's."""
    scene, solution = state.scene, state.solution
    if study.has_many_features:
        seen = projection(state, study, sweep, share)
        possible = solution.status != Status.INFEASIBLE
        figure = many_features(scene, study, seen) if possible else blank(NOTHING_TO_DRAW)
        return Drawn(seen.best, seen.f, figure)
    best = Optimum(solution, Fit.of(solution), sweep, False)
    if sweep and sweep.path:
        moved, moving = scene.c != C, along(sweep.path, solution.problem, C * share)
        best = Optimum(solution, best.fit.unless(moved, moving), sweep, moved)
    return Drawn(best, best.fit.at(study.X), two_features(scene, study, best))


def as_predicted(best: Optimum) -> Optimum:
    """Return it for counting errors. A score of exactly 0 gives class −1, so there it is none."""
    margins, y = best.fit.margins, best.fit.problem.y
    margins = np.where((margins == 0) & (y < 0), ZERO_GUARD, margins)
    return replace(best, fit=replace(best.fit, margins=margins))


def words(
    state: State, study: Study, best: Optimum, *remarks: Child, sentence: str | None = None
) -> Element:
    """What to say under the picture. Without a `sentence`, explain the axes of many features."""
    if reason := no_answer(state):
        return commentary(reason, way_out(state))
    if state.scene.hides_answer:
        return commentary(GUESS)
    fit, kernel = as_predicted(best).fit, state.scene.kernel
    headline = text(
        "{supports} · {margin} · {errors}",
        supports=support_counts(fit),
        margin=choose(fit.has_boundary, text("margin {margin}", margin=fit.margin), "w = 0"),
        errors=count(np.sum(fit.margins <= 0), "training error"),
    )
    space = f"the {KERNELS[kernel].title} kernel’s feature space"
    if kernel == "linear":
        space = f"all {len(study.features):,} dimensions"
    doubt = f"{why_uncertified(state)} " if best.solution.status == Status.IMPRECISE else None
    distance = None
    if study.has_many_features:
        symbols = "The distance is ", term("score", "f"), " / ", term("norm", "‖w‖"), ". "
        distance = el("span", *symbols, hidden=choose(fit.has_boundary, 0, 1))
    said = choose(fit.has_boundary, sentence or AXES.format(space=space), NO_BOUNDARY)
    return commentary(said, doubt, distance, *remarks, headline=headline)


def charts(state: State, study: Study, shown: Drawn, standardised: bool) -> list[Element]:
    """The weights, if there are any, and the multipliers."""
    fit, resting_w, cards = shown.best.fit, state.solution.w, []
    if fit.w is not None and resting_w is not None:
        scale = ", for standardised features" if standardised else ""
        title = el("span", term("weight vector", "Weights w"), scale)
        cards.append(card(title, weights(study, fit.w, resting_w), key="weights"))
    bars = multipliers(state.scene, fit, tip=tip(study, fit, shown.f))
    return [*cards, card(term("Lagrange multiplier", "Lagrange multipliers α"), bars)]
