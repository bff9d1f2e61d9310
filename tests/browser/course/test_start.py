"""Start here: each step's task, and what the step claims."""

import re

import numpy as np
from pytest import approx

from tests.browser.course.drawing import apart, numbers
from tests.browser.course.reference import SVM, hinge, unit
from tests.browser.course.student import task


def sides(piece, places):
    """Return the signed distances of places from the line through a stroke's two ends."""
    along = unit(piece[-1] - piece[0])
    return (places - piece[0]) @ [-along[1], along[0]]


def blue_side(piece, X, y, places):
    return sides(piece, places) * np.sign(sides(piece, X[y > 0][0]))


@task("start", "question")
def test_the_verdict_changes_at_the_boundary(student):
    plane = student.see()
    (X, y), (w, b), new = plane.points(), plane.score(), plane.mark("handles")
    assert len(y) == 12
    assert (y * (X @ w + b) > 0).all()
    foot, step = new - (w @ new + b) * w, 6 * plane.pixel * w
    assert "Adélie" in student.drag(new, foot - step).caption
    assert not student.done
    assert "Chinstrap" in student.drag(foot - step, foot + step).caption


@task("start", "many-lines")
def test_lines_that_agree_on_the_training_points_disagree_on_a_new_one(student):
    plane = student.see()
    X, y = plane.points()
    student.drag(plane.mark("handles"), (X[y > 0].mean(axis=0) + X[y < 0].mean(axis=0)) / 2)
    plane = student.see()
    blue, orange = plane.pieces("says blue"), plane.pieces("says orange")
    assert min(len(blue), len(orange)) >= 3
    assert student.said == [len(blue) + len(orange), len(orange), len(blue)]
    for verdict, pieces in ((1, blue), (-1, orange)):
        for piece in pieces:
            assert (y * blue_side(piece, X, y, X) > 0).all()
            assert verdict * blue_side(piece, X, y, plane.mark("handles")) > 0


@task("start", "noise")
def test_the_last_line_to_survive_the_noise_is_the_svms(student):
    X, y = student.see().points()
    best = SVM(X - X.mean(axis=0), y)
    plane = student.slide("Measuring error", 0.5).see()
    radius = np.ptp(plane.pieces("errors")[0][:, 0]) / 2
    safe, fooled = (
        [np.abs(sides(piece, X)).min() for piece in plane.pieces(name)]
        for name in ("still safe", "can be fooled")
    )
    assert max(fooled) < radius < min(safe) + plane.pixel / 10
    assert student.said == [len(safe), len(safe) + len(fooled)]
    assert not student.done
    (last,) = student.slide("Measuring error", 1).see().pieces("still safe")
    assert blue_side(last, X, y, X) == approx(y * best.margins / best.norm, abs=0.01)
    assert student.slot("margin") == approx(1 / best.norm, rel=0.01)


@task("start", "normal")
def test_w_stands_at_right_angles_and_points_to_the_blue_side(student):
    plane = student.see()
    (X, y), (foot, tip, *_) = plane.points(), plane.corners("w")
    assert student.said == [len(plane.marks("on the wrong side"))] != [0]
    plane = student.drag(tip, foot + np.hypot(*(tip - foot)) * unit(SVM(X, y).w)).see()
    (foot, tip, *_), (normal, _) = plane.corners("w"), plane.score()
    assert unit(tip - foot) == approx(normal, abs=0.002)
    scores = [numbers(text)[0] for text in plane.trace("tags").texts]
    assert scores == approx((X - foot) @ (tip - foot), abs=0.06)
    assert (np.sign(scores) == y).all()
    assert [student.slot("w1"), student.slot("w2")] == approx(tip - foot, abs=0.01)


