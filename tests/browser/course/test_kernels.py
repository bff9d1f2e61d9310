"""Kernels: each step's task, and what the step claims."""

import math

import numpy as np
from pytest import approx

from tests.browser.course.drawing import numbers
from tests.browser.course.reference import SVM, linear, polynomial, rbf
from tests.browser.course.student import task

PANELS = ("plane", "plane-2", "plane-3", "plane-4")


def lifted(A, B):
    return A @ B.T + np.outer((A**2).sum(axis=1), (B**2).sum(axis=1))


def heights(student):
    """Return how far each point has risen in the picture of three dimensions."""
    stems = student.see("lift").all("lines")[1]
    return np.array([top[1] - foot[1] for foot, top in student.see("lift").pieces(stems)])


@task("kernels", "lift")
def test_a_plane_separates_the_lifted_points_along_the_ring(student):
    X, y = student.see().points()
    best = SVM(X, y, student.scene.c, kernel=lifted)
    assert SVM(X, y, student.scene.c).errors > len(y) / 5
    assert best.is_drawn(student.see())
    assert student.said == [best.errors] == [0]
    assert not student.see("lift").pieces("boundary")
    student.slide("Lift", 1)
    assert np.corrcoef(np.sort(heights(student)), np.sort((X**2).sum(axis=1)))[0, 1] > 0.9999
    assert len(student.see("lift").corners("boundary")) >= 4


@task("kernels", "gram")
def test_rotating_changes_neither_the_gram_matrix_nor_the_multipliers(student):
    (X, y), cells, alpha = student.see().points(), student.see("gram").cells, student.multipliers()
    plane = student.slide("Rotate the points", 0.25).see()
    turned, _ = plane.points()
    assert np.abs(turned - X).max() > 1
    assert turned @ turned.T == approx(X @ X.T, abs=0.01)
    assert student.see("gram").cells == cells is not None
    assert list(student.multipliers()) == list(alpha)
    best = SVM(turned, y, student.scene.c)
    assert best.is_drawn(plane)
    assert alpha == approx(best.alpha, abs=0.01)


@task("kernels", "trick")
def test_the_kernel_and_its_features_give_the_same_scores(student):
    X, y = student.see().points()
    assert student.said[2] >= len(y) / 5
    plane = student.slide("degree", 1 / 7).see()
    best = SVM(X, y, student.scene.c, kernel=polynomial(2, student.scene.gamma))
    assert best.is_drawn(plane)
    assert student.said == [2, 6, best.errors]
    by_kernel, by_features = student.see("agreement").points()[0].T
    assert by_kernel == approx(by_features, abs=0.005)
    assert by_kernel == approx(best.f(X), abs=0.02)


@task("kernels", "cost")
def test_the_features_multiply_while_the_kernels_work_hardly_grows(student):
    assert student.said == [100, 2, math.comb(102, 2), 102]
    assert student.slide("degree", 4 / 7).said == [100, 5, math.comb(105, 5), 105]
    chart = student.see("costs")
    assert chart.height("by features", 5) == approx(math.comb(105, 5), rel=0.01)
    assert chart.height("by the kernel", 5) == approx(105, rel=0.01)


@task("kernels", "rbf")
def test_the_support_vectors_nearby_outvote_the_others(student):
    X, y = student.see().points()
    best = SVM(X, y, student.scene.c, kernel=rbf(student.scene.gamma))

    def votes():
        x = student.see().mark("handles")
        terms = best.alpha * best.kernel(x[None], X)[0]
        expected = [terms[y > 0].sum(), terms[y < 0].sum(), best.b, best.f(x)[0]]
        assert student.said == approx(expected, abs=0.011)
        assert numbers(" ".join(student.see("assembly").texts))[-1] == approx(best.f(x), abs=0.01)
        return student.said[:2]

    blue_before, orange_before = votes()
    deepest = X[best.f(X).argmin()]
    student.drag(student.see().mark("handles"), deepest + 0.1)
    blue, orange = votes()
    assert orange > blue
    assert orange_before < blue_before > blue


@task("kernels", "compare")
def test_only_a_kernel_of_the_right_shape_gets_rid_of_its_errors(student):
    def errors():
        return [numbers(title)[-1] for title in student.page.locator(".grid h2").all_inner_texts()]

    (X, y), gamma = student.see().points(), student.scene.gamma
    assert min(errors()) > 0
    student.slide("c", 0.9)
    kernels = (linear, polynomial(2, gamma), polynomial(3, gamma), rbf(gamma))
    fits = [SVM(X, y, student.c, kernel=kernel) for kernel in kernels]
    assert [fit.is_drawn(student.see(key)) for fit, key in zip(fits, PANELS, strict=True)] == [
        1
    ] * 4
    assert errors() == [fit.errors for fit in fits]
    assert [count == 0 for count in errors()] == [False, False, True, True]


@task("kernels", "overfitting")
def test_a_large_gamma_lowers_the_training_error_and_raises_the_other(student):
    X, y = student.see().points()
    chart = student.slide("γ", 1).see("flexibility")
    gamma = 10 ** float(student.dial("γ").input_value())
    best = SVM(X, y, student.scene.c, kernel=rbf(gamma))
    assert student.said == approx([100 * best.errors / len(y)], abs=0.06)
    assert chart.height("training error", gamma) == approx(best.errors / len(y), abs=0.002)
    assert best.errors / len(y) < 0.03
    unseen = chart.corners("cross-validation error")[:, 1]
    assert min(unseen[0], unseen[-1]) > min(unseen) + 0.05
    assert len(student.see().pieces("boundary")) > 3


@task("kernels", "valid")
def test_tanh_has_negative_eigenvalues_and_a_kernel_has_none(student):
    X, _ = student.see().points()
    gamma, chart = student.scene.gamma, student.see("spectrum")
    assert not len(chart.marks("negative"))
    assert chart.marks("positive")[:, 1] == approx(np.linalg.eigvalsh(rbf(gamma)(X, X))[::-1], 0.02)
    negative = student.press("tanh(γ x·z − 1)").see("spectrum").marks("negative")[:, 1]
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    values = np.linalg.eigvalsh(np.tanh(gamma * Z @ Z.T - 1))
    assert student.said == [len(negative), len(X)] == [np.sum(values < 0), len(X)]
    assert max(negative) == approx(-min(values), rel=0.02)


@task("kernels", "recap")
def test_a_trained_rbf_classifier_needs_only_its_support_vectors(student):
    best = SVM(*student.see().points(), student.c, kernel=rbf(student.scene.gamma))
    assert best.is_drawn(student.see())
    student.answer(right="support vectors")
