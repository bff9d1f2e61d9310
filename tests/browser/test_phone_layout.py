"""What a narrow screen must still find room for."""

from tests.browser.test_keys_and_touch import PHONE

LONG_NAMES = (
    "/multiclass?points=0,0,1;3,0,2;1,3,3;5,4,4;-2,3,5&positive=Iris+setosa+of+the+north"
    "&negative=Iris+versicolor+of+the+lakes&third=Iris+virginica+of+the+south"
    "&fourth=Blue+flag+of+the+marshes&fifth=Yellow+iris+of+the+gardens"
)


def test_a_long_legend_stays_above_the_plot(visit):
    plot = visit(**PHONE).open(LONG_NAMES).plot()
    last_entry = plot.locator(".legendtext").last.bounding_box()
    room = plot.evaluate("plot => plot._fullLayout.margin.t")
    assert 3 * 19 < last_entry["y"] + last_entry["height"] - plot.bounding_box()["y"] <= room


def test_the_menu_shows_every_other_page_without_scrolling(visit):
    page = visit(**PHONE).open("/glossary").page
    page.get_by_role("button", name="Menu", exact=True).tap()
    menu = page.locator(".course").bounding_box()
    links = [link.bounding_box() for link in page.locator(".course .elsewhere a").all()]
    assert len(links) == 5
    assert max(link["y"] + link["height"] for link in links) <= menu["y"] + menu["height"]
    assert max(link["x"] + link["width"] for link in links) <= menu["x"] + menu["width"]
