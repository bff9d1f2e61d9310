"""Choosing c: each step's task, and what the step claims."""

import numpy as np
from pytest import approx

from tests.browser.course.drawing import numbers
from tests.browser.course.reference import SVM, hinge, rbf, unit
from tests.browser.course.student import task

PANELS = ("plane", "plane-2", "plane-3", "plane-4")


@task("choosing_c", "compare")
def test_the_large_c_swings_round_to_suit_one_point(student):
    def normals():
        titles = student.page.locator(".grid h2").all_inner_texts()
        (costs, margins), (X, y) = np.transpose([*map(numbers, titles)]), student.see().points()
        fits = [SVM(X, y, c) for c in costs]
        assert costs[1:] == approx(10 * costs[:-1])
        assert margins == approx([1 / fit.norm for fit in fits], rel=0.01)
        assert student.said == [fit.support.sum() for fit in fits]
        found = np.array([student.see(key).score()[0] for key in PANELS])
        assert found == approx(np.array([unit(fit.w) for fit in fits]), abs=0.01)
        return found

    X, y = student.see().points()
    before, middle = normals(), X[y > 0][SVM(X, y).margins[y > 0].argmin()]
    student.drag(middle, middle + np.array([0.2, 0.5]))
    swings = np.hypot(*(normals() - before).T)
    assert swings.argmax() == 3
    assert swings[0] < swings[3] / 4


@task("choosing_c", "trade-off")
def test_a_closer_fit_costs_margin_until_the_margin_is_hard(student):
    (X, y), chart = student.see().points(), student.see("terms")
    best = SVM(X, y, student.c)
    terms = [best.norm**2 / 2, hinge(best.margins).mean()]
    assert [student.slot("half"), student.slot("loss")] == approx(terms, rel=0.01)
    names = ("½‖w‖²", "average hinge loss")
    assert [chart.height(name, student.c) for name in names] == approx(terms, rel=0.03)
    assert (np.diff(np.log(chart.corners(names[0])[:, 1])) > -0.002).all()
    assert (np.diff(np.log(chart.curve(names[1])[:, 1])) < 0.002).all()
    hard = SVM(X, y)
    assert hard.is_drawn(student.slide_until("c", 1, lambda: student.said[1] == 0).see())
    assert student.done
    assert hard.is_drawn(student.slide("c", 1).see())
    assert student.said == approx([1 / hard.norm, 0], rel=0.01)


@task("choosing_c", "path", narrates=True)
def test_at_each_breakpoint_the_named_point_changes_its_case(student):
    X, y = student.see().points()

    def cases(c):
        best = SVM(X, y, c)
        return 1 * best.support + best.bound

    for _ in range(3):
        before = student.c
        now = student.press("Later breakpoint ›").c
        assert list(cases(1.01 * before)) == list(cases(now / 1.01))
        changed = np.flatnonzero(cases(now / 1.01) != cases(now * 1.01))
        assert student.said[0] - 1 in changed


@task("choosing_c", "cross-validation")
def test_the_best_c_lies_in_the_valley_of_the_cross_validation_error(student):
    (X, y), chart, before = student.see().points(), student.see("errors"), student.said
    c, unseen = chart.curve("cross-validation error").T
    assert min(unseen[0], unseen[-1]) > min(unseen) + 0.03
    lowest = c[unseen < min(unseen) + 0.001]
    student.slide("c", student.share_of("c", np.log10(lowest[len(lowest) // 2])))
    best = SVM(X, y, student.c, kernel=rbf(student.scene.gamma))
    assert best.is_drawn(student.see())
    training, now, least = student.said
    assert training == approx(100 * best.errors / len(y), abs=0.06)
    assert least == approx(100 * min(unseen), abs=0.1)
    assert training > before[0]
    assert now < before[1]


@task("choosing_c", "roc")
def test_catching_every_blue_point_costs_false_alarms(student):
    def rates():
        plane = student.see()
        (X, y), (w, b) = plane.points(), plane.score()
        boxed = [np.hypot(*(X - box).T).argmin() for box in plane.marks("held out")]
        called, blue = X[boxed] @ w + b > 0, y[boxed] > 0
        counts = [sum(called & blue), sum(blue), sum(called & ~blue), sum(~blue)]
        assert student.said == counts
        assert [row[-2] for row in student.table()[-2:]] == counts[::2]
        found = [counts[2] / counts[3], counts[0] / counts[1]]
        assert student.see("roc").mark("threshold") == approx(found, abs=0.002)
        return found

    false_before, true_before = rates()
    student.slide_until("Threshold on the score", 0, lambda: student.said[0] == student.said[1])
    false, true = rates()
    assert true_before < true == 1
    assert false > false_before


@task("choosing_c", "scaling")
def test_standardising_makes_both_features_count_whatever_the_unit(student):
    across, up, errors, n = student.said
    assert n == 219
    assert across < up / 100
    plane = student.press("Standardise").see()
    X, y = plane.points()
    assert [*X.mean(axis=0), *X.std(axis=0)] == approx([0, 0, 1, 1], abs=0.05)
    w, b = plane.score(margin="margin")
    assert student.said[2] == approx(np.sum(y * (X @ w + b) <= 0), abs=1)
    assert student.said[2] < errors / 4
    assert student.press("as measured").see().differences(plane) == []


@task("choosing_c", "grid")
def test_a_starred_cell_has_a_lower_error_and_no_islands(student):
    before, islands = student.said[-1], len(student.see().pieces("boundary"))
    star = student.see("map").marks("least")[0]
    plane = student.click(star, "map").see()
    assert student.see("map").mark("here") == approx(star, abs=0.01)
    c, gamma, error = student.said
    assert [c, gamma] == approx(10**star, rel=0.01)
    assert SVM(*plane.points(), c, kernel=rbf(gamma)).is_drawn(plane)
    assert error < before - 5
    assert len(plane.pieces("boundary")) <= 2 < islands


@task("choosing_c", "conventions")
def test_an_idle_point_moves_the_margin_unless_the_bound_is_kept(student):
    def add_far_blue_point(height):
        plane = student.see()
        right = plane.axes[0]["range"][1]
        X, y = student.click((0.85 * right, height)).see().points()
        n, c, C, margin = student.said
        best = SVM(X, y, c)
        assert [n, C, margin] == approx([len(y), c / n, 1 / best.norm], rel=0.01)
        assert not best.support[X[:, 0] > 0.8 * right].any()
        slots = [student.slot(name) for name in ("C", "slack", "penalty")]
        assert slots == approx([C, hinge(best.margins).sum(), 1 / c], abs=0.01)
        return C, margin

    _, _, first_bound, first_margin = student.said
    bound, margin = add_far_blue_point(1)
    assert bound < first_bound
    assert margin > first_margin
    student.press("C")
    assert add_far_blue_point(-1) == (bound, margin)


@task("choosing_c", "recap")
def test_overfitting_calls_for_a_smaller_c_or_gamma(student):
    best = SVM(*student.see().points(), student.c, kernel=rbf(student.scene.gamma))
    assert best.is_drawn(student.see())
    student.answer(right="A smaller")
