"""Outliers: each step's task, and what the step claims."""

import numpy as np
from pytest import approx
from scipy.optimize import minimize

from tests.browser.course.drawing import apart, numbers
from tests.browser.course.reference import SVM, hinge, unit
from tests.browser.course.student import task

LOSSES = {
    "square": lambda m: (1 - m) ** 2,
    "squared hinge": lambda m: hinge(m) ** 2,
    "logistic": lambda m: np.logaddexp(0, -m),
}


def star(plane):
    """Return where the star is. Past the edge of the picture, its label says so."""
    said = [numbers(text) for text in plane.texts if "really at" in text]
    return np.array(said[0]) if said else plane.mark("outlier")


def drag_star(student, pixels):
    """Drag the star this far towards the blue side."""
    plane = student.see()
    (X, y), start = plane.points(), plane.mark("outlier")
    way = unit(X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0))
    return student.drag(start, start + pixels * plane.pixel * way).see()


def with_star(student):
    """Return the points with the star, and the c that keeps their bound C."""
    plane = student.see()
    X, y = plane.points()
    return np.vstack([X, star(plane)]), np.append(y, 1), student.scene.c * (1 + 1 / len(y))


def fitted(X, y, c, loss):
    """Return w and b under a smooth loss."""

    def cost(theta):
        return theta[:2] @ theta[:2] / 2 + c * LOSSES[loss](y * (X @ theta[:2] + theta[2])).mean()

    theta = minimize(cost, np.zeros(3)).x
    return theta[:2], theta[2]


def is_drawn(plane, name, w, b):
    return np.abs(plane.curve(name) @ w + b).max() < 2 * plane.pixel * np.hypot(*w)


@task("outliers", "losses")
def test_the_square_loss_shoots_up_and_the_others_do_not(student):
    plane = student.see()
    X, y = plane.points()
    best, start = SVM(X, y, student.scene.c), plane.mark("handles")
    x = (
        student.drag(start, start - (best.f(start) + 2) * best.w / best.norm**2)
        .see()
        .mark("handles")
    )
    m = best.f(x)[0]
    expected = [m, 1, hinge(m), LOSSES["logistic"](m), LOSSES["square"](m)]
    said = numbers(student.caption.replace("0–1", ""))
    assert sorted(said) == approx(sorted(expected), abs=0.02)
    chart = student.see("losses")
    for name, loss in zip(("0–1", "hinge", "logistic"), expected[1:], strict=False):
        assert chart.mark(f"on {name}") == approx([m, loss], abs=0.02)
    assert chart.height("square", m) == approx(expected[-1], abs=0.05)


@task("outliers", "far-and-right")
def test_a_far_point_on_its_own_side_moves_only_the_square_loss(student):
    before = student.see()
    (X, y), right = before.points(), before.axes[0]["range"][1]
    plane = drag_star(student, (right - star(before)[0]) / before.pixel + 20)
    assert star(plane)[0] > right
    assert SVM(X, y, student.scene.c).is_drawn(plane, "hinge")
    w, b = fitted(*with_star(student), "square")
    assert is_drawn(plane, "square", w, b)
    assert np.hypot(*w) < 0.8 * np.hypot(*fitted(X, y, student.scene.c, "square")[0])
    assert apart(plane.curve("square"), plane.curve("the SVM without the ★")) > 10 * plane.pixel


@task("outliers", "capped")
def test_the_stars_multiplier_stops_at_the_bound_only_under_the_hinge_loss(student):
    assert student.table()[0][1] == student.slot("C")
    for pixels in (-120, -40):
        drag_star(student, pixels)
        X, y, c = with_star(student)
        w, b = fitted(X, y, c, "square")
        by_hinge, by_square = (row[1] for row in student.table())
        assert by_hinge == student.slot("C") == approx(SVM(X, y, c).alpha[-1], rel=0.01)
        assert by_square == approx(2 * c / len(y) * (1 - X[-1] @ w - b), rel=0.01)
        assert by_square > 2 * by_hinge


@task("outliers", "lever")
def test_one_point_far_enough_on_the_wrong_side_ruins_the_svm(student):
    X, y = student.see().points()
    before, distance = SVM(X, y, student.scene.c), 0
    for _ in range(12):
        farther = np.hypot(*star(drag_star(student, -60)))
        assert farther > distance
        distance, after = farther, SVM(*with_star(student))
        if not len(student.see().curve("hinge")):
            break
        assert not student.done
        moved = np.hypot(*(after.w - before.w)) / before.norm
        assert student.said == approx([100 * moved], abs=0.6)
    assert "ruined" in student.caption
    assert np.mean(y * after.f(X) <= 0) >= 0.5


@task("outliers", "other-losses")
def test_other_losses_let_a_far_right_point_go_but_not_a_wrong_one(student):
    for loss in ("logistic", "squared hinge"):
        assert is_drawn(student.press(loss).see(), loss, *fitted(*with_star(student), loss))
        for name in ("hinge", loss):
            chart = student.see("influence")
            assert chart.height(name, 0.9) < 0.02
            assert chart.height(name, -0.9) > max(chart.height(name, -0.2), 0.9)


@task("outliers", "recap")
def test_a_far_point_on_the_wrong_side_changes_the_most(student):
    X, y = student.see().points()
    assert student.see().score(margin="margin")[0] == approx(SVM(X, y, student.c).w, abs=0.005)
    student.answer(right="wrong side")
