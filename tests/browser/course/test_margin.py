"""Margin: each step's task, and what the step claims."""

import numpy as np
from pytest import approx

from tests.browser.course.drawing import apart, numbers
from tests.browser.course.reference import SVM, hinge, objective, unit
from tests.browser.course.student import task

TRIAL = ("trial-boundary", "trial-margin")


def tags(plane):
    return [numbers(text)[0] for text in plane.trace("tags").texts]


def cross_over(student, label):
    """Drag a point through the margin and over a line that stays fixed. Yield each y·f."""
    plane = student.see()
    (X, y), (w, b) = plane.points(), plane.score(margin="margin")
    index = np.where(y == label, np.abs(X @ w + b), np.inf).argmin()
    for wanted in (1, 0.5, 0, -0.5):
        place = X[index] + (label * wanted - X[index] @ w - b) * w / (w @ w)
        plane = student.drag(X[index], place).see()
        X, y = plane.points()
        assert np.hstack(plane.score(margin="margin")) == approx([*w, b], abs=0.002)
        assert student.done == (wanted < 0) or wanted == 0
        yield index, y * (X @ w + b)


def aim(student, best):
    """Shift and turn the student's line onto the optimum, by its diamonds."""
    pivot = student.handle("shift")
    foot = pivot - best.f(pivot) * best.w / best.norm**2
    turn = student.drag(pivot, foot).handle("turn")
    along = unit(best.w) @ [[0, 1], [-1, 0]]
    return student.drag(turn, foot + np.hypot(*(turn - foot)) * along)


@task("margin", "one-condition")
def test_the_functional_margin_passes_1_at_the_edge_and_0_at_the_boundary(student):
    for _, margins in cross_over(student, -1):
        assert tags(student.see()) == approx(margins, abs=0.06)
        assert student.see("folded").points()[0][:, 0] == approx(margins.clip(max=5), abs=0.02)
    assert student.said == [1, 1]


@task("margin", "rescale")
def test_shrinking_w_and_b_moves_only_the_edges(student):
    before = student.see()
    X, y = before.points()
    assert student.slot("least") > 1.2
    plane = student.slide_until("Multiply w and b by", 0, lambda: student.done).see()
    assert apart(plane.curve(TRIAL[0]), before.curve(TRIAL[0])) < plane.pixel
    w, b = plane.score(*TRIAL)
    assert student.slot("least") == approx(min(y * (X @ w + b)), abs=0.01) == approx(1, abs=0.06)
    assert student.said[1] == approx(1 / np.hypot(*w), abs=0.01)


@task("margin", "primal")
def test_a_line_can_come_close_to_the_optimum_but_not_beat_it(student):
    X, y = student.see().points()
    best = SVM(X, y)
    for _ in range(2):
        normal, offset = student.see().score(TRIAL[0])
        share = min(y * (X @ normal + offset)) * best.norm
        assert student.said == approx([100 * share], abs=0.3)
        assert (share > 0.95) == student.done
        assert student.said[0] <= 100
        aim(student, best)
    assert best.is_drawn(student.press("Show the optimum").see(), "optimum")


@task("margin", "weight-plane")
def test_the_optimum_is_the_feasible_w_nearest_to_the_origin(student):
    X, y = student.see().points()
    best, weights = SVM(X, y, bias=False), student.see("weights")
    outline = weights.curve("feasible")
    assert (outline @ (y[:, None] * X).T).min(axis=1) == approx(1, abs=0.02)
    nearest = outline[np.hypot(*outline.T).argmin()]
    student.drag(weights.mark("handles"), nearest + 2 * weights.pixel, "weights")
    weights = student.see("weights")
    assert np.hypot(*weights.corners("circle").T) == approx(best.norm, abs=0.002)
    w, b = student.see().score(*TRIAL)
    assert [*w, b] == approx([*best.w, 0], abs=0.005)
    assert list(y * (X @ w) < 1.01) == list(best.support)
    assert student.done
    assert "breaks" in student.drag(nearest, 0.7 * nearest, "weights").caption


@task("margin", "hinge")
def test_the_loss_begins_at_the_edge_and_is_1_at_the_boundary(student):
    for index, margins in cross_over(student, 1):
        on_chart, _ = student.see("hinge").points()
        assert on_chart == approx(np.c_[margins, hinge(margins)], abs=0.02)
        assert student.said == approx([margins[index], hinge(margins[index])], abs=0.011)


@task("margin", "objective")
def test_j_is_the_sum_of_its_two_terms_and_can_be_made_least(student):
    (X, y), c = student.see().points(), student.scene.c
    best = SVM(X, y, c)

    def check_j():
        w, b = student.see().score(*TRIAL)
        total = objective(X, y, c, w, b)
        formula = [student.slot(name) for name in ("half", "loss", "total")]
        assert formula == approx([w @ w / 2, total - w @ w / 2, total], rel=0.01)
        assert student.said == approx([100 * (total / best.objective - 1)], abs=0.3)
        assert student.done == (total < 1.05 * best.objective)

    check_j()
    widen = aim(student, best).handle("widen")
    student.drag(widen, widen + (1 - best.f(widen)) * best.w / best.norm**2)
    check_j()


@task("margin", "free-bias")
def test_the_bias_takes_up_a_move_of_all_the_points(student):
    (X, y), before = student.see().points(), student.said
    plane = student.slide("Slide all the points", 0.85).see()
    shift = (plane.points()[0] - X).mean(axis=0)
    best = SVM(X + shift, y, student.scene.c)
    assert shift[0] > 1
    assert best.is_drawn(plane)
    assert student.said[:2] == before[:2] == approx(best.w, abs=0.006)
    assert student.said[2] == approx(before[2] - best.w @ shift, abs=0.02)


@task("margin", "hulls")
def test_w_points_along_the_shortest_connection_of_the_hulls(student):
    def hulls_and_connection():
        plane = student.see()
        hulls = [plane.curve(trace) for trace in plane.all("hull")]
        blue, orange = plane.corners("shortest connection")
        least = np.linalg.norm(hulls[2][:, None] - hulls[3][None], axis=2).min()
        assert np.hypot(*(blue - orange)) == approx(least, abs=plane.pixel)
        assert unit(blue - orange) == approx(plane.score()[0], abs=0.005)
        assert SVM(*plane.points(), student.c).is_drawn(plane)
        return hulls, (blue + orange) / 2

    whole, middle = hulls_and_connection()
    normal, offset = student.see().score()
    assert normal @ middle + offset == approx(0, abs=0.005)
    assert apart(whole[0], whole[2]) < 0.02
    student.slide("c", 0.3)
    shrunk, _ = hulls_and_connection()
    assert min(apart(shrunk[0], shrunk[2]), apart(shrunk[1], shrunk[3])) > 0.3


@task("margin", "recap")
def test_an_orange_point_with_the_score_minus_0_4_has_the_slack_0_6(student):
    assert SVM(*student.see().points(), student.c).is_drawn(student.see())
    student.answer(right=f"{hinge(-1 * -0.4):g}")
