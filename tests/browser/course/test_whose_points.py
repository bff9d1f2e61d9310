"""A lesson leaves the student's own points alone, and shares and exports what it shows."""

import runpy

import numpy as np
import pytest
from pytest import approx

from tests.browser.course.drawing import READ, Drawing, apart

EXAMPLE, MINE = "Lesson’s example", "My points"


@pytest.fixture
def student(newcomer):
    return newcomer()


def choose(student, label, option):
    student.page.get_by_label(label, exact=True).select_option(label=option)
    return student.settle()


@pytest.mark.core
def test_my_points_survive_whatever_is_done_to_a_lessons_example(student):
    mine = student.open("/").click((2, -2)).see().points()[0]
    student.go_to("Margin").press(EXAMPLE).press("Edit points").press("Clear")
    assert student.fact("points") == 0
    student.page.get_by_label("Example", exact=True).select_option("xor")
    student.settle().page.reload()
    assert apart(student.settle().press(MINE).see().points()[0], mine) < 0.01
    assert apart(student.go_to("Playground").see().points()[0], mine) < 0.01


def test_a_steps_formulation_does_not_replace_mine(student):
    student.open("/margin?example=separable&margin=hard&bias=off")
    student.open_step("margin", "free-bias").press(EXAMPLE).open_step("margin", "primal")
    assert student.press(MINE).see().score("trial-boundary")[1] == approx(0, abs=0.002)
    formulation = student.go_to("Playground").page.get_by_label("Formulation")
    assert "Hsu" in formulation.locator(":checked").text_content()


def test_zooming_before_any_drag_keeps_the_classifier(student):
    student.open("/margin?example=blobs&step=objective")
    before = student.slot("total"), np.hstack(student.see().score("trial-boundary", "trial-margin"))
    pixel = student.see().pixel
    plane = student.press("Edit points").press("Zoom in").see()
    assert plane.pixel < 0.8 * pixel
    assert student.slot("total") == before[0]
    assert np.hstack(plane.score("trial-boundary", "trial-margin")) == approx(before[1], abs=0.005)


def test_a_link_from_a_linear_lesson_keeps_the_scenes_kernel(student, newcomer):
    student.open("/?example=circles&kernel=rbf")
    ring = student.see().curve("boundary")
    link = student.go_to("Margin").press(MINE).share()
    friend = newcomer().open(link.removeprefix(student.url)).go_to("Playground")
    assert apart(friend.see().curve("boundary"), ring) < 0.05


def test_rotated_points_are_not_rotated_again_by_their_link(student, friend):
    student.open("/kernels?step=3").check_link(friend)
    student.press(MINE).slide("Rotate the points", 0.2).check_link(friend)
    assert friend.notice == ""


def test_the_exports_of_the_lift_hold_the_ring_that_is_on_screen(student, tmp_path):
    def export(button):
        with student.page.expect_download() as started:
            student.page.get_by_role("button", name=button, exact=True).click()
        started.value.save_as(path := tmp_path / started.value.suggested_filename)
        return path

    ring = student.open("/kernels?step=1").see().curve("boundary")
    assert student.said == [0]
    student.press("Share").press("Export…")
    rows = np.genfromtxt(export("CSV"), delimiter=",", skip_header=1)
    assert len(rows) == student.fact("points")
    assert (rows[:, -3] > 0).all()  # y·f
    script = runpy.run_path(export("Python"))
    assert script["model"].decision_function(np.c_[ring, (ring**2).sum(axis=1)]) == approx(
        0, abs=0.03
    )
    student.page.goto(export("HTML").as_uri())
    assert apart(Drawing(student.plot().evaluate(READ)).curve("boundary"), ring) < 0.05
    assert student.said == [0]
