"""A step's exported page keeps every slider of the step."""

import math

import numpy as np
import pytest

from svm_engine import solve
from svm_explainer.export import stops
from svm_explainer.export.offline import offline
from svm_explainer.export.standalone import offline_message
from svm_explainer.live.elements import descendants
from svm_explainer.still import Evaluation
from svm_explainer.ui.slider import slider
from tests.app.visitor import BY_NAME, Visitor

EVERY_STEP = [
    f"/{name}?step={step}" for name, page in BY_NAME.items() for step in getattr(page, "steps", ())
]


@pytest.fixture(autouse=True)
def on_any_machine(monkeypatch):
    monkeypatch.setattr(stops, "STOPS_SECONDS", math.inf)


def sliders(view):
    parts = (part for part in descendants(view) if part.get("widget", "").endswith("slider"))
    return {part["spec"]["name"]: part["spec"] for part in parts}


@pytest.mark.parametrize("address", EVERY_STEP)
def test_no_step_loses_a_slider(address, monkeypatch):
    monkeypatch.setattr(stops, "INTERVALS", 1)  # the two ends stand for all the stops
    monkeypatch.setattr(stops, "FEWEST_STOPS", 2)
    state = Visitor(address).state
    assert sliders(offline_message(state)["view"]).keys() == sliders(state.page.view(state)).keys()


def test_each_stop_holds_the_exact_fit_at_its_value():
    state = Visitor("/kernels?step=cost").state
    found = offline_message(state)["stops"]
    assert found["values"] == list(range(1, 9))
    for degree, view in zip(found["values"], found["views"], strict=True):
        plane = next(part for part in descendants(view) if part.get("widget") == "plot")
        support = solve(state.scene.set(degree=degree).problem).support
        assert Evaluation({})(plane["spec"]["facts"]["support"]) == len(support)


def test_a_smooth_slider_stops_all_along_its_scale_and_where_it_stood():
    values = offline_message(Visitor("/kernels?step=gram&rotation=22").state)["stops"]["values"]
    assert values == sorted([22, *np.arange(0, 361, 15)])


def test_a_links_lock_does_not_freeze_the_exported_slider():
    assert "degree" in sliders(
        offline_message(Visitor("/kernels?step=cost&lock=kernel").state)["view"]
    )


def test_a_slider_whose_stops_would_make_too_large_a_file_is_left_out(monkeypatch):
    monkeypatch.setattr(stops, "STOPS_BYTES", 1)
    message = offline_message(Visitor("/regression?step=tube").state)
    assert message["stops"] is None
    assert sliders(message["view"]).keys() == {"c"}


def test_a_slider_reaches_only_as_far_as_the_page_can_follow_it():
    partly_local = slider("nu", 0.5, 0, 1, "ν", local=(0.2, 3))
    assert offline(partly_local)["spec"]["range"] == [0.2, 1]
