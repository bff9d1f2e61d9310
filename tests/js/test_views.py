"""The browser can work out every view, and the arrays of each trace are equally long."""

import pytest

from tests.app.test_pages import SCENES, STEPS
from tests.app.visitor import Visitor
from tests.js.evaluator import ScriptError


@pytest.mark.parametrize("address", STEPS)
def test_every_live_value_of_a_step_can_be_evaluated(evaluate, address):
    faults = {}
    for scene in ["", *SCENES]:
        visitor = Visitor(f"{address}&{scene}")
        try:
            assert evaluate.ask(visitor.raw) > 0
            assert evaluate.ask(visitor.wait().raw) > 0
        except ScriptError as error:
            faults[scene] = str(error)
    assert faults == {}
