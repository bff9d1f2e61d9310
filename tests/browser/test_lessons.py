"""Each lesson's main gestures, from a deep link."""

import re
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from pages import PAGES
from svm_engine import solve, trace
from svm_explainer.exercises import answering as exercise
from svm_explainer.lessons.kernels.mathematics import lifted
from svm_explainer.lessons.outliers import moves as outlier
from svm_explainer.scene.guess import Guess
from tests.browser.server import Server

HSU = "example=separable&margin=hard&bias=off"


@pytest.mark.parametrize("page", PAGES[1:], ids=lambda page: page.name)
def test_a_deep_link_opens_on_a_server_that_has_just_started(visit, page):
    with Server() as fresh:
        app = visit(fresh.url).open(f"/{page.name}?example=xor&n=12")
        assert (app.scene.page, app.scene.example) == (page.name, "xor")
        assert app.page.get_by_role("link", name="Playground").is_visible()


@pytest.mark.parametrize("page", [page for page in PAGES if page.steps], ids=lambda page: page.name)
def test_a_clicker_walks_a_lesson_and_its_derivation_is_typeset(app, page):
    app.open(f"/{page.name}?n=16")
    for step in page.steps:
        assert step.title in app.page.locator("[aria-current=step]").inner_text()
        assert not re.search(r"NaN|undefined|\[object", app.page.locator(".svm").inner_text())
        assert app.page.locator(".steps").evaluate("e => e.scrollHeight <= e.clientHeight")
        app.key("PageDown")
    app.press("Derivation").page.locator("[role=dialog] .katex-display").first.wait_for()
    assert app.page.locator(".katex-error").count() == 0


def test_points_drawn_on_one_page_are_there_on_the_next(app):
    points = app.open().click((2, -2)).scene.points
    assert app.go_to("Kernels").scene.points == points
    assert app.go_to("Exercises").go_to("Playground").fact("points") == 41


def test_margin_the_handle_turns_the_line_and_the_weight_plane_follows(app):
    app.open(f"/margin?{HSU}&step=4")
    app.drag(Guess.of(app.scene).handles(app.scene)[0], (0, 2))
    assert Guess.of(app.scene).normal == approx([1, 0], abs=0.01)
    best = solve(app.scene.problem)
    app.click(1.02 * best.w, "weights")
    assert float(re.search(r"is ([\d.]+)% as far", app.words)[1]) > 99
    assert "infeasible" in app.click(0.7 * best.w, "weights").words


def test_game_a_broken_constraint_sends_the_payoff_to_infinity(app):
    app.open(f"/duality_game?{HSU}&step=2").press("Perfect")
    assert "Every constraint holds" in app.words
    guess = Guess.of(app.scene)
    handle = guess.handles(app.scene)[1]
    app.drag(handle, handle + guess.normal)
    app.page.locator(".term b").get_by_text("∞").first.wait_for()


@pytest.mark.parametrize(("step", "words"), [(8, "moves b ever further"), (9, "ever more slack")])
def test_game_a_multiplier_that_breaks_the_duals_rules_is_punished(app, step, words):
    app.open(f"/duality_game?step={step}").drag((1, 0.2), (1, 1.2), "multipliers")
    assert words in app.words
    app.page.locator(".term b").get_by_text("−∞").first.wait_for()


def test_solvers_stepping_shows_the_engines_own_iterate(app):
    app.open("/solvers?step=2").key("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft")
    history = trace(app.scene.problem, "smo")
    assert f"Step 2: primal {history.primal[2]:.6g}" in app.words
    assert f"point {history.pair[2, 0] + 1} breaks" in app.words
    assert app.fact("support") == np.count_nonzero(history.alpha[2])


def test_support_vectors_implications_light_their_points_and_deleting_keeps_the_boundary(app):
    app.open("/support_vectors").hold_slider("c", 0.6).release()
    solution = solve(app.scene.problem)
    assert app.page.locator(".claims").inner_text().count("✓") == 6
    app.page.locator(".claims li").nth(2).hover()
    app.frames()
    assert len(app.drawn("lit")) == np.sum(solution.classes == 2)
    app.key("PageDown").press("y·f")
    assert app.page.locator("tbody td").first.inner_text() == str(solution.margins.argmin() + 1)
    app.key("PageDown", "PageDown", "PageDown").press("all but SVs")
    assert f"{len(solution.support)} of 40 points left" in app.words
    assert "has not moved" in app.words
    assert "has moved" in app.click(app.scene.points.X[solution.classes == 1][0]).words


