"""An exercise's question and the form for its answer, for any page. It gives no feedback."""

from collections.abc import Sequence

from ..live import Action, Element, edit, el, markup
from ..ui.controls import button, row
from ..writing import mathml
from ..writing.markdown import to_html
from .exercise import Exercise, Kind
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


def math_table(table: Table, last_column: Sequence[Element] = ()) -> Element:
    rows = []
    for k, cells in enumerate(table):
        content = [*map(_math, cells), *last_column[k : k + 1]]
        rows.append(el("tr", *(el("td" if k else "th", cell) for cell in content)))
    return el("table", el("tbody", *rows))


def name_box(name: str, on_change: Action) -> Element:
    """A long name is set smaller, so that all of it stays in view."""
    box = el(
        "input.box",
        value=name,
        autocomplete="off",
        spellcheck="false",
        aria_label="Your name",
        style=f"--letters:{max(len(name), 1)}",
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


def _line(exercise: Exercise, answer: Answer) -> list[Element]:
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


def _numbers(exercise: Exercise, answer: Answer) -> list[Element]:
    entries = typed(answer)

    def entry(name: str, index: int) -> Element:
        return _box(name.translate(SUBSCRIPTS), entries[index], index)

    symbols = ("w_1", "w_2", "b") if exercise.problem.bias else ("w_1", "w_2")
    weights = (
        el("label.field", _math(f"{symbol} ="), entry(symbol.replace("_", ""), k))
        for k, symbol in enumerate(symbols)
    )
    multipliers = (entry(f"α{i + 1}", 3 + i) for i in range(exercise.problem.n))
    advice = el("p.hint", "Type fractions such as 2/3, or decimals. An empty multiplier is 0.")
    return [advice, row(*weights), math_table(exercise.table, [_math(r"\alpha_i"), *multipliers])]


def answer_form(exercise: Exercise, answer: Answer) -> list[Element]:
    if exercise.kind == Kind.SUPPORT:
        return _picks(answer, exercise.problem.n)
    if exercise.kind == Kind.SEPARATOR:
        return _line(exercise, answer)
    return _options(answer, exercise.options) if exercise.options else _numbers(exercise, answer)


def side_by_side(words: Sequence[Element | None], picture: Element) -> Element:
    sheet = el("div.sheet", *words, tabindex=0, role="region", aria_label="Exercise")
    return el("div.figures", sheet, el("div.figure", picture))
