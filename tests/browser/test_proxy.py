"""The app at any path: direct, behind docs/nginx.conf, and behind a proxy that strips a prefix."""

import numpy as np
import pytest

from pages import PAGES
from svm_explainer.page import HOME
from svm_explainer.scene import Points, Scene
from svm_explainer.scene.link import write_link
from svm_explainer.scene.query import MAX_LINK_LENGTH
from tests.browser.nginx import nginx
from tests.browser.server import ROOT, Server, free_port
from tests.browser.test_files import save, with_table

pytestmark = pytest.mark.only_on("app")

PREFIX = "/~/+/playground"  # odd characters, and the name of a page
MATH_FONT_LOADS = """async () => (await document.fonts.load('1em "SVM Math"')).length === 1"""


@pytest.fixture(scope="module")
def based(server):
    with Server(base_path="svm") as running:
        yield running
        assert "Traceback" not in running.output()


def replaced(text, replacements):
    for documented, ours in replacements.items():
        assert documented in text
        text = text.replace(documented, ours)
    return text


def stripping_proxy(folder, app):
    """The manual's example, with our port and prefix. Any address outside it is not found."""
    port, manual = free_port(), (ROOT / "docs" / "hosting.md").read_text("utf-8")
    example = manual.partition("```nginx")[2].partition("```")[0]
    text = replaced(example, {"/course/svm": PREFIX, ":8501": f":{app.port}"})
    elsewhere = "location / { return 404; }"
    return nginx(folder, port, f"server {{ listen 127.0.0.1:{port}; {text} {elsewhere} }}")


def documented_proxy(folder, app):
    """Only the ports differ from the file's. Both replicas are the one app."""
    port, text = free_port(), (ROOT / "docs" / "nginx.conf").read_text("utf-8")
    ports = {"listen 8080;": f"listen 127.0.0.1:{port};"}
    ports |= {f"127.0.0.1:{replica} ": f"127.0.0.1:{app.port} " for replica in (8601, 8602)}
    return nginx(folder, port, replaced(text, ports))


@pytest.fixture(scope="module", params=["direct", "stripped", "documented", "stripped and based"])
def home(request, server, based, tmp_path_factory):
    """The app's address as a visitor sees it, with no last slash."""
    if request.param == "direct":
        yield server.url
        return
    proxy, app, path = {
        "stripped": (stripping_proxy, server, PREFIX),
        "documented": (documented_proxy, based, "/svm"),
        "stripped and based": (stripping_proxy, based, f"{PREFIX}/svm"),
    }[request.param]
    with proxy(tmp_path_factory.mktemp("nginx"), app) as origin:
        yield origin + path


@pytest.fixture(scope="module")
def longest_link():
    """Return a query of exactly the greatest length that we write, and its number of points."""
    places = np.random.default_rng(0).uniform(-3, 3, (1000, 2)).tolist()
    rows = [[x, y, 1 if x > y else -1] for x, y in places]

    def link(count, name):
        return write_link(Scene(Points.from_rows(rows[:count], axes=(name, "y"))), {})

    count = next(count for count in range(700, 0, -1) if link(count, "x")[1])
    query, whole = link(count, "x" * (1 + MAX_LINK_LENGTH - len(link(count, "x")[0])))
    assert whole and len(query) == MAX_LINK_LENGTH
    return query, count


def place(app):
    """Return the address without its query, and the page that is shown."""
    return app.page.url.partition("?")[0], app.page.locator(".svm").get_attribute("data-page")


def test_every_page_opens_at_its_own_address(visit, home):
    app = visit(home)
    for page in PAGES:
        path = "/" if page.name == HOME else f"/{page.name}"
        assert place(app.open(path)) == (home + path, page.name)
        playground = app.page.get_by_role("link", name="Playground", exact=True).first
        assert playground.get_attribute("href") == f"{home}/"


def test_navigation_back_and_reload_keep_the_path_and_the_points(visit, home):
    app = visit(home).open().click((1, 1))
    assert place(app.go_to("Margin")) == (f"{home}/margin", "margin")
    assert app.page.evaluate(MATH_FONT_LOADS)
    assert place(app.go_to("Your data")) == (f"{home}/data", "data")
    app.page.get_by_label("Choose a file").wait_for()
    app.page.reload()
    assert place(app.settle()) == (f"{home}/data", "data")
    for path, name, title in [("/margin", "margin", "Margin"), ("/", HOME, "Playground")]:
        app.page.go_back()
        app.page.locator(f".svm[data-page={name}]").wait_for()
        app.page.wait_for_function("(title) => document.title.startsWith(title)", arg=title)
        assert place(app.settle()) == (home + path, name)
    assert app.fact("points") == 41


def test_a_table_goes_up_and_comes_down(visit, home, tmp_path):
    app = with_table(visit(home)).press("Export")
    assert len(save(app, "CSV", tmp_path).read_text("utf-8").splitlines()) == 31


@pytest.mark.parametrize("path", ["/", "/kernels"])
def test_a_shared_link_opens_for_another_visitor(visit, home, path):
    app = visit(home).open(f"{path}?example=xor&n=12").press("Share")
    link = app.page.get_by_label("Link", exact=True).input_value()
    assert link.startswith(f"{home}{path}?")
    assert visit(link).open("").scene.model() == app.scene.model()


@pytest.mark.parametrize(("typed", "meant"), [("", "/"), ("/data/", "/data")])
def test_the_longest_link_opens_with_the_wrong_last_slash(visit, home, longest_link, typed, meant):
    query, count = longest_link
    app = visit(home)
    assert app.page.goto(f"{home}{typed}?{query}").status == 200
    assert place(app.settle())[0] == home + meant
    assert app.fact("points") == count
