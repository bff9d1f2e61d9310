"""What a visitor can do before Python has started, and what becomes of it afterwards."""

import re
from html import unescape

import pytest
from pytest import approx

from svm_engine import solve
from svm_explainer.course.text import outline
from svm_explainer.scene import Scene
from tests.browser.test_playground import assert_picture_is_the_optimum

pytestmark = pytest.mark.only_on("site")


@pytest.fixture
def early(app, server):
    """Return a function that opens an address while Python's files are held back."""
    server.python_may_load.clear()

    def open_early(address):
        app.page.goto(app.url + address, wait_until="commit")
        app.page.get_by_text("Python is starting…").wait_for()
        return app

    return open_early


def drawn(app):
    app.page.locator("[data-support]").first.wait_for()
    app.frames()
    return app


def test_every_steps_text_is_in_the_html(site):
    for lesson in outline().values():
        html = unescape((site / lesson.name / "index.html").read_text("utf-8"))
        text = " ".join(re.sub(r"<[^>]+>", "", html).split())
        for step in lesson.steps:
            longest = max(re.split(r"[$*_`\[\]{}|\n]", step.body), key=len)
            assert len(longest) > 30
            assert step.title in text and longest[12:].strip() in text, (lesson.name, step.name)


def test_without_javascript_a_lesson_can_be_read(visit):
    app = visit(java_script_enabled=False)
    app.page.goto(f"{app.url}/margin/")
    shown = app.page.locator("h1:visible").all_inner_texts()
    assert shown == [step.title for step in outline()["margin"].steps]
    app.page.get_by_role("link", name="Kernels").click()
    assert app.page.title().startswith("Kernels")


def test_c_moves_exactly_and_a_click_is_shown_kept_and_answered(early, server):
    app = drawn(early("/"))
    app.hold_slider("c", 0.2).page.mouse.up()
    c = app.fact("c")
    assert c < 1
    assert app.fact("support") == len(solve(Scene.opening().set(c=c).problem).support)
    assert not app.page.get_by_text("Your changes are kept").is_visible()
    pixels = [app.pixel(place) for place in ((2, -2), (3, 1))]
    for pixel in pixels:
        app.page.mouse.click(*pixel)
    app.page.get_by_text("Your changes are kept").wait_for()
    marks = [mark.bounding_box() for mark in app.page.locator(".pending").all()]
    centres = [m[at] + m[size] / 2 for m in marks for at, size in (("x", "width"), ("y", "height"))]
    assert centres == approx([*pixels[0], *pixels[1]], abs=1.5)

    server.python_may_load.set()
    assert (app.settle().fact("points"), app.scene.c) == (42, c)
    assert_picture_is_the_optimum(app)
    assert not app.page.locator(".pending").count()
    assert not app.page.get_by_text("Python is starting").is_visible()


@pytest.mark.parametrize("address", ["/", "/margin/?step=hinge"])
def test_a_click_made_while_python_starts_outlives_a_reload(early, server, address):
    app = drawn(early(address))
    app.page.reload(wait_until="commit")
    count = drawn(app).fact("points")
    app.page.mouse.click(*app.pixel((2, -2)))
    app.page.locator(".pending").wait_for()
    app.page.reload(wait_until="commit")
    server.python_may_load.set()
    assert app.settle().fact("points") == count + 1


def test_the_whole_course_can_be_walked_and_python_takes_over_where_it_ends(early, server):
    app = drawn(early("/start"))
    steps = [step for lesson in outline().values() for step in lesson.steps]
    for step in steps:
        app.page.locator(f".svm-root [data-step={step.name}] h1", has_text=step.title).wait_for()
        app.page.locator(".svm-root .plot .main-svg").first.wait_for()
        assert app.page.locator(".svm-root .svm").get_attribute("data-waiting") == "0"
        if step is not steps[-1]:
            app.page.get_by_role("button", name=re.compile("^Next")).click()
    before = app.page.locator(".svm-root main").inner_text()
    server.python_may_load.set()
    assert app.settle().page.locator(".svm-root main").inner_text() == before
    assert (app.scene.page, app.scene["step"]) == (list(outline())[-1], steps[-1].name)


def test_the_next_step_opens_at_its_own_c(early, server):
    app = drawn(early("/kernels/?step=compare")).hold_slider("c", 0.9)
    app.page.mouse.up()
    moved = app.page.get_by_role("slider", name="c", exact=True).input_value()
    app.page.get_by_role("button", name=re.compile("^Step 1")).click()
    app.page.get_by_role("button", name=re.compile("^Step 6")).click()
    app.page.wait_for_function(
        "moved => (document.querySelector('[aria-label=c]')?.value ?? moved) !== moved", arg=moved
    )
    opening = app.page.get_by_role("slider", name="c", exact=True).input_value()
    server.python_may_load.set()
    assert app.settle().scene.c == approx(10 ** float(opening))


@pytest.mark.parametrize("query", ["hide=answer", "example=xor", "step=hinge&hide=steps"])
def test_a_link_that_was_not_built_ahead_shows_no_other_picture(early, query):
    app = early(f"/{'margin/' if 'step' in query else ''}?{query}")
    app.page.get_by_text("The picture is on its way").wait_for()
    assert not app.page.locator(".plot").count()
    assert app.page.locator("h1:visible").count() == ("hide" not in query)


def test_a_link_with_its_own_points_shows_its_steps_text_at_once(early):
    step = outline()["margin"].steps[2]
    app = early(f"/margin?step={step.name}&example=xor")
    assert app.page.locator("h1:visible").all_inner_texts() == [step.title]


def test_the_playground_never_shows_the_example_in_place_of_ones_own_points(app, early, server):
    server.python_may_load.set()
    app.page.route("**/service-worker.js", lambda route: route.abort())
    app.page.add_init_script("delete Navigator.prototype.serviceWorker")
    app.open("/?example=xor&n=12")
    app.page.route("**/worker.js", lambda route: None)
    drawn(early("/margin/?step=hinge")).page.get_by_role("link", name="Playground").click()
    app.page.get_by_text("This picture will be here").wait_for()
    assert not app.page.locator(".plot").count()


def test_a_python_that_cannot_load_is_reported_and_c_still_moves(app):
    app.page.context.route("**/*.wasm", lambda route: route.fulfill(status=404, body="Not here"))
    app.page.goto(app.url)
    app.page.get_by_text("Python could not start").wait_for()
    assert drawn(app).hold_slider("c", 0.2).fact("c") < 1
    assert "Python failed" in app.errors[0]
    app.errors.clear()