@task("start", "distance")
def test_the_distance_is_the_score_divided_by_the_norm(student):
    plane = student.see()
    X, y = plane.points()
    best = SVM(X, y)
    assert student.said[0] > 0
    plane = student.drag(plane.mark("handles"), X[y < 0].mean(axis=0) + 0.5 * unit(best.w)).see()
    x, (normal, offset) = plane.mark("handles"), plane.score()
    away = abs(normal @ x + offset)
    assert student.said == approx([best.f(x)[0], away], abs=0.006)
    assert student.said[0] < 0
    start, end, *_ = plane.corners("measure")
    assert np.hypot(*(end - start)) == approx(away, abs=0.002)
    formula = [student.slot(name) for name in ("size", "length", "distance")]
    assert formula == approx([-best.f(x)[0], best.norm, away], rel=0.01)


@task("start", "width")
def test_a_shorter_w_widens_the_margin_until_it_touches(student):
    before = student.see()
    (X, y), (foot, tip, *_) = before.points(), before.corners("w")
    best = SVM(X, y)
    # A hand misses the exact place by a few pixels.
    plane = student.drag(tip, foot + best.w + 3 * before.pixel * unit(best.w)).see()
    (w, b), (foot, tip, *_) = plane.score(margin="margin"), plane.corners("w")
    assert apart(plane.curve("boundary"), before.curve("boundary")) < plane.pixel
    assert w == approx(tip - foot, abs=0.002)
    assert min(y * (X @ w + b)) == approx(1, abs=0.02)
    assert student.slot("margin") == approx(1 / np.hypot(*w), rel=0.01)
    assert student.done
    assert len(student.drag(tip, foot + 0.6 * w).see().marks("inside the margin")) > 0


@task("start", "support", narrates=True)
def test_only_a_ringed_point_moves_the_boundary(student):
    plane = student.see()
    X, y = plane.points()
    best = SVM(X, y)
    assert apart(plane.marks("support"), X[best.support]) < plane.pixel
    idle, ringed = X[best.margins.argmax()], X[best.alpha.argmax()]
    assert best.is_drawn(student.drag(idle, 0.9 * idle).see())
    assert "has not moved" in student.caption
    assert not student.done
    plane = student.drag(ringed, 0.7 * ringed).see()
    assert not best.is_drawn(plane)
    assert SVM(*plane.points()).is_drawn(plane)
    assert "follows" in student.caption


@task("start", "stray")
def test_a_stray_point_squeezes_the_margin_and_then_leaves_no_answer(student):
    X, y = student.see().points()
    best = SVM(X, y)
    stray, among = X[y < 0][best.margins[y < 0].argmin()], X[y > 0].mean(axis=0)
    halfway = (stray + among) / 2
    squeezed = SVM(*student.drag(stray, halfway).see().points())
    assert student.said == approx([1 / squeezed.norm], rel=0.01)
    assert squeezed.norm > best.norm
    assert not student.done
    plane = student.drag(halfway, among).see()
    assert not SVM(*plane.points()).exists
    assert not plane.all("boundary")
    assert "no line separates" in student.caption


@task("start", "soft")
def test_a_smaller_c_gives_up_on_the_stray_point(student):
    X, y = student.see().points()
    strict = SVM(X, y)
    assert strict.is_drawn(student.see())
    plane = student.slide_until("c", 0, lambda: student.done).see()
    best = SVM(X, y, student.c)
    assert best.is_drawn(plane)
    assert list(y[best.margins < 0]) == [-1]
    assert student.said[0] == approx(1 / best.norm, rel=0.01)
    assert best.norm < strict.norm / 2
    strokes = [np.hypot(*(end - start)) for start, end in plane.pieces("slack")]
    slacks = hinge(best.margins)[best.margins < 0.999]
    assert strokes == approx(slacks / best.norm, abs=0.01)
    assert apart(plane.marks("support"), X[best.support]) < plane.pixel


@task("start", "recap")
def test_the_shorter_w_has_the_wider_margin(student):
    assert SVM(*student.see().points(), student.c).is_drawn(student.see())
    student.answer(right=re.compile(r"=\s*1\s*2"))
