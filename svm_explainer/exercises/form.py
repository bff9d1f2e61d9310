"""The Exercises page's bar, its heading, its feedback, and the worked solution."""

from ..live import Element, download, edit, el
from ..page import State, memo
from ..scene import Scene
from ..scene.workspace import MINE
from ..ui.controls import button, control
from ..ui.toolbar import menu, source_picker
from . import answering, catalogue, inputs
from .catalogue import TOPICS, Exercise
from .checks import Verdict
from .inputs import math_table, typeset
from .notation import WorkedStep
from .worked import worked_solution

TITLES: dict[str, str] = dict(
    [*catalogue.TITLES.items(), (answering.OWN, "Work out your own scene")]
)


def _numbering(scene: Scene) -> list[Element]:
    number = el(
        "input.box",
        value=str(scene["problem"]),
        aria_label="Problem",
        autocomplete="off",
        on={"change": edit("pose", name="problem")},
    )
    following = (scene["problem"] + 1) % (catalogue.LAST_PROBLEM + 1)
    one_each = button(
        el("span.tick"),
        "One each",
        on=edit("pose", name="personal", value=not scene["personal"]),
        pressed=scene["personal"],
        kind="switch",
        title="Each student's name gives another problem",
    )
    onward = button("Next", on=edit("pose", name="problem", value=following))
    return [el("label.field", el("span.label", "Problem"), number), onward, one_each]


def _option(kind: str) -> Element:
    return el("option", TITLES[kind], value=str(kind))


def _latex_buttons(scene: Scene) -> Element:
    printing = scene["printing"]
    for_class = button("For a class", on=edit("set", printing=not printing), pressed=printing)
    buttons = [] if printing else [button("Sheet", on=download("sheet"))]
    if scene.gives_answers and not printing:
        buttons.append(button("Answer key", on=download("key")))
    if answering.is_seeded(scene):
        buttons.append(for_class)
    return control(scene, "menu", el("span.label", "LaTeX"), *buttons)


def bar(state: State) -> Element:
    scene = state.scene
    picker = el(
        "select",
        *(el("optgroup", *map(_option, kinds), label=topic) for topic, kinds in TOPICS.items()),
        _option(answering.OWN),
        value=scene["kind"],
        aria_label="Kind of exercise",
        on={"change": edit("pose", name="kind")},
    )
    seeded = answering.is_seeded(scene)
    posing = control(scene, "example", picker, *(_numbering(scene) if seeded else ()))
    whose = None if seeded else source_picker(state, {MINE: "My points"})
    ending = el("div.ending", _latex_buttons(scene), menu(scene, brief=True))
    return el("div.bar.essential", posing, whose, ending)


def _heading(scene: Scene) -> list[Element]:
    title = el("h1", TITLES[scene["kind"]])
    if not (scene["personal"] and answering.is_seeded(scene)):
        return [title]
    return [title, inputs.name_box(scene["student"], edit("pose", name="student"))]


def welcome(scene: Scene) -> Element:
    invitation = "Type your name or number and press Enter, to get a problem of your own."
    return el("section.question", *_heading(scene), el("p.hint", invitation))


def question(scene: Scene, exercise: Exercise) -> Element:
    return el("section.question", *_heading(scene), inputs.question(exercise))


def verdict_box(verdict: Verdict | None) -> Element:
    if verdict is None:
        return el("div.verdict", role="status")
    mark = "✓ " if verdict.right else "✗ " if verdict.understood else ""
    said = typeset(mark + verdict.message)
    return el("div.verdict", said, role="status", data_right=int(verdict.right))


def reply(scene: Scene, exercise: Exercise, verdict: Verdict | None) -> Element:
    check = button("Check", on=edit("set", checked=True), kind="primary")
    show = button(
        "Worked solution", on=edit("set", working=not scene["working"]), pressed=scene["working"]
    )
    buttons = el("div.row.actions", check, show if scene.gives_answers else None)
    form = inputs.answer_form(exercise, answering.answer_of(scene))
    return el("section.reply", *form, buttons, verdict_box(verdict))


def related(scene: Scene) -> Element | None:
    """Offer the other kinds of this topic, since a lesson links to only one."""
    topic = next((kinds for kinds in TOPICS.values() if scene["kind"] in kinds), None)
    if topic is None:
        return None
    others = (
        button(title, on=edit("pose", name="kind", value=kind), kind="chip")
        for kind, title in topic.items()
        if kind != scene["kind"]
    )
    offer = control(scene, "example", el("span.label", "Try also"), *others, kind="row")
    return el("section.related", offer)


def _step(number: int, step: WorkedStep) -> list[Element | None]:
    formulas = "".join(f"\n\n$${formula}$$" for formula in step.formulas)
    return [
        el("h2", f"{number}. {step.title}"),
        typeset(" ".join(step.prose) + formulas),
        math_table(step.table) if step.table else None,
    ]


def _worked(exercise: Exercise) -> Element:
    steps = enumerate(worked_solution(exercise), start=1)
    parts = (part for number, step in steps for part in _step(number, step))
    return el("section.worked", *parts, aria_label="Worked solution")


def working(exercise: Exercise) -> Element:
    return memo(_worked, exercise)
