from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from svm_engine import RBF, Linear, Problem, solve
from svm_engine.paths import ladder
from tests.engine.families import blobs, both_labels, grid

RISING_C = np.geomspace(0.1, 1e4, 6)


def example(family, kernel, bias=True, weighted=False, n=50):
    rng = np.random.default_rng(5)
    X, y = family(rng, n)
    weights = rng.choice([0.0, 0.5, 3.0], len(y)) if weighted else None
    return Problem(X, y, kernel=kernel, bias=bias, weights=weights)


def separate_solves(problem, points):
    return np.array([solve(replace(problem, c=c)).decision_function(points) for c in RISING_C])


@pytest.mark.parametrize("family", [blobs, grid, both_labels])
@pytest.mark.parametrize(
    ("gamma", "bias", "weighted"),
    [(1e-3, True, False), (1e-3, False, True), (1.0, True, True), (30.0, False, False)],
)
def test_each_rung_is_what_solve_finds(family, gamma, bias, weighted):
    problem = example(family, RBF(gamma), bias, weighted)
    points = problem.X[:9] + 0.1
    found = ladder.decision_values_by_c(problem, RISING_C, points)
    assert found == approx(separate_solves(problem, points), abs=1e-7)


def test_only_a_rung_that_fails_its_certificate_is_solved_afresh(monkeypatch):
    problem, afresh = example(blobs, RBF(5.0)), []
    expected = separate_solves(problem, problem.X)
    monkeypatch.setattr(ladder, "solve", lambda rung: afresh.append(rung.c) or solve(rung))
    assert ladder.decision_values_by_c(problem, RISING_C, problem.X) == approx(expected, abs=1e-7)
    assert afresh == []
    monkeypatch.setattr(ladder, "RUNG_TOLERANCE", 0.5)
    monkeypatch.setattr(ladder, "step_limit", lambda work: 0)
    assert ladder.decision_values_by_c(problem, RISING_C, problem.X) == approx(expected, abs=1e-7)
    assert afresh


def test_other_kernels_are_solved_one_by_one_and_have_no_sketch():
    problem = example(blobs, Linear())
    found = ladder.decision_values_by_c(problem, RISING_C, problem.X)
    assert (found == separate_solves(problem, problem.X)).all()
    with pytest.raises(ValueError, match="RBF"):
        ladder.sketch_path(problem, RISING_C)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("weighted", [False, True])
def test_a_sketch_is_feasible_and_meets_its_tolerance_at_each_knot(bias, weighted):
    problem = example(blobs, RBF(10.0), bias, weighted, n=150)
    sketch = ladder.sketch_path(problem, RISING_C)
    K, table = problem.kernel.gram(problem.X, problem.X), sketch.values.reshape(problem.n, -1)
    for c, alpha, b in zip(sketch.knots, table.T, sketch.bias, strict=True):
        bounds, margins = replace(problem, c=c).bounds, problem.y * (K @ (alpha * problem.y) + b)
        assert (alpha >= 0).all() and (alpha <= bounds).all()
        assert alpha @ problem.y == approx(0, abs=1e-12 * alpha.sum()) if bias else b == 0
        assert (margins[alpha < bounds] >= 1 - ladder.SKETCH_TOLERANCE).all()
        assert (margins[alpha > 0] <= 1 + ladder.SKETCH_TOLERANCE).all()
