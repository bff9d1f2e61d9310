import pytest
from playwright.sync_api import sync_playwright

from svm_engine import compile_all
from tests.browser.chromium import launch
from tests.browser.driver import App
from tests.browser.server import Server


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server():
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
