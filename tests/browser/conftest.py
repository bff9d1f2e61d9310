import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright

from svm_engine import compile_all
from tests.browser.chromium import launch
from tests.browser.driver import App
from tests.browser.server import ROOT, Server
from tests.browser.static_host import StaticHost


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def site(pytestconfig, tmp_path_factory):
    if given := pytestconfig.getoption("--site"):
        return given
    folder = tmp_path_factory.mktemp("built") / "site"
    subprocess.run(
        [sys.executable, "-m", "svm_explainer.cli", "site", folder], cwd=ROOT, check=True
    )
    return folder


@pytest.fixture(scope="session", params=["app", "site"])
def host(request):
    return request.param


@pytest.fixture(scope="session")
def server(host, request):
    if host == "site":
        with StaticHost(request.getfixturevalue("site"), compress=True) as running:
            yield running
        return
    compile_all()  # once, rather than in every server that a test starts
    with Server() as running:
        yield running
        assert "Traceback" not in running.output()


@pytest.fixture
def visit(browser, server):
    """Return a function that brings one more visitor, with a browser profile of their own."""
    apps = []

    def new_visitor(url=None, **options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options)
        apps.append(App(context.new_page(), url or server.url))
        return apps[-1]

    yield new_visitor
    for app in apps:
        app.page.context.close()
    assert [error for app in apps for error in app.errors] == []


@pytest.fixture
def app(visit):
    return visit()
