"""The Exercises page's bar, its question, the answer's form, and the worked solution."""

from collections.abc import Sequence

from ..live import Element, Sendable, download, edit, el, markup
from ..page import State, memo
from ..scene import Scene
from ..scene.workspace import MINE
from ..ui.controls import button, control, row
from ..ui.toolbar import menu, source_picker
from ..writing import mathml
from ..writing.markdown import to_html
from . import Exercise, Kind, Verdict, WorkedStep, answering, worked_solution
from .notation import Table

TITLES = {
    Kind.SUPPORT: "Pick the support vectors",
    Kind.SEPARATOR: "Draw the widest separator",
    Kind.SOLVE: "Solve it by hand",
    Kind.LARGER_C: "Predict: a higher price for slack",
    Kind.DELETE: "Predict: a deleted point",
    answering.OWN: "Work out your own scene",
}
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def _prose(source: str) -> Element:
    return markup("div.prose", to_html(source))


def _math(latex: str) -> Element:
    return markup("span", mathml.inline(latex))


def _box(name: str, value: str, operation: str, /, **arguments: Sendable) -> Element:
    on = {"change": edit(operation, **arguments)}
    return el("input.box", value=value, aria_label=name, autocomplete="off", on=on)


def _table(table: Table, last_column: Sequence[Element] = ()) -> Element:
    rows = []
    for k, cells in enumerate(table):
        content = [*map(_math, cells), *last_column[k : k + 1]]
        rows.append(el("tr", *(el("td" if k else "th", cell) for cell in content)))
    return el("table", el("tbody", *rows))


def _numbering(scene: Scene) -> list[Element]:
    number = _box("Problem", str(scene["problem"]), "pose", name="problem")
    following = (scene["problem"] + 1) % 10**6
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


def bar(state: State) -> Element:
    scene = state.scene
    picker = el(
        "select",
        *(el("option", title, value=str(kind)) for kind, title in TITLES.items()),
        value=scene["kind"],
        aria_label="Kind of exercise",
        on={"change": edit("pose", name="kind")},
    )
    seeded = answering.is_seeded(scene)
    posing = control(scene, "example", picker, *(_numbering(scene) if seeded else ()))
    whose = None if seeded else source_picker(state, {MINE: "My points"})
    key = button("Answer key", on=download("key")) if scene.gives_answers else None
    sheets = control(
        scene, "menu", el("span.label", "LaTeX"), button("Sheet", on=download("sheet")), key
    )
    ending = el("div.ending", sheets, menu(scene, brief=True))
    return el("div.bar.essential", posing, whose, ending)


def _heading(scene: Scene) -> list[Element]:
    title = el("h1", TITLES[scene["kind"]])
    if not (scene["personal"] and answering.is_seeded(scene)):
        return [title]
    name = _box("Your name", scene["student"], "pose", name="student")
    return [title, el("label.field.student", "Your name", name)]


def welcome(scene: Scene) -> Element:
    invitation = "Type your name or number and press Enter, to get a problem of your own."
    return el("section.question", *_heading(scene), el("p.hint", invitation))


def question(scene: Scene, exercise: Exercise) -> Element:
    return el("section.question", *_heading(scene), _prose(exercise.question))


def _picks(scene: Scene, n: int) -> list[Element]:
    picked = answering.picked(scene)
    chips = (
        button(str(k + 1), on=edit("pick", index=k), pressed=k in picked, kind="icon")
        for k in range(n)
    )
    return [el("p.hint", "Pick them in the picture, or here by their numbers."), row(*chips)]


def _line(scene: Scene) -> list[Element]:
    entries = answering.line_entries(scene)

    def end(title: str, first: int) -> Element:
        fields = (
            el(
                "label.field",
                _math(f"x_{axis + 1} ="),
                _box(f"{title} {name}", entries[first + axis], "place", index=first + axis),
            )
            for axis, name in enumerate(("x₁", "x₂"))
        )
        return row(el("span.end", title), *fields)

    advice = "Drag the two diamonds, or type their places as fractions or decimals."
    return [el("p.hint", advice), end("From", 0), end("To", 2)]


def _options(scene: Scene, options: Sequence[str]) -> list[Element]:
    buttons = (
        button(
            option,
            on=edit("set", option=k, checked=False),
            pressed=scene["option"] == k,
            kind="option",
        )
        for k, option in enumerate(options)
    )
    return [el("div.replies", *buttons, role="group", aria_label="Answers")]


def _numbers(scene: Scene, exercise: Exercise) -> list[Element]:
    entries = answering.typed(scene)

    def entry(name: str, index: int) -> Element:
        return _box(name.translate(SUBSCRIPTS), entries[index], "write", index=index)

    symbols = ("w_1", "w_2", "b") if exercise.problem.bias else ("w_1", "w_2")
    weights = (
        el("label.field", _math(f"{symbol} ="), entry(symbol.replace("_", ""), k))
        for k, symbol in enumerate(symbols)
    )
    multipliers = (entry(f"α{i + 1}", 3 + i) for i in range(exercise.problem.n))
    advice = el("p.hint", "Type fractions such as 2/3, or decimals. An empty multiplier is 0.")
    return [advice, row(*weights), _table(exercise.table, [_math(r"\alpha_i"), *multipliers])]


def _inputs(scene: Scene, exercise: Exercise) -> list[Element]:
    if exercise.kind == Kind.SUPPORT:
        return _picks(scene, exercise.problem.n)
    if exercise.kind == Kind.SEPARATOR:
        return _line(scene)
    return _options(scene, exercise.options) if exercise.options else _numbers(scene, exercise)


def _verdict(verdict: Verdict | None) -> Element:
    if verdict is None:
        return el("div.verdict", role="status")
    mark = "✓ " if verdict.right else "✗ " if verdict.understood else ""
    said = _prose(mark + verdict.message)
    return el("div.verdict", said, role="status", data_right=int(verdict.right))


def reply(scene: Scene, exercise: Exercise, verdict: Verdict | None) -> Element:
    check = button("Check", on=edit("set", checked=True), kind="primary")
    show = button(
        "Worked solution", on=edit("set", working=not scene["working"]), pressed=scene["working"]
    )
    buttons = el("div.row.actions", check, show if scene.gives_answers else None)
    return el("section.reply", *_inputs(scene, exercise), buttons, _verdict(verdict))


def _step(number: int, step: WorkedStep) -> list[Element | None]:
    formulas = "".join(f"\n\n$${formula}$$" for formula in step.formulas)
    return [
        el("h2", f"{number}. {step.title}"),
        _prose(" ".join(step.prose) + formulas),
        _table(step.table) if step.table else None,
    ]


def _worked(exercise: Exercise) -> Element:
    steps = enumerate(worked_solution(exercise), start=1)
    parts = (part for number, step in steps for part in _step(number, step))
    return el("section.worked", *parts, aria_label="Worked solution")


def working(exercise: Exercise) -> Element:
    return memo(_worked, exercise)
