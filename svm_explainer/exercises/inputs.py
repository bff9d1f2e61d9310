"""An exercise's question and the form for its answer, for any page. It gives no feedback."""

from collections.abc import Sequence
from unicodedata import east_asian_width
from xml.etree import ElementTree

from ..live import Action, Element, edit, el, markup
from ..ui.controls import button, group, row
from ..writing import mathml
from ..writing.markdown import to_html
from .calculations.parts import GAP, Blank, Calculation, with_column
from .catalogue import Exercise
from .exercise import Kind, PlaneExercise
from .notation import Table
from .responses import Answer, line_entries, typed

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def typeset(source: str) -> Element:
    return markup("div.prose", to_html(source))


def _math(latex: str) -> Element:
    return markup("span", mathml.inline(latex))


def _box(name: str, value: str, index: int) -> Element:
    on = {"change": edit("answer", index=index)}
    return el("input.box", value=value, aria_label=name, autocomplete="off", on=on)


def math_table(table: Table, boxes: Sequence[Element] = ()) -> Element:
    """The boxes fill the table's gaps, row by row."""
    left = iter(boxes)
    rows = (
        el(
            "tr",
            *(
                el("td" if k else "th", next(left) if cell == GAP else _math(cell))
                for cell in cells
            ),
        )
        for k, cells in enumerate(table)
    )
    return el("table", el("tbody", *rows))


def name_box(name: str, on_change: Action) -> Element:
    """A long name is set smaller, so that all of it stays in view."""
    width = sum(2 if east_asian_width(c) in "WF" else 1.25 if c.isupper() else 1 for c in name)
    box = el(
        "input.box",
        value=name,
        autocomplete="off",
        spellcheck="false",
        aria_label="Your name",
        style=f"--letters:{max(width, 1)}",
        on={"change": on_change},
    )
    return el("label.student", el("span", "Your name"), box)


def question(exercise: Exercise) -> Element:
    return typeset(exercise.question)


def _picks(answer: Answer, n: int) -> list[Element]:
    picked = answer.get("picked", ())
    chips = (
        button(str(k + 1), on=edit("answer", pick=k), pressed=k in picked, kind="icon")
        for k in range(n)
    )
    return [el("p.hint", "Pick them in the picture, or here by their numbers."), row(*chips)]


def _line(exercise: PlaneExercise, answer: Answer) -> list[Element]:
    entries = line_entries(exercise, answer)

    def end(title: str, first: int) -> Element:
        fields = (
            el(
                "label.field",
                _math(f"x_{axis + 1} ="),
                _box(f"{title} {name}", entries[first + axis], first + axis),
            )
            for axis, name in enumerate(("x₁", "x₂"))
        )
        return row(el("span.end", title), *fields)

    advice = "Drag the two diamonds, or type their places as fractions or decimals."
    return [el("p.hint", advice), end("From", 0), end("To", 2)]


def _options(answer: Answer, options: Sequence[str]) -> list[Element]:
    buttons = (
        button(
            option,
            on=edit("answer", option=k),
            pressed=answer.get("option") == k,
            kind="option",
        )
        for k, option in enumerate(options)
    )
    return [el("div.replies", *buttons, role="group", aria_label="Answers")]


def _numbers(exercise: PlaneExercise, answer: Answer) -> list[Element]:
    entries = typed(answer)

    def entry(name: str, index: int) -> Element:
        return _box(name.translate(SUBSCRIPTS), entries[index], index)

    symbols = ("w_1", "w_2", "b") if exercise.problem.bias else ("w_1", "w_2")
    weights = (
        el("label.field", _math(f"{symbol} ="), entry(symbol.replace("_", ""), k))
        for k, symbol in enumerate(symbols)
    )
    multipliers = [entry(f"α{i + 1}", 3 + i) for i in range(exercise.problem.n)]
    advice = el("p.hint", "Type fractions such as 2/3, or decimals. An empty multiplier is 0.")
    return [
        advice,
        row(*weights),
        math_table(with_column(exercise.table, r"\alpha_i"), multipliers),
    ]


def _blank(blank: Blank, text: str, index: int) -> Element:
    name = "".join(ElementTree.fromstring(mathml.inline(blank.symbol)).itertext())
    name = " ".join(name.split())
    if not blank.options:
        return _box(name, text, index)
    choices = (
        button(option, on=edit("answer", index=index, value=option), pressed=option == text)
        for option in blank.options
    )
    return group(name, *choices)


def _parts(exercise: Calculation, answer: Answer) -> list[Element]:
    entries = enumerate(typed(answer))
    shown = [math_table(exercise.table)] if exercise.table else []
    for letter, part in exercise.lettered:
        boxes = [
            _blank(blank, text, k) for blank, (k, text) in zip(part.blanks, entries, strict=False)
        ]
        fields = (
            el("div.field.judgement" if blank.options else "label.field", _math(blank.label), box)
            for blank, box in zip(part.blanks, boxes, strict=True)
        )
        body = math_table(part.table, boxes) if part.table else row(*fields)
        shown.append(el("div.part", el("strong", letter), typeset(part.prompt), body))
    return [*shown, el("p.hint", "Type fractions such as 2/3, or decimals.")]


def answer_form(exercise: Exercise, answer: Answer) -> list[Element]:
    if isinstance(exercise, Calculation):
        return _parts(exercise, answer)
    if exercise.kind == Kind.SUPPORT:
        return _picks(answer, exercise.problem.n)
    if exercise.kind == Kind.SEPARATOR:
        return _line(exercise, answer)
    return _options(answer, exercise.options) if exercise.options else _numbers(exercise, answer)


def side_by_side(words: Sequence[Element | None], picture: Element) -> Element:
    sheet = el("div.sheet", *words, tabindex=0, role="region", aria_label="Exercise")
    return el("div.figures", sheet, el("div.figure", picture))
