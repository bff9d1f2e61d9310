"""Any page may be the first that a server is asked for."""

import pytest

from pages import PAGES
from tests.browser.server import Server

WITHOUT_POINTS = ("glossary", "homework", "set_homework", "marking")
pytestmark = pytest.mark.only_on("app")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_deep_link_opens_on_a_server_that_has_just_started(visit, page):
    with Server() as fresh:
        app = visit(fresh.url).open(f"/{page.name}?example=xor&n=12")
        assert app.page.locator(".svm").get_attribute("data-page") == page.name
        assert page.name in WITHOUT_POINTS or app.scene.example == "xor"
        assert app.page.get_by_role("link", name="Playground").is_visible()
