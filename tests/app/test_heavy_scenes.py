"""What stands in for a result that is out of reach, and how the page says so."""

from dataclasses import replace

import numpy as np
import pytest

from svm_engine import PathTooLarge, Status, solve_path
from svm_explainer.analysis.validation import cross_validation_at, sample
from svm_explainer.figures import optimum
from svm_explainer.lessons.choosing_c import grid_search
from svm_explainer.lessons.choosing_c.charts import MAP_C, MAP_GAMMA
from svm_explainer.page import budget
from svm_explainer.page.state import STILL_SOLVING
from tests.app.visitor import Visitor

NARROW = "example=blobs&noise=1&n=1100&kernel=rbf&gamma=1000"


def test_a_path_that_is_far_too_large_is_never_begun_and_a_sketch_takes_its_place(monkeypatch):
    monkeypatch.setattr(optimum, "solve_path", lambda *_, **__: pytest.fail("it was begun"))
    visitor = Visitor(f"/?{NARROW}&seed=781").wait()
    best = optimum.optimum_or_sketch(visitor.state)
    low, high, sketch = best.sweep.low, best.sweep.high, best.sweep.sketch
    assert best.path is None and (sketch.c_min, sketch.c_max) == (low, high)
    assert best.solution.status == Status.OPTIMAL and visitor.says(optimum.SKETCHED)
    with pytest.raises(PathTooLarge):
        solve_path(visitor.scene.problem, low, high, max_entries=optimum.PATH_ENTRIES)


def test_a_sketch_is_the_first_picture_where_the_solve_will_be_long(monkeypatch):
    monkeypatch.setattr(optimum, "SLOW_TO_SOLVE", 1000)
    monkeypatch.setattr(optimum, "SLOW_BASIS", 300)
    assert Visitor(f"/?{NARROW}&seed=785&c=1").says(optimum.SKETCHED)  # no multiplier is free
    visitor = Visitor("/?example=moons&n=1100&kernel=rbf&gamma=100&seed=785&c=1e5")
    assert visitor.says(STILL_SOLVING) and not visitor.says("Certified optimal")
    assert visitor.wait().says("Certified optimal") and visitor.says(optimum.SKETCHED)


def test_a_page_that_does_not_mark_estimates_gets_no_sketch():
    best = optimum.optimum(Visitor(f"/?{NARROW}&seed=781").state)
    assert best.sweep and best.path is None and best.sweep.sketch is None


def test_a_large_scene_keeps_its_exact_path_where_that_is_small_enough():
    visitor = Visitor("/?example=moons&n=1100&kernel=rbf&seed=782").wait()
    assert optimum.optimum_or_sketch(visitor.state).path and not visitor.says(optimum.SKETCHED)


@pytest.mark.parametrize("too_slow", [False, True])
def test_the_map_says_which_points_its_errors_are_counted_on(monkeypatch, too_slow):
    def by_c(problem, rising_c):
        if too_slow and problem.n == 60 and problem.kernel.gamma == MAP_GAMMA[-1]:
            raise budget.OutOfTime
        return original(problem, rising_c)

    original = grid_search.cross_validation_by_c
    monkeypatch.setattr(grid_search, "LARGE_SCENE", 50)
    monkeypatch.setattr(grid_search, "MAP_SAMPLE", 30)
    monkeypatch.setattr(grid_search, "cross_validation_by_c", by_c)
    visitor = Visitor(f"/choosing_c?example=moons&n=60&step=grid&seed={783 + too_slow}").wait()
    assert visitor.says("on a sample of 30 points" if too_slow else "on all 60 points")
    assert visitor.says(grid_search.SAMPLE_STAYS) == too_slow
    state = visitor.state
    found, (row, column) = grid_search.so_far(state), (5, 7)
    problem = state.scene.set(gamma=MAP_GAMMA[row], c=MAP_C[column]).problem
    if too_slow:
        problem = replace(sample(problem, 30), c=problem.c)
    assert found.final and np.isfinite(found.errors).all()
    assert found.errors[row, column] == cross_validation_at(problem) / problem.n
