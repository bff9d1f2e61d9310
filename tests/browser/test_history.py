"""Back, Forward and a reload lose nothing, and lead where the address says."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.browser.driver import HOLD_REQUESTS
from tests.browser.test_files import with_table

WATCH_FRAMES = """() => {
  window.blankFrames = 0;
  const look = () => {
    if (!document.querySelector(".svm")?.offsetHeight) blankFrames++;
    requestAnimationFrame(look);
  };
  look();
}"""


def address(app):
    parts = urlsplit(app.page.url.removeprefix(app.url))
    return "/" + parts.path.strip("/"), parse_qs(parts.query).get("step", [None])[0]


def back(app):
    app.page.go_back()
    return app.settle()


def forward(app):
    app.page.go_forward()
    return app.settle()


def reload(app):
    app.page.reload()
    return app.settle()


def test_back_from_another_link_brings_the_upload_back_and_forward_the_link(app):
    uploaded = with_table(app).go_to("Playground").scene.points
    linked = app.open("/?example=xor&n=12").click((1, 1)).scene.points
    assert back(app).fact("points") == 30
    assert (app.scene.page, app.scene.points, app.notice) == ("playground", uploaded, "")
    assert reload(app).scene.points == uploaded
    assert forward(app).fact("points") == 13
    assert app.scene.points == linked


@pytest.mark.core
def test_undo_and_redo_outlive_a_reload(app):
    app.open().click((2, -2)).click((3, -2)).use_tool("Clear")
    assert reload(app).fact("points") == 0
    assert app.press("Undo").fact("points") == 42
    assert reload(app).press("Undo").fact("points") == 41
    assert reload(app).key("Control+y").fact("points") == 42


def test_undo_brings_back_what_a_link_has_replaced(app):
    with_table(app).go_to("Playground").open("/?example=xor")
    assert reload(app).press("Undo").fact("points") == 30


def test_a_lesson_has_its_own_undo_steps(app):
    app.open().click((2, -2)).go_to("Margin").key("Control+z")
    assert app.go_to("Playground").fact("points") == 41
    assert app.key("Control+z").fact("points") == 40


@pytest.mark.core
def test_back_and_forward_show_each_entrys_step_and_keep_the_latest_points(app):
    app.open().click((2, -2)).page.evaluate(WATCH_FRAMES)
    entries = app.page.evaluate("history.length")
    step = app.go_to("Margin").key("PageDown").key("PageDown").scene["step"]
    words = app.page.get_by_test_id("lesson").inner_text()
    app.go_to("Your data").go_to("Playground").click((3, -2))
    back(app).page.get_by_role("heading", name=re.compile("Your (own )?data")).wait_for()
    assert back(app).page.get_by_test_id("lesson").inner_text() == words
    app.page.wait_for_function("document.title.startsWith('Margin')")
    assert address(app) == ("/margin", step)
    assert back(app).fact("points") == 42
    assert forward(app).page.get_by_test_id("lesson").inner_text() == words
    assert app.page.evaluate("[history.length, blankFrames]") == [entries + 3, 0]


def test_back_after_a_reload_still_finds_the_step(app):
    step = app.open("/margin").key("PageDown").scene["step"]
    reload(app.go_to("Playground").click((2, -2)))
    assert (back(app).scene.page, app.scene["step"]) == ("margin", step)
    assert forward(app).fact("points") == 41


@pytest.mark.only_on("app")
def test_an_edit_outlives_a_reload_during_which_the_address_changes(app):
    """The browser then reloads the earlier address, and forgets what its entry held."""
    documents = []
    app.open("/?example=xor").page.route(
        lambda url: "example=xor" in url, lambda r: documents.append(r)
    )
    app.page.evaluate(HOLD_REQUESTS)
    app.page.mouse.click(*app.pixel((0, 0)))
    app.page.evaluate("addEventListener('beforeunload', () => setTimeout(releaseRequests, 50))")
    with app.page.expect_event("framenavigated", lambda frame: "packed" in frame.url):
        app.page.context.new_cdp_session(app.page).send("Page.reload")
    with app.page.expect_event("load"):
        documents[0].continue_()
    assert app.settle().fact("points") == 41


def test_quick_page_switches_end_on_the_last_page_with_its_query(app):
    entries = app.open("/?example=xor&embed=true").page.evaluate("history.length")
    app.page.evaluate("""async () => {
      for (const page of ["exercises", "glossary", "data", "exercises", ""]) {
        document.querySelector(`nav.site .pages a[href$="/${page}"]`).click();
        await new Promise((done) => setTimeout(done, 30));
      }
    }""")
    app.settle().page.wait_for_timeout(1000)  # for Streamlit's answers to the earlier pages
    assert app.page.evaluate("history.length") == entries + 5
    query = parse_qs(urlsplit(app.page.url).query)
    assert (address(app)[0], query["example"], query["embed"]) == ("/", ["xor"], ["true"])
    assert app.page.title().startswith("Playground")
