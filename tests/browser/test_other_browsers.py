"""The core gestures in Firefox and WebKit, with real input events."""

import json
import os

import numpy as np
import pytest
from pytest import approx

from svm_engine import solve
from tests.browser import engines
from tests.browser.driver import App
from tests.browser.test_playground import assert_picture_is_the_optimum

KEYS = {"Control": "\ue009", "ArrowLeft": "\ue012", "ArrowRight": "\ue014"}
SLIDER = "input[type=range][aria-label=c]"
RECORD_ERRORS = """() => {
  window.errors = [];
  addEventListener("error", ({ error }) => error && errors.push(`${error} ${error.stack}`));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(`${reason}`));
}"""


class Page:
    """As much of Playwright's page, with its mouse and keyboard, as the driver needs here."""

    def __init__(self, engine):
        self.engine = engine
        self.mouse = self.keyboard = self

    def on(self, event, listener):
        """These engines send no events. The test reads the errors from the page instead."""

    def goto(self, url):
        self.engine.navigate(url)
        self.evaluate(RECORD_ERRORS)

    def evaluate(self, function):
        return self.engine.evaluate(f"({function})()")

    def wait_for_function(self, function, timeout=None):
        engines.eventually(lambda: self.evaluate(f"() => Boolean(({function})())"), function)

    def get_by_test_id(self, name):
        return Element(self.engine, f"[data-testid={name}]")

    def pointer(self, *actions):
        self.engine.perform({"type": "pointer", "id": "mouse", "actions": actions})

    def move(self, x, y, steps=1):
        start = getattr(self, "position", (x, y))
        path = np.linspace(start, (x, y), steps + 1)[1:].round().astype(int).tolist()
        self.pointer(*({"type": "pointerMove", "x": x, "y": y, "duration": 0} for x, y in path))
        self.position = x, y

    def down(self):
        self.pointer({"type": "pointerDown", "button": 0})

    def up(self):
        self.pointer({"type": "pointerUp", "button": 0})

    def click(self, x, y):
        self.move(x, y)
        self.down()
        self.up()

    def press(self, chord):
        keys = [KEYS.get(key, key) for key in chord.split("+")]
        actions = [{"type": "keyDown", "value": key} for key in keys]
        actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self.engine.perform({"type": "key", "id": "keyboard", "actions": actions})


class Element:
    def __init__(self, engine, selector):
        self.engine, self.script = engine, f"document.querySelector({json.dumps(selector)})"

    def evaluate(self, function, argument=None):
        return self.engine.evaluate(f"({function})({self.script}, {json.dumps(argument)})")

    def get_attribute(self, name):
        return self.evaluate("(element, name) => element.getAttribute(name)", name)


@pytest.fixture(scope="module", params=engines.PROGRAMS)
def engine(request, tmp_path_factory):
    if missing := engines.missing(request.param):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"{' and '.join(missing)} must be installed, as .ci/run does.")
    with engines.launch(request.param, tmp_path_factory.mktemp(request.param)) as launched:
        yield launched


@pytest.fixture
def app(engine, server):
    yield App(Page(engine), server.url)
    assert engine.evaluate("window.errors") == []
    assert not engine.evaluate("Boolean(document.querySelector('.svm-failure'))")


def until(app, name, condition):
    """These drivers may return before the page has had the event."""
    engines.eventually(lambda: condition(app.fact(name)), f"data-{name}")
    return app.settle()


def test_a_click_adds_a_point_and_undo_takes_it_back(app):
    assert_picture_is_the_optimum(app.open("/?example=blobs"))
    until(app.click((2.4, -1.7)), "points", lambda count: count == 41)
    assert app.drawn("+1")[-1] == approx([2.4, -1.7], abs=0.03)
    assert_picture_is_the_optimum(app)
    until(app.key("Control+z"), "points", lambda count: count == 40)
    assert_picture_is_the_optimum(app)


def test_the_boundary_follows_a_dragged_point(app):
    app.open("/?points=1,0,1;-1,0,-1&margin=hard&window=-4,4,-3,3")
    app.drag((1, 0), (3, 0), release=False)
    engines.eventually(lambda: app.drawn("+1")[0, 0] > 2.95, "the held point")
    engines.eventually(lambda: np.abs(app.drawn("boundary")[:, 0] - 1).min() < 0.03, "the boundary")
    assert_picture_is_the_optimum(app.release())
    assert app.scene.points.X[0] == approx([3, 0], abs=0.03)


def test_the_picture_follows_the_held_slider(app, engine):
    app.open("/?example=moons&kernel=rbf&c=10")
    box = Element(engine, SLIDER).evaluate("slider => slider.getBoundingClientRect().toJSON()")
    height = box["y"] + box["height"] / 2
    app.page.move(box["x"] + 0.5 * box["width"], height)
    app.page.down()
    app.page.move(box["x"] + 0.75 * box["width"], height, steps=4)
    share = "slider => (slider.value - slider.min) / (slider.max - slider.min)"
    engines.eventually(lambda: Element(engine, SLIDER).evaluate(share) > 0.73, "the thumb")
    app.frames()
    c = app.fact("c")
    assert c > 100
    assert app.fact("support") == len(solve(app.scene.set(c=c).problem).support)
    assert app.release().scene.c == c
    assert_picture_is_the_optimum(app)


def test_an_arrow_key_moves_the_focused_slider_by_a_fiftieth(app, engine):
    app.open("/?example=blobs&c=10")
    slider = Element(engine, SLIDER)
    step = 10 ** (slider.evaluate("slider => (slider.focus(), slider.max - slider.min)") / 50)
    until(app.key("ArrowRight"), "c", lambda c: c != 10)
    assert app.scene.c == approx(10 * step, rel=1e-3)
    until(app.key("ArrowLeft", "ArrowLeft"), "c", lambda c: c < 9.9)
    assert app.scene.c == approx(10 / step, rel=1e-3)
    assert_picture_is_the_optimum(app)
