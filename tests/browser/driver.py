"""Works the app as a user does, and reads back what Plotly has really drawn."""

from contextlib import contextmanager

import numpy as np

from svm_explainer.scene.document import from_document

SETTLED = """() => {
  const kept = JSON.parse(sessionStorage.getItem("svm-explainer"));
  const view = document.querySelector(".svm[data-page]");
  const plots = [...document.querySelectorAll(".svm .plot")].filter((plot) => plot.offsetWidth);
  return kept?.scene && view?.dataset.waiting === "0" && view.ariaBusy === "false"
    && view.dataset.page === kept.scene.page && plots.every((p) => p.firstChild.dataset.testid);
}"""
TO_PIXEL = """(plot, [x, y]) => {
  const { xaxis, yaxis } = plot._fullLayout, box = plot.getBoundingClientRect();
  return [box.left + xaxis._offset + xaxis.d2p(x), box.top + yaxis._offset + yaxis.d2p(y)];
}"""
DRAWN = """(plot, [name, inView]) => {
  const { xaxis, yaxis } = plot._fullLayout;
  const trace = plot.data.find((trace) => trace.name === name || trace.meta === name);
  const group = plot.querySelector(`.scatterlayer .trace${trace.uid}`);
  const read = (kind, attribute) =>
    [...(group?.querySelectorAll(kind) ?? [])]
      .filter((e) => getComputedStyle(e).display !== "none")
      .map((e) => e.getAttribute(attribute));
  const lines = read(".js-line", "d").filter((d) => d.includes("L"));
  // A crowd of markers is one path, which starts with a move that draws nothing.
  const crowd = read(".point:not([transform])", "d").map((d) => d.replace(/^M0,0/, ""));
  const places = [...lines, ...crowd, ...read(".point", "transform")].join(" ");
  return [...places.matchAll(/(-?[\\d.]+),(-?[\\d.]+)/g)]
    .filter(([, x, y]) => !inView || (x > 0 && x < xaxis._length && y > 0 && y < yaxis._length))
    .map(([, x, y]) => [xaxis.p2d(+x), yaxis.p2d(+y)]);
}"""
# Requests leave by fetch in the app, and go to a worker on the site.
HOLD_REQUESTS = """() => {
  const [{ fetch }, { postMessage }] = [window, Worker.prototype];
  const held = new Promise((release) => (window.releaseRequests = release));
  window.requests = 0;
  const later = (send) => (requests++, held.then(send));
  window.fetch = (url, ...rest) =>
    /view/.test(url) ? later(() => fetch(url, ...rest)) : fetch(url, ...rest);
  Worker.prototype.postMessage = function (message) {
    later(() => postMessage.call(this, message));
  };
}"""


class App:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))

    def open(self, address="/"):
        self.page.goto(self.url + address)
        return self.settle()

    def settle(self):
        """Wait until every edit is answered, slow work included, and the plots are drawn."""
        self.frames(1)
        self.page.wait_for_function(SETTLED, timeout=60_000)
        self.frames()
        return self

    def frames(self, count=3):
        for _ in range(count):
            self.page.evaluate("() => new Promise(requestAnimationFrame)")

    @contextmanager
    def requests_held(self):
        """Keep every request from Python meanwhile. Give a function that counts them."""
        self.page.evaluate(HOLD_REQUESTS)
        yield lambda: self.page.evaluate("requests")
        self.page.evaluate("releaseRequests()")

    def go_to(self, title):
        """Switch page through the navigation bar."""
        bar = self.page.locator("nav.site")
        link = bar.get_by_role("link", name=title, exact=True)
        if not link.count():
            bar.locator("button.learn").click()
        link.last.click()
        self.page.wait_for_function("(title) => document.title.startsWith(title)", arg=title)
        self.page.wait_for_function(
            "home => document.querySelector('.svm')?.dataset.page"
            " === (location.href.slice(home.length).split(/[/?]/)[1] || 'playground')",
            arg=self.url,
        )
        return self.settle()

    @property
    def scene(self):
        kept = "() => JSON.parse(sessionStorage.getItem('svm-explainer')).scene"
        return from_document(self.page.evaluate(kept))

    @property
    def words(self):
        return self.page.locator(".commentary").inner_text()

    @property
    def notice(self):
        return self.page.locator(".notice").text_content()

    def plot(self, key="plane"):
        return self.page.get_by_test_id(key)

    def fact(self, name, key="plane"):
        return float(self.plot(key).get_attribute(f"data-{name}"))

    def traces(self, key="plane"):
        return self.plot(key).evaluate("plot => plot.data.map(({name, meta}) => ({name, meta}))")

    def drawn(self, name, key="plane", in_view=False):
        """Return the places in the SVG of the trace with this name or `meta`, in its units."""
        return np.reshape(self.plot(key).evaluate(DRAWN, [name, in_view]), (-1, 2))

    def pixel(self, place, key="plane"):
        return self.plot(key).evaluate(TO_PIXEL, [float(value) for value in place])

    def click(self, place, key="plane", **options):
        self.page.mouse.click(*self.pixel(place, key), **options)
        return self.settle()

    def drag(self, start, end, key="plane", release=True):
        start, end = self.pixel(start, key), self.pixel(end, key)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=8)
        return self.release() if release else self

    def release(self):
        self.page.mouse.up()
        return self.settle()

    def slide_to(self, label, share):
        box = self.page.get_by_role("slider", name=label, exact=True).bounding_box()
        self.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        self.frames()

    def hold_slider(self, label, share):
        """Press a slider at this share of its length, and keep the button down."""
        self.slide_to(label, share)
        self.page.mouse.down()
        self.frames()
        return self

    def press(self, name):
        self.page.locator(".svm-root").get_by_role("button", name=name, exact=True).click()
        return self.settle()

    def use_tool(self, name):
        """Press a button of the Playground's tools, and put them away again."""
        self.press("More tools").page.locator(".panel").get_by_role(
            "button", name=name, exact=True
        ).click()
        return self.press("Close") if self.settle().scene.panel == "tools" else self

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.settle()

    def type(self, label, value):
        box = self.page.get_by_label(label, exact=True)
        box.fill(value)
        box.press("Enter")
        return self.settle()
