"""The Exercises page's bar, its question with the answer's form, and the worked solution."""

from ..live import Element, Value, download, edit, el
from ..page import memo
from ..scene import Scene
from ..scene.fields import to_text
from ..ui.controls import button, control, row
from ..ui.toolbar import menu
from . import Exercise, Kind, Verdict, worked_solution
from . import answering as moves
from .notation import indexed

TITLES = {
    Kind.SUPPORT: "Pick the support vectors",
    Kind.SEPARATOR: "Draw the widest separator",
    Kind.SOLVE: "Give w, b and α",
    Kind.LARGER_C: "Predict: a larger c",
    Kind.DELETE: "Predict: a deleted point",
    moves.OWN: "Work out your own scene",
}


def _entry(label: str, value: str, operation: str, **arguments: Value) -> Element:
    on = {"change": edit(operation, **arguments)}
    return el("label.field", label, el("input.box", value=value, autocomplete="off", on=on))


def bar(scene: Scene) -> Element:
    kinds = (el("option", title, value=str(kind)) for kind, title in TITLES.items())
    picker = el(
        "select",
        *kinds,
        value=scene["kind"],
        aria_label="Kind of exercise",
        on={"change": edit("pose", name="kind")},
    )
    seeded = scene["kind"] != moves.OWN
    numbering = [
        _entry("Problem", str(scene["problem"]), "pose", name="problem"),
        button("Next", on=edit("pose", name="problem", value=(scene["problem"] + 1) % 10**6)),
        button(
            el("span.tick"),
            "One each",
            on=edit("pose", name="personal", value=not scene["personal"]),
            pressed=scene["personal"],
            kind="switch",
            title="Each student's name gives another problem",
        ),
    ]
    name = (
        _entry("Your name", scene["student"], "pose", name="student")
        if scene["personal"] and seeded
        else None
    )
    key = button("Answer key", on=download("key")) if scene.gives_answers else None
    sheets = control(
        scene, "menu", el("span.label", "LaTeX"), button("Sheet", on=download("sheet")), key
    )
    posing = control(scene, "example", picker, *(numbering if seeded else ()))
    return el("div.bar.essential", posing, name, el("div.ending", sheets, menu(scene)))


def _form(scene: Scene, exercise: Exercise) -> list[Element]:
    n = exercise.problem.n
    if exercise.kind == Kind.SUPPORT:
        chips = (
            button(
                str(k + 1), on=edit("pick", index=k), pressed=k in moves.picked(scene), kind="chip"
            )
            for k in range(n)
        )
        return [el("p.hint", "Click them on the plane, or here."), row(*chips)]
    if exercise.kind == Kind.SEPARATOR:
        ends = moves.line_ends(scene).ravel().tolist()
        titles = ("From x₁", "x₂", "to x₁", "x₂")
        boxes = (_entry(name, to_text(ends[k]), "place", index=k) for k, name in enumerate(titles))
        return [el("p.hint", "Drag the two diamonds, or type their places."), row(*boxes)]
    if exercise.options:
        return [
            row(
                button(
                    option,
                    on=edit("set", option=k, checked=False),
                    pressed=scene["option"] == k,
                    kind="option",
                )
            )
            for k, option in enumerate(exercise.options)
        ]
    names = ("w₁", "w₂", "b", *(indexed("α", k) for k in range(n)))
    entries = [
        _entry(f"{name} =", moves.typed(scene)[k], "write", index=k) for k, name in enumerate(names)
    ]
    hint = el("p.hint", "Type fractions such as 2/3, or decimals. An empty α is 0.")
    return [hint, row(*entries[: 2 + exercise.problem.bias]), row(*entries[3:])]


def question(scene: Scene, exercise: Exercise, verdict: Verdict | None) -> Element:
    show = button(
        "Worked solution", on=edit("set", working=not scene["working"]), pressed=scene["working"]
    )
    mark = "" if verdict is None or not verdict.understood else "✓ " if verdict.right else "✗ "
    said = el(
        "p.verdict",
        mark,
        verdict.message if verdict else "",
        role="status",
        data_right=verdict and int(verdict.right),
    )
    return el(
        "section.sheet",
        el("h1", TITLES[scene["kind"]]),
        el("p", exercise.question),
        *_form(scene, exercise),
        row(
            button("Check", on=edit("set", checked=True), kind="primary"),
            show if scene.gives_answers else None,
        ),
        said,
    )


def _worked(exercise: Exercise) -> Element:
    parts = []
    for number, step in enumerate(worked_solution(exercise), start=1):
        parts += [el("h2", f"{number}. {step.title}"), el("p", " ".join(step.sentences))]
        parts += [el("p.worked", formula) for formula in step.formulas]
        rows = [
            el("tr", *(el("td" if k else "th", cell) for cell in cells))
            for k, cells in enumerate(step.table)
        ]
        parts += [el("table", el("tbody", *rows))] if rows else []
    return el("section.sheet", *parts, aria_label="Worked solution")


def working(exercise: Exercise) -> Element:
    return memo(_worked, exercise)
