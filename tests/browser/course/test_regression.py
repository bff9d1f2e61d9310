"""Regression: each step's task, and what the step claims."""

import numpy as np
from pytest import approx
from sklearn.svm import SVR

from tests.browser.course.drawing import apart
from tests.browser.course.student import task


def reference(student, c=None):
    """Return scikit-learn's fit of the scene's points."""
    scene = student.scene
    x, y = scene.points.X.T
    kernel = {"kernel": scene.kernel, "gamma": scene.gamma, "degree": scene.degree, "coef0": 1}
    model = SVR(C=(c or scene.c) / len(y), epsilon=scene["epsilon"], tol=1e-6, **kernel)
    return model.fit(x[:, None], y)


def assert_drawn(student, model):
    plane = student.see()
    for name, side in (("prediction", 0), ("upper-edge", 1), ("lower-edge", -1)):
        x, y = plane.curve(name).T
        assert len(x) > 200
        assert y == approx(model.predict(x[:, None]) + side * model.epsilon, abs=0.02)


@task("regression", "tube")
def test_a_wide_enough_tube_holds_every_point(student):
    assert student.said == [len(student.see().pieces("slack")), 12] == [4, 12]
    start = student.see().marks("handles")[0]
    student.drag(start, start + np.array([0, 0.6]))
    assert student.scene["epsilon"] == approx(0.85, abs=0.03)
    assert student.see().pieces("slack") == []
    assert_drawn(student, reference(student))


@task("regression", "multipliers")
def test_a_point_gets_a_multiplier_only_outside_the_tube(student):
    before = student.see().curve("prediction")
    assert apart(student.drag((4.1, 3.1), (4.1, 2.9)).see().curve("prediction"), before) < 0.01
    assert not student.done
    model = reference(student.drag((4.1, 2.9), (4.1, 5.5)))
    beta = np.zeros(12)
    beta[model.support_] = model.dual_coef_[0]
    tops = [piece[-1] for piece in student.see("multipliers").pieces("alpha")]
    x = student.scene.points.X[:, 0]
    heights = [sum(top[1] for top in tops if abs(top[0] - place) < 0.1) for place in x]
    assert heights == approx(beta / model.C, abs=0.03)
    assert heights[5] == approx(1, abs=0.03)


@task("regression", "kernels")
def test_a_kernel_bends_the_tube_and_c_is_live(student):
    for kernel in ("Polynomial", "RBF"):
        assert not student.press(kernel).done
        with student.requests_held() as requests:
            student.hold_slider("c", 0.2 if kernel == "Polynomial" else 0.8)
            student.until(lambda: student.fact("c") != student.scene.c)
            assert_drawn(student, reference(student, student.fact("c")))
            assert requests() == 0
        student.release()
    assert student.see().pieces("slack") == []


@task("regression", "outlier")
def test_only_least_squares_follows_the_outlier(student):
    before, (ours, theirs) = student.see().curve("prediction"), student.said
    plane = student.drag((7.7, 6), (7.7, 11)).see()
    assert apart(plane.curve("prediction"), before) < plane.pixel
    line = np.polyfit(*student.scene.points.X.T, 1)
    assert np.polyfit(*plane.curve("least squares").T, 1) == approx(line, abs=0.01)
    assert student.said == [ours, approx(line[0], abs=0.001)]
    assert line[0] > 1.4 * theirs


@task("regression", "dual")
def test_the_primal_meets_the_dual_at_the_best_tube(student):
    assert np.ptp(student.see().curve("prediction")[:, 1]) < 0.01
    assert student.slot("dual") == 0 < student.slot("primal")
    student.slide("step", 1)
    chart = student.see("objectives")
    assert chart.corners("primal")[-1] == approx(chart.corners("dual")[-1], abs=0.01)
    assert_drawn(student, reference(student))


@task("regression", "recap")
def test_the_closing_question(student):
    student.answer("stays where it is")


def test_clicks_on_an_empty_plane_stay_in_view_and_get_a_tube(student):
    student.open("/regression?step=tube&points=none")
    corner = student.see().in_units([20, 20])[0]
    student.click(corner).click((1, -1))
    assert student.see().marks("points") == approx(np.array([corner, (1, -1)]), abs=0.05)
    assert_drawn(student, reference(student))
