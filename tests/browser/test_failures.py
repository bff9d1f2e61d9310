"""A fault in the browser is made known and stops nothing else. A slow answer is not a fault."""

import pytest

VIEWS = "**/live/view/*"


def is_patient(request):
    return "/live/view/" in request.url and bool(request.post_data_json.get("patient"))


def take_errors(app):
    errors, app.errors[:] = list(app.errors), []
    return errors


@pytest.mark.parametrize(
    "answer",
    [{"status": 500, "body": "Internal Server Error"}, {"body": "<p>Log in to the network"}],
    ids=["server fault", "not JSON"],
)
@pytest.mark.only_on("app")
def test_an_unusable_answer_is_reported_once_and_the_queue_goes_on(app, answer):
    held = []
    app.open("/?example=empty").page.route(VIEWS, lambda route: held.append(route), times=1)
    for place in ((1, 1), (2, 2)):
        app.page.mouse.click(*app.pixel(place))
    app.frames()
    held[0].fulfill(**answer)
    assert app.settle().drawn("+1").round(1).tolist() == [[2, 2]]
    assert "the fault is ours" in app.page.locator(".svm-failure").inner_text()
    assert len(take_errors(app)) == 1
    assert not app.notice
    assert app.click((3, 1)).page.locator(".svm-failure").count() == 0


@pytest.mark.only_on("app")
def test_a_figure_that_cannot_be_drawn_is_reported_and_undo_still_works(app):
    def spoil(route):
        body = route.fetch().text()
        spoiled = '"data":[{"type":"scatter","name":"odd","x":[1,2],"y":[1]},'
        route.fulfill(body=body.replace('"data":[', spoiled, 1))

    app.open().page.route(VIEWS, spoil, times=1)
    app.click((2, -2)).page.locator(".svm-failure").wait_for()
    assert '"odd" has 2 of x, but 1 of y' in take_errors(app)[0]
    assert app.key("Control+z").fact("points") == 40
    assert app.page.locator(".svm-failure").count() == 0


@pytest.mark.only_on("app")
@pytest.mark.core
def test_a_lost_connection_is_tried_again(app):
    app.open().page.route("**/live/**", lambda route: route.abort())
    app.page.mouse.click(*app.pixel((2, -2)))
    app.page.get_by_text("The connection is down").wait_for()
    app.page.unroute("**/live/**")
    assert app.settle().fact("points") == 41
    assert not app.notice


@pytest.mark.only_on("app")
def test_a_server_that_is_too_busy_even_for_a_ping_is_not_called_down(app):
    held = []
    app.open().page.route("**/live/**", lambda route: held.append(route))
    with app.page.expect_event("requestfailed", lambda request: request.url.endswith("/ping")):
        app.page.mouse.click(*app.pixel((2, -2)))
    app.frames()
    assert not app.notice
    assert app.page.locator(".progress").is_visible()


def hold_slow_work(app):
    """Make an edit, and return once the request for its slow work is on its way."""
    app.page.route(VIEWS, lambda route: is_patient(route.request) or route.continue_())
    with app.page.expect_request(is_patient) as started:
        app.page.mouse.click(*app.pixel((2.21, -1.93)))
    return started.value


@pytest.mark.only_on("app")
def test_slow_work_is_aborted_by_the_next_edit(app):
    slow = hold_slow_work(app.open("/?seed=8101"))
    with app.page.expect_event("requestfailed", lambda request: request == slow):
        app.page.mouse.click(*app.pixel((1, 1)))
    assert not app.notice


@pytest.mark.only_on("app")
def test_slow_work_is_aborted_when_the_page_is_left(app):
    slow = hold_slow_work(app.open("/?seed=8102"))
    with app.page.expect_event("requestfailed", lambda request: request == slow):
        app.page.get_by_role("link", name="Your data", exact=True).click()


@pytest.mark.only_on("app")
def test_a_hidden_tab_asks_for_no_slow_work_until_it_is_shown(app):
    set_hidden = """(value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    asked = []
    app.open("/?seed=8103").page.evaluate(set_hidden, True)
    app.page.on("request", lambda request: is_patient(request) and asked.append(request))
    app.page.mouse.click(*app.pixel((2, -2)))
    app.page.locator("[data-points='41']").wait_for()
    app.page.wait_for_timeout(600)
    assert not asked
    app.page.evaluate(set_hidden, False)
    app.settle()
    assert asked


def test_a_font_that_arrives_late_leaves_the_figure_whole(app):
    """Plotly then draws again by itself, from the stand-ins that it was given."""
    waiting = []
    app.page.route("**/math.woff2", lambda route: waiting.append(route))
    app.page.goto(f"{app.url}/start?step=normal", wait_until="commit")
    scores = app.settle().plot().locator(".textpoint text")
    before = scores.all_text_contents(), app.drawn("on the wrong side")
    waiting.pop().continue_()
    app.page.evaluate("document.fonts.ready")
    app.frames(6)
    assert len(before[1]) > 1
    assert scores.all_text_contents() == before[0]
    assert app.drawn("on the wrong side").tolist() == before[1].tolist()
