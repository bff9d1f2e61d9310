"""Novelty: each step's task, and what the step claims."""

import numpy as np
from pytest import approx
from sklearn.svm import NuSVC, OneClassSVM

from tests.browser.course.reference import SVM, rbf
from tests.browser.course.student import task


def one_class(student, **kernel):
    X = student.scene.points.X
    return SVM(X, np.ones(len(X)), student.scene.c, bias=False, **kernel)


def boundary(student):
    curve = student.see().curve("boundary")
    assert len(curve) > 100
    return curve


def shares_now(student):
    chart = student.see("shares")
    return chart.mark("margin errors now"), chart.mark("support vectors now")


@task("novelty", "origin")
def test_a_small_c_gives_up_the_points_nearest_the_origin(student):
    student.slide("c", student.share_of("c", np.log10(0.25)))
    best = one_class(student)
    assert best.f(boundary(student)) == approx(1, abs=0.01)
    assert student.said == [np.sum(best.margins < 0.999), 8, approx(1 / best.norm, abs=0.01)]


@task("novelty", "region")
def test_a_new_point_between_the_clusters_is_a_novelty(student):
    best = one_class(student, kernel=rbf(student.scene.gamma))
    assert best.f(boundary(student)) == approx(1, abs=0.01)
    assert "it is normal" in student.caption
    place = student.drag(student.see().mark("handles"), (4.6, 3.2)).see().mark("handles")
    assert student.slot("score") == approx(best.f(place)[0], abs=0.01)
    assert "it is a novelty" in student.caption


@task("novelty", "nu")
def test_nu_is_live_and_lies_between_the_two_shares(student):
    X = student.scene.points.X
    with student.requests_held() as requests:
        student.hold_slider("ν", 0.62)
        student.until(lambda: student.slot("nu") > 0.5)
        nu = float(student.dial("ν").input_value())
        model = OneClassSVM(nu=nu, gamma=student.scene.gamma, tol=1e-9).fit(X)
        assert model.decision_function(boundary(student)) / model.offset_ == approx(0, abs=0.01)
        errors, support = shares_now(student)
        assert support == approx([nu, len(model.support_) / 40], abs=0.005)
        assert errors == approx([nu, np.mean(model.decision_function(X) < -1e-5)], abs=0.005)
        assert requests() == 0
    student.release()


@task("novelty", "two-classes")
def test_two_classes_cannot_reach_every_nu(student):
    points, nu = student.scene.points, student.scene["nu"]
    model = NuSVC(nu=nu, kernel="linear", tol=1e-9).fit(points.X, points.y)
    assert model.decision_function(boundary(student)) == approx(0, abs=0.02)
    assert "The smaller class has 12 of the 40" in student.slide("ν", 0.9).caption
    assert shares_now(student)[0][0] == approx(0.6, abs=0.005)
    assert "The classes overlap" in student.slide("ν", 0.1).caption
    least_slack = np.maximum(1 - SVM(points.X, points.y, 1e4).margins, 0).mean()
    assert student.said[-1] == approx(least_slack, abs=0.001)
    zone = student.see("shares").corners("out-of-reach")
    assert zone[:, 0].max() == approx(least_slack, abs=0.005)


@task("novelty", "recap")
def test_the_closing_question(student):
    student.answer("At least 20")
