"""The page: the form, and beside it the picture and the results."""

import numpy as np

from svm_engine import KERNELS, Status

from ..data import Table
from ..figures.multipliers import multipliers
from ..figures.optimum import Optimum, optimum
from ..figures.plane import answer, plane
from ..live import Child, Element, choose, count, download, el, text
from ..page import State
from ..scene import Scene
from ..ui import toolbar
from ..ui.controls import button, choice, control, panel_button
from ..ui.layout import blank, card, stage
from ..ui.narration import (
    GUESS,
    NO_BOUNDARY,
    commentary,
    narration,
    no_answer,
    support_counts,
    way_out,
    why_uncertified,
)
from ..ui.slider import c_slider, dial
from . import form
from .figures import many_features, tip, two_features, weights
from .prepared import Prepared, Unusable, prepared, table_of
from .preview import preview
from .projection import projection
from .results import error_card

AXES = (
    "Across is each row’s exact signed distance from the boundary in {space}. "
    "Up is the direction along the boundary in which the rows differ most."
)
NO_POINTS = "There are no points yet. Choose a file, or paste some cells."
HOLLOW = "The SVM has learnt from the filled points. The hollow ones are held out, to test it."
EVERY_PAGE = "Every page works on these points."


def _bar(scene: Scene, ready: Prepared | None) -> Element:
    kernel = toolbar.kernel_picker(scene)
    if ready and ready.study.many:
        usual = ready.study.usual_gamma
        gamma = dial(scene, "gamma", "γ", usual / 100, usual * 100, log=True)
        kernel = toolbar.kernel_picker(scene, gamma)
    return el("div.bar.settings", toolbar.formulation_picker(scene), kernel)


def _tools(scene: Scene, has_table: bool) -> Element:
    shown = choice(scene, "showing", "Show", {"picture": "Picture", "table": "Table"}, False)
    export = control(scene, "menu", panel_button(scene, "export", "Export"))
    files = (
        button("Predictions", on=download("csv"), title="Every row’s score and class, as CSV"),
        button("Script", on=download("script"), title="Python that reproduces the predictions"),
    )
    offered = control(scene, "menu", *files) if has_table and scene.gives_answers else None
    return el(
        "div.bar.heading",
        el("div.cluster", shown if has_table else None, toolbar.undo_button(), offered),
        el("div.ending", toolbar.reveal_button(scene), toolbar.menu(scene, brief=True), export),
    )


def _words(state: State, ready: Prepared, best: Optimum) -> Element:
    """What to say under the picture of many features."""
    if reason := no_answer(state):
        return commentary(reason, way_out(state))
    if state.scene.hides_answer:
        return commentary(GUESS)
    fit, linear = best.fit, state.scene.kernel == "linear"
    headline = text(
        "{supports} · margin {margin} · {errors}",
        supports=support_counts(fit),
        margin=fit.margin,
        errors=count(np.sum(fit.margins <= 0), "training error"),
    )
    features = f"all {len(ready.study.features):,} dimensions"
    space = (
        features if linear else f"the {KERNELS[state.scene.kernel].title} kernel’s feature space"
    )
    sentence = choose(fit.has_boundary, AXES.format(space=space), NO_BOUNDARY)
    doubt = why_uncertified(state) if best.solution.status == Status.IMPRECISE else None
    return commentary(sentence, doubt, headline=headline)


def _fitted(state: State, ready: Prepared) -> tuple[Element, list[Element | None], list[Element]]:
    """Return the figure, the charts and the footer."""
    scene, study, solution = state.scene, ready.study, state.solution
    if study.many:
        seen = projection(state, study)
        best, f = seen.best, seen.f
        figure, words = many_features(scene, study, seen), _words(state, ready, best)
    else:
        best = optimum(state)
        f = best.fit.at(study.X)
        figure = two_features(scene, study, best)
        words = narration(state, best, HOLLOW if study.held_out else EVERY_PAGE)
    footer = [c_slider(scene, best), words]
    if solution.status == Status.INFEASIBLE:
        return blank("There is no boundary to draw.") if study.many else figure, [], footer
    fit, named = best.fit, None
    if fit.w is not None and solution.w is not None:
        scale = ", for standardised features" if study.standardise else ""
        named = card(f"Weights w{scale}", weights(study, fit.w, solution.w), key="weights")
    bars = multipliers(scene, fit, tip=tip(study, fit, f))
    charts = [error_card(state, ready, f, fit.c), named, card("Lagrange multipliers α", bars)]
    return figure, charts, footer


def fit_view(state: State, ready: Prepared, bars: tuple[Element, ...] = ()) -> Element:
    figure, charts, footer = _fitted(state, ready)
    return stage(state, figure, charts, *footer, bars=bars)


def _without_table(state: State) -> Element:
    scene, best = state.scene, optimum(state)
    figure = plane(scene, best.fit, answer(scene, best), stroke=None, grips=None)
    words = narration(state, best, EVERY_PAGE) if len(scene.points) else commentary(NO_POINTS)
    footer = c_slider(scene, best), words
    return stage(state, figure, [], *footer, bars=[_tools(scene, False), _bar(scene, None)])


def _with_table(state: State, table: Table | Unusable, ready: Prepared | Unusable) -> Element:
    scene, tools = state.scene, _tools(state.scene, isinstance(ready, Prepared))
    if isinstance(table, Unusable):
        return stage(state, blank("There is no table to show yet."), [], bars=[tools])
    if isinstance(ready, Unusable) or scene["showing"] == "table":
        return stage(state, preview(table, ready), [], bars=[tools])
    return fit_view(state, ready, (tools, _bar(scene, ready)))


def view(state: State) -> Element:
    upload, fields = state.scene.upload, list[Child]()
    if upload is None:
        main = _without_table(state)
    else:
        table, ready = table_of(upload), prepared(upload)
        main = _with_table(state, table, ready)
        if isinstance(ready, Unusable):
            cause = f"{ready.cause} Your points are as they were."
            fields.append(el("p.problem", cause, role="alert"))
        else:
            fields.append(el("p", " ".join(ready.report), data_testid="report"))
        fields += form.choice_fields(table, ready) if isinstance(table, Table) else []
        fields += form.reading_fields(table.reading)
        if isinstance(ready, Prepared):
            fields.append(form.other_pages(state.workspace.scene, ready))
    title = el("h1", (upload.name or "Pasted cells") if upload else "Your own data")
    aside = el("aside.form", title, *form.source(upload), *fields, aria_label="Your table")
    return el("main.with-form", aside, main | {"tag": "div"}, data_table=int(bool(upload)))
