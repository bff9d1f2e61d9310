"""The pages as the site has them."""

from ...course.navigation import page_link
from ...live import Element, el
from ...page import HOME, Page, State

NEEDS_THE_APP = (
    "This page needs the installed app, which reads tables and spreadsheets. There you can save "
    "your points as a scene file, and then open that file here, under Export on the "
)


def _explanation(state: State) -> Element:
    words = el("p", NEEDS_THE_APP, page_link(state.address, HOME, "Playground"), ".")
    return el("main.glossary", el("h1", state.page.title), words)


def on_the_site(page: Page) -> Page:
    """A page with widgets of Streamlit's own gives way to an explanation."""
    return page if page.host is Page.host else Page(page.name, page.title, _explanation)
