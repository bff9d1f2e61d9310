"""Homework from the teacher's link to the CSV, and work that must not be lost on the way."""

import numpy as np
import pytest
from playwright.sync_api import expect

from svm_explainer.exercises.responses import line_ends, spelled
from svm_explainer.homework.problem_set import ProblemSet
from tests.app.hand_ins import WEEK, blank, perfect, rows_of, zipped
from tests.browser.driver import App

DENY_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("denied", "SecurityError"); } })"""


def follow(app, name):
    app.page.get_by_role("link", name=name, exact=True).click()


def downloaded(app, name):
    with app.page.expect_download() as download:
        app.press(name)
    return download.value.path().read_bytes()


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


@pytest.mark.core
def test_a_set_goes_from_the_teacher_to_a_student_and_back_as_marks(app):
    page = app.open("/exercises").go_to("Homework").page
    follow(app, "Set homework")
    app.type("Title", WEEK.title)
    for title in ("Pick the support vectors", "Solve it by hand", "Predict: a deleted point"):
        app.press(f"Add: {title}")
    page.goto(page.get_by_label("Link", exact=True).input_value())
    app.settle().type("Your name", "<b>José</b>")
    for index in perfect("<b>José</b>").answers[0]["picked"]:
        app.click(WEEK.exercise(0, "<b>José</b>").problem.X[index])
    assert "does not say" in app.press("Check").page.locator(".verdict").inner_text()
    assert not {trace.get("meta") for trace in app.traces()} & {"boundary", "margin", "support"}
    app.press("Next problem").type("w₁", "99").press("Hand in")
    assert page.url.endswith(WEEK.query)
    code = page.get_by_label("Your code").input_value()
    files = [file("jose.txt", downloaded(app, "Download the file"))]
    files += [file("all.zip", zipped({"bo": perfect("Bo").code, "cut": blank("Cy").code[:50]}))]

    follow(app, "mark hand-ins")
    page.get_by_label("Choose or drop files").set_input_files(files)
    expect(page.locator(".marks tbody tr")).to_have_text(["<b>José</b>✓✗–1 of 3", "Bo✓✓✓3 of 3"])
    page.get_by_label("Codes").fill(f"{code}\n{blank('Di').code}")
    app.press("Mark these codes")
    expect(page.locator(".reports strong")).to_have_text(["Damaged:", "Duplicate:"])
    rows = rows_of(downloaded(app.settle(), "Download CSV").decode())
    assert [row["total"] for row in rows] == ["1", "3", "0"]


def test_work_outlives_a_reload_other_pages_and_the_tab(app):
    address = f"/homework?{WEEK.query}"
    app.open(address).type("Your name", "Ada").press("Problem 2").type("w₁", "1/2")
    app.page.get_by_label("w₂").fill("3")  # and not yet entered
    app.page.reload()
    expect(app.settle().page.get_by_label("w₂")).to_have_value("3")
    app.go_to("Glossary").page.go_back()
    expect(app.page.get_by_label("w₁")).to_have_value("1/2")

    second = App(app.page.context.new_page(), app.url).open(address).press("Continue as Ada")
    second.type("α₁", "5")
    app.page.bring_to_front()
    expect(app.page.get_by_label("α₁")).to_have_value("5")
    app.page.close()
    second.page.get_by_label("α₂").fill("7")
    with second.page.expect_event("close"):
        second.page.close(run_before_unload=True)

    third = App(app.page.context.new_page(), app.url).open(address)
    expect(third.page.get_by_text("Welcome back")).to_be_visible()
    third.type("Your name", "Bo").press("Problem 2")
    expect(third.page.get_by_label("w₁")).to_have_value("")
    third.press("Not you?").type("Your name", "ada")
    for label, value in {"w₁": "1/2", "w₂": "3", "α₁": "5", "α₂": "7"}.items():
        expect(third.page.get_by_label(label)).to_have_value(value)
    assert second.errors + third.errors == []


@pytest.mark.only_on("app")
def test_a_slow_drag_is_kept_where_it_ends(app):
    homework = ProblemSet("Lines", "graded", ("separator",))
    exercise = homework.exercise(0, "Ada")
    first, *_, last = np.array(exercise.boundary_points, dtype=float)
    app.open(f"/homework?{homework.query}").type("Your name", "Ada")
    app.drag(line_ends(exercise, {})[0], first, release=False)
    box = app.page.get_by_label("From x₂")
    expect(box).to_have_value(spelled(first[1]))
    app.page.mouse.move(*app.pixel(last), steps=4)
    expect(box).to_have_value(spelled(last[1]))
    app.release()
    later = App(app.page.context.new_page(), app.url).open(f"/homework?{homework.query}")
    later.press("Continue as Ada")
    expect(later.page.get_by_label("From x₁")).to_have_value(spelled(last[0]))
    expect(later.page.get_by_label("From x₂")).to_have_value(spelled(last[1]))


@pytest.mark.only_on("app")
def test_a_browser_that_keeps_nothing_says_so(app):
    app.page.add_init_script(DENY_STORAGE)
    app.open(f"/homework?{WEEK.query}").type("Your name", "Ada")
    expect(app.page.get_by_text("This browser is not keeping your work")).to_be_visible()
