"""The words of the course: their form, their order, and their mathematics."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

from svm_explainer.course.glossary import definitions
from svm_explainer.course.text import outline, whole_course
from svm_explainer.lessons.solvers import listing
from svm_explainer.lessons.start.steps import PENGUINS
from svm_explainer.scene.examples import EXAMPLES
from svm_explainer.writing.glossary import any_term, by_form, by_symbol, terms
from svm_explainer.writing.markdown import to_html
from svm_explainer.writing.mathml import SLOT, displayed
from tests.app.visitor import Visitor

COURSE = whole_course()
EVERY_STEP = pytest.mark.parametrize(
    ("lesson", "step"), COURSE, ids=[f"{lesson.name} {step.name}" for lesson, step in COURSE]
)
PRIVATE_WORDS = re.compile(r"(?<!rubber )\b(band|stems?|ceiling|stiff)\b")


def parts_of(step):
    replies = [text for reply in step.replies for text in (reply.text, reply.response)]
    return [step.title, step.body, step.task, step.done, step.conclusion, step.algebra, *replies]


def typeset(source):
    return ElementTree.fromstring(f"<div>{to_html(source)}</div>")


def prose_of(source):
    return " ".join(re.sub(r"\$\$.+?\$\$|\$.+?\$|\]\(\w+\)", " ", source, flags=re.DOTALL).split())


def picture_words(lesson, step):
    """The captions, legends, labels and card titles that a step opens with."""
    found = []

    def collect(value, key=None):
        if isinstance(value, str):
            if key in ("children", "name", "text", "arguments"):
                found.append(value)
        elif isinstance(value, dict):
            for name, part in value.items():
                if name not in ("on", "attributes", "tip", "lit") and (name, key) != (
                    "name",
                    "spec",
                ):
                    collect(part, name)
        elif isinstance(value, list | tuple):
            for part in value:
                collect(part, key)
        elif getattr(value, "operation", None) in ("join", "choose"):
            collect(value.arguments, "arguments")

    visitor = Visitor(f"/{lesson.name}?step={step.name}")
    picture = visitor.page.steps[step.name].view(visitor.state)
    collect([picture.caption, picture.figure, *picture.charts, *picture.controls], "children")
    return picture, " | ".join(found)


def test_every_term_is_defined_in_some_step():
    assert [term.name for term in terms() if term not in definitions()] == []


@EVERY_STEP
def test_no_term_or_symbol_is_used_before_the_step_that_defines_it(lesson, step):
    words = " | ".join([*map(prose_of, parts_of(step)), picture_words(lesson, step)[1]])
    used = {by_form()[form.lower()] for form in any_term().findall(words)}
    for source in parts_of(step):
        symbols = {node.text for node in typeset(source).iter("mi")} | set(
            re.findall("[α-ω]", words)
        )
        used |= {by_symbol()[symbol] for symbol in symbols & by_symbol().keys()}
    assert used
    here = COURSE.index((lesson, step))
    assert [term.name for term in used if COURSE.index(definitions()[term]) > here] == []
    assert not PRIVATE_WORDS.search(words)


@EVERY_STEP
def test_a_step_has_the_whole_form(lesson, step):
    assert step.title.endswith("?")
    assert 65 <= len(re.sub(r"\$\$.+?\$\$", "", step.body, flags=re.DOTALL).split()) <= 180
    assert step.task
    assert step.conclusion
    if step is lesson.steps[-1]:
        assert [reply.right for reply in step.replies].count(True) == 1
    else:
        assert step.done


@EVERY_STEP
def test_all_mathematics_is_typeset_and_every_live_number_is_given(lesson, step):
    for source in parts_of(step):
        assert not re.search(r"[\\$\ue000&]|\{\{|\*\*", "".join(typeset(source).itertext()))
    wanted = {name for source in parts_of(step) for name in SLOT.findall(source)}
    assert wanted <= picture_words(lesson, step)[0].numbers.keys()


def test_the_glossarys_formulas_are_typeset():
    formulas = [displayed(term.formula) for term in terms() if term.formula]
    assert len(formulas) > 20
    assert [formula for formula in formulas if "\\" in formula] == []


def test_markup_in_a_lessons_text_stays_text():
    assert "<script>" not in to_html("<script>alert(1)</script> and $x<y$")


def test_the_course_has_the_outlines_order():
    assert [(lesson.part, lesson.name) for lesson in outline().values()] == [
        *(("The idea", name) for name in ("start", "margin")),
        *(("Duality", name) for name in ("duality_game", "support_vectors", "solvers")),
        *(("In practice", name) for name in ("kernels", "choosing_c", "outliers")),
        *(("Further", name) for name in ("multiclass", "imbalance", "regression", "novelty")),
    ]


def test_the_first_lessons_penguins_are_real_birds():
    measured = EXAMPLES["penguins"].fixed().rows
    assert all((measured == row).all(axis=1).any() for row in PENGUINS().points.rows)
    assert np.unique(PENGUINS().points.y, return_counts=True)[1].tolist() == [6, 6]


@pytest.mark.parametrize("bias", [True, False])
def test_each_line_that_the_textbook_solver_runs_has_its_sentence(bias):
    problem = Visitor("/solvers?step=code").scene.set(bias=bias).problem
    run = listing.line_by_line(problem)
    assert all(listing.in_words(run.source)[int(line)] for line in run.line)
    assert run.steps_taken[-1] > 1


@EVERY_STEP
def test_no_formula_has_lost_a_backslash(lesson, step):
    """Markdown formatters turn a norm's bars into an absolute value's, and a space into a comma."""
    formulas = re.findall(r"\$\$.+?\$\$|\$.+?\$", " ".join(parts_of(step)), re.DOTALL)
    assert [f for f in formulas if re.search(r"(?<!\\)\|w|frac\w\w,[a-z\\]|^\$\$ ", f)] == []
