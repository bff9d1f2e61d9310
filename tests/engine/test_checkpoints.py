import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from pytest import approx

from svm_engine import (
    RBF,
    Linear,
    Problem,
    Status,
    checkpoints,
    estimate,
    solve,
    solve_path,
    supervised,
    trace,
)
from svm_engine.qp import starts

y = np.resize([1.0, -1.0], 120)
X = np.random.default_rng(0).normal(size=(120, 2)) + y[:, None]


@pytest.mark.parametrize("kernel", [Linear(), RBF(3)], ids=str)
@pytest.mark.parametrize("bias", [True, False])
def test_the_size_of_the_pieces_does_not_change_the_answer(monkeypatch, kernel, bias):
    problem, pieces = Problem(X, y, 500, kernel, bias), []
    whole, whole_path = solve(problem), solve_path(problem, 1, 1e4)
    monkeypatch.setattr(checkpoints, "PIECE", 0)
    monkeypatch.setattr(starts, "UNCOMPILED_INTERIOR_POINT_ROWS", math.inf)  # so that it pivots
    with supervised(lambda: pieces.append(1)):
        assert solve(problem).alpha == approx(whole.alpha, abs=1e-9)
        in_solve = len(pieces)
        assert solve_path(problem, 1, 1e4).breakpoints == approx(whole_path.breakpoints)
    assert in_solve > 20 and len(pieces) - in_solve > len(whole_path.breakpoints)


@pytest.mark.parametrize("method", ["smo", "subgradient"])
@pytest.mark.parametrize("bias", [True, False])
def test_a_traced_run_comes_in_pieces_that_do_not_change_it(monkeypatch, method, bias):
    problem, pieces = Problem(X, y, 500, RBF(3), bias), []
    whole = trace(problem, method, max_steps=200)
    monkeypatch.setattr(checkpoints, "PIECE", 0)
    with supervised(lambda: pieces.append(1)):
        cut = trace(problem, method, max_steps=200)
    assert len(pieces) >= 200
    for name in ("steps", "alpha", "b", "primal"):
        assert np.array_equal(getattr(cut, name), getattr(whole, name))


@pytest.mark.parametrize("work", [solve, trace, lambda problem: solve_path(problem, 1, 10)])
def test_a_supervisor_stops_the_work_of_its_own_block_and_thread(work):
    def stop():
        raise TimeoutError

    problem = Problem(X, y)
    with supervised(stop), ThreadPoolExecutor(1) as other:
        assert other.submit(work, problem).result()
        with supervised(lambda: None), pytest.raises(TimeoutError):
            work(problem)
    assert work(problem)


@pytest.mark.parametrize("problem", [Problem(X, y, math.inf, RBF(3)), Problem(X, y, 1e7)])
def test_an_estimate_classifies_and_brackets_the_optimum_without_claiming_it(problem):
    rough = estimate(problem)
    assert rough.status == Status.IMPRECISE and rough.problem is problem
    assert rough.dual < solve(problem).primal < rough.primal
    assert (rough.margins > 0).mean() > 0.85
