"""Duality game: each step's task, and what the step claims."""

import numpy as np
from pytest import approx

from tests.browser.course.drawing import apart, numbers
from tests.browser.course.reference import SVM, unit
from tests.browser.course.student import task

TRIAL = ("trial-boundary", "trial-margin")


def table(student):
    """Return the points, the Optimizer's w and b, and the multipliers, all as they are drawn."""
    plane = student.see()
    return *plane.points(), *plane.score(*TRIAL), student.multipliers()


def payoff(X, y, w, b, alpha):
    return w @ w / 2 + alpha @ (1 - y * (X @ w + b))


def drag_bar(student, index, height):
    """Drag a bar's diamond to this height on the chart, where the axis ends at 1.36."""
    top = student.see("multipliers").marks("handles")[index]
    return student.drag(top, (top[0], height), "multipliers")


def bar_heights(student):
    return student.see("multipliers").marks("handles")[:, 1]


def wait_for(student, infinity):
    student.until(lambda: student.said[:1] == [infinity])


@task("duality_game", "lagrangian")
def test_a_price_raises_the_payoff_only_on_a_broken_constraint(student):
    X, y, w, b, alpha = table(student)
    margins, before = y * (X @ w + b), student.slot("total")
    assert before == approx(payoff(X, y, w, b, alpha), rel=0.03)
    assert apart(student.see().marks("too-close"), X[margins < 1]) < 0.01
    lowered = drag_bar(student, margins.argmax(), 0.1).slot("total")
    assert lowered < before
    assert not student.done
    assert drag_bar(student, margins.argmin(), 0.9).slot("total") > lowered
    assert student.slot("total") == approx(payoff(*table(student)), abs=0.05)


@task("duality_game", "adversary")
def test_one_broken_constraint_sends_the_payoff_to_infinity(student):
    X, y, w, b, alpha = table(student)
    assert student.said == approx([w @ w / 2], rel=0.01)
    assert not alpha.any()
    widen, room = student.handle("widen"), (min(y * (X @ w + b)) - 1) * w / (w @ w)
    student.drag(widen, widen + 0.7 * room)
    assert student.said[0] < 0.9 * w @ w / 2
    assert not student.done
    student.drag(student.handle("widen"), widen + 1.5 * room)
    wait_for(student, np.inf)
    w, b = student.see().score(*TRIAL)
    broken = y * (X @ w + b) < 1
    assert list(student.see("multipliers").bars() > 1) == list(broken)
    assert student.said[1] == broken.sum() > 0


@task("duality_game", "optimizer")
def test_the_best_reply_is_the_sum_and_the_best_prices_lie_in_between(student):
    X, y, _, _, alpha = table(student)
    best, heights = SVM(X, y, bias=False), bar_heights(student)
    assert student.slot("optimum") == approx(best.objective, rel=0.01)
    ideal, paid = best.alpha * heights.max() / alpha.max(), [student.said[0]]
    for share in (1.8, 1):
        for index in np.flatnonzero(best.support):
            drag_bar(student, index, share * ideal[index])
        _, _, w, _, alpha = table(student)
        assert w == approx((alpha * y) @ X, rel=0.03)
        assert [student.slot("w1"), student.slot("w2")] == approx(w, abs=0.01)
        assert student.see("weights").mark("circle") == approx(w, abs=0.01)
        paid.append(student.said[0])
    assert max(paid[:2]) < 0.9 * best.objective < paid[2] <= best.objective + 0.005


@task("duality_game", "weak-duality")
def test_the_bounds_close_in_on_the_star_and_never_cross(student):
    best = SVM(*student.see().points(), bias=False)
    for presses in range(1, 9):
        line = student.press("Better").see("bounds")
        uppers, lowers = (line.stroke_places(name) for name in ("upper-bounds", "lower-bounds"))
        assert len(lowers) == presses + 1 >= len(uppers) >= presses
        assert max(lowers) <= line.mark("optimum")[0] <= min(uppers)
        assert student.slot("lower") <= best.objective * 1.005
        assert student.slot("upper") >= best.objective * 0.995
        if student.done:
            break
    assert min(uppers) - max(lowers) < 5 * line.pixel


