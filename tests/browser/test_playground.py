"""Real clicks and drags on the Playground, with the picture checked against the engine."""

import numpy as np
import pytest
from pytest import approx

from svm_engine import solve
from tests.browser.engines import eventually

NO_PATH = "example=moons&n=1500&kernel=rbf&gamma=30"


def assert_picture_is_the_optimum(app, c=None):
    """Read the boundary and the rings from the SVG itself."""
    scene = app.scene if c is None else app.scene.set(c=c)
    solution = solve(scene.problem)
    assert (app.fact("points"), app.fact("support")) == (len(scene.points), len(solution.support))
    for name, kind in (("support", 1), ("bound", 2))[: 2 - scene.hard]:
        rings, wanted = app.drawn(name), scene.points.X[solution.classes == kind]
        assert len(rings) == len(wanted)
        assert all(np.abs(rings - place).sum(axis=1).min() < 2e-3 for place in wanted)
    exact = scene.kernel == "linear"
    for name, level in (("boundary", 0), ("margin", 1)):
        line = app.drawn(name, in_view=not exact)
        f = np.abs(solution.decision_function(line))
        if exact:  # a straight outline has just its ends, and the corners that close it
            assert np.sum(np.abs(f - level) < 2e-3) >= 2
        else:
            assert len(line) > 20
            assert f == approx(level, abs=0.02)


@pytest.mark.core
def test_the_first_screen_is_solved_fits_the_window_and_asks_nothing_of_the_internet(app):
    hosts = set()
    app.page.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    assert_picture_is_the_optimum(app.open())
    assert app.page.locator(".stage").evaluate("e => e.getBoundingClientRect().bottom") <= 768
    (x0, y0), (x1, y1) = app.pixel((0, 0)), app.pixel((1, 1))
    assert x1 - x0 == approx(y0 - y1, abs=0.05)
    assert hosts == {app.url.split("/")[2]}


@pytest.mark.core
def test_a_click_places_a_point_exactly_there_and_undo_takes_it_back(app):
    app.open().press("−1").click((2.4, -1.7))
    assert app.scene.points.rows[-1] == approx([2.4, -1.7, -1], abs=2e-3)
    assert "The new point 41" in app.words
    assert_picture_is_the_optimum(app)
    assert app.key("Control+z").fact("points") == 40
    assert app.use_tool("Redo").fact("points") == 41


def test_fast_clicking_loses_no_point(app):
    app.open("/?example=empty")
    for pixel in [app.pixel((k / 10 - 2, (-1) ** k)) for k in range(40)]:
        app.page.mouse.click(*pixel)
    assert app.settle().fact("points") == 40


@pytest.mark.core
def test_the_boundary_follows_a_point_while_it_is_held(app):
    app.open("/?points=1,0,1;-1,0,-1&margin=hard&window=-4,4,-3,3")
    app.drag((1, 0), (3, 0), release=False)
    app.page.get_by_text("margin 2 ·").wait_for()
    app.release()
    assert_picture_is_the_optimum(app)
    assert "vertical" in app.words
    assert app.press("Undo").scene.points.X[0].tolist() == [1, 0]


@pytest.mark.parametrize("model", ["", "kernel=rbf", "kernel=poly&degree=2", "kernel=rbf&bias=off"])
@pytest.mark.core
def test_the_held_slider_shows_the_exact_optimum_without_the_server(app, model):
    app.open(f"/?example=moons&n=60&{model}")
    supports = set()
    with app.requests_held() as requests:
        app.hold_slider("c", 0.62)
        for share in (0.55, 0.7, 0.66):
            app.slide_to("c", share)
            assert_picture_is_the_optimum(app, app.fact("c"))
            supports.add(app.fact("support"))
        assert requests() == 0
    assert len(supports) > 1
    held = app.drawn("boundary")
    assert app.release().drawn("boundary") == approx(held, abs=1e-3)
    assert "Point " in app.words or "same points" in app.words


def test_round_trips_answer_the_slider_where_the_path_is_too_large(app):
    app.open(f"/choosing_c?{NO_PATH}&step=path")
    app.page.get_by_text("The path over c is too large to chart").wait_for()
    app.hold_slider("c", 0.7)
    app.page.wait_for_function("+document.querySelector('[data-testid=plane]').dataset.c > 100")
    # On a slow host, an estimate may stand in for a moment.
    exact = len(solve(app.scene.set(c=app.fact("c")).problem).support)
    app.page.locator(f"[data-testid=plane][data-support='{exact}']").wait_for()


@pytest.mark.only_on("app")  # without numba, its slow work takes most of a minute
def test_a_marked_estimate_follows_the_slider_where_the_path_is_too_large(app):
    before = app.open(f"/?{NO_PATH}").drawn("boundary")
    certificate = app.page.get_by_test_id("certificate")
    assert "you see an estimate" in app.page.get_by_test_id("work-note").inner_text()
    assert certificate.inner_text().startswith("Certified optimal")
    with app.requests_held() as requests:
        app.hold_slider("c", 0.7)
        certificate.get_by_text("An estimate").wait_for()
        assert app.words.startswith("This is an estimate")
        assert requests() == 0 and not np.array_equal(app.drawn("boundary"), before)
    assert app.release().fact("support") == len(solve(app.scene.problem).support)
    assert certificate.inner_text().startswith("Certified optimal")


