"""The course as a whole: the way through it, the student's progress, and the glossary's terms."""

import re
from importlib import import_module

import pytest
from playwright.sync_api import expect

from svm_explainer.course.text import outline, whole_course
from tests.browser.course.student import TESTED

MOST_CONTROLS = 12
CONTROLS = ".work :is(button, input, select):visible, .lesson button:visible"
UNFILLED = re.compile(r"NaN|undefined|\[object|\{\{|\$|\\[a-z]|(?<!\w)–(?!\w)")
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# The charts that a task names or moves. Every task has the plane and the step's controls too.
CHARTS = {
    "margin": {"weight-plane": "weights", "hinge": "hinge"},
    "duality_game": {
        "lagrangian": "multipliers",
        "optimizer": "multipliers weights",
        "weak-duality": "bounds",
        "dual": "climb",
        "saddle": "saddle",
        "no-closed-form": "signs",
        "balance": "multipliers runaway",
        "upper-bound": "multipliers runaway",
    },
    "support_vectors": {"span": "chain", "slackness": "table", "three-cases": "shape"},
    "solvers": {
        "slater": "slater",
        "gap": "objectives gap",
        "smo": "multipliers pair",
        "code": "source",
        "interior-point": "central",
        "pegasos": "blind",
        "race": "race",
    },
    "kernels": {
        "lift": "lift",
        "gram": "gram multipliers",
        "trick": "agreement",
        "rbf": "assembly",
        "compare": "plane-4",
        "overfitting": "flexibility",
        "valid": "spectrum",
    },
    "choosing_c": {
        "compare": "plane-4",
        "trade-off": "terms",
        "path": "path",
        "cross-validation": "errors",
        "roc": "roc",
        "grid": "map",
    },
    "outliers": {"losses": "losses", "capped": "weights-table", "other-losses": "influence"},
    "multiclass": {"compare": "plane-2", "penguins": "confusion"},
    "imbalance": {
        "weight": "multipliers",
        "precision-recall": "shares",
        "probabilities": "sigmoid",
    },
    "regression": {"multipliers": "multipliers", "dual": "objectives"},
    "novelty": {"nu": "shares", "two-classes": "shares"},
}
HEIGHT = """(all) => {
  const boxes = all.map((e) => e.getBoundingClientRect());
  return Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top));
}"""


def walk(student, onward):
    """Yield at each step of the course, going `onward` from it, and end on the Playground."""
    for lesson, step in whole_course():
        student.arrive(lesson.name, step.name)
        yield lesson.name, step
        onward()
    student.page.locator(".svm[data-page=playground]").wait_for()


def next_button(student):
    return student.page.get_by_role("button", name=re.compile("^Next"))


@pytest.mark.core
def test_every_step_has_a_test_of_its_task():
    for lesson in outline():
        import_module(f"tests.browser.course.test_{lesson}")
    assert {(lesson.name, step.name) for lesson, step in whole_course()} == TESTED


@pytest.mark.core
def test_next_walks_the_whole_course_and_every_step_is_calm_and_filled_in(newcomer):
    student, faults = newcomer().open("/start"), []
    for lesson, step in walk(student, next_button(student).click):
        page = student.page
        assert page.get_by_test_id("lesson").locator("h1").inner_text() == step.title
        # This takes in the algebra and the words for a task that is done, which are still hidden.
        words = " ".join(
            page.locator(".prose, .commentary, .charts, .controls").all_text_contents()
        )
        found = UNFILLED.findall(words) + UNFILLED.findall(" ".join(student.see().texts))
        found += ["an empty slot"] * page.locator("[data-slot]:text-is('–')").count()
        found += ["done already"] * student.done + [student.caveat] * bool(student.caveat)
        if (controls := page.locator(CONTROLS).count()) > MOST_CONTROLS:
            found.append(f"{controls} controls")
        faults += [(lesson, step.name, fault) for fault in found]
    assert faults == []


def test_a_clicker_walks_the_course_and_each_conclusion_waits_for_reveal(newcomer):
    student = newcomer().open("/start").press("Present")
    conclusion, reveal = (
        student.page.get_by_test_id("conclusion"),
        student.page.get_by_text("Reveal"),
    )
    for _, step in walk(student, lambda: student.page.keyboard.press("PageDown")):
        assert student.page.locator("h1").inner_text() == step.title
        assert not conclusion.count()
        reveal.click()
        words = re.sub(r"\$.*?\$", "", step.conclusion)
        expect(conclusion).to_contain_text(re.search(r"[A-Za-z]+", words)[0])


def test_on_a_phone_a_tasks_control_and_its_figure_fit_on_one_screen(newcomer):
    student, too_large = newcomer(**PHONE).open("/start"), {}
    width, height = PHONE["viewport"].values()
    height -= student.page.locator("nav.site").bounding_box()["height"]  # it stays in view
    for lesson, step in walk(student, next_button(student).tap):
        charts = CHARTS.get(lesson, {}).get(step.name, "").split()
        parts = [f".charts .{key}, [data-testid={key}]" for key in ("plane", *charts)]
        assert all(student.page.locator(part).count() for part in parts), step.name
        needed = student.page.locator(", ".join([*parts, ".controls > :visible"]))
        right = needed.evaluate_all("all => all.map((e) => e.getBoundingClientRect().right)")
        size = max(right), needed.evaluate_all(HEIGHT)
        if size[0] > width or size[1] > height:
            too_large[lesson, step.name] = size
    assert too_large == {}


def test_progress_survives_a_reload(newcomer):
    student = newcomer().open("/start?step=noise").slide("Measuring error", 1)
    student.open_step("start", "normal").page.reload()
    done = student.settle().page.locator(".dots [data-done='1']")
    assert [dot.get_attribute("title") for dot in done.all()] == [
        step.title for step in outline()["start"].steps if step.name == "noise"
    ]
    student.open("/glossary").press("Learn")
    assert student.page.get_by_test_id("progress start").inner_text().startswith("1 of")


@pytest.mark.parametrize("way", ["hover", "tap", "focus"])
def test_a_term_shows_its_definition_and_lights_its_mark(newcomer, way):
    student = newcomer(**PHONE if way == "tap" else {}).open("/start?step=support")
    term = student.page.locator(".reading .term").filter(has_text="support vectors").first
    tip, lit = student.page.get_by_role("tooltip"), student.plot().locator(".trace.lit .point")
    assert (tip.count(), lit.count()) == (0, 0)
    getattr(term, way)()
    expect(tip).to_contain_text(re.compile(r"^Support vector: \w+"))
    expect(tip).to_be_in_viewport(ratio=1)
    expect(lit).to_have_count(int(student.fact("support")))
    student.page.locator("h1").click()
    expect(tip).to_be_hidden()
    expect(lit).to_have_count(0)
