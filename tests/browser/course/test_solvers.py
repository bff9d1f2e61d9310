"""Solvers: each step's task, and what the step claims."""

import inspect

import numpy as np
from pytest import approx

from svm_engine.textbook.smo import smo
from tests.browser.course.drawing import apart
from tests.browser.course.reference import SVM
from tests.browser.course.student import task


def optimum(student):
    return SVM(*student.see().points(), student.scene.c)


@task("solvers", "slater")
def test_scaling_up_the_optimum_gives_every_constraint_room(student):
    def room():
        return student.see("slater").points()[0][:, 1]

    X, y = student.see().points()
    assert room() == approx((SVM(X, y).margins - 1).clip(max=3), abs=0.01)
    student.slide_until("Multiply the optimal w and b by", 1, lambda: min(room()) > 0.15)
    w, b = student.see().score(margin="margin")
    assert room() == approx((y * (X @ w + b) - 1).clip(max=3), abs=0.02)
    assert student.said == approx([min(room())], abs=0.01)


@task("solvers", "gap")
def test_the_two_bounds_trap_the_optimum_until_they_meet(student):
    best = optimum(student)
    assert student.slot("gap") == approx(student.slot("primal") - student.slot("dual"), rel=0.01)
    chart = student.play().see("objectives")
    upper, lower = chart.corners("primal")[:, 1], chart.corners("dual")[:, 1]
    assert max(lower) / 1.001 < best.objective < min(upper) * 1.001
    assert student.said[1:] == approx([best.objective] * 2, rel=0.001)
    assert student.see("gap").corners("ink")[-1, 1] < 1e-9
    assert best.is_drawn(student.see())


@task("solvers", "smo")
def test_each_step_moves_the_two_glowing_multipliers_and_raises_the_dual(student):
    best, (X, y) = optimum(student), student.see().points()
    duals, errors = [0], []
    for _ in range(3):
        assert not student.done
        before, glowing = student.see("multipliers").bars(), student.see().marks("lit")
        moved = abs(student.press("One step forward").see("multipliers").bars() - before) > 1e-3
        assert moved.sum() == 2
        assert apart(X[moved], glowing) < 0.01
        alpha = student.see("multipliers").bars()
        alpha *= student.multipliers().max() / alpha.max()
        assert alpha @ y == approx(0, abs=0.001)
        w, _ = student.see().score(margin="margin")
        assert w == approx((alpha * y) @ X, abs=0.02)
        duals.append(alpha.sum() - w @ w / 2)
        errors.append(best.distance(student.see().curve("boundary")).mean())
    assert duals == sorted(duals)
    assert best.is_drawn(student.see(), "optimum")
    assert errors == sorted(errors, reverse=True), "Did the boundary come closer to the optimum?"


@task("solvers", "code")
def test_only_the_last_line_of_the_real_source_moves_a_pair(student):
    source = [line.strip() for line in inspect.getsource(smo).splitlines() if line.strip()]
    shown = student.page.locator(".source > div")
    assert [line.strip() for line in shown.all_text_contents() if line.strip()] == source
    for _ in source:
        assert not student.done
        taken, dual, top = student.press("One line forward").said[-3:]
        assert (dual > 0) == (taken == 1)
        if taken:
            break
    assert student.page.locator(".source [data-lit='1']").text_content().strip() == source[-2]
    assert len(student.see().marks("lit")) == 2
    assert dual < top == approx(optimum(student).objective, rel=0.002)


@task("solvers", "interior-point")
def test_the_central_path_ends_at_the_optimum_with_no_multiplier_at_zero(student):
    best, first = optimum(student), student.said[1]
    mu, alpha = student.play().see("central").points()[0].T
    assert mu == approx(student.said[1], rel=0.06)
    assert student.said[1] < 1e-6 * first
    assert alpha[best.support] == approx(best.alpha[best.support], rel=0.02)
    assert 0 < min(alpha) <= max(alpha[~best.support]) < 1e-5
    assert best.is_drawn(student.see())


@task("solvers", "pegasos")
def test_pegasos_comes_close_to_the_optimum(student):
    best = optimum(student)
    errors = student.play().see("blind").corners("primal")[:, 1]
    assert errors[0] > 0.2
    assert errors[-1] == approx(student.said[1] / 100, abs=0.001)
    assert errors[-1] < 0.05
    assert best.is_drawn(student.see(), "optimum")
    assert np.median(best.distance(student.see().curve("boundary"))) < 0.3


@task("solvers", "race")
def test_a_larger_c_hardly_troubles_the_interior_point_method(student):
    def steps_and_errors():
        race = student.see("race")
        ends = [race.corners(name)[-1] for name in ("SMO", "interior point", "primal")]
        steps, errors = np.transpose(ends)
        assert steps == approx(student.said, rel=0.01)
        assert 8 <= steps[1] <= 30
        assert steps[1] < steps[0]
        assert max(errors[:2]) < errors[2]
        return steps, errors

    steps, errors = steps_and_errors()
    student.slide("c", 0.85)
    more_steps, larger_errors = steps_and_errors()
    assert more_steps[0] / steps[0] > max(more_steps[1] / steps[1], 1)
    assert larger_errors[2] > errors[2]
    assert more_steps[1] - steps[1] <= 5
    assert SVM(*student.see().points(), student.c).is_drawn(student.see(), "interior point")


@task("solvers", "recap")
def test_smo_moves_two_multipliers_to_keep_the_balance(student):
    assert SVM(*student.see().points(), student.c).is_drawn(student.see())
    student.answer(right="would upset")
