"""Exercises as a student and a lecturer work them."""

import pytest
from pytest import approx

from svm_explainer.exercises import answering, responses, right_answer


def verdict(app):
    return app.page.locator(".verdict").inner_text()


def marks(app):
    return {trace.get("meta") for trace in app.traces()}


def fill_in_the_solution(app):
    right = answering.exercise_of(app.scene).solution
    values = [*right.w, *[right.b] * right.problem.bias, *right.alpha]
    for box, value in zip(app.page.locator(".reply .box").all(), values, strict=True):
        box.fill(str(value))
    return app.press("Check")


@pytest.mark.core
def test_a_wrong_pick_is_lit_and_the_right_one_passes(app):
    scene = app.open("/exercises?problem=3").scene
    posed, right = answering.posed(scene), answering.exercise_of(scene).solution
    assert not marks(app) & {"boundary", "margin", "support", "names", "w"}
    idle = max(range(len(posed.points)), key=right.margins.__getitem__)
    app.click(posed.points.X[idle]).press("Check")
    assert "Complementary slackness fails" in verdict(app)
    assert app.drawn("lit") == approx(posed.points.X[[idle]], abs=0.01)
    for index in (idle, *right.support):
        app.click(posed.points.X[index])
    assert verdict(app.press("Check")).startswith("✓")


def test_fractions_and_a_dragged_line_are_taken(app):
    assert verdict(fill_in_the_solution(app.open("/exercises?kind=solve&problem=2")))[0] == "✓"
    scene = app.open("/exercises?kind=separator&problem=2&lock=answer").scene
    ends = responses.line_ends(answering.exercise_of(scene), {})
    wanted = answering.exercise_of(scene).boundary_points
    app.drag(ends[0], wanted[1]).drag(ends[1], wanted[0])
    assert verdict(app.press("Check")).startswith("✓")
    assert app.page.get_by_text("Worked solution").count() == 0


def test_a_line_typed_in_thirds_is_drawn_there_and_is_right(app):
    app.open("/exercises?kind=separator&problem=1")
    entries = {"From x₁": "1/3", "From x₂": "11/6", "To x₁": "2", "To x₂": "−3/2"}
    for label, value in entries.items():
        app.type(label, value)
    assert app.drawn("handles").ravel() == approx([1 / 3, 11 / 6, 2, -1.5], abs=0.01)
    assert verdict(app.press("Check")).startswith("✓")
    assert {label: app.page.get_by_label(label).input_value() for label in entries} == entries


def test_the_class_gets_an_empty_form_and_the_teacher_keeps_theirs(app, visit):
    app.open("/exercises?kind=solve").press("One each").type("Your name", "Teacher")
    fill_in_the_solution(app).press("Share").press("the answer")
    link = app.page.get_by_label("Link").input_value()
    app.page.reload()
    assert verdict(app.settle()).startswith("✓")
    assert app.page.get_by_label("Your name").input_value() == "Teacher"
    for address in (app.page.url, link):
        student = visit().open(address.removeprefix(app.url))
        assert student.page.get_by_label("Your name").input_value() == ""
        boxes = student.type("Your name", "Student").page.locator(".reply .box").all()
        assert {box.input_value() for box in boxes} == {""}
        assert verdict(student) == ""
    assert student.page.get_by_text("Worked solution").count() == 0


@pytest.mark.parametrize("restriction", ["hide=answer", "lock=answer"])
def test_a_hidden_answer_stays_hidden_on_the_playground(app, restriction):
    app.open(f"/exercises?kind=own&points=2,0,1;0,0,-1&margin=hard&{restriction}")
    app.go_to("Playground").press("Shared points").key("r")
    app.page.reload()
    assert app.settle().fact("points") == 2
    assert not marks(app) & {"boundary", "margin", "support", "w"}
    assert app.go_to("Exercises").fact("points") == 2
    assert app.page.get_by_text("Worked solution").count() == 0


def test_a_wrong_prediction_shows_the_given_solution_and_no_more(app):
    exercise = answering.exercise_of(app.open("/exercises?kind=delete&hide=answer").scene)
    app.press(next(option for option in exercise.options if option != exercise.change))
    assert verdict(app.press("Check")).startswith("✗ Not quite. Ask whether")
    assert len(app.drawn("support")) == len(exercise.solution.support)
    assert "trial-boundary" not in marks(app)
    assert verdict(app.press(exercise.change).press("Check")).startswith("✓")


def test_the_worked_solution_is_typeset_and_leaves_the_picture_its_size(app):
    before = app.open("/exercises?kind=solve").plot().bounding_box()
    app.press("Worked solution")
    assert app.plot().bounding_box() == before
    assert app.page.locator(".worked math mfrac").first.is_visible()
    assert "boundary" in marks(app)


def test_on_a_phone_the_picture_and_the_form_share_the_screen(visit):
    app = visit(viewport={"width": 390, "height": 844}, has_touch=True)
    app.open("/exercises?kind=separator&working=on")
    picture = app.plot().bounding_box()
    check = app.page.get_by_role("button", name="Check").bounding_box()
    assert picture["y"] < check["y"] < picture["y"] + 844 - check["height"]
    assert app.page.locator(".worked").bounding_box()["width"] <= 390


def test_every_point_keeps_its_number_when_the_font_comes_late(app):
    held = []
    app.page.route("**/math.woff2", lambda route: held.append(route))
    app.open("/exercises?problem=1")
    held[0].continue_()
    app.page.evaluate("() => document.fonts.ready")
    app.frames(10)
    numbers = app.settle().plot().locator(".textpoint text").all_text_contents()
    assert sorted(text.strip() for text in numbers) == list("123456789")


@pytest.mark.core
def test_a_calculation_is_checked_part_by_part(app):
    exercise = answering.exercise_of(app.open("/exercises?kind=score&problem=1").scene)
    assert app.drawn("new point").ravel() == approx([2, 0], abs=0.01)
    *numbers, side = right_answer(exercise)["typed"]
    app.type("K(x1,z)", "77")
    assert "Take the dot product" in verdict(app.press("Check"))
    for box, value in zip(app.page.locator(".reply .box").all(), numbers, strict=True):
        box.fill(value)
    assert verdict(app.press("Check")).startswith("So far, so good")
    assert verdict(app.press(side).press("Check")).startswith("✓")


def test_a_pasted_list_gives_a_sheet_for_each_name(app):
    app.open("/exercises?kind=gram&problem=12").press("For a class")
    app.page.get_by_label("List of names").fill("Zoë Ball\n\nAnn Lee\nzoë ball")
    with app.page.expect_download() as saved:
        app.press("Download sheets")
    sheets = saved.value.path().read_text()
    assert (sheets.count(r"Zo\"{e} Ball"), sheets.count("Problem 12")) == (1, 2)
    assert app.page.locator(".roster bdi").all_inner_texts() == ["Zoë Ball", "Ann Lee"]


@pytest.mark.only_on("app")
def test_a_long_name_fits_its_box_on_a_phone(visit):
    app = visit(viewport={"width": 390, "height": 844}).open("/exercises?personal=on")
    app.type("Your name", "María del Carmen Fernández de la Cruz y Rodríguez-Villaseñor")
    assert app.page.get_by_label("Your name").evaluate("box => box.scrollWidth <= box.clientWidth")