def test_choosing_c_the_cursor_the_events_and_the_map_move_c(app):
    app.open("/choosing_c").drag((10, 0.01), (2, 0.01), "path")
    assert app.scene.c == approx(2, rel=0.02)
    before = solve(app.scene.problem).classes
    changed = np.flatnonzero(solve(app.press("Next ›").scene.problem).classes != before) + 1
    assert int(re.search(r"Point (\d+)", app.words)[1]) in changed
    app.key(*["PageDown"] * 4).click((3, -1), "map")
    assert (app.scene.kernel, app.scene.c, app.scene.gamma) == ("rbf", approx(1000), approx(0.1))


def test_kernels_the_lift_turns_and_the_probe_sums_to_f(app):
    app.open("/kernels").press("Circles").hold_slider("Lift", 0.97).release()
    assert "misclassifies 0 of 40" in app.words
    assert app.drag((0, 0), (1, 0), "lift").scene["turned"] > 0
    app.open("/kernels?step=5&probe=2,1").drag((2, 1), (-1, 0.5))
    f = solve(app.scene.problem).decision_function([app.scene["probe"]])[0]
    assert f"{f:.4g}".replace("-", "−") == app.page.locator(".term b").first.inner_text()


def test_outliers_a_far_point_matters_only_on_the_wrong_side(app):
    app.open("/outliers").press("Small example").drag(outlier.handle(app.scene), (4, 0))
    assert "same w as without it" in app.words
    assert "has ruined the SVM" in app.type("Distance", "-20").words


def test_exercises_a_wrong_pick_is_lit_and_the_right_one_passes(app):
    scene = app.open("/exercises?problem=3").scene
    posed, right = exercise.posed(scene), exercise.exercise_of(scene).solution
    idle = max(range(len(posed.points)), key=right.margins.__getitem__)
    app.click(posed.points.X[idle]).press("Check")
    assert "Complementary slackness fails" in app.page.locator(".verdict").inner_text()
    assert app.drawn("lit") == approx(posed.points.X[[idle]], abs=0.01)
    for index in (idle, *right.support):
        app.click(posed.points.X[index])
    assert app.press("Check").page.locator(".verdict").inner_text().startswith("✓")


def test_exercises_take_fractions_and_a_dragged_line(app):
    right = exercise.exercise_of(app.open("/exercises?kind=solve&problem=2").scene).solution
    values = [*right.w, *[right.b] * right.problem.bias, *right.alpha]
    for box, value in zip(app.page.locator(".sheet .box").all(), values, strict=True):
        box.fill(str(value))
    assert app.press("Check").page.locator(".verdict").inner_text().startswith("✓")
    scene = app.open("/exercises?kind=separator&problem=2&lock=answer").scene
    ends, wanted = (
        exercise.line_ends(exercise.posed(scene)),
        exercise.exercise_of(scene).boundary_points,
    )
    app.drag(ends[0], wanted[1]).drag(ends[1], wanted[0])
    assert app.press("Check").page.locator(".verdict").inner_text().startswith("✓")
    assert app.page.get_by_text("Worked solution").count() == 0


def test_the_keyboard_moves_a_lessons_handles_and_stems(app):
    before = app.open(f"/margin?{HSU}").scene
    app.plot().locator("..").focus()
    app.key("Tab", "n", "ArrowUp", "ArrowUp")
    assert app.page.get_by_label("widen: arrows move it").evaluate("e => e.matches(':focus')")
    was, now = Guess.of(before), Guess.of(app.scene)
    assert now.angle == approx(was.angle)
    assert np.sign(now.width - was.width) == np.sign(was.normal[1])
    assert (app.scene.points, app.scene.cursor) == (before.points, None)
    app.open("/duality_game?step=8").page.get_by_label("α of point 1:").focus()
    app.key("Shift+ArrowUp")
    assert "moves b ever further" in app.words
    assert app.scene.c == 10


def test_the_lifted_plane_follows_c_without_the_server(app):
    app.open("/kernels?example=circles&c=1")
    app.page.route("**/live/view/*", lambda route: route.abort())
    app.hold_slider("c", 0.7)
    exact = solve(replace(lifted(app.scene.problem, "radius"), c=app.fact("c")))
    assert app.fact("support") == len(exact.support) < 20
    x1, x2 = app.drawn("boundary", in_view=True).T
    assert exact.decision_function(np.c_[x1, x2, x1**2 + x2**2]) == approx(0, abs=0.01)


def test_a_drag_shows_what_a_fresh_view_of_its_end_shows(app):
    """During a drag unchanged parts of the view are reused, which must leave nothing stale."""
    start = Guess.of(app.open("/margin").scene).handles(app.scene)[0]
    app.drag(start, (0, 2), release=False).page.wait_for_timeout(400)
    held = app.drawn("your line"), app.page.locator(".equation").inner_text()
    app.release().page.wait_for_timeout(400)
    app.page.reload()
    assert app.settle().drawn("your line") == approx(held[0], abs=0.01)
    assert app.page.locator(".equation").inner_text() == held[1]
