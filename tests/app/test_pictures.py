"""What the Export panel offers as a picture. tests/browser/test_pictures.py reads the files."""

from itertools import combinations

import numpy as np
import pytest

from svm_explainer.live.elements import descendants
from svm_explainer.still import Evaluation, plots_in, resting_variables
from svm_explainer.ui.picture import picture_form
from svm_explainer.ui.picture.arrangement import SIZES, arranged
from svm_explainer.ui.picture.caption import caption
from svm_explainer.ui.picture.charts import charts_of
from tests.app.test_export_sliders import EVERY_STEP
from tests.app.visitor import Visitor


def offered(state):
    """Return the parts of the picture by their keys."""
    form = picture_form(state, state.page.view(state))
    previews = [part["spec"] for part in descendants(form) if part.get("widget") == "picture"]
    return {part["key"]: part for spec in previews for part in spec["parts"]}


@pytest.mark.parametrize("address", ["/", "/data", "/exercises", *EVERY_STEP])
def test_every_plot_is_offered_and_has_a_place_of_its_own_at_every_size(address):
    state = Visitor(address).state
    view = state.page.view(state)
    assert offered(state).keys() >= plots_in(view).keys() != set()
    charts = charts_of(view, hides_answer=False)
    for size in SIZES.values():
        for beside in (False, True):
            sheet = arranged(charts, size, beside)
            boxes = np.array(sheet["boxes"])
            starts, ends = boxes[:, :2], boxes[:, :2] + boxes[:, 2:]
            assert len(boxes) == len(charts)
            assert boxes[:, 2:].min() > 50
            assert (ends.round() <= np.round([sheet["width"], sheet["height"]])).all()
            for a, b in combinations(range(len(boxes)), 2):
                assert (ends[a] <= starts[b]).any() or (ends[b] <= starts[a]).any()


@pytest.mark.parametrize(
    "address", ["/?", "/choosing_c?step=cross-validation&", "/kernels?step=compare&"]
)
def test_a_link_that_hides_the_answer_exports_only_the_points(address):
    def marks(parts):
        return {trace.get("meta") for part in parts.values() for trace in part["figure"]["data"]}

    assert "boundary" in marks(offered(Visitor(address).state))
    hidden = offered(Visitor(f"{address}hide=answer").state)
    assert all(key.startswith("plane") for key in hidden)
    assert marks(hidden) - {None} == {"points"}
    assert not any(Evaluation({})(part["title"]) for part in hidden.values())


def test_charts_that_a_link_hides_are_not_offered():
    assert offered(Visitor("/?hide=charts").state).keys() == {"plane"}


def test_the_weights_and_the_confusion_matrices_of_a_table_are_offered():
    rows = np.random.default_rng(0).normal(size=(60, 4)).round(2)
    table = "a,b,<i>c</i>,d,kind\n" + "".join(
        f"{a},{b},{c},{d},{'yes' if c + a / 3 > 0 else 'no'}\n" for a, b, c, d in rows
    )
    parts = offered(Visitor("/data").upload(table.encode()).wait().state)
    assert parts.keys() == {"plane", "table-1", "table-2", "weights", "multipliers"}
    assert parts["weights"]["figure"]["layout"]["yaxis"]["ticktext"][0] == "&lt;i&gt;c&lt;/i&gt;"


@pytest.mark.parametrize(
    ("address", "moved", "expected"),
    [
        ("/?kernel=rbf&gamma=2&c=5", {"c": 70}, "RBF kernel, γ = 2, c = 70"),
        ("/?example=separable&margin=hard&bias=off", {}, "Linear kernel, hard margin, no bias"),
        ("/choosing_c?step=compare", {}, "Linear kernel"),
        ("/kernels?step=compare&c=3", {}, "c = 3"),
        ("/kernels?step=lift", {"height": 0.5}, "Linear kernel, c = 100. Lift: 0.5"),
    ],
)
def test_the_caption_records_what_is_shown(address, moved, expected):
    state = Visitor(address).state
    view = state.page.view(state)
    said = Evaluation(resting_variables(view) | moved)(caption(state.scene, view))
    assert said == expected
