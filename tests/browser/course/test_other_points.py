"""On any points, and by links of format 1, a step keeps its promise or says why it cannot."""

import numpy as np
import pytest
from pytest import approx

from tests.browser.course.drawing import apart, numbers
from tests.browser.course.reference import SVM
from tests.browser.course.test_outliers import drag_star, star

EXTREME = "example=penguins&kernel=poly&degree=8&gamma=100"
BEYOND_ARITHMETIC = "example=blobs&n=200&noise=1&kernel=poly&degree=8&gamma=100&c=10000"


def test_every_move_of_the_game_leaves_a_mark_and_the_marks_meet_at_the_star(student):
    student.open("/duality_game?example=separable&n=8&seed=12&margin=hard&bias=off&step=4")
    for _ in range(5):
        student.press("Better")
    line = student.press("Perfect").see("bounds")
    uppers, lowers = (line.stroke_places(name) for name in ("upper-bounds", "lower-bounds"))
    assert len(lowers) == 7
    assert len(uppers) >= 6  # an opening that is not feasible proves no bound
    assert [min(uppers), max(lowers)] == approx([line.mark("optimum")[0]] * 2, abs=line.pixel)


def test_a_multiplier_can_be_dragged_past_its_bound(student):
    chart = student.open("/duality_game?step=9").see("multipliers")
    top, level = chart.marks("handles")[0], chart.corners("upper-bound")[0, 1]
    chart = student.drag(top, (top[0], 1.15 * level), "multipliers").see("multipliers")
    assert chart.bars()[0] == approx(1.15 * level, abs=0.01)


def test_the_opening_bound_stays_the_best_after_a_worse_move(student):
    opening, best = student.open("/duality_game?step=3").said
    top = student.see("multipliers").marks("handles")[0]
    now, still_best = student.drag(top, (top[0], 0.02), "multipliers").said
    assert now < opening == best == still_best


def test_the_dual_of_one_point_gets_a_picture_and_a_reason(student):
    student.open("/duality_game?points=1,1,1&bias=off&step=6")
    assert student.see().points()[0] == approx(np.array([[1, 1]]), abs=0.01)
    assert "two points" in student.caveat


@pytest.mark.parametrize("address", ["/margin?step=2", "/margin?example=blobs&step=2"])
def test_a_dragged_point_keeps_its_label_through_the_margin(student, address):
    plane = student.open(address).see()
    (X, y), (w, b) = plane.points(), plane.score(margin="margin")
    start = X[y > 0][np.abs(X[y > 0] @ w + b - 1.5).argmin()]
    student.page.mouse.move(*student.pixel(start))
    student.page.mouse.down()

    def has_label(place, margin):
        plane = student.see()
        labels = zip(
            plane.in_units(plane.trace("tags").spots), plane.trace("tags").texts, strict=True
        )
        near = [
            numbers(text)[0] for at, text in labels if np.hypot(*(at - place)) < 35 * plane.pixel
        ]
        return approx(margin, abs=0.06) in near

    for margin in (1.1, 0.9, 0.1, -0.1, -0.6):
        place = start + (margin - start @ w - b) * w / (w @ w)
        student.page.mouse.move(*student.pixel(place), steps=2)
        student.until(lambda place=place, margin=margin: has_label(place, margin))
    student.release()
    assert has_label(place, margin)


@pytest.mark.parametrize("source", ["Lesson’s example", "My points"])
def test_deleting_idle_points_keeps_the_boundary_after_a_small_c(student, source):
    student.open("/support_vectors?example=separable&n=8&step=4").press(source)
    student.slide("c", student.share_of("c", np.log10(0.14)))
    assert student.c == approx(0.14, rel=0.05)
    before = student.open_step("support_vectors", "delete").see()
    after = student.press("all with α = 0").see()
    assert len(after.marks("deleted")) > 0
    assert apart(after.curve("boundary"), before.curve("boundary")) < after.pixel


def test_an_outliers_step_does_not_depend_on_the_one_before(student):
    student.open("/outliers?step=4").press("logistic").open_step("outliers", "capped")
    assert student.page.locator(".charts th[scope=row]").all_inner_texts() == ["hinge", "square"]
    start = student.see().mark("outlier")
    student.drag(start, start + np.array([-4, 2])).open_step("outliers", "far-and-right")
    plane = student.see()
    assert SVM(*plane.points(), student.scene.c).f(star(plane)) > 1
    assert "α = 0" in student.caption


def test_the_star_at_the_edge_goes_further_when_it_is_dragged_outward(student):
    student.open("/outliers?step=3").slide("The star’s position", 0.15)
    plane = student.see()
    assert star(plane)[0] < plane.axes[0]["range"][0]
    assert star(drag_star(student, -15))[0] < star(plane)[0]


def test_pegasos_says_so_where_it_does_not_get_close(student):
    student.open("/solvers?example=penguins&step=4").slide("step", 1)
    assert "does not get close" in student.caveat
    assert numbers(student.caveat)[0] == approx(1 / (1 - student.said[-1] / 100), abs=0.06)


def test_scores_that_differ_through_rounding_come_with_a_warning(student):
    student.open("/kernels?example=penguins&step=2").slide("degree", 4 / 7)
    chart = student.see("agreement")
    by_kernel, by_features = chart.points()[0].T
    assert student.said[0] == 5
    assert "differ by up to" in student.caption and "only through rounding" in student.caveat
    assert np.abs(by_kernel - by_features).max() == approx(
        student.said[-1], abs=2 * chart.pixel, rel=0.01
    )


def test_an_extreme_polynomial_gets_its_true_optimum(student):
    student.open(f"/solvers?{EXTREME}")
    assert (student.caption, student.caveat) == ("Some constraints only just hold.", "")
    assert min(student.see("slater").points()[0][:, 1]) == approx(0, abs=0.01)
    assert "before the gap has closed" in student.open_step("solvers", "gap").caveat
    found, blue, alarms, orange = student.open(f"/choosing_c?{EXTREME}&step=4").said
    assert student.caveat == ""
    assert alarms / orange < 0.1 < 0.8 < found / blue


@pytest.mark.parametrize("step", ["/solvers?step=1", "/choosing_c?step=4"])
def test_an_answer_that_is_not_certified_says_so(student, step):
    assert "not certified" in student.open(f"{step}&{BEYOND_ARITHMETIC}").caveat
