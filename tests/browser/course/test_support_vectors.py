"""Support vectors: each step's task, and what the step claims."""

import numpy as np
from pytest import approx

from tests.browser.course.drawing import apart
from tests.browser.course.reference import SVM, objective, unit
from tests.browser.course.student import task


def shafts(chain, name):
    """Return the way from tail to tip of each arrow. Its head is a piece of its own."""
    return [piece[1] - piece[0] for piece in chain.pieces(name)[::2]]


@task("support_vectors", "span")
def test_the_arrows_add_up_to_w_which_lies_in_their_span(student):
    def arrows_and_w():
        best, chain = SVM(*student.see().points(), bias=False), student.see("chain")
        arrows, (w,) = shafts(chain, "positive") + shafts(chain, "negative"), shafts(chain, "w")
        assert np.sum(arrows, axis=0) == approx(w, abs=0.001)
        assert unit(w) == approx(unit(best.w), abs=0.002)
        assert student.said == approx([len(arrows), *best.w], abs=0.01)
        return arrows, unit(w)

    _, before = arrows_and_w()
    X, _ = student.press("Put the points on one line").see().points()
    arrows, w = arrows_and_w()
    assert np.vstack([X, arrows]) @ [-w[1], w[0]] == approx(0, abs=0.005)
    assert w @ before < 0.99


@task("support_vectors", "delete")
def test_only_deleting_a_support_vector_moves_the_boundary(student):
    X, y = student.see().points()
    best = SVM(X, y)
    assert list(student.multipliers() > 0) == list(best.support)
    assert best.support.sum() < len(y) / 2
    plane = student.press("all with α = 0").see()
    assert apart(plane.marks("deleted"), X[~best.support]) < plane.pixel
    assert best.is_drawn(plane)
    assert best.is_drawn(plane, "before")
    assert student.done
    plane = student.press("one support vector").see()
    kept = np.hypot(*(X - plane.mark("deleted")).T) > plane.pixel
    assert best.support[~kept].all()
    assert SVM(X[kept], y[kept]).is_drawn(plane)
    assert not best.is_drawn(plane)


@task("support_vectors", "slackness")
def test_a_multiplier_rises_only_at_the_edge_so_every_product_is_zero(student):
    X, y = student.see().points()
    first = SVM(X, y, bias=False)
    index = first.margins.argmax()
    for wanted in (1.1, 0.7):
        way = (wanted - y[index] * first.f(X[index])) * y[index] * first.w / first.norm**2
        plane = student.drag(X[index], X[index] + way).see()
        X, _ = plane.points()
        best = SVM(X, y, bias=False)
        _, alpha, short, product = np.transpose(student.table())
        assert np.c_[alpha, short] == approx(np.c_[best.alpha, 1 - best.margins], abs=0.011)
        assert not product.any()
        assert (alpha[index] > 0) == (wanted < 1) == student.done
        lengths = [np.hypot(*(end - start)) for start, end in plane.pieces("distances")]
        assert lengths == approx([1 / best.norm] * best.support.sum(), abs=0.005)


@task("support_vectors", "three-cases")
def test_no_point_ever_leaves_the_green_step(student):
    def has_a_disc():
        shape = student.see("shape")
        step = shape.curve("shape")
        assert all(np.hypot(*(step - dot).T).min() < 0.02 for dot in shape.points()[0])
        assert "✗" not in student.page.locator(".claims").inner_text()
        return len(student.see().marks("bound"))

    assert not has_a_disc()
    plane = student.slide_until("c", 0, has_a_disc).see()
    X, y = plane.points()
    best = SVM(X, y, student.c)
    assert apart(plane.marks("bound"), X[best.bound]) < plane.pixel
    assert student.see("shape").points()[0][:, 0] == approx(best.margins.clip(max=5), abs=0.01)
    assert (best.margins[best.bound] < 1).any()
    student.page.locator(".claims li").filter(has_text="y·f > 1").hover()
    student.frames()
    assert apart(student.see().marks("lit"), X[best.margins > 1.001]) < plane.pixel
    student.page.mouse.move(0, 0)


@task("support_vectors", "bias")
def test_free_multipliers_give_b_and_without_them_an_interval_is_optimal(student):
    X, y = student.see().points()
    best = SVM(X, y, student.c)
    votes = student.see("votes").points()[0][:, 1]
    assert votes == approx((y - best.f(X)).clip(-2, 2), abs=0.01)
    assert votes[best.support & ~best.bound] == approx(0, abs=0.001)
    assert student.said == approx([best.b], abs=0.006)
    student.slide_until("c", 0, lambda: not len(student.see().marks("support")))
    w, (low, high) = SVM(X, y, student.c).w, student.said
    costs = [objective(X, y, student.c, w, b) for b in (low, high, low - 0.05, high + 0.05)]
    assert high > low
    assert costs[0] == approx(costs[1], rel=0.001)
    assert min(costs[2:]) > 1.001 * max(costs[:2])


@task("support_vectors", "recap")
def test_a_point_inside_the_margin_has_its_multiplier_at_the_bound(student):
    best = SVM(*student.see().points(), student.c)
    assert student.multipliers() == approx(best.alpha, abs=0.02)
    student.answer(right="Exactly")
