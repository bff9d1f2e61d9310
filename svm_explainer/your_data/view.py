"""The page: the form, and beside it the picture and the results."""

from ..data import Table
from ..figures.optimum import optimum
from ..figures.plane import answer, plane
from ..live import Child, Element, download, el
from ..page import State
from ..scene import Scene
from ..ui import toolbar
from ..ui.controls import button, choice, control, panel_button
from ..ui.layout import blank, stage
from ..ui.narration import commentary, narration
from ..ui.slider import c_slider, dial
from . import form
from .many_classes import many_classes, svm_picker
from .prepared import Prepared, Unusable, prepared, table_of
from .preview import preview
from .two_classes import EVERY_PAGE, two_classes

NO_POINTS = "There are no points yet. Choose a file, or paste some cells."


def _bar(scene: Scene, ready: Prepared | None) -> Element:
    kernel = toolbar.kernel_picker(scene)
    if ready and ready.study.has_many_features:
        usual = ready.study.usual_gamma
        gamma = dial(scene, "gamma", "γ", usual / 100, usual * 100, log=True)
        kernel = toolbar.kernel_picker(scene, gamma)
    formulation, balance = toolbar.formulation_picker(scene), toolbar.balance_switch(scene)
    return el("div.bar.settings", formulation, kernel, balance)


def _tools(scene: Scene, ready: Prepared | None) -> Element:
    has_table, pictured = ready is not None, scene["showing"] == "picture"
    svm = svm_picker(scene, ready) if ready and ready.study.multiclass and pictured else None
    shown = choice(scene, "showing", "Show", {"picture": "Picture", "table": "Table"}, False)
    export = control(scene, "menu", panel_button(scene, "export", "Export"))
    files = (
        button("Predictions", on=download("csv"), title="Every row’s score and class, as CSV"),
        button("Script", on=download("script"), title="Python that reproduces the predictions"),
    )
    offered = control(scene, "menu", *files) if has_table and scene.gives_answers else None
    return el(
        "div.bar.heading",
        el("div.cluster", shown if has_table else None, svm, toolbar.undo_button(), offered),
        el("div.ending", toolbar.reveal_button(scene), toolbar.menu(scene, brief=True), export),
    )


def fit_view(state: State, ready: Prepared, bars: tuple[Element, ...] = ()) -> Element:
    return (many_classes if ready.study.multiclass else two_classes)(state, ready, bars)


def _without_table(state: State) -> Element:
    scene, best = state.scene, optimum(state)
    figure = plane(scene, best.fit, answer(scene, best), stroke=None, grips=None)
    words = narration(state, best, EVERY_PAGE) if len(scene.points) else commentary(NO_POINTS)
    footer = c_slider(scene, best), words
    return stage(state, figure, [], *footer, bars=[_tools(scene, None), _bar(scene, None)])


def _with_table(state: State, table: Table | Unusable, ready: Prepared | Unusable) -> Element:
    scene, tools = state.scene, _tools(state.scene, ready if isinstance(ready, Prepared) else None)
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
        elif isinstance(table, Table):
            fields.append(form.report(table, ready))
        fields += form.choice_fields(table, ready) if isinstance(table, Table) else []
        fields += form.reading_fields(table.reading)
        if isinstance(ready, Prepared):
            fields.append(form.other_pages(state.workspace.scene, ready))
    title = el("h1", (upload.name or "Pasted cells") if upload else "Your own data")
    aside = el("aside.form", title, *form.source(upload), *fields, aria_label="Your table")
    return el("main.with-form", aside, main | {"tag": "div"}, data_table=int(bool(upload)))
