"""Rare classes: each step's task, and what the step claims."""

import numpy as np
from pytest import approx
from sklearn.calibration import CalibratedClassifierCV
from sklearn.frozen import FrozenEstimator
from sklearn.svm import SVC

from svm_engine import PointClass, solve
from tests.browser.course.drawing import apart, numbers
from tests.browser.course.student import task

WEIGHT = "Weight of the rare class"
HELD_OUT = slice(1, 20, 2), slice(21, None, 2)  # the ill, and the healthy


def reference(student, class_weight, trained=slice(None)):
    """Return scikit-learn's SVM for the scene, once its boundary is seen to be the one drawn."""
    scene, plane = student.scene, student.see()
    svc = SVC(kernel="linear", C=scene.C, class_weight=class_weight, tol=1e-9)
    svc.fit(scene.points.X[trained], scene.points.y[trained])
    distances = svc.decision_function(plane.curve("boundary")) / np.linalg.norm(svc.coef_)
    assert np.abs(distances).max() < 1.5 * plane.pixel
    return svc


def shares(student):
    chart = student.see("shares")
    return [chart.corners(f"share {row}")[:, 0].max(initial=0) for row in (0, 1)]


def bounds(chart):
    return [chart.corners(trace)[0, 1] for trace in chart.all("upper-bound")]


@task("imbalance", "accuracy")
def test_the_rare_class_is_missed_at_every_c(student):
    plane = student.slide("c", 1).see()
    assert student.said == [0, 5, 0, 95]
    assert apart(plane.marks("missed"), plane.marks("ill")) < plane.pixel
    assert not len(plane.curve("boundary"))
    assert shares(student) == approx([1, 0], abs=0.005)


@task("imbalance", "weight")
def test_a_weight_raises_the_bound_and_moves_the_boundary(student):
    weight = student.slide(WEIGHT, 0.5).scene["weight"]
    svc, points = reference(student, {1: weight}), student.scene.points
    called = svc.predict(points.X) > 0
    found, _, alarms, _ = student.said
    assert [found, alarms] == [np.sum(called & (points.y == label)) for label in (1, -1)]
    chart = student.see("multipliers")
    rare, common = bounds(chart)
    assert rare / common == approx(weight, rel=0.02)
    assert [chart.bars()[:5].max(), chart.bars()[5:].max()] == approx([rare, common], abs=0.005)


@task("imbalance", "balanced")
def test_balanced_classes_keep_their_boundary_down_to_the_smallest_c(student):
    reference(student.press("Balance the classes"), "balanced")
    plane = student.slide("c", 0).see()
    between = np.subtract(*plane.marks("means"))
    assert plane.score()[0] == approx(between / np.hypot(*between), abs=0.01)
    assert student.slot("rare_weight") == 10


@task("imbalance", "precision-recall")
def test_recall_is_bought_with_precision(student):
    before = student.said
    weight = student.slide(WEIGHT, 0.75).scene["weight"]
    svc, plane = reference(student, {1: weight}, slice(0, None, 2)), student.see()
    found, alarms = (np.sum(svc.predict(student.scene.points.X[rows]) > 0) for rows in HELD_OUT)
    assert apart(plane.marks("ill"), student.scene.points.X[HELD_OUT[0]]) < plane.pixel
    expected = [found / 10, found / (found + alarms)]
    assert shares(student) == approx(expected, abs=0.005)
    assert np.divide(student.said, 100) == approx(expected, abs=0.001)
    assert np.sign(np.subtract(student.said, before)).tolist() == [1, -1]


@task("imbalance", "probabilities")
def test_the_boundary_is_not_where_the_odds_are_even(student):
    svc, points = reference(student, "balanced", slice(0, None, 2)), student.scene.points
    reference_curve = CalibratedClassifierCV(FrozenEstimator(svc)).fit(
        points.X[1::2], points.y[1::2]
    )
    plane = student.see()
    assert reference_curve.predict_proba(plane.curve("p = 50%"))[:, 1] == approx(0.5, abs=0.01)
    start, w = plane.mark("handles"), svc.coef_[0]
    student.drag(start, start - svc.decision_function([start]) * w / (w @ w))
    expected = reference_curve.predict_proba([student.scene["probe"]])[0, 1]
    assert student.said[1] / 100 == approx(expected, abs=0.001)
    assert student.see("sigmoid").mark("probe") == approx([student.said[0], expected], abs=0.01)
    assert expected < 0.15


@task("imbalance", "recap")
def test_a_click_adds_a_rare_point_and_the_weights_follow(student):
    assert student.click((8.5, 3)).said[1] == 6
    reference(student, "balanced")
    student.answer(right="Recall 80%")


def test_the_playground_offers_the_balance_and_stays_certified_along_c(newcomer):
    common = ";".join(f"{x1},{x2},-1" for x1 in range(-2, 3) for x2 in range(-1, 2))
    student = newcomer().open(f"/?points=1.5,0.5,1;0.5,0,1;{common}")
    student.page.locator(".commentary").get_by_role("button", name="Balance the classes").click()
    assert "7.5 times as much" in student.settle().words
    assert not student.page.locator(".commentary").get_by_role("button").count()
    reference(student, "balanced")
    with student.requests_held():
        student.hold_slider("c", 0.4)
        primal, dual, _ = numbers(student.page.get_by_test_id("certificate").inner_text())
        at_bound = student.see().marks("bound")
    best = solve(student.release().scene.problem)
    assert student.scene.c < 5
    assert [primal, dual] == approx([best.primal] * 2, rel=1e-4)
    assert apart(at_bound, best.problem.X[best.classes == PointClass.BOUND]) < student.see().pixel
