"""Gestures that no task asks for: handles by keyboard, and drags on the charts."""

import numpy as np
import pytest
from pytest import approx

from tests.browser.course.drawing import apart
from tests.browser.course.reference import SVM

HANDLES = [
    ("start", "question", "plane", "ArrowRight"),
    ("start", "normal", "plane", "ArrowRight"),
    ("margin", "primal", "plane", "ArrowUp"),
    ("margin", "weight-plane", "weights", "ArrowUp"),
    ("duality_game", "optimizer", "multipliers", "ArrowUp"),
    ("duality_game", "dual", "climb", "ArrowUp"),
    ("outliers", "capped", "plane", "ArrowRight"),
]


def focus_handle(student, key):
    student.plot(key).locator("..").get_by_label("arrows move it").focus()


@pytest.mark.parametrize(("lesson", "step", "key", "arrow"), HANDLES)
def test_the_arrow_keys_move_a_handle_and_no_point(student, lesson, step, key, arrow):
    def handle():
        figure = student.see(key)
        return figure.trace("outlier" if figure.all("outlier") else "handles").spots[0]

    points, before = student.open_step(lesson, step).see().points()[0], handle()
    focus_handle(student, key)
    student.key(f"Shift+{arrow}")
    assert (handle() - before) @ {"ArrowRight": [1, 0], "ArrowUp": [0, -1]}[arrow] > 5
    assert student.see().points()[0] == approx(points, abs=0.001)


def test_n_takes_the_next_handle(student):
    w, _ = student.open_step("margin", "objective").see().score("trial-boundary", "trial-margin")
    student.plot().locator("..").focus()
    student.key("Tab", "n", "Shift+ArrowUp" if w[1] > 0 else "Shift+ArrowDown")
    assert student.page.get_by_label("widen: arrows move it").evaluate("e => e.matches(':focus')")
    shorter, _ = student.see().score("trial-boundary", "trial-margin")
    assert shorter / w == approx(shorter[1] / w[1], abs=0.01)
    assert shorter[1] / w[1] < 0.95


def test_a_drag_shows_what_a_fresh_view_of_its_end_shows(student):
    """During a drag unchanged parts of the view are reused, which must leave nothing stale."""
    start = student.open_step("margin", "objective").handle("shift")
    shift, other = np.array([0.8, 0.4]), student.handle("turn")
    student.drag(start, start + shift, release=False)
    # The held handle runs ahead of the answer, so another one must tell that it has come.
    student.until(lambda: np.hypot(*(student.handle("turn") - other - shift)) < 0.02)
    held, total = student.see(), student.slot("total")
    student.release().page.reload()
    assert student.settle().see().differences(held) == []
    assert student.slot("total") == total


def test_a_drag_on_the_chart_of_the_path_moves_c(student):
    chart = student.open_step("choosing_c", "path").see("path")
    height = chart.in_units(chart.size / 2)[0, 1]
    plane = student.drag((10, height), (2, height), "path").see()
    assert student.c == approx(2, rel=0.03)
    assert SVM(*plane.points(), student.c).is_drawn(plane)


def test_a_drag_turns_the_lifted_points(student):
    before = student.open_step("kernels", "lift").see("lift").corners("lines")
    assert apart(student.drag((0, 0), (0.5, 0), "lift").see("lift").corners("lines"), before) > 0.2
