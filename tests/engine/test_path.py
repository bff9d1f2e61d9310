from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from svm_engine import (
    RBF,
    Linear,
    PathTooLarge,
    PointClass,
    Polynomial,
    Problem,
    changing_range,
    solve,
    solve_path,
)
from svm_engine.paths import extent, parametric, segments
from svm_engine.qp import decomposition
from tests.engine.families import FAMILIES, blobs, grid, random_problem, random_span, unbalanced
from tests.engine.oracles import PATH_SAMPLES, check_path

KERNELS = [Linear(), Polynomial(2), RBF(1.0)]


def example(family, kernel, bias=True, n=40):
    return Problem(*family(np.random.default_rng(3), n), kernel=kernel, bias=bias)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_path_agrees_with_solve_on_hard_inputs(family):
    problems = [random_problem(family, seed) for seed in range(9)]
    imprecise = [check_path(p, *random_span(p, seed)) for seed, p in enumerate(problems)]
    assert sum(imprecise) < 3 * PATH_SAMPLES


@pytest.mark.parametrize("kernel", [Linear(), RBF(20.0)])
@pytest.mark.parametrize(("limit", "size"), [("LOG_LINES", 8), ("LOG_ENTRIES", 10)])
def test_a_path_longer_than_one_log_agrees_with_solve(kernel, limit, size, monkeypatch):
    def follow(space, basis, state, log, *more):
        stop = parametric.follow(space, basis, state, log, *more)
        filled.append(log.used[0] == size if limit == "LOG_LINES" else log.used[1] > size)
        return stop

    filled = []
    monkeypatch.setattr(segments, limit, size)
    monkeypatch.setattr(segments, "follow", follow)
    assert check_path(example(blobs, kernel, n=100), 0.01, 1e5) == 0
    assert sum(filled) >= 2


def test_a_path_that_is_polished_by_parts_agrees_with_solve(monkeypatch):
    def restricted(work, rows):
        parts.append(len(rows))
        return original(work, rows)

    parts, original, problem = [], decomposition._restricted, example(blobs, RBF(3.0), n=150)
    monkeypatch.setattr(decomposition, "MAX_UNSPLIT_ROWS", 50)
    monkeypatch.setattr(decomposition, "NEWCOMERS", 10)
    monkeypatch.setattr(decomposition, "_restricted", restricted)
    solve_path(problem, 1.0, 1e5)
    assert len(parts) > 5 and max(parts) < problem.n
    assert check_path(problem, 1.0, 1e5) == 0


@pytest.mark.parametrize("family", [blobs, unbalanced])
def test_the_expected_size_of_a_path_errs_on_the_low_side(family, monkeypatch):
    monkeypatch.setattr(extent, "SAMPLE", 100)
    problem = example(family, RBF(5.0), n=250)
    size = len(solve_path(problem, 0.01, 1e4).values)
    expected = extent.expected_entries(problem, 0.01, 1e4)
    assert 0 < expected <= size
    assert expected > size / 20 or family is unbalanced  # its sample has two points of one class


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("family", [blobs, grid])
def test_replaying_the_events_gives_the_classes_between_breakpoints(family, kernel):
    problem = example(family, kernel)
    path = solve_path(problem, 0.01, 1e4)
    events, classes = path.events, solve(replace(problem, c=0.01)).classes.copy()
    assert len(path.breakpoints) > 3 and (np.diff(events.c) >= 0).all()
    for c, following in zip(path.breakpoints, [*path.breakpoints[1:], 1e4], strict=True):
        now = events.c == c
        assert (classes[events.point[now]] == events.before[now]).all()
        classes[events.point[now]] = events.after[now]
        assert (classes == solve(replace(problem, c=(c + following) / 2)).classes).all()


@pytest.mark.parametrize("kernel", [*KERNELS, RBF(1e-3)])
@pytest.mark.parametrize("bias", [True, False])
def test_decision_values_and_bias_are_those_of_the_solution_at_each_knot(kernel, bias):
    problem = example(grid, kernel, bias)
    path, points = solve_path(problem, 0.01, 1e4), problem.X[:7] + 0.3
    solutions = [solve(replace(problem, c=c)) for c in path.knots]
    expected = np.array([solution.decision_function(points) for solution in solutions])
    assert path.decision_values(points) == approx(expected, abs=1e-8)
    assert path.bias == approx([solution.b for solution in solutions], abs=1e-8)


def test_two_points_leave_their_bound_at_the_hard_margin():
    path = solve_path(Problem([[-1, 0], [1, 0]], [-1, 1]), 0.1, 10)
    assert path.knots == approx([0.1, 1, 10]) and path.breakpoints == approx([1])
    assert path.events.before.tolist() == [PointClass.BOUND] * 2
    assert path.events.after.tolist() == [PointClass.FREE] * 2
    assert path.at(0.5).w == approx([0.5, 0])


def test_a_point_that_never_matters_costs_two_entries():
    path = solve_path(Problem([[-1, 0], [1, 0], [50, 0]], [-1, 1, 1]), 0.1, 10)
    assert path.values[path.starts[2] :].tolist() == [0, 0]


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("X", "y", "b"), [(np.empty((0, 2)), [], 0), ([[1, 2]] * 2, [0, 0], -1)])
def test_with_nothing_to_separate_the_path_is_flat(X, y, b, kernel):
    path = solve_path(Problem(X, y, kernel=kernel), 1, 10)
    assert path.knots.tolist() == [1, 10] and len(path.breakpoints) == 0
    assert path.at(3).b == b and path.decision_values([[0, 0]]).tolist() == [[b], [b]]


def test_a_path_past_its_limit_is_refused():
    with pytest.raises(PathTooLarge, match="500 entries"):
        solve_path(example(blobs, RBF(5.0), n=100), 0.1, 1e5, max_entries=500)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("bias", [True, False])
def test_the_changing_range_runs_from_the_first_breakpoint_to_the_last(kernel, bias):
    y = np.resize([1, -1], 30)
    X = np.random.default_rng(1).normal(size=(30, 2)) + 2 * y[:, None]
    problem = Problem(X, y, kernel=kernel, bias=bias)
    breakpoints = solve_path(problem, 1e-6, 1e8).breakpoints
    assert changing_range(problem) == approx((breakpoints[0], breakpoints[-1]))


@pytest.mark.parametrize(
    ("family", "seed"),
    [
        pytest.param("near_duplicates", 730257, id="a near miss that leaves α unique"),
        pytest.param("both_labels", 2307, id="a dependent point that seems to move"),
        pytest.param("grid", 2659, id="ties along one long segment"),
        pytest.param("collinear", 2637, id="bends close together"),
        pytest.param("grid", 10626, id="a detour from a straight line"),
        pytest.param("both_labels", 20419, id="one event that rounding splits in two"),
        pytest.param("grid", 30001, id="twins in feature space"),
        pytest.param("symmetric", 2944, id="a face with no inside"),
        pytest.param("symmetric", 2924, id="events a hair apart at a large C"),
    ],
)
def test_the_path_survives_rare_degeneracies(family, seed):
    problem = random_problem(family, seed)
    assert check_path(problem, *random_span(problem, seed)) == 0
