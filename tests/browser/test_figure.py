"""A figure from `svm_explainer.figure`, in a page that has nothing of ours."""

import numpy as np
import pytest

from svm_engine import Problem, solve
from svm_explainer import figure

CORNERS = Problem([[0, 0], [1, 0], [0, 1], [3, 3]], [1, 1, 1, -1], 40.0, weights=[1, 2, 1, 1])


@pytest.fixture
def page(browser):
    with browser.new_page() as opened:
        yield opened


def centres(page):
    boxes = [point.bounding_box() for point in page.locator(".scatterlayer .point").all()[-4:]]
    return np.array([[b["x"] + b["width"] / 2, b["y"] + b["height"] / 2] for b in boxes])


def test_it_keeps_equal_scales_at_any_width_and_names_the_point_under_the_pointer(page):
    page.set_content(figure(solve(CORNERS)).to_html())
    for width in (1200, 390):
        page.set_viewport_size({"width": width, "height": 700})
        page.wait_for_function(
            "width => Math.abs(document.querySelector('.main-svg')?.clientWidth - width) < 30",
            arg=width,
        )
        page.evaluate("Plotly.redraw(document.querySelector('.js-plotly-plot')).then(() => 0)")
        origin, right, above, far = centres(page)
        assert right[0] - origin[0] == pytest.approx(origin[1] - above[1], abs=0.1)
        assert 0 < origin[0] < far[0] < width
    page.mouse.move(*right)
    page.locator(".hovertext", has_text="X[1] = (1, 0)").wait_for()
    page.locator(".legend .traces", has_text="−1").locator(".legendtoggle").click()
    page.wait_for_function(
        "document.querySelector('.js-plotly-plot').data.some(t => t.visible == 'legendonly')"
    )
