"""The browser can work out every view, and the arrays of each trace are equally long."""

import pytest

from pages import PAGES
from tests.app.visitor import Visitor
from tests.js.evaluator import ScriptError

STEPS = [
    f"/{page.name}?{f'step={step}' if step else 'v=1'}"
    for page in PAGES
    for step in getattr(page, "steps", [None])
]
WITHOUT_FIGURES = ("glossary", "homework", "set_homework", "marking")  # as they open
SCENES = [
    "example=blobs&n=16",
    "example=blobs&n=16&margin=hard&bias=off&noise=1",
    "example=separable&n=16&margin=hard&bias=off",
    "example=moons&n=16&kernel=rbf",
    "example=blobs&n=16&kernel=poly&bias=off",
    "example=empty",
    "points=1,1,1",
    "points=0,0,1;2,2,1;0,2,-1;2,0,-1",
    "points=0,0,1;0,0,-1&kernel=rbf&margin=hard",
]


@pytest.mark.parametrize("address", STEPS)
def test_every_live_value_of_a_step_can_be_evaluated(evaluate, address):
    faults = {}
    for scene in ["", *SCENES]:
        visitor = Visitor(f"{address}&{scene}")
        try:
            evaluate.ask(visitor.raw)
            assert evaluate.ask(visitor.wait().raw) > 0 or visitor.page.name in WITHOUT_FIGURES
        except ScriptError as error:
            faults[scene] = str(error)
    assert faults == {}
