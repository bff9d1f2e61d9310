"""Every step of every page, on ordinary and on degenerate scenes."""

import plotly.graph_objects as go
import pytest

from pages import PAGES
from svm_explainer.course.text import whole_course
from svm_explainer.live import Live
from svm_explainer.live.assets import plotly_script
from svm_explainer.page.cache import CACHE_BYTES, MISSING, recall, store
from svm_explainer.scene.examples import EXAMPLES
from svm_explainer.scene.scene import SETTINGS
from tests.app.visitor import Visitor

STEPS = [f"/{lesson.name}?step={step.name}" for lesson, step in whole_course()]
STEPS += ["/?c=10", "/data?c=10", "/exercises?problem=1"]
SCENES = [
    "n=16",
    "n=16&margin=hard&bias=off&noise=1",
    "n=16&example=separable&margin=hard&bias=off",
    "n=16&example=moons&kernel=rbf",
    "n=16&kernel=poly&bias=off",
    "example=empty",
    "points=1,1,1",
    "points=1,1,1;2,3,1&bias=off",
    "points=0,0,1;2,2,1;0,2,-1;2,0,-1",
    "points=0,0,1;0,0,-1&kernel=rbf&margin=hard",
    "points=0,0,-1;2,0,1;2,0,1;4,1,1&margin=hard",
    "points=22,21000,-1;25,83000,-1;33,118000,1;49,47000,1",
]
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def assert_drawn(visitor, caplog):
    visitor.wait()
    assert not visitor.says("could not be opened")
    assert not visitor.says("data-failed")
    assert not caplog.records


@pytest.mark.parametrize("address", STEPS)
def test_a_step_draws_every_kind_of_scene(address, caplog):
    for scene in SCENES:
        assert_drawn(Visitor(f"{address}&{scene}"), caplog)


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_and_panel_opens(example, caplog):
    visitor = Visitor("/").edit("set", example=example)
    for panel in SETTINGS["panel"].words:
        assert_drawn(visitor.edit("set", panel=panel), caplog)


def without_live(value):
    """Drop what only the browser knows."""
    if isinstance(value, dict):
        return {
            key: kept for key, part in value.items() if (kept := without_live(part)) is not None
        }
    if isinstance(value, list | tuple):
        parts = [without_live(part) for part in value]
        return None if any(part is None for part in parts) else parts
    return None if isinstance(value, Live) else value


def figures_in(element):
    if isinstance(element, dict):
        if element.get("widget") == "plot":
            yield element["spec"]["figure"]
        for child in element["children"]:
            yield from figures_in(child)


@pytest.mark.parametrize("address", STEPS)
def test_plotlys_own_schema_accepts_the_figures(address):
    visitor = Visitor(address)
    figures = list(figures_in(visitor.page.view(visitor.state)))
    assert figures
    for figure in figures:
        assert len(go.Figure(without_live(figure)).data) == len(figure["data"])


def test_no_page_option_shadows_a_setting():
    assert [name for page in PAGES for name in page.options if name in SETTINGS] == []


def test_the_first_picture_does_not_wait_for_the_path_or_the_trace():
    visitor = Visitor("/?seed=31415")
    assert not visitor.says("interpolate_rows")
    assert not visitor.says(" rises until they meet")
    assert visitor.wait().says("interpolate_rows")
    assert visitor.says(" rises until they meet")


def test_the_cache_forgets_the_oldest_results():
    for key in (b"a", b"b", b"c"):
        store(key, bytes(CACHE_BYTES // 3))
    assert recall(b"a") is MISSING
    assert recall(b"c") is not MISSING


def test_a_scene_past_the_engines_limits_names_the_cause_and_can_be_mended(caplog):
    visitor = Visitor("/?points=1e9,0,1;-2e9,1e9,-1;0,3e9,1&kernel=poly&degree=8")
    assert visitor.says("would overflow")
    assert_drawn(visitor.edit("standardise"), caplog)


def test_a_new_step_on_a_small_scene_brings_its_run_with_it():
    visitor = Visitor("/solvers?seed=2718").wait()
    assert visitor.edit("step", to="interior-point").says("as μ falls")


def test_plotly_is_served_without_its_wrapper():
    assert b"factory" not in plotly_script()[:500]
    assert plotly_script().rstrip().endswith(b"window.Plotly = Plotly;")


def test_the_run_is_said_to_meet_only_where_it_does():
    visitor = Visitor("/?example=penguins&kernel=poly").wait()
    assert visitor.says("are still apart after")
    assert not visitor.says("until they meet")


def test_an_uncertified_scene_offers_the_click_that_mends_it():
    visitor = Visitor("/?example=blobs&kernel=rbf&margin=hard&gamma=0.01").wait()
    assert visitor.says("not certified")
    assert visitor.says("Raise γ to")
    assert not visitor.says("Lower ")
