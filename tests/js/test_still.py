"""Python works out a live value, and a whole plot, as the browser does."""

import json
import math

import numpy as np
import pytest
from numpy import inf, nan

from svm_explainer.live import HOVER, Live, choose, constant, interleave, take, text
from svm_explainer.live.wire import encode
from svm_explainer.still import Evaluation, plots_in, resting_variables, still_figure
from svm_explainer.still.plots import plain_data
from tests.app.visitor import Visitor
from tests.js.test_views import SCENES, STEPS

A = np.array([1.0, 2.0, 3.0])
WIDTH, HEIGHT = 610, 430


def assert_alike(ours, theirs, place=""):
    if isinstance(theirs, dict):
        assert ours.keys() == theirs.keys(), place
        for key in theirs:
            assert_alike(ours[key], theirs[key], f"{place}.{key}")
    elif isinstance(theirs, list):
        assert len(ours) == len(theirs), place
        for k, item in enumerate(theirs):
            assert_alike(ours[k], item, f"{place}[{k}]")
    elif isinstance(theirs, float | int):
        assert math.isclose(ours, theirs, rel_tol=1e-7, abs_tol=1e-7), place
    else:
        assert ours == theirs, place


@pytest.mark.parametrize("style", ["", "2g", "5g", "0f", "2f", "e", "%", "+", "+2f"])
def test_numbers_are_written_alike(evaluate, style):
    rng = np.random.default_rng(0)
    ties = [0.125, 0.5, 2.5, 1000.5, 99.95, 999.5, 0.0625, 25, 1e-4, 1e7, 9_999_999.5]
    sizes = np.concatenate([ties, [0, 1, 100, inf, nan], 10 ** rng.uniform(-9, 12, 300)])
    words = text(f"is {{x:{style}}}", x=np.concatenate([sizes, -sizes]))
    assert Evaluation()(words).tolist() == evaluate(words)


@pytest.mark.parametrize(
    "value",
    [
        take(A, HOVER),
        take(A, [2, -1, 3, nan]),
        take(np.ones((3, 2)), 3),
        take(["a", "b"], [1, 2]),
        choose(HOVER < 0, "none", constant(A)[7]),
        choose(take(A, HOVER), "some", "none"),
        choose(A > 1, "big", A),
        constant(A)[np.argmax(constant(A)) - 1 :],
        constant(A)[constant(A) > 1],
        np.argsort(constant(np.arange(40) % 2)),
        np.clip(constant(A), None, 2),
        10 ** -constant(2),
        1 / constant(0),
        interleave(A, 0, nan),
        text(""),
    ],
)
def test_a_value_agrees(evaluate, value):
    assert_alike(plain_data(Evaluation()(value)), plain_data(evaluate(value)))


def test_an_unknown_operation_is_refused():
    with pytest.raises(TypeError, match="No operation is called mean"):
        Evaluation()(Live("mean", A))


def is_outline(value):
    """Say whether it is a region's x or y, whose corners two contour programs list differently."""
    if isinstance(value, list | tuple):
        return any(map(is_outline, value))
    if not isinstance(value, Live):
        return False
    joining = value.operation in ("item", "choose", "concatenate")
    return value.operation == "region" or (joining and is_outline(value.arguments))


def corners_in_view(trace, layout):
    corners = np.array([trace.pop("x"), trace.pop("y")], dtype=float).T
    low, high = np.array([layout["xaxis"]["range"], layout["yaxis"]["range"]]).T
    shares = (corners - low) / (high - low)
    return shares[((shares > 0) & (shares < 1)).all(axis=1)]


def area(trace):
    """Holes run the other way round, so they count against it."""
    x, y = np.array([trace["x"], trace["y"]], dtype=float)
    return np.nansum(x[:-1] * y[1:] - x[1:] * y[:-1]) / 2


def assert_same_outline(ours, theirs, layout, place):
    window = math.prod(np.ptp(layout[axis]["range"]) for axis in ("xaxis", "yaxis"))
    # A cell with four crossings can be joined up in two ways.
    assert area(ours) == pytest.approx(area(theirs), abs=1e-3 * window), place
    a, b = corners_in_view(ours, layout), corners_in_view(theirs, layout)
    apart = np.abs(a[:, None] - b).max(axis=2, initial=0)
    for axis in (0, 1):
        assert apart.min(axis=axis, initial=inf).max(initial=0) < 1e-6, place


def compare_plots(evaluate, address, **changes):
    state = Visitor(address).state
    view = state.page.view(state)
    plots = plots_in(view)
    variables = resting_variables(view) | {"dark": 0} | changes
    for key in plots:
        variables |= {f"{key}.width": WIDTH, f"{key}.height": HEIGHT}
    for key, plot in plots.items():
        ours = still_figure(plot, WIDTH, HEIGHT, variables["dark"], variables)
        json.dumps(ours, allow_nan=False)
        declared = plot["spec"]["figure"]
        theirs = plain_data(evaluate.ask(encode({"value": declared, "variables": variables})))
        layout = theirs["layout"] | {"paper_bgcolor": ours["layout"]["paper_bgcolor"]}
        assert_alike(ours["layout"], layout, key)
        traces = zip(declared["data"], ours["data"], theirs["data"], strict=True)
        for k, (live, own, other) in enumerate(traces):
            if other.get("x") == []:
                other |= {"x": [None], "y": [None]}
            if is_outline(live.get("x")):
                assert_same_outline(own, other, layout, f"{key}[{k}]")
            assert_alike(own, other, f"{key}[{k}]")
    return len(plots)


@pytest.mark.parametrize(
    "address", [*(s for s in STEPS if "step=" in s), "/", "/data", "/exercises"]
)
def test_every_plot_of_a_step_agrees(evaluate, address):
    assert compare_plots(evaluate, address) > 0


@pytest.mark.parametrize("scene", [*SCENES, "example=penguins&kernel=poly&degree=4"])
def test_the_playground_agrees_in_the_dark_with_its_slider_moved(evaluate, scene):
    assert compare_plots(evaluate, f"/?{scene}", dark=1, c=math.pi, hover=0) > 0
