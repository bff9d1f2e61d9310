"""The browser remembers the site to which Share points."""

from playwright.sync_api import expect

from tests.browser.driver import App

SITE = "https://name.github.io/svm-explainer/"
DENY_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Denied", "SecurityError"); },
})"""


def linked(app):
    return app.page.get_by_label("Link", exact=True).input_value().partition("?")[0]


def test_the_site_lasts_across_tabs_and_days_until_it_is_cleared(app, visit):
    app.open().press("Share").type("Site", "name.github.io/svm-explainer/kernels/?step=2")
    assert app.page.get_by_label("Site", exact=True).input_value() == linked(app) == SITE
    next_day = visit(storage_state=app.page.context.storage_state())
    assert linked(next_day.open().go_to("Margin").press("Share")) == f"{SITE}margin/"

    tab = App(app.page.context.new_page(), app.url).open().press("Share")
    assert linked(tab) == SITE
    assert linked(tab.press("Clear")) == f"{app.url}/"
    app.page.bring_to_front()
    expect(app.page.get_by_label("Site", exact=True)).to_have_value("")
    assert linked(app) == linked(app.open("/?c=2").press("Share")) == f"{app.url}/"


def test_without_storage_the_site_lasts_for_the_visit(app):
    app.page.add_init_script(DENY_STORAGE)
    app.open().press("Share").type("Site", SITE)
    assert linked(app.press("the charts")) == SITE


def test_the_panel_fits_a_laptop_with_its_warning(app):
    panel = app.open().press("Share").type("Site", "http://class.test").page.locator(".panel")
    assert "Browsers block" in panel.inner_text()
    assert panel.evaluate("(panel) => panel.scrollHeight <= panel.clientHeight")