@task("duality_game", "dual")
def test_the_top_of_the_dual_gives_the_primal_optimum(student):
    best, hill = SVM(*student.see().points(), bias=False), student.see("climb")
    assert sorted(hill.mark("star")) == approx(sorted(best.alpha), abs=0.005)
    assert not best.is_drawn(student.see(), TRIAL[0])
    plane = student.drag(hill.mark("handles"), hill.mark("star"), "climb").see()
    assert best.is_drawn(plane, "optimum")
    assert plane.score(*TRIAL)[0] == approx(best.w, abs=0.01)
    assert student.said == approx([best.objective], rel=0.01)


@task("duality_game", "saddle")
def test_the_star_is_the_bottom_of_one_curve_and_the_other_is_level(student):
    best, before = SVM(*student.see().points(), bias=False), student.see("saddle")
    assert student.slot("value") == approx(best.objective, rel=0.01)
    # Seen from the side, height on the screen is the payoff. A pixel tilts the view by 0.01.
    level = 100 * student.scene["tilted"] * before.pixel
    surface = student.drag((0, -0.5), (0.3, -0.5 + level), "saddle").see("saddle")
    star, purple, green = surface.mark("star"), surface.corners("primal"), surface.corners("dual")
    assert purple[purple[:, 1].argmin()] == approx(star, abs=0.01)
    assert np.ptp(purple[:, 1]) > 0.1
    assert green[:, 1] == approx(star[1], abs=0.015)


@task("duality_game", "no-closed-form")
def test_the_formula_needs_a_negative_multiplier_and_narrows_the_margin(student):
    X, y = student.see().points()
    best = SVM(X, y, bias=False)
    formula = np.linalg.solve(np.outer(y, y) * (X @ X.T), np.ones(len(y)))
    assert not student.see("signs").pieces("negative")
    w, _ = student.press("Drop the rule α ≥ 0").see().score(*TRIAL)
    assert y * (X @ w) == approx(1, abs=0.01)
    assert student.said[1:] == approx([1 / np.hypot(*w), 1 / best.norm], rel=0.01)
    assert np.hypot(*w) > 2 * best.norm
    ((_, end),) = student.see("signs").pieces("negative")
    assert end[1] == approx(formula.min(), rel=0.01)


@task("duality_game", "balance")
def test_unbalanced_prices_let_b_run_away(student):
    first, second = bar_heights(student)
    assert first == approx(second, abs=0.001)
    assert np.ptp(student.see("runaway").corners("slope")[:, 1]) == approx(0, abs=0.001)
    wait_for(drag_bar(student, 0, 0.8), -np.inf)
    blue, orange = student.multipliers()
    (x0, y0), (x1, y1) = student.see("runaway").corners("slope")
    assert (y1 - y0) / (x1 - x0) == approx(orange - blue, abs=0.02) != 0
    assert len(student.see().curve(TRIAL[0])) == 0


@task("duality_game", "upper-bound")
def test_a_price_above_the_bound_lets_the_slack_run_away(student):
    def slope():
        (x0, y0), (x1, y1) = student.see("runaway").corners("slope")
        return (y1 - y0) / (x1 - x0)

    chart = student.see("multipliers")
    level = chart.corners("upper-bound")[0, 1]
    (bound,) = numbers(next(text for text in chart.texts if "c/n" in text))
    drag_bar(student, 0, 0.9 * level)
    assert slope() == approx(0.1 * bound, rel=0.1)
    assert not student.done
    wait_for(drag_bar(student, 0, 1.2 * level), -np.inf)
    assert bar_heights(student) == approx(1.2 * level, abs=0.01)
    assert slope() == approx(-0.2 * bound, rel=0.1)


@task("duality_game", "recap")
def test_two_bounds_trap_the_optimum(student):
    X, y = student.see().points()
    w, _ = student.see().score(margin="margin")
    assert unit(w) == approx(unit((student.multipliers() * y) @ X), abs=0.02)
    assert student.multipliers() == approx(SVM(X, y, student.c).alpha, abs=0.02)
    student.answer(right="between 4.9 and 5")
