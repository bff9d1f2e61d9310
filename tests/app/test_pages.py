"""Every step of every page, on ordinary and on degenerate scenes."""

import numpy as np
import plotly.graph_objects as go
import pytest

from pages import PAGES
from svm_explainer.live import Live
from svm_explainer.live.assets import plotly_script
from svm_explainer.page import State
from svm_explainer.page.cache import CACHE_BYTES, MISSING, recall, store
from svm_explainer.scene.examples import EXAMPLES
from svm_explainer.scene.scene import SETTINGS
from tests.app.visitor import Visitor

STEPS = [f"/{page.name}?step={k + 1}" for page in PAGES for k in range(len(page.steps) or 1)]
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


@pytest.mark.parametrize("page", [page for page in PAGES if page.steps], ids=lambda page: page.name)
def test_a_lesson_can_be_walked_on_its_small_example(page, caplog):
    visitor = Visitor(f"/{page.name}")
    for number in range(1, len(page.steps) + 1):
        assert_drawn(visitor.edit("step", to=number).edit("small_example"), caplog)
    assert visitor.edit("step", by=1).scene["step"] == len(page.steps)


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
    visitor = Visitor(f"{address}&n=16")
    scene = visitor.page.shown(visitor.scene)
    figures = list(
        figures_in(visitor.page.view(State(visitor.page, scene, scene, patience=np.inf)))
    )
    assert figures
    for figure in figures:
        assert len(go.Figure(without_live(figure)).data) == len(figure["data"])


def test_a_step_only_lends_the_formulation_that_it_needs():
    def on_the_hinge_step():
        visitor = Visitor("/margin?example=separable&margin=hard&bias=off").edit("step", to=5)
        assert not visitor.scene.hard
        return visitor

    assert on_the_hinge_step().edit("step", to=6).edit("step", to=7).scene.hard
    assert not on_the_hinge_step().edit("set", bias=True).edit("step", to=7).scene.hard
    leaver = on_the_hinge_step()
    leaver.page = PAGES[0]
    assert leaver.send(None).scene.hard


def test_no_page_option_shadows_a_setting():
    assert [name for page in PAGES for name in page.all_options if name in SETTINGS] == []


def test_the_first_picture_does_not_wait_for_the_path_or_the_trace():
    visitor = Visitor("/?seed=31415")
    assert not visitor.says("interpolate_rows")
    assert not visitor.says(" meets the ")
    assert visitor.wait().says("interpolate_rows")
    assert visitor.says(" meets the ")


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
    assert visitor.edit("step", to=3).says("The central path")


def test_plotly_is_served_without_its_wrapper():
    assert b"factory" not in plotly_script()[:500]
    assert plotly_script().rstrip().endswith(b"window.Plotly = Plotly;")