@pytest.mark.core
def test_gamma_is_live_and_c_can_be_typed_or_played(app):
    before = app.open("/?example=circles&kernel=rbf").drawn("boundary")
    held = app.hold_slider("γ", 0.3)
    eventually(lambda: not np.array_equal(held.drawn("boundary"), before), "a new boundary")
    assert app.release().scene.gamma < 0.5
    assert app.press("More tools").type("Value of C = c/n", "2.5").press("Close").scene.c == 100
    assert_picture_is_the_optimum(app)
    assert "must be a number" in app.type("Value of c", "much").notice
    app.page.get_by_label("Play c").click()
    app.page.wait_for_function("+document.querySelector('[data-testid=plane]').dataset.c > 150")
    assert app.press("Pause c").scene.c > 150
    assert_picture_is_the_optimum(app)


def test_brush_erase_zoom_and_the_table(app):
    app.open("/?example=empty").use_tool("Brush").drag((-2, 1), (2, 1))
    sprayed = app.fact("points")
    assert sprayed > 10
    assert 0 < app.use_tool("Erase").drag((-2, 1), (0, 1)).fact("points") < sprayed
    assert app.use_tool("Zoom in").scene.window == approx(np.array([-4, 4, -3, 3]) / 1.5)
    app.use_tool("Table").type("x₁ of point 2", "-7.25")
    assert app.scene.points.X[1, 0] == -7.25
    assert app.scene.window[0] < -7.25


def test_hover_is_linked_between_the_plane_and_the_multipliers(app):
    app.open("/?example=three_points")
    app.page.mouse.move(*app.pixel((1, 1)))
    app.frames()
    assert "Point 3 at (1, 1)\nα = 0.25" in app.page.locator(".tip:visible").inner_text()
    assert app.drawn("hovered", "multipliers")[0, 0] == approx(4, abs=0.01)
    app.page.mouse.move(*app.pixel((2, 0.5), "multipliers"))
    app.frames()
    assert app.drawn("hovered") == approx(np.array([[4, 3]]), abs=0.01)


def test_the_replay_shows_the_solvers_own_boundary(app):
    app.open().hold_slider("Replay", 0.1).release()
    assert len(app.drawn("at this step"))
    assert app.scene["replay"] < 0.2


@pytest.mark.parametrize(
    ("link", "words", "has_boundary"),
    [
        ("points=0,0,1;2,2,1;0,2,-1;2,0,-1&c=4", "there is no boundary", False),
        ("points=0,0,-1;1,0,-1;3,0,1;7,0,1&c=0.04", "Any b from −1 to 0.37", True),
        ("points=1,1,1;2,3,1", "With one class", False),
        ("example=empty", "no points yet", False),
    ],
)
def test_degenerate_scenes_get_the_right_picture(app, link, words, has_boundary):
    assert words in app.open(f"/?{link}").words
    assert bool(len(app.drawn("boundary"))) == has_boundary


@pytest.mark.core
def test_the_keyboard_adds_selects_moves_and_deletes(app):
    app.open("/?example=empty&snap=on")
    app.page.get_by_role("application").focus()
    app.key("ArrowRight", "ArrowRight", "Enter", "x", "Shift+ArrowLeft", "Enter")
    assert app.scene.points.rows.tolist() == [[1, 0, 1], [-1, 0, -1]]
    assert app.key("n", "ArrowUp").scene.points.X[0].tolist() == [1, 0.5]
    assert app.key("]", "]").scene.c > 10
    assert app.key("Delete").scene.points.rows.tolist() == [[-1, 0, -1]]
    assert app.key("?").page.get_by_text("Gestures and keys").is_visible()


@pytest.mark.core
def test_a_phone_can_tap_and_drag(visit):
    app = visit(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    app.open("/?points=1,0,1;-1,0,-1&window=-4,4,-3,3")
    assert app.page.locator(".svm[data-page]").evaluate("e => e.scrollWidth") <= 390
    app.page.touchscreen.tap(*app.pixel((2, 2)))
    touch = app.settle().page.context.new_cdp_session(app.page)
    for kind, places in (("touchStart", [(-1, 0)]), ("touchMove", [(-2, -2)]), ("touchEnd", [])):
        fingers = [dict(zip("xy", app.pixel(place), strict=True)) for place in places]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert approx(np.array([[1, 0], [-2, -2], [2, 2]]), abs=0.03) == app.settle().scene.points.X


def test_a_swipe_over_empty_plane_scrolls_a_phone_and_adds_no_point(visit):
    app = visit(viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True)
    app.open("/?points=1,0,1;-1,0,-1&window=-4,4,-3,3")
    x, y = app.pixel((3, -2))
    touch = app.page.context.new_cdp_session(app.page)
    for step in range(11):
        kind, finger = "touchMove" if step else "touchStart", {"x": x, "y": y - 15 * step}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        app.frames(1)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert len(app.settle().scene.points) == 2
    assert app.pixel((3, -2))[1] < y - 50


def test_a_held_point_follows_the_pointer_ahead_of_the_answer(app):
    app.open("/?example=blobs&n=20&seed=1")
    mouse, first = app.page.mouse, app.scene.points.X[0]
    inwards = -0.4 * np.sign(first)
    near, far = first + inwards, first + inwards * [3, 2]

    def is_drawn(place):
        dots = np.vstack([app.drawn(name) for name in app.scene.points.classes])
        return np.hypot(*(dots - place).T).min() < 0.02

    mouse.move(*app.pixel(first))
    mouse.down()
    mouse.move(*app.pixel(near))
    for _ in range(600):
        if is_drawn(near):
            break
        app.frames()
    with app.requests_held():
        mouse.move(*app.pixel(far))
        mouse.up()
        app.frames()
        assert is_drawn(far)
        assert not is_drawn(near)
    assert app.settle().scene.points.X[0] == approx(far, abs=0.02)
    assert is_drawn(far)
