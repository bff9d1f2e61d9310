"""Presenting, accessibility, and staying usable when the server is not."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from pages import PAGES
from tests.browser.server import Server

LECTURE = Path(__file__).parents[2] / "docs" / "teaching.md"
LINKS = re.findall(r"\(http://localhost:8501(/[^)]*)\)", LECTURE.read_text("utf-8"))


def test_every_link_of_the_lecture_opens(app):
    assert len(LINKS) > 10
    for link in LINKS:
        assert not app.open(link).notice, link
        assert not app.page.get_by_test_id("caveat").is_visible(), link
        assert app.plot().is_visible(), link


@pytest.mark.core
def test_present_mode_fills_the_screen_and_the_answer_can_be_held_back(app):
    height = app.open("/?answer=hidden").plot().bounding_box()["height"]
    assert app.key("p").plot().bounding_box()["height"] > height + 50
    assert not app.page.get_by_role("link", name="Glossary").is_visible()
    assert "boundary" not in [trace.get("meta") for trace in app.traces()]
    assert "support vector" not in app.words
    assert len(app.key("r").drawn("boundary"))
    assert app.key("Escape").page.get_by_role("link", name="Glossary").is_visible()


def test_a_link_works_embedded_in_a_course_page(app, tmp_path):
    course = tmp_path / "course.html"
    source = f"{app.url}/?example=xor&hide=navigation,menu&embed=true"
    course.write_text(f'<iframe src="{source}" width="1100" height="700"></iframe>')
    app.page.goto(course.as_uri())
    frame = app.page.frame_locator("iframe")
    frame.locator("[data-points='40']").click()
    frame.locator("[data-points='41']").wait_for()
    assert not frame.get_by_role("button", name="Share").is_visible()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_serious_violation_in_our_markup(visit, theme):
    app, found = visit(color_scheme=theme), []

    def check():
        violations = Axe().run(app.page, context=".svm").response["violations"]
        serious = [v for v in violations if v["impact"] in ("serious", "critical")]
        found.extend((app.page.url, v["id"], v["nodes"][0]["html"][:150]) for v in serious)

    for address in [
        *(f"/{page.name}" for page in PAGES if page.name != "playground"),
        "/support_vectors?step=2",
        "/solvers?step=code",
        "/kernels?step=recap",
        "/",
    ]:
        app.open(address)
        check()
    for panel in ("Share", "Export", "Explain this picture", "More tools", "Table"):
        app.press(panel)
        check()
    assert found == []


def test_reduced_motion_skips_the_animation(visit):
    app = visit(reduced_motion="reduce").open("/duality_game?step=2&n=40")
    assert "L = ∞" in app.words


@pytest.mark.core
def test_visitors_do_not_see_each_others_points(app, visit):
    assert app.open().click((1, 1)).fact("points") == 41
    assert visit().open().fact("points") == 40


@pytest.mark.only_on("app")
def test_a_restart_under_a_base_path_loses_no_edit_and_c_works_meanwhile(visit):
    with Server(base_path="course/svm") as server:
        app = visit(server.url).open("/?example=moons")
        support, places = app.fact("support"), [app.pixel((k, 1)) for k in range(3)]
        server.stop()
        app.page.get_by_text("The connection is down").wait_for()
        app.page.wait_for_timeout(9000)  # by now Streamlit has put up its own dialog
        app.hold_slider("c", 0.1).page.mouse.up()
        assert app.fact("support") > support
        c = app.fact("c")
        for pixel in places:
            app.page.mouse.click(*pixel)
        server.start()
        assert (app.settle().fact("points"), app.scene.c) == (43, c)
        assert not app.notice
        app.page.reload()
        assert app.settle().fact("points") == 43


def test_the_arrow_keys_still_move_c_after_a_click_on_the_plane(app):
    assert app.open().click((2, -2)).key("ArrowRight").scene.c > 10


def test_an_address_without_a_query_keeps_the_points_and_lifts_a_links_locks(app):
    scene = app.open("/?example=xor&lock=points&hide=navigation").open("/").scene
    assert (scene.example, scene.lock, scene.hide) == ("xor", (), ())


def test_the_figures_follow_a_change_of_theme(app):
    ink = "plot => plot.data.find((trace) => trace.meta === 'boundary').line.color"
    light = app.open().plot().evaluate(ink)
    app.page.emulate_media(color_scheme="dark")
    app.page.wait_for_function(
        f"light => ({ink})(document.querySelector('.canvas')) !== light", arg=light
    )
    assert app.plot().evaluate(ink).startswith("rgba(238")


def test_a_slow_answer_shows_progress(app):
    bar = app.open().page.locator(".progress")
    assert not bar.is_visible()
    with app.requests_held() as requests:
        app.page.mouse.click(*app.pixel((1, 1)))
        bar.wait_for(timeout=5000)
        assert requests() == 1
