"""Keys take effect at once, a finger can do what a mouse can, and nothing slips out of sight."""

import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from pytest import approx

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
TWO_POINTS = "/?points=1,0,1;-1,0,-1&window=-4,4,-3,3"


def tap(app, place, key="plane"):
    app.page.touchscreen.tap(*app.pixel(place, key))
    return app.settle()


@pytest.mark.parametrize(
    ("act", "result"),
    [
        (lambda page: page.keyboard.press("r"), "[data-answer=hidden]"),
        (lambda page: page.keyboard.press("p"), "[data-svm-present] .svm[data-page]"),
        (lambda page: page.get_by_role("button", name="RBF").click(), "[aria-label=γ]"),
        (lambda page: page.get_by_label("Example").select_option("empty"), "[data-points='0']"),
    ],
    ids=["R", "P", "kernel", "example"],
)
def test_an_edit_does_not_wait_for_the_end_of_the_sweep(app, act, result):
    app.open("/?c=0.01").page.get_by_label("Play c").click()
    app.page.wait_for_function("+document.querySelector('[data-testid=plane]').dataset.c > 0.012")
    act(app.page)
    app.page.locator(result).wait_for()
    assert app.settle().scene.c < 1000  # the sweep ends at 10,000


def test_a_menu_gives_the_focus_back_after_a_choice(app):
    menu = app.open().page.get_by_label("Example")
    menu.focus()
    menu.select_option("moons")
    c = app.settle().scene.c
    scene = app.key("ArrowRight", "p").scene
    assert (scene.example, scene.present) == ("moons", True)
    assert scene.c > c


def test_a_menu_keeps_the_focus_while_the_arrows_step_through_it(app):
    menu = app.open().page.get_by_label("Example")
    options = menu.evaluate("menu => [...menu.options].map((option) => option.value)")
    first = options.index(menu.input_value())
    menu.focus()
    assert app.key("ArrowDown").key("ArrowDown").scene.example == options[first + 2]


@pytest.mark.parametrize(("typed", "c"), [("0,5", 0.5), ("1e−1", 0.1)])
def test_a_box_takes_a_decimal_comma_and_a_true_minus(app, typed, c):
    assert app.open().type("Value of c", typed).fact("c") == c
    assert app.page.get_by_label("Value of c", exact=True).input_value() == str(c)


def test_a_tap_inspects_a_point_until_the_next_tap(visit):
    app = visit(**PHONE).open("/?example=three_points")
    tip = app.page.locator(".tip:visible")
    assert tap(app, (1, 1)).fact("points") == 3
    assert "Point 3 at (1, 1)\nα = 0.25" in tip.inner_text()
    assert app.drawn("hovered") == approx(np.array([[1, 1]]), abs=0.02)
    assert app.drawn("hovered", "multipliers")[0, 0] == approx(4, abs=0.02)
    app.plot("multipliers").scroll_into_view_if_needed()
    assert tap(app, (2, 0.5), "multipliers").drawn("hovered") == approx(
        np.array([[4, 3]]), abs=0.02
    )
    assert "Point 2 at (4, 3)" in tip.inner_text()
    app.page.locator(".commentary").tap(position={"x": 1, "y": 1})
    assert not len(app.settle().drawn("hovered"))
    assert tip.count() == 0


def test_a_tap_that_erases_a_point_lights_no_other(visit):
    app = visit(has_touch=True).open(TWO_POINTS).use_tool("Erase")
    assert tap(app, (1, 0)).fact("points") == 1
    assert not len(app.drawn("hovered"))


def test_a_tap_on_a_row_lights_its_point(visit):
    app = visit(has_touch=True).open(TWO_POINTS).use_tool("Table")
    app.page.get_by_role("cell", name="2", exact=True).tap()
    assert app.settle().drawn("hovered") == approx(np.array([[-1, 0]]), abs=0.02)


def test_entering_present_mode_scrolls_to_the_top(visit):
    app = visit(**PHONE).open()
    app.plot("multipliers").scroll_into_view_if_needed()
    assert app.plot().bounding_box()["y"] < 0
    assert app.key("p").page.locator(".svm[data-page]").bounding_box()["y"] >= 0


def test_the_escape_that_lets_go_of_a_point_does_not_end_present_mode(app):
    app.open("/?present=on").page.get_by_role("application").first.focus()
    assert app.key("n").scene.selected == 0
    scene = app.key("Escape").scene
    assert (scene.selected, scene.present) == (None, True)
    assert not app.key("Escape").scene.present


@pytest.mark.parametrize("settings", ["", "&snap=on"])
def test_a_dragged_point_stops_at_the_edge_of_the_view(app, settings):
    app.open(TWO_POINTS + settings).drag((1, 0), (1, 3.9))
    (place,) = app.drawn("+1", in_view=True)
    assert place[1] > 2.4


def test_the_view_follows_the_keyboards_cursor_and_its_point(app):
    app.open(TWO_POINTS).page.get_by_role("application").first.focus()
    app.key("n", *["Shift+ArrowUp"] * 12)
    assert app.drawn("+1", in_view=True) == approx(np.array([[1, 6]]), abs=0.02)


def test_opposite_classes_on_one_spot_are_both_seen(app):
    app.open("/?points=0,0,1;0,0,-1;2,2,1;-2,-2,-1")
    x, y = app.pixel((0, 0))
    around = {"x": x - 12, "y": y - 12, "width": 24, "height": 24}
    pixels = np.array(Image.open(BytesIO(app.page.screenshot(clip=around))).convert("RGB"), int)
    for name in ("+1", "−1"):
        colour = app.plot().evaluate(
            "(plot, name) => plot.data.find((trace) => trace.name === name).marker.color", name
        )
        rgb = [int(part) for part in re.findall(r"\d+", colour)[:3]]
        assert (np.abs(pixels - rgb).max(axis=2) < 25).sum() >= 25, name
